//! The top of the first page: the title, and what stands between it and the text.

use crate::layout::{Block, Frame, SAME_EDGE, SAME_LEFT, Sheet};
use crate::paper::exhibit::placement::Placement;
use crate::paper::exhibit::surroundings;
use crate::paper::outline::Heading;
use crate::paper::{BlockId, Part};
use crate::text::{Cue, Span};

/// How far a block's descenders may reach into what follows it, in points.
const DESCENT: f32 = 1.0;

#[derive(Default)]
pub struct Front {
    pub title: Vec<BlockId>,
    /// The blocks above the abstract, from top to bottom: authors, affiliations, a logo's text.
    pub others: Vec<BlockId>,
}

/// The front ends at the first heading, or where there is no abstract at the first paragraph.
pub fn find(
    sheets: &[Sheet],
    frame: &Frame,
    headings: &[Heading],
    parts: &[Part],
    placements: &[Placement],
) -> Front {
    let outline = || headings.iter().zip(parts.iter().copied());
    // A checklist or a cover sheet may come before the title page.
    let opening = outline()
        .find(|(heading, part)| *part != Part::Checklist && heading.block.is_on_opening_pages());
    let has_abstract = opening.is_some_and(|(_, part)| part == Part::Abstract);
    let title_sheet = match opening {
        Some((heading, _)) if has_abstract || parts[0] == Part::Checklist => heading.block.sheet,
        _ => 0,
    };
    let Some(sheet) = sheets.get(title_sheet) else {
        return Front::default();
    };

    // A bare "Appendix" is a supplement's title, not the end of its front.
    let ends_front = |(heading, part): &(&Heading, Part)| {
        heading.block.sheet == title_sheet && (*part != Part::Appendix || heading.number.is_some())
    };
    let heading_tops = outline()
        .filter(ends_front)
        .map(|(heading, _)| heading.place.rect.top);
    let paragraphs = sheet
        .blocks
        .iter()
        .filter(|block| !has_abstract && is_paragraph(block, sheet, frame));
    let end = paragraphs
        .map(|block| block.rect.top)
        .chain(heading_tops)
        .fold(sheet.rect.bottom, f32::min);

    let is_caption = |block: &Block| {
        placements.iter().any(|placement| {
            placement.caption.sheet == title_sheet && placement.caption.rect == block.rect
        })
    };
    let mut above: Vec<(BlockId, &Block)> = BlockId::all(sheets)
        .filter(|(id, block)| {
            id.sheet == title_sheet && block.rect.bottom < end + DESCENT && !is_caption(block)
        })
        .collect();
    above.sort_by(|a, b| a.1.first().baseline.total_cmp(&b.1.first().baseline));
    let title = title_among(&above, frame);
    let others = above
        .into_iter()
        .map(|(id, _)| id)
        .filter(|id| !title.contains(id))
        .collect();
    Front { title, others }
}

/// The first block in the largest type, and those that go on from it.
fn title_among(blocks: &[(BlockId, &Block)], frame: &Frame) -> Vec<BlockId> {
    /// As shares of the largest type: the title's own, and a subtitle's.
    const SAME_TYPE: f32 = 0.97;
    const SUBTITLE_TYPE: f32 = 0.7;
    /// The furthest that the title's next line, and a subtitle, lie below, in ems of the title.
    const NEXT_LINE: f32 = 1.75;
    const SUBTITLE: f32 = 1.4;
    let worded = blocks.iter().filter(|(_, block)| has_word(block));
    let largest = worded.map(|(_, block)| block.size()).fold(0.0, f32::max);
    let is_large = |block: &Block| {
        block.size() > SAME_TYPE * largest && frame.is_prominent(block.size()) && has_word(block)
    };
    let goes_on = |last: &Block, next: &Block| {
        let step = next.first().baseline - last.last().baseline;
        let is_subtitle = next.size() > SUBTITLE_TYPE * largest
            && step < SUBTITLE * largest
            && next.first().is_bold() == last.first().is_bold();
        is_subtitle || is_large(next) && step < NEXT_LINE * largest
    };
    let Some(start) = blocks.iter().position(|(_, block)| is_large(block)) else {
        return Vec::new();
    };
    let further = blocks[start..]
        .windows(2)
        .take_while(|pair| goes_on(pair[0].1, pair[1].1))
        .count();
    blocks[start..=start + further]
        .iter()
        .map(|(id, _)| *id)
        .collect()
}

/// A logo may be one large symbol.
fn has_word(block: &Block) -> bool {
    const FEWEST_LETTERS: usize = 3;
    block
        .first()
        .text
        .chars()
        .filter(|c| c.is_alphabetic())
        .count()
        >= FEWEST_LETTERS
}

fn is_paragraph(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    let [first, second, third, ..] = &block.lines[..] else {
        return false;
    };
    let is_justified = (first.rect.right - second.rect.right).abs() < SAME_EDGE
        && (second.rect.left - third.rect.left).abs() < SAME_LEFT;
    is_justified
        && !frame.is_prominent(block.size())
        && surroundings::is_running_text(block, sheet, frame)
}

/// Whether a title says that its file is an appendix, and does not merely use the word.
pub fn names_supplement(title: Span<'_>) -> bool {
    /// A bracket or dash of this many bytes may stand between the word and the title's end.
    const SIGN: usize = 2;
    title
        .cues(Cue::AppendixHeading)
        .any(|found| found.start <= SIGN || title.end - found.end <= SIGN)
}
