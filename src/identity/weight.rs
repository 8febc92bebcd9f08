//! Small, independent pieces of evidence, which add up.

use serde::{Deserialize, Serialize};

use crate::severity::Confidence;

/// One reason for a finding, or against it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sign {
    /// What was seen.
    pub name: String,
    /// Above 0 it speaks for the finding, and below 0 against.
    pub weight: i32,
}

/// No one sign reaches this: an error needs two that agree, or a thing that is telling by itself.
pub const SURE: i32 = 7;
pub const LIKELY: i32 = 4;
/// What is at least this heavy is listed. A thing's own form gives it this much, so it stays listed
/// until something explains it away.
const LISTED: i32 = 1;

/// The signs that hold for one thing.
#[derive(Clone, Debug, Default)]
pub struct Signs(Vec<(i32, &'static str)>);

impl Signs {
    /// From a table of weight, name, and whether the sign holds.
    pub fn of<const N: usize>(table: [(i32, &'static str, bool); N]) -> Signs {
        Signs::default().and(table)
    }

    pub fn and<const N: usize>(mut self, table: [(i32, &'static str, bool); N]) -> Signs {
        let holding = table.into_iter().filter(|&(.., holds)| holds);
        self.0
            .extend(holding.map(|(weight, name, _)| (weight, name)));
        self
    }

    /// A doubt that takes off just enough to rule out an error.
    pub fn doubted(self, name: &'static str, holds: bool) -> Signs {
        let excess = self.total() - (SURE - 1);
        self.and([(-excess, name, holds && excess > 0)])
    }

    /// Keeps a thing on the list for a last look, whatever speaks against it.
    pub fn listed(self, name: &'static str, holds: bool) -> Signs {
        let lack = LISTED - self.total();
        self.and([(lack, name, holds && lack > 0)])
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(weight, _)| weight).sum()
    }

    /// `None` if the thing is explained away.
    pub fn confidence(&self) -> Option<Confidence> {
        match self.total() {
            SURE.. => Some(Confidence::Sure),
            LIKELY.. => Some(Confidence::Likely),
            LISTED.. => Some(Confidence::Faint),
            _ => None,
        }
    }

    /// Whether they are enough for a warning.
    pub fn convince(&self) -> bool {
        self.total() >= LIKELY
    }

    pub fn list(&self) -> Vec<Sign> {
        let sign = |&(weight, name): &(i32, &str)| Sign {
            name: name.to_owned(),
            weight,
        };
        self.0.iter().map(sign).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_add_up_and_a_doubt_leaves_a_warning() {
        let signs = Signs::of([(5, "a", true), (4, "b", true), (-9, "c", false)]);
        assert_eq!(signs.confidence(), Some(Confidence::Sure));
        let doubted = signs.doubted("d", true);
        assert_eq!(doubted.confidence(), Some(Confidence::Likely));
        assert_eq!(doubted.list().len(), 3);
        assert_eq!(doubted.and([(-6, "e", true)]).confidence(), None);
    }
}
