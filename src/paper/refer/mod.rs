//! What the text refers to: its own exhibits, sections and footnotes, and other works.

pub mod citation;
pub mod footnote;
pub mod pointer;
pub mod target;
pub mod theorem;
