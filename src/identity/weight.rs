//! Small, independent pieces of evidence, which add up.

use serde::{Deserialize, Serialize};

use crate::severity::Confidence;

/// One reason for a finding, or against it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sign {
    /// What was seen.
    pub name: String,
    /// Above 0 it speaks for the finding, and below 0 against. At 0 it is a doubt that rules out an error, or the reason why
    /// something is listed all the same.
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
pub struct Signs {
    weighed: Vec<(i32, &'static str)>,
    /// Why it is no error, whatever speaks for it.
    doubts: Vec<&'static str>,
    /// Why it stays on the list for a last look, whatever speaks against it.
    interests: Vec<&'static str>,
}

impl Signs {
    /// From a table of weight, name, and whether the sign holds.
    pub fn of<const N: usize>(table: [(i32, &'static str, bool); N]) -> Signs {
        Signs::default().and(table)
    }

    pub fn and<const N: usize>(mut self, table: [(i32, &'static str, bool); N]) -> Signs {
        let holding = table.into_iter().filter(|&(.., holds)| holds);
        self.weighed
            .extend(holding.map(|(weight, name, _)| (weight, name)));
        self
    }

    /// Rules out an error.
    pub fn doubted(mut self, name: &'static str, holds: bool) -> Signs {
        self.doubts.extend(holds.then_some(name));
        self
    }

    /// Keeps a thing on the list for a last look.
    pub fn listed(mut self, name: &'static str, holds: bool) -> Signs {
        self.interests.extend(holds.then_some(name));
        self
    }

    fn sum(&self) -> i32 {
        self.weighed.iter().map(|(weight, _)| weight).sum()
    }

    pub fn total(&self) -> i32 {
        let least = if self.interests.is_empty() {
            i32::MIN
        } else {
            LISTED
        };
        let most = if self.doubts.is_empty() {
            i32::MAX
        } else {
            SURE - 1
        };
        self.sum().clamp(least, most)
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

    /// With the doubts and interests that made a difference, which have no weight.
    pub fn list(&self) -> Vec<Sign> {
        let doubts = self.doubts.iter().filter(|_| self.sum() >= SURE);
        let interests = self.interests.iter().filter(|_| self.sum() < LISTED);
        let all = self
            .weighed
            .iter()
            .copied()
            .chain(doubts.chain(interests).map(|name| (0, *name)));
        all.map(|(weight, name)| Sign {
            name: name.to_owned(),
            weight,
        })
        .collect()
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
        assert_eq!(doubted.and([(-9, "e", true)]).confidence(), None);
    }
}
