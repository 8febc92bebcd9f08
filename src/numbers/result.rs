//! Tells a number that states a result from a setting, a size or someone else's figure.

use super::metric::{Metric, distance};
use crate::text::quantity::{self, Quantity, Unit};
use crate::text::{Cue, Span};

/// How far the words that belong to a number stand from it, in tokens: an adjective ("3× lower"),
/// the rest of its phrase ("an overhead of about 3%"), and its clause's verb.
const ADJECTIVE: usize = 2;
const PHRASE: usize = 4;
const CLAUSE: usize = 7;

/// The numbers of a text that state a system's performance.
pub fn of_performance(text: Span<'_>) -> Vec<Quantity<'_>> {
    let mut results: Vec<Quantity<'_>> = Vec::new();
    for quantity in quantity::within(text) {
        if is_of_performance(&quantity)
            || results
                .last()
                .is_some_and(|last| continues(last, &quantity))
        {
            results.push(quantity);
        }
    }
    results
}

/// Whether a number in an abstract is a measured result of any kind, quality included.
pub fn is_result(quantity: &Quantity<'_>) -> bool {
    if quantity.span.is_within(Cue::NotAResult) {
        return false;
    }
    let is_score = quantity.number.decimals > 0
        && quantity
            .span
            .around(PHRASE + 1)
            .has_any(&[Cue::QualityMetric, Cue::Change]);
    quantity.unit.is_relative()
        || quantity.unit == Unit::Points
        || is_score
        || is_of_performance(quantity)
}

/// The numbers of a text that state how good its own results are: an accuracy, a score, a gain.
pub fn of_quality(text: Span<'_>) -> Vec<Quantity<'_>> {
    let is_of_quality = |quantity: &Quantity<'_>| {
        let (number, sentence) = (quantity.span, quantity.span.sentence());
        let is_score = match quantity.unit {
            Unit::Percent => !number.precedes(&["of"]),
            Unit::Points => true,
            Unit::None => quantity.number.decimals > 0 && number.around(2).has(Cue::QualityMetric),
            _ => false,
        };
        let is_reported = sentence.has(Cue::Achieves) || is_change(number);
        let is_bound = number.before(2).has(Cue::AtMost) || number.before(2).has(Cue::AtLeast);
        is_score
            && is_reported
            && !is_bound
            && !number.is_within(Cue::NotAResult)
            && !sentence.has(Cue::OthersWork)
            && Metric::of(quantity) == Some(Metric::Quality)
            && !is_of_performance(quantity)
    };
    let mut numbers = quantity::within(text);
    numbers.retain(is_of_quality);
    numbers
}

fn is_of_performance(quantity: &Quantity<'_>) -> bool {
    let (number, sentence) = (quantity.span, quantity.span.sentence());
    if matches!(quantity.unit, Unit::None | Unit::Points | Unit::Count(_))
        || number.is_within(Cue::NotAResult)
        || number.is_within(Cue::Hardware)
    {
        return false;
    }
    if sentence.has(Cue::OthersWork) && !sentence.has(Cue::FirstPerson) {
        return false;
    }
    match (quantity.unit, Topic::of(number)) {
        // A rate is about a system by its unit alone.
        (Unit::Rate, _) => sentence.has(Cue::Achieves) || is_change(number),
        (Unit::Times, Topic::Performance) => true,
        (Unit::Times, Topic::Unstated) => is_change(number) && sentence.has(Cue::Outperforms),
        (Unit::Percent, Topic::Performance) => is_gain_or_cost(number),
        (_, Topic::Performance) => is_measured_amount(number),
        _ => false,
    }
}

/// What a number is about, by the nearest word for a metric in its sentence.
enum Topic {
    Performance,
    Other,
    Unstated,
}

impl Topic {
    fn of(number: Span<'_>) -> Topic {
        let nearest = |cues: [Cue; 2]| {
            cues.into_iter()
                .flat_map(|cue| number.sentence().cues(cue))
                .filter_map(|word| distance(number, word))
                .min()
        };
        match (
            nearest([Cue::SystemMetric, Cue::Faster]),
            nearest([Cue::QualityMetric, Cue::OtherMetric]),
        ) {
            (None, None) => Topic::Unstated,
            (Some(_), None) => Topic::Performance,
            (Some(system), Some(other)) if system <= other => Topic::Performance,
            _ => Topic::Other,
        }
    }
}

/// "Cuts it by 30%", "30% lower".
pub(super) fn is_change(number: Span<'_>) -> bool {
    // Each hyphen of "2× end-to-end speedup" makes two more tokens.
    let hyphens = number.after(CLAUSE - 1).as_str().matches('-').count();
    number.after(PHRASE + 2 * hyphens).has(Cue::Change)
        || number.before(CLAUSE).has(Cue::Change)
        || number.before(PHRASE).has_word(&["by"])
}

/// "We achieve a latency of 12 ms and 60% utilisation."
fn is_level_reached(number: Span<'_>) -> bool {
    let sentence = number.sentence();
    let has_metric = number.after(1).has(Cue::SystemMetric)
        || number.follows(&["of"]) && number.before(ADJECTIVE + 1).has(Cue::SystemMetric);
    has_metric && sentence.has(Cue::Achieves) && sentence.has(Cue::FirstPerson)
}

/// For a percentage. "30% of requests" is a share.
fn is_gain_or_cost(number: Span<'_>) -> bool {
    !number.precedes(&["of"])
        && (is_change(number)
            || is_level_reached(number)
            || number.around(ADJECTIVE + 1).has(Cue::Overhead))
}

/// For a time, a size or a cost, which may as well be a setting.
fn is_measured_amount(number: Span<'_>) -> bool {
    let is_changed =
        number.after(ADJECTIVE).has(Cue::Change) || number.before(CLAUSE + 1).has(Cue::Change);
    let is_reached = number.before(CLAUSE - 1).has(Cue::Achieves) || is_level_reached(number);
    is_changed || is_reached || number.before(ADJECTIVE + 1).has(Cue::Overhead)
}

/// Whether a ratio goes on with a list of results: "by 4× and 2× respectively (1.5× on average)".
fn continues(result: &Quantity<'_>, next: &Quantity<'_>) -> bool {
    const JOINS: &[&str] = &[
        ",",
        "(",
        ")",
        "/",
        "and",
        "or",
        "respectively",
        "on",
        "average",
        "up",
        "to",
    ];
    let is_joined = result
        .span
        .up_to(next.span)
        .tokens()
        .all(|token| token.is(JOINS));
    let has_own_subject = next
        .span
        .after(1)
        .tokens()
        .any(|token| token.is_word() && !token.is(JOINS));
    next.unit.is_relative() && next.unit == result.unit && is_joined && !has_own_subject
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(string: &str) -> Vec<String> {
        let text = crate::text::sample(string);
        of_performance(text.all())
            .iter()
            .map(|result| result.span.as_str().to_owned())
            .collect()
    }

    #[test]
    fn each_ratio_of_a_list_is_a_result() {
        let list = "Wren outperforms Tern and Skua by up to 3.3× and 1.8× respectively (2.1× \
         and 1.2× on average).";
        assert_eq!(results(list), ["3.3×", "1.8×", "2.1×", "1.2×"]);
        assert_eq!(
            results("Wren cuts latency by 30%, 2% of which is noise."),
            ["30%"]
        );
    }

    #[test]
    fn a_level_that_is_reached_is_a_result_and_a_percentile_is_not() {
        assert_eq!(
            results("We reach a small-batch end-to-end latency of 12 ms and 61% utilisation."),
            ["12 ms", "61%"]
        );
        assert_eq!(
            results("Wren reduces the 99%ile latency by 1.5×."),
            ["1.5×"]
        );
    }
}
