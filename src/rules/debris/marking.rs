//! Drafting that shows in how a page looks: colour, notes in boxes and margins, empty figures.

use crate::layout::Furniture;
use crate::measure::{ink, note_box};
use crate::paper::{ExhibitKind, Paper, Part, Role, Surface};
use crate::rules::{Check, Flag};
use crate::text::{Anchor, Cue, Span, words};

/// This many coloured words in a row, in running text, are a comment or a marked revision.
const COLOURED_WORDS: usize = 8;

pub fn all(on: &Check<'_>) -> Vec<Flag> {
    let paper = on.paper;
    let is_main = |part| matches!(part, Part::Body | Part::Abstract);
    let coloured = paper
        .with_role(Role::Prose)
        .filter(|passage| is_main(passage.part))
        .filter_map(|passage| coloured_run(passage.all()))
        .map(|run| Flag::quote(run, "coloured text, as of a comment or a marked revision"));
    let boxed = note_box::all(paper)
        .into_iter()
        .map(|(text, place)| Flag::new(text, "a note in a coloured box is left in").at(place));
    coloured
        .chain(boxed)
        .chain(margin_notes(paper))
        .chain(coloured_rows(on))
        .chain(draft_boxes(paper))
        .chain(other_running_title(on))
        .collect()
}

/// Citations and links are coloured too, but they are names, numbers and addresses rather than
/// plain words.
fn coloured_run(text: Span<'_>) -> Option<Span<'_>> {
    let is_plain = |word: &&str| {
        word.starts_with(char::is_lowercase)
            && !["et", "al", "al.", "al.,", "and"].contains(word)
            && !word.contains(|c: char| c == '/' || c.is_ascii_digit())
    };
    let anchors = text.anchors();
    let mut at = 0;
    anchors
        .chunk_by(|a, b| a.colour == b.colour)
        .find_map(|run| {
            at += run.len();
            let span = text.part(run[0].start..anchors.get(at).map_or(text.end, |next| next.start));
            let is_wordy = || {
                span.has(Cue::Chore)
                    || span.as_str().split(' ').filter(is_plain).count() >= COLOURED_WORDS
            };
            (run[0].colour.is_coloured()
                && is_wordy()
                && !span.is_code()
                && !is_algorithms_comment(span)
                && !is_warning_to_readers(span)
                && !text.has(Cue::AboutColour))
            .then_some(span)
        })
}

/// "Content warning: this paper shows …" is set in red on purpose.
fn is_warning_to_readers(run: Span<'_>) -> bool {
    let mut opening = run.tokens().take(2);
    opening.any(|word| word.is(&["warning", "disclaimer", "caution"]))
}

fn is_algorithms_comment(run: Span<'_>) -> bool {
    ["/*", "//", "▷", "⊲"]
        .iter()
        .any(|sign| run.as_str().starts_with(sign))
}

/// What `\marginpar` puts beside the text.
fn margin_notes(paper: &Paper) -> impl Iterator<Item = Flag> {
    let stamps = paper
        .asides
        .iter()
        .filter(|aside| aside.furniture == Some(Furniture::Stamp));
    let notes = stamps.filter(|note| {
        let text = note.text.all();
        let talks = text.has_any(&[Cue::Chore, Cue::Chat]) || text.as_str().contains('?');
        talks && !text.has_any(&[Cue::Todo, Cue::ReviewBanner, Cue::Proceedings])
    });
    notes.map(|note| {
        Flag::on(
            Surface::Aside(note),
            note.text.all(),
            "a note is left in the margin",
        )
    })
}

/// A row that is red or blue from its label to its last number, where nothing says why.
fn coloured_rows<'a>(on: &Check<'a>) -> impl Iterator<Item = Flag> {
    /// A label and two values.
    const FEWEST_WORDS: usize = 3;
    let paper = on.paper;
    let unexplained = on.file.floats.iter().filter(|float| {
        float.exhibit.kind == ExhibitKind::Table
            && !float.tables.is_empty()
            && !float.caption.has(Cue::AboutColour)
    });
    unexplained.filter_map(move |float| {
        let cells = paper
            .with_role(Role::Float)
            .flat_map(|passage| passage.all().anchors());
        let inside: Vec<&Anchor> = cells
            .filter(|word| float.exhibit.holds(word.place.page, word.place.rect))
            .collect();
        let row_of = |word: &Anchor| {
            let rect = word.place.rect;
            inside
                .iter()
                .filter(move |other| other.place.rect.shared_height(rect) > rect.height() / 2.0)
        };
        let first = inside
            .iter()
            .filter(|word| word.colour.is_coloured())
            .find(|word| {
                row_of(word).count() >= FEWEST_WORDS
                    && row_of(word).all(|other| other.colour == word.colour)
            })?;
        let message =
            "a row is coloured, as of a marked revision, and the caption does not say why";
        Some(Flag::caption(paper, float.exhibit, message).at(first.place))
    })
}

fn draft_boxes(paper: &Paper) -> impl Iterator<Item = Flag> {
    paper.exhibits.iter().filter_map(|exhibit| {
        let message = "an empty draft-mode box stands in place of the figure";
        let flag = Flag::new(ink::name_in_place_of(paper, exhibit)?, message)
            .inside(exhibit, exhibit.extent());
        Some(flag.help("Remove the draft option, and check that the file exists."))
    })
}

/// A short title that came along with the preamble of another paper.
fn other_running_title(on: &Check<'_>) -> Option<Flag> {
    const FEWEST_WORDS: usize = 3;
    const SHORTEST_WORD: usize = 4;
    let title = words::fold(
        on.paper
            .title()
            .filter(|_| !on.is_on_supplement())?
            .as_str(),
    );
    let head = on
        .paper
        .asides
        .iter()
        .find(|aside| aside.furniture == Some(Furniture::Head) && aside.page() > Some(1))?;
    let line = head.text.all().sentences().next()?;
    let long: Vec<_> = line
        .tokens()
        .filter(|word| word.is_word() && word.as_str().len() >= SHORTEST_WORD)
        .collect();
    let is_in_title = long
        .iter()
        .any(|word| title.contains(&words::fold(word.as_str())));
    let is_byline = long.iter().any(|word| {
        on.paper
            .authors
            .iter()
            .any(|author| author.contains(word.as_str()))
    });
    let is_notice = line.has_any(&[
        Cue::Proceedings,
        Cue::PlaceholderAuthor,
        Cue::TemplateText,
        Cue::EtAl,
    ]) || line.tokens().any(|token| token.is_number());
    let is_other = long.len() >= FEWEST_WORDS && !is_in_title && !is_byline && !is_notice;
    let flag = Flag::on(
        Surface::Aside(head),
        line,
        "the running head shares no word with the title",
    );
    is_other.then(|| flag.help("Set the running title anew: it may be another paper's."))
}
