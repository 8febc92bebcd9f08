//! Whether cited works exist: entries parsed, publications indexed, and the two compared.

mod arxiv;
mod author;
mod case;
mod cited;
mod format;
mod index;
mod keys;
mod lookup;
mod series;
mod source;
mod standing;
#[cfg(test)]
mod tests;
mod verify;
mod writer;

pub use arxiv::ArxivId;
pub use cited::Cited;
pub use index::Catalogue;
pub use lookup::{Answer, Lookup, Question};
pub use source::ListWriter;
pub use standing::{Doubt, Standing};
pub use verify::verify;
pub use writer::IndexWriter;

use serde::{Deserialize, Serialize};

use crate::text::title::{self, Title};
use crate::text::words;

/// A work that exists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Publication {
    /// Its title, as plain text.
    pub title: String,
    /// Each with the given name first.
    pub authors: Vec<String>,
    /// The book or journal that it is in.
    pub venue: String,
    /// The year of that volume.
    pub year: Option<u16>,
    /// Such as `1706.03762`.
    pub arxiv: Option<String>,
    /// In lower case.
    pub doi: Option<String>,
}

impl Publication {
    /// A work of which only the title is known so far.
    pub fn new(title: impl Into<String>) -> Publication {
        Publication {
            title: title.into(),
            ..Publication::default()
        }
    }

    pub(crate) fn is_preprint(&self) -> bool {
        let venue = self.venue.to_lowercase();
        venue.is_empty() || venue == "corr" || venue.contains("rxiv")
    }

    /// "ICML 2022".
    pub(crate) fn volume(&self) -> String {
        const LONGEST: usize = 60;
        let venue = series::named_in(&self.venue).map_or(self.venue.as_str(), |series| &series.id);
        let year = self.year.map(|year| year.to_string()).unwrap_or_default();
        format!("{} {year}", words::shorten(venue, LONGEST))
            .trim()
            .to_owned()
    }

    /// One line, for a person to compare with an entry.
    pub(crate) fn describe(&self) -> String {
        const SHOWN: usize = 8;
        let more = (self.authors.len() > SHOWN).then(|| "others".to_owned());
        let authors = words::list(self.authors.iter().take(SHOWN).cloned().chain(more), "and");
        format!(
            "“{}” by {authors} ({})",
            self.title.trim_end_matches('.'),
            self.volume()
        )
    }
}

/// Why a catalogue cannot be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct CatalogueError {
    name: String,
    cause: String,
}

impl CatalogueError {
    fn new(name: &str, cause: impl ToString) -> CatalogueError {
        CatalogueError {
            name: name.to_owned(),
            cause: cause.to_string(),
        }
    }
}

impl Publication {
    /// A preprint, by the link or id that arXiv gives for it.
    pub fn on_arxiv(link: &str, title: String, authors: Vec<String>) -> Publication {
        let arxiv = ArxivId::find(link);
        Publication {
            title,
            authors,
            venue: "arXiv".into(),
            year: arxiv.as_deref().and_then(ArxivId::parse).map(|id| id.year),
            arxiv,
            doi: None,
        }
    }

    /// Whether it has this title, but for a slip or a subtitle.
    pub fn is_titled(&self, title: &str) -> bool {
        Title::new(&self.title).likeness(&Title::new(title)) >= title::SAME
    }
}
