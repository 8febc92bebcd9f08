//! The cells that two tables have under the same row and column labels.

use rustc_hash::FxHashMap;

use super::{Cell, Row, Table};
use crate::text::words;

pub struct Twins<'a> {
    pub cell: &'a Cell,
    pub original: &'a Cell,
    /// "“Wren” under “Latency”".
    pub name: String,
    /// The copy's column.
    pub column: usize,
}

impl Twins<'_> {
    /// Whether one number is the other rounded. `None` unless both are numbers in one unit.
    pub fn agree(&self) -> Option<bool> {
        let (new, old) = (self.cell.value()?, self.original.value()?);
        let (coarse, fine) = if new.number.decimals <= old.number.decimals {
            (new.number, old.number)
        } else {
            (old.number, new.number)
        };
        (new.unit == old.unit).then(|| coarse.rounds(fine.value))
    }
}

pub fn twins<'a>(original: &'a Table, copy: &'a Table) -> Vec<Twins<'a>> {
    let columns = same_names(&original.headers, &copy.headers);
    if columns.iter().all(|&(_, new)| new == 0) {
        return Vec::new();
    }
    let full_label = |row: &Row| format!("{} {}", row.heading, row.label());
    let [old_labels, new_labels] =
        [original, copy].map(|table| table.rows.iter().map(full_label).collect::<Vec<_>>());
    let mut twins = Vec::new();
    for (old_row, new_row) in same_names(&old_labels, &new_labels) {
        for &(old, new) in columns.iter().filter(|(_, new)| *new > 0) {
            let cells = (
                &original.rows[old_row].cells[old],
                &copy.rows[new_row].cells[new],
            );
            let (Some(original), Some(cell)) = cells else {
                continue;
            };
            twins.push(Twins {
                cell,
                original,
                name: format!(
                    "“{}” under “{}”",
                    new_labels[new_row].trim(),
                    copy.headers[new]
                ),
                column: new,
            });
        }
    }
    twins
}

/// The indices of the names that each list has just once, in the order of the second.
fn same_names(old: &[String], new: &[String]) -> Vec<(usize, usize)> {
    let unique = |names: &[String]| {
        let mut places: FxHashMap<String, Option<usize>> = FxHashMap::default();
        for (at, name) in names.iter().enumerate() {
            // "Wren+" and "Wren*" are other systems than "Wren".
            let marks = name.matches(['+', '*', '∗', '†', '‡']).collect::<String>();
            let place = places.entry(words::fold(name) + &marks);
            place.and_modify(|place| *place = None).or_insert(Some(at));
        }
        places.remove("");
        places
    };
    let (old, new) = (unique(old), unique(new));
    let pairs = new.iter();
    let mut pairs: Vec<(usize, usize)> = pairs
        .filter_map(|(name, at)| old.get(name)?.zip(*at))
        .collect();
    pairs.sort_by_key(|&(_, new)| new);
    pairs
}
