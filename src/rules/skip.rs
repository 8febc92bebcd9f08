//! Why a rule did not run. `report/wording.rs` says it in words.

use serde::{Deserialize, Serialize};

use crate::venue::Stage;

/// Batch folders store it, so a variant keeps its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Skip {
    /// It is not for the stage that is being checked.
    OtherStage(Stage),
    NotSelected,
    OffAtVenue,
    NotAskedFor,
    /// It is for papers, and the only file is a supplement.
    NoPaper,
    /// It is for archives, and there is none.
    NoArchive,
    /// The user can supply what it needs.
    Lacks(Input),
    /// So many links were not followed.
    Offline(usize),
    /// The rule's own reason, in words that suit any reader.
    Unable(String),
}

/// Something that only the user can supply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Venue,
    /// The venue, where only the paper's measures suggest one.
    ConfirmedVenue,
    PageLimit,
    Identities,
    Catalogue,
    Title,
    Abstract,
    Authors,
    ReviewedVersion,
    EarlierBuild,
    Promises,
}

impl Skip {
    /// Whether the user or the venue meant it not to run.
    pub fn is_chosen(&self) -> bool {
        matches!(self, Skip::NotSelected | Skip::OffAtVenue)
    }
}

impl From<&str> for Skip {
    fn from(reason: &str) -> Skip {
        Skip::Unable(reason.to_owned())
    }
}

impl From<Input> for Skip {
    fn from(input: Input) -> Skip {
        Skip::Lacks(input)
    }
}
