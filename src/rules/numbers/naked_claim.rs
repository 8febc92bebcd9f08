use crate::numbers::claim::Claim;
use crate::numbers::setup;
use crate::paper::refer::pointer;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::{Cue, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let in_paper = if std::ptr::eq(on.file, on.main) {
        &[][..]
    } else {
        &on.main.claims
    };
    let is_first = |(at, claim): &(usize, &Claim<'_>)| {
        let mut earlier = in_paper.iter().chain(&on.file.claims[..*at]);
        !earlier.any(|earlier| earlier.quantity.agrees_with(&claim.quantity))
    };
    let help = help(on);
    let flag = |(_, claim): (usize, &Claim<'_>)| {
        let missing = missing(on, claim)?;
        let number = claim.quantity.span;
        let message = format!(
            "{} comes with no {}",
            number.as_str(),
            words::list(&missing, "or")
        );
        let flag = Flag::quote(number.in_context(), message)
            .at(number.place())
            .about(number.as_str());
        Some(Flag {
            remedy: help.clone().map(Into::into),
            severity: (missing == ["variance"]).then_some(Severity::Note),
            ..flag
        })
    };
    let claims = on.file.claims.iter().enumerate();
    Outcome::of(claims.filter(is_first).filter_map(flag))
}

/// `None` if nothing is missing, or if it is a number that needs none of it.
fn missing(on: &Check<'_>, claim: &Claim<'_>) -> Option<Vec<&'static str>> {
    if !claim.is_comparative() && !claim.is_headline {
        return None;
    }
    // In the evaluation, the setup section and the cited exhibit speak for the paragraph.
    let is_placed = claim.has_baseline() || !pointer::within(claim.passage.all()).is_empty();
    let is_explained = !claim.is_headline
        && is_placed
        && on.mention(Cue::Hardware).is_some()
        && !setup::setup(on.main.paper).workloads().is_empty();

    let stands_alone = claim.has_baseline() && claim.has_workload() && claim.has_hardware();
    if is_explained && !stands_alone {
        return None;
    }
    let has = [
        ("baseline", claim.has_baseline() || !claim.is_comparative()),
        ("workload", claim.has_workload() || claim.names_task()),
        ("hardware", claim.has_hardware()),
        ("variance", claim.has_variance()),
    ];
    let missing = has.into_iter().filter(|(_, has)| !has);
    Some(missing.map(|(name, _)| name).collect::<Vec<_>>()).filter(|missing| !missing.is_empty())
}

fn help(on: &Check<'_>) -> Option<String> {
    let setup = setup::setup(on.main.paper);
    let stated = [setup.workload(), setup.machine()].into_iter().flatten();
    let stated = words::list(
        stated.map(|stated| format!("“{}” ({})", stated.words.as_str(), stated.section)),
        "and",
    );
    (!stated.is_empty()).then(|| {
        format!(
            "Say against what, on what, and with how much spread, where a number first \
             appears. The paper names {stated}."
        )
    })
}
