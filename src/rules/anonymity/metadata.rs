use crate::identity::{LIKELY, SURE, Signs, maker, name};
use crate::paper::{Aside, Source, Surface};
use crate::pdf::Entry;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span, Token, pattern, words};

/// Fields whose whole purpose is to say who made the file, by how their keys end.
const PEOPLE: &[&str] = &[
    "author",
    "authors",
    "dc:creator",
    "artist",
    "contributor",
    "modifiedby",
    "owner",
    "ownername",
    "manager",
    "writer",
    "credit",
];
const ORGANISATIONS: &[&str] = &["company", "organization", "institution", "affiliation"];
const PROGRAMS: &[&str] = &["creator", "creatortool", "producer"];
/// Fields of free text that a person may have typed. The many others hold settings, swatches and
/// font names.
const TYPED: &[&str] = &[
    "title",
    "subject",
    "keywords",
    "description",
    "comment",
    "comments",
    "rights",
    "copyright",
    "publisher",
    "label",
];

const PERSON: &str = "a person";
const PERHAPS_PERSON: &str = "what may be a person";
const ORGANISATION: &str = "an organisation";

/// What a field names, and the signs for it.
type Named = Option<(&'static str, Signs)>;

pub fn check(on: &Check<'_>) -> Checked {
    let is_field = |aside: &&Aside| {
        let sources = [Source::Metadata, Source::FigureMetadata, Source::Revision];
        sources.contains(&aside.source) && !aside.key.is_empty()
    };
    Outcome::of(on.paper.asides.iter().filter(is_field).filter_map(|field| {
        let (what, signs) = judge(on, field)?;
        let may_show = what == ORGANISATION && on.organisations_may_show();
        let message = format!("the metadata field {} names {what}", field.key);
        (signs.convince() && !may_show)
            .then(|| Flag::on(Surface::Aside(field), field.text.all(), message).weighed(&signs))
    }))
}

fn has_key(field: &Aside, endings: &[&str]) -> bool {
    let key = field.key.to_lowercase();
    endings.iter().any(|ending| key.ends_with(ending))
}

fn judge(on: &Check<'_>, field: &Aside) -> Named {
    if has_key(field, PEOPLE) || has_key(field, ORGANISATIONS) {
        return maker(field);
    }
    let is_custom = !field.key.contains([':', '.']) && !field.key.to_lowercase().contains("exif");
    let may_be_typed = has_key(field, PROGRAMS) || has_key(field, TYPED) || is_custom;
    let is_papers_title = on
        .paper
        .title()
        .is_some_and(|title| words::fold(title.as_str()) == words::fold(field.text.as_str()));
    if field.key == Entry::FILE_NAME || !may_be_typed || is_papers_title {
        return None;
    }
    cjk_name(field)
        .or_else(|| institution(field))
        .or_else(|| person(on, field))
        .or_else(|| file_name(on, field))
}

fn maker(field: &Aside) -> Named {
    let value = field.text.all();
    // The press and stock libraries credit their photographers so.
    let is_credit = field.key.to_lowercase().starts_with("iptc");
    let signs = maker::weigh(value)?;
    if has_key(field, ORGANISATIONS) || maker::is_organisation(value) {
        return Some((ORGANISATION, signs));
    }
    let what = if is_credit {
        "a person, perhaps only the photographer"
    } else {
        PERSON
    };
    Some((what, signs.doubted("a photograph's credit", is_credit)))
}

fn cjk_name(field: &Aside) -> Named {
    let value = field.text.as_str();
    let mut stretches = value.split(|c: char| !words::is_cjk(c) && c != ' ');
    if !stretches.any(name::is_cjk_name) || field.text.has(Cue::Software) {
        return None;
    }
    let signs = Signs::of([
        (LIKELY, "it opens with a family name", true),
        (3, "nothing else is in the field", name::is_cjk_name(value)),
    ]);
    Some((PERSON, signs))
}

fn institution(field: &Aside) -> Named {
    let name = name::institution(field.text.all())?;
    let is_publishers =
        name.has(Cue::Software) || field.text.has(Cue::Proceedings) || has_key(field, PROGRAMS);
    (!is_publishers).then(|| {
        (
            ORGANISATION,
            Signs::of([(SURE, "an institution's name", true)]),
        )
    })
}

fn person(on: &Check<'_>, field: &Aside) -> Named {
    /// A title of more words is no name.
    const LONGEST_NAME: usize = 3;
    let (value, vocabulary) = (field.text.all(), &on.file.vocabulary);
    let is_person = |run: Span<'_>| {
        name::is_shaped_like_name(run.as_str())
            && vocabulary.could_be_person(run)
            && !run.has(Cue::DummyText)
            && !run.tokens().any(|word| {
                Cue::DefaultTitle.holds(&words::fold(word.as_str())) && word.as_str().len() > 2
            })
    };
    let is_credited = |run: Span<'_>| {
        let is_copyright = value.lower().starts_with(['c', '©', '('])
            && run.before(1).tokens().any(Token::is_year);
        run.follows(&["by", "©"]) || is_copyright || run.after(2).lower().replace('’', "'") == "'s"
    };
    let runs = name::proper(value);
    let has_full_name = runs
        .iter()
        .any(|&run| is_person(run) && (name::looks_personal(run) || is_credited(run)));
    let has_given_name = runs
        .iter()
        .any(|&run| is_credited(run) && name::looks_personal(run));
    // A script with no capitals gives no sign of a name, but for its family names.
    let is_all_name = is_person(value) && value.as_str().contains(char::is_uppercase);
    let is_unknown_title =
        has_key(field, TYPED) && value.word_count() <= LONGEST_NAME && !vocabulary.is_term(value);
    let is_for_program = has_key(field, PROGRAMS);
    let signs = Signs::of([
        (SURE, "a person's full name", has_full_name),
        (
            SURE,
            "a name in a program's field",
            !has_full_name && is_for_program && is_all_name,
        ),
        (
            LIKELY,
            "the title is shaped like a name",
            !has_full_name && is_all_name && is_unknown_title && name::is_written_as_person(value),
        ),
        (
            LIKELY,
            "a given name is credited",
            !has_full_name && !is_all_name && has_given_name,
        ),
    ])
    .and([(
        -SURE,
        "a program, with its version and its maker",
        is_for_program && pattern!(r"\d\.\d").is_match(value.as_str()) && value.has(Cue::Software),
    )])
    .doubted(
        "it may be the program's maker",
        is_for_program && value.has(Cue::Software),
    );
    let what = if has_full_name || is_for_program {
        PERSON
    } else {
        PERHAPS_PERSON
    };
    signs.convince().then_some((what, signs))
}

/// A word processor makes the file's name the Title, and viewers show that: `kim_lab_draft3.docx`.
fn file_name(on: &Check<'_>, field: &Aside) -> Named {
    const SHORTEST_NAME: usize = 4;
    let value = field.text.all();
    let shape = pattern!(
        r"(?i)\.(docx?|odt|pages|rtf|tex|dvi|pdf|pptx?|key)$|^copy of |^microsoft word - "
    );
    if !has_key(field, &["title"])
        || !shape.is_match(value.as_str())
        || value.as_str().contains(['/', '\\'])
    {
        return None;
    }
    let vocabulary = &on.file.vocabulary;
    let is_unknown = |word: &Token<'_>| {
        let bare = word.lower().trim_end_matches(|c: char| c.is_ascii_digit());
        let is_stock = word.span().has_any(&[
            Cue::Software,
            Cue::Proceedings,
            Cue::PlaceholderAuthor,
            Cue::Workload,
        ]) || [Cue::DraftName, Cue::DefaultTitle]
            .iter()
            .any(|list| list.holds(bare));
        bare.len() >= SHORTEST_NAME
            && !is_stock
            && !vocabulary.is_plain(bare)
            && !vocabulary.is_term(word.span())
    };
    let unknown: Vec<Token<'_>> = value
        .tokens()
        .filter(|word| word.is_word())
        .filter(is_unknown)
        .collect();
    let is_of_document = field.source == Source::Metadata;
    let has_common_name = unknown.iter().any(|word| word.span().has(Cue::CommonName));
    let has_group = unknown
        .iter()
        .any(|word| word.span().after(2).has_word(&["lab", "group", "thesis"]));
    let signs = Signs::of([
        (2, "a file's name with an unknown word", !unknown.is_empty()),
        (2, "viewers show it", is_of_document && !unknown.is_empty()),
        (
            2,
            "a widespread name, or a lab's",
            has_common_name || has_group,
        ),
    ]);
    Some((PERHAPS_PERSON, signs))
}
