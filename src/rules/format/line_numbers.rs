use crate::measure::ruler;
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let style = super::measurable_style(on)?;
    if !style.typography.ruler {
        return Err("the venue's review copies have no ruler".into());
    }
    let cycle = on
        .file
        .template
        .as_ref()
        .and_then(|template| template.cycle);
    if cycle.is_some() && cycle < style.year {
        return Err("the paper's template is older than the profile".into());
    }
    if !on.paper.authors.is_empty() {
        return Err("the paper is not built in review mode".into());
    }
    let message = format!(
        "the margins have no line numbers, which a review copy for {} has",
        style.name
    );
    Outcome::of((!ruler::is_printed(on.paper)).then(|| Flag::new("", message)))
}
