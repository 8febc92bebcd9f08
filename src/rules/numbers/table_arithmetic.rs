use crate::numbers::derived::{self, Misfit};
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    Outcome::seeing(on.file.tables_read(), flags(on, false))
}

/// A wrong ratio is reported with those of sentences, by `numbers/arithmetic`.
pub(super) fn flags(on: &Check<'_>, of_ratios: bool) -> Vec<Flag> {
    let in_table = |(float, table): (&crate::paper::Float<'_>, _)| {
        let flag = |Misfit {
                        cell,
                        names: (own, crossing),
                        computed,
                        ..
                    }: Misfit<'_>| {
            let decimals = cell.value().map_or(0, |value| value.number.decimals);
            let message = format!(
                "“{own}” of “{crossing}” is {}, but the table's other cells give {computed:.decimals$}",
                cell.text
            );
            Flag::new(&cell.text, message).inside(float.exhibit, cell.rect)
        };
        let misfits = derived::misfits(table).into_iter();
        misfits
            .filter(|misfit| misfit.is_ratio == of_ratios)
            .map(flag)
            .collect::<Vec<_>>()
    };
    on.file.tables().flat_map(in_table).collect()
}
