//! How to fix a fault. Where that depends on the reader's tools, `report/wording.rs` says it in words.

use serde::{Deserialize, Serialize};

/// Batch folders store it, so a variant keeps its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    /// Advice in words that suit any reader.
    Plain(String),
    /// Something that a scrubbed copy no longer has.
    Scrub(Removable),
    /// A name in a supplement's files.
    ReplaceName,
    /// The body is too long. It holds the first few cuts, each as a sentence.
    CutText(Vec<String>),
    /// The same, where a revision after the reviews may be this long.
    CutTextUnlessRevision(Vec<String>),
    RestoreSkips,
    SplitOffAppendix,
    AddAppendix,
    BuildForReview,
    RemoveInjection,
    /// With the name of the venue's newest cycle.
    UseNewerTemplate(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Removable {
    DocumentProperty,
    FigureMetadata,
    /// Any other field of a file's metadata.
    Field,
    /// The same, in a supplement.
    MemberField,
    EarlierRevision,
    Comment,
    Script,
    GitHistory,
    Litter,
}

impl From<&str> for Remedy {
    fn from(advice: &str) -> Remedy {
        Remedy::Plain(advice.to_owned())
    }
}

impl From<String> for Remedy {
    fn from(advice: String) -> Remedy {
        Remedy::Plain(advice)
    }
}

impl From<Removable> for Remedy {
    fn from(removable: Removable) -> Remedy {
        Remedy::Scrub(removable)
    }
}
