//! How an entry stands against what is known.

use super::Publication;

#[derive(Clone, Debug)]
pub enum Standing {
    /// With the record that fits best, and what the entry has wrong about it.
    Confirmed {
        record: Publication,
        slip: Option<String>,
    },
    Doubted(Doubt),
    /// With the reason.
    NotChecked(String),
}

#[derive(Clone, Debug)]
pub enum Doubt {
    /// It is not in a place that is known whole.
    Absent {
        from: String,
        nearest: Option<Publication>,
        /// An innocent reason why it may be missing.
        excuse: Option<Excuse>,
    },
    /// Nothing has its id.
    NoSuchId(String),
    /// Its id is another paper's.
    OtherPaper { id: String, record: Publication },
    OtherAuthors {
        strangers: Vec<String>,
        record: Publication,
    },
}

/// An innocent reason why a title may be missing.
#[derive(Clone, Debug)]
pub struct Excuse {
    pub reason: String,
    /// Whether it holds even beside other doubted entries.
    pub(super) is_firm: bool,
}
