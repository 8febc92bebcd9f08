//! Rows and columns seen alike, so that what holds for one can be asked of the other.

use serde::Serialize;

use super::{Cell, Row, Table, Value};
use crate::text::quantity::Unit;
use crate::text::{Cue, Span};

/// The cells of a row or a column, without its labels.
pub struct Series<'a> {
    /// In full.
    pub name: String,
    /// What it shares with its neighbours: a spanning head, or the first of several labels.
    pub family: String,
    /// The rest of its name.
    pub own: String,
    /// The ruled group of a row.
    pub group: usize,
    pub cells: Vec<Option<&'a Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Better {
    Higher,
    Lower,
}

impl Better {
    /// By an arrow in a name.
    pub fn marked_in(name: &str) -> Option<Better> {
        Better::one_of(name.contains('↑'), name.contains('↓'))
    }

    /// By "lower is better", unless the caption says both.
    pub fn said_in(caption: Span<'_>) -> Option<Better> {
        Better::one_of(
            caption.has(Cue::HigherIsBetter),
            caption.has(Cue::LowerIsBetter),
        )
    }

    fn one_of(higher: bool, lower: bool) -> Option<Better> {
        match (higher, lower) {
            (true, false) => Some(Better::Higher),
            (false, true) => Some(Better::Lower),
            _ => None,
        }
    }
}

impl Series<'_> {
    pub fn value(&self, at: usize) -> Option<Value> {
        self.cells.get(at).copied().flatten()?.value()
    }

    /// The unit in its name.
    pub fn unit(&self) -> Unit {
        super::unit_in(&self.name)
    }
}

impl Table {
    pub fn value_columns(&self) -> Vec<Series<'_>> {
        let series = |at: usize| Series {
            name: self.headers[at].clone(),
            family: self.heads[at].spanning.clone(),
            own: self.heads[at].own.clone(),
            group: 0,
            cells: self.rows.iter().map(|row| row.cells[at].as_ref()).collect(),
        };
        (self.label_columns..self.headers.len())
            .map(series)
            .collect()
    }

    pub fn value_rows(&self) -> Vec<Series<'_>> {
        let rows = self.rows.iter();
        rows.map(|row| of_row(row, self.label_columns)).collect()
    }

    /// The columns with the rows that cross them, and the other way round.
    pub fn both_ways(&self) -> [(Vec<Series<'_>>, Vec<Series<'_>>); 2] {
        [
            (self.value_columns(), self.value_rows()),
            (self.value_rows(), self.value_columns()),
        ]
    }
}

fn of_row(row: &Row, label_columns: usize) -> Series<'_> {
    let (labels, cells) = row.cells.split_at(label_columns);
    let labels: Vec<&str> = labels.iter().flatten().map(|cell| &*cell.text).collect();
    let (family, own) = labels.split_at(usize::from(labels.len() > 1));
    Series {
        name: labels.join(" "),
        family: format!("{} {}", row.heading, family.concat()),
        own: own.join(" "),
        group: row.group,
        cells: cells.iter().map(Option::as_ref).collect(),
    }
}
