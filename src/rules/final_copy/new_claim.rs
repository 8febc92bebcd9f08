use crate::numbers::result;
use crate::numbers::trace::{self, Amount, Trace};

use super::revised::{self, Version};
use crate::rules::{Check, Checked, Detail, Flag, Input, Outcome};
use crate::severity::Severity;
use crate::text::likeness;
use crate::text::quantity::{Quantity, Unit};

/// The share of words that two versions of one sentence have in common.
const SAME_WORDS: f32 = 0.55;
/// The tokens on each side of a number that are compared and quoted.
const NEAR: usize = 8;

pub fn check(on: &Check<'_>) -> Checked {
    let (old, new) = Version::both(on).ok_or(Input::ReviewedVersion)?;
    trace::of_papers(on.submitted, |reviewed| {
        compare(on, reviewed, revised::changes(&old, &new))
    })
}

fn compare(on: &Check<'_>, reviewed: &Trace<'_>, changes: Vec<Detail>) -> Checked {
    let mut outcome = Outcome {
        details: changes,
        ..Outcome::default()
    };
    for (change, cell) in on.trace.changed_cells(&reviewed.snapshot()) {
        let (name, was, is) = (
            change.name.unwrap_or("a cell".into()),
            change.old.number,
            change.new.number,
        );
        outcome.details.push(Detail::new(
            "changed",
            None,
            format!("{}, {name}: {was} to {is}", change.home),
            change.page,
        ));
        let flag = Flag::new(
            is.to_string(),
            format!("{name} was {was} in the reviewed version, and is now {is}"),
        );
        outcome.flags.push(
            flag.inside(cell.float.exhibit, cell.place.rect)
                .in_file(cell.paper)
                .severity(Severity::Note),
        );
    }

    let (now, before) = (headlines(on.trace), headlines(reviewed));
    let gone: Vec<_> = before
        .iter()
        .filter(|was| !now.iter().any(|kept| is_same(kept, was)))
        .collect();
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
        } else if !was_seen(reviewed, number) {
            outcome.flags.push(flag(format!(
                "{is} is a headline number that the reviewers never saw"
            )));
        }
    }
    if outcome.details.is_empty() && outcome.flags.is_empty() {
        outcome.details.push(Detail::new(
            "unchanged",
            None,
            "the title, sections, exhibits, cells and headline numbers are the reviewed ones",
            None,
        ));
    }
    Ok(outcome)
}

/// A re-run value stands in an old sentence.
fn is_rerun(was: &Quantity<'_>, is: &Quantity<'_>) -> bool {
    was.unit.is_like(is.unit)
        && likeness::of_words(was.span.around(NEAR), is.span.around(NEAR), 1) > SAME_WORDS
}

/// A finer number than any that the reviewers read is new.
fn was_seen(reviewed: &Trace<'_>, number: &Quantity<'_>) -> bool {
    let wanted = Amount::of(number);
    let is_it = |found: Amount| {
        wanted
            .readings_of(found)
            .any(|reading| wanted.number.rounds(reading.value))
    };
    let mut stated = reviewed
        .statements_of(wanted)
        .flat_map(|statement| Amount::all_of(&statement.quantity));
    let mut shown = reviewed.data_of(wanted).map(|datum| datum.amount);
    stated.any(|found| found.unit.is_like(wanted.unit) && is_it(found))
        || shown
            .any(|found| (found.unit != Unit::None || found.number.decimals > 0) && is_it(found))
}

fn is_same(a: &Quantity<'_>, b: &Quantity<'_>) -> bool {
    a.unit.is_like(b.unit) && a.value() == b.value()
}

fn headlines<'a>(trace: &Trace<'a>) -> Vec<Quantity<'a>> {
    let prominent = trace
        .statements
        .iter()
        .filter(|statement| statement.is_headline)
        .map(|statement| statement.quantity);
    prominent
        .filter(|found| {
            result::is_result(found) && (found.unit != Unit::None || found.number.decimals > 0)
        })
        .collect()
}
