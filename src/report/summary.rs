//! The sentences that every format for people shares.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{FamilyStatus, Finding, Report, RuleReport};
use crate::paper::Source;
use crate::rules::{self, Detail, Family, Input, Skip, Tag};
use crate::severity::Severity;
use crate::text::words;
use crate::unread::UnreadKind;
use crate::venue::Stage;

pub const SKIM_TITLE: &str = "To a reviewer who skims";

#[derive(Serialize)]
pub struct FamilyLine {
    pub id: &'static str,
    pub title: &'static str,
    pub status: FamilyStatus,
    pub remark: String,
    /// Whether the remark says more than how much was found.
    pub has_reason: bool,
}

/// "2 errors, 1 warning". All that one rule found at one severity is one cause, and counts once.
fn tally<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<String> {
    let causes: BTreeSet<(Severity, &str)> = findings
        .map(|finding| (finding.severity, finding.rule.as_str()))
        .collect();
    let count = |severity: Severity| {
        (
            causes.iter().filter(|(own, _)| *own == severity).count(),
            severity,
        )
    };
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(count)
        .into_iter();
    counts
        .filter(|(count, _)| *count > 0)
        .map(|(count, severity)| words::count(count, &severity.to_string()))
        .collect()
}

impl Report {
    /// The venue and stage assumed.
    pub(crate) fn assumptions(&self) -> String {
        format!("{}, {} stage", self.venue_note, self.stage)
    }

    /// A line for each family that belongs to the stage and was not left out.
    pub(super) fn family_lines(&self) -> Vec<FamilyLine> {
        rules::FAMILIES
            .iter()
            .filter_map(|family| self.family_line(family))
            .collect()
    }

    fn family_line(&self, family: &Family) -> Option<FamilyLine> {
        let status = self
            .families
            .get(family.id)
            .copied()
            .unwrap_or(FamilyStatus::Skipped);
        let mut of_stage = self
            .rules_of(family.id)
            .filter(|rule| !matches!(rule.skip, Some(Skip::OtherStage(_) | Skip::NoArchive)))
            .peekable();
        of_stage.peek()?;
        // The line says why a family was skipped, and always how the page budget and the references stand.
        let telling = of_stage.find(|rule| {
            status == FamilyStatus::Skipped
                || rules::is_tagged(&rule.id, Tag::PageBudget)
                || rules::is_tagged(&rule.id, Tag::Headline) && rule.skip != Some(Skip::NotSelected)
        });
        let is_left_out = telling
            .is_some_and(|rule| matches!(rule.skip, Some(Skip::NotSelected | Skip::NoPaper)));
        let found = tally(self.findings_of(family.id)).join(", ");
        if is_left_out && found.is_empty() {
            return None;
        }
        let reason = telling
            .and_then(|rule| rule.reason.as_deref())
            .unwrap_or_default();
        let remarks: Vec<&str> = [reason, &found]
            .into_iter()
            .filter(|remark| !remark.is_empty())
            .collect();
        // "Pass" would say that its main question was looked into.
        let is_unchecked = status == FamilyStatus::Pass
            && telling
                .and_then(|rule| rule.skip.as_ref())
                .is_some_and(|skip| *skip != Skip::Lacks(Input::Identities));
        Some(FamilyLine {
            id: family.id,
            title: family.title,
            status: if is_unchecked {
                FamilyStatus::Skipped
            } else {
                status
            },
            remark: remarks.join("; "),
            has_reason: !reason.is_empty(),
        })
    }

    /// The verdict with the counts, and with whatever was left unchecked.
    pub fn headline(&self) -> String {
        format!("{}{}", self.verdict.name(), self.verdict_remark())
    }

    /// What follows the verdict in the headline.
    pub(super) fn verdict_remark(&self) -> String {
        let counts = self.counts();
        let colon = if counts.is_empty() { "" } else { ": " };
        format!("{colon}{counts}{}", self.caveats_in_brackets())
    }

    pub(super) fn caveats_in_brackets(&self) -> String {
        let caveats = self.caveats();
        if caveats.is_empty() {
            caveats
        } else {
            format!(" ({caveats})")
        }
    }

    /// "2 errors, 1 warning".
    pub(super) fn counts(&self) -> String {
        let findings = self.findings.iter();
        tally(findings.filter(|finding| finding.severity != Severity::Note)).join(", ")
    }

    /// Whatever was left unchecked or let pass.
    pub(crate) fn caveats(&self) -> String {
        let unread = |kind| self.unread.iter().filter(|unread| unread.is(kind)).count();
        let left_out = self
            .rules
            .iter()
            .filter(|rule| rule.skip == Some(Skip::NotSelected))
            .count();
        let denied = self
            .findings
            .iter()
            .filter(|finding| finding.denied)
            .count();
        let apart = [
            UnreadKind::Page,
            UnreadKind::Image,
            UnreadKind::Supplement,
            UnreadKind::Contents,
        ];
        let others = self
            .unread
            .iter()
            .filter(|unread| !apart.iter().any(|&kind| unread.is(kind)));
        let counted = [
            (denied, "warning", "denied"),
            (self.waived.len(), "finding", "waived"),
            (unread(UnreadKind::Page), "page", "not read"),
            (unread(UnreadKind::Image), "image", "not read for text"),
            (unread(UnreadKind::Supplement), "supplement", "not opened"),
            (others.count(), "other part", "not read"),
            (left_out, "rule", "left out"),
        ];
        let mut caveats: Vec<String> = counted
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, state)| format!("{} {state}", words::count(count, noun)))
            .collect();
        caveats.extend(
            (unread(UnreadKind::Contents) > 0)
                .then(|| "pictures or compressed data in the supplement not read".into()),
        );
        caveats.extend(
            self.is_budget_unchecked()
                .then(|| "page budget not checked".into()),
        );
        caveats.extend(self.is_idle().then(|| {
            format!(
                "no rule ran: are those selected meant for the {} stage?",
                self.stage
            )
        }));
        caveats.extend(
            (self.venue.is_none() && !self.supplement_only)
                .then(|| "the venue's rules not checked".into()),
        );
        caveats.extend(
            self.supplement_only
                .then(|| "a supplement alone: the rules for papers were skipped".into()),
        );
        caveats.extend(self.question.clone());
        caveats.join("; ")
    }

    /// What was not read, with the pages of one cause together.
    pub(crate) fn unread_lines(&self) -> Vec<String> {
        let causes = self
            .unread
            .chunk_by(|a, b| (&a.file, &a.what, &a.reason) == (&b.file, &b.what, &b.reason));
        causes
            .map(|same| {
                let what = if same[0].is(UnreadKind::Image) {
                    words::count(same.len(), "image")
                } else {
                    same[0].what.clone()
                };
                let pages = pages(same.iter().filter_map(|unread| unread.page));
                let parts = [
                    same[0].file.clone(),
                    if same[0].is(UnreadKind::Page) && !pages.is_empty() {
                        String::new()
                    } else {
                        what
                    },
                    pages,
                ];
                format!(
                    "{}: {}",
                    parts
                        .into_iter()
                        .filter(|part| !part.is_empty())
                        .collect::<Vec<_>>()
                        .join(", "),
                    same[0].reason
                )
            })
            .collect()
    }

    /// The titled lists of things looked for that sum up how ready the paper is for its stage.
    pub(super) fn readiness(&self) -> Vec<(&'static str, &RuleReport)> {
        self.lists(None)
    }

    /// How the paper reads to a reviewer who skims. A step that was not found may only have been missed, so it is left out.
    pub(super) fn skim(&self) -> Vec<(&'static str, Vec<&Detail>)> {
        let lists = self
            .lists(Some(Stage::Submission))
            .into_iter()
            .filter(|_| self.stage.is_anonymous());
        let sure = lists.map(|(title, rule)| {
            let is_warned = self
                .findings_of(&rule.id)
                .any(|finding| finding.severity != Severity::Note);
            (
                title,
                rule.details
                    .iter()
                    .filter(|detail| detail.ok != Some(false) || is_warned)
                    .collect::<Vec<_>>(),
            )
        });
        sure.filter(|(_, details)| !details.is_empty()).collect()
    }

    fn lists(&self, stage: Option<Stage>) -> Vec<(&'static str, &RuleReport)> {
        let title = |rule: &RuleReport| {
            Some(
                rules::by_id(&rule.id)?
                    .readiness
                    .filter(|list| list.stage == stage)?
                    .title,
            )
        };
        let with_details = self.rules.iter().filter(|rule| !rule.details.is_empty());
        with_details
            .filter_map(|rule| Some((title(rule)?, rule)))
            .collect()
    }
}

/// "page 3", "pages 2, 5 and 4 more".
pub fn pages(numbers: impl Iterator<Item = usize>) -> String {
    const SHOWN: usize = 8;
    let numbers: BTreeSet<usize> = numbers.collect();
    let listed = words::list_some(numbers.iter(), SHOWN);
    match numbers.len() {
        0 => String::new(),
        1 => format!("page {listed}"),
        _ => format!("pages {listed}"),
    }
}

impl Finding {
    /// Where it hides, unless it is in plain sight.
    pub(crate) fn surface(&self) -> Option<&'static str> {
        Some(match self.source {
            Source::Text | Source::Layout => return None,
            Source::Link => "link target",
            Source::Metadata => "document metadata",
            Source::FigureMetadata => "figure metadata",
            Source::Annotation => "comment",
            Source::Attachment => "attachment",
            Source::Bookmark => "bookmark",
            Source::Revision => "earlier revision",
            Source::Hidden => "hidden text",
            Source::Image => "text in an image",
        })
    }
}
