//! Sections, what each is by its title, and the part of the paper that it belongs to.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::BlockId;
use crate::geometry::Place;
use crate::text::{Cue, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// Title, authors and whatever else comes before the first section, the abstract aside.
    Front,
    Abstract,
    Body,
    /// Acknowledgements and the statements that follow the last main section.
    Statement,
    References,
    Appendix,
    Checklist,
}

/// What a section is by its title. Venue profiles use these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SectionKind {
    Main,
    Abstract,
    Limitations,
    Acknowledgements,
    Ethics,
    Impact,
    Reproducibility,
    AiUse,
    /// Author contributions, data availability, competing interests.
    Declaration,
    References,
    Appendix,
    Checklist,
}

const BY_TITLE: [(Cue, SectionKind); 11] = [
    (Cue::AbstractHeading, SectionKind::Abstract),
    (Cue::ChecklistHeading, SectionKind::Checklist),
    (Cue::ReferencesHeading, SectionKind::References),
    (Cue::AppendixHeading, SectionKind::Appendix),
    (Cue::AcknowledgementsHeading, SectionKind::Acknowledgements),
    (Cue::LimitationsHeading, SectionKind::Limitations),
    (Cue::ImpactHeading, SectionKind::Impact),
    (Cue::EthicsHeading, SectionKind::Ethics),
    (Cue::ReproducibilityHeading, SectionKind::Reproducibility),
    (Cue::AiUseHeading, SectionKind::AiUse),
    (Cue::DeclarationHeading, SectionKind::Declaration),
];

impl SectionKind {
    /// The word list of its titles.
    pub fn cue(self) -> Option<Cue> {
        BY_TITLE
            .into_iter()
            .find(|(_, kind)| *kind == self)
            .map(|(cue, _)| cue)
    }

    pub(super) fn of(title: &Text) -> SectionKind {
        let mut kinds = BY_TITLE.into_iter();
        kinds
            .find(|&(cue, kind)| kind.is_named_by(title, cue))
            .map_or(SectionKind::Main, |(_, kind)| kind)
    }

    fn is_named_by(self, title: &Text, cue: Cue) -> bool {
        let Some(name) = title.all().find(cue).filter(|name| name.start == 0) else {
            return false;
        };
        let rest = &title.all().lower()[name.end..];
        if rest.is_empty() || self == SectionKind::Appendix {
            return true;
        }
        // "Limitations and Future Work" is a statement, and "Limitations and Conclusion" is not.
        let goes_on = [" and ", " & ", ", "]
            .iter()
            .any(|link| rest.starts_with(link));
        self.is_statement() && goes_on && !rest.contains("conclu")
    }

    pub fn is_statement(self) -> bool {
        use SectionKind::*;
        matches!(
            self,
            Limitations
                | Acknowledgements
                | Ethics
                | Impact
                | Reproducibility
                | AiUse
                | Declaration
        )
    }

    /// Whether no main section can follow it.
    pub(super) fn ends_body(self) -> bool {
        matches!(
            self,
            SectionKind::References | SectionKind::Appendix | SectionKind::Checklist
        )
    }
}

#[derive(Clone, Debug)]
pub struct Section {
    pub number: Option<String>,
    pub title: String,
    /// 1 for a section, 2 for a subsection.
    pub level: usize,
    pub kind: SectionKind,
    pub part: Part,
    pub place: Place,
    pub block: BlockId,
    /// Whether its heading starts a paragraph, as "Abstract." may.
    pub is_run_in: bool,
    /// Its heading and all that stands under it.
    pub passages: Range<usize>,
}

impl Section {
    /// "§3.1", "Appendix B", or its title.
    pub fn label(&self) -> String {
        match &self.number {
            Some(number) if self.part == Part::Appendix => format!("Appendix {number}"),
            Some(number) => format!("§{number}"),
            None => self.title.clone(),
        }
    }
}
