use crate::numbers::derived::Misfit;
use crate::paper::Exhibit;
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    Outcome::seeing(on.file.tables_read(), flags(on, false))
}

/// A wrong ratio is reported with those of sentences, by `numbers/arithmetic`.
pub(super) fn flags(on: &Check<'_>, of_ratios: bool) -> Vec<Flag> {
    let misfits = on
        .file
        .misfits
        .iter()
        .filter(|(_, misfit)| misfit.is_ratio == of_ratios);
    misfits
        .map(|(exhibit, misfit)| flag(exhibit, misfit))
        .collect()
}

fn flag(exhibit: &Exhibit, misfit: &Misfit) -> Flag {
    let Misfit {
        cell,
        names: (own, crossing),
        computed,
        ..
    } = misfit;
    let decimals = cell.value().map_or(0, |value| value.number.decimals);
    let message = format!(
        "“{own}” of “{crossing}” is {}, but the table's other cells give {computed:.decimals$}",
        cell.text
    );
    Flag::new(&cell.text, message).inside(exhibit, cell.rect)
}
