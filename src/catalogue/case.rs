//! What the sources know of one entry, and how it then stands. Absence is evidence only where the
//! source is whole.

use super::author::{self, Agreement};
use super::standing::{Doubt, Excuse, Standing};
use super::{
    Answer, ArxivId, Catalogue, CatalogueError, Cited, Publication, Question, keys, series,
};
use crate::identity::account;
use crate::text::title::{self, Title};
use crate::text::words;

/// A title of fewer words may well be that of several works.
const DISTINCT_TITLE: usize = 7;

/// Titles that differ more may be those of two papers.
const VERY_SAME: f32 = 0.95;

/// An entry, and all that has been learnt about it.
pub struct Case<'a> {
    cited: &'a Cited,
    title: Title,
    /// Each with its likeness to the title.
    records: Vec<(f32, Publication)>,
    /// The ids that a whole source does not have.
    void_ids: Vec<String>,
    /// A whole source that should have the title.
    searched: Option<String>,
    obstacle: Option<String>,
    /// Whether a source has the workshops of the named volume too.
    has_side_tracks: bool,
    /// Whether `searched` lacks a service, for the reason in `obstacle`.
    is_partly_searched: bool,
}

impl<'a> Case<'a> {
    pub fn new(cited: &'a Cited) -> Case<'a> {
        Case {
            cited,
            title: Title::new(cited.title.as_deref().unwrap_or_default()),
            records: Vec::new(),
            void_ids: Vec::new(),
            searched: None,
            obstacle: None,
            has_side_tracks: false,
            is_partly_searched: false,
        }
    }

    fn add(&mut self, records: impl IntoIterator<Item = Publication>) {
        /// A preprint may be published so many years later.
        const DELAY: u16 = 2;
        for record in records {
            let likeness = self.title.likeness(&Title::new(&record.title));
            // A later work may take a known title for its opening.
            let delay = if self.cited.is_preprint() { DELAY } else { 1 };
            let is_later = record
                .year
                .zip(self.cited.year)
                .is_some_and(|(real, cited)| real > cited + delay);
            let goes_on = words::fold(&record.title).len() > self.title.forms[0].len()
                && likeness < VERY_SAME;
            if !(is_later && goes_on) || self.has_id_of(&record) {
                self.records.push((likeness, record));
            }
        }
    }

    fn has_id_of(&self, record: &Publication) -> bool {
        self.ids()
            .any(|id| record.arxiv.as_ref() == Some(id) || record.doi.as_ref() == Some(id))
    }

    pub fn consult(&mut self, catalogue: &Catalogue) -> Result<(), CatalogueError> {
        let Cited {
            title: Some(title),
            authors,
            arxiv,
            doi,
            ..
        } = self.cited
        else {
            return Ok(());
        };
        let mut exact = keys::exact(title);
        exact.extend(arxiv.as_deref().map(keys::of_arxiv));
        exact.extend(doi.as_deref().map(keys::of_doi));
        self.add(catalogue.filed_under(&exact)?);
        if self.same_work().is_none() {
            self.add(catalogue.filed_under(&keys::near(title, authors))?);
        }
        if let Some(id) = arxiv
            && ArxivId::parse(id).is_some_and(|id| catalogue.holds_month_of(id))
            && self.owner_of(id).is_none()
        {
            self.void_ids.push(id.clone());
        }
        let volume = series::named_in(self.cited.venue()).zip(self.cited.year);
        self.has_side_tracks |=
            volume.is_some_and(|(series, year)| catalogue.has_side_tracks(series, year));
        self.searched = self.searched.take().or_else(|| self.volume_in(catalogue));
        Ok(())
    }

    /// The volume that the entry names, if the catalogue holds it whole.
    fn volume_in(&self, catalogue: &Catalogue) -> Option<String> {
        let venue = self.cited.venue();
        let (series, year) = (series::named_in(venue)?, self.cited.year?);
        // Papers are often dated by their submission, a year before the volume that they name.
        let numbered = series
            .year_by_number(venue)
            .filter(|numbered| numbered.abs_diff(year) <= 2);
        catalogue.whole_volume(series, numbered.unwrap_or(year))?;
        let papers = catalogue.whole_volume(series, year)?;
        Some(format!("the {papers} papers of {} {year}", series.id))
    }

    fn ids(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        self.cited.arxiv.iter().chain(&self.cited.doi)
    }

    fn owner_of(&self, id: &String) -> Option<&(f32, Publication)> {
        let mut records = self.records.iter();
        records.find(|(_, record)| {
            record.arxiv.as_ref() == Some(id) || record.doi.as_ref() == Some(id)
        })
    }

    pub fn open_ids(&self) -> Vec<Question> {
        let is_open = |id: &&String| self.owner_of(id).is_none() && !self.void_ids.contains(id);
        // An id that cannot exist has a rule of its own, and would spoil a whole request.
        let is_possible = |id: &&String| ArxivId::parse(id).is_some_and(|id| id.flaw().is_none());
        let arxiv = self.cited.arxiv.iter().filter(is_open).filter(is_possible);
        let doi = self.cited.doi.iter().filter(is_open);
        arxiv
            .cloned()
            .map(Question::Arxiv)
            .chain(doi.cloned().map(Question::Doi))
            .collect()
    }

    pub fn open_title(&self) -> Vec<Question> {
        let is_settled = self.same_work().is_some() || self.other_paper().is_some();
        let title = self
            .cited
            .title
            .clone()
            .filter(|_| !is_settled && self.is_scholarly());
        title.map(Question::Title).into_iter().collect()
    }

    /// Whether the services should know it. They do not know web pages, reports and workshops, nor
    /// the submission that an author cites without a name.
    fn is_scholarly(&self) -> bool {
        let venue = self.cited.venue();
        let is_blinded = self
            .cited
            .authors
            .first()
            .is_none_or(|name| account::is_masked(name));
        let is_published = self.cited.gives_pages() && !series::is_side_track(venue);
        !is_blinded
            && (self.cited.is_preprint() || series::named_in(venue).is_some() || is_published)
    }

    pub fn hear(&mut self, question: Question, answer: &Answer) {
        match answer {
            Answer::Known(records) => self.learn(question, records),
            Answer::Partly(records, shut) => {
                self.add(records.iter().cloned());
                if self.searched.is_none() {
                    self.searched = Some("the services that answered".into());
                    self.obstacle = Some(shut.clone());
                    self.is_partly_searched = true;
                }
            }
            Answer::NotChecked(reason) => self.obstacle = Some(reason.clone()),
        }
    }

    fn learn(&mut self, question: Question, records: &[Publication]) {
        self.add(records.iter().cloned());
        match question {
            Question::Title(_) => {
                self.searched
                    .get_or_insert("DBLP, Crossref or arXiv".into());
                self.has_side_tracks = true;
            }
            Question::Arxiv(id) | Question::Doi(id) if records.is_empty() => self.void_ids.push(id),
            _ => {}
        }
    }

    fn agreement(&self, record: &Publication) -> Agreement<'a> {
        Agreement::of(&self.cited.authors, &record.authors)
    }

    fn is_in_cited_series(&self, record: &Publication) -> bool {
        let [ours, theirs] = [self.cited.venue(), &record.venue]
            .map(|venue| series::named_in(venue).map(|series| &series.id));
        ours.is_some() && ours == theirs
    }

    /// Whether a record is the cited work, perhaps under an earlier title.
    fn is_same_work(&self, likeness: f32, record: &Publication) -> bool {
        /// So many shared authors make a kindred title the same paper.
        const TEAM: usize = 3;
        if likeness < title::KINDRED && !self.shares_short_name(record) {
            return false;
        }
        let authors = self.agreement(record);
        let is_same_team = authors.shared >= TEAM
            && authors.strangers.is_empty()
            && authors.shared + 1 >= record.authors.len();
        if likeness >= title::SAME {
            return !authors.is_broken();
        }
        // The same people write other papers with kindred titles, in other places.
        let is_in_volume = self.is_in_cited_series(record) && record.year == self.cited.year;
        let may_be_retitled = is_in_volume || self.cited.is_preprint() || record.is_preprint();
        let is_alike = likeness >= title::NEAR || self.shares_short_name(record);
        may_be_retitled && authors.is_close() && is_alike || is_in_volume && is_same_team
    }

    fn shares_short_name(&self, record: &Publication) -> bool {
        let name = self.cited.title.as_deref().and_then(title::short_name);
        name.is_some() && name == title::short_name(&record.title)
    }

    /// Of several versions, the one that the entry names, or else a published one.
    fn same_work(&self) -> Option<&(f32, Publication)> {
        let same = self
            .records
            .iter()
            .filter(|(likeness, record)| self.is_same_work(*likeness, record));
        same.max_by_key(|(likeness, record)| {
            let is_exact = *likeness >= title::SAME;
            (
                is_exact,
                self.is_in_cited_series(record),
                !record.is_preprint(),
                record.year == self.cited.year,
                likeness.to_bits(),
            )
        })
    }
}

/// The verdict.
impl Case<'_> {
    fn other_paper(&self) -> Option<Doubt> {
        self.ids().find_map(|id| {
            let (likeness, record) = self.owner_of(id)?;
            // A preprint may have any new title, but keeps its authors.
            // A paper's DOI that is cut short may be that of its volume.
            let is_cut = self.cited.doi.as_ref() == Some(id)
                && (record.authors.is_empty()
                    || self.same_work().is_some_and(|(_, own)| {
                        own.doi.as_ref().is_some_and(|doi| doi.starts_with(id))
                    }));
            let is_other = !is_cut
                && *likeness < title::NEAR
                && !self.agreement(record).is_close()
                && !self.shares_short_name(record);
            is_other.then(|| Doubt::OtherPaper {
                id: id.clone(),
                record: record.clone(),
            })
        })
    }

    /// A record of this very title, whose authors are others.
    fn other_authors(&self) -> Option<Doubt> {
        let is_distinct = self
            .cited
            .title
            .as_ref()
            .is_some_and(|title| title.split(' ').count() >= DISTINCT_TITLE);
        let is_meant = |(likeness, record): &&(f32, Publication)| {
            let is_in_volume = self.is_in_cited_series(record) && record.year == self.cited.year;
            let has_id = self.has_id_of(record);
            let shared = self.agreement(record).shared;
            // A talk by one of the authors may have the paper's title.
            if shared == record.authors.len() && !is_in_volume && !has_id {
                return false;
            }
            let is_pinned = is_in_volume || has_id || shared > 0;
            *likeness >= title::SAME && is_pinned || *likeness >= VERY_SAME && is_distinct
        };
        let (_, record) = self
            .records
            .iter()
            .filter(is_meant)
            .max_by_key(|(_, record)| self.agreement(record).shared)?;
        let strangers = self
            .agreement(record)
            .strangers
            .into_iter()
            .map(str::to_owned)
            .collect();
        Some(Doubt::OtherAuthors {
            strangers,
            record: record.clone(),
        })
    }

    /// How the entry's volume differs from the record's.
    fn slip(&self, likeness: f32, record: &Publication) -> Option<String> {
        let (ours, theirs) = (
            series::named_in(self.cited.venue())?,
            series::named_in(&record.venue)?,
        );
        let year = self.cited.year?;
        if likeness < title::SAME {
            return Some("its title differs".into());
        }
        let is_late = record.year.is_some_and(|real| real.abs_diff(year) > 1);
        (ours.id != theirs.id && self.searched.is_some() || ours.id == theirs.id && is_late)
            .then(|| format!("the work is real, but not of {} {year}", ours.id))
    }

    /// Workshop papers are often cited as if they were in the main volume, though not with its pages.
    fn excuse(&self) -> Option<Excuse> {
        const TEAM: f32 = 2.0;
        let excuse = |reason, is_firm| Some(Excuse { reason, is_firm });
        if self.is_partly_searched && !self.cited.is_preprint() {
            return excuse(self.obstacle.clone()?, false);
        }
        if self.has_side_tracks || self.cited.gives_pages() {
            return None;
        }
        let is_same_team = |(_, record): &(f32, Publication)| {
            author::surely_shared(&self.cited.authors, &record.authors) >= TEAM
        };
        let is_known_team = self.records.iter().any(is_same_team);
        let (series, year) = series::named_in(self.cited.venue()).zip(self.cited.year)?;
        if series.has_lookalike(year) {
            return excuse(
                format!(
                    "papers of the side tracks of {} {year} are often cited so",
                    series.id
                ),
                is_known_team,
            );
        }
        excuse(
            "its authors have published together, so it may be a workshop paper".into(),
            false,
        )
        .filter(|_| is_known_team)
    }

    pub fn standing(&self) -> Standing {
        if self.cited.title.is_none() {
            return Standing::NotChecked("its title could not be told".into());
        }
        // A DOI is easily cut at a line's end, so a title and authors that match outrank it.
        let counts =
            |id: &&String| self.cited.doi.as_ref() != Some(id) || self.same_work().is_none();
        let void = self
            .void_ids
            .iter()
            .find(counts)
            .cloned()
            .map(Doubt::NoSuchId);
        if let Some(doubt) = self.other_paper().or(void) {
            return Standing::Doubted(doubt);
        }
        let retitled = || {
            self.ids().find_map(|id| {
                self.owner_of(id)
                    .filter(|(_, record)| self.agreement(record).is_close())
            })
        };
        if let Some((likeness, record)) = self.same_work().or_else(retitled) {
            return Standing::Confirmed {
                record: record.clone(),
                slip: self.slip(*likeness, record),
            };
        }
        if let Some(doubt) = self.other_authors() {
            return Standing::Doubted(doubt);
        }
        let Some(from) = self.searched.clone() else {
            let usual = || match self.cited.venue.as_deref() {
                Some(venue) => format!("no source holds all of “{}”", words::shorten(venue, 50)),
                None => "it names no volume".into(),
            };
            return Standing::NotChecked(self.obstacle.clone().unwrap_or_else(usual));
        };
        let nearest = self
            .records
            .iter()
            .filter(|(likeness, _)| *likeness >= title::KINDRED)
            .max_by_key(|(likeness, _)| likeness.to_bits());
        Standing::Doubted(Doubt::Absent {
            from,
            excuse: self.excuse(),
            nearest: nearest.map(|(_, record)| record.clone()),
        })
    }
}
