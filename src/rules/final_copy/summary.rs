use super::pasted;
use crate::rules::{Check, Checked, Flag, Input, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let held = on.settings.summary.as_deref().ok_or(Input::Abstract)?;
    let first = on
        .paper
        .abstract_paragraphs()
        .next()
        .ok_or("no abstract was found")?;
    // People paste the heading too.
    let (heading, rest) = held
        .trim_start()
        .split_once(['\n', '\r', ':', '.'])
        .unwrap_or_default();
    let held = if crate::text::words::fold(heading) == "abstract" {
        rest
    } else {
        held
    };
    Outcome::of(
        pasted::difference(held, &on.paper.abstract_text()).map(|found| {
            Flag::quote(first, "the abstract differs: [-conference system-] {+PDF+}")
                .evidence(found.diff)
                .unsure_if(found.is_markup)
        }),
    )
}
