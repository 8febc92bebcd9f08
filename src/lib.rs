//! Audits the PDF of an ML conference paper: anonymity, page budget, format, captions, numbers and
//! camera-ready debris.
//!

#![doc = include_str!("../docs/library.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod archive;
mod audit;
pub mod batch;
mod catalogue;
mod config;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod geometry;
mod identity;
mod layout;
mod measure;
mod mentions;
mod numbers;
mod ocr;
mod paper;
pub mod parallel;
mod pdf;
mod report;
mod rules;
mod severity;
mod supplement;
mod synctex;
mod text;
mod toml_file;
mod unread;
mod venue;

pub use archive::{FolderEntry, ZipFile};
pub use audit::{
    Audit, Audited, Document, Error, Format, Genre, Scrubbed, Sources, Submission, Tools, sorting,
};
pub use catalogue::{
    Answer, Catalogue, CatalogueError, IndexWriter, ListWriter, Lookup, Publication, Question,
};
pub use config::{Config, OcrMode};
pub use identity::{People, Sign};
pub use ocr::{Ocr, Reading};
pub use paper::Source;
pub use report::baseline::{Baseline, Since};
pub use report::inspect::Inspection;
pub use report::venues::VenueFacts;
pub use report::{
    FamilyStatus, Finding, Report, RuleReport, RuleStatus, Spot, Unread, Verdict, manual,
};
pub use rules::{Cut, Detail, Fit, LinkChecker, LinkState};
pub use severity::{Level, Severity};
pub use supplement::{Changes, Replacement, Supplement};
pub use synctex::SyncTex;
pub use text::words;
pub use unread::UnreadKind;
pub use venue::{KnownVenue, Stage, venues};
