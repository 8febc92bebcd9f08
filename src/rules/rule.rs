//! A rule's entry in its family's table.

use super::{ArchiveCheck, Check, Checked, FAMILIES, Family, Flag, Outcome, Remedy, is_named};
use crate::severity::{Severity, Tier};
use crate::venue::Stage;

/// Which files a rule reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The paper, with the appendix at hand. Skipped for a supplement given alone.
    Paper,
    /// The paper and the appendix in turn.
    EachFile,
    /// Each in turn, but nothing in the appendix is an error.
    EachFileLeniently,
    /// Only the supplementary archives.
    Archives,
}

/// What the audit and the reports need to know of a rule. They ask for a tag, and never for an id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    /// It compares with an earlier build.
    AcrossBuilds,
    /// Runs only when a profile, a config or `--select` names it.
    OptIn,
    /// A list to look through, with no verdict. `--verbose` or selecting its family turns it on.
    LastLook,
    /// Reads what stands under a paper's title, which in other PDFs is anything.
    NeedsTitle,
    /// Searches the text in images.
    NeedsOcr,
    /// Asks whether the references exist.
    NeedsCatalogue,
    /// What it saw stands in its family's line of a report.
    Headline,

    /// No paper passes unless it ran or was left out on purpose.
    PageBudget,
    /// Finds text that a venue may have stamped on every file.
    UnseenText,
    /// Says what is left to fix in a scrubbed copy.
    AfterScrub,
    /// What some venues' reviewers expect. Where the venue is unknown, it is a note.
    HouseStyle,
    /// Shows a mistake, and so warns even where a venue makes notes of its family.
    Mistake,
    /// Its errors are what nobody prints on purpose. They fail a paper, and are no ground for rejecting it.
    Broken,
    /// Part of the camera-ready sweep.
    Sweep,
    /// One of its warnings stands for the rest, since one habit mends them all.
    Advice,
    /// Reports for people list its exhibits under one message, and quote none.
    ListsExhibits,
    /// Its evidence is a difference, which is useless when cut short.
    QuotesInFull,
    /// Has so many details that only the open ones are shown.
    ManyDetails,
    /// Its details are shown only where it has more than a note to give.
    DetailsOfWarning,
}

pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// The only stage at which it runs.
    pub stage: Option<Stage>,
    pub scope: Scope,
    pub check: fn(&Check<'_>) -> Checked,
    /// What it does with each supplementary archive.
    pub on_archive: Option<fn(&ArchiveCheck<'_>) -> Checked>,
    tags: &'static [Tag],
    pub tiers: Tiers,
    /// Set if its details sum up how ready a paper is.
    pub readiness: Option<Readiness>,
    /// The fix for a flag, where that depends on where the fault hides.
    remedy_by_flag: fn(&Flag) -> Option<Remedy>,
    /// Its usual fix, where the manual's names the command.
    remedy: Option<fn() -> Remedy>,
}

/// What a chair does about a rule's findings, unless the venue's profile says otherwise.
#[derive(Clone, Copy)]
pub struct Tiers {
    /// For an error that a reviewer meets by reading the paper.
    pub seen_error: Tier,
    pub hidden_error: Tier,
    pub warning: Tier,
}

impl Tiers {
    /// An error needs a new upload, and a warning is the authors' own business.
    pub const ROUTINE: Tiers = Tiers {
        seen_error: Tier::Fix,
        hidden_error: Tier::Fix,
        warning: Tier::Clean,
    };
    pub(super) const WORTH_A_LOOK: Tiers = Tiers {
        warning: Tier::Look,
        ..Tiers::ROUTINE
    };
    /// Venues reject papers for it.
    pub(super) const GROUNDS: Tiers = Tiers {
        seen_error: Tier::Reject,
        hidden_error: Tier::Reject,
        warning: Tier::Look,
    };
    pub(super) const GROUNDS_IF_SEEN: Tiers = Tiers {
        hidden_error: Tier::Fix,
        ..Tiers::GROUNDS
    };
    /// Most papers have a little of it.
    pub(super) const GROUNDS_IF_GROSS: Tiers = Tiers {
        warning: Tier::Clean,
        ..Tiers::GROUNDS
    };
}

/// A list that reports show under a title.
#[derive(Clone, Copy)]
pub struct Readiness {
    pub title: &'static str,
    /// The only stage at which it is shown.
    pub stage: Option<Stage>,
}

impl Rule {
    pub(super) const fn new(
        id: &'static str,
        severity: Severity,
        scope: Scope,
        check: fn(&Check<'_>) -> Checked,
    ) -> Rule {
        Rule {
            id,
            severity,
            stage: None,
            scope,
            check,
            on_archive: None,
            tags: &[],
            tiers: Tiers::ROUTINE,
            readiness: None,
            remedy_by_flag: |_| None,
            remedy: None,
        }
    }

    /// A rule that reads no paper.
    pub(super) const fn for_archives(
        id: &'static str,
        severity: Severity,
        check: fn(&ArchiveCheck<'_>) -> Checked,
    ) -> Rule {
        Rule::new(id, severity, Scope::Archives, |_| Outcome::of([])).with_archives(check)
    }

    pub(super) const fn with_archives(self, check: fn(&ArchiveCheck<'_>) -> Checked) -> Rule {
        Rule {
            on_archive: Some(check),
            ..self
        }
    }

    pub(super) const fn only_at(self, stage: Stage) -> Rule {
        Rule {
            stage: Some(stage),
            ..self
        }
    }

    pub(super) const fn tagged(self, tags: &'static [Tag]) -> Rule {
        Rule { tags, ..self }
    }

    pub(super) const fn tiered(self, tiers: Tiers) -> Rule {
        Rule { tiers, ..self }
    }

    pub(super) const fn listed_as(self, title: &'static str) -> Rule {
        Rule {
            readiness: Some(Readiness { title, stage: None }),
            ..self
        }
    }

    /// Its list is of no use once the paper is accepted.
    pub(super) const fn listed_for_review_as(self, title: &'static str) -> Rule {
        Rule {
            readiness: Some(Readiness {
                title,
                stage: Some(Stage::Submission),
            }),
            ..self
        }
    }

    pub(super) const fn remedied(self, remedy: fn() -> Remedy) -> Rule {
        Rule {
            remedy: Some(remedy),
            ..self
        }
    }

    pub(super) const fn remedied_by(self, remedy_by_flag: fn(&Flag) -> Option<Remedy>) -> Rule {
        Rule {
            remedy_by_flag,
            ..self
        }
    }

    fn family(&self) -> Option<&'static Family> {
        FAMILIES
            .into_iter()
            .find(|family| is_named(self.id, family.id))
    }

    pub fn is(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
            || self
                .family()
                .is_some_and(|family| family.tags.contains(&tag))
    }

    pub fn runs_at(&self, stage: Stage) -> bool {
        self.stage.is_none_or(|own| stage.is_held_to(own))
    }

    /// Its section of the manual, without the heading.
    pub fn explanation(&self) -> &'static str {
        let manual = self.family().map_or("", |family| family.manual);
        let own = |section: &'static str| {
            section
                .strip_prefix(self.id)
                .filter(|rest| rest.starts_with(['\r', '\n']))
        };
        manual
            .split("\n## ")
            .find_map(own)
            .unwrap_or_default()
            .trim()
    }

    /// The explanation's first line.
    pub fn summary(&self) -> &'static str {
        self.explanation().lines().next().unwrap_or_default()
    }

    /// The manual's fix.
    pub fn help(&self) -> String {
        let fix = self
            .explanation()
            .split_once("**Fix.**")
            .map_or("", |(_, fix)| fix);
        fix.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The most particular fix that is known for a flag.
    pub fn remedy_for(&self, flag: &Flag) -> Remedy {
        let particular = flag.remedy.clone().or_else(|| (self.remedy_by_flag)(flag));
        let usual = || {
            self.remedy
                .map_or_else(|| self.help().into(), |remedy| remedy())
        };
        particular.unwrap_or_else(usual)
    }
}
