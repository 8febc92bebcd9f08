//! Whether the paper's numbers are complete, and agree with each other.

mod abstract_result;
mod arithmetic;
mod bold_not_best;
mod contradiction;
mod estimate;
mod mixed_precision;
mod mixed_units;
mod naked_claim;
mod stale;
mod table_arithmetic;
mod tail_latency;
mod unsupported;
mod untraced;

#[cfg(test)]
mod tests;

use super::Scope::{EachFile, Paper};
use super::{Family, Rule, Tag};
use crate::severity::Severity::{Note, Warning};

const MISTAKE: &[Tag] = &[Tag::Mistake];

pub const FAMILY: Family = Family {
    id: "numbers",
    title: "numbers",
    manual: include_str!("../../../checks/rules/numbers.md"),
    tags: &[Tag::HouseStyle],
    rules: &[
        Rule::new("numbers/abstract", Warning, Paper, abstract_result::check),
        Rule::new("numbers/naked-claim", Warning, EachFile, naked_claim::check)
            .tagged(&[Tag::Advice]),
        Rule::new("numbers/unsupported", Warning, Paper, unsupported::check)
            .tagged(&[Tag::Mistake, Tag::Headline])
            .listed_for_review_as("Claims map"),
        Rule::new("numbers/mixed-units", Warning, EachFile, mixed_units::check),
        Rule::new(
            "numbers/mixed-precision",
            Note,
            EachFile,
            mixed_precision::check,
        ),
        Rule::new("numbers/arithmetic", Warning, EachFile, arithmetic::check).tagged(MISTAKE),
        Rule::new(
            "numbers/table-arithmetic",
            Warning,
            EachFile,
            table_arithmetic::check,
        )
        .tagged(MISTAKE),
        Rule::new(
            "numbers/bold-not-best",
            Warning,
            EachFile,
            bold_not_best::check,
        )
        .tagged(MISTAKE),
        Rule::new(
            "numbers/contradiction",
            Warning,
            Paper,
            contradiction::check,
        )
        .tagged(MISTAKE),
        Rule::new("numbers/stale", Warning, Paper, stale::check)
            .tagged(&[Tag::AcrossBuilds])
            .tagged(MISTAKE),
        Rule::new("numbers/untraced", Note, Paper, untraced::check)
            .tagged(&[Tag::OptIn, Tag::LastLook]),
        Rule::new("numbers/estimate", Warning, EachFile, estimate::check),
        Rule::new("numbers/tail-latency", Note, Paper, tail_latency::check),
    ],
};
