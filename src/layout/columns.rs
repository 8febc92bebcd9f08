//! Runs to lines in reading order, on pages of one column, two, or both.

use super::frame::{EDGE_JITTER, SAME_EDGE, SAME_SIZE};
use super::{CaptionLabel, Column, Frame, Line, Sheet};
use crate::geometry::{Rect, commonest};

/// A gap this wide, in ems, is no space between words.
const WIDE_GAP: f32 = 0.8;

type Placed = (Column, Line);

/// Takes the sheet's runs, and sets its columns.
pub fn in_reading_order(sheet: &mut Sheet, frame: &Frame) -> Vec<Placed> {
    sheet.columns = columns_of(sheet, frame);
    let gutter = match sheet.columns[..] {
        [left, right] => Some((left.right + right.left) / 2.0),
        _ => None,
    };
    let lines = join_runs(std::mem::take(&mut sheet.runs), gutter);
    let full: Vec<Rect> = lines
        .iter()
        .map(|line| line.rect)
        .filter(|&rect| fills_one_of(rect, &sheet.columns))
        .collect();
    let mut placed: Vec<Placed> = lines
        .into_iter()
        .map(|line| (column_of(line.rect, gutter, &full), line))
        .collect();
    placed.sort_by(|a, b| a.1.baseline.total_cmp(&b.1.baseline));
    if gutter.is_some() {
        widen_last_lines(&mut placed);
    }
    // A spanning line starts a new band; within a band, the left column is read before the right.
    for band in placed.chunk_by_mut(|_, next| next.0 != Column::Whole) {
        band.sort_by_key(|(column, _)| *column);
    }
    mend_rows(placed)
}

fn column_of(line: Rect, gutter: Option<f32>, full_lines: &[Rect]) -> Column {
    let Some(gutter) = gutter else {
        return Column::Whole;
    };
    if line.left > gutter - SAME_EDGE {
        return Column::Right;
    }
    // What crosses the gutter beside a column's text has only overflowed.
    let mut on_right = full_lines.iter().filter(|full| full.left > gutter);
    if line.right < gutter + SAME_EDGE || on_right.any(|&full| is_beside(line, full)) {
        return Column::Left;
    }
    Column::Whole
}

/// Whether a line that crosses the gutter has a full line of the right column next to it. One that
/// hardly enters that column may face a short line or a gap, with the full line a few rows off.
fn is_beside(crossing: Rect, right: Rect) -> bool {
    /// As shares of a column's width.
    const SLIGHT: f32 = 0.1;
    const LONG: f32 = 0.8;
    const ROWS_OFF: f32 = 3.0;
    let hardly_enters = crossing.right < right.left + SLIGHT * right.width()
        && crossing.width() > LONG * right.width();
    let reach = if hardly_enters {
        ROWS_OFF * crossing.height()
    } else {
        0.0
    };
    crossing.grown(reach).shared_height(right) > 0.0
}

fn fills_one_of(rect: Rect, columns: &[Rect]) -> bool {
    /// An indented line still takes this share of its column.
    const INDENTED: f32 = 0.85;
    columns.iter().any(|column| {
        (rect.right - column.right).abs() < SAME_EDGE
            && rect.left > column.left - SAME_EDGE
            && rect.width() > INDENTED * column.width()
    })
}

fn columns_of(sheet: &Sheet, frame: &Frame) -> Vec<Rect> {
    /// A page this many points wider or narrower than the others is turned, or from elsewhere.
    const OTHER_PAGE: f32 = 20.0;
    /// Runs over this share of a column's width are lines of text, not cells or labels.
    const LONG: f32 = 0.6;
    let runs = sheet.runs.iter().map(|run| run.rect);
    if (sheet.rect.width() - frame.page.width()).abs() > OTHER_PAGE {
        return vec![Rect::around(runs)];
    }
    let long: Vec<Rect> = runs
        .filter(|rect| rect.width() > LONG * frame.columns[0].width())
        .collect();
    match frame.columns[..] {
        [left, right] if keeps_two_columns(&long, left, right) => vec![left, right],
        [_, _] => vec![frame.block()],
        _ => vec![only_column(&long, frame)],
    }
}

/// The appendix of a two-column paper may be set in one.
fn keeps_two_columns(lines: &[Rect], left: Rect, right: Rect) -> bool {
    /// In lines: the least that makes a paragraph, and a column of ragged text.
    const PARAGRAPH: usize = 3;
    const RAGGED_COLUMN: usize = 5;
    let within = lines
        .iter()
        .filter(|line| line.right < right.left || line.left > left.right);
    let full = within
        .clone()
        .filter(|&&line| fills_one_of(line, &[left, right]));
    let on_right = within.filter(|line| line.left > left.right);
    let spanning = lines
        .iter()
        .filter(|line| line.left < left.right && line.right > right.left);
    full.count() >= PARAGRAPH || on_right.count() >= RAGGED_COLUMN || spanning.count() < PARAGRAPH
}

/// Books shift the block between odd and even pages.
fn only_column(lines: &[Rect], frame: &Frame) -> Rect {
    const FEWEST_LINES: usize = 5;
    let (block, width) = (frame.block(), frame.columns[0].width());
    let full = lines
        .iter()
        .filter(|line| (line.width() - width).abs() < SAME_EDGE);
    let lefts: Vec<_> = full.map(|line| (line.left, 1)).collect();
    let is_measurable = lefts.len() >= FEWEST_LINES;
    let left = commonest(lefts, EDGE_JITTER)
        .filter(|_| is_measurable)
        .unwrap_or(block.left);
    Rect {
        left,
        right: left + width,
        ..block
    }
}

/// Joins runs that were drawn one after another along a baseline.
fn join_runs(runs: Vec<Line>, gutter: Option<f32>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::with_capacity(runs.len());
    for run in runs {
        match lines.last_mut() {
            Some(line) if goes_on_with(line, &run, gutter) => line.append(run),
            _ => lines.push(run),
        }
    }
    lines
}

fn goes_on_with(line: &Line, run: &Line, gutter: Option<f32>) -> bool {
    /// How far a run may sit above or below its line, or step back into it, in ems.
    const SLIP: f32 = 0.3;
    let (gap, em) = (run.rect.left - line.rect.right, line.size.max(run.size));
    if (run.baseline - line.baseline).abs() >= SLIP * em || gap <= -SLIP * em {
        return false;
    }
    let is_wide = gap > WIDE_GAP * em;
    if is_wide && gutter.is_some_and(|x| line.rect.right < x + SAME_EDGE && run.rect.left > x) {
        return false;
    }
    let is_second_caption = CaptionLabel::opening(&run.text).is_some_and(|label| {
        CaptionLabel::opening(&line.text).is_some() || is_wide && label.separator == Some(':')
    });
    !is_second_caption
}

/// The short last line of a spanning paragraph lies in the left column, but belongs to the
/// paragraph.
fn widen_last_lines(placed: &mut [Placed]) {
    /// The loosest that a paragraph's lines are set, in ems.
    const LOOSEST_LEADING: f32 = 1.35;
    for index in 1..placed.len() {
        let ((above_column, above), (column, line)) = (&placed[index - 1], &placed[index]);
        let follows = line.baseline - above.baseline < LOOSEST_LEADING * above.size
            && (line.size - above.size).abs() < SAME_SIZE
            && (line.rect.left - above.rect.left).abs() < SAME_EDGE;
        if follows && *above_column == Column::Whole && *column == Column::Left {
            placed[index].0 = Column::Whole;
        }
    }
}

/// Joins neighbours on one baseline that were drawn out of order, as some producers draw formulas
/// and links.
fn mend_rows(mut placed: Vec<Placed>) -> Vec<Placed> {
    /// In ems: how far apart the baselines of one row lie, and the widest space between words.
    const SAME_ROW: f32 = 0.25;
    const SPACE: f32 = 0.4;
    let same_row = |a: &Placed, b: &Placed| {
        a.0 == b.0 && (a.1.baseline - b.1.baseline).abs() < SAME_ROW * a.1.size
    };
    let adjoins =
        |left: &Line, right: &Line| (right.rect.left - left.rect.right).abs() < SPACE * left.size;
    for row in placed.chunk_by_mut(same_row) {
        row.sort_by(|a, b| a.1.rect.left.total_cmp(&b.1.rect.left));
    }
    let mut mended: Vec<Placed> = Vec::with_capacity(placed.len());
    // The last line of the caption that is being read, which another may stand close beside.
    let mut caption: Option<Rect> = None;
    for next in placed {
        let rect = next.1.rect;
        let opens_caption =
            CaptionLabel::opening(&next.1.text).is_some_and(|label| label.is_punctuated());
        let goes_on_with_caption = caption.is_some_and(|above| {
            (rect.left - above.left).abs() < SAME_EDGE && rect.top - above.bottom < rect.height()
        });
        let is_beside_another = mended.last().is_some_and(|last| same_row(last, &next));
        let is_own_line = is_beside_another
            && (goes_on_with_caption
                || opens_caption
                    && mended
                        .last()
                        .is_some_and(|last| CaptionLabel::opening(&last.1.text).is_some()));
        if is_own_line {
            caption = Some(rect);
        }
        match mended.last_mut() {
            Some(last) if is_beside_another && !is_own_line && adjoins(&last.1, &next.1) => {
                last.1.append(next.1)
            }
            _ => mended.push(next),
        }
    }
    mended
}
