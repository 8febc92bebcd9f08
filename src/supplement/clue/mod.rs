//! What a place that the sieve kept says: a name, and in what form.

mod account;
mod byline;
pub mod history;
mod machine;
mod path;

pub use machine::of_event_file;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Nature;
use super::sieve::{Hit, Trigger};
use crate::identity::{Signs, Telltale};
use crate::text::Location;

/// How a name shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// Whoever version control says made a commit, or the account of its remote.
    History,
    /// An identity in deskcheck's own settings.
    Settings,
    /// The author in the source of a document.
    Author,
    /// The folder below a home.
    Home,
    /// A field that a program filled with its user's name.
    Maker,
    /// The holder of a licence, or the authors of a package.
    Holder,
    /// An account that the code logs or writes to.
    Account,
    /// The owner of a tar archive's files.
    Packer,
    /// A folder of a shared disk that may be a user's.
    Disk,
    Host,
    Mail,
    Link,
    Funding,
    /// The author in a source file's header.
    Header,
}

/// A name, with the sign that its own form gives it.
pub struct Clue {
    pub form: Form,
    pub name: String,
    pub sign: Telltale,
    /// The next folder of its path, which on a shared machine may be a person's or a lab's too.
    pub below: Option<String>,
}

impl Clue {
    pub fn new(form: Form, name: &str, sign: Telltale) -> Clue {
        Clue {
            form,
            name: name.to_owned(),
            sign,
            below: None,
        }
    }
}

/// One name, with every place where it stands.
pub struct Identity {
    pub name: String,
    pub form: Form,
    pub signs: Signs,
    /// The folders below it that may be names too.
    pub below: BTreeSet<String>,
    /// The most telling first.
    pub sightings: Vec<Sighting>,
}

/// A place in a member.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub member: Arc<str>,
    /// From 1; 0 where there are no lines.
    pub line: usize,
    pub excerpt: String,
    pub nature: Nature,
}

impl Sighting {
    pub fn location(&self) -> Location {
        Location::Member {
            path: self.member.clone(),
            line: self.line,
        }
    }

    /// Whether it is in an entry of a bibliography.
    pub fn is_cited(&self) -> bool {
        super::nature::ending(&self.member) == "bib" || byline::is_bibtex(&self.excerpt)
    }
}

pub fn read(hit: &Hit<'_>, member: &str) -> Vec<Clue> {
    let text = |bytes| String::from_utf8_lossy(bytes);
    let (before, after) = (text(hit.before), text(hit.after));
    match hit.trigger {
        Trigger::Path => path::read(&before, &after),
        Trigger::At => machine::at_sign(&before, &after, member)
            .into_iter()
            .collect(),
        Trigger::Host => machine::named(&before, &after).into_iter().collect(),
        Trigger::Byline => byline::read(&before, &text(hit.onward), member)
            .into_iter()
            .collect(),
        Trigger::Account(keyword) => account::read(keyword, &before, &after, member)
            .into_iter()
            .collect(),
        Trigger::Secret | Trigger::Term | Trigger::Wide(_) => Vec::new(),
    }
}
