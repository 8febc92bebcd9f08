//! When two printed numbers say the same.

use std::ops::RangeInclusive;

use crate::text::quantity::{Number, Quantity, Unit};

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub number: Number,
    pub unit: Unit,
}

impl Amount {
    /// Both ends, if it is a range.
    pub fn all_of(quantity: &Quantity<'_>) -> impl Iterator<Item = Amount> + use<> {
        let unit = quantity.unit;
        [Some(quantity.number), quantity.from]
            .into_iter()
            .flatten()
            .map(move |number| Amount { number, unit })
    }

    pub fn of(quantity: &Quantity<'_>) -> Amount {
        Amount {
            number: quantity.number,
            unit: quantity.unit,
        }
    }

    /// Its digits without the point: 0.245 and 24.5% have the same.
    pub fn digits(self) -> u64 {
        (self.number.value.abs() * 10f64.powi(self.number.decimals as i32)).round() as u64
    }

    /// Whether it is too particular to recur by chance: 72.9 and 0.84, but not 30 or 1.5.
    pub fn is_telling(self) -> bool {
        let is_particular = self.digits() >= 100 || self.number.decimals > 1 && self.digits() >= 10;
        self.number.decimals > 0 && is_particular
    }

    fn is_score(self) -> bool {
        matches!(self.unit, Unit::Percent | Unit::Points | Unit::None)
    }

    /// Another amount's value in this one's unit, for each way in which it could be meant.
    pub fn readings_of(self, other: Amount) -> impl Iterator<Item = Number> {
        let scaled = |factor: f64| {
            let decimals = other.number.decimals as i32 - factor.log10().round() as i32;
            Number {
                value: other.number.value.abs() * factor,
                decimals: decimals.max(0) as _,
            }
        };
        let is_bare = self.unit == Unit::None || other.unit == Unit::None;
        let are_scores = self.is_score() && other.is_score();
        let plain = match () {
            () if is_bare || are_scores => Some(scaled(1.0)),
            () if self.unit.is_like(other.unit) => {
                Some(scaled(other.unit.scale() / self.unit.scale()))
            }
            () => None,
        };
        let is_fraction = |amount: Amount| {
            amount.unit == Unit::None
                && amount.number.value.abs() <= 1.0
                && amount.number.decimals > 1
        };
        let as_percentage =
            (are_scores && is_fraction(other) && !is_fraction(self)).then(|| scaled(100.0));
        let as_fraction =
            (are_scores && is_fraction(self) && !is_fraction(other)).then(|| scaled(0.01));
        [plain, as_percentage, as_fraction].into_iter().flatten()
    }

    /// Whether `found` says this amount, rounding and notation aside.
    pub fn is_said_by(self, found: Amount) -> bool {
        let own = Number {
            value: self.number.value.abs(),
            ..self.number
        };
        let agrees = |other: Number| {
            own.rounds(other.value)
                || other.decimals > 0
                    && other.decimals < own.decimals
                    && found.is_telling()
                    && other.rounds(own.value)
        };
        self.readings_of(found).any(agrees)
            || is_other_notation(self, found)
            || is_other_notation(found, self)
    }

    /// Where the printed values lie that may say it, within a share of their size.
    pub fn neighbourhoods(self, share: f64) -> impl Iterator<Item = RangeInclusive<f64>> {
        /// A coarser number that it rounds to lies within this share of it.
        const COARSER: f64 = 0.006;
        let (value, slack) = (self.number.value.abs(), self.number.slack());
        let reach = slack + value * share.max(COARSER);
        let factors: &[f64] = match self.unit {
            Unit::Time(_) => &[1.0, 1e3, 1e-3, 60.0, 1.0 / 60.0],
            Unit::Size(_) | Unit::Count(_) => &[1.0, 1e3, 1e-3],
            _ => &[1.0, 100.0, 0.01],
        };
        let (low, high) = (value - reach, value + reach);
        let notations = match self.unit {
            Unit::Times => vec![
                100.0 * (low - 1.0)..=100.0 * (high - 1.0),
                100.0 - 100.0 / low..=100.0 - 100.0 / high,
            ],
            Unit::Percent => vec![
                0.99 + low / 100.0..=1.05 + high / 100.0,
                100.0 / (100.0 - low) - 0.01..=100.0 / (100.0 - high) + 0.01,
            ],
            _ => Vec::new(),
        };
        factors
            .iter()
            .map(move |factor| low * factor..=high * factor)
            .chain(notations)
    }
}

/// 7.5× is 750%, and 1.25× is 25% more or 20% less.
fn is_other_notation(ratio: Amount, percent: Amount) -> bool {
    if (ratio.unit, percent.unit) != (Unit::Times, Unit::Percent) {
        return false;
    }
    let (ratio, percent) = (ratio.number, percent.number);
    let is_near = |exact: f64| (exact - ratio.value).abs() <= ratio.slack();
    let share = percent.value / 100.0;
    // A coarse ratio would fit many a small percentage by chance.
    if share >= 1.0 {
        return is_near(share) || is_near(1.0 + share);
    }
    ratio.decimals > 1 && (is_near(1.0 + share) || is_near(1.0 / (1.0 - share)))
}
