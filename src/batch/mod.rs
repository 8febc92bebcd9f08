//! A whole conference, as its chairs see it: each submission's stored result, its tier and note,
//! and what only all of them together show. The caller finds the files and keeps the results.

mod csv;
mod duplicates;
mod entry;
mod listing;
mod migration;
mod note;
mod review;
mod stamp;
mod summary;
mod tier;
mod triage;

pub use crate::severity::Tier;
pub use csv::Csv;
pub use duplicates::{Duplicates, Sketch};
pub use entry::{Entry, Pictures, Record};
pub use listing::{Listing, Listings, settle_tracks};
pub use review::{ReviewPage, ReviewRow};
pub use stamp::Stamps;
pub use summary::SUMMARY_COLUMNS;
pub use tier::MovedTiers;
pub use triage::{Reason, Triage};
