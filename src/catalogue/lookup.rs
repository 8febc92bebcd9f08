//! Asking elsewhere about what no catalogue settles. The asking itself is the caller's.

use super::Publication;

/// All that is sent about a reference.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    /// The paper with this arXiv id.
    Arxiv(String),
    /// The work with this DOI.
    Doi(String),
    /// Works with this title, or one like it.
    Title(String),
}

/// What came back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// What the services know. None means that all of them were reached, and none knows it.
    Known(Vec<Publication>),
    /// What the other services know, and why one that is shut to programs was not heard.
    Partly(Vec<Publication>, String),
    /// Why there is no telling, such as a time-out.
    NotChecked(String),
}

/// Asks services about references, as `--lookup` does.
pub trait Lookup: Sync {
    /// An answer for each question, in order. No question comes twice.
    fn ask(&self, questions: &[Question]) -> Vec<Answer>;

    /// For each service that was given up, why. The report names them.
    fn shut(&self) -> Vec<String> {
        Vec::new()
    }
}
