//! Where the columns run, by the vote of the rows.

use std::ops::Range;

use super::Strip;
use crate::geometry::Rect;

/// From left to right; at least two.
pub fn of(body: &[Strip]) -> Option<Vec<Rect>> {
    // A cell alone on its line is a subheading, unless it floats.
    let mut voters: Vec<&Strip> = body
        .iter()
        .filter(|strip| strip.cells.len() > 1 || strip.is_floating)
        .collect();
    // The fullest rows go first, so that a cell which spans columns finds them there.
    voters.sort_by_key(|strip| std::cmp::Reverse(strip.cells.len()));
    let mut columns: Vec<Rect> = Vec::new();
    for cell in voters.iter().flat_map(|strip| &strip.cells) {
        let met = under(cell.rect, &columns);
        match met.len() {
            0 => columns.insert(met.start, cell.rect),
            1 => columns[met.start] = columns[met.start].union(cell.rect),
            _ => {}
        }
    }
    for right in (1..columns.len()).rev() {
        if is_false_gap(columns[right - 1], columns[right], &voters) {
            let merged = columns.remove(right);
            columns[right - 1] = columns[right - 1].union(merged);
        }
    }
    (columns.len() > 1).then_some(columns)
}

/// The columns that a box meets. If none, the empty range is where it would stand.
pub fn under(rect: Rect, columns: &[Rect]) -> Range<usize> {
    let first = columns.partition_point(|column| column.right <= rect.left);
    first
        ..columns
            .partition_point(|column| column.left < rect.right)
            .max(first)
}

/// The column whose middle is nearest.
pub fn nearest(rect: Rect, columns: &[Rect]) -> usize {
    let distance = |at: &usize| (columns[*at].centre_x() - rect.centre_x()).abs();
    (0..columns.len())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(0)
}

/// Whether more rows run over a gap than stop at it: it is a wide space within a few cells.
fn is_false_gap(left: Rect, right: Rect, rows: &[&Strip]) -> bool {
    let meets = |rect: Rect, column: Rect| rect.shared_width(column) > 0.0;
    let runs_over = |strip: &Strip| {
        let mut cells = strip.cells.iter();
        cells.any(|cell| meets(cell.rect, left) && meets(cell.rect, right))
    };
    let stops =
        |strip: &Strip| !runs_over(strip) && strip.cells.iter().any(|cell| meets(cell.rect, right));
    rows.iter().filter(|row| runs_over(row)).count() > rows.iter().filter(|row| stops(row)).count()
}
