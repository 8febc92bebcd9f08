//! The numbers of a sentence, in digits or in words.

use crate::text::quantity::{self, Number, Quantity, Unit};
use crate::text::{Cue, Span, Token};

pub struct Amount<'a> {
    pub span: Span<'a>,
    pub number: Number,
    pub unit: Unit,
    /// By what factor it may be off, beyond rounding. Words are looser than digits.
    pub looseness: f64,
    is_in_words: bool,
    is_range: bool,
}

/// Authors compute from numbers that they do not print.
const EXACT: f64 = 1.03;
/// "About 3×", "doubles".
const HEDGED: f64 = 1.2;
/// Anything from 4 to 25 passes for an order of magnitude.
const ORDER: f64 = 2.5;

impl Amount<'_> {
    /// Whether it could say how two others relate.
    pub fn may_be_stated(&self) -> bool {
        if self.is_range
            || self.span.before(3).has(Cue::NotThisCase)
            || self.span.after(3).has(Cue::Typical)
        {
            return false;
        }
        // "To 40%" and "from 4×" are levels.
        let is_end_of_change = self.span.follows(&["to"])
            && (self.unit != Unit::Times || self.span.sentence().has_word(&["from"]));
        if self.span.follows(&["from"]) || is_end_of_change && !self.span.precedes(&["of"]) {
            return false;
        }
        self.unit.is_relative() || self.is_worded_as_change()
    }

    /// "By 3 ms", "a gain of 3", "3 ms sooner", "+3".
    pub fn is_worded_as_change(&self) -> bool {
        let ends_at_number = |lead: Span<'_>| {
            let mut between = lead.up_to(self.span).tokens();
            between.all(|token| token.span().is_within(Cue::Hedge) || token.is(&["$"]))
        };
        let mut leads = self.span.before(6).cues(Cue::ChangeLead);
        let is_in_points = self.unit == Unit::Points && self.span.has(Cue::PointsWord);
        let has_minus =
            self.unit.is_relative() && self.span.before(2).as_str().trim_end().ends_with("(-");
        leads.any(ends_at_number)
            || has_minus
            || self.unit != Unit::None && self.span.after(1).has(Cue::Comparative)
            || is_in_points
    }

    /// Whether it could be one of two things compared.
    pub fn may_be_level(&self) -> bool {
        let is_in_formula = self.span.follows(&["=", "−", "^", "<", ">", "≤", "≥"]);
        !self.is_in_words
            && !self.is_range
            && !is_in_formula
            && !self.is_label()
            && self.number.value > 0.0
    }

    /// A number that names a thing, or is part of a ratio: "Block 22", "(98)", "1/320", "70+".
    fn is_label(&self) -> bool {
        let span = self.span;
        let is_noun = |word: Token<'_>| {
            word.is_capitalised()
                && word.as_str().contains(char::is_lowercase)
                && !word.span().has(Cue::FunctionWord)
        };
        let is_bracketed =
            span.follows(&["("]) && span.precedes(&[")"]) && !span.before(2).tokens().any(is_noun);
        let is_in_ratio =
            span.precedes(&[":", "/"]) && span.after(2).digit_count() > 0 || span.follows(&["/"]);
        let is_bare = self.unit == Unit::None && self.number.decimals == 0;
        is_bare
            && (is_bracketed
                || is_in_ratio
                || span.precedes(&["+"]) && span.after(2).digit_count() == 0
                || span
                    .before(1)
                    .tokens()
                    .any(|word| is_noun(word) && word.start > span.sentence().start))
    }

    /// "5 runs", "standard deviation 0.1".
    pub fn tells_of_trials(&self) -> bool {
        self.span.is_within(Cue::Trials)
            || self.span.before(3).has(Cue::Variance) && !self.span.follows(&["from", "to"])
    }

    /// "More than doubles".
    pub fn is_lower_bound(&self) -> bool {
        self.span.before(2).has(Cue::AtLeast)
    }
}

/// In the order of the text.
pub fn all(text: Span<'_>) -> Vec<Amount<'_>> {
    let mut amounts: Vec<Amount<'_>> = quantity::within(text).iter().map(of_digits).collect();
    amounts.retain(|amount| !is_citation(amount.span) && !is_enumerator(amount));
    amounts.extend(text.tokens().filter_map(of_word));
    amounts.sort_by_key(|amount| amount.span.start);
    amounts
}

fn is_citation(number: Span<'_>) -> bool {
    let mut before = number.before(12).tokens().rev();
    let opener = before.find(|token| !token.is_number() && !token.is(&[",", "–"]));
    opener.is_some_and(|token| token.is(&["["]))
}

fn of_digits<'a>(quantity: &Quantity<'a>) -> Amount<'a> {
    let span = quantity.span;
    let is_factor = quantity.unit == Unit::None && span.before(3).has(Cue::FactorOf);
    Amount {
        span,
        number: quantity.number,
        unit: if is_factor {
            Unit::Times
        } else {
            quantity.unit
        },
        looseness: if span.before(2).has(Cue::Hedge) {
            HEDGED
        } else {
            EXACT
        },
        is_in_words: false,
        is_range: quantity.from.is_some(),
    }
}

fn of_word(word: Token<'_>) -> Option<Amount<'_>> {
    let count = || count(word.previous()?.lower());
    let counted = || Some(word.previous()?.span().through(word.span()));
    let parts = |parts: f64| Some((counted()?, 100.0 * count()? / parts, Unit::Percent, HEDGED));
    let times = |factor| Some((word.span(), factor, Unit::Times, HEDGED));
    let is_of_something = word.then(&["of"]).is_some();
    let (span, value, unit, looseness) = match word.lower() {
        "doubles" | "doubled" | "halves" | "halved" => times(2.0),
        "twice" if word.then(&["as", "the", "that"]).is_some() => times(2.0),
        "triples" | "tripled" => times(3.0),
        "quadruples" | "quadrupled" => times(4.0),
        "times" | "fold"
            if word.span().after(1).has(Cue::Comparative)
                || word.then(&["the", "as", "that"]).is_some() =>
        {
            Some((counted()?, count()?, Unit::Times, HEDGED))
        }
        "half" if is_of_something || word.follows(&["in", "by"]).is_some() => {
            Some((word.span(), 50.0, Unit::Percent, HEDGED))
        }
        "third" | "thirds" if is_of_something => parts(3.0),
        "quarter" | "quarters" if is_of_something => parts(4.0),
        "fifth" | "fifths" if is_of_something => parts(5.0),
        "tenth" | "tenths" if is_of_something => parts(10.0),
        "order" | "orders" => {
            let last = word.then(&["of"])?.then(&["magnitude"])?;
            let span = counted()?.through(last.span());
            Some((span, 10f64.powf(count()?), Unit::Times, ORDER))
        }
        other
            if word
                .follows(&["of"])
                .and_then(|of| of.follows(&["factor"]))
                .is_some() =>
        {
            times(self::count(other)?)
        }
        "percentage" | "points" if count().is_some_and(|count| count > 1.0) => {
            let last = word
                .then(&["points"])
                .or(word.is(&["points"]).then_some(word))?;
            Some((
                counted()?.through(last.span()),
                count()?,
                Unit::Points,
                HEDGED,
            ))
        }
        other => times(self::count(other.strip_suffix("fold")?)?),
    }?;
    Some(Amount {
        span,
        number: Number { value, decimals: 2 },
        unit,
        looseness,
        is_in_words: true,
        is_range: false,
    })
}

fn count(word: &str) -> Option<f64> {
    const WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    let word = if ["a", "an"].contains(&word) {
        "one"
    } else {
        word
    };
    Some(WORDS.split(' ').position(|known| known == word)? as f64 + 1.0)
}

/// "1)" or "(2)" before an item of a list.
fn is_enumerator(amount: &Amount<'_>) -> bool {
    amount.span.as_str().len() == 1
        && amount.span.precedes(&[")"])
        && amount.span.follows(&["(", ":", ",", ";", "and"])
}
