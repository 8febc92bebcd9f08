//! How much of the pages things take.

use crate::layout::Column;
use crate::paper::{BlockId, Paper, Part, Passage, Role, Section};

/// How many pages are used up at a height in a block's column: 2.5 is the middle of page 3.
pub fn position(paper: &Paper, block: BlockId, y: f32) -> f32 {
    let frame = paper.frame.block();
    let down = ((y - frame.top) / frame.height().max(1.0)).clamp(0.0, 1.0);
    block.sheet as f32
        + match block.of(&paper.sheets).column {
            _ if paper.frame.columns.len() == 1 => down,
            Column::Left => down / 2.0,
            Column::Right => 0.5 + down / 2.0,
            _ => down,
        }
}

pub fn lines_per_page(paper: &Paper) -> f32 {
    (paper.frame.block().height() / paper.frame.leading * paper.frame.columns.len() as f32).max(1.0)
}

/// Each top-level section with the pages from its heading to the next, floats included.
pub fn of_sections(paper: &Paper) -> Vec<(&Section, f32)> {
    let top: Vec<&Section> = paper
        .sections
        .iter()
        .filter(|section| section.level == 1)
        .collect();
    let start = |section: &Section| {
        if section.part == Part::Abstract {
            section.block.sheet as f32
        } else {
            position(paper, section.block, section.place.rect.top)
        }
    };
    let end = BlockId::all(&paper.sheets)
        .last()
        .map_or(0.0, |(id, block)| position(paper, id, block.rect.bottom));
    top.iter()
        .enumerate()
        .map(|(at, &section)| {
            (
                section,
                (top.get(at + 1).map_or(end, |next| start(next)) - start(section)).max(0.0),
            )
        })
        .collect()
}

/// The pages that a section's own text would fill, floats aside.
pub fn of_text(paper: &Paper, section: &Section) -> f32 {
    /// The room between two paragraphs, in lines.
    const SKIP: f32 = 0.5;
    let running = paper
        .contents(section)
        .iter()
        .filter(|passage| passage.is_running());
    running
        .map(|passage| paper.lines_of(passage).count() as f32 + SKIP)
        .sum::<f32>()
        / lines_per_page(paper)
}

/// The part that each page's text starts in. A page of floats has that of the page before.
pub fn part_of_each_page(paper: &Paper) -> Vec<Part> {
    let mut first_on = vec![None; paper.sheets.len()];
    for passage in paper
        .passages
        .iter()
        .filter(|passage| passage.is_running() || passage.role == Role::Reference)
    {
        for anchor in passage.all().anchors() {
            first_on[anchor.place.page - 1].get_or_insert(passage.part);
        }
    }
    let mut reached = Part::Body;
    first_on
        .into_iter()
        .map(|part| {
            reached = part.unwrap_or(reached);
            reached
        })
        .collect()
}

/// Whether a paragraph ends within a line, with the next one right below. A full last line goes on in another column, and a wide gap holds a formula or a list.
pub fn stops_short(paper: &Paper, passage: &Passage, next: &Passage) -> bool {
    /// In lines.
    const WIDEST_GAP: f32 = 2.5;
    /// In ems: the room that a line must leave to be short, and not only ragged.
    const LEAST_ROOM: f32 = 2.0;
    let Some((own, other)) = passage.blocks.last().zip(next.blocks.first()) else {
        return false;
    };
    let (block, below) = (own.of(&paper.sheets), other.of(&paper.sheets));
    let is_next = own.is_just_before(*other)
        && (0.0..WIDEST_GAP * paper.frame.leading).contains(&(below.rect.top - block.rect.bottom));
    // Beside a wrapped figure, the lines above are short too.
    let [.., above, last] = &block.lines[..] else {
        return false;
    };
    let is_short = last.rect.right < above.rect.right - LEAST_ROOM * paper.frame.size;
    is_next && is_short
}
