//! Headings that start a paragraph instead of standing above it: "Abstract.", "Acknowledgments."

use super::{Heading, statement};
use crate::geometry::Place;
use crate::layout::{Joiner, Line, Sheet};
use crate::paper::{BlockId, SectionKind};
use crate::text::Text;

/// In bytes.
const LONGEST_TITLE: usize = 60;
/// The level of one that stands inside a section.
const PARAGRAPH_LEVEL: usize = 3;

/// Adds the leads that name an abstract, acknowledgements, or a statement after the last section.
pub fn add(headings: &mut Vec<Heading>, sheets: &[Sheet], joiner: &Joiner<'_>) {
    let last_main = headings
        .iter()
        .rfind(|heading| heading.is_main_section() && heading.number.is_some())
        .map(|heading| heading.block);
    for (id, block) in BlockId::all(sheets) {
        let line = block.first();
        let Some(end) = end_of_lead(line) else {
            continue;
        };
        let Err(position) = headings.binary_search_by_key(&id, |heading| heading.block) else {
            continue;
        };
        let title = Text::unplaced(line.text[..end].trim(), joiner.lexicon);

        let is_appended = headings[..position]
            .iter()
            .any(|heading| matches!(heading.kind, SectionKind::Appendix | SectionKind::Checklist));
        let closes_body = last_main.is_none_or(|last| id > last) && !is_appended;
        let by_content = || {
            statement::kind_of(&title, id, sheets, joiner)
                .filter(|_| closes_body && last_main.is_some())
        };
        let kind = match SectionKind::of(&title) {
            SectionKind::Main => by_content().unwrap_or(SectionKind::Main),
            kind => kind,
        };
        // Before any heading, a bold lead is the title page's own note.
        let is_first = position == 0;
        let is_heading = match kind {
            SectionKind::Abstract => is_first && id.is_on_opening_pages(),
            SectionKind::Acknowledgements => true,
            // "Limitations." leads a conclusion's ordinary paragraphs too, and so may any single word, unless
            // its paragraph is the last.
            SectionKind::Limitations => false,
            _ if title.all().word_count() == 1
                && by_content().is_none()
                && !is_last_paragraph(id, headings.get(position), sheets) =>
            {
                false
            }
            kind => kind.is_statement() && closes_body && !is_first,
        };
        if !is_heading {
            continue;
        }
        let words = line
            .words
            .iter()
            .take_while(|word| (word.bytes.start as usize) < end);
        let heading = Heading {
            number: None,
            title: title.as_str().to_owned(),
            level: if closes_body || kind == SectionKind::Abstract {
                1
            } else {
                PARAGRAPH_LEVEL
            },
            kind,
            place: Place {
                page: id.page(),
                rect: line.rect,
            },
            block: id,
            run_in: Some(words.count()),
        };
        headings.insert(position, heading);
    }
}

/// The byte at which the bold or italic words that open a line end: at a stop, or where the font
/// changes.
fn end_of_lead(line: &Line) -> Option<usize> {
    let lead = &line.words[0];
    if !lead.style.bold && !lead.style.italic {
        return None;
    }
    let stop = line
        .text
        .find(['.', ':', '—'])
        .filter(|&end| end < LONGEST_TITLE);
    stop.or_else(|| {
        let plain = line.words.iter().find(|word| word.font != lead.font)?;
        Some(plain.bytes.start as usize)
    })
}

fn is_last_paragraph(lead: BlockId, next: Option<&Heading>, sheets: &[Sheet]) -> bool {
    /// A paragraph may be broken by a page, and have a footnote under it.
    const MOST_BLOCKS: usize = 3;
    next.is_some_and(|next| {
        BlockId::all(sheets)
            .filter(|(id, _)| (lead..next.block).contains(id))
            .count()
            <= MOST_BLOCKS
    })
}
