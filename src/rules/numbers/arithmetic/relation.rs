//! Every way in which an amount can be true of two levels.

use super::amount::Amount;
use crate::text::Cue;
use crate::text::quantity::{Interval, Unit};

/// Whether the levels are of one kind, and the amount of a kind that could relate them.
pub fn applies(stated: &Amount<'_>, a: &Amount<'_>, b: &Amount<'_>) -> bool {
    let Some(unit) = shared_unit(a, b) else {
        return false;
    };
    match stated.unit {
        Unit::Times | Unit::Percent => true,
        Unit::Points => matches!(unit, Unit::Percent | Unit::Points | Unit::None),
        Unit::None => !matches!(unit, Unit::Time(_) | Unit::Size(_) | Unit::Times),
        own => own.is_like(unit),
    }
}

/// A level with no unit has its partner's.
fn shared_unit(a: &Amount<'_>, b: &Amount<'_>) -> Option<Unit> {
    let spelling = |amount: &Amount<'_>| {
        let text = amount.span.as_str();
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || ",. ".contains(c));
        unit.to_lowercase()
    };
    match (a.unit, b.unit) {
        (Unit::None, unit) | (unit, Unit::None) => Some(unit),
        // These carry no scale, so joules cannot be set against kilowatt-hours.
        (Unit::Cost, Unit::Cost) | (Unit::Rate, Unit::Rate) if spelling(a) != spelling(b) => None,
        (a, b) => a.is_like(b).then_some(b),
    }
}

/// Both in base units, with all that rounding allows.
fn levels(a: &Amount<'_>, b: &Amount<'_>) -> (Interval, Interval) {
    let level = |own: &Amount<'_>, other: &Amount<'_>| {
        // In "from 500 to 2k" the first is not in thousands; in "from 1.2 to 2.4M" it is.
        let is_spelt_out =
            matches!(other.unit, Unit::Count(_)) && own.number.value > 50.0 * other.number.value;
        let unit = if own.unit == Unit::None && !is_spelt_out {
            other.unit
        } else {
            own.unit
        };
        own.number.interval().times(unit.scale())
    };
    (level(a, b), level(b, a))
}

pub fn holds(stated: &Amount<'_>, a: &Amount<'_>, b: &Amount<'_>, link: Tie) -> bool {
    if std::ptr::eq(a, b) || shared_unit(a, b).is_none() {
        return false;
    }
    let mut claimed = stated.number.interval_if_cut().widened(stated.looseness);
    if stated.is_lower_bound() {
        claimed.high = f64::INFINITY;
    }
    if stated.span.before(2).has(Cue::AtMost) {
        claimed.low = 0.0;
    }
    if link == Tie::Share {
        let (part, whole) = levels(a, b);
        let share = part.over(whole).times(100.0);
        return share.meets(claimed) || Interval::exactly(100.0).minus(share).meets(claimed);
    }
    readings(stated, a, b)
        .into_iter()
        .any(|reading| reading.meets(claimed))
}

/// What the amount would be, for each thing that it may mean. The caller tries both orders.
fn readings(stated: &Amount<'_>, first: &Amount<'_>, second: &Amount<'_>) -> Vec<Interval> {
    let (a, b) = levels(first, second);
    let (ratio, gap) = (a.over(b), a.minus(b).magnitude());
    let change = ratio.minus(Interval::exactly(1.0)).magnitude();
    let is_score = matches!(
        shared_unit(first, second),
        Some(Unit::Percent | Unit::Points | Unit::None)
    );
    // Of two accuracies, the errors may be compared.
    let [errors_a, errors_b] = [a, b].map(|level| Interval::exactly(100.0).minus(level));
    let of_errors = (is_score && errors_b.low > 0.0).then(|| errors_a.over(errors_b));
    // Scores may be written as fractions.
    let in_points = (is_score && a.high.max(b.high) <= 1.01).then(|| gap.times(100.0));
    match stated.unit {
        Unit::Times => [ratio, change].into_iter().chain(of_errors).collect(),
        Unit::Percent => {
            let fewer_errors = of_errors.map(|ratio| ratio.minus(Interval::exactly(1.0)));
            // "Falls by 55%" is not "falls to 55%", though "rises by 750%" may mean 7.5 times.
            let may_be_ratio = !stated.is_worded_as_change() || stated.number.value >= 100.0;
            let shares = [change]
                .into_iter()
                .chain(may_be_ratio.then_some(ratio))
                .chain(fewer_errors);
            let percentages = shares.map(|share| share.magnitude().times(100.0));
            percentages
                .chain(is_score.then_some(gap))
                .chain(in_points)
                .collect()
        }
        Unit::None => {
            let in_own_unit = gap.times(1.0 / second.unit.scale());
            [gap, in_own_unit, ratio, a.plus(b)]
                .into_iter()
                .chain(in_points)
                .collect()
        }
        unit => [gap.times(1.0 / unit.scale())]
            .into_iter()
            .chain(in_points)
            .collect(),
    }
}

/// What the plainest reading gives.
pub fn computed(stated: &Amount<'_>, pair: &Pair<'_>) -> String {
    let (a, b) = levels(pair.first, pair.second);
    let (a, b) = (a.middle(), b.middle());
    // In "51 tokens, 62% fewer than B's 122" the base comes last.
    let is_base_last = pair.second.span.follows(&["from"])
        || stated.span.after(3).has_word(&["than"]) && stated.span.start < pair.second.span.start;
    let (old, new) = if is_base_last { (b, a) } else { (a, b) };
    match stated.unit {
        Unit::Times => format!("{:.1}×", a.max(b) / a.min(b)),
        Unit::Percent if pair.link == Tie::Share => format!("{:.1}%", 100.0 * a.min(b) / a.max(b)),
        Unit::Percent => format!("{:.1}%", 100.0 * (new - old).abs() / old),
        unit => {
            let decimals = pair.first.number.decimals.max(stated.number.decimals);
            format!("{:.decimals$}", (a - b).abs() / unit.scale())
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    /// "From 4 to 6", "4 against 6".
    Change,
    /// "4 of the 6".
    Share,
    /// "The baseline takes 4 and ours 6": they may or may not be compared.
    Loose,
}

/// In the order of the text.
pub struct Pair<'a> {
    pub first: &'a Amount<'a>,
    pub second: &'a Amount<'a>,
    pub link: Tie,
}

impl Pair<'_> {
    /// "From 4 to 6".
    pub fn is_step(&self) -> bool {
        [self.first, self.second]
            .iter()
            .any(|level| level.span.before(3).has_word(&["from"]))
    }

    /// Then the stated amount may as well be a third of their kind.
    pub fn is_in_unit_of(&self, stated: &Amount<'_>) -> bool {
        stated.unit.is_relative()
            && [self.first, self.second]
                .iter()
                .any(|level| level.unit == stated.unit)
            && !stated.is_worded_as_change()
    }
}

/// A slip lands within a few times the right value. An amount that is further off is about something else.
pub fn is_near_miss(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    const NEAR: f64 = 2.6;
    may_come_to(stated, pair, stated.number.interval().widened(NEAR))
}

/// Not even a digit too many or too few would explain it.
pub fn is_far_off(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    const FAR: f64 = 11.0;
    !may_come_to(stated, pair, stated.number.interval().widened(FAR))
}

fn may_come_to(stated: &Amount<'_>, pair: &Pair<'_>, claimed: Interval) -> bool {
    let orders = [(pair.first, pair.second), (pair.second, pair.first)];
    orders
        .iter()
        .flat_map(|(a, b)| readings(stated, a, b))
        .any(|reading| reading.meets(claimed))
}

/// "From 80 to 50, a 60% reduction": the fall is set against the new value.
pub fn has_wrong_base(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    let is_fall = stated.unit == Unit::Percent
        && stated
            .span
            .after(1)
            .has_word(&["reduction", "decrease", "drop", "saving"]);
    let (old, new) = levels(pair.first, pair.second);
    let is_step = pair.first.span.follows(&["from"])
        && matches!(pair.second.unit, Unit::Time(_) | Unit::Size(_));
    is_fall
        && is_step
        && old.low > new.high
        && !old
            .minus(new)
            .over(old)
            .times(100.0)
            .meets(stated.number.interval_if_cut().widened(stated.looseness))
}
