//! The room that a paper leaves between the things in its body, and between its letters.

use serde::{Deserialize, Serialize};

use super::columns::{self, Content, Item, Stack};
use crate::geometry::{Place, Rect, median};
use crate::layout::{Block, Line, SAME_EDGE};
use crate::paper::{ExhibitKind, Paper, Part, Role};

/// Gaps around headings and paragraphs are from baseline to baseline, less one leading.
/// Those around floats and formulas are from box to box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpaceKind {
    Paragraph,
    AboveSection,
    BelowSection,
    AboveSubsection,
    BelowSubsection,
    /// Between the text and a float at the top or bottom of a column.
    Float,
    /// Around a float in mid-column, and between two floats.
    InnerFloat,
    /// Between a figure and the caption under it.
    Caption,
    /// Under a displayed formula.
    Display,
}

#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    pub kind: SpaceKind,
    pub points: f32,
    /// How many columns it spans.
    pub columns: usize,
    pub place: Place,
}

/// How closely the body's letters and words are set.
#[derive(Clone, Copy, Debug)]
pub struct Letterfit {
    /// The width of the word "the", in ems. It shows tracking and a narrower face alike.
    pub the: f32,
    /// The space between words where a line is not justified, in ems.
    pub word_space: f32,
    pub lines: usize,
    pub spaces: usize,
}

pub fn spaces(paper: &Paper) -> Vec<Spacing> {
    let mut spaces = Vec::new();
    for column in columns::of_body(paper) {
        spaces.extend(display_spaces(paper, &column));
        let is_text = |each: &Item<'_>| !matches!(each.item, Content::Float(_));
        for (index, pair) in column.items.windows(2).enumerate() {
            let (above, below) = (&pair[0], &pair[1]);
            let is_at_edge = !column.items[..=index].iter().any(is_text)
                || !column.items[index + 1..].iter().any(is_text);
            let Some((kind, points)) =
                space_between(paper, above, below, column.place.rect, is_at_edge)
            else {
                continue;
            };
            let rect = Rect::new(
                column.place.rect.left,
                above.rect.bottom.min(below.rect.top),
                column.place.rect.right,
                above.rect.bottom.max(below.rect.top),
            )
            .grown(paper.frame.leading);
            spaces.push(Spacing {
                kind,
                points,
                columns: 1,
                place: Place {
                    rect,
                    ..column.place
                },
            });
        }
    }
    spaces.extend(caption_spaces(paper));
    spaces
}

fn space_between(
    paper: &Paper,
    above: &Item<'_>,
    below: &Item<'_>,
    column: Rect,
    is_at_edge: bool,
) -> Option<(SpaceKind, f32)> {
    let step = |a: &Block, b: &Block| b.first().baseline - a.last().baseline - paper.frame.leading;
    let is_text = |block: &Block| is_paragraph(paper, block, column);
    let box_gap = below.rect.top - above.rect.bottom;
    let float = if is_at_edge {
        SpaceKind::Float
    } else {
        SpaceKind::InnerFloat
    };
    let space = match (&above.item, &below.item) {
        (Content::Prose(a), Content::Prose(b))
            if is_text(a) && is_text(b) && opens_paragraph(a.last(), b.first()) =>
        {
            (SpaceKind::Paragraph, step(a, b))
        }

        (Content::Prose(a), Content::Heading(b, 1)) if is_text(a) => {
            (SpaceKind::AboveSection, step(a, b))
        }
        (Content::Prose(a), Content::Heading(b, 2)) if is_text(a) => {
            (SpaceKind::AboveSubsection, step(a, b))
        }
        (Content::Heading(a, 1), Content::Prose(b)) if is_text(b) => {
            (SpaceKind::BelowSection, step(a, b))
        }
        (Content::Heading(a, 2), Content::Prose(b)) if is_text(b) => {
            (SpaceKind::BelowSubsection, step(a, b))
        }
        (Content::Float(_), Content::Prose(text)) | (Content::Prose(text), Content::Float(_))
            if is_text(text) =>
        {
            (float, box_gap)
        }
        (Content::Float(_), Content::Heading(..)) => (float, box_gap),
        (Content::Float(_), Content::Float(_)) => (SpaceKind::InnerFloat, box_gap),
        _ => return None,
    };
    // Things that overlap by more than a line stand side by side, as text does beside a wrapped
    // figure.
    (box_gap > -paper.frame.leading / 2.0).then_some(space)
}

/// Lines of the body's type that fill the column: no list, quotation or text beside a figure.
fn is_paragraph(paper: &Paper, block: &Block, column: Rect) -> bool {
    let is_flush = (block.last().rect.left - column.left).abs() < SAME_EDGE;
    let is_full = block.rect.right > column.right - SAME_EDGE;
    is_flush
        && paper.frame.is_body_size(block.size())
        && (is_full && block.lines.iter().any(Line::is_prose)
            || block.lines.len() == 1 && block.last().text.ends_with('.'))
}

/// The room under each formula that text follows.
fn display_spaces(paper: &Paper, column: &Stack<'_>) -> Vec<Spacing> {
    /// In ems: how far a formula is set in from the edge, at least.
    const INSET: f32 = 1.5;
    let edge = column.place.rect.left;
    let is_inset =
        |line: &Line| line.rect.left > edge + INSET * paper.frame.size && !line.is_prose();
    let mut spaces = Vec::new();
    let mut formula: Vec<&Line> = Vec::new();
    for each in &column.items {
        let Content::Prose(block) = each.item else {
            formula.clear();
            continue;
        };
        for line in &block.lines {
            if is_inset(line) {
                formula.push(line);
                continue;
            }
            let rows = std::mem::take(&mut formula);
            let has_symbols = rows
                .iter()
                .flat_map(|row| &row.words)
                .any(|word| word.style.math);
            let is_text = line.is_prose() && (line.rect.left - edge).abs() < SAME_EDGE;
            if !has_symbols || !is_text {
                continue;
            }
            let rect = Rect::around(rows.iter().map(|row| row.rect));
            let between_lines = paper.frame.leading - line.rect.height();
            spaces.push(Spacing {
                kind: SpaceKind::Display,
                points: line.rect.top - rect.bottom - between_lines,
                columns: 1,
                place: Place {
                    rect,
                    ..column.place
                },
            });
        }
    }
    spaces
}

fn caption_spaces(paper: &Paper) -> impl Iterator<Item = Spacing> {
    let figures = paper
        .exhibits
        .iter()
        .filter(|exhibit| exhibit.part == Part::Body && exhibit.kind == ExhibitKind::Figure);
    figures.filter_map(|figure| {
        let area = figure
            .area
            .filter(|area| area.centre_y() < figure.place.rect.top)?;
        Some(Spacing {
            kind: SpaceKind::Caption,
            points: figure.place.rect.top - area.bottom,
            columns: columns::spanned_by(paper, figure.extent()),
            place: figure.place,
        })
    })
}

/// `None` where there is too little text to tell.
pub fn letterfit(paper: &Paper) -> Option<Letterfit> {
    const FEWEST_SAMPLES: usize = 20;
    let prose = paper
        .with_role(Role::Prose)
        .filter(|passage| passage.part == Part::Body);
    let (mut widths, mut natural, mut lines, mut spaces) = (Vec::new(), Vec::new(), 0, 0);
    for (block, line) in prose.flat_map(|passage| paper.lines_of(passage)) {
        if !line.is_prose() || !paper.frame.is_body_size(line.size) {
            continue;
        }
        lines += 1;
        spaces += line.text.matches(' ').count();
        let is_plain = |word: &crate::layout::Word| {
            word.style == Default::default()
                && line
                    .word(word)
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase())
        };
        widths.extend(
            line.words
                .iter()
                .filter(|word| is_plain(word) && line.word(word) == "the")
                .map(|word| word.rect.width() / word.size),
        );
        if line.rect.right < block.of(&paper.sheets).rect.right - 2.0 * line.size {
            let pairs = line
                .words
                .windows(2)
                .filter(|pair| pair.iter().all(is_plain) && line.is_spaced(&pair[1]));
            natural.extend(pairs.map(|pair| (pair[1].rect.left - pair[0].rect.right) / line.size));
        }
    }
    if widths.len().min(natural.len()) < FEWEST_SAMPLES {
        return None;
    }
    Some(Letterfit {
        the: median(widths)?,
        word_space: median(natural)?,
        lines,
        spaces,
    })
}

fn opens_paragraph(last: &Line, next: &Line) -> bool {
    last.text.ends_with(['.', '?']) && next.text.starts_with(char::is_uppercase)
}
