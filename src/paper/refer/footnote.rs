//! The place in the text that calls a footnote.

use crate::geometry::{Place, Rect};
use crate::layout::Line;
use crate::paper::{Paper, Passage, Role};
use crate::text::Span;

/// The end of the words before the mark that calls the footnote in which `within` stands.
pub fn mark_of<'a>(paper: &'a Paper, footnote: &Passage, within: Span<'_>) -> Option<Span<'a>> {
    let place = within.place()?;
    // Footnotes that stand close together are one passage.
    let lines = paper.lines_of(footnote).map(|(_, line)| line);
    let opening = lines
        .filter(|line| line.words[0].raised && line.rect.top <= place.rect.centre_y())
        .last()?;
    let mark = opening.word(&opening.words[0]);
    let mut text = paper
        .writing()
        .filter(|passage| passage.role != Role::Footnote);
    text.find_map(|passage| before_mark(paper, passage, mark, place.page))
}

fn before_mark<'a>(
    paper: &Paper,
    passage: &'a Passage,
    mark: &str,
    page: usize,
) -> Option<Span<'a>> {
    /// The mark may follow its sentence's full stop and a space, which take this many bytes.
    const STOP: usize = 2;
    let mut lines = paper
        .lines_of(passage)
        .filter(|(block, _)| block.page() == page);
    let rect = lines.find_map(|(_, line)| mark_in(line, mark))?;
    let anchor = passage
        .all()
        .anchors()
        .iter()
        .find(|anchor| anchor.place == Place { page, rect })?;
    let start = passage
        .text
        .as_str()
        .floor_char_boundary(anchor.start.saturating_sub(STOP));
    Some(passage.all().part(start..anchor.start))
}

/// The box of a footnote's mark. After a formula it would be an exponent.
fn mark_in(line: &Line, mark: &str) -> Option<Rect> {
    let is_mark = |&at: &usize| {
        line.words[at].raised
            && line.word(&line.words[at]) == mark
            && (at == 0 || !line.words[at - 1].style.math)
    };
    (0..line.words.len())
        .find(is_mark)
        .map(|at| line.words[at].rect)
}
