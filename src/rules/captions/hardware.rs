use crate::numbers::setup;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let setup = setup::setup(on.paper);
    // A sub-caption, a legend or a table's head names the machine as well as the caption does.
    let lacking = on.file.floats.iter().filter(|float| {
        float.depends_on_machine()
            && !float.has(Cue::Hardware)
            && !setup::caption_states(on.paper, float.exhibit, Cue::Hardware)
    });
    Outcome::of(lacking.map(|float| Flag {
        remedy: super::draft(setup.machine_of(float.exhibit), float.exhibit),
        ..Flag::caption(on.paper, float.exhibit, "the caption names no hardware")
    }))
}
