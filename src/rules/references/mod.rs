//! The bibliography, and the citations of it.

mod all_authors;
mod balance;
mod existence;
mod placeholder;
mod style;
mod unresolved;

#[cfg(test)]
mod tests;

use super::Scope::{EachFile, Paper};
use super::{Family, Rule, Skip, Tag, Tiers};
use crate::paper::Role;
use crate::severity::Severity::{Error, Note, Warning};
use crate::text::Span;

pub const FAMILY: Family = Family {
    id: "references",
    title: "references",
    manual: include_str!("../../../checks/rules/references.md"),
    tags: &[],
    rules: &[
        Rule::new("references/all-authors", Error, Paper, all_authors::check),
        Rule::new("references/unresolved", Error, EachFile, unresolved::check)
            .tagged(&[Tag::Broken]),
        Rule::new(
            "references/placeholder",
            Error,
            EachFile,
            placeholder::check,
        )
        .tiered(Tiers::GROUNDS),
        Rule::new("references/not-found", Warning, Paper, existence::not_found)
            .tagged(&[Tag::NeedsCatalogue, Tag::Headline, Tag::ManyDetails])
            .tiered(Tiers::WORTH_A_LOOK)
            .listed_as("References"),
        Rule::new("references/mismatch", Warning, Paper, existence::mismatch)
            .tagged(&[Tag::NeedsCatalogue])
            .tiered(Tiers::WORTH_A_LOOK),
        Rule::new("references/published", Note, Paper, existence::published)
            .tagged(&[Tag::NeedsCatalogue]),
        Rule::new("references/balance", Note, Paper, balance::check),
        Rule::new("references/style", Note, Paper, style::check),
    ],
};

fn entries(paper: &crate::paper::Paper) -> Result<Vec<Span<'_>>, Skip> {
    let entries: Vec<Span<'_>> = paper
        .with_role(Role::Reference)
        .map(|entry| entry.all())
        .collect();
    if entries.is_empty() {
        Err("no bibliography was found".into())
    } else {
        Ok(entries)
    }
}
