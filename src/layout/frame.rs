//! What the pages of a document have in common, measured on its running text.

use std::collections::BTreeMap;

use super::{CaptionLabel, Line, Sheet};
use crate::geometry::{Rect, commonest};

/// Only the first pages are measured: an appendix may be set quite differently.
const MEASURED_PAGES: usize = 8;
/// The first pages count this many times over, so that an untitled appendix does not
/// outvote a short body.
const OPENING_PAGES: usize = 3;
const OPENING_WEIGHT: usize = 3;
/// Measures mean something from this many lines on.
const FEWEST_LINES: usize = 12;
/// A quarter of an inch, in points.
const USUAL_GUTTER: f32 = 18.0;
/// Edges this close, in points, are the same edge. It allows for punctuation that hangs into the
/// margin.
pub const SAME_EDGE: f32 = 2.5;
/// Lines that start this close, in points, were set to start together.
pub const SAME_LEFT: f32 = 1.0;
/// What rounding in a PDF does to one edge, in points.
pub const EDGE_JITTER: f32 = 0.6;
/// Sizes this close, in points, are one size. `microtype` stretches type by up to 0.2 pt.
pub const SAME_SIZE: f32 = 0.3;
/// Type that is larger than the body's by this factor is meant to be: 11 pt over 10 pt is 1.095.
const LARGER: f32 = 1.07;
/// Type that is larger by this factor stands out with no other help: 12 pt over 10 pt does, and 11
/// pt does not.
const PROMINENT: f32 = 1.1;

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub page: Rect,
    /// One or two. Their top is that of the first line's capitals; their bottom is the last
    /// baseline.
    pub columns: Vec<Rect>,
    /// The body's font size and the distance between its baselines, in points.
    pub size: f32,
    pub leading: f32,
    pub font: String,
    /// How many full lines of running text the measures rest on.
    full_lines: usize,
}

/// A line of running text, with how much it counts.
struct Sample<'a> {
    sheet: &'a Sheet,
    line: &'a Line,
    weight: usize,
}

impl Frame {
    pub(super) fn measure(sheets: &[Sheet]) -> Frame {
        let sheets = &sheets[..sheets.len().min(MEASURED_PAGES)];
        let page = usual_page(sheets);
        let mut prose = body_prose(sheets);
        let size = usual_size(&prose);
        prose.retain(|sample| (sample.line.size - size).abs() < SAME_SIZE);
        let (leading, font) = (usual_leading(&prose, size), usual_font(&prose));
        // By count of lines, the narrow ones of a two-column body outnumber those of a full-width
        // abstract.
        let widths = prose
            .iter()
            .map(|sample| (sample.line.rect.width(), sample.weight));
        let width = full_width(widths.collect(), size);
        prose.retain(|sample| (sample.line.rect.width() - width).abs() < SAME_EDGE);
        Frame {
            page,
            columns: columns(&prose, width, page),
            size,
            leading,
            font,
            full_lines: prose.len(),
        }
    }

    /// Finds the top and bottom of the text block, once the running heads are out of the way.
    pub(super) fn measure_height(&mut self, sheets: &[Sheet]) {
        /// Few pages start and end with running text, so more are looked at.
        const PAGES: usize = 4 * MEASURED_PAGES;
        let (mut tops, mut bottoms) = (Vec::new(), Vec::new());
        for sheet in sheets.iter().filter(|sheet| sheet.is_upright()).take(PAGES) {
            let body = self
                .without_captions(&sheet.runs)
                .filter(|run| self.is_body_size(run.size) && run.is_prose());
            let baselines: Vec<f32> = body.map(|run| run.baseline).collect();
            tops.extend(baselines.iter().map(|baseline| -baseline).reduce(f32::max));
            bottoms.extend(baselines.into_iter().reduce(f32::max));
        }
        let top = -furthest(tops).unwrap_or(0.0) - self.size;
        let bottom = furthest(bottoms).unwrap_or(self.page.bottom);
        for column in &mut self.columns {
            (column.top, column.bottom) = (top, bottom);
        }
    }

    /// A float may be pulled out of the block, and its caption with it.
    fn without_captions<'a>(&self, runs: &'a [Line]) -> impl Iterator<Item = &'a Line> {
        /// A caption's next line lies within this many leadings.
        const NEXT_LINE: f32 = 1.25;
        let (reach, mut caption_reaches) = (NEXT_LINE * self.leading, None);
        runs.iter().filter(move |run| {
            let goes_on =
                caption_reaches.is_some_and(|last: f32| (run.baseline - last).abs() < reach);
            let is_caption = goes_on
                || CaptionLabel::opening(&run.text).is_some_and(|label| label.is_punctuated());
            caption_reaches = is_caption.then_some(run.baseline);
            !is_caption
        })
    }

    /// The text block: all columns and the gutter between them.
    pub fn block(&self) -> Rect {
        Rect::around(self.columns.iter().copied())
    }

    /// Whether there was enough running text for the measures to mean something.
    pub fn is_measured(&self) -> bool {
        self.full_lines >= FEWEST_LINES
    }

    pub fn is_body_size(&self, size: f32) -> bool {
        /// As a share: under half the step from one of TeX's sizes to the next.
        const SLACK: f32 = 0.04;
        (size - self.size).abs() < SLACK * self.size
    }

    /// Whether type is a size or more above the body's.
    pub fn is_larger(&self, size: f32) -> bool {
        size > LARGER * self.size
    }

    /// Whether type is large enough to make a title or heading by its size alone.
    pub fn is_prominent(&self, size: f32) -> bool {
        size > PROMINENT * self.size
    }

    /// Whether a sheet is as high as the others, so that its heads and feet lie where theirs do.
    pub(super) fn has_usual_height(&self, sheet: &Sheet) -> bool {
        /// In points. US Letter and A4 are 50 apart.
        const SLACK: f32 = 5.0;
        (sheet.rect.height() - self.page.height()).abs() < SLACK
    }
}

fn usual_page(sheets: &[Sheet]) -> Rect {
    let side = |side: fn(Rect) -> f32| {
        commonest(
            sheets.iter().map(|sheet| (side(sheet.rect), 1)),
            EDGE_JITTER,
        )
        .unwrap_or(0.0)
    };
    Rect::new(0.0, 0.0, side(Rect::width), side(Rect::height))
}

/// The prose before the bibliography, which may be longer than a short paper's body and set
/// smaller.
fn body_prose(sheets: &[Sheet]) -> Vec<Sample<'_>> {
    let mut prose = Vec::new();
    for sheet in sheets {
        let weight = if sheet.number <= OPENING_PAGES {
            OPENING_WEIGHT
        } else {
            1
        };
        for line in &sheet.runs {
            if prose.len() >= 2 * FEWEST_LINES && line.heads_bibliography() {
                return prose;
            }
            if line.is_prose() {
                prose.push(Sample {
                    sheet,
                    line,
                    weight,
                });
            }
        }
    }
    prose
}

fn usual_size(prose: &[Sample<'_>]) -> f32 {
    /// In points: how far one size varies, and the size assumed where there is no prose.
    const JITTER: f32 = 0.25;
    const ASSUMED: f32 = 10.0;
    let sizes = prose
        .iter()
        .map(|sample| (sample.line.size, sample.weight * sample.line.text.len()));
    commonest(sizes, JITTER).unwrap_or(ASSUMED)
}

fn usual_leading(prose: &[Sample<'_>], size: f32) -> f32 {
    /// How far one leading varies, in points.
    const JITTER: f32 = 0.15;
    /// In ems: from lines that nearly touch to triple spacing, and TeX's default.
    const POSSIBLE: [f32; 2] = [0.7, 3.0];
    const ASSUMED: f32 = 1.2;
    let [least, most] = POSSIBLE.map(|ems| ems * size);
    let steps = prose.windows(2).map(|pair| {
        (
            pair[1].line.baseline - pair[0].line.baseline,
            pair[0].weight,
        )
    });
    commonest(
        steps.filter(|(step, _)| (least..most).contains(step)),
        JITTER,
    )
    .unwrap_or(ASSUMED * size)
}

fn usual_font(prose: &[Sample<'_>]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for Sample { sheet, line, .. } in prose {
        let middle = &line.words[line.words.len() / 2];
        *counts
            .entry(&sheet.fonts[usize::from(middle.font)].name)
            .or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map_or("", |(name, _)| name).to_owned()
}

/// The columns in which the full lines of one width stand.
fn columns(full_lines: &[Sample<'_>], width: f32, page: Rect) -> Vec<Rect> {
    /// Two columns of more than this share of the page would leave no margins.
    const WIDEST_OF_TWO: f32 = 0.47;
    let has_room_for_two = width > 0.0 && width < WIDEST_OF_TWO * page.width();
    let (right, left): (Vec<Rect>, Vec<Rect>) = full_lines
        .iter()
        .map(|sample| sample.line.rect)
        .partition(|line| has_room_for_two && line.centre_x() >= page.centre_x());
    let column_at = |left: f32| Rect::new(left, 0.0, left + width, page.bottom);
    let column_of = |lines: Vec<Rect>| {
        commonest(lines.iter().map(|line| (line.left, 1)), EDGE_JITTER).map(column_at)
    };
    match (column_of(left), column_of(right)) {
        (Some(left), Some(right)) if left.right < right.left => vec![left, right],
        // With no full line in the right column, its place is a guess: the left one's mirror image,
        // or beside it.
        (Some(left), None) if has_room_for_two && left.right < page.centre_x() => {
            let start = (page.right - left.right).min(left.right + USUAL_GUTTER);
            vec![left, column_at(start)]
        }
        (Some(only), _) | (None, Some(only)) => vec![only],
        (None, None) => vec![page],
    }
}

/// The greatest value that two pages agree on, so that one enlarged page does not set it; else the
/// greatest.
fn furthest(mut values: Vec<f32>) -> Option<f32> {
    /// Two pages agree when they are this close, in points.
    const AGREED: f32 = 0.5;
    /// Agreement this far short of the greatest, in points, is chance: two pages that end in a
    /// float.
    const NEAR: f32 = 30.0;
    values.sort_unstable_by(|a, b| b.total_cmp(a));
    let greatest = *values.first()?;
    let agreed = values
        .windows(2)
        .find(|pair| pair[0] - pair[1] < AGREED)
        .map(|pair| pair[0]);
    Some(
        agreed
            .filter(|agreed| greatest - agreed < NEAR)
            .unwrap_or(greatest),
    )
}

/// Whether a box lies wholly to the left or right of a column.
pub fn is_beside(rect: Rect, column: Rect) -> bool {
    rect.right < column.left - SAME_LEFT || rect.left > column.right + SAME_LEFT
}

/// The commonest width, unless that is a list's, and many lines are wider by its indent.
fn full_width(widths: Vec<(f32, usize)>, size: f32) -> f32 {
    /// In ems.
    const INDENT: std::ops::Range<f32> = 1.2..5.5;
    /// The wider lines are at least one to this many of a list's.
    const SHARE: usize = 3;
    let count = |width: f32| {
        widths
            .iter()
            .filter(|(own, _)| (own - width).abs() < SAME_EDGE)
            .map(|(_, weight)| weight)
            .sum::<usize>()
    };
    let usual = commonest(widths.iter().copied(), SAME_EDGE).unwrap_or(0.0);
    let wider_than = |narrow: &f32| {
        let wider = widths
            .iter()
            .copied()
            .filter(|(width, _)| INDENT.contains(&((width - narrow) / size)));
        commonest(wider, SAME_EDGE).filter(|&wider| SHARE * count(wider) > count(usual))
    };
    std::iter::successors(Some(usual), wider_than)
        .last()
        .unwrap_or(usual)
}
