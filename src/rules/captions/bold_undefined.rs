use crate::numbers::setup;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let flags = on
        .file
        .tables()
        .filter(|(float, _)| !setup::caption_states(on.paper, float.exhibit, Cue::BoldMeaning))
        .filter_map(|(float, table)| {
            let numbers = || {
                table
                    .rows
                    .iter()
                    .flat_map(|row| row.cells.iter().skip(1).flatten())
                    .filter(|cell| cell.value().is_some())
            };
            // A bold last row of totals explains itself.
            let is_total = |row: &&crate::paper::exhibit::table::Row| {
                ["total", "sum", "average", "avg", "mean", "overall"]
                    .iter()
                    .any(|word| row.label().to_lowercase().starts_with(word))
            };
            let bold = table
                .rows
                .iter()
                .filter(|row| !is_total(row))
                .flat_map(|row| row.cells.iter().skip(1).flatten())
                .find(|cell| cell.bold && cell.value().is_some())?;
            numbers().any(|cell| !cell.bold).then(|| {
                Flag::new(
                    &bold.text,
                    "some cells are bold, and the caption does not say why",
                )
                .inside(float.exhibit, bold.rect)
            })
        });
    Outcome::seeing(on.file.tables_read(), flags)
}
