//! A result that the paper gives again with another value.
//!
//! Among a paper's many numbers one is always near, so nearness proves nothing. What ties two statements
//! is their words, and above all the other numbers that both have.

use std::collections::BTreeSet;

use super::{Amount, Statement, Trace};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span, likeness};

/// In tokens: the words that belong to a number.
const NEAR: usize = 11;
/// Words that open with so many equal bytes count as one.
const STEM: usize = 5;
const FEWEST_WORDS: usize = 12;
/// What each of up to two shared numbers adds to the likeness of the words, which runs from 0 to 1.
const SHARED_NUMBER: f32 = 0.2;
/// As shares of the value: how far off a rival may be, and how far a re-run moves a result as a rule.
const FURTHEST: f64 = 0.6;
const A_RERUN: f64 = 0.12;

pub struct Rival<'t, 'a> {
    pub statement: &'t Statement<'a>,
    /// How alike its words and neighbours are, beyond those of any statement of the same value.
    pub lead: f32,
    /// Whether the two differ in one digit only.
    pub is_one_digit_off: bool,
    /// Whether they differ by no more than a re-run moves a result.
    pub is_near: bool,
    /// Whether a cell or a third sentence agrees with it.
    pub is_borne_out: bool,
}

struct Context<'a> {
    stems: BTreeSet<&'a str>,
    numbers: BTreeSet<u64>,
}

impl<'a> Context<'a> {
    fn of(number: Span<'a>) -> Context<'a> {
        let near = number
            .before(NEAR)
            .tokens()
            .chain(number.after(NEAR).tokens());
        let telling = near.filter(|token| {
            token.as_str().chars().count() > 1
                && !token.is_number()
                && !token
                    .span()
                    .has_any(&[Cue::FunctionWord, Cue::AtMost, Cue::We, Cue::Our])
        });
        let others = quantity::within(number.around(2 * NEAR))
            .into_iter()
            .filter(|other| !other.span.overlaps(number));
        Context {
            stems: telling
                .map(|token| token.lower().get(..STEM).unwrap_or(token.lower()))
                .collect(),
            numbers: others
                .flat_map(|other| Amount::all_of(&other))
                .filter(|amount| amount.is_telling())
                .map(Amount::digits)
                .collect(),
        }
    }

    fn likeness(&self, other: &Context<'_>) -> f32 {
        let shared = self.numbers.intersection(&other.numbers).take(2).count();
        likeness::of_sets(&self.stems, &other.stems, FEWEST_WORDS) + SHARED_NUMBER * shared as f32
    }
}

impl<'a> Trace<'a> {
    /// The likeliest restatements of a headline with another value, a near one and a far one. Its own paragraph
    /// has neither.
    pub fn rivals_of<'t>(&'t self, headline: &'t Statement<'a>) -> Vec<Rival<'t, 'a>> {
        let (amount, own) = (headline.amount(), Context::of(headline.span()));
        let likeness = |other: &Statement<'_>| own.likeness(&Context::of(other.span()));
        let echo = self
            .restating(&headline.quantity)
            .map(likeness)
            .fold(0.0, f32::max);
        let is_beside = |other: &Statement<'_>| {
            std::ptr::eq(other.passage, headline.passage)
                && other.span().start != headline.span().start
                || other.passage.part == crate::paper::Part::Abstract
                    && headline.passage.part == other.passage.part
        };
        let is_candidate = |other: &&Statement<'_>| {
            let is_comparable = amount.readings_of(other.amount()).any(|reading| {
                reading.decimals.abs_diff(amount.number.decimals) <= 1
                    && (reading.value - amount.number.value).abs() < FURTHEST * amount.number.value
            });
            let has_like_unit = other.quantity.unit.is_like(amount.unit)
                || amount.is_telling()
                    && other.amount().is_telling()
                    && [amount.unit, other.quantity.unit]
                        .iter()
                        .all(|unit| *unit != Unit::Times);
            is_comparable
                && has_like_unit
                && !other.says(amount)
                && !other.is_loose()
                && !is_beside(other)
                && !self.statements_of(other.amount()).any(is_beside)
        };
        let rated = self
            .statements_near(amount, FURTHEST)
            .filter(is_candidate)
            .map(|statement| Rival {
                statement,
                lead: likeness(statement) - echo,
                is_one_digit_off: is_one_digit_off(amount, statement.amount()),
                is_near: amount.readings_of(statement.amount()).any(|reading| {
                    (reading.value - amount.number.value).abs() < A_RERUN * amount.number.value
                }),
                is_borne_out: self.data_of(statement.amount()).next().is_some()
                    || self.restating(&statement.quantity).next().is_some(),
            });
        let (mut near, far): (Vec<_>, Vec<_>) =
            rated.partition(|rival| rival.is_near || rival.is_one_digit_off);
        let strongest = |rivals: Vec<Rival<'t, 'a>>| {
            rivals
                .into_iter()
                .max_by(|a, b| a.strength().total_cmp(&b.strength()))
        };
        let far = strongest(far);
        // The words point to a sentence, and there the nearer value is the one meant.
        for rival in &mut near {
            let is_with = |far: &&Rival<'_, '_>| rival.shares_sentence_with(far);
            if let Some(far) = far.as_ref().filter(is_with) {
                rival.lead = rival.lead.max(far.lead);
            }
        }
        strongest(near).into_iter().chain(far).collect()
    }

    /// The same digits in another unit, in much the same words: 1.20 s for 1.20 ms.
    pub fn unit_slip_of<'t>(&'t self, headline: &'t Statement<'a>) -> Option<&'t Statement<'a>> {
        const SAME_WORDS: f32 = 0.5;
        let amount = headline.amount();
        let is_slip = |other: &&Statement<'_>| {
            other.quantity.number == amount.number
                && other.quantity.unit != amount.unit
                && other.quantity.unit.is_like(amount.unit)
        };
        let mut slips = self.statements_near(amount, 0.0).filter(is_slip);
        let is_measured =
            matches!(amount.unit, Unit::Time(_) | Unit::Size(_)) && amount.number.decimals > 0;
        slips.find(|other| {
            is_measured
                && Context::of(headline.span()).likeness(&Context::of(other.span())) >= SAME_WORDS
        })
    }
}

impl Rival<'_, '_> {
    fn shares_sentence_with(&self, other: &Rival<'_, '_>) -> bool {
        let (own, other) = (self.statement, other.statement);
        std::ptr::eq(own.passage, other.passage) && own.span().sentence().overlaps(other.span())
    }

    /// Its lead, with what the digits add.
    pub fn strength(&self) -> f32 {
        const ONE_DIGIT: f32 = 0.2;
        const BORNE_OUT: f32 = 0.05;
        self.lead
            + f32::from(self.is_one_digit_off) * ONE_DIGIT
            + f32::from(self.is_borne_out) * BORNE_OUT
    }
}

/// Of three digits or more, and not in the first.
pub fn is_one_digit_off(a: Amount, b: Amount) -> bool {
    let [a, b] = [a, b].map(|amount| amount.digits().to_string());
    let mut different = a
        .bytes()
        .zip(b.bytes())
        .enumerate()
        .filter(|(_, (a, b))| a != b);
    a.len() > 2
        && a.len() == b.len()
        && different.next().is_some_and(|(at, _)| at > 0)
        && different.next().is_none()
}
