use crate::measure::typography;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::words;

pub fn check(on: &Check<'_>) -> Checked {
    /// A shorter name, such as "F15", says nothing of the face.
    const SHORTEST_NAME: usize = 3;
    let style = super::measurable_style(on)?;
    let allowed = &style.typography.allowed_fonts;
    if allowed.is_empty() {
        return Err("the venue prescribes no typeface".into());
    }
    let font = &on.paper.frame.font;
    if font.chars().filter(|c| c.is_alphabetic()).count() < SHORTEST_NAME
        || font.starts_with("CIDFont")
    {
        return Err("the body's font has no name".into());
    }
    let is_allowed = allowed
        .iter()
        .any(|family| typography::is_set_in(on.paper, family));
    let message = format!(
        "the body is set in {font}; {} wants {}",
        style.name,
        words::list(allowed, "or")
    );
    Outcome::of((!is_allowed).then(|| Flag::new(format!("{font}, not {}", allowed[0]), message)))
}
