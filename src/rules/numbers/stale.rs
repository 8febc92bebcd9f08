use rustc_hash::FxHashSet;

use crate::numbers::trace::stale::Change;
use crate::rules::{Check, Checked, Flag, Input, Outcome};
use crate::text::words;

pub fn check(on: &Check<'_>) -> Checked {
    let (old, new) = (on.earlier_numbers.ok_or(Input::EarlierBuild)?, on.trace);
    let cells = new.changed_cells(old).into_iter().map(|(change, _)| change);
    let mut changes: Vec<Change> = cells.chain(new.changed_results(old)).collect();
    let summary = format!("{} changed", words::count(changes.len(), "number"));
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
                .faint_if(is_coarse)
                .in_file(first.paper),
        )
    };
    Outcome::seeing(summary, changes.iter().filter_map(flag))
}
