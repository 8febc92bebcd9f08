//! Goes through the text of one member, and keeps what may name somebody.

use std::hash::BuildHasher;
use std::io;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::clue::{self, Clue, Form, Sighting, history};
use super::code_words::CodeWords;
use super::sieve::{self, Hit, Sieve, Trigger};
use super::{Nature, front_matter, media, nature, readme, reviews, secret, trace};
use crate::archive;
use crate::identity::spelling;
use crate::text::title::Title;
use crate::text::{Lexicon, words};

/// The names of one form that are kept of a member. One with more is a list of people.
const MOST_PER_MEMBER: usize = 24;
/// The places of given terms that are kept of a member. Most may be a namesake's.
const MOST_TERMS: usize = 400;
const MOST_SECRETS: usize = 200;

/// A member, and its columns that hold internal names, each with an example.
pub type TellingTrace = (Arc<str>, Vec<(String, String)>);

/// What is known before the search.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// The terms that must not show.
    pub identities: &'a [String],
    /// The paper's, by which its own source is told from other documents.
    pub title: Option<&'a Title>,
    pub lexicon: &'a Lexicon,
}

/// What all members share.
pub struct Search<'a> {
    wanted: Wanted<'a>,
    sieve: Sieve,
    pub words: CodeWords,
}

impl Search<'_> {
    pub fn new(wanted: Wanted<'_>) -> io::Result<Search<'_>> {
        let needles: Vec<String> = wanted
            .identities
            .iter()
            .flat_map(|term| spelling::needles(term))
            .collect();
        Ok(Search {
            wanted,
            sieve: Sieve::new(&needles)?,
            words: CodeWords::default(),
        })
    }
}

/// What some members hold.
#[derive(Default)]
pub struct Found {
    pub members: Vec<Arc<str>>,
    pub clues: Vec<(Clue, Sighting)>,
    /// The text of each README near the top.
    pub readmes: Vec<(Arc<str>, String)>,
    pub reviews: Vec<Arc<str>>,
    pub terms: Vec<Sighting>,
    pub secrets: Vec<(String, Sighting)>,
    pub traces: Vec<TellingTrace>,
    pub unread: Vec<(String, String)>,
    /// The members with pictures in them, and the data files that may be compressed within.
    pub pictured: Vec<Arc<str>>,
    pub compressed: Vec<Arc<str>>,
}

impl Found {
    pub fn take_in(&mut self, other: Found) {
        self.members.extend(other.members);
        self.clues.extend(other.clues);
        self.readmes.extend(other.readmes);
        self.reviews.extend(other.reviews);
        self.terms.extend(other.terms);
        self.secrets.extend(other.secrets);
        self.traces.extend(other.traces);
        self.unread.extend(other.unread);
        self.pictured.extend(other.pictured);
        self.compressed.extend(other.compressed);
    }
}

/// Keeps what one member says, each thing once.
pub struct Scanner<'a> {
    search: &'a Search<'a>,
    found: &'a mut Found,
    member: &'a Arc<str>,
    is_binary: bool,
    nature: Nature,
    is_first_chunk: bool,
    is_video: bool,
    /// For a notebook: whether the last chunk ended in a cell's output.
    is_in_output: Option<bool>,
    seen_places: FxHashSet<u64>,
    seen_names: FxHashSet<(Form, String, Nature)>,
    terms: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(
        search: &'a Search<'a>,
        found: &'a mut Found,
        member: &'a Arc<str>,
        is_binary: bool,
    ) -> Scanner<'a> {
        Scanner {
            search,
            found,
            member,
            is_binary,
            nature: Nature::of(member, is_binary),
            is_first_chunk: true,
            is_video: false,
            is_in_output: None,
            seen_places: FxHashSet::default(),
            seen_names: FxHashSet::default(),
            terms: 0,
        }
    }

    /// A member's name, or a link's target.
    pub fn name(&mut self, name: &str) {
        self.search.words.add(
            name.rsplit_once('.')
                .map_or(name, |(stem, _)| stem)
                .replace('/', " ")
                .as_bytes(),
            name.starts_with('/'),
        );
        self.nature = Nature::Generated;
        self.sift(name.as_bytes(), 0, false);
    }

    /// What an archive notes of a member: its owner, or a comment.
    pub fn remark(&mut self, remark: &str) {
        self.sift(remark.as_bytes(), 0, false);
    }

    pub fn chunk(&mut self, chunk: &[u8], lines_before: usize) {
        if std::mem::take(&mut self.is_first_chunk) {
            self.opening(chunk);
        }
        for (clue, excerpt) in media::makers(chunk, self.is_video) {
            self.add(clue, 0, &excerpt);
        }
        let has_plot =
            self.is_in_output.is_some() && memchr::memmem::find(chunk, b"\"image/").is_some();
        self.found
            .pictured
            .extend(has_plot.then(|| self.member.clone()));
        self.sift(chunk, lines_before, self.is_binary);
        self.is_in_output = self
            .is_in_output
            .map(|was| ends_in_output(chunk).unwrap_or(was));
    }

    fn opening(&mut self, chunk: &[u8]) {
        self.is_video = media::is_video(chunk);
        if self.is_video || media::is_picture(chunk) {
            self.found.pictured.push(self.member.clone());
        }
        if media::may_be_compressed_within(chunk) {
            self.found.compressed.push(self.member.clone());
        }
        let starts = &chunk[..chunk.len().min(archive::OPENING as usize)];
        if starts.trim_ascii_start().starts_with(b"{")
            && memchr::memmem::find(starts, b"\"cell").is_some()
            || self.member.ends_with(".ipynb")
        {
            (self.is_in_output, self.nature) = (Some(false), Nature::Written);
        }
        if self.is_binary {
            return self.wide_litter(chunk);
        }
        let text = || String::from_utf8_lossy(chunk);
        if history::tells_user(self.member)
            && let Some((clue, line)) = history::local_user(self.member, &text())
        {
            self.add(clue, 0, line);
        }
        if self.nature == Nature::Written {
            self.search.words.add(chunk, false);
        }
        let Wanted { title, lexicon, .. } = self.search.wanted;
        for clue in front_matter::read(self.member, chunk, title, lexicon) {
            self.add_at_its_line(clue, &text());
        }
        if reviews::are_in(self.member, chunk, title, lexicon) {
            self.found.reviews.push(self.member.clone());
        }
        if readme::is_near_top(self.member) {
            self.found
                .readmes
                .push((self.member.clone(), text().into_owned()));
        }
        let columns = trace::internal_columns(self.member, chunk);
        self.found
            .traces
            .extend((!columns.is_empty()).then(|| (self.member.clone(), columns)));
    }

    /// The litter of Windows and macOS keeps all its text in UTF-16.
    fn wide_litter(&mut self, chunk: &[u8]) {
        if nature::is_litter(self.member)
            && !self.member.ends_with(".pyc")
            && !media::is_picture(chunk)
        {
            let narrow: Vec<u8> = chunk.iter().copied().filter(|byte| *byte != 0).collect();
            self.sift(&narrow, 0, true);
        }
    }

    fn add_at_its_line(&mut self, clue: Clue, text: &str) {
        let place = text
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(&clue.name));
        let (line, excerpt) = place.map_or((0, clue.name.clone()), |(index, line)| {
            (
                index + 1,
                line[line.find(&clue.name).unwrap_or(0)..].to_owned(),
            )
        });
        self.add(clue, line, &excerpt);
    }

    fn sift(&mut self, chunk: &[u8], lines_before: usize, is_binary: bool) {
        let mut narrowed_to = 0;
        self.search
            .sieve
            .sift(chunk, lines_before, is_binary, |hit| match hit.trigger {
                Trigger::Wide(width) if hit.above.len() >= narrowed_to => {
                    let (text, end) = sieve::narrowed(chunk, hit.above.len(), width);
                    // The end of the window may have cut a name short, so half of it is read again.
                    narrowed_to = hit.above.len().midpoint(end);
                    self.sift(text.as_bytes(), 0, false);
                }
                Trigger::Wide(_) => {}
                _ if self.is_new(&hit) => self.read(&hit),
                _ => {}
            });
    }

    /// A log repeats one path a million times, and reading each would be most of the time.
    fn is_new(&mut self, hit: &Hit<'_>) -> bool {
        /// In bytes to each side; and the places that are remembered.
        const TELLING: usize = 48;
        const REMEMBERED: usize = 1 << 16;
        let before = &hit.before[hit.before.len().saturating_sub(TELLING / 2)..];
        let after = &hit.after[..hit.after.len().min(TELLING)];
        let telling = match hit.trigger {
            Trigger::Path => (&[][..], without_file(after)),
            Trigger::Byline | Trigger::Secret => (before, hit.onward),
            _ => (before, after),
        };
        if self.seen_places.len() == REMEMBERED {
            self.seen_places.clear();
        }
        self.seen_places
            .insert(FxBuildHasher.hash_one((telling, hit.trigger)))
    }

    fn read(&mut self, hit: &Hit<'_>) {
        let clues = clue::read(hit, self.member);
        let is_term = hit.trigger == Trigger::Term && self.terms < MOST_TERMS;
        let is_secret = hit.trigger == Trigger::Secret && self.found.secrets.len() < MOST_SECRETS;
        let token = is_secret
            .then(|| secret::at_start(hit.before, hit.onward))
            .flatten();
        if clues.is_empty() && !is_term && token.is_none() {
            return;
        }
        if let Some(was) = self.is_in_output {
            self.nature = if ends_in_output(hit.above).unwrap_or(was) {
                Nature::Generated
            } else {
                Nature::Written
            };
        }
        let is_lined = !self.is_binary;
        let line = || if is_lined { hit.line() } else { 0 };
        if is_term {
            self.terms += 1;
            let sighting = self.sighting(line(), &excerpt(hit));
            self.found.terms.push(sighting);
        }
        if let Some(token) = token {
            let sighting = self.sighting(line(), &excerpt(hit));
            self.found.secrets.push((token.into_owned(), sighting));
        }
        for clue in clues {
            if self.is_wanted(&clue) {
                self.add(clue, line(), &excerpt(hit));
            }
        }
    }

    fn key(&self, clue: &Clue) -> (Form, String, Nature) {
        (clue.form, clue.name.clone(), self.nature)
    }

    fn is_wanted(&self, clue: &Clue) -> bool {
        let of_form = self
            .seen_names
            .iter()
            .filter(|(form, ..)| *form == clue.form)
            .count();
        !clue.name.is_empty()
            && of_form < MOST_PER_MEMBER
            && !self.seen_names.contains(&self.key(clue))
    }

    pub fn add(&mut self, clue: Clue, line: usize, excerpt: &str) {
        if self.is_wanted(&clue) {
            self.seen_names.insert(self.key(&clue));
            let sighting = self.sighting(line, excerpt);
            self.found.clues.push((clue, sighting));
        }
    }

    fn sighting(&self, line: usize, excerpt: &str) -> Sighting {
        const LONGEST: usize = 200;
        let excerpt = words::shorten(&secret::masked(excerpt), LONGEST);
        Sighting {
            member: self.member.clone(),
            line,
            excerpt,
            nature: self.nature,
        }
    }
}

/// The hit's line, with so little before it that the hit itself is never cut off.
fn excerpt(hit: &Hit<'_>) -> String {
    const LEAD: usize = 50;
    let before = secret::masked(&String::from_utf8_lossy(hit.before));
    words::ending(&before, LEAD) + &String::from_utf8_lossy(hit.after)
}

/// Whether a notebook's text so far ends in a cell's output, if it says.
fn ends_in_output(text: &[u8]) -> Option<bool> {
    let output = memchr::memmem::rfind(text, b"\"outputs\"");
    let source = memchr::memmem::rfind(&text[output.unwrap_or(0)..], b"\"source\"");
    (output.is_some() || source.is_some()).then_some(source.is_none())
}

/// A path up to its last folder, if it is deep enough to have its owner among those.
fn without_file(path: &[u8]) -> &[u8] {
    const OWNER_DEPTH: usize = 3;
    let mut slashes = memchr::memchr2_iter(b'/', b'\\', path).skip(OWNER_DEPTH);
    let first = slashes.next();
    &path[..slashes.last().or(first).unwrap_or(path.len())]
}
