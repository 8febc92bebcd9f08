//! Headline results that nothing bears out, or that the paper gives elsewhere with another value.

use crate::numbers::claim::{self, Claim, Where};
use crate::numbers::claims_map::{self, Backing};
use crate::numbers::trace::evidence::Evidence;
use crate::numbers::trace::rival::Rival;
use crate::numbers::trace::{Statement, Trace};
use crate::paper::{ExhibitKind, Part, Shows};
use crate::rules::{Check, Checked, Detail, Flag, Outcome};
use crate::text::quantity::Unit;
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let trace = on.trace;
    let mut outcome = Outcome {
        reason: Some(counts(trace)),
        ..Outcome::default()
    };
    let headlines = trace.statements.iter().filter(|statement| {
        statement.is_headline && statement.is_result() && !statement.is_loose()
    });
    outcome
        .flags
        .extend(headlines.filter_map(|headline| restated(trace, headline)));

    for (claim, backing) in claims_map::map(
        trace,
        on.file
            .claims
            .iter()
            .copied()
            .chain(claim::of_quality(on.paper)),
    ) {
        let detail = detail(trace, &claim, &backing);
        let is_about_it = |flag: &Flag| flag.subject.as_ref() == Some(&backing.number);
        let is_told = outcome
            .flags
            .iter()
            .any(|flag| is_about_it(flag) && !flag.is_faint());
        if claim.within == Where::Abstract
            && detail.ok == Some(false)
            && !is_told
            && let Some(flag) = unstated(on, &claim)
        {
            outcome.flags.retain(|faint| !is_about_it(faint));
            outcome.flags.push(flag);
        }
        outcome.details.push(detail);
    }
    if outcome.flags.is_empty() && outcome.details.is_empty() && trace.results().next().is_none() {
        return Err("the text has no result to compare".into());
    }
    Ok(outcome)
}

/// "61 of 70 results traced".
fn counts(trace: &Trace<'_>) -> String {
    let (mut all, mut traced, mut derived) = (0, 0, 0);
    for result in trace.results() {
        all += 1;
        match trace.evidence_for(result) {
            Some(Evidence::Derived(_)) => derived += 1,
            Some(_) => traced += 1,
            None => {}
        }
    }
    format!(
        "of {}, {traced} traced and {derived} derived from tables",
        words::count(all, "result")
    )
}

fn detail(trace: &Trace<'_>, claim: &Claim<'_>, backing: &Backing) -> Detail {
    let listed = |labels: &[String]| words::list(labels, "and");
    let text = match (&backing.body[..], &backing.appendix[..]) {
        ([], []) => {
            let tables: Vec<String> = trace
                .deriving(&claim.quantity)
                .map(|float| float.exhibit.label())
                .collect();
            (!tables.is_empty()).then(|| format!("follows from {}", listed(&tables)))
        }
        ([], appendix) => Some(format!("rests on the appendix alone: {}", listed(appendix))),
        (body, []) => Some(listed(body)),
        (body, appendix) => Some(format!("{}; backed by {}", listed(body), listed(appendix))),
    };
    let is_borne_out = text.is_some();
    Detail::new(
        &backing.number,
        Some(is_borne_out),
        text.unwrap_or("not found after the introduction".into()),
        backing.page,
    )
}

fn restated(trace: &Trace<'_>, headline: &Statement<'_>) -> Option<Flag> {
    let rivals = trace.rivals_of(headline);
    rivals
        .iter()
        .filter_map(|rival| against(trace, headline, rival))
        .min_by_key(Flag::is_faint)
}

fn against(trace: &Trace<'_>, headline: &Statement<'_>, rival: &Rival<'_, '_>) -> Option<Flag> {
    /// How strong a rival must be for a note, for a warning, and against a value that a cell has too.
    const LIKELY: f32 = 0.3;
    const SURE: f32 = 0.4;
    const AGAINST_A_CELL: f32 = 0.65;

    let is_repeated = trace.restating(&headline.quantity).next().is_some();
    let is_shown = trace.showing(&headline.quantity).next().is_some();
    let other = rival.statement;
    // Of two headlines that disagree, the one that nothing bears out is the stale one.
    if (is_shown || is_repeated) && !rival.is_borne_out && other.is_headline {
        return None;
    }
    let (least, sure) = if is_shown || is_repeated {
        (AGAINST_A_CELL, AGAINST_A_CELL)
    } else {
        (LIKELY, SURE)
    };
    let number = headline.span();
    let message = format!(
        "{} has {} where {} has {}",
        headline.home(),
        number.as_str(),
        other.home(),
        other.span().as_str()
    );
    // A rerun moves a result a little. One that is further off, or in the same section, is more likely another result.
    let (own, rivals) = (headline.amount(), other.amount());
    // A headline may round a result, but prints it no more finely than the body does.
    let is_as_fine = own
        .readings_of(rivals)
        .any(|reading| reading.decimals >= own.number.decimals);
    let is_printed_alike =
        is_as_fine && (own.unit == Unit::Points) == (rivals.unit == Unit::Points);
    // A range's end and a single value are two results, unless they are all but the same.
    let is_of_range = headline.quantity.from.is_some() != other.quantity.from.is_some();
    let is_alike = rival.is_one_digit_off || rival.is_near && is_printed_alike && !is_of_range;
    let is_doubtful = rival.strength() < sure || !is_alike || headline.home() == other.home();
    (rival.strength() >= least).then(|| flag(number, message).faint_if(is_doubtful))
}

/// For a number of the abstract that nothing bears out.
fn unstated(on: &Check<'_>, claim: &Claim<'_>) -> Option<Flag> {
    let number = claim.quantity.span;
    let statement = on
        .trace
        .statements
        .iter()
        .find(|statement| statement.span().overlaps(number))?;
    if statement.is_loose() {
        return None;
    }
    let is_repeated = on
        .trace
        .restating(&claim.quantity)
        .any(|other| other.passage.part == Part::Body);
    let may_be_right = if is_repeated {
        !exceeds_all(on, claim)
    } else {
        may_be_read_off_plot(on, claim)
    };
    let message = format!(
        "nothing between the introduction and the conclusion states {}",
        number.as_str()
    );
    Some(flag(number, message).faint_if(may_be_right))
}

fn flag(number: Span<'_>, message: String) -> Flag {
    Flag::quote(number.in_context(), message)
        .at(number.place())
        .about(number.as_str())
}

fn is_like(claim: &Claim<'_>, other: &Claim<'_>) -> bool {
    let metrics = claim.metric.zip(other.metric);
    other.quantity.unit.is_like(claim.quantity.unit) && metrics.is_none_or(|(a, b)| a.may_be(b))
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
