use super::echo;
use crate::numbers::claim::{self, Claim, Where};
use crate::numbers::{claims_map, result};
use crate::paper::{ExhibitKind, Part, Role, Shows};
use crate::rules::{Check, Checked, Detail, Flag, Outcome};
use crate::text::quantity::{self, Quantity};
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let claims = on.file.claims.iter().copied();
    let map = claims_map::map(
        (on.paper, &on.file.floats),
        on.appendix.map(|file| (file.paper, &file.floats[..])),
        claims.chain(claim::of_quality(on.paper)),
    );
    let mut outcome = Outcome::default();
    for (claim, entry) in map {
        let is_stated = !entry.body.is_empty() || !entry.appendix.is_empty();
        let derived = if is_stated {
            Vec::new()
        } else {
            derived_from(on, &claim)
        };
        let places = [
            ("", &entry.body),
            ("follows from ", &derived),
            ("backed by ", &entry.appendix),
        ];
        let places: Vec<String> = places
            .into_iter()
            .filter(|(_, labels)| !labels.is_empty())
            .map(|(lead, labels)| format!("{lead}{}", words::list(labels, "and")))
            .collect();
        let is_borne_out = !places.is_empty();
        let text = if is_borne_out {
            places.join("; ")
        } else {
            "not found after the introduction".into()
        };
        let detail = Detail::new(&entry.number, Some(is_borne_out), text, entry.page);
        outcome.details.push(detail);
        if claim.within == Where::Abstract && !is_borne_out {
            outcome.flags.push(unstated(on, &claim));
        }
    }
    // One finding for a number: the surer, or else the one that names the other number.
    for flag in restated(on) {
        match outcome
            .flags
            .iter_mut()
            .find(|other| other.subject == flag.subject)
        {
            Some(other) => {
                *other = Flag {
                    confidence: flag.confidence.min(other.confidence),
                    ..flag
                }
            }
            None => outcome.flags.push(flag),
        }
    }
    Ok(outcome)
}

fn derived_from(on: &Check<'_>, claim: &Claim<'_>) -> Vec<String> {
    let floats = on.files().flat_map(|file| &file.floats);
    floats
        .filter(|float| claims_map::derives(on.paper, float, claim))
        .map(|float| float.exhibit.label())
        .collect()
}

fn flag(number: Span<'_>, message: String) -> Flag {
    Flag::quote(number.in_context(), message)
        .at(number.place())
        .about(number.as_str())
}

/// For a number of the abstract that nothing bears out.
fn unstated(on: &Check<'_>, claim: &Claim<'_>) -> Flag {
    let number = claim.quantity.span;
    let is_repeated = on.paper.with_role(Role::Prose).any(|passage| {
        passage.part == Part::Body
            && claim::is_headline(on.paper, passage)
            && claims_map::states(passage.all(), claim)
    });
    let message = format!(
        "nothing between the introduction and the conclusion states {}",
        number.as_str()
    );
    let may_be_right = if is_repeated {
        !exceeds_all(on, claim)
    } else {
        may_be_read_off_plot(on, claim)
    };
    flag(number, message).faint_if(may_be_right)
}

fn is_like(claim: &Claim<'_>, other: &Claim<'_>) -> bool {
    let metrics = claim.metric.zip(other.metric);
    other.quantity.unit.is_like(claim.quantity.unit) && metrics.is_none_or(|(a, b)| a.may_be(b))
}

/// The abstract's results that the body gives in the same words, with another number.
fn restated(on: &Check<'_>) -> Vec<Flag> {
    /// How alike the two statements are at least, for a note and for a warning.
    const SIMILAR: f32 = 0.3;
    const SAME_WORDS: f32 = 0.4;
    /// By how much it must be more alike than any statement of the abstract's own number.
    const LEAD: f32 = 0.25;
    let in_abstract: Vec<_> = on
        .paper
        .abstract_paragraphs()
        .flat_map(quantity::within)
        .collect();
    let body = echo::candidates(on.paper);
    let judge = |headline: &Quantity<'_>| {
        let number = headline.span;
        let is_lower_bound = number.before(2).has(Cue::AtLeast);
        if !headline.unit.is_relative() || !result::is_result(headline) || is_lower_bound {
            return None;
        }
        let echo = echo::of(headline, &in_abstract, &body);
        let (likeness, other) = echo.other?;
        if likeness < SIMILAR || likeness - echo.same.unwrap_or(0.0) < LEAD {
            return None;
        }
        let message = format!(
            "the abstract has {} where page {} has {}",
            number.as_str(),
            other.page().unwrap_or(1),
            other.as_str()
        );
        let is_echoed = echo.same.is_some_and(|same| same >= LEAD);
        Some(flag(number, message).faint_if(likeness < SAME_WORDS || is_echoed))
    };
    in_abstract.iter().filter_map(judge).collect()
}

/// Whether a best case is greater than every result of its kind that the evaluation states.
fn exceeds_all(on: &Check<'_>, claim: &Claim<'_>) -> bool {
    let claims = on.file.claims.iter();
    let mut rivals = claims
        .filter(|other| !other.is_headline && other.metric == claim.metric && is_like(claim, other))
        .peekable();
    claim.is_best_case()
        && rivals.peek().is_some()
        && rivals.all(|other| other.quantity.value() < claim.quantity.value())
}

/// If the body gives no number of this kind at all, the headline may come from a plot.
fn may_be_read_off_plot(on: &Check<'_>, claim: &Claim<'_>) -> bool {
    let mut claims = on.file.claims.iter();
    let has_rival = claims.any(|other| other.within != Where::Abstract && is_like(claim, other));
    let has_plot = on.file.floats.iter().any(|float| {
        float.shows != Shows::Other
            && float.exhibit.part == Part::Body
            && (float.exhibit.kind == ExhibitKind::Figure || float.tables.is_empty())
    });
    // An average over several tables is in none of them.
    let is_average = claim.quantity.span.around(4).has(Cue::Typical);
    (has_plot || is_average) && !has_rival
}
