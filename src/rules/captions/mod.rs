//! Whether each figure and table can be understood, and trusted, on its own.

mod axes;
mod bold_undefined;
mod hardware;
mod log_axis;
mod trials;
mod unreferenced;
mod variance;

#[cfg(test)]
mod tests;

use super::Scope::EachFile;
use super::{Family, Remedy, Rule, Tag};
use crate::numbers::setup::Stated;
use crate::paper::Exhibit;
use crate::severity::Severity::{Note, Warning};

pub const FAMILY: Family = Family {
    id: "captions",
    title: "captions",
    manual: include_str!("../../../checks/rules/captions.md"),
    tags: &[Tag::ListsExhibits, Tag::HouseStyle, Tag::Advice],
    rules: &[
        Rule::new("captions/hardware", Warning, EachFile, hardware::check),
        Rule::new("captions/trials", Warning, EachFile, trials::check),
        Rule::new("captions/log-axis", Warning, EachFile, log_axis::check),
        Rule::new("captions/axes", Note, EachFile, axes::check),
        Rule::new(
            "captions/bold-undefined",
            Warning,
            EachFile,
            bold_undefined::check,
        ),
        Rule::new("captions/variance", Note, EachFile, variance::check),
        Rule::new(
            "captions/unreferenced",
            Warning,
            EachFile,
            unreferenced::check,
        ),
    ],
};

/// "§6.1 names “A100”: add it to Figure 4." Reports for people join the exhibits of one draft.
fn draft(stated: Option<Stated<'_>>, exhibit: &Exhibit) -> Option<Remedy> {
    let Stated { section, words } = stated?;
    let (words, label) = (words.as_str(), exhibit.label());
    Some(format!("{section} names “{words}”: add it to {label}.").into())
}
