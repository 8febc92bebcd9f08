//! A figure or table as `inspect` shows it.

use serde::Serialize;

use crate::numbers::setup;
use crate::paper::exhibit::plot;
use crate::paper::exhibit::table::{Better, Row, Table};
use crate::paper::{ExhibitKind, Float, Paper, Part, Shows};
use crate::text::Cue;

#[derive(Serialize)]
pub struct ShownCaption {
    kind: ExhibitKind,
    number: String,
    pub page: usize,
    pub text: String,
    pub shows: Shows,
    hardware: bool,
    trials: bool,
    part: Part,
    /// Where the figure or table itself lies.
    bbox: Option<[f32; 4]>,
    pub axes: Vec<String>,
    /// The header row, then the others; null where the table could not be recovered.
    pub rows: Option<Vec<Vec<String>>>,
    /// The table, or each of its sub-tables.
    tables: Vec<ShownTable>,
}

#[derive(Serialize)]
struct ShownTable {
    head: Vec<String>,
    label_columns: usize,
    /// For each column, which way is better, where that is said.
    better: Vec<Option<Better>>,
    rows: Vec<ShownRow>,
}

#[derive(Serialize)]
struct ShownRow {
    group: usize,
    heading: String,
    cells: Vec<String>,
    /// For each cell.
    bold: Vec<bool>,
}

impl ShownTable {
    fn new(table: &Table, float: &Float<'_>) -> ShownTable {
        let row = |row: &Row| ShownRow {
            group: row.group,
            heading: row.heading.clone(),
            bold: row
                .cells
                .iter()
                .map(|cell| cell.as_ref().is_some_and(|cell| cell.bold))
                .collect(),
            cells: row
                .cells
                .iter()
                .map(|cell| {
                    cell.as_ref()
                        .map_or(String::new(), |cell| cell.text.clone())
                })
                .collect(),
        };
        let better = |head: &String| Better::marked_in(head).or(Better::said_in(float.caption));
        ShownTable {
            head: table.headers.clone(),
            label_columns: table.label_columns,
            better: table.headers.iter().map(better).collect(),
            rows: table.rows.iter().map(row).collect(),
        }
    }

    fn as_grid(&self) -> Vec<Vec<String>> {
        let rows = self.rows.iter().map(|row| row.cells.clone());
        [self.head.clone()].into_iter().chain(rows).collect()
    }
}

pub fn of(paper: &Paper, float: &Float<'_>) -> ShownCaption {
    let exhibit = float.exhibit;
    let axis = |axis: &plot::Axis| {
        let scale = if axis.is_logarithmic { ", log" } else { "" };
        let (first, last) = (&axis.ticks[0].text, &axis.ticks[axis.ticks.len() - 1].text);
        format!(
            "{}: {} ({first} to {last}{scale})",
            axis.name(),
            axis.title.as_deref().unwrap_or("no label")
        )
    };
    let tables: Vec<ShownTable> = float
        .tables
        .iter()
        .map(|table| ShownTable::new(table, float))
        .collect();
    ShownCaption {
        kind: exhibit.kind,
        number: exhibit.number.clone(),
        page: exhibit.place.page,
        text: paper.caption(exhibit).as_str().to_owned(),
        shows: float.shows,
        hardware: setup::caption_states(paper, exhibit, Cue::Hardware),
        trials: setup::caption_states(paper, exhibit, Cue::Trials),
        part: exhibit.part,
        bbox: exhibit.area.map(crate::report::corners),
        axes: float.axes.iter().map(axis).collect(),
        rows: tables.first().map(ShownTable::as_grid),
        tables,
    }
}
