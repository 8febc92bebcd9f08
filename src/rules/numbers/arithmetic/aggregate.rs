//! A total, an average, a product or the same amount in another unit.
//!
//! Nothing ties the parts to these as "from … to" does. A slip lands near the right value, and an
//! unrelated number seldom does, so only a near miss is reported.

use super::amount::Amount;
use crate::text::quantity::{Interval, Unit};
use crate::text::{Cue, Span};

/// A near miss is off by less than this factor.
const NEAR: f64 = 1.35;
/// In powers of ten: within 5%, two amounts have the same digits, whether a kilo is 1000 or 1024.
const SAME_DIGITS: f64 = 0.02;

/// What the others come to, if the amount misses that.
pub fn missed(stated: &Amount<'_>, all: &[Amount<'_>]) -> Option<f64> {
    let is_plain = |amount: &Amount<'_>| amount.may_be_level() && amount.unit != Unit::Times;
    if !is_plain(stated) || stated.span.before(2).has(Cue::Hedge) {
        return None;
    }
    let others: Vec<&Amount<'_>> = all
        .iter()
        .filter(|other| !std::ptr::eq(*other, stated) && is_plain(other))
        .collect();
    if let Some(converted) = conversion(stated, &others) {
        let claimed = in_base(stated).widened(1.05);
        return (!converted.meets(claimed)).then(|| converted.middle() / stated.unit.scale());
    }
    let claimed = stated.number.interval_if_cut().times(stated.unit.scale());
    let readings = readings(stated, &others);
    let fits = |reading: &Interval| reading.meets(claimed.widened(1.001));
    if readings.iter().any(fits) || is_sum_of_some(claimed, &others) {
        return None;
    }
    let is_near = |reading: &&Interval| reading.meets(claimed.widened(NEAR));
    Some(readings.iter().find(is_near)?.middle() / stated.unit.scale())
}

/// The sum of the shares that something is split into, if it is a little more than the whole.
pub fn overfull(sentence: Span<'_>, all: &[Amount<'_>]) -> Option<f64> {
    let split = sentence.find(Cue::SplitInto)?;
    let parts: Vec<&Amount<'_>> = all
        .iter()
        .filter(|part| part.span.start > split.start)
        .collect();
    let are_shares = parts
        .iter()
        .all(|part| part.unit == Unit::Percent && part.may_be_level());
    // A share may be one of another share.
    let is_nested = split
        .through(sentence)
        .has_word(&["of", "which", "further", "then", "or"]);
    let sum = sum_of(&parts);
    let is_over = sum.low > 100.0 && sum.low < 100.0 * NEAR;
    let is_whole = is_sum_of_some(Interval::exactly(100.0), &parts);
    (are_shares && !is_nested && is_over && !is_whole).then(|| sum.middle())
}

fn sum_of<'a>(parts: impl IntoIterator<Item = &'a &'a Amount<'a>>) -> Interval {
    let values = parts.into_iter().map(|part| in_base(part));
    values.fold(Interval::exactly(0.0), Interval::plus)
}

/// A bare whole number is a count, and exact.
fn in_base(amount: &Amount<'_>) -> Interval {
    let number = amount.number;
    if amount.unit == Unit::None && number.decimals == 0 {
        return Interval::exactly(number.value);
    }
    number.interval().times(amount.unit.scale())
}

/// "3,500 MB (3.5 GB)", "90 minutes, i.e. 1.5 hours".
fn conversion(stated: &Amount<'_>, others: &[&Amount<'_>]) -> Option<Interval> {
    let before = others
        .iter()
        .rfind(|other| other.span.start < stated.span.start)?;
    let is_other_unit = matches!(stated.unit, Unit::Time(_) | Unit::Size(_))
        && before.unit.is_like(stated.unit)
        && before.unit != stated.unit;
    let gap = before.span.up_to(stated.span);
    let is_bracketed = gap.as_str().trim() == "(" && stated.span.precedes(&[")"]);
    let is_restated = gap.tokens().count() <= 7
        && gap.has(Cue::InOtherWords)
        && !stated.span.precedes(&["per", "/", "each", "for", "on"]);
    // In "40 GB (512 MB)" the brackets hold a second case. A slip in converting is one of a digit's
    // place, or a small one.
    let off = (in_base(before).middle() / in_base(stated).middle()).log10();
    let is_slip = (off - off.round()).abs() < SAME_DIGITS || off.abs() < NEAR.log10();
    (is_other_unit && (is_bracketed || is_restated) && is_slip).then(|| in_base(before))
}

/// What the words around an amount say that it is.
fn readings(stated: &Amount<'_>, others: &[&Amount<'_>]) -> Vec<Interval> {
    let Some(last) = others.last().filter(|_| others.len() > 1) else {
        return Vec::new();
    };
    let values: Vec<Interval> = others.iter().map(|other| in_base(other)).collect();
    let sum = sum_of(others);
    let is_alike = |other: &&Amount<'_>| other.unit.is_like(stated.unit);
    let are_alike = others.iter().all(is_alike);
    let comes_last = last.span.start < stated.span.start;
    let lead = last.span.up_to(stated.span);
    let mut readings = Vec::new();

    let says_total = stated.span.before(3).has(Cue::Total) || stated.span.after(3).has(Cue::Total);
    let is_total = comes_last && says_total && !stated.span.follows(&["from", "of"])
        || comes_last && stated.span.before(2).has(Cue::Total);
    let opening = stated.span.up_to(others[0].span);
    let is_count = |amount: &&Amount<'_>| amount.unit == Unit::None && amount.number.decimals == 0;
    let is_broken_down = stated.span.start < others[0].span.start
        && opening.tokens().count() <= 4
        && opening.has_any(&[Cue::BrokenDown, Cue::SplitInto])
        && others.iter().chain([&stated]).all(is_count)
        && !stated
            .span
            .before(1)
            .as_str()
            .starts_with(char::is_uppercase)
        && !stated.span.sentence().has(Cue::NotAllParts);
    if are_alike && (is_total || is_broken_down) {
        readings.push(sum);
    }
    let is_in_other_unit =
        stated.span.as_str().ends_with("bps") || stated.span.after(1).lower().ends_with("bps");
    // Bits are not bytes.
    if comes_last && !is_in_other_unit && (is_total || stated.span.before(4).has(Cue::InOtherWords))
    {
        let factors = others.iter().map(|other| other.number.value);
        let product = Interval::exactly(factors.product()).widened(1.01);
        readings.push(product.times(stated.unit.scale()));
    }
    let is_each = comes_last && stated.span.after(2).has(Cue::Apiece) && lead.has(Cue::Gloss);
    if let [a, b] = values[..]
        && is_each
    {
        readings.extend([a.over(b), b.over(a)].map(|each| each.widened(1.02)));
    }
    let is_mean = stated.span.before(4).has(Cue::MeanIs)
        || stated.span.follows(&["is"])
            && lead.has_word(&[")"])
            && stated.span.sentence().has(Cue::MeanIs);
    if are_alike && comes_last && is_mean && !is_each {
        readings.push(sum.times(1.0 / values.len() as f64));
    }
    readings
}

/// A sentence may hold numbers that are no parts.
fn is_sum_of_some(claimed: Interval, others: &[&Amount<'_>]) -> bool {
    (1..1u32 << others.len()).any(|chosen| {
        let parts = others
            .iter()
            .enumerate()
            .filter(|(at, _)| chosen >> at & 1 == 1);
        sum_of(parts.map(|(_, part)| part)).meets(claimed)
    })
}
