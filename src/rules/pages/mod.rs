//! The page budget, and what else decides whether an upload is admitted.

mod appendix_in_paper;
mod body_limit;
mod budget;
mod file_size;
mod fit;
mod too_short;

#[cfg(test)]
mod tests;

pub use fit::{Cut, Fit};

use super::Scope::Paper;
use super::{Family, Remedy, Rule, Tag, Tiers};
use crate::severity::Severity::{Error, Warning};

pub const FAMILY: Family = Family {
    id: "pages",
    title: "page budget",
    manual: include_str!("../../../checks/rules/pages.md"),
    tags: &[],
    rules: &[
        Rule::new("pages/body-limit", Error, Paper, body_limit::check)
            .tagged(&[Tag::PageBudget])
            .tiered(Tiers::GROUNDS)
            .listed_as("Where to win lines")
            .remedied(|| Remedy::CutText(Vec::new())),
        Rule::new("pages/too-short", Warning, Paper, too_short::check).tiered(Tiers::GROUNDS),
        Rule::new(
            "pages/appendix-in-paper",
            Error,
            Paper,
            appendix_in_paper::check,
        )
        .tiered(Tiers::WORTH_A_LOOK)
        .remedied(|| Remedy::SplitOffAppendix),
        Rule::new("pages/file-size", Error, Paper, file_size::check),
    ],
};
