//! What the conference system holds of a submission.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::audit::Audit;
use crate::text::{pattern, words};

/// One submission in the conference system's export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its title.
    pub title: Option<String>,
    /// Its abstract.
    pub summary: Option<String>,
    /// Its authors' names, in order.
    pub authors: Vec<String>,
    /// Their addresses.
    pub emails: Vec<String>,
    /// Their institutions.
    pub affiliations: Vec<String>,
    /// Its track.
    pub track: Option<String>,
    /// Withdrawn, rejected or never submitted, so no file is expected.
    pub is_inactive: bool,
    /// Other names that its file may go by, such as OpenReview's forum id.
    pub aliases: Vec<String>,
    /// What stands among its authors and could not be read as a name.
    pub doubts: Vec<String>,
}

/// By submission id.
pub type Listings = BTreeMap<String, Listing>;

impl Listing {
    /// The audit, told all that is listed.
    pub fn inform(&self, mut audit: Audit) -> Audit {
        audit.track = self.track.clone().or(audit.track);
        let settings = &mut audit.settings;
        let people = self.authors.iter().chain(&self.emails);
        settings.identities.extend(people.cloned());
        settings.affiliations.clone_from(&self.affiliations);
        settings.authors.clone_from(&self.authors);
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
        add_new(&mut self.authors, other.authors);
        add_new(&mut self.emails, other.emails);
        add_new(&mut self.affiliations, other.affiliations);
        add_new(&mut self.aliases, other.aliases);
        add_new(&mut self.doubts, other.doubts);
    }

    /// Adds every address in a text.
    pub fn add_emails(&mut self, text: &str) {
        let emails = pattern!(r"[\w.+-]+@[\w.-]+\w").find_iter(text);
        add_new(
            &mut self.emails,
            emails.map(|email| email.as_str().to_owned()),
        );
    }

    /// Adds an institution, unless the name says that there is none.
    pub fn add_affiliation(&mut self, name: &str) {
        const NOWHERE: [&str; 8] = [
            "",
            "none",
            "na",
            "independent",
            "independentresearcher",
            "unaffiliated",
            "self",
            "student",
        ];
        if !NOWHERE.contains(&words::fold(name).as_str()) {
            add_new(&mut self.affiliations, [name.trim().to_owned()]);
        }
    }
}

pub(super) fn add_new(list: &mut Vec<String>, items: impl IntoIterator<Item = String>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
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
