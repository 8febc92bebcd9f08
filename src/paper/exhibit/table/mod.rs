//! A table as data: heads, labelled rows in groups, and cells.
//!
//! Words are gathered into `strip`s of cells, and `split` into sub-tables. Each gets its `columns`,
//! then its `body` and its `head`. A table that does not come out clean is left unread.

mod body;
mod cell;
mod columns;
mod head;
mod ruling;
mod series;
mod split;
mod strip;
#[cfg(test)]
mod tests;
mod twins;

pub use cell::{Cell, Value};
pub use series::{Better, Series};
pub use twins::{Twins, twins};

use crate::geometry::Rect;
use crate::paper::{Exhibit, ExhibitKind, Paper};
use crate::text::pattern;
use crate::text::quantity::{self, Unit};
use head::ColumnHead;
use ruling::Ruling;
use strip::Strip;

#[derive(Debug)]
pub struct Row {
    pub cells: Vec<Option<Cell>>,
    /// Rules and subheadings part the rows into groups, counted from 0.
    pub group: usize,
    /// The subheading that it stands under, or nothing.
    pub heading: String,
}

impl Row {
    /// The words that say what the row is about: its cells before the first number.
    pub fn label(&self) -> String {
        let cells = self.cells.iter().flatten().enumerate();
        cells
            .take_while(|(at, cell)| *at == 0 || cell.value().is_none())
            .map(|(_, cell)| cell.text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[derive(Debug)]
pub struct Table {
    /// Each column's head, with the heads that span it in front.
    pub headers: Vec<String>,
    pub rows: Vec<Row>,
    /// How many columns at the left say what a row is about.
    pub label_columns: usize,
    heads: Vec<ColumnHead>,
}

impl Table {
    pub fn column(&self, index: usize) -> impl Iterator<Item = (&Row, &Cell)> {
        self.rows
            .iter()
            .filter_map(move |row| Some((row, row.cells[index].as_ref()?)))
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|row| row.cells.iter().flatten())
    }

    /// Whether each row measures its own thing, as in a table of settings or with metrics down its
    /// side.
    pub fn rows_differ_in_kind(&self) -> bool {
        let names_kinds = |head: &String| {
            pattern!("(?i)metric|parameter$|statistic|property|measure|^setting$").is_match(head)
        };
        let has_unit =
            |row: &&Row| pattern!(r"\((ms|s|%|[GM]B|\w+/s)\)|[↑↓]").is_match(&row.label());
        self.headers[..self.label_columns].iter().any(names_kinds)
            || self.rows.iter().filter(has_unit).count() > 1
    }
}

/// "Time (ms)".
fn unit_in(name: &str) -> Unit {
    let bracketed = name
        .split_once(['(', '['])
        .and_then(|(_, rest)| rest.split_once([')', ']']));
    bracketed.map_or(Unit::None, |(unit, _)| quantity::named(unit.trim_start()))
}

/// The table of an exhibit, or its sub-tables. Empty unless all of it could be recovered.
pub fn read(paper: &Paper, exhibit: &Exhibit) -> Vec<Table> {
    let Some(area) = exhibit.area.filter(|_| exhibit.kind == ExhibitKind::Table) else {
        return Vec::new();
    };
    let ruling = Ruling::within(&paper.sheets[exhibit.place.page - 1].shapes, area);
    let in_panel = |panel: Rect| {
        let ruling = &ruling;
        let strips = strip::all(paper.lines_in(exhibit), panel, ruling);
        let parts = split::at_new_heads(strips, ruling, panel).into_iter();
        parts.map(move |part| assemble(part, ruling, panel))
    };
    let tables = ruling.panels(area).into_iter().flat_map(in_panel);
    tables.collect::<Option<_>>().unwrap_or_default()
}

fn assemble(mut strips: Vec<Strip>, ruling: &Ruling, panel: Rect) -> Option<Table> {
    let mut body = strips.split_off(head::length(&strips, ruling, panel)?);
    strip::mark_floating(&mut body);
    let columns = columns::of(&body)?;
    let rows = body::rows(body, &columns, ruling)?;
    let label_columns = body::label_columns(&rows);
    let heads = head::of_columns(strips, &columns, label_columns, ruling)?;
    Some(Table {
        headers: heads.iter().map(ColumnHead::in_full).collect(),
        heads,
        rows,
        label_columns,
    })
}
