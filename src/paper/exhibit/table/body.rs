//! Strips to rows: wrapped lines joined, subheadings noted, and labels given to all their rows.

use super::{Cell, Row, Ruling, Strip, columns};
use crate::geometry::Rect;

/// A row, with the heights of its first and last strips.
struct Placed {
    row: Row,
    top: f32,
    bottom: f32,
}

impl Placed {
    fn middle(&self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    /// Returns whether that put two numbers into one cell.
    fn take(&mut self, cell: Cell, columns: &[Rect]) -> bool {
        let at = column_of(&cell, columns);
        let Some(held) = &mut self.row.cells[at] else {
            self.row.cells[at] = Some(cell);
            return false;
        };
        let collides = held.value().is_some() && cell.value().is_some();
        held.absorb(cell);
        collides
    }
}

/// A cell that spans columns is filed under the first.
fn column_of(cell: &Cell, columns: &[Rect]) -> usize {
    let met = columns::under(cell.rect, columns);
    if met.is_empty() {
        columns::nearest(cell.rect, columns)
    } else {
        met.start
    }
}

/// `None` if a number may have landed in the wrong cell.
pub fn rows(body: Vec<Strip>, columns: &[Rect], ruling: &Ruling) -> Option<Vec<Row>> {
    let (floating, level): (Vec<Strip>, Vec<Strip>) =
        body.into_iter().partition(|strip| strip.is_floating);
    let mut rows = level_rows(level, columns, ruling)?;
    for strip in floating {
        let distance = |row: &Placed| (row.middle() - strip.middle).abs();
        let nearest = rows
            .iter_mut()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        for cell in strip.cells {
            if nearest.take(cell, columns) {
                return None;
            }
        }
    }
    for (at, &column) in columns.iter().enumerate() {
        let has_numbers = rows.iter().any(|placed| {
            placed.row.cells[at]
                .as_ref()
                .and_then(Cell::value)
                .is_some()
        });
        // Past a full column of numbers, a blank cell is just blank.
        if !spread_labels(&mut rows, at, column, ruling) && has_numbers {
            break;
        }
    }
    let rows: Vec<Row> = rows.into_iter().map(|placed| placed.row).collect();
    let mut cells = rows.iter().flat_map(|row| row.cells.iter().flatten());
    (!rows.is_empty() && !cells.any(Cell::is_two_numbers)).then_some(rows)
}

fn level_rows(strips: Vec<Strip>, columns: &[Rect], ruling: &Ruling) -> Option<Vec<Placed>> {
    let last_column = columns[columns.len() - 1].centre_x();
    let mut rows: Vec<Placed> = Vec::new();
    let (mut group, mut heading, mut is_after_heading) = (0, String::new(), false);
    for strip in strips {
        let is_ruled_off = rows
            .last()
            .is_some_and(|above| ruling.crosses(last_column, above.bottom..strip.middle));
        let wraps = !is_ruled_off
            && !is_after_heading
            && rows
                .last()
                .is_some_and(|above| is_wrapped(&above.row, &strip, columns));
        is_after_heading = !wraps && strip.cells.len() == 1 && strip.values() == 0;
        group += usize::from(is_ruled_off || is_after_heading);
        if is_after_heading {
            heading.clone_from(&strip.cells[0].text);
            continue;
        }
        if !wraps {
            let row = Row {
                cells: vec![None; columns.len()],
                group,
                heading: heading.clone(),
            };
            let (top, bottom) = (strip.middle, strip.middle);
            rows.push(Placed { row, top, bottom });
        }
        let placed = rows.last_mut()?;
        placed.bottom = strip.middle;
        for cell in strip.cells {
            if placed.take(cell, columns) {
                return None;
            }
        }
    }
    Some(rows)
}

/// Whether a strip holds only further lines of the cells above it.
fn is_wrapped(above: &Row, strip: &Strip, columns: &[Rect]) -> bool {
    let upper = |cell: &Cell| above.cells[column_of(cell, columns)].as_ref();
    let is_within_column = |cell: &Cell| columns::under(cell.rect, columns).len() <= 1;
    let fits = |cell: &Cell| upper(cell).is_some() && is_within_column(cell);
    if strip.values() > 0 || !strip.cells.iter().all(fits) {
        return false;
    }
    if let [alone] = &strip.cells[..]
        && column_of(alone, columns) > 0
        && !alone.bold
        && !alone.italic
    {
        return true;
    }
    let is_full = strip.cells.len() == above.cells.iter().flatten().count();
    let runs_on = |cell: &&Cell| {
        let Some(upper) = upper(cell) else {
            return false;
        };
        let is_lower = |text: &str| text.starts_with(char::is_lowercase);
        // In a column of names in lower case, a small letter says nothing.
        let goes_on_in_lower_case =
            is_lower(&cell.text) && upper.value().is_none() && (!is_lower(&upper.text) || !is_full);
        goes_on_in_lower_case
            || cell.text.starts_with(['(', '[', '±']) && !upper.text.starts_with(['(', '['])
            || upper.text.len() > 1 && upper.text.ends_with([',', '-', '/', '&', ';', '+'])
    };
    let running_on = strip.cells.iter().filter(runs_on).count();
    if is_full {
        running_on == strip.cells.len()
    } else {
        running_on * 2 >= strip.cells.len()
    }
}

/// Where a column names several rows at once, gives each its label. Returns whether it does.
fn spread_labels(rows: &mut [Placed], at: usize, column: Rect, ruling: &Ruling) -> bool {
    /// A column of shared labels is filled in no more than this share of the rows.
    const SPARSE: f32 = 0.7;
    let filled = rows
        .iter()
        .filter_map(|placed| placed.row.cells[at].as_ref());
    // Ticks and crosses are each their own row's.
    let is_mark =
        |cell: &Cell| !cell.text.contains(char::is_numeric) && cell.text.chars().count() < 2;
    let may_head_groups = at == 0
        || rows
            .windows(2)
            .any(|pair| pair[0].row.group != pair[1].row.group);
    let has_marks = at > 0 && filled.clone().any(is_mark);
    if has_marks || !may_head_groups && rows[0].row.cells[at].is_some() {
        return false;
    }
    let is_last = at + 1 == rows[0].row.cells.len();
    if is_last || filled.count() as f32 > SPARSE * rows.len() as f32 {
        return false;
    }
    let stay_together = |above: &Placed, below: &Placed| {
        !ruling.crosses(column.centre_x(), above.bottom..below.top)
            && above.row.heading == below.row.heading
    };
    for block in rows.chunk_by_mut(stay_together) {
        spread_in_block(block, at);
    }
    true
}

fn spread_in_block(mut block: &mut [Placed], at: usize) {
    let is_centred = block[0].row.cells[at].is_none();
    let mut labels = take_labels(block, at, is_centred).into_iter().peekable();
    while let Some((_, label)) = labels.next() {
        let length = match labels.peek() {
            None => block.len(),
            // As many rows lie below a centred label as above it.
            Some(_) if is_centred => {
                let slack = label.rect.height().min(label.rect.width()) / 2.0;
                let top = block.first().map_or(0.0, Placed::middle);
                let end = 2.0 * label.rect.centre_y() - top + slack;
                block.partition_point(|row| row.middle() < end)
            }
            Some((next, _)) => block.partition_point(|row| row.top < *next),
        };
        let (own, rest) = block.split_at_mut(length);
        for placed in own {
            placed.row.cells[at] = Some(label.clone());
        }
        block = rest;
    }
}

/// Each label with its row's height. The lines of a centred label are joined.
fn take_labels(block: &mut [Placed], at: usize, is_centred: bool) -> Vec<(f32, Cell)> {
    let mut labels: Vec<(f32, Cell)> = Vec::new();
    for placed in block {
        let Some(cell) = placed.row.cells[at].take() else {
            continue;
        };
        let adjoins = |above: &Cell| {
            let is_next_line = above.rect.vertical_gap(cell.rect) < cell.rect.height() / 2.0;
            is_next_line && (is_centred || cell.text.starts_with(['(', '-']))
        };
        match labels.last_mut() {
            Some((_, above)) if adjoins(above) => above.absorb(cell),
            _ => labels.push((placed.top, cell)),
        }
    }
    labels
}

/// The first column, and those after it that hold mostly words.
pub fn label_columns(rows: &[Row]) -> usize {
    let is_of_words = |at: &usize| {
        let cells = || rows.iter().filter_map(|row| row.cells[*at].as_ref());
        cells().filter(|cell| cell.value().is_some()).count() * 3 < cells().count()
    };
    let columns = rows[0].cells.len();
    let further = (1..columns).take_while(is_of_words).count();
    // A table of words has one label.
    if further + 1 == columns {
        1
    } else {
        further + 1
    }
}
