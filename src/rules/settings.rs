//! What the user tells the rules.

use super::Ledger;
use crate::identity::People;
use crate::text::words;
use crate::venue::{PageLimit, Stage, Venue};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub stage: Stage,
    pub page_limit: Option<usize>,
    /// Terms that must not show.
    pub identities: Vec<String>,
    /// The authors' institutions, which may also be innocent words of the text.
    pub affiliations: Vec<String>,
    /// The identities and affiliations that the user did not give.
    pub found: Option<FoundNames>,
    /// What the conference system holds.
    pub title: Option<String>,
    pub summary: Option<String>,
    pub authors: Vec<String>,
    pub promises: Option<Ledger>,
}

#[derive(Clone, Debug)]
pub struct FoundNames {
    terms: Vec<String>,
    origin: NameSource,
}

#[derive(Clone, Debug)]
pub enum NameSource {
    /// The conference system's.
    Export,
    /// The LaTeX file of this name.
    Source(String),
}

impl Settings {
    /// Adds people to those who must not show.
    pub fn look_for(&mut self, people: &People, origin: NameSource) {
        let names = people.authors.iter().chain(&people.emails);
        let new: Vec<String> = names
            .filter(|name| !self.identities.contains(name))
            .cloned()
            .collect();
        self.identities.extend_from_slice(&new);
        self.affiliations.extend_from_slice(&people.affiliations);
        let terms = [new, people.affiliations.clone()].concat();
        self.found = (!terms.is_empty()).then_some(FoundNames { terms, origin });
    }

    /// Which terms are looked for, and where they came from.
    pub fn names_looked_for(&self) -> Option<String> {
        let is_found = |term: &&String| {
            self.found
                .as_ref()
                .is_some_and(|found| found.terms.contains(term))
        };
        let given: Vec<&str> = self
            .identities
            .iter()
            .filter(|term| !is_found(term))
            .map(String::as_str)
            .collect();
        let given = (!given.is_empty()).then(|| format!("{} (as given)", given.join(", ")));
        let found = self
            .found
            .as_ref()
            .map(|FoundNames { terms, origin }| match origin {
                // A chair's report may be passed on to those who must not know the authors.
                NameSource::Export => {
                    format!("{} (from the export)", words::count(terms.len(), "name"))
                }
                NameSource::Source(file) => {
                    let (addresses, names): (Vec<&str>, Vec<&str>) = terms
                        .iter()
                        .map(String::as_str)
                        .partition(|term| term.contains('@'));
                    let addresses =
                        (!addresses.is_empty()).then(|| words::count(addresses.len(), "e-mail"));
                    let all: Vec<&str> = names.into_iter().chain(addresses.as_deref()).collect();
                    format!("{} (from {file})", all.join(", "))
                }
            });
        let all: Vec<String> = given.into_iter().chain(found).collect();
        (!all.is_empty()).then(|| format!("looked for {}", all.join(" and ")))
    }
    /// The user's limit, else the venue's.
    pub fn limit_at(&self, venue: Option<&Venue>) -> Option<PageLimit> {
        self.page_limit
            .map(PageLimit::given)
            .or_else(|| venue?.page_limit(self.stage))
    }
}
