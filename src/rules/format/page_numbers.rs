use crate::measure::typography;
use crate::rules::{Check, Checked, Flag, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let style = super::style(on)?;
    if !style.typography.final_is_unnumbered {
        return Err("the venue allows page numbers".into());
    }
    let message = format!(
        "the pages are numbered, and {} prints its own numbers there",
        style.name
    );
    Outcome::of(
        typography::first_page_number(on.paper)
            .map(|place| Flag::new("page numbers", message).at(place)),
    )
}
