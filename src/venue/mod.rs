//! What each venue asks for, and which venue's template a paper uses.

mod catalog;
mod fact;
mod margins;
mod profile;
mod template;

use serde::{Deserialize, Serialize};

pub use catalog::{Choice, KnownVenue, VenueError, ids, share_kit, venues};
pub use fact::{Fact, Provenance};
pub use profile::{AppendixPlace, CitationStyle, Gaps, Geometry, Profile, Required, SectionPlace};
pub use template::{Mode, Template, differences};

use crate::paper::Paper;

/// The point in a paper's life at which it is checked. It is never guessed from the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// An anonymous copy for review.
    #[default]
    Submission,
    /// The version for the proceedings.
    CameraReady,
    /// An anonymous revision during the discussion with reviewers, which may have its own page
    /// limit.
    Rebuttal,
}

impl Stage {
    pub(crate) fn is_anonymous(self) -> bool {
        self != Stage::CameraReady
    }

    /// Whether what is asked at `other` is asked at this stage too. A rebuttal is held to all that
    /// a submission is.
    pub(crate) fn is_held_to(self, other: Stage) -> bool {
        self == other || (self, other) == (Stage::Rebuttal, Stage::Submission)
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Stage::Submission => "submission",
            Stage::Rebuttal => "rebuttal",
            Stage::CameraReady => "camera-ready",
        })
    }
}

/// The profile that a paper is judged by, and how it was chosen.
#[derive(Clone, Debug)]
pub struct Venue {
    pub id: String,
    pub profile: Profile,
    pub track: Option<String>,
    /// Told from the PDF rather than given.
    pub is_guessed: bool,
    /// Why the profile may not be the paper's own. No fact of a doubted profile fails a paper.
    pub doubt: Option<String>,
    /// The venue's other cycles, if nothing says which is the paper's.
    pub rival_cycles: Vec<Profile>,
}

impl Venue {
    /// The venue that a paper's template suggests.
    pub fn guess(template: &Template, track: Option<&str>) -> Result<Venue, VenueError> {
        let mut venue = Choice::nearest(&template.venue, template.cycle).load(track)?;
        venue.is_guessed = true;
        if template.cycle.is_none() {
            let others = catalog::cycles_of(&template.venue).filter(|id| *id != venue.id);
            let rivals = others.filter_map(|id| Choice::named(id).ok()?.load(track).ok());
            venue.rival_cycles = rivals.map(|rival| rival.profile).collect();
        }
        if template.by_layout_only {
            venue.doubt = Some(UNNAMED.into());
        } else if template.cycle.is_none()
            && template.mode == Mode::Preprint
            && !venue.profile.signs.has_no_cycles
        {
            venue.doubt = Some(NO_YEAR.into());
        }
        Ok(venue)
    }

    /// The newest cycle of a venue.
    pub fn newest(venue: &str) -> Option<Venue> {
        Choice::named(venue).ok()?.load(None).ok()
    }

    /// What a venue that only the paper's measures suggest would be, if the user named it.
    pub fn confirmed(&self) -> Option<Venue> {
        (self.doubt.as_deref() == Some(UNNAMED)).then(|| Venue {
            doubt: None,
            is_guessed: false,
            rival_cycles: Vec::new(),
            ..self.clone()
        })
    }

    pub fn sets_no_limit(&self) -> bool {
        self.profile
            .pages
            .unlimited
            .as_ref()
            .is_some_and(|fact| fact.value)
    }

    pub fn page_limit(&self, stage: Stage) -> Option<PageLimit> {
        let pages = &self.profile.pages;
        if let Some(fact) = stated_at(pages, stage) {
            let unsure =
                (!fact.confidence.is_sure()).then_some(LimitDoubt::Source(fact.confidence));
            let allows_more = |cycle: &Profile| {
                stated_at(&cycle.pages, stage).is_some_and(|other| other.value > fact.value)
            };
            let no_year = self
                .rival_cycles
                .iter()
                .any(allows_more)
                .then(|| NO_YEAR.to_owned());
            return Some(PageLimit {
                pages: fact.value.get(),
                doubt: unsure.or_else(|| self.doubt.clone().or(no_year).map(LimitDoubt::Venue)),
                is_stated: true,
            });
        }
        let (fact, doubt) = match &pages.published {
            Some(published) if stage == Stage::CameraReady => {
                (published, LimitDoubt::FromPublishedPapers)
            }
            _ => (pages.submission.as_ref()?, LimitDoubt::FromReview(stage)),
        };
        Some(PageLimit {
            pages: fact.value.get(),
            doubt: Some(doubt),
            is_stated: false,
        })
    }

    /// Whether a fact of this confidence may fail a paper.
    pub fn binds(&self, confidence: Provenance) -> bool {
        self.doubt.is_none() && confidence.is_sure()
    }
}

/// Tells the template from every sign that the paper gives.
pub fn template_of(paper: &Paper, given: Option<&Venue>) -> Option<Template> {
    template::tell(paper, given.map(|venue| &venue.profile))
}

/// A limit on the body's pages.
pub struct PageLimit {
    pub pages: usize,
    pub doubt: Option<LimitDoubt>,
    /// Whether someone set it, or it only stands in for a limit that is unknown.
    pub is_stated: bool,
}

impl PageLimit {
    pub fn given(pages: usize) -> PageLimit {
        PageLimit {
            pages,
            doubt: None,
            is_stated: true,
        }
    }

    /// What goes after "ends on page 9".
    pub fn beside_page(&self) -> String {
        if self.is_stated {
            format!(" of {}", self.pages)
        } else {
            format!("; up to {} are known to be allowed", self.pages)
        }
    }
}

/// Why a page limit may not hold for a paper. Batch folders store it, so a variant keeps its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LimitDoubt {
    /// The venue did not say so itself.
    Source(Provenance),
    /// The profile may not be the paper's own, for this reason.
    Venue(String),
    /// The camera-ready has no stated limit, and published papers are this long.
    FromPublishedPapers,
    /// This stage has no stated limit, and the submission's stands in.
    FromReview(Stage),
}

const UNNAMED: &str = "nothing in the file names the venue";
const NO_YEAR: &str = "the paper shows no year";

fn stated_at(pages: &profile::Pages, stage: Stage) -> Option<&fact::Fact<std::num::NonZeroUsize>> {
    match stage {
        Stage::Submission => pages.submission.as_ref(),
        Stage::Rebuttal => pages.rebuttal.as_ref(),
        Stage::CameraReady => pages.camera_ready.as_ref(),
    }
}
