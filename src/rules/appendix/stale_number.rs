use crate::numbers::claim::Claim;
use crate::paper::Part;
use crate::paper::exhibit::table::{self, Table, Twins};
use crate::rules::{Check, Checked, File, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    if !super::exists(on) {
        return Err(super::NO_APPENDIX.into());
    }
    let in_file = |file: &File<'_>| {
        let flags = stale_cells(on, file)
            .into_iter()
            .chain(stale_claims(on, file));
        flags
            .map(|flag| flag.in_file(file.paper))
            .collect::<Vec<_>>()
    };
    Outcome::of(on.files().flat_map(in_file))
}

fn stale_cells(on: &Check<'_>, file: &File<'_>) -> Vec<Flag> {
    let mut flags = Vec::new();
    for (copy, copied) in file
        .tables()
        .filter(|(float, _)| super::is_appended(on, file, float.exhibit.part))
    {
        for (original, table) in on.main.tables() {
            if original.exhibit.part != Part::Body || !copy.has_setting_of(original) {
                continue;
            }
            for Twins {
                cell,
                original: expected,
                name,
                ..
            } in differences(table, copied)
            {
                let message = format!(
                    "{name} is {} here, and {} in {}",
                    cell.text,
                    expected.text,
                    original.exhibit.label()
                );
                flags.push(Flag::new(&cell.text, message).inside(copy.exhibit, cell.rect));
            }
        }
    }
    flags
}

fn stale_claims(on: &Check<'_>, file: &File<'_>) -> Vec<Flag> {
    let in_body = on
        .main
        .claims
        .iter()
        .filter(|claim| claim.passage.part != Part::Appendix);
    let appended = file
        .claims
        .iter()
        .filter(|claim| super::is_appended(on, file, claim.passage.part));
    let stale = |copy: &Claim<'_>| {
        if in_body
            .clone()
            .any(|claim| claim.quantity.agrees_with(&copy.quantity))
        {
            return None;
        }
        let original = in_body
            .clone()
            .find(|claim| is_restated(claim, copy))?
            .quantity
            .span;
        let message = format!(
            "the same sentence has {} on page {} of the paper",
            original.as_str(),
            original.page().unwrap_or(1)
        );
        Some(Flag::quote(copy.quantity.span.in_context(), message))
    };
    appended.filter_map(stale).collect()
}

/// The cells that differ. If over a third do, the tables are about different things.
fn differences<'a>(original: &'a Table, copy: &'a Table) -> Vec<Twins<'a>> {
    let twins = table::twins(original, copy).into_iter();
    let (same, different): (Vec<_>, Vec<_>) = twins
        .filter(|twins| twins.agree().is_some())
        .partition(|twins| twins.agree() == Some(true));
    if same.len() >= 2 * different.len() {
        different
    } else {
        Vec::new()
    }
}

/// Whether two claims stand in the same words.
fn is_restated(original: &Claim<'_>, copy: &Claim<'_>) -> bool {
    const SHARED: f32 = 0.8;
    if !original.quantity.unit.is_like(copy.quantity.unit) {
        return false;
    }
    let (old, new) = (original.quantity.span, copy.quantity.span);
    let mut named = new
        .sentence()
        .cues(Cue::Hardware)
        .chain(new.sentence().cues(Cue::Workload));
    if named.any(|name| !old.sentence().lower().contains(name.lower())) {
        return false;
    }
    original.likeness(copy) >= SHARED
}
