use crate::identity::name;
use crate::layout::Furniture;
use crate::mentions::{Thing, Vocabulary};
use crate::paper::{Role, Source, Surface};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    let mut flags = under_title(on)?;
    flags.extend(
        in_footnotes(on)
            .chain(in_running_head(on))
            .chain(out_of_sight(on)),
    );
    let mut named = super::flags(on, &[Thing::Person]);
    named.retain(|person| {
        !flags
            .iter()
            .any(|flag| flag.location.meets(&person.location))
    });
    Outcome::of(flags.into_iter().chain(named))
}

fn under_title(on: &Check<'_>) -> Result<Vec<Flag>, &'static str> {
    let paper = on.paper;
    let title_top = paper
        .title()
        .and_then(Span::place)
        .map_or(f32::MAX, |place| place.rect.top);
    let below_title =
        |line: &Span<'_>| line.place().is_some_and(|place| place.rect.top > title_top);
    let block: Vec<Span<'_>> = paper
        .with_role(Role::Front)
        .flat_map(|passage| passage.all().sentences())
        .filter(below_title)
        .collect();
    let Some(first) = paper.authors.first() else {
        let lines = block
            .iter()
            .filter(|line| is_affiliation(**line) && !on.organisations_may_show());
        return Ok(lines
            .map(|line| Flag::quote(*line, "an affiliation stands under the title"))
            .collect());
    };
    let line = block
        .iter()
        .find(|line| line.as_str().contains(first.as_str()))
        .or(block.first());
    let place = line
        .map(|line| line.paragraph())
        .or(paper.title())
        .ok_or("the first page has no title")?;
    Ok(vec![Flag {
        evidence: paper.authors.join(", "),
        ..Flag::quote(place, "the authors are named under the title")
    }])
}

fn in_footnotes(on: &Check<'_>) -> impl Iterator<Item = Flag> {
    let footnotes = on
        .paper
        .with_role(Role::Footnote)
        .map(|note| note.all())
        .filter(|note| note.page() == Some(1));
    let telling = footnotes.filter_map(|note| {
        note.sentences()
            .find(|sentence| tells_author(on, *sentence))
    });
    telling.map(|sentence| {
        Flag::quote(
            sentence,
            "a footnote to the title names an author or affiliation",
        )
    })
}

fn in_running_head(on: &Check<'_>) -> Option<Flag> {
    /// Those of the first pages, odd and even.
    const HEADS: usize = 4;
    let heads = on
        .paper
        .asides
        .iter()
        .filter(|aside| aside.furniture == Some(Furniture::Head));
    heads.take(HEADS).find_map(|head| {
        let names = names_in_head(&on.file.vocabulary, head.text.all())
            .or_else(|| affiliation_in(on, head.text.all()))?;
        Some(Flag::on(
            Surface::Aside(head),
            names,
            "the running head names the authors",
        ))
    })
}

/// An author block that was deleted in an editor, covered, or left in a slide's cropped footer.
fn out_of_sight(on: &Check<'_>) -> impl Iterator<Item = Flag> {
    let unseen = on.paper.asides.iter().filter(|aside| {
        matches!(
            aside.source,
            Source::Revision | Source::Hidden | Source::Bookmark
        ) && !aside.key.contains("Author")
    });
    unseen.filter_map(|aside| {
        let was_on_first_page = aside.source == Source::Revision && aside.page() == Some(1);
        let line = aside
            .text
            .all()
            .sentences()
            .find(|line| is_byline(&on.file.vocabulary, *line, was_on_first_page))?;
        let flag = Flag::on(
            Surface::Aside(aside),
            line,
            "what reads like an author line is in the file, out of sight",
        );
        Some(flag.unsure_if(aside.figure.is_some()))
    })
}

/// A short line with a person and an institution, or on an earlier first page with nothing but
/// people.
fn is_byline(vocabulary: &Vocabulary<'_>, line: Span<'_>, was_on_first_page: bool) -> bool {
    let has_institution = line.has(Cue::Institution) && name::institution(line).is_some();
    if line.word_count() > 40 || !has_institution && !was_on_first_page {
        return false;
    }
    let people: Vec<Span<'_>> = name::capitalised_runs(line)
        .into_iter()
        .filter(|run| name::is_shaped_like_name(run.as_str()) && vocabulary.could_be_person(*run))
        .collect();
    let named: usize = people.iter().map(|person| person.word_count()).sum();
    named > 0 && (has_institution && is_affiliation(line) || named * 3 >= line.word_count() * 2)
}

/// A publisher's or a conference's name in a head is not the authors'.
fn affiliation_in<'a>(on: &Check<'_>, head: Span<'a>) -> Option<Span<'a>> {
    let is_own = |line: &Span<'_>| {
        !line.has(Cue::Proceedings) && !line.tokens().any(|token| token.is_year())
    };
    let is_in_title = |line: Span<'_>| {
        on.paper
            .title()
            .zip(name::institution(line))
            .is_none_or(|(title, name)| title.lower().contains(name.lower()))
    };
    head.sentences()
        .filter(is_own)
        .find(|line| is_affiliation(*line) && !is_in_title(*line) && !on.organisations_may_show())
}

/// A line that is little but the name of an institution.
fn is_affiliation(line: Span<'_>) -> bool {
    let words = || line.tokens().filter(|token| token.is_word());
    let is_heading_like =
        words().filter(|word| word.is_capitalised()).count() * 3 >= words().count() * 2;
    let is_placeholder = line.has(Cue::PlaceholderAuthor) || line.has(Cue::DummyText);
    is_heading_like
        && !is_placeholder
        && (name::institution(line).is_some()
            || line.has(Cue::KnownOrganisation)
                && line.word_count() <= 6
                && !line.has(Cue::Hardware))
}

fn tells_author(on: &Check<'_>, sentence: Span<'_>) -> bool {
    let named_after = |cue| {
        sentence.cues(cue).any(|found| {
            name::capitalised_runs(found.after(5)).iter().any(|run| {
                !run.has(Cue::PlaceholderAuthor)
                    && !run.has(Cue::DummyText)
                    && run.as_str().len() > 2
                    && !run.is_within(Cue::Masked)
            })
        })
    };
    let names_place = !on.organisations_may_show()
        && (is_affiliation(sentence)
            && !sentence.lower().contains("proceedings")
            && !sentence.lower().contains("copyright")
            || named_after(Cue::WorkDoneAt));
    !sentence.has(Cue::PlaceholderAuthor) && (named_after(Cue::Correspondence) || names_place)
}

/// "Kim et al.", or a list of names of which none is a word of the paper.
fn names_in_head<'a>(vocabulary: &Vocabulary<'_>, head: Span<'a>) -> Option<Span<'a>> {
    head.sentences()
        .flat_map(name::capitalised_runs)
        .find_map(|run| {
            let is_person = vocabulary.could_be_person(run)
                && run.as_str().len() > 2
                && !run.has(Cue::DummyText);
            let next = run.after(2);
            let line = run.sentence();
            let is_listed = next
                .tokens()
                .next()
                .is_some_and(|link| link.is(&[",", "and", "&"]))
                && name::capitalised_runs(run.after(5))
                    .first()
                    .is_some_and(|other| {
                        other.start <= next.end && vocabulary.could_be_person(*other)
                    });
            let is_dated = line.tokens().any(|token| token.is_year()) || line.has(Cue::Proceedings);
            (is_person
                && (next.lower().trim() == "et al"
                    || !is_dated
                        && (is_listed || run.word_count() > 1 && name::looks_personal(run))))
            .then_some(line)
        })
}
