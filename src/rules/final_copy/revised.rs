//! What changed between the reviewed version and the final one, each with its appendix.

use super::pasted;
use crate::paper::{Exhibit, Paper, Part, Role, Section};
use crate::rules::{Check, Detail};
use crate::text::{likeness, words};

/// The share of its words that a caption keeps from one version to the next. It may have grown.
const SAME_CAPTION: f32 = 0.4;
/// How many characters of a caption are shown.
const SHOWN: usize = 90;

pub struct Version<'a> {
    /// The paper, then any separate appendix.
    pub papers: Vec<&'a Paper>,
    exhibits: Vec<(&'a Paper, &'a Exhibit)>,
}

impl<'a> Version<'a> {
    fn of(papers: Vec<&'a Paper>) -> Version<'a> {
        let exhibits = papers
            .iter()
            .flat_map(|&paper| paper.exhibits.iter().map(move |exhibit| (paper, exhibit)));
        Version {
            exhibits: exhibits.collect(),
            papers,
        }
    }

    /// The reviewed version and the final one, if there is a reviewed one.
    pub fn both(on: &Check<'a>) -> Option<(Version<'a>, Version<'a>)> {
        let new = || Version::of(on.files().map(|file| file.paper).collect());
        (!on.submitted.is_empty()).then(|| (Version::of(on.submitted.to_vec()), new()))
    }

    fn appendix_page(&self) -> Option<usize> {
        let separate = (self.papers.len() > 1).then_some(1);
        self.papers[0].first_page_of(Part::Appendix).or(separate)
    }

    /// Whether it has a section's title or its opening, wherever that now stands.
    fn has(&self, section: &Section, home: &Paper) -> bool {
        /// This many letters of a paragraph tell it from all others.
        const OPENING: usize = 80;
        let title = words::fold(&section.title);
        let mut sections = self.papers.iter().flat_map(|paper| &paper.sections);
        if sections.any(|other| words::fold(&other.title) == title) {
            return true;
        }
        let mut contents = home.contents(section).iter();
        let Some(first) = contents.find(|passage| passage.role == Role::Prose) else {
            return false;
        };
        let opening: String = words::fold(first.text.as_str())
            .chars()
            .take(OPENING)
            .collect();
        let mut prose = self
            .papers
            .iter()
            .flat_map(|paper| paper.with_role(Role::Prose));
        opening.len() >= OPENING
            && prose.any(|other| words::fold(other.text.as_str()).contains(&opening))
    }

    /// Its exhibits paired off with another version's, by their indices, the most alike captions
    /// first. Numbers shift, so words are compared.
    fn exhibits_shared_with(&self, other: &Version<'_>) -> Vec<(usize, usize)> {
        let mut weighed = Vec::new();
        for (a, (paper, own)) in self.exhibits.iter().enumerate() {
            for (b, (their_paper, theirs)) in other.exhibits.iter().enumerate() {
                let likeness =
                    likeness::of_words(paper.caption(own), their_paper.caption(theirs), 1);
                if own.kind == theirs.kind && likeness > SAME_CAPTION {
                    weighed.push((likeness, a, b));
                }
            }
        }
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        for (_, a, b) in weighed {
            if pairs.iter().all(|&(own, theirs)| own != a && theirs != b) {
                pairs.push((a, b));
            }
        }
        pairs
    }

    /// Its sections and exhibits that another version lacks, each with its page. An appendix that
    /// the other lacks altogether is one thing.
    fn beyond(&self, other: &Version<'_>) -> Vec<(String, usize)> {
        let is_compared = |paper: &Paper, part| {
            let is_appended = part == Part::Appendix || !std::ptr::eq(paper, self.papers[0]);
            !is_appended || other.appendix_page().is_some()
        };
        let mut found = Vec::new();
        for &paper in &self.papers {
            let sections = paper.sections.iter().filter(|section| {
                section.level <= 2 && is_compared(paper, section.part) && !other.has(section, paper)
            });
            found.extend(sections.map(|section| {
                (
                    paper.heading(section).as_str().to_owned(),
                    section.place.page,
                )
            }));
        }
        let shared = self.exhibits_shared_with(other);
        for (at, (paper, exhibit)) in self.exhibits.iter().enumerate() {
            if is_compared(paper, exhibit.part) && shared.iter().all(|pair| pair.0 != at) {
                let caption = words::shorten(paper.caption(exhibit).as_str(), SHOWN);
                found.push((caption, exhibit.place.page));
            }
        }
        let lone_appendix = self
            .appendix_page()
            .filter(|_| other.appendix_page().is_none());
        found.extend(lone_appendix.map(|page| ("an appendix".to_owned(), page)));
        found
    }
}

/// The title, sections and exhibits that one version has and the other has not.
pub fn changes(old: &Version<'_>, new: &Version<'_>) -> Vec<Detail> {
    let titles = old.papers[0].title().zip(new.papers[0].title());
    let retitled = titles
        .and_then(|(old, new)| pasted::difference(old.as_str(), new.as_str()))
        .map(|found| Detail::new("title changed", None, found.diff, Some(1)));
    let added = new.beyond(old).into_iter();
    let removed = old.beyond(new).into_iter();
    retitled
        .into_iter()
        .chain(added.map(|(text, page)| Detail::new("added", None, text, Some(page))))
        .chain(removed.map(|(text, _)| Detail::new("removed", None, text, None)))
        .collect()
}
