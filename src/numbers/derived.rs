//! Tables check themselves. A row or column that is computed from others shows it in most of its cells,
//! whatever it is called, and the odd cell is then wrong.

use Operation::{Change, Difference, GeometricMean, HarmonicMean, Mean, Ratio, Sum};

use crate::paper::exhibit::table::{Cell, Series, Table};
use crate::text::quantity::{Interval, Unit};

/// How many rows or columns on each side may go into a formula.
const REACH: usize = 24;

pub struct Misfit {
    pub cell: Cell,
    /// The names of its own series, and of the one that crosses there.
    pub names: (String, String),
    pub computed: f64,
    pub is_ratio: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Mean,
    Sum,
    GeometricMean,
    /// F1, of precision and recall.
    HarmonicMean,
    Difference,
    /// In percent of the second operand.
    Change,
    Ratio,
}

/// A series, at the cell's own place or always at that of a baseline.
#[derive(Clone, Copy, PartialEq)]
struct Operand {
    series: usize,
    base: Option<usize>,
}

struct Formula {
    operation: Operation,
    operands: Vec<Operand>,
}

/// Each series' values in base units, with what rounding allows.
type Values = Vec<Vec<Option<Interval>>>;

/// One series, and the others.
struct Subject<'s, 'a> {
    at: usize,
    all: &'s [Series<'a>],
    values: &'s Values,
}

pub fn misfits(table: &Table) -> Vec<Misfit> {
    let mut found: Vec<Misfit> = Vec::new();
    for (all, crossing) in table.both_ways() {
        let value = |series: &Series<'_>, place| {
            series.value(place).map(|value| {
                value
                    .number
                    .interval()
                    .times(value.unit.or(series.unit()).scale())
            })
        };
        let values: Values = all
            .iter()
            .map(|series| {
                (0..series.cells.len())
                    .map(|place| value(series, place))
                    .collect()
            })
            .collect();
        for (at, series) in all.iter().enumerate() {
            let Some((formula, wrong)) = (Subject {
                at,
                all: &all,
                values: &values,
            })
            .odd_places() else {
                continue;
            };
            found.extend(wrong.into_iter().filter_map(|(place, computed)| {
                let scale = series.value(place)?.unit.or(series.unit()).scale();
                Some(Misfit {
                    cell: series.cells[place]?.clone(),
                    names: (series.name.clone(), crossing[place].name.clone()),
                    computed: computed / scale,
                    is_ratio: formula.operation == Ratio,
                })
            }));
        }
    }
    found
}

impl Subject<'_, '_> {
    /// Its name only says which formulas are worth trying, and which of `a = b + c` is the result.
    fn formulas(&self) -> Vec<Formula> {
        let name = self.all[self.at].own.to_lowercase();
        let has_word = |words: &[&str]| {
            name.split(|c: char| !c.is_alphanumeric())
                .any(|word| words.contains(&word))
        };
        let compares = [
            "improv",
            "gain",
            "reduction",
            "saving",
            "diff",
            "delta",
            "∆",
            "δ",
            "speedup",
            "speed-up",
            "speed up",
        ]
        .iter()
        .any(|part| name.contains(part))
            || has_word(&["impr", "ratio", "gap"]);
        let others = (self.at.saturating_sub(REACH)..self.all.len().min(self.at + 1 + REACH))
            .filter(|&other| other != self.at);
        let level = |series| Operand { series, base: None };
        let (operations, sets): (&[Operation], Vec<Vec<Operand>>) = if compares {
            let pairs = others.clone().flat_map(|a| {
                others
                    .clone()
                    .filter(move |&b| b != a)
                    .map(move |b| vec![level(a), level(b)])
            });
            let bases = self.baselines();
            let against_base = others.clone().flat_map(|series| {
                bases.iter().flat_map(move |&base| {
                    let base = Operand {
                        series,
                        base: Some(base),
                    };
                    [vec![level(series), base], vec![base, level(series)]]
                })
            });
            (
                &[Difference, Change, Ratio],
                pairs.chain(against_base).collect(),
            )
        } else if has_word(&[
            "avg", "ave", "average", "mean", "gmean", "geomean", "total", "sum", "overall",
        ]) {
            let before = others
                .clone()
                .filter(|&first| first < self.at)
                .map(|first| (first..self.at).map(level).collect());
            let after = others
                .clone()
                .filter(|&last| last > self.at)
                .map(|last| (self.at + 1..=last).map(level).collect());
            // Under spanning heads, it sums up the columns of its own name.
            let alike = others
                .filter(|&other| self.all[other].own == self.all[self.at].own)
                .map(level);
            (
                &[Mean, Sum, GeometricMean],
                before
                    .chain(after)
                    .chain([alike.collect()])
                    .filter(|set: &Vec<Operand>| set.len() > 1)
                    .collect(),
            )
        } else if self.at >= 2 && has_word(&["f", "f1", "harmonic", "h", "hm"]) {
            (
                &[HarmonicMean],
                vec![vec![level(self.at - 2), level(self.at - 1)]],
            )
        } else {
            return Vec::new();
        };
        sets.into_iter()
            .flat_map(|operands| {
                operations.iter().map(move |&operation| Formula {
                    operation,
                    operands: operands.clone(),
                })
            })
            .collect()
    }

    /// The places where it is blank, 0 or 1, as a baseline's own gain is.
    fn baselines(&self) -> Vec<usize> {
        let series = &self.all[self.at];
        let is_neutral = |place: &usize| {
            series
                .value(*place)
                .is_none_or(|value| [0.0, 1.0].contains(&value.number.value))
        };
        (0..series.cells.len()).filter(is_neutral).take(2).collect()
    }

    fn stated(&self, formula: &Formula, place: usize) -> Option<Interval> {
        /// Authors compute a ratio from numbers that they do not print.
        const LOOSENESS: f64 = 1.03;
        let series = &self.all[self.at];
        let value = series.value(place)?;
        let stated = value
            .number
            .interval_if_cut()
            .times(value.unit.or(series.unit()).scale());
        Some(match formula.operation {
            Ratio => stated.widened(LOOSENESS),
            Difference | Change => stated.magnitude(),
            _ => stated,
        })
    }

    fn fits(&self, formula: &Formula, place: usize) -> Option<bool> {
        Some(
            formula
                .apply(self.values, place)?
                .meets(self.stated(formula, place)?),
        )
    }

    /// Among methods that score much alike, each is the mean of the others.
    fn is_mean_of_equals(&self, formula: &Formula, place: usize) -> bool {
        /// In steps of the last digit.
        const ALIKE: f64 = 5.0;
        let is_alike = |operand: &Operand| {
            let both = self.values[self.at][place].zip(self.values[operand.series][place]);
            both.is_some_and(|(own, other)| {
                (own.middle() - other.middle()).abs() < ALIKE * own.width()
            })
        };
        matches!(formula.operation, Mean | GeometricMean) && formula.operands.iter().all(is_alike)
    }

    /// How far a cell that fits speaks for a formula. A zero, or a single digit, fits many by chance, and five
    /// digits hardly any.
    fn weight(&self, place: usize) -> usize {
        let number = self.all[self.at].value(place).map(|value| value.number);
        number.map_or(0, |number| {
            [20.0, 20_000.0]
                .iter()
                .filter(|&&steps| {
                    number.value.abs() > steps * number.slack() && number.value != 1.0
                })
                .count()
        })
    }

    /// The formula that most of it follows, and the places that break it, with what it gives there.
    fn odd_places(&self) -> Option<(Formula, Vec<(usize, f64)>)> {
        let places: Vec<usize> = (0..self.values[self.at].len())
            .filter(|&place| self.values[self.at][place].is_some())
            .collect();
        let support = |formula: &Formula| {
            places
                .iter()
                .filter(|&&place| self.fits(formula, place) == Some(true))
                .filter(|&&place| !self.is_mean_of_equals(formula, place))
                .map(|&place| self.weight(place))
                .sum::<usize>()
        };
        let mut formulas = self.formulas();
        let best =
            formulas.swap_remove((0..formulas.len()).max_by_key(|&at| support(&formulas[at]))?);
        let broken: Vec<usize> = places
            .iter()
            .copied()
            .filter(|&place| self.fits(&best, place) == Some(false))
            .collect();
        // Any column between two others that are much alike is their harmonic mean.
        let is_telling = |&&place: &&usize| {
            self.fits(&best, place) == Some(true)
                && !best.is_plain_mean_too(self.values, place, self.values[self.at][place])
        };
        // Among many formulas one fits a few cells by chance.
        let needed = formulas.len().max(1).ilog10() as usize;
        let fitting = places
            .iter()
            .filter(|&&place| self.fits(&best, place) == Some(true))
            .count();
        // Counts are small numbers, of which any is the difference of two others.
        let is_of_counts = matches!(best.operation, Difference | Change | Ratio)
            && places.iter().all(|&place| {
                self.all[self.at]
                    .value(place)
                    .is_none_or(|value| value.number.decimals == 0 && value.unit == Unit::None)
            });
        let beats_chance = !is_of_counts
            && support(&best) >= needed
            && 2 * fitting >= places.len() - self.baselines().len().min(places.len());
        let is_established = beats_chance
            && match best.operation {
                HarmonicMean => places.iter().filter(is_telling).count() >= 3 && broken.len() == 1,
                Ratio => {
                    support(&best) >= 1
                        && broken.len() == 1
                        && 2 * support(&best) + 4 >= places.len()
                }
                _ => {
                    support(&best) >= 2
                        && (broken.len() == 1 || 3 * broken.len() <= places.len() + 1)
                }
            };
        let misfit = |place: usize| {
            self.clearly_off(&best, place)
                .filter(|_| !self.is_explained(&best, &formulas, place))
                .map(|computed| (place, computed))
        };
        let wrong = broken
            .into_iter()
            .filter(|_| is_established)
            .filter_map(misfit)
            .collect();
        Some((best, wrong))
    }

    /// What the formula gives, if that is off by well more than rounding: a weighted mean comes close to a plain one.
    fn clearly_off(&self, formula: &Formula, place: usize) -> Option<f64> {
        const CLEARLY: f64 = 2.0;
        let (computed, stated) = (
            formula.apply(self.values, place)?,
            self.stated(formula, place)?,
        );
        let room = (computed.width() + stated.width()) / 2.0;
        let off = stated.middle() - computed.middle();
        // A mean of F1 over classes lies under that of their mean precision and recall.
        let is_off = match formula.operation {
            HarmonicMean => off > CLEARLY * room,
            Ratio => true,
            _ => off.abs() > CLEARLY * room,
        };
        // A stale value is near the right one. One that is far off is of another kind.
        const FAR: f64 = 3.0;
        let is_near = (1.0 / FAR..FAR).contains(&(stated.middle() / computed.middle()).abs());
        (is_off && is_near).then(|| computed.middle())
    }

    /// The best baseline may change from place to place. In a row of totals a rate is averaged, and in a row of
    /// averages a count may be added up.
    fn is_explained(&self, best: &Formula, others: &[Formula], place: usize) -> bool {
        let fits = |formula: &Formula| self.fits(formula, place) == Some(true);
        match best.operation {
            Sum => best.operands.iter().any(|operand| {
                self.values[operand.series][place]
                    .zip(self.values[self.at][place])
                    .is_some_and(|(part, own)| own.middle() <= part.middle())
            }),
            Mean => fits(&Formula {
                operation: Sum,
                operands: best.operands.clone(),
            }),
            GeometricMean | HarmonicMean => false,
            Difference | Change | Ratio => {
                let is_variant = |other: &&Formula| {
                    other.operation == best.operation
                        && other
                            .operands
                            .iter()
                            .any(|operand| best.operands.contains(operand))
                };
                let against = |base| Formula {
                    operation: best.operation,
                    operands: best
                        .operands
                        .iter()
                        .map(|operand| Operand {
                            base: operand.base.map(|_| base),
                            ..*operand
                        })
                        .collect(),
                };
                others.iter().filter(is_variant).any(fits)
                    || (0..self.values[self.at].len()).any(|base| fits(&against(base)))
            }
        }
    }
}

impl Formula {
    fn apply(&self, all: &Values, place: usize) -> Option<Interval> {
        let values: Vec<Interval> = self
            .operands
            .iter()
            .map(|operand| all[operand.series][operand.base.unwrap_or(place)])
            .collect::<Option<_>>()?;
        let count = values.len() as f64;
        let sum = || {
            values
                .iter()
                .fold(Interval::exactly(0.0), |sum, next| sum.plus(*next))
        };
        let by_ends = |mean: &dyn Fn(fn(&Interval) -> f64) -> f64| {
            Interval::between(mean(|value| value.low), mean(|value| value.high))
        };
        let difference = || values[0].minus(values[1]).magnitude();
        Some(match self.operation {
            Sum => sum(),
            Mean => sum().times(1.0 / count),
            Difference => difference(),
            _ if values.iter().any(|value| value.low <= 0.0) => return None,
            GeometricMean => by_ends(&|end| {
                (values.iter().map(|value| end(value).ln()).sum::<f64>() / count).exp()
            }),
            HarmonicMean => {
                by_ends(&|end| count / values.iter().map(|value| end(value).recip()).sum::<f64>())
            }
            Change => difference().over(values[1]).times(100.0),
            Ratio => values[0].over(values[1]),
        })
    }

    fn is_plain_mean_too(&self, all: &Values, place: usize, stated: Option<Interval>) -> bool {
        let mean = Formula {
            operation: Mean,
            operands: self.operands.clone(),
        }
        .apply(all, place);
        mean.zip(stated).is_some_and(|(mean, stated)| {
            (mean.middle() - stated.middle()).abs() < stated.width() / 2.0
        })
    }
}
