use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::Unit;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let flags = on.file.tables().filter_map(|(float, table)| {
        (1..table.headers.len()).find_map(|column| {
            let values: Vec<_> = table
                .column(column)
                .filter_map(|(_, cell)| Some((cell, cell.value()?.unit)))
                .collect();
            let (first, unit) = *values
                .first()
                .filter(|(_, unit)| matches!(unit, Unit::Time(_) | Unit::Size(_)))?;
            // A column of settings lists unlike things, each in its own unit.
            let is_one_measure = values.iter().all(|(_, other)| other.is_like(unit))
                && values.len() * 2 > table.rows.len()
                && values
                    .iter()
                    .all(|(cell, _)| cell.text.matches(char::is_alphabetic).count() <= 7)
                && table.headers[column].contains(char::is_alphabetic);
            let (odd, _) = values
                .iter()
                .find(|(_, other)| *other != unit)
                .filter(|_| is_one_measure && !table.rows_differ_in_kind())?;
            Some(
                Flag::new(
                    format!("{} and {}", first.text, odd.text),
                    format!("the column “{}” mixes units", table.headers[column]),
                )
                .inside(float.exhibit, first.rect.union(odd.rect)),
            )
        })
    });
    Outcome::seeing(on.file.tables_read(), flags)
}
