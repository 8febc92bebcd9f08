//! What the conference system holds of a submission.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::audit::Audit;
use crate::identity::People;
use crate::rules::NameSource;
use crate::text::words;

/// One submission in the conference system's export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its title.
    pub title: Option<String>,
    /// Its abstract.
    pub summary: Option<String>,
    /// Its authors.
    pub people: People,
    /// Its track.
    pub track: Option<String>,
    /// Withdrawn, rejected or never submitted, so no file is expected.
    pub is_inactive: bool,
    /// Other names that its file may go by, such as OpenReview's forum id.
    pub aliases: Vec<String>,
}

/// By submission id.
pub type Listings = BTreeMap<String, Listing>;

impl Listing {
    /// The audit, told all that is listed.
    pub fn inform(&self, mut audit: Audit) -> Audit {
        audit.track = self.track.clone().or(audit.track);
        let settings = &mut audit.settings;
        settings.look_for(&self.people, NameSource::Export);
        settings.authors.clone_from(&self.people.authors);
        settings.title.clone_from(&self.title);
        settings.summary.clone_from(&self.summary);
        audit
    }

    /// Adds what another row or export says of the same submission.
    pub fn take_in(&mut self, other: Listing) {
        self.title = self.title.take().or(other.title);
        self.summary = self.summary.take().or(other.summary);
        self.track = self.track.take().or(other.track);
        self.is_inactive |= other.is_inactive;
        self.people.take_in(other.people);
        self.aliases.extend(other.aliases);
    }
}

/// Turns "Industry Track" into the profile's `industrial`. A track that the profile lacks is
/// left out, and returned.
pub fn settle_tracks(listings: &mut Listings, audit: &Audit) -> BTreeSet<String> {
    /// "Industry" and "industrial" share this many letters.
    const STEM: usize = 7;
    let choice = audit.choice.as_ref();
    let known = choice.map(|choice| choice.tracks()).unwrap_or_default();
    let default = choice.and_then(|choice| choice.load(None).ok()?.track);
    let mut unknown = BTreeSet::new();
    for listing in listings.values_mut() {
        let Some(name) = listing.track.take() else {
            continue;
        };
        let folded = words::fold(&name);
        let stem = |track: &str| words::fold(track).chars().take(STEM).collect::<String>();
        let named = known.iter().filter(|track| folded.contains(&stem(track)));
        // "Industrial Research Track" names the default track too, but says more.
        let best = named.min_by_key(|track| {
            (
                words::fold(track) != folded,
                default.as_deref() == Some(**track),
            )
        });
        listing.track = best.map(|track| track.to_string());
        if listing.track.is_none() && (choice.is_none() || !known.is_empty()) {
            unknown.insert(name);
        }
    }
    unknown
}
