//! The one cell of a speedup column that breaks the formula which its other cells follow.

use crate::paper::exhibit::table::{Cell, Series, Table};
use crate::text::pattern;
use crate::text::quantity::{Interval, Number};

/// Beyond rounding, a ratio may be off by this factor: authors compute it from numbers that they do
/// not print.
const LOOSENESS: f64 = 1.03;

/// A speedup compares two columns of its row, or its row with the baseline's in one column.
#[derive(Clone, Copy)]
enum Quotient {
    Across { over: usize, under: usize },
    BaseOverRow(usize),
    RowOverBase(usize),
}

/// How a formula fares: how many rows confirm it, and the rows that do not, with what it gives.
type Tally = (usize, Vec<(usize, f64)>);

pub fn wrong_cell(table: &Table) -> Option<(&Cell, f64)> {
    let columns = table.value_columns();
    let is_speedup = |column: &Series<'_>| pattern!("(?i)speed[- ]?up").is_match(&column.name);
    let (speedups, others): (Vec<_>, Vec<_>) = columns.into_iter().partition(is_speedup);
    speedups.iter().find_map(|speedup| {
        let across = (0..others.len()).flat_map(|over| {
            let unders = (0..others.len()).filter(move |&under| under != over);
            unders.map(move |under| Quotient::Across { over, under })
        });
        let down =
            (0..others.len()).flat_map(|at| [Quotient::BaseOverRow(at), Quotient::RowOverBase(at)]);
        let (fitting, wrong) = across
            .chain(down)
            .filter_map(|formula| tally(formula, speedup, &others))
            .max_by_key(|(fitting, wrong)| (wrong.is_empty(), *fitting))?;
        let &[(row, computed)] = &wrong[..] else {
            return None;
        };
        let is_established = fitting >= 1 && fitting + 2 >= stated(speedup).len() / 2;
        Some((speedup.cells[row].filter(|_| is_established)?, computed))
    })
}

fn stated(speedup: &Series<'_>) -> Vec<(usize, Number)> {
    let rows = 0..speedup.cells.len();
    rows.filter_map(|row| Some((row, speedup.value(row)?.number)))
        .filter(|(_, number)| number.value > 0.0)
        .collect()
}

fn tally(formula: Quotient, speedup: &Series<'_>, others: &[Series<'_>]) -> Option<Tally> {
    /// A ratio of coarser numbers than this confirms nothing.
    const TELLING: f64 = 1.25;
    let level = |column: usize, row: usize| -> Option<Interval> {
        let value = others[column].value(row)?;
        let scale = value.unit.or(others[column].unit()).scale();
        (value.number.value > 0.0).then(|| value.number.interval().times(scale))
    };
    let stated = stated(speedup);
    let bases = || stated.iter().filter(|(_, number)| number.value == 1.0);
    let (mut fitting, mut wrong) = (0, Vec::new());
    for &(row, number) in &stated {
        let above = bases().rfind(|(base, _)| *base <= row);
        let base = above.or(bases().next()).map(|(base, _)| *base);
        let ratio = match formula {
            Quotient::Across { over, under } => level(over, row)?.over(level(under, row)?),
            Quotient::BaseOverRow(at) => level(at, base?)?.over(level(at, row)?),
            Quotient::RowOverBase(at) => level(at, row)?.over(level(at, base?)?),
        };
        if !ratio.meets(number.interval_if_cut().widened(LOOSENESS)) {
            wrong.push((row, ratio.middle()));
        } else if number.value != 1.0 && ratio.high / ratio.low < TELLING {
            fitting += 1;
        }
    }
    Some((fitting, wrong))
}
