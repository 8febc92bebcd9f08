//! An average, total or improvement that its own cells contradict. The formula is not assumed: it
//! is the one that the rest of the row or column follows.

use crate::paper::exhibit::table::{Cell, Series, Table};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::pattern;
use crate::text::quantity::Interval;

/// How many rows or columns on each side may go into a summary.
const REACH: usize = 24;
/// The share of a series that must follow a formula for the rest to be wrong.
const ESTABLISHED: f64 = 0.6;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let flags = on.file.tables().flat_map(|(float, table)| {
        let flag = |wrong: WrongCell<'_>| {
            Flag::new(&wrong.cell.text, wrong.message).inside(float.exhibit, wrong.cell.rect)
        };
        wrong_cells(table).into_iter().map(flag)
    });
    Outcome::seeing(on.file.tables_read(), flags)
}

struct WrongCell<'a> {
    cell: &'a Cell,
    message: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Mean,
    Sum,
    GeometricMean,
    Difference,
    /// In percent of the second operand.
    Change,
    Ratio,
}

struct Formula {
    operation: Operation,
    operands: Vec<usize>,
}

fn wrong_cells(table: &Table) -> Vec<WrongCell<'_>> {
    let mut wrong = Vec::new();
    for (all, crossing) in table.both_ways() {
        for (at, series) in all.iter().enumerate() {
            let formulas = formulas_for(at, &all);
            for (place, computed) in misfits(series, &all, &formulas) {
                let (Some(cell), Some(value)) = (series.cells[place], series.value(place)) else {
                    continue;
                };
                let decimals = value.number.decimals;
                let message = format!(
                    "“{}” of “{}” is {}, but its cells give {computed:.decimals$}",
                    series.name, crossing[place].name, cell.text
                );
                wrong.push(WrongCell { cell, message });
            }
        }
    }
    wrong
}

/// All that a series of this name might be computed from.
fn formulas_for(at: usize, all: &[Series<'_>]) -> Vec<Formula> {
    use Operation::{Change, Difference, GeometricMean, Mean, Ratio, Sum};
    let name = format!("{} {}", all[at].family, all[at].own);
    let near = at.saturating_sub(REACH)..all.len().min(at + 1 + REACH);
    let (operations, sets): (&[Operation], Vec<Vec<usize>>) =
        if pattern!(r"(?i)improv|impr\b|gain|reduction|saving|\bdiff|delta|∆|Δ").is_match(&name)
        {
            let others = near.filter(|&other| other != at);
            let pairs = others.clone().flat_map(|a| {
                let seconds = others.clone().filter(move |&b| b != a);
                seconds.map(move |b| vec![a, b])
            });
            (&[Difference, Change, Ratio], pairs.collect())
        } else if pattern!(r"(?i)\b(avg|ave|average|g?(eo)?mean|total|sum|overall)\b")
            .is_match(&name)
        {
            let before = (near.start..at).map(|first| (first..at).collect());
            let after = (at + 1..near.end).map(|last| (at + 1..=last).collect());
            // Under spanning heads, it sums up the columns of its own name.
            let alike = near.filter(|&other| other != at && all[other].own == all[at].own);
            let sets = before.chain(after).chain([alike.collect()]);
            let sets = sets.filter(|set: &Vec<usize>| set.len() > 1);
            (&[Mean, Sum, GeometricMean], sets.collect())
        } else {
            return Vec::new();
        };
    let with = |operands: Vec<usize>| {
        operations.iter().map(move |&operation| Formula {
            operation,
            operands: operands.clone(),
        })
    };
    sets.into_iter().flat_map(with).collect()
}

impl Formula {
    fn apply(&self, all: &[Series<'_>], place: usize) -> Option<Interval> {
        let operand = |&at: &usize| {
            let value = all[at].value(place)?;
            Some(value.number.interval().times(value.unit.scale()))
        };
        let values: Vec<Interval> = self.operands.iter().map(operand).collect::<Option<_>>()?;
        let count = values.len() as f64;
        let sum = || {
            values
                .iter()
                .fold(Interval::exactly(0.0), |sum, next| sum.plus(*next))
        };
        let are_positive = values.iter().all(|value| value.low > 0.0);
        let root = |end: fn(&Interval) -> f64| {
            (values.iter().map(|value| end(value).ln()).sum::<f64>() / count).exp()
        };
        let difference = || values[0].minus(values[1]).magnitude();
        match self.operation {
            Operation::Sum => Some(sum()),
            Operation::Mean => Some(sum().times(1.0 / count)),
            Operation::Difference => Some(difference()),
            _ if !are_positive => None,
            Operation::GeometricMean => Some(Interval::between(root(|v| v.low), root(|v| v.high))),
            Operation::Change => Some(difference().over(values[1]).times(100.0)),
            Operation::Ratio => Some(values[0].over(values[1])),
        }
    }

    fn is_comparison(&self) -> bool {
        use Operation::{Change, Difference, Ratio};
        matches!(self.operation, Difference | Change | Ratio)
    }
}

/// The places where a series breaks the formula that most of it follows, with what that gives.
fn misfits(series: &Series<'_>, all: &[Series<'_>], formulas: &[Formula]) -> Vec<(usize, f64)> {
    /// A cell must be off by this many times what rounding explains: a weighted mean comes close
    /// to a plain one.
    const CLEARLY: f64 = 2.0;
    let stated = |formula: &Formula, place: usize| {
        let value = series.value(place)?;
        let stated = value.number.interval_if_cut().times(value.unit.scale());
        Some(if formula.is_comparison() {
            stated.magnitude()
        } else {
            stated
        })
    };
    let fits = |formula: &Formula, place: usize| {
        Some(formula.apply(all, place)?.meets(stated(formula, place)?))
    };
    let places = || (0..series.cells.len()).filter(|&place| series.value(place).is_some());
    // A zero, or a single digit, fits many a formula by chance.
    let is_telling = |place: &usize| {
        let number = series.value(*place).map(|value| value.number);
        number.is_some_and(|number| number.value.abs() > 20.0 * number.slack())
    };
    let support = |formula: &Formula| {
        let fitting = places().filter(|&place| fits(formula, place) == Some(true));
        fitting.filter(is_telling).count()
    };
    let Some(best) = formulas.iter().max_by_key(|formula| support(formula)) else {
        return Vec::new();
    };
    let fitting = support(best);
    if fitting < 2 || (fitting as f64) < ESTABLISHED * places().count() as f64 {
        return Vec::new();
    }
    // The best baseline may be another one from place to place.
    let has_other_baseline = |place: usize| {
        let is_variant = |other: &&Formula| {
            other.operation == best.operation
                && other.operands.iter().any(|at| best.operands.contains(at))
        };
        let mut variants = formulas.iter().filter(is_variant);
        best.is_comparison() && variants.any(|other| fits(other, place) == Some(true))
    };
    // In a row of totals, a rate is averaged; in a row of averages, a count may be added up.
    let is_other_summary = |place: usize| {
        let operands = best.operands.iter().filter_map(|&at| all[at].value(place));
        let greatest = operands.map(|value| value.number.value).fold(0.0, f64::max);
        let own = series.value(place).map_or(0.0, |value| value.number.value);
        let summed = Formula {
            operation: Operation::Sum,
            operands: best.operands.clone(),
        };
        match best.operation {
            Operation::Sum => own <= greatest,
            Operation::Mean => fits(&summed, place) == Some(true),
            _ => false,
        }
    };
    let misfit = |place: usize| {
        let (computed, stated) = (best.apply(all, place)?, stated(best, place)?);
        let room = (computed.width() + stated.width()) / 2.0;
        let is_off = (computed.middle() - stated.middle()).abs() > CLEARLY * room;
        let scale = series.value(place)?.unit.scale();
        (is_off && !has_other_baseline(place) && !is_other_summary(place))
            .then(|| (place, computed.middle() / scale))
    };
    places().filter_map(misfit).collect()
}
