//! The one reader of ZIP, tar and folders: for supplements, sources, batches and attachments.
//! Members come as streams, and nothing is unpacked.

mod folder;
pub mod limits;
mod packing;
mod source;
mod tar;
mod zip;
mod zip_stream;

pub use folder::FolderEntry;
pub use packing::{Compression, OPENING, Packing, peek};
pub use source::Archive;
pub use tar::each as each_in_tar;
pub use zip::{ZipFile, each_in_stream as each_in_zip};

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// What an archive says of a member.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// With forward slashes, and none at its end.
    pub path: String,
    pub kind: Kind,
    /// Unix permissions, where the archive has them.
    pub mode: Option<u32>,
    /// The account and group that packed it, in a tar archive.
    pub owners: Vec<String>,
    pub comment: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    File,
    Folder,
    /// With its target, which starts from the link's folder.
    Link(String),
    /// Another name of the earlier member with this path.
    HardLink(String),
    /// No member: it carries the comment of the archive as a whole.
    Comment,
}

impl Header {
    fn new(path: &str, kind: Kind) -> Header {
        Header {
            path: path.trim_end_matches('/').to_owned(),
            kind,
            ..Header::default()
        }
    }
}

/// A member's content, or why it cannot be had.
pub type Content<'a> = Result<&'a mut dyn Read, &'static str>;

/// Takes each member in turn.
pub type Visitor<'a> = dyn FnMut(Header, Content<'_>) -> io::Result<()> + 'a;

fn damaged(error: io::Error) -> io::Error {
    if limits::is_refusal(&error) {
        return error;
    }
    io::Error::other(format!("the archive is cut off or damaged ({error})"))
}

/// Archives do not say what encoding their names and texts are in.
pub fn decoded(bytes: &[u8]) -> String {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return text.to_owned();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector
        .guess(None, Utf8Detection::Allow)
        .decode(bytes)
        .0
        .into_owned()
}

/// A ZIP that is one document to its author.
pub fn is_office_file(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["docx", "xlsx", "pptx", "odt", "ods", "odp", "vsdx"].contains(&ending.to_lowercase().as_str())
}
