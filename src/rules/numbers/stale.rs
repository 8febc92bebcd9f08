use rustc_hash::FxHashSet;

use crate::numbers::trace::Statement;
use crate::numbers::trace::stale::Change;
use crate::rules::{Check, Checked, Flag, Input, Outcome};
use crate::text::{Cue, words};

/// Of more old values than this, one stands somewhere by chance.
const FEW_CHANGES: usize = 5;

pub fn check(on: &Check<'_>) -> Checked {
    let (old, new) = (on.earlier_numbers.ok_or(Input::EarlierBuild)?, on.trace);
    let cells = new.changed_cells(old).into_iter().map(|(change, _)| change);
    let mut changes: Vec<Change> = cells.chain(new.changed_results(old)).collect();
    let summary = format!("{} changed", words::count(changes.len(), "number"));
    let are_few = changes.len() <= FEW_CHANGES;
    let mut seen = FxHashSet::default();
    changes.retain(|change| seen.insert(change.old.digits()));

    let flag = |change: &Change| {
        let stale = new.still_saying(change);
        let first = stale.first()?;
        let mut homes: Vec<String> = stale.iter().map(|statement| statement.home()).collect();
        homes.dedup();
        // Two digits of a rounded value recur by chance.
        let is_coarse = stale
            .iter()
            .all(|statement| statement.amount().digits() < 100.min(change.old.digits()));
        let verb = if homes.len() == 1 { "says" } else { "say" };
        let name = change
            .name
            .as_ref()
            .map_or(String::new(), |name| format!(" for {name}"));
        let (old, new) = (change.old.number, change.new.number);
        let message = format!(
            "{} went from {old} to {new}{name}, and {} still {verb} {}",
            change.home,
            words::list(&homes, "and"),
            first.span().as_str()
        );
        Some(
            Flag::quote(first.span().in_context(), message)
                .at(first.span().place())
                .about(old.to_string())
                .faint_if(
                    is_coarse
                        || !are_few && !stale.iter().any(|statement| is_about(statement, change)),
                )
                .in_file(first.paper),
        )
    };
    Outcome::seeing(summary, changes.iter().filter_map(flag))
}

/// Whether it is a headline, or has a word of the cell's labels.
fn is_about(statement: &Statement<'_>, change: &Change) -> bool {
    const SHORTEST: usize = 3;
    let Some(name) = change
        .name
        .as_ref()
        .map(|name| name.replace("” under “", " ").to_lowercase())
    else {
        return false;
    };
    let labels: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() >= SHORTEST)
        .collect();
    let mut words = statement
        .span()
        .sentence()
        .tokens()
        .filter(|word| !word.span().has(Cue::FunctionWord));
    statement.is_headline || words.any(|word| labels.contains(&word.lower()))
}
