use rustc_hash::FxHashSet;

use crate::paper::refer::citation;
use crate::paper::{Part, Passage, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    /// The tokens quoted on each side of a mark.
    const CONTEXT: usize = 5;
    let written = on
        .paper
        .passages
        .iter()
        .filter(|passage| !matches!(passage.role, Role::Code | Role::Reference));
    let marks = written.flat_map(|passage| {
        let one_glyph = passage
            .text
            .as_str()
            .match_indices('⁇')
            .map(|(at, mark)| passage.all().part(at..at + mark.len()));
        let all = question_marks(passage)
            .chain(one_glyph)
            .chain(passage.all().cues(Cue::Unresolved));
        all.map(|mark| {
            // A lone mark in plain type, or any in a sample, may be meant.
            let is_sure = !passage.is_display
                && (mark.anchors().iter().any(|word| word.style.bold)
                    || mark.before(2).has(Cue::PointerLabel)
                    || mark.as_str() == "⁇"
                    || mark.follows(&["["])
                        && mark.precedes(&["]"])
                        && passage.role == Role::Prose);
            Flag::quote(
                mark.around(CONTEXT),
                "a reference or citation was not resolved",
            )
            .at(mark.place())
            .unsure_if(!is_sure)
        })
    });
    let entries = super::entries(on.paper).unwrap_or_default();
    let lesser = without_entry(on, &entries)
        .into_iter()
        .chain(duplicates(&entries));
    Outcome::of(marks.chain(lesser.map(|flag| flag.severity(Severity::Warning))))
}

fn question_marks(passage: &Passage) -> impl Iterator<Item = Span<'_>> {
    let text = passage.text.as_str();
    let mark_at = move |at: usize| {
        passage
            .all()
            .part(at..at + if text[at..].starts_with("??") { 2 } else { 1 })
    };
    memchr::memchr_iter(b'?', text.as_bytes())
        .map(mark_at)
        .filter(|mark| is_unresolved(*mark, passage.role))
}

/// `??`, `[?]`, `(?)`, and a `?` among resolved citations. LaTeX sets its own marks in bold.
fn is_unresolved(mark: Span<'_>, role: Role) -> bool {
    let text = mark.paragraph().as_str();
    let (before, after) = (&text[..mark.start], &text[mark.end..]);
    let is_bold = mark.anchors().iter().any(|anchor| anchor.style.bold);
    // Among numbers, natbib leaves the comma out: "[33? ]".
    let is_glued_on = is_bold
        && (before.ends_with('.')
            || before.ends_with(|c: char| c.is_ascii_digit())
                && after.starts_with([' ', ','])
                && after.trim_start().starts_with([']', ',']));
    let stands_alone = before.ends_with([' ', '(', '[', '§']) || is_glued_on;
    if !stands_alone || mark.is_code() {
        return false;
    }
    // Pandoc prints three.
    let is_triple = after.starts_with('?') && !after.starts_with("??") && role != Role::Float;
    let is_double = mark.as_str() == "??" && (!after.starts_with('?') || is_triple);
    // Figures and tables use question marks for what is unknown.
    if role == Role::Float {
        return is_double && is_bold;
    }
    let is_in_citation = before.trim_end().ends_with(['(', '[', ';', ','])
        && after.trim_start().starts_with([')', ']', ';', ',']);
    if is_double || is_in_citation && (is_bold || before.trim_end().ends_with('[')) {
        return true;
    }
    if before.ends_with(" (") && after.starts_with(')') {
        return !text.contains("question mark");
    }
    is_bold && role == Role::Prose && !ends_bold_question(mark)
}

fn ends_bold_question(mark: Span<'_>) -> bool {
    mark.before(1)
        .anchors()
        .first()
        .is_some_and(|word| word.style.bold && word.start + 1 < mark.start)
}

fn without_entry(on: &Check<'_>, entries: &[Span<'_>]) -> Vec<Flag> {
    /// An entry of more words than this is several that could not be told apart.
    const LONGEST_ENTRY: usize = 400;
    if entries
        .iter()
        .any(|entry| entry.word_count() >= LONGEST_ENTRY)
    {
        return Vec::new();
    }
    let listed = on
        .files()
        .flat_map(|file| file.paper.with_role(Role::Reference));
    let Some(last) = listed
        .filter_map(|entry| citation::entry_number(entry.text.as_str()))
        .max()
    else {
        return Vec::new();
    };
    let text = on
        .paper
        .writing()
        .filter(|passage| passage.part != Part::Appendix);
    let flag = |(span, numbers): (Span<'_>, Vec<usize>)| {
        let number = past_the_end(&numbers, last)?;
        Some(Flag::quote(
            span,
            format!("[{number}] is cited, but the bibliography ends at [{last}]"),
        ))
    };
    text.flat_map(|passage| citation::numeric(passage.all()))
        .filter_map(flag)
        .collect()
}

/// The one number of a citation that has no entry, unless the brackets seem to hold values.
fn past_the_end(numbers: &[usize], last: usize) -> Option<usize> {
    /// A number this many times the last entry's is a value.
    const TOO_FAR: usize = 5;
    let mut past = numbers.iter().copied().filter(|&number| number > last);
    let number = past.next()?;
    let is_round_interval = matches!(*numbers, [_, end] if end % 10 == 0 && end > 2 * last);
    let is_shape = numbers.len() > 1
        && numbers
            .iter()
            .all(|number| number.is_power_of_two() || (number + 1).is_power_of_two());
    (past.next().is_none() && !is_round_interval && !is_shape && number <= TOO_FAR * last)
        .then_some(number)
}

/// Entries with the same first name and title.
fn duplicates(entries: &[Span<'_>]) -> Vec<Flag> {
    let mut seen = FxHashSet::default();
    let repeated = entries
        .iter()
        .filter(|entry| name_and_title(entry.as_str()).is_some_and(|key| !seen.insert(key)));
    repeated
        .map(|entry| {
            Flag::quote(*entry, "the bibliography lists this work twice")
                .help("Merge the two BibTeX keys.")
        })
        .collect()
}

/// Folded. The title is the first sentence that is not a list of names.
fn name_and_title(entry: &str) -> Option<(String, String)> {
    /// In letters. Shorter titles are often shared.
    const SHORTEST_TITLE: usize = 24;
    // Springer's style ends the authors with a colon.
    let (_, rest) = entry.split_once(".: ").or(entry.split_once(". "))?;
    let name = entry
        .split([' ', ','])
        .find(|word| word.len() > 2 && word.starts_with(char::is_uppercase))?;
    let title = rest.split(". ").find(|sentence| could_be_title(sentence))?;
    let folded = words::fold(title);
    let is_venue = title.contains(',') && title.contains(|c: char| c.is_ascii_digit())
        || folded.contains("arxiv")
        || folded.starts_with("advancesin");
    (folded.len() >= SHORTEST_TITLE && !is_venue).then(|| (words::fold(name), folded))
}

fn could_be_title(sentence: &str) -> bool {
    /// A list of names has a comma after every few words.
    const WORDS_PER_COMMA: usize = 4;
    let words = sentence.split(' ');
    let count = words.clone().count();
    let is_pair_of_names = sentence.contains(" and ")
        && words
            .filter(|word| word.starts_with(char::is_lowercase))
            .count()
            <= 1;
    count > 2
        && sentence.matches(',').count() * WORDS_PER_COMMA < count
        && !sentence.starts_with("In ")
        && !is_pair_of_names
}
