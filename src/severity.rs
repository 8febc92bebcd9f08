//! How bad a fault is, and how sure we are of it.

use serde::{Deserialize, Serialize};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Breaks a rule of the venue, on hard evidence, and fails the paper.
    Error,
    /// Probably wrong, or against the venue's norms.
    Warning,
    /// Advice.
    Note,
}

// The order runs from the worst to the mildest, as a report lists them.
impl Severity {
    pub(crate) fn is_milder_than(self, other: Severity) -> bool {
        self > other
    }

    pub(crate) fn at_most(self, worst: Severity) -> Severity {
        self.max(worst)
    }

    pub(crate) fn at_least(self, mildest: Severity) -> Severity {
        self.min(mildest)
    }
}

/// How sure a rule is that a fault is there, from the surest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Sure,
    Likely,
    Faint,
}

impl Confidence {
    pub fn sure_unless(is_weak: bool) -> Confidence {
        if is_weak {
            Confidence::Likely
        } else {
            Confidence::Sure
        }
    }

    /// The worst that a finding of this confidence can be.
    pub fn ceiling(self) -> Severity {
        match self {
            Confidence::Sure => Severity::Error,
            Confidence::Likely => Severity::Warning,
            Confidence::Faint => Severity::Note,
        }
    }
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

/// What a profile or a config sets a rule to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Its findings fail the paper, where the evidence is hard.
    #[serde(alias = "Error", alias = "ERROR")]
    Error,
    /// Its findings are warnings at most.
    #[serde(alias = "warn", alias = "Warning", alias = "WARNING")]
    Warning,
    /// Its findings are notes.
    #[serde(alias = "Note", alias = "NOTE")]
    Note,
    /// It does not run.
    #[serde(alias = "Off", alias = "OFF")]
    Off,
}

impl Level {
    pub(crate) fn severity(self) -> Option<Severity> {
        match self {
            Level::Error => Some(Severity::Error),
            Level::Warning => Some(Severity::Warning),
            Level::Note => Some(Severity::Note),
            Level::Off => None,
        }
    }
}

/// What a chair does about a finding, or about a paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Grounds for desk rejection.
    Reject,
    /// Fixable by a new upload.
    Fix,
    /// Passed, and worth a look.
    Look,
    /// Nothing for a chair.
    Clean,
    /// Not read in full.
    Unread,
}

impl Tier {
    /// In the order in which they are listed.
    pub const ALL: [Tier; 5] = [
        Tier::Reject,
        Tier::Fix,
        Tier::Look,
        Tier::Clean,
        Tier::Unread,
    ];

    /// Its name for people.
    pub fn in_words(self) -> &'static str {
        match self {
            Tier::Reject => "grounds for desk rejection",
            Tier::Fix => "fixable by a new upload",
            Tier::Look => "passed, worth a look",
            Tier::Clean => "clean",
            Tier::Unread => "not read",
        }
    }

    /// The lowest decides a paper's tier: what was not read in full has not passed.
    pub(crate) fn urgency(self) -> u8 {
        match self {
            Tier::Reject => 0,
            Tier::Fix => 1,
            Tier::Unread => 2,
            Tier::Look => 3,
            Tier::Clean => 4,
        }
    }
}
