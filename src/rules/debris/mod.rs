//! What review and drafting leave behind.

mod anonymous_url;
mod authors;
mod blinding;
mod doubled;
mod draft;
mod dummy;
mod former_venue;
mod marking;
mod mentions;
mod metadata;
mod old_name;
mod proof;
mod residue;
mod response;
mod review_marks;
mod spelling;
mod stray;
mod typesetting;

#[cfg(test)]
mod tests;

use super::{Check, Checked, Family, Flag, Rule, Scope, Tag};
use crate::identity::Signs;
use crate::paper::{Paper, Source, Surface};
use crate::severity::Severity::{self, Error, Note, Warning};
use crate::text::Span;
use crate::venue::Stage;

pub const FAMILY: Family = Family {
    id: "debris",
    title: "debris",
    manual: include_str!("../../../checks/rules/debris.md"),
    tags: &[Tag::NeedsOcr, Tag::Sweep],
    rules: &[
        rule("debris/blinding", Error, blinding::check),
        rule("debris/mentions", Note, mentions::check).tagged(&[Tag::OptIn, Tag::LastLook]),
        rule("debris/anonymous-url", Error, anonymous_url::check),
        rule("debris/review-marks", Error, review_marks::check),
        rule("debris/metadata", Error, metadata::check),
        rule("debris/authors", Error, authors::check),
        Rule::new("debris/draft", Error, Scope::EachFile, draft::check).tagged(&[Tag::Broken]),
        Rule::new("debris/doubled", Error, Scope::EachFile, doubled::check).tagged(&[Tag::Broken]),
        Rule::new(
            "debris/typesetting",
            Error,
            Scope::EachFile,
            typesetting::check,
        )
        .tagged(&[Tag::Broken]),
        Rule::new(
            "debris/former-venue",
            Warning,
            Scope::EachFile,
            former_venue::check,
        )
        .with_archives(former_venue::in_archive)
        .only_at(Stage::Submission),
        Rule::new("debris/proof", Warning, Scope::EachFile, proof::check),
        Rule::new("debris/old-name", Warning, Scope::Paper, old_name::check),
    ],
};

const fn rule(id: &'static str, severity: Severity, check: fn(&Check<'_>) -> Checked) -> Rule {
    Rule::new(id, severity, Scope::EachFile, check).only_at(Stage::CameraReady)
}

/// The surfaces that hold words. Metadata and links have rules of their own, and a reader cannot
/// open old revisions.
fn worded(paper: &Paper) -> impl Iterator<Item = Surface<'_>> {
    paper.surfaces().filter(|surface| {
        !matches!(
            surface.source(),
            Source::Metadata | Source::FigureMetadata | Source::Link | Source::Revision
        )
    })
}

/// Words that should have gone, and the signs for that.
struct Leftover<'a> {
    span: Span<'a>,
    message: &'static str,
    signs: Signs,
    /// Whether it is what nobody prints on purpose.
    is_plainly_broken: bool,
}

impl<'a> Leftover<'a> {
    /// `None` if the signs are too weak for a warning.
    fn convincing(span: Span<'a>, message: &'static str, signs: Signs) -> Option<Leftover<'a>> {
        signs.convince().then_some(Leftover {
            span,
            message,
            signs,
            is_plainly_broken: false,
        })
    }

    fn flag(&self, surface: Surface<'_>) -> Flag {
        Flag::on(surface, self.span, self.message).weighed(&self.signs)
    }
}
