//! What a number measures.

use serde::Serialize;

use crate::text::quantity::{Quantity, Unit};
use crate::text::{Cue, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    Latency,
    Throughput,
    /// "Faster", or the time that something takes: it may be either of the two.
    Speed,
    Memory,
    Energy,
    Cost,
    Quality,
}

const WORDS: [(Metric, Cue); 7] = [
    (Metric::Latency, Cue::LatencyWord),
    (Metric::Throughput, Cue::Throughput),
    (Metric::Speed, Cue::SpeedWord),
    (Metric::Memory, Cue::MemoryWord),
    (Metric::Energy, Cue::EnergyWord),
    (Metric::Cost, Cue::CostWord),
    (Metric::Quality, Cue::QualityMetric),
];

impl Metric {
    /// The metrics that a text names, each with its word.
    pub fn named_in(text: Span<'_>) -> impl Iterator<Item = (Metric, Span<'_>)> {
        let words = WORDS
            .into_iter()
            .flat_map(move |(metric, cue)| text.cues(cue).map(move |word| (metric, word)));
        words.filter(|(_, word)| !word.is_within(Cue::NotAMetric))
    }

    /// By its unit, or else by the nearest word for a metric in its sentence.
    pub fn of(quantity: &Quantity<'_>) -> Option<Metric> {
        Metric::of_unit(quantity.unit).or_else(|| {
            let weighed = Metric::named_in(quantity.span.sentence())
                .filter_map(|(metric, word)| Some((metric, distance(quantity.span, word)?)));
            Some(weighed.min_by_key(|(_, distance)| *distance)?.0)
        })
    }

    pub fn of_unit(unit: Unit) -> Option<Metric> {
        match unit {
            Unit::Time(_) => Some(Metric::Speed),
            Unit::Rate => Some(Metric::Throughput),
            Unit::Size(_) => Some(Metric::Memory),
            Unit::Points => Some(Metric::Quality),
            _ => None,
        }
    }

    /// Whether both could be words for one measurement. A cost may be one of time, memory or
    /// energy.
    pub fn may_be(self, other: Metric) -> bool {
        use Metric::{Cost, Latency, Quality, Speed, Throughput};
        match (self, other) {
            (Speed, Latency | Throughput) | (Latency | Throughput, Speed) => true,
            (Cost, other) | (other, Cost) => other != Quality,
            _ => self == other,
        }
    }

    /// Whether a text could be about it: it names it, or names no metric at all.
    pub fn suits(self, texts: &[Span<'_>]) -> bool {
        let mut named = texts
            .iter()
            .flat_map(|text| Metric::named_in(*text))
            .peekable();
        named.peek().is_none() || named.any(|(other, _)| self.may_be(other))
    }
}

/// How far the word for a metric is from a number, in bytes weighed by how tightly it binds. `None`
/// if it cannot be the number's.
pub(super) fn distance(number: Span<'_>, metric: Span<'_>) -> Option<usize> {
    /// In tokens: "an overhead of about 3%".
    const PHRASE: usize = 4;
    /// A word in the number's own phrase counts as this many times nearer: "3× fewer errors".
    const OWN_PHRASE: usize = 8;
    /// What is added for a word before the number, and for one in a later clause.
    const EARLIER: usize = 5;
    const LATER_CLAUSE: usize = 60;
    if metric.is_within(Cue::NotAMetric) {
        return None;
    }
    if metric.start < number.end {
        return Some(EARLIER + metric.up_to(number).as_str().len());
    }
    let between = number.up_to(metric);
    let bytes = between.as_str().len();
    // "16× without loss of accuracy" is not about accuracy.
    if between.has_word(&["without"]) {
        return None;
    }
    let is_own_phrase = between.tokens().count() <= PHRASE
        && !between.has_word(&["and", "with", "while", ",", "at", "but"]);
    Some(if is_own_phrase {
        bytes / OWN_PHRASE
    } else {
        LATER_CLAUSE + bytes
    })
}
