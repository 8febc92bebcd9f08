use super::revised::{self, Version};
use crate::numbers::{claim, claims_map, result};
use crate::paper::exhibit::table;
use crate::paper::{Paper, Role};
use crate::rules::{Check, Checked, Detail, Flag, Input, Outcome};
use crate::severity::Severity;
use crate::text::likeness;
use crate::text::quantity::{self, Quantity, Unit};

/// The share of words that two versions of one sentence have in common.
const SAME_WORDS: f32 = 0.55;
/// The tokens on each side of a number that are compared and quoted.
const NEAR: usize = 8;

pub fn check(on: &Check<'_>) -> Checked {
    let (old, new) = Version::both(on).ok_or(Input::ReviewedVersion)?;
    let (now, before) = (headlines(on.paper), headlines(old.papers[0]));
    let gone: Vec<_> = before
        .iter()
        .filter(|was| !now.iter().any(|kept| is_same(kept, was)))
        .collect();
    let mut outcome = Outcome {
        details: revised::changes(&old, &new),
        flags: changed_cells(&old, &new),
        ..Outcome::default()
    };
    for (at, number) in now.iter().enumerate() {
        if now[..at].iter().any(|earlier| is_same(earlier, number)) {
            continue;
        }
        let (span, is) = (number.span, number.span.as_str());
        let flag = |message| {
            Flag::quote(span.around(NEAR), message)
                .at(span.place())
                .about(is)
        };
        if let Some(was) = gone
            .iter()
            .find(|was| is_rerun(was, number))
            .map(|was| was.span.as_str())
        {
            outcome.details.push(Detail::new(
                "changed",
                None,
                format!("{was} to {is}"),
                span.page(),
            ));
            outcome.flags.push(
                flag(format!("{was} in the reviewed version is now {is}")).severity(Severity::Note),
            );
        } else if !old.papers.iter().any(|old| was_seen(old, number)) {
            outcome.flags.push(flag(format!(
                "{is} is a headline number that the reviewers never saw"
            )));
        }
    }
    Ok(outcome)
}

/// A re-run value stands in an old sentence.
fn is_rerun(was: &Quantity<'_>, is: &Quantity<'_>) -> bool {
    was.unit.is_like(is.unit)
        && likeness::of_words(was.span.around(NEAR), is.span.around(NEAR), 1) > SAME_WORDS
}

fn was_seen(old: &Paper, number: &Quantity<'_>) -> bool {
    old.passages.iter().any(|passage| {
        passage.role != Role::Reference && claims_map::states_exactly(passage, number)
    })
}

fn is_same(a: &Quantity<'_>, b: &Quantity<'_>) -> bool {
    a.unit.is_like(b.unit) && a.value() == b.value()
}

fn headlines(paper: &Paper) -> Vec<Quantity<'_>> {
    let prominent = paper
        .with_role(Role::Prose)
        .filter(|passage| claim::is_headline(paper, passage));
    prominent
        .flat_map(|passage| quantity::within(passage.all()))
        .filter(|found| {
            result::is_result(found) && (found.unit != Unit::None || found.number.decimals > 0)
        })
        .collect()
}

/// The cells whose value is not the reviewed one, each shown old beside new.
fn changed_cells(old: &Version<'_>, new: &Version<'_>) -> Vec<Flag> {
    let mut flags = Vec::new();
    for (now, before) in new.exhibits_shared_with(old) {
        let ((paper, now), (_, before)) = (&new.floats[now], &old.floats[before]);
        let tables = before.tables.iter().zip(&now.tables);
        let twins = tables.flat_map(|(before, now)| table::twins(before, now));
        flags.extend(
            twins
                .filter(|twins| twins.agree() == Some(false))
                .map(|twins| {
                    let message = format!(
                        "{} was {} in the reviewed version, and is now {}",
                        twins.name, twins.original.text, twins.cell.text
                    );
                    Flag::new(&twins.cell.text, message)
                        .inside(now.exhibit, twins.cell.rect)
                        .in_file(paper)
                        .severity(Severity::Note)
                }),
        );
    }
    flags
}
