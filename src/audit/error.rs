//! Why there is no report.

use crate::pdf::ReadError;
use crate::venue::VenueError;

/// Why there is no report. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] Cause);

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}: {1}")]
    File(String, ReadError),
    #[error(transparent)]
    Venue(VenueError),
    #[error(transparent)]
    Catalogue(crate::catalogue::CatalogueError),
    #[error("{0}: {1}")]
    Archive(String, std::io::Error),
    /// A setting that cannot be used.
    #[error("{0}")]
    Setting(String),
    #[error("{0} and {1} are the same file. Give the paper, then its appendix")]
    Identical(String, String),
    #[error("the files are swapped: {0} is an appendix and {1} a paper. Give the paper first")]
    Swapped(String, String),
    #[error("{0}: its clean copy does not open, so nothing was written: {1}")]
    CopyUnreadable(String, ReadError),
    #[error(
        "{0}: page {1} of the clean copy cannot be shown to look the same, so nothing was written"
    )]
    CopyDiffers(String, usize),
}

impl Error {
    /// The message without the file's name.
    pub fn cause(&self) -> String {
        match &self.0 {
            Cause::File(_, cause) => cause.to_string(),
            Cause::Archive(_, cause) => cause.to_string(),
            other => other.to_string(),
        }
    }

    /// Whether the paper was given again as its appendix.
    pub fn is_duplicate(&self) -> bool {
        matches!(self.0, Cause::Identical(..))
    }

    /// Whether the file may just be half written, so that trying again later is worthwhile.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.0, Cause::File(_, ReadError::Empty | ReadError::CutOff))
    }
}
