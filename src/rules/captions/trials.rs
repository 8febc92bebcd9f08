use crate::numbers::setup;
use crate::paper::{Float, Shows};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, pattern};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let setup = setup::setup(on.paper);
    let lacking = on.file.floats.iter().filter(|float| {
        float.shows != Shows::Other
            && !float.is_analytic()
            && !has_column_for_each_run(float)
            && !setup::caption_states(on.paper, float.exhibit, Cue::Trials)
    });
    let message = "the caption gives no count of runs, trials or seeds";
    Outcome::of(lacking.map(|float| Flag {
        remedy: super::draft(setup.trials_of(float.exhibit), float.exhibit),
        ..Flag::caption(on.paper, float.exhibit, message)
    }))
}

fn has_column_for_each_run(float: &Float<'_>) -> bool {
    let is_of_a_run =
        |head: &&String| pattern!(r"(?i)\b(?:run|seed|trial|fold) ?#?\d+$").is_match(head);
    float
        .tables
        .iter()
        .any(|table| table.headers.iter().filter(is_of_a_run).count() > 1)
}
