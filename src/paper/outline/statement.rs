//! Closing statements under headings that no list foresees, told by a word of the title and by what
//! they say.

use crate::layout::{Joiner, Sheet};
use crate::paper::{BlockId, SectionKind};
use crate::text::{Cue, Span, Text};

/// Each kind with the words that its title may have, and those that its text has.
const KINDS: [(SectionKind, Cue, Cue); 6] = [
    (SectionKind::AiUse, Cue::AiUseTitle, Cue::AiUseText),
    (SectionKind::Ethics, Cue::EthicsTitle, Cue::EthicsText),
    (
        SectionKind::Reproducibility,
        Cue::ReproducibilityTitle,
        Cue::ReproducibilityText,
    ),
    (SectionKind::Impact, Cue::ImpactTitle, Cue::ImpactText),
    (
        SectionKind::Acknowledgements,
        Cue::AcknowledgementsTitle,
        Cue::AcknowledgementsText,
    ),
    (
        SectionKind::Declaration,
        Cue::DeclarationTitle,
        Cue::DeclarationText,
    ),
];
/// A statement says what it is within this many lines.
const OPENING_LINES: usize = 8;

/// The kind of statement that a heading opens, if it stands where the main sections may have ended.
pub fn kind_of(
    title: &Text,
    heading: BlockId,
    sheets: &[Sheet],
    joiner: &Joiner<'_>,
) -> Option<SectionKind> {
    // "Conclusion and Broader Impact" is a main section.
    if title
        .all()
        .has_any(&[Cue::ConclusionHeading, Cue::MainTitle])
    {
        return None;
    }
    let named = KINDS.into_iter().filter(|(_, word, _)| title.has(*word));
    if title.has(Cue::StatementTitle) {
        return Some(
            named
                .map(|(kind, ..)| kind)
                .next()
                .unwrap_or(SectionKind::Declaration),
        );
    }
    let mut named = named.peekable();
    named.peek()?;
    let text = opening(heading, sheets, joiner);
    named
        .find(|&(_, _, said)| says(text.all(), said))
        .map(|(kind, ..)| kind)
}

/// The title's own words are part of the text, so one match is not enough where they match too.
fn says(text: Span<'_>, cue: Cue) -> bool {
    text.cues(cue).any(|found| found.start > 0)
}

/// From the heading's block on, since a heading may start its paragraph.
fn opening(heading: BlockId, sheets: &[Sheet], joiner: &Joiner<'_>) -> Text {
    let blocks = BlockId::all(sheets).skip_while(|(id, _)| *id < heading);
    let lines =
        blocks.flat_map(|(id, block)| block.lines.iter().map(move |line| (id.page(), line)));
    joiner.paragraph(lines.take(OPENING_LINES))
}
