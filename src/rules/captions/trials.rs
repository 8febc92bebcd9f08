use crate::numbers::setup;
use crate::paper::Shows;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let setup = setup::setup(on.paper);
    let lacking = on.file.floats.iter().filter(|float| {
        float.shows != Shows::Other
            && !float.is_analytic()
            && !setup::caption_states(on.paper, float.exhibit, Cue::Trials)
    });
    let message = "the caption gives no count of runs, trials or seeds";
    Outcome::of(lacking.map(|float| Flag {
        remedy: super::draft(setup.trials_of(float.exhibit), float.exhibit),
        ..Flag::caption(on.paper, float.exhibit, message)
    }))
}
