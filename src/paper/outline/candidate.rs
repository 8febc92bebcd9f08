//! Blocks that look like headings. Which of them are, the outline decides.

use std::ops::RangeInclusive;

use crate::geometry::Rect;
use crate::layout::{Block, CaptionLabel, Frame, Joiner, Line, SAME_LEFT, Sheet, Word};
use crate::paper::BlockId;
use crate::text::{Cue, Text, pattern};

const MOST_LINES: usize = 3;
const BYTES: RangeInclusive<usize> = 3..=170;
/// A heading in small capitals may open with type this small, as a share of the body's.
const SMALLEST: f32 = 0.78;

/// How a heading is set. Headings of one level share it.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub size: f32,
    pub bold: bool,
}

impl Look {
    pub fn is(self, other: Look) -> bool {
        /// In points.
        const SAME_SIZE: f32 = 0.35;
        self.bold == other.bold && (self.size - other.size).abs() < SAME_SIZE
    }
}

pub struct Candidate {
    pub block: BlockId,
    /// As printed, without a final stop: `3.1`, `A`, `IV`.
    pub number: Option<String>,
    /// Whether the number follows the word "Appendix".
    pub says_appendix: bool,
    pub title: Text,
    pub look: Look,
    /// Bold, large or in capitals, and not merely italic.
    pub is_strong: bool,
    /// At the left edge of its column, or centred.
    pub is_aligned: bool,
}

impl Candidate {
    /// Whether it is set and placed as a section's heading is.
    pub fn is_set_apart(&self) -> bool {
        self.is_strong && self.is_aligned
    }
}

pub fn candidates(sheets: &[Sheet], frame: &Frame, joiner: &Joiner<'_>) -> Vec<Candidate> {
    BlockId::all(sheets)
        .filter_map(|(id, _)| candidate(id, sheets, frame, joiner))
        .collect()
}

fn candidate(
    id: BlockId,
    sheets: &[Sheet],
    frame: &Frame,
    joiner: &Joiner<'_>,
) -> Option<Candidate> {
    let (sheet, block) = (&sheets[id.sheet], id.of(sheets));
    if !has_room_to_be_heading(block, frame)
        || is_tabular(block.first())
        || CaptionLabel::opening(&block.first().text).is_some()
    {
        return None;
    }
    let look = Look {
        size: block.first().words[0].size,
        bold: is_bold(block),
    };
    let is_roman = is_centred_roman(block, sheet, frame);
    let is_strong =
        look.bold || frame.is_larger(look.size) || is_capitals(block.first()) || is_roman;
    if !is_strong && !is_italic(block) && !is_few_words(block) {
        return None;
    }

    let text = joiner.paragraph(block.lines.iter().map(|line| (id.page(), line)));
    let Wording {
        number,
        says_appendix,
        title,
    } = Wording::of(text.as_str(), block.first())?;
    // In plain type, only an italic "3.1" or "A." heads a subsection, and only a bare word or two a
    // section.
    let is_plausible = match number {
        Some(number) => is_italic(block) && (number.contains('.') || number.len() == 1),
        None => is_few_words(block),
    };
    if !is_strong && !is_plausible {
        return None;
    }

    // An appendix may open with its name between two rules.
    if heads_table(block, sheet) && !text.has(Cue::AppendixHeading) {
        return None;
    }
    let is_beside_figure =
        || look.bold && number.is_some() && heads_wrapped_text(block, sheet, frame);
    Some(Candidate {
        block: id,
        number: number.map(str::to_owned),
        says_appendix,
        title: Text::unplaced(title.trim_end_matches(['.', ':']), joiner.lexicon),
        look,
        is_strong,
        is_aligned: is_roman || is_aligned(block, sheet, frame) || is_beside_figure(),
    })
}

/// A heading's words, parted from its number.
struct Wording<'a> {
    number: Option<&'a str>,
    says_appendix: bool,
    title: &'a str,
}

impl<'a> Wording<'a> {
    /// `None` for an entry of a table of contents, and for a bare number.
    fn of(text: &'a str, first_line: &Line) -> Option<Wording<'a>> {
        let wording = Wording::numbered(text)
            .filter(|_| !opens_with_article(first_line))
            .unwrap_or(Wording {
                number: None,
                says_appendix: false,
                title: text,
            });
        let has_leaders = wording.title.contains(". . .") || wording.title.contains("....");
        let has_words = wording.says_appendix || wording.title.contains(char::is_alphabetic);
        (has_words && !has_leaders).then_some(wording)
    }

    fn numbered(text: &'a str) -> Option<Wording<'a>> {
        let found = pattern!(concat!(
            r"^(?i:(?<appendix>appendix|supplement)\s+)?",
            r"(?<number>S?\d{1,2}(?:\.\d{1,2})*|[IVX]{2,4}|[A-Z](?:\.?\d{1,2}(?:\.\d{1,2})*)?)",
            r"(?:[.:)]?\s+[-–—]?\s*|[.:]|$)"
        ))
        .captures(text)?;
        Some(Wording {
            number: Some(found.name("number")?.as_str()),
            says_appendix: found.name("appendix").is_some(),
            title: &text[found[0].len()..],
        })
    }
}

/// "A Study of X" starts with an article, unless a stop or a wide space sets the letter apart.
fn opens_with_article(line: &Line) -> bool {
    /// An ordinary space is narrower than this, in ems.
    const SPACE: f32 = 0.4;
    let [letter, next, ..] = &line.words[..] else {
        return false;
    };
    line.text.starts_with("A ") && next.rect.left - letter.rect.right < SPACE * letter.size
}

fn has_room_to_be_heading(block: &Block, frame: &Frame) -> bool {
    let lead = &block.first().words[0];
    let bytes: usize = block.lines.iter().map(|line| line.text.len()).sum();
    block.lines.len() <= MOST_LINES
        && BYTES.contains(&bytes)
        && !lead.style.math
        && lead.size >= SMALLEST * frame.size
}

/// A system's name in a bold heading is often in a typewriter face that has no bold.
fn is_bold(block: &Block) -> bool {
    const HALF: f32 = 0.5;
    let is_mostly_bold = |line: &Line| line.share(|word| word.style.bold || word.style.mono) > HALF;
    block.first().words[0].style.bold && block.lines.iter().all(is_mostly_bold)
}

fn is_italic(block: &Block) -> bool {
    /// The number before an italic title may be upright.
    const MOSTLY: f32 = 0.6;
    block.first().share(|word| word.style.italic) > MOSTLY
}

fn is_few_words(block: &Block) -> bool {
    const MOST_WORDS: usize = 4;
    block.lines.len() == 1 && block.first().words.len() <= MOST_WORDS
}

/// "II. Related Work" in the middle of its column, as IEEE sets it in plain type.
fn is_centred_roman(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// In points. Word centres a numbered heading together with its list's indent.
    const CENTRED: f32 = 3.0;
    const CENTRED_BY_WORD: f32 = 30.0;
    /// Deeper than a paragraph's indent, in ems.
    const INSET: f32 = 3.0;
    let (line, column) = (block.first(), sheet.extent(block.column));
    let Some((number, _)) = line.text.split_once(". ") else {
        return false;
    };
    let is_inset = line.rect.left - column.left > INSET * frame.size && !line.text.ends_with('.');
    let slack = if is_inset { CENTRED_BY_WORD } else { CENTRED };
    number.bytes().all(|byte| b"IVX".contains(&byte))
        && (line.rect.centre_x() - column.centre_x()).abs() < slack
}

fn is_aligned(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// In points.
    const FLUSH: f32 = 4.0;
    const CENTRED: f32 = 6.0;
    // Its number may hang in the margin.
    let after_number = block
        .first()
        .words
        .get(1)
        .filter(|_| block.first().text.starts_with(char::is_numeric));
    [sheet.extent(block.column), frame.block()]
        .iter()
        .any(|column| {
            (block.rect.left - column.left).abs() < FLUSH
                || after_number.is_some_and(|word| (word.rect.left - column.left).abs() < SAME_LEFT)
                || (block.first().rect.centre_x() - column.centre_x()).abs() < CENTRED
        })
}

/// Beside a wrapped figure, a heading starts where the paragraph under it does.
fn heads_wrapped_text(heading: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// A paragraph starts within this many lines of its heading.
    const REACH: f32 = 3.0;
    let opens_paragraph = |line: &Line| {
        let below = line.rect.top - heading.last().baseline;
        (0.0..REACH * frame.leading).contains(&below)
            && line.is_prose()
            && frame.is_body_size(line.size)
            && (line.rect.left - heading.rect.left).abs() < SAME_LEFT
    };
    frame.is_larger(heading.size()) && sheet.lines().any(opens_paragraph)
}

/// In capitals or small capitals: then even its lower-case letters are wide.
fn is_capitals(line: &Line) -> bool {
    /// In ems. Lower-case letters average under half an em.
    const WIDE_LETTER: f32 = 0.535;
    /// A shorter word, in bytes, may be an acronym or be wide by chance.
    const LONG_WORD: usize = 4;
    let is_plain = |word: &&Word| {
        !word.style.math && !word.style.mono && line.word(word).chars().all(char::is_alphabetic)
    };
    let words = line.words.iter().filter(is_plain);
    let ems: f32 = words
        .clone()
        .map(|word| word.rect.width() / word.size)
        .sum();
    let letters: usize = words
        .clone()
        .map(|word| line.word(word).chars().count())
        .sum();
    let has_long_word = words.clone().any(|word| word.bytes.len() >= LONG_WORD);
    has_long_word && letters >= LONG_WORD && ems / letters as f32 > WIDE_LETTER
}

/// Whether wide gaps part it into cells. One such gap, after a number, is a heading's own.
fn is_tabular(line: &Line) -> bool {
    /// In ems. TeX puts one em after a section's number.
    const CELL_GAP: f32 = 1.6;
    /// "Appendix A.1" is the longest that a number gets, in bytes.
    const LONGEST_NUMBER: u32 = 12;
    let mut gaps = line
        .words
        .windows(2)
        .filter(|pair| pair[1].rect.left - pair[0].rect.right > CELL_GAP * line.size);
    gaps.next()
        .is_some_and(|first| first[0].bytes.end > LONGEST_NUMBER || gaps.next().is_some())
}

/// Whether it hangs right under a rule that is drawn again further down, as a table's header does.
fn heads_table(block: &Block, sheet: &Sheet) -> bool {
    /// In ems. A heading under a float keeps more than this from its last rule.
    const PADDING: f32 = 0.75;
    let hangs_from = |rule: &Rect| {
        (0.0..PADDING * block.size()).contains(&(block.rect.top - rule.top + SAME_LEFT))
            && rule.grown(SAME_LEFT).shared_width(block.rect) >= block.rect.width()
    };
    let has_twin = |top: Rect| {
        sheet.own_rules().any(|rule| {
            rule.top > block.rect.centre_y()
                && (rule.left - top.left).abs() < SAME_LEFT
                && (rule.right - top.right).abs() < SAME_LEFT
        })
    };
    sheet.own_rules().filter(hangs_from).any(has_twin)
}
