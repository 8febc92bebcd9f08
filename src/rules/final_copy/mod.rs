//! The `final` family: the camera-ready against the conference system, the reviewed version and the
//! authors' promises.

mod artifact;
mod artifact_appendix;
mod authors;
mod dead_link;
mod new_claim;
mod pasted;
mod promise;
mod revised;
mod summary;
mod title;

#[cfg(test)]
mod tests;

use super::{Check, Checked, Family, Rule, Scope, Tag, Tiers};
use crate::severity::Severity::{self, Error, Note, Warning};
use crate::venue::Stage;

pub const FAMILY: Family = Family {
    id: "final",
    title: "final copy",
    manual: include_str!("../../../checks/rules/final.md"),
    tags: &[Tag::QuotesInFull],
    rules: &[
        rule("final/title", Error, title::check),
        rule("final/abstract", Error, summary::check),
        rule("final/authors", Error, authors::check),
        rule("final/new-claim", Warning, new_claim::check).listed_as("Since review"),
        rule("final/promise", Error, promise::check).listed_as("Promise map"),
        rule("final/artifact", Note, artifact::check),
        rule("final/artifact-appendix", Note, artifact_appendix::check)
            .listed_as("Artifact appendix"),
        rule("final/dead-link", Error, dead_link::check)
            .tagged(&[Tag::ManyDetails])
            .listed_as("Links"),
    ],
};

const fn rule(id: &'static str, severity: Severity, check: fn(&Check<'_>) -> Checked) -> Rule {
    Rule::new(id, severity, Scope::Paper, check)
        .only_at(Stage::CameraReady)
        .tiered(Tiers::WORTH_A_LOOK)
}
