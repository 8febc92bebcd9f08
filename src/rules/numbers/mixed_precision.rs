use crate::paper::Shows;
use crate::paper::exhibit::table::{Cell, Table, Value};
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let results = on
        .file
        .tables()
        .filter(|(float, table)| float.shows != Shows::Other && !table.rows_differ_in_kind());
    let flags = results.filter_map(|(float, table)| {
        (table.label_columns..table.headers.len()).find_map(|column| {
            let entries = entries(table, column);
            let head = &table.headers[column];
            let (a, b, message) = match lost_digit(&entries) {
                Some((odd, usual)) => (
                    odd,
                    usual,
                    format!("{} in “{head}” may have lost a digit", odd.text),
                ),
                None => {
                    let (a, b) = uneven(&entries)?;
                    (a, b, format!("the column “{head}” has uneven decimals"))
                }
            };
            let flag = Flag::new(format!("{} and {}", a.text, b.text), message);
            Some(flag.inside(float.exhibit, a.rect.union(b.rect)))
        })
    });
    Outcome::seeing(on.file.tables_read(), flags)
}

struct NumericCell<'a> {
    cell: &'a Cell,
    value: Value,
    group: usize,
}

impl NumericCell<'_> {
    fn magnitude(&self) -> f64 {
        self.value.number.value.abs().log10().floor()
    }

    fn decimals(&self) -> usize {
        self.value.number.decimals
    }
}

/// A column's numbers, but for those that are exact by nature.
fn entries(table: &Table, column: usize) -> Vec<NumericCell<'_>> {
    let numbers = table.column(column).filter_map(|(row, cell)| {
        Some(NumericCell {
            cell,
            value: cell.value()?,
            group: row.group,
        })
    });
    numbers
        .filter(|entry| ![0.0, 1.0, 100.0].contains(&entry.value.number.value))
        .collect()
}

/// The one cell that is shorter at both ends than all the others, with one of those.
fn lost_digit<'a>(entries: &[NumericCell<'a>]) -> Option<(&'a Cell, &'a Cell)> {
    const FEWEST: usize = 4;
    let odd = entries
        .iter()
        .min_by(|a, b| a.magnitude().total_cmp(&b.magnitude()))?;
    let mut others = entries.iter().filter(|other| !std::ptr::eq(*other, odd));
    let usual = others.next()?;
    let are_even = others.all(|other| {
        (other.magnitude(), other.decimals()) == (usual.magnitude(), usual.decimals())
    });
    let is_shorter = odd.magnitude() < usual.magnitude() && odd.decimals() < usual.decimals();
    (entries.len() >= FEWEST && are_even && is_shorter && odd.value.unit == usual.value.unit)
        .then_some((odd.cell, usual.cell))
}

/// Numbers of unlike size may keep their significant figures instead of their decimals.
fn uneven<'a>(entries: &[NumericCell<'a>]) -> Option<(&'a Cell, &'a Cell)> {
    entries.windows(2).find_map(|pair| {
        let (a, b) = (&pair[0], &pair[1]);
        let are_alike =
            (a.group, a.value.unit, a.magnitude()) == (b.group, b.value.unit, b.magnitude());
        (are_alike && a.magnitude() >= 0.0 && a.decimals() != b.decimals())
            .then_some((a.cell, b.cell))
    })
}
