//! What could not be read in a file, and why.

use serde::{Deserialize, Serialize};

/// Something in a file that could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub kind: UnreadKind,
    pub page: Option<usize>,
    pub cause: Cause,
}

impl Gap {
    pub fn new(kind: UnreadKind, page: Option<usize>, reason: impl Into<String>) -> Gap {
        Gap {
            kind,
            page,
            cause: Cause::Fault(reason.into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// What is wrong with the file or the recogniser, in words that suit any reader.
    Fault(String),
    /// An image that was passed over, since it has only a plot's short labels.
    OnlyLabels,
    /// Why nothing could read an image that must be read: a screenshot of text, or any if the user asked for all.
    Screenshot(String),
}

/// The kind of thing that went unread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnreadKind {
    /// A page, or part of one.
    Page,
    /// The text in an image or figure.
    Image,
    /// A PDF's metadata.
    Metadata,
    /// A file attached to a PDF.
    Attachment,
    /// An earlier revision of a PDF.
    Revision,
    /// Objects of a PDF that stand outside its pages.
    Objects,
    /// In a batch: a submission's paper is missing.
    Paper,
    /// In a batch: a file beside the paper was not opened, and need not be.
    Supplement,
    /// A file of an archive.
    Member,
    /// What the pictures and compressed data files of an archive hold.
    Contents,
}

const NAMES: [(UnreadKind, &str); 10] = [
    (UnreadKind::Page, "page"),
    (UnreadKind::Image, "image"),
    (UnreadKind::Metadata, "metadata"),
    (UnreadKind::Attachment, "attachment"),
    (UnreadKind::Revision, "revision"),
    (UnreadKind::Objects, "objects"),
    (UnreadKind::Paper, "paper"),
    (UnreadKind::Supplement, "supplement"),
    (UnreadKind::Member, "member"),
    (UnreadKind::Contents, "contents"),
];

impl UnreadKind {
    /// Its `what` in a report.
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn named(name: &str) -> Option<UnreadKind> {
        NAMES
            .into_iter()
            .find(|(_, known)| *known == name)
            .map(|(kind, _)| kind)
    }

    /// Whether a paper can pass with it unread, unless the audit is strict.
    pub(crate) fn is_tolerated(self) -> bool {
        matches!(
            self,
            UnreadKind::Image | UnreadKind::Supplement | UnreadKind::Contents
        )
    }
}
