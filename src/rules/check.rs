//! All that a rule may look at.

use super::{File, Input, LinkChecker, Settings, Skip};
use crate::numbers::trace::Trace;
use crate::numbers::trace::stale::Snapshot;
use crate::paper::Paper;
use crate::severity::Confidence;
use crate::supplement::Searched;
use crate::text::{Cue, Lexicon, Span};
use crate::venue::{PageLimit, Provenance, Stage, Venue};

/// The same, for one supplementary archive.
pub struct ArchiveCheck<'a> {
    pub archive: &'a Searched,
    pub venue: Option<&'a Venue>,
    pub settings: &'a Settings,
    pub lexicon: &'a Lexicon,
}

#[derive(Clone, Copy)]
pub struct Check<'a> {
    /// The file that the rule is run on, and its model.
    pub file: &'a File<'a>,
    pub paper: &'a Paper,
    pub main: &'a File<'a>,
    pub appendix: Option<&'a File<'a>>,
    /// The version that was reviewed, then its appendix.
    pub submitted: &'a [&'a Paper],
    /// The numbers of the paper and its appendix, and those of an earlier build or else of the reviewed version.
    pub trace: &'a Trace<'a>,
    pub earlier_numbers: Option<&'a Snapshot>,
    pub venue: Option<&'a Venue>,
    pub settings: &'a Settings,
    pub lexicon: &'a Lexicon,
    pub links: Option<&'a dyn LinkChecker>,
    /// The names that the supplements give away.
    pub leaked: &'a [String],
}

impl<'a> Check<'a> {
    pub fn files(&self) -> impl Iterator<Item = &'a File<'a>> + Clone + use<'a> {
        [Some(self.main), self.appendix].into_iter().flatten()
    }

    /// Whether the rule is being run on supplementary material.
    pub fn is_on_supplement(&self) -> bool {
        !std::ptr::eq(self.file, self.main) || self.paper.is_supplement()
    }

    /// The first match of a word list in the writing of either file.
    pub fn mention(&self, cue: Cue) -> Option<Span<'a>> {
        self.files().find_map(|file| file.paper.mention(cue))
    }

    pub fn known_venue(&self) -> Result<&'a Venue, Skip> {
        self.venue.ok_or(Input::Venue.into())
    }

    pub fn require_experiments(&self) -> Result<(), Skip> {
        if self.files().any(File::has_experiments) {
            Ok(())
        } else {
            Err("the paper reports no experiments".into())
        }
    }

    pub fn require_serving(&self) -> Result<(), Skip> {
        let title = self.paper.title().into_iter();
        let mut summary = title.chain(self.paper.abstract_paragraphs());
        if summary.any(|text| text.has(Cue::Serving)) {
            Ok(())
        } else {
            Err("the paper is not about serving".into())
        }
    }

    /// How sure it is that a fact holds for this paper.
    pub fn confidence_in(&self, fact: Provenance) -> Confidence {
        Confidence::sure_unless(!self.venue.is_some_and(|venue| venue.binds(fact)))
    }

    /// A limit below the venue's own marks a workshop that borrows the kit, and may not ask for all
    /// that the main track does.
    pub fn is_workshop(&self) -> bool {
        let venues = self
            .venue
            .and_then(|venue| venue.page_limit(Stage::Submission));
        self.settings
            .page_limit
            .zip(venues)
            .is_some_and(|(given, venues)| given < venues.pages)
    }

    pub fn page_limit(&self) -> Option<PageLimit> {
        self.settings.limit_at(self.venue)
    }

    /// Whether company names may stay, as on an industrial track.
    pub fn organisations_may_show(&self) -> bool {
        self.venue
            .and_then(|venue| venue.profile.anonymity.organisations_may_show.as_ref())
            .is_some_and(|fact| fact.value)
    }
}
