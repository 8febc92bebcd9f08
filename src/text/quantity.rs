//! Numbers with units, in every notation, told from things that only look like them.

pub use super::interval::Interval;
use super::{Cue, Span, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// `2.3×`, `2.3x`, `2.3-fold`, `2.3 times`.
    Times,
    Percent,
    /// With its length in seconds.
    Time(f64),
    /// With its size in bytes.
    Size(f64),
    /// Something per unit of time.
    Rate,
    /// Energy, power or money.
    Cost,
    /// Points of a score, such as BLEU.
    Points,
    /// Thousands, millions or billions of something: `7B`.
    Count(f64),
    None,
}

impl Unit {
    pub fn is_like(self, other: Unit) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// How many base units one of it is.
    pub fn scale(self) -> f64 {
        if let Unit::Time(scale) | Unit::Size(scale) | Unit::Count(scale) = self {
            scale
        } else {
            1.0
        }
    }

    /// Itself, unless it is none.
    pub fn or(self, other: Unit) -> Unit {
        if self == Unit::None { other } else { self }
    }

    pub fn is_relative(self) -> bool {
        matches!(self, Unit::Times | Unit::Percent)
    }
}

/// A number as printed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Number {
    pub value: f64,
    pub decimals: usize,
}

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        let value = if text.contains(',') {
            text.replace(',', "").parse()
        } else {
            text.parse()
        };
        let decimals = text
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        value
            .ok()
            .filter(|value: &f64| value.is_finite())
            .map(|value| Number { value, decimals })
    }

    /// The most that rounding to its decimals can have moved it.
    pub fn slack(self) -> f64 {
        0.5 * 0.1f64.powi(self.decimals as i32) + 1e-9
    }

    /// All that rounds to it.
    pub fn interval(self) -> Interval {
        Interval::between(self.value - self.slack(), self.value + self.slack())
    }

    /// All that rounds to it, or is cut off to it.
    pub fn interval_if_cut(self) -> Interval {
        let outwards = self.slack().copysign(self.value);
        Interval::between(self.value - outwards, self.value + 2.0 * outwards)
    }

    /// Whether it could be `exact` rounded, or cut off, to its decimals.
    pub fn rounds(self, exact: f64) -> bool {
        // A whole step more is another number, which the slack's margin must not let in.
        const NEARLY_A_STEP: f64 = 1.99;
        (-self.slack()..NEARLY_A_STEP * self.slack()).contains(&(exact - self.value))
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.*}", self.decimals, self.value)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Quantity<'a> {
    /// From the first digit to the end of the unit.
    pub span: Span<'a>,
    /// For a range, its upper end.
    pub number: Number,
    pub from: Option<Number>,
    pub unit: Unit,
    /// Whether `± x` follows it.
    pub has_spread: bool,
}

impl Quantity<'_> {
    /// The value in base units.
    pub fn value(&self) -> f64 {
        self.number.value * self.unit.scale()
    }

    /// Whether two quantities say the same, the coarser being the finer rounded.
    pub fn agrees_with(&self, other: &Quantity<'_>) -> bool {
        let rounds = |a: &Quantity<'_>, b: &Quantity<'_>| {
            let mut ends = [Some(b.number), b.from].into_iter().flatten();
            ends.any(|end| a.number.rounds(end.value * b.unit.scale() / a.unit.scale()))
        };
        self.unit.is_like(other.unit)
            && (rounds(self, other) || other.number.decimals > 0 && rounds(other, self))
    }
}

/// The quantities in a text, in order. Numbers in names, years and dimensions are left out.
pub fn within(text: Span<'_>) -> Vec<Quantity<'_>> {
    let mut found: Vec<Quantity<'_>> = Vec::new();
    let mut taken = 0;
    for token in text.tokens().filter(|token| token.is_number()) {
        if token.start >= taken
            && !is_in_name(token)
            && let Some((quantity, end)) = at(token)
        {
            found.push(quantity);
            taken = end;
        }
    }
    found
}

/// `Llama-3`, the second number of `224×224`, an exponent, or what follows `Figure`.
fn is_in_name(number: Token<'_>) -> bool {
    let Some(before) = number.previous() else {
        return false;
    };
    let joined = number.is_glued()
        && before.is(&["-", "_", "^", "@", ".", "/", "#", ":"])
        && before.is_glued();
    let is_dimension = before.is(&["×", "x"])
        && before.previous().is_some_and(Token::is_number)
        && number.is_glued() == before.is_glued();
    let labels = [
        "figure",
        "table",
        "section",
        "§",
        "equation",
        "appendix",
        "algorithm",
        "theorem",
    ];
    joined && !before.previous().is_some_and(|word| word.is(&["to"]))
        || is_dimension
        || before.is(&labels)
}

/// The quantity that starts at a number, and the byte at which all of it ends.
fn at(first: Token<'_>) -> Option<(Quantity<'_>, usize)> {
    let low = Number::parse(first.as_str())?;
    let (mut unit, mut last) = unit_after(first);
    let (mut number, mut from) = (low, None);
    let says_from =
        first.previous().is_some_and(|before| before.is(&["from"])) && !unit.is_relative();
    let links: &[&str] = if says_from {
        &["–", "-", "∼"]
    } else {
        &["–", "-", "−", "∼", "~", "to"]
    };
    if let Some(second) = last
        .then(links)
        .and_then(Token::next)
        .filter(|second| second.is_number())
    {
        let (high, (high_unit, end)) = (Number::parse(second.as_str())?, unit_after(second));
        let is_change =
            first.previous().is_some_and(|before| before.is(&["from"])) && unit == Unit::Percent;
        if high.value > low.value && (unit == Unit::None || unit == high_unit) && !is_change {
            (number, from, unit, last) = (high, Some(low), high_unit, end);
        }
    }
    let spread = last
        .then(&["±"])
        .and_then(Token::next)
        .filter(|spread| spread.is_number())
        .map(unit_after);
    if let Some((spread_unit, end)) = spread.filter(|_| unit == Unit::None) {
        (unit, last) = (spread_unit, end);
    }
    if unit == Unit::None && first.follows(&["$"]).is_some() {
        unit = Unit::Cost;
    }
    let counts_things = unit == Unit::Times
        && last.next().is_some_and(|next| {
            next.is_number() && next.is_glued() == last.is_glued()
                || next.span().is_within(Cue::Hardware)
                || next.span().is_within(Cue::Devices)
                    && !next
                        .span()
                        .after(2)
                        .through(next.span().after(2))
                        .has(Cue::SystemMetric)
        });
    let is_name = unit == Unit::None
        && (first.is_year()
            || last.next().is_some_and(|next| {
                next.is_glued()
                    && (next.is_word()
                        || next.is(&["-"]) && next.next().is_some_and(Token::is_word))
            }));
    let quantity = Quantity {
        span: first.span().through(last.span()),
        number,
        from,
        unit,
        has_spread: spread.is_some(),
    };
    let is_term = unit == Unit::Times && is_in_formula(first, last);
    (!counts_things && !is_name && !is_term)
        .then(|| (quantity, spread.map_or(last, |(_, end)| end).end))
}

/// The factor of "d = 4 × h".
fn is_in_formula(first: Token<'_>, times: Token<'_>) -> bool {
    let is_variable = |next: Token<'_>| {
        let style = next.span().anchors().first().map(|anchor| anchor.style);
        let is_letter = next.is_word() && next.as_str().chars().count() == 1 && !next.is(&["a"]);
        let is_set_as_math = next.is_word() && style.is_some_and(|style| style.math);
        is_letter || is_set_as_math || next.is(&["√"])
    };
    let is_spaced_sign = times.is(&["×"]) && !times.is_glued();
    is_spaced_sign && (first.follows(&["="]).is_some() || times.next().is_some_and(is_variable))
}

/// The unit that follows a number, and its last token.
fn unit_after(number: Token<'_>) -> (Unit, Token<'_>) {
    let Some(mut word) = number.next() else {
        return (Unit::None, number);
    };
    let multiple = multiple(word.as_str()).filter(|_| word.is_glued() || word.as_str().len() > 1);
    if word.is(&["-"]) || multiple.is_some() {
        word = word.next().unwrap_or(word);
    }
    let per_time = word
        .then(&["/", "per"])
        .and_then(|per| per.then(&["s", "sec", "second", "min", "minute", "h", "hour"]));
    if let Some(end) = per_time.filter(|_| word.is_word()) {
        return (Unit::Rate, end);
    }
    if let Some(end) = word.then(&["s"]).filter(|_| word.is(&["µ", "μ"])) {
        return (Unit::Time(1e-6), end);
    }
    if let Some((scale, last)) = multiple.zip(number.next())
        && named(word.as_str()) != Unit::Rate
    {
        return (Unit::Count(scale), last);
    }
    match named(word.as_str()) {
        Unit::Times if word.is(&["times"]) && !compares(number, word) => (Unit::None, number),
        Unit::Time(_) if number.is_year() && word.is_glued() => (Unit::None, number),
        Unit::None => (Unit::None, number),
        unit => (unit, word),
    }
}

/// "3 times faster", "by 1.5 times"; not "run 3 times".
fn compares(number: Token<'_>, times: Token<'_>) -> bool {
    let after = times.span().after(2);
    after.has_any(&[Cue::Change, Cue::Comparative, Cue::SystemMetric])
        || times.then(&["as", "that", "the", "of"]).is_some()
        || number.as_str().contains('.')
        || number.span().before(3).has_word(&["by"])
}

fn multiple(word: &str) -> Option<f64> {
    match word {
        "k" | "K" | "thousand" => Some(1e3),
        "M" | "million" => Some(1e6),
        "B" | "G" | "billion" => Some(1e9),
        "T" | "trillion" => Some(1e12),
        _ => None,
    }
}

/// The unit that the end of a cell or a tick names.
pub fn named_or_multiple(word: &str) -> Unit {
    multiple(word).map_or_else(|| named(word), Unit::Count)
}

/// The unit that a word names.
pub fn named(word: &str) -> Unit {
    match word {
        "×" | "x" | "X" | "fold" | "times" => Unit::Times,
        "%" | "percent" => Unit::Percent,
        "ns" | "nanoseconds" => Unit::Time(1e-9),
        "µs" | "μs" | "us" | "microseconds" => Unit::Time(1e-6),
        "ms" | "msec" | "milliseconds" => Unit::Time(1e-3),
        "s" | "sec" | "secs" | "second" | "seconds" => Unit::Time(1.0),
        "min" | "mins" | "minute" | "minutes" => Unit::Time(60.0),
        "h" | "hr" | "hrs" | "hour" | "hours" => Unit::Time(3600.0),
        "day" | "days" => Unit::Time(86_400.0),
        "KB" | "kB" | "KiB" => Unit::Size(1e3),
        "MB" | "MiB" => Unit::Size(1e6),
        "GB" | "GiB" => Unit::Size(1e9),
        "TB" | "TiB" => Unit::Size(1e12),
        "QPS" | "qps" | "RPS" | "rps" | "FPS" | "fps" | "TPS" | "Gbps" | "Mbps" | "TFLOPS"
        | "TFLOPs" | "GFLOPS" | "IOPS" | "TOPS" => Unit::Rate,
        "J" | "mJ" | "kJ" | "W" | "mW" | "kW" | "kWh" | "Wh" | "joules" | "watts" | "USD"
        | "dollars" => Unit::Cost,
        "points" | "point" | "pp" | "percentage" | "BLEU" | "dB" | "mAP" | "mIoU" | "F1" | "AP"
        | "FID" => Unit::Points,
        _ => Unit::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_units(string: &str) -> Vec<String> {
        let text = crate::text::sample(string);
        within(text.all())
            .iter()
            .filter(|q| !matches!(q.unit, Unit::None | Unit::Count(_)))
            .map(|q| q.span.as_str().to_owned())
            .collect()
    }

    #[test]
    fn every_notation_is_read() {
        let found = with_units(
            "2.3×, 2.3x, a 2.3-fold gain, 1.5–1.9×, 41% lower, 12 ms, 1,200 tokens/s, \
             7.1 ± 0.4 s, 3 times faster",
        );
        assert_eq!(
            found,
            [
                "2.3×",
                "2.3x",
                "2.3-fold",
                "1.5–1.9×",
                "41%",
                "12 ms",
                "1,200 tokens/s",
                "7.1 ± 0.4 s",
                "3 times"
            ]
        );
    }

    #[test]
    fn lookalikes_are_not_quantities() {
        assert_eq!(
            with_units(
                "8×A100 and 4 x GPUs on 224×224 inputs, Llama-3-70B, run 5 times, d = 4 × h, in the 2020s [12]"
            ),
            [""; 0]
        );
    }

    #[test]
    fn a_change_is_two_quantities_and_not_a_range() {
        assert_eq!(
            with_units("from 40 ms to 120 ms, or 2 to 3× in all"),
            ["40 ms", "120 ms", "2 to 3×"]
        );
    }
}
