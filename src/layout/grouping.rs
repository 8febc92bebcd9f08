//! Lines to blocks: paragraphs, headings, captions and whatever else stands together.

use super::runs::SMALL_CAPS;
use super::{Block, CaptionLabel, Column, Frame, Line, SAME_LEFT};
use crate::geometry::Rect;
use crate::text::pattern;

/// The least distance between baselines that any style has, in ems.
const TIGHTEST_LEADING: f32 = 1.16;
/// A smaller step than this, in ems, stays in one row, as from a numerator to its denominator.
const SAME_ROW: f32 = 0.6;
/// Steps between baselines, as multiples of the usual one: around a heading, and between
/// paragraphs.
const HEADING_SKIP: f32 = 1.08;
const PARAGRAPH_SKIP: f32 = 1.27;
/// Type under this share of its neighbour's is another size. TeX's sizes are a tenth apart.
const SAME_SIZE: f32 = 0.945;
/// In ems: the least that a paragraph is indented, and more than any is.
const LEAST_INDENT: f32 = 0.7;
const MOST_INDENT: f32 = 2.0;
/// How many blocks back a line looks for the one that it continues: side-by-side captions
/// interleave.
const OPEN_BLOCKS: usize = 8;

impl Block {
    /// Whether a line stands under its last one.
    fn is_above(&self, line: &Line) -> bool {
        /// The share of the narrower line that both must span.
        const OVERLAP: f32 = 0.3;
        /// In bytes: a formula's loose symbol is shorter, and a line of text longer.
        const SYMBOL: usize = 4;
        const TEXT: usize = 20;
        let last = self.last();
        let is_loose_symbol =
            self.lines.len() == 1 && last.text.len() < SYMBOL && line.text.len() > TEXT;
        let narrower = last.rect.width().min(line.rect.width());
        !is_loose_symbol && last.rect.shared_width(line.rect) > OVERLAP * narrower
    }

    fn continues_with(&self, next: &Line, frame: &Frame) -> bool {
        let last = self.last();
        let em = last.size.max(next.size);
        let step = next.baseline - last.baseline;
        let usual_step = (frame.leading / frame.size).max(TIGHTEST_LEADING) * em;
        if step < SAME_ROW * em || step > PARAGRAPH_SKIP * usual_step {
            return false;
        }
        if changes_size(last, next, frame) || opens_caption(last, next, em) {
            return false;
        }
        if step > HEADING_SKIP * usual_step && borders_heading(last, next) {
            return false;
        }
        if self.is_whole_caption() && has_cells(next) {
            return false;
        }
        // Under an empty section, one heading follows another.
        let are_prominent = last.is_bold() && next.is_bold() || frame.is_larger(last.size);
        if are_prominent && (next.heads_bibliography() || opens_with_section_number(next)) {
            return false;
        }
        are_centred(last, next) || !self.stops_short_of(next, em) && !self.is_indented(next, em)
    }

    /// A line that stops where the next word would have fitted ends its paragraph.
    fn stops_short_of(&self, next: &Line, em: f32) -> bool {
        let last = self.last();
        let room = self.rect.right.max(next.rect.right) - last.rect.right;
        let second_word = next.words.iter().skip(1).find(|word| next.is_spaced(word));
        let first_word_end = second_word.map_or(next.rect.right, |word| word.rect.left);
        room > first_word_end - next.rect.left + em && !last.text.ends_with('-')
    }

    /// Whether a line is set in after a finished sentence. A list's second line is set in too.
    fn is_indented(&self, next: &Line, em: f32) -> bool {
        let last = self.last();
        next.rect.left - last.rect.left > LEAST_INDENT * em
            && self.lines.len() > 1
            && last.text.ends_with(['.', ':', '?'])
    }

    fn is_whole_caption(&self) -> bool {
        self.last().text.ends_with('.')
            && CaptionLabel::opening(&self.first().text).is_some_and(|label| label.is_punctuated())
    }
}

fn changes_size(last: &Line, next: &Line, frame: &Frame) -> bool {
    let ratio = next.size.min(last.size) / next.size.max(last.size);
    // The second line of a title in small capitals may have no large letter at all.
    let is_small_caps = SMALL_CAPS.contains(&ratio)
        && next.size < last.size
        && last.size > frame.size
        && !next.text.contains(char::is_lowercase);
    ratio < SAME_SIZE && !is_small_caps
}

/// A caption may stand as close under its panels' labels, or under the text, as any line.
fn opens_caption(last: &Line, next: &Line, em: f32) -> bool {
    if !CaptionLabel::opening(&next.text).is_some_and(|label| label.is_punctuated()) {
        return false;
    }
    let is_mid_sentence =
        last.is_open() && (next.rect.left - last.rect.left).abs() < MOST_INDENT * em;
    !is_mid_sentence
}

fn borders_heading(last: &Line, next: &Line) -> bool {
    if last.is_bold() {
        !next.words[0].style.bold
    } else {
        next.is_bold()
    }
}

/// Whether two lines share their middle and not their start.
fn are_centred(last: &Line, next: &Line) -> bool {
    /// In points.
    const SAME_MIDDLE: f32 = 1.5;
    (next.rect.centre_x() - last.rect.centre_x()).abs() < SAME_MIDDLE
        && (next.rect.left - last.rect.left).abs() > SAME_LEFT
}

pub fn into_blocks(lines: Vec<(Column, Line)>, rules: &[Rect], frame: &Frame) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (column, line) in lines {
        let mut open = blocks.iter_mut().rev().take(OPEN_BLOCKS);
        match open.find(|block| block.is_above(&line)) {
            Some(block)
                if block.continues_with(&line, frame)
                    && !is_ruled_off(block.last(), &line, rules) =>
            {
                block.rect = block.rect.union(line.rect);
                block.lines.push(line);
            }
            _ => blocks.push(Block {
                rect: line.rect,
                lines: vec![line],
                column,
            }),
        }
    }
    blocks
}

/// A table's top rule may lie so close under its caption that the head is one line on.
fn is_ruled_off(last: &Line, next: &Line, rules: &[Rect]) -> bool {
    let parts = |rule: &Rect| {
        let is_underline = (rule.left - last.rect.left).abs() < SAME_LEFT && next.is_prose();
        (last.baseline..next.rect.centre_y()).contains(&rule.top)
            && rule.left < next.rect.left + SAME_LEFT
            && rule.right > next.rect.right - SAME_LEFT
            && !is_underline
    };
    next.widest_gap() > LEAST_INDENT * next.size && rules.iter().any(parts)
}

/// TeX sets a wide space after a section's number.
fn opens_with_section_number(line: &Line) -> bool {
    let [number, title, ..] = &line.words[..] else {
        return false;
    };
    title.rect.left - number.rect.right > LEAST_INDENT * line.size
        && pattern!(r"^(?:[A-Z]|\d\d?)(?:\.\d\d?)*\.?$").is_match(line.word(number))
}

/// No space in a line that is not justified is as wide as the gaps between a table's cells.
fn has_cells(line: &Line) -> bool {
    let gaps = line
        .words
        .windows(2)
        .map(|pair| pair[1].rect.left - pair[0].rect.right);
    gaps.filter(|gap| *gap > LEAST_INDENT * line.size).count() >= 2 && !line.is_prose()
}
