//! One audit from end to end: what the user asks for, reading the files, running the rules, and the
//! result.

mod archive;
mod audited;
mod authors;
mod error;
mod finding;
mod genre;
mod input;
mod judge;
mod options;
mod run;
mod scrub;
mod selection;
mod severity;
pub mod sorting;
mod source_lines;
mod waiver;

pub use audited::{Audited, Format};
pub use error::Error;
pub use genre::Genre;
pub use input::{Document, Submission, Tools};
pub use options::Audit;
pub use scrub::Scrubbed;
pub use source_lines::Sources;
