//! What bears a result out: a cell, a comparison of cells, or the same result said elsewhere.

use super::{Amount, Datum, Statement, Trace};
use crate::numbers::metric::Metric;
use crate::paper::exhibit::table::Series;
use crate::paper::{Float, Role};
use crate::text::quantity::{Quantity, Unit};
use crate::text::{Cue, Span, words};

pub enum Evidence<'t, 'a> {
    Shown(&'t Datum<'a>),
    /// By a difference, ratio or mean of this exhibit's cells.
    Derived(&'a Float<'a>),
    Restated(&'t Statement<'a>),
}

/// Two rows of a larger table give nearly any short number by chance, and comparing all takes long.
const MOST_SERIES: usize = 40;

impl<'a> Trace<'a> {
    /// The cells and labels that have it. A short number counts only in an exhibit on its metric.
    pub fn showing(&self, wanted: &Quantity<'_>) -> impl Iterator<Item = &Datum<'a>> {
        let (amount, metric) = (Amount::of(wanted), Metric::of(wanted));
        let has_unit = move |datum: &Datum<'_>| match amount.unit {
            _ if datum.amount.unit != Unit::None => true,
            Unit::Times => datum.float.has(Cue::RatioWord),
            Unit::Percent => {
                amount.number.decimals > 0
                    || datum
                        .float
                        .content
                        .is_some_and(|content| content.as_str().contains('%'))
            }
            _ => true,
        };
        self.data_of(amount).filter(move |datum| {
            amount.is_telling() || has_unit(datum) && suits(metric, &datum.float.texts())
        })
    }

    /// The other sentences and captions that have it.
    pub fn restating<'t>(
        &'t self,
        wanted: &'t Quantity<'_>,
    ) -> impl Iterator<Item = &'t Statement<'a>> {
        let (amount, metric) = (Amount::of(wanted), Metric::of(wanted));
        let is_elsewhere = |other: &&Statement<'_>| !other.span().sentence().overlaps(wanted.span);
        let is_meant = move |other: &&Statement<'_>| {
            amount.is_telling()
                || other.quantity.unit != Unit::None && suits(metric, &[other.span().sentence()])
                || amount.number.decimals > 0
                    && (amount.unit != Unit::Times || other.quantity.unit == Unit::Times)
        };
        self.statements_of(amount)
            .filter(is_elsewhere)
            .filter(is_meant)
    }

    /// The tables on its metric that give it by comparing two of their rows or columns.
    pub fn deriving<'t>(
        &'t self,
        wanted: &'t Quantity<'_>,
    ) -> impl Iterator<Item = &'a Float<'a>> + 't {
        let (metric, name) = (Metric::of(wanted), self.files[0].0.system_name());
        let floats = self.files.iter().flat_map(|(_, floats)| *floats);
        floats.filter(move |float| {
            !float.tables.is_empty()
                && suits(metric, &float.texts())
                && derives(float, Amount::of(wanted), name)
        })
    }

    /// The best evidence for a statement. A summary cannot bear itself out, so neither can another headline.
    pub fn evidence_for<'t>(&'t self, statement: &'t Statement<'a>) -> Option<Evidence<'t, 'a>> {
        let wanted = &statement.quantity;
        let restated = || {
            self.restating(wanted)
                .find(|other| !other.is_headline)
                .map(Evidence::Restated)
        };
        self.showing(wanted)
            .next()
            .map(Evidence::Shown)
            .or_else(restated)
            .or_else(|| self.deriving(wanted).next().map(Evidence::Derived))
    }

    /// The results of the paper's own paragraphs, appendix aside.
    pub fn results(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.statements.iter().filter(|statement| {
            !statement.is_appended && statement.passage.role == Role::Prose && statement.is_result()
        })
    }
}

fn suits(metric: Option<Metric>, texts: &[Span<'_>]) -> bool {
    metric.is_none_or(|metric| metric.suits(texts))
}

/// Where the paper's own system, `name`, is among the rows or columns, it must be one of the two.
pub fn derives(float: &Float<'_>, wanted: Amount, name: Option<Span<'_>>) -> bool {
    let name = name.map(|name| words::fold(name.as_str()));
    let is_own = |series: &&Series<'_>| {
        series.name.split(|c: char| !c.is_alphabetic()).any(|word| {
            ["our", "ours", "proposed"]
                .iter()
                .any(|own| word.eq_ignore_ascii_case(own))
        }) || name
            .as_ref()
            .is_some_and(|name| words::fold(&series.name).contains(name))
    };
    float.tables.iter().any(|table| {
        let ways = [table.value_rows(), table.value_columns()];
        let has_own = ways.iter().flatten().any(|series| is_own(&series));
        ways.iter()
            .filter(|all| all.len() <= MOST_SERIES)
            .any(|all| {
                let values: Vec<Vec<Option<f64>>> = all.iter().map(values_of).collect();
                let mut own = all
                    .iter()
                    .zip(&values)
                    .filter(|(series, _)| !has_own || is_own(series));
                own.any(|(_, own)| {
                    is_mean(own, wanted)
                        || values.iter().any(|other| compare_to(own, other, wanted))
                })
            })
    })
}

fn values_of(series: &Series<'_>) -> Vec<Option<f64>> {
    let value = |at| {
        series
            .value(at)
            .map(|value| value.number.value * value.unit.scale())
    };
    (0..series.cells.len())
        .map(|at| value(at).filter(|value| *value > 0.0))
        .collect()
}

fn fits(wanted: Amount, exact: f64) -> bool {
    // Authors compute from numbers that they do not print, so the last digit may be one off.
    let slack = if wanted.is_telling() { 2.0 } else { 1.0 } * wanted.number.slack();
    (exact - wanted.number.value.abs()).abs() <= slack
}

fn is_mean(values: &[Option<f64>], wanted: Amount) -> bool {
    let known = values.iter().flatten();
    wanted.is_telling() && fits(wanted, known.clone().sum::<f64>() / known.count() as f64)
}

/// Whether two series give the number in one place, or on average.
fn compare_to(own: &[Option<f64>], other: &[Option<f64>], wanted: Amount) -> bool {
    let pairs = own
        .iter()
        .zip(other)
        .filter_map(|(a, b)| a.zip(*b))
        .filter(|(a, b)| a != b);
    let comparisons: &[fn(f64, f64) -> f64] = match wanted.unit {
        Unit::Times => &[|a, b| a / b, |a, b| b / a],
        Unit::Percent | Unit::Points => &[
            |a, b| 100.0 * (a - b).abs() / b,
            |a, b| (a - b).abs(),
            |a, b| 100.0 * (a - b).abs(),
        ],
        _ => &[|a, b| (a - b).abs()],
    };
    comparisons.iter().any(|compare| {
        let mut each = pairs.clone().map(|(a, b)| compare(a, b));
        fits(
            wanted,
            each.clone().sum::<f64>() / each.clone().count() as f64,
        ) || each.any(|exact| fits(wanted, exact))
    })
}
