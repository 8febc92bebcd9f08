//! One pass over a supplement, keeping only what may name somebody.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::clue::{Form, Identity, Sighting};
use super::content::{PdfAuditor, Reading};
use super::scanner::{Found, Scanner, Search, TellingTrace, Wanted};
use super::{nature, weighing};
use crate::archive::Archive;

/// All that the rules know of a supplement.
pub struct Searched {
    pub name: String,
    /// The bytes that would be uploaded. `None` for a folder.
    pub size: Option<u64>,
    pub members: Vec<Arc<str>>,
    /// The heaviest first.
    pub identities: Vec<Identity>,
    /// The places that may hold a term of `--identity`.
    pub terms: Vec<Sighting>,
    /// The members that hold reviews of the paper.
    pub reviews: Vec<Arc<str>>,
    /// The places of each token.
    pub secrets: Vec<Vec<Sighting>>,
    /// Each trace, with its columns of internal names and a value of each.
    pub traces: Vec<TellingTrace>,
    /// Each member with the reason.
    pub unread: Vec<(String, String)>,
    /// The members with pictures in them, and the data files that may be compressed within.
    pub pictured: Vec<Arc<str>>,
    pub compressed: Vec<Arc<str>>,
}

impl Searched {
    /// The names that are worth looking for in the paper.
    pub fn leaked_names(&self) -> Vec<String> {
        /// A shorter one is a word or an acronym too.
        const SHORTEST: usize = 5;
        let own = self
            .identities
            .iter()
            .filter(|identity| identity.signs.convince() && identity.form != Form::Funding);
        own.map(|identity| identity.name.clone())
            .filter(|name| name.len() >= SHORTEST)
            .collect()
    }

    pub fn litter(&self) -> impl Iterator<Item = &Arc<str>> {
        self.members
            .iter()
            .filter(|member| nature::is_litter(member) || nature::is_history(member))
    }
}

pub fn search(
    archive: &Archive,
    wanted: Wanted<'_>,
    audit_pdf: &PdfAuditor<'_>,
    threads: usize,
) -> io::Result<Searched> {
    let (search, budget) = (Search::new(wanted)?, archive.budget());
    let each = archive.each(&budget, threads, |header, content| {
        let mut reading = Reading {
            search: &search,
            budget: &budget,
            audit_pdf,
            found: Found::default(),
        };
        reading
            .member(None, header, content, 0)
            .map(|()| reading.found)
    })?;
    let mut all = Found::default();
    Scanner::new(&search, &mut all, &archive.base_name().into(), true).name(archive.base_name());
    each.into_iter().for_each(|found| all.take_in(found));

    let mut secrets: BTreeMap<String, Vec<Sighting>> = BTreeMap::new();
    for (token, sighting) in std::mem::take(&mut all.secrets) {
        secrets.entry(token).or_default().push(sighting);
    }
    Ok(Searched {
        name: archive.name.clone(),
        size: archive.packed_size(),
        identities: weighing::weigh(&all, &search.words, wanted.lexicon),
        secrets: secrets.into_values().collect(),
        members: all.members,
        terms: all.terms,
        reviews: all.reviews,
        traces: all.traces,
        unread: all.unread,
        pictured: all.pictured,
        compressed: all.compressed,
    })
}
