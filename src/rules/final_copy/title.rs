use super::pasted;
use crate::rules::{Check, Checked, Flag, Input, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let held = on.settings.title.as_deref().ok_or(Input::Title)?;
    let title = on.paper.title().ok_or("no title was found")?;
    Outcome::of(pasted::difference(held, title.as_str()).map(|found| {
        Flag::quote(title, "the title differs: [-conference system-] {+PDF+}")
            .evidence(found.diff)
            .unsure_if(found.is_markup)
    }))
}
