//! Values that stand in for ones still to come: "XX%", "[Grant Number]", `github.com/USERNAME`.

use super::Leftover;
use crate::identity::{LIKELY, SURE, Signs, host};
use crate::mentions::{Scene, address, is_quoted};
use crate::paper::Role;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, pattern};

const MESSAGE: &str = "a reminder or placeholder is left in";

/// Its words, the name of its form, and the finding's message.
type Dummy<'a> = (Span<'a>, &'static str, &'static str);

pub fn all<'a>(scene: &Scene<'a, '_>, is_final: bool) -> Vec<Leftover<'a>> {
    let found = by_form(scene, is_final).into_iter();
    found.filter_map(|dummy| weigh(scene, dummy)).collect()
}

/// A review copy is meant to have dummy authors, links and identifiers; a final one is not.
fn by_form<'a>(scene: &Scene<'a, '_>, is_final: bool) -> Vec<Dummy<'a>> {
    let text = scene.surface.text();
    let mut found = Vec::new();
    found.extend(
        text.cues(Cue::Todo)
            .filter(|mark| is_reminder(scene, *mark))
            .map(|mark| (mark, "a reminder's mark", MESSAGE)),
    );
    found.extend(
        text.cues(Cue::Filler)
            .map(|words| (words, "filler text", MESSAGE)),
    );
    found.extend(
        slots(text, is_final)
            .filter(|_| !scene.is(Role::Reference))
            .map(|slot| (slot, "a slot in brackets", MESSAGE)),
    );
    found.extend(
        text.tokens_opening_with("xynzXYNZ01")
            .map(|token| token.span())
            .filter(|run| is_crossed_out(scene, *run, is_final))
            .map(|run| (run, "letters for digits", MESSAGE)),
    );
    found.extend(markup(text).map(|code| {
        (
            code,
            "markup that was not typeset",
            "a reference or command that was not resolved",
        )
    }));
    let from_template = text
        .cues(Cue::DummyText)
        .filter(|_| is_final)
        .chain(text.cues(Cue::TemplateText));
    found.extend(from_template.map(|words| {
        (
            words,
            "a template's words",
            "the template's own text is left in",
        )
    }));
    if is_final {
        found.extend(
            addresses(text).map(|span| (span, "a dummy address", "a dummy address is left in")),
        );
    }
    found
}

fn weigh<'a>(scene: &Scene<'a, '_>, (span, form, message): Dummy<'a>) -> Option<Leftover<'a>> {
    let sentence = span.sentence();
    let is_explained = sentence
        .cues(Cue::AboutTemplates)
        .any(|word| !word.overlaps(span))
        || sentence.has(Cue::Corpus)
        || span
            .before(2)
            .through(span.after(1))
            .cues(Cue::AboutCode)
            .any(|word| !word.overlaps(span));
    let is_plain_mark = span.has(Cue::Todo) && span.precedes(&[":"]);
    // Elsewhere it may be quoted, or stand for what blinding hides.
    let is_in_own_sentence = !scene.is_display()
        && !scene.is_appendix()
        && !scene.is(Role::Reference)
        && !scene.is(Role::Front)
        && span.page().is_some();
    let stands_for_result = span.as_str().starts_with("XX")
        && span.as_str().len() <= 3
        && (span.precedes(&["%", "×", "."]) && !span.precedes(&["."])
            || span.after(1).has(Cue::NeedsUnit)
            || span.after(2).lower().starts_with(".x"));
    let is_plainly_broken = is_in_own_sentence
        && (["TODO", "FIXME"].contains(&span.as_str().trim_end_matches([':', ' ']))
            || stands_for_result);
    let signs = Signs::of([
        (LIKELY, form, true),
        (
            SURE - LIKELY,
            "in the authors' own sentence",
            is_plainly_broken && !is_explained,
        ),
        (2, "it opens a reminder", is_plain_mark),
        (
            2,
            "it asks to be filled in",
            span.has(Cue::Request) && !is_quoted(span),
        ),
        (-2, "the sentence explains it", is_explained),
        (
            -3,
            "in a quotation",
            is_quoted(span) || span.follows(&["#", "‘"]),
        ),
        (
            -3,
            "set as code",
            span.is_code() && !span.as_str().contains(['/', '@']),
        ),
        (
            -3,
            "a slot of a shown prompt",
            span.as_str().starts_with(['[', '<', '{', '\\'])
                && (scene.is_appendix() || scene.is_display()),
        ),
    ]);
    Leftover::convincing(span.in_context(), message, signs).map(|leftover| Leftover {
        is_plainly_broken,
        ..leftover
    })
}

/// TBD is also a benchmark and a journal, and tick marks in a table may read as XXX.
fn is_reminder(scene: &Scene<'_, '_>, mark: Span<'_>) -> bool {
    match mark.lower() {
        "tbd" | "tba" | "tbc" | "wip" => {
            let is_value = mark.follows(&["is", "are", ":", "[", "("]);
            !scene.is(Role::Reference)
                && !is_abbreviation(mark)
                && (is_value || !citation::any_in(mark.paragraph()))
        }
        "xxx" => !scene.is(Role::Float) && !scene.is(Role::Reference),
        // Within a sentence, "to do:" and "note to self" are plain words.
        _ if mark.word_count() > 1 && mark.as_str().starts_with(char::is_lowercase) => {
            !mark.before(1).tokens().any(|token| token.is_word())
        }
        _ => true,
    }
}

/// "Tracking by detection (TBD)".
fn is_abbreviation(mark: Span<'_>) -> bool {
    let words = mark
        .before(2 * mark.as_str().len())
        .tokens()
        .filter(|token| token.is_word());
    let initials: String = words
        .filter_map(|word| word.lower().chars().next())
        .collect();
    mark.follows(&["("]) && initials.ends_with(mark.lower())
}

/// Brackets that say what belongs in them. In a review copy, "[institution]" is a way to blind.
fn slots(text: Span<'_>, is_final: bool) -> impl Iterator<Item = Span<'_>> {
    /// In tokens.
    const LONGEST: usize = 9;
    text.tokens_opening_with("[<{(").filter_map(move |open| {
        let close = open
            .following()
            .take(LONGEST)
            .find(|token| token.is(&["]", ">", "}", ")"]))?;
        let inside = open.span().up_to(close.span());
        let last = inside.tokens().next_back()?;
        let is_list = inside
            .tokens()
            .any(|token| token.is_number() || token.is(&[",", "=", "/", ":"]));
        let is_blinding = inside.has_any(&[Cue::Withheld, Cue::Identifying])
            && !inside.has_word(&["cite", "citation", "number"]);
        let is_named = last.span().has(Cue::Slot)
            && !is_list
            && !open.is(&["("])
            && (is_final || !is_blinding);
        let is_index = open.is_glued() && open.previous().is_some_and(|word| word.is_word());
        let slot = open.span().through(close.span());
        ((is_named || slot.has(Cue::Request)) && !is_index).then_some(slot)
    })
}

/// "XX%", "xx.x", "grant XXXXXXX", "zenodo.0000000".
fn is_crossed_out(scene: &Scene<'_, '_>, run: Span<'_>, is_final: bool) -> bool {
    /// So many of one letter or digit are no word and no number.
    const LONG_RUN: usize = 4;
    let Some(first) = run.lower().chars().next() else {
        return false;
    };
    let length = run.as_str().len();
    if first.is_ascii_digit() {
        let is_serial = length > LONG_RUN + 1
            && (run.as_str().bytes().all(|byte| byte == b'0')
                || "1234567890".starts_with(run.as_str()));
        return is_final
            && is_serial
            && (run.follows(&[".", "-"]) || run.before(3).has(Cue::GrantWord));
    }
    if !run.lower().chars().all(|letter| letter == first)
        || run.anchors().iter().any(|word| word.style.math)
    {
        return false;
    }
    let rest = run.after(3).lower();
    let has_decimals = rest.starts_with('.') && rest[1..].starts_with(first);
    let has_unit = run.precedes(&["%", "×"]) || length > 1 && run.after(1).has(Cue::NeedsUnit);
    let is_counted = length == 2
        && first == 'x'
        && !run.precedes(&["-"])
        && (run.follows(&[
            "by", "of", "to", "over", "about", "on", "for", "table", "figure", "section",
        ]) || counts_a_noun(run));
    let is_date_format = first == 'y' && length == LONG_RUN;
    let is_identifier = length >= LONG_RUN && !is_date_format && is_final && !scene.is(Role::Float);
    has_decimals
        || has_unit && (length > 1 || run.follows(&["by"]) && run.as_str() == "X")
        || is_counted
        || is_identifier
}

/// `\cite{kim}`, `[@kim2020]` and `@fig:load`, printed as they were typed.
fn markup(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let is_markup = |chunk: &str| {
        pattern!(
            r"\\(?:cite[pt]?|ref|cref|autoref|eqref|todo|label)\{|\[@[a-z]+\d|@(?:fig|tbl|sec|eq)[:-]\w|\b(?:fig|tab|sec|eq):[a-z_]{3,}"
        )
        .is_match(chunk)
    };
    let may_be_markup = |chunk: &str| {
        ["\\", "@", "fig:", "tab:", "sec:", "eq:"]
            .iter()
            .any(|sign| chunk.contains(sign))
    };
    text.chunks_with([b'\\', b'@', b':'])
        .filter(move |chunk| may_be_markup(chunk.as_str()) && is_markup(chunk.as_str()))
        .chain(text.cues(Cue::FieldCode))
}

fn addresses(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let is_offered = |span: Span<'_>| {
        span.sentence()
            .has_any(&[Cue::Offered, Cue::OurArtefact, Cue::WePublish, Cue::Contact])
    };
    let links = address::urls(text).filter(move |(span, host, path)| {
        address::has_dummy_part(path) || host::is_in(host, Cue::DummyHost) && is_offered(*span)
    });
    let mailboxes = address::emails(text)
        .into_iter()
        .filter(move |(span, host)| {
            let local = span.as_str().split('@').next().unwrap_or_default();
            let is_dummy = host::is_in(host, Cue::DummyHost) || address::has_dummy_part(local);
            let is_byline = span.page() == Some(1) && !span.sentence().has(Cue::SampleData);
            is_dummy && (is_byline || is_offered(*span)) && !text.has(Cue::PlaceholderAuthor)
        });
    links
        .map(|(span, ..)| span)
        .chain(mailboxes.map(|(span, _)| span))
}

/// "Only XX spare hosts". After a capitalised word it is a Roman number.
fn counts_a_noun(run: Span<'_>) -> bool {
    let is_plain = |word: crate::text::Token<'_>| {
        word.is_word() && !word.is_capitalised() && word.as_str().len() > 1
    };
    run.as_str() == "XX"
        && run.before(1).tokens().any(is_plain)
        && run.after(1).tokens().any(is_plain)
        && !run.follows(&["the", "an", "and", "or"])
}
