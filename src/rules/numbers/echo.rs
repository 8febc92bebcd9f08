//! How the body echoes a number of the abstract.
//!
//! A paper says its main result again, in much the same words. Among its many numbers one may equal
//! an outdated headline by chance, so the words around a number count for more than its value.

use std::collections::BTreeSet;

use crate::numbers::claims_map::is_same_amount;
use crate::paper::{Paper, Part, Role};
use crate::text::quantity::{self, Number, Quantity};
use crate::text::{Cue, Span, likeness};

/// In tokens.
const NEAR: usize = 11;
/// Words that open with so many equal bytes count as one.
const STEM: usize = 5;
const FEWEST_WORDS: usize = 12;

pub struct Echo<'a> {
    /// How alike the most similar statement of the same number is, from 0 to 1.
    pub same: Option<f32>,
    /// The most similar statement of a number that the abstract does not have.
    pub other: Option<(f32, Span<'a>)>,
}

/// The numbers of the body's paragraphs.
pub fn candidates(paper: &Paper) -> Vec<Quantity<'_>> {
    let body = paper
        .with_role(Role::Prose)
        .filter(|passage| passage.part == Part::Body);
    body.flat_map(|passage| quantity::within(passage.all()))
        .collect()
}

pub fn of<'a>(
    headline: &Quantity<'_>,
    in_abstract: &[Quantity<'_>],
    body: &[Quantity<'a>],
) -> Echo<'a> {
    let own = stems(headline.span);
    let is_in_abstract = |number: Number| {
        let alike = in_abstract
            .iter()
            .filter(|known| known.unit == headline.unit);
        let mut ends = alike
            .flat_map(|known| [Some(known.number), known.from])
            .flatten();
        ends.any(|end| end.rounds(number.value) || number.decimals > 0 && number.rounds(end.value))
    };
    let is_same = |found: &&Quantity<'_>| is_same_amount(headline, found);
    let is_other =
        |found: &&Quantity<'_>| found.unit == headline.unit && !is_in_abstract(found.number);
    let rated = |found: &Quantity<'a>| {
        (
            likeness::of_sets(&own, &stems(found.span), FEWEST_WORDS),
            found.span,
        )
    };
    let best = |all: &mut dyn Iterator<Item = &Quantity<'a>>| {
        all.map(rated).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    Echo {
        same: best(&mut body.iter().filter(is_same)).map(|(likeness, _)| likeness),
        other: best(&mut body.iter().filter(is_other)),
    }
}

fn stems(number: Span<'_>) -> BTreeSet<&str> {
    let near = number
        .before(NEAR)
        .tokens()
        .chain(number.after(NEAR).tokens());
    let telling = near.filter(|token| {
        let is_filler = token
            .span()
            .has_any(&[Cue::FunctionWord, Cue::AtMost, Cue::We, Cue::Our]);
        token.as_str().chars().count() > 1 && !is_filler
    });
    telling
        .map(|token| token.lower().get(..STEM).unwrap_or(token.lower()))
        .collect()
}
