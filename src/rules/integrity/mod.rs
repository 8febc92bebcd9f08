//! What a file does or says behind its reader's back.

mod active_content;
mod hidden_text;
mod prompt_injection;

#[cfg(test)]
mod tests;

use super::Scope::EachFile;
use super::{Family, Removable, Rule, Tag, Tiers};
use crate::severity::Severity::{Error, Warning};

pub const FAMILY: Family = Family {
    id: "integrity",
    title: "integrity",
    manual: include_str!("../../../checks/rules/integrity.md"),
    tags: &[Tag::AfterScrub],
    rules: &[
        Rule::new(
            "integrity/hidden-text",
            Warning,
            EachFile,
            hidden_text::check,
        )
        .tagged(&[Tag::UnseenText])
        .tiered(Tiers::GROUNDS),
        Rule::new(
            "integrity/prompt-injection",
            Error,
            EachFile,
            prompt_injection::check,
        )
        .tagged(&[Tag::UnseenText])
        .tiered(Tiers::GROUNDS),
        Rule::new(
            "integrity/active-content",
            Warning,
            EachFile,
            active_content::check,
        )
        .tiered(Tiers::GROUNDS)
        .remedied(|| Removable::Script.into()),
    ],
};
