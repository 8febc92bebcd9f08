//! What a venue demands of a paper's sections, and what its reviewers look for.

mod ablation;
mod abstract_shape;
mod background;
mod contributions;
mod first_page;
mod headline_plot;
mod limitations;
mod questions;
mod reproducibility;
mod required_section;
mod vague;

#[cfg(test)]
mod tests;

use super::Scope::Paper;
use super::{Checked, Family, Flag, Outcome, Rule, Tag, Tiers};
use crate::severity::Severity::{Error, Note};
use crate::text::Span;

pub const FAMILY: Family = Family {
    id: "structure",
    title: "structure",
    manual: include_str!("../../../checks/rules/structure.md"),
    tags: &[],
    rules: &[
        Rule::new(
            "structure/required-section",
            Error,
            Paper,
            required_section::check,
        )
        .tiered(Tiers::GROUNDS),
        Rule::new("structure/first-page", Note, Paper, first_page::check)
            .tagged(&[Tag::OptIn])
            .listed_for_review_as("The first page"),
        Rule::new("structure/questions", Note, Paper, questions::check)
            .tagged(&[Tag::OptIn])
            .listed_for_review_as("The evaluation's questions"),
        Rule::new("structure/headline-plot", Note, Paper, headline_plot::check)
            .tagged(&[Tag::OptIn]),
        Rule::new("structure/background", Note, Paper, background::check).tagged(&[Tag::OptIn]),
        Rule::new("structure/abstract", Note, Paper, abstract_shape::check),
        Rule::new("structure/contributions", Note, Paper, contributions::check),
        Rule::new("structure/ablation", Note, Paper, ablation::check),
        Rule::new("structure/limitations", Note, Paper, limitations::check),
        Rule::new(
            "structure/reproducibility",
            Note,
            Paper,
            reproducibility::check,
        )
        .listed_for_review_as("Reproducibility"),
        Rule::new("structure/vague", Note, Paper, vague::check),
    ],
};

/// Passes with the page of what was found, or says what was looked for.
fn expect(found: Option<Span<'_>>, message: &str) -> Checked {
    match found {
        Some(span) => Outcome::passed(format!(
            "found on page {}: “{}”",
            span.page().unwrap_or(1),
            span.as_str()
        )),
        None => Outcome::of([Flag::new("", message)]),
    }
}
