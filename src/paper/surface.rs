//! Everything that a file says, seen or not, as one sequence. A detector that runs over it misses
//! no surface.

use serde::{Deserialize, Serialize};

use super::{Part, Passage, Role};
use crate::layout::Furniture;
use crate::pdf::{ObjectId, Visibility};
use crate::text::{Span, Text};

/// Where in a file something stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Source {
    /// Text that a reader sees.
    Text,
    /// The target of a link.
    Link,
    /// The document's Info dictionary or XMP.
    Metadata,
    /// The metadata or file name of an included figure.
    FigureMetadata,
    /// A comment.
    Annotation,
    /// An attached file.
    Attachment,
    /// A bookmark.
    Bookmark,
    /// An earlier revision, or an object that nothing refers to.
    Revision,
    /// Text that a reader does not see.
    Hidden,
    /// Text in a raster image.
    Image,
    /// The geometry of the pages.
    Layout,
}

/// Text outside the paper's flow.
#[derive(Debug)]
pub struct Aside {
    pub source: Source,
    /// The field, the comment's author or the attachment's name; empty where there is none.
    pub key: String,
    pub text: Text,

    /// For text on a page: whether it shows.
    pub visibility: Option<Visibility>,
    pub furniture: Option<Furniture>,
    /// The included figure that it belongs to.
    pub figure: Option<ObjectId>,
}

impl Aside {
    pub fn new(source: Source, key: &str, text: Text) -> Aside {
        Aside {
            source,
            key: key.to_owned(),
            text,
            visibility: None,
            furniture: None,
            figure: None,
        }
    }

    pub fn page(&self) -> Option<usize> {
        self.text.home().page()
    }
}

#[derive(Clone, Copy)]
pub enum Surface<'a> {
    Passage(&'a Passage),
    Aside(&'a Aside),
}

impl<'a> Surface<'a> {
    pub fn text(self) -> Span<'a> {
        match self {
            Surface::Passage(passage) => passage.all(),
            Surface::Aside(aside) => aside.text.all(),
        }
    }

    pub fn source(self) -> Source {
        self.aside().map_or(Source::Text, |aside| aside.source)
    }

    pub fn aside(self) -> Option<&'a Aside> {
        if let Surface::Aside(aside) = self {
            Some(aside)
        } else {
            None
        }
    }

    pub fn role(self) -> Option<Role> {
        if let Surface::Passage(passage) = self {
            Some(passage.role)
        } else {
            None
        }
    }

    pub fn is_in(self, part: Part) -> bool {
        matches!(self, Surface::Passage(passage) if passage.part == part)
    }
}
