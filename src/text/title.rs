//! How alike two titles are. They are compared without spaces, since a line's end may have joined
//! two words or split one.

use std::collections::BTreeSet;

use super::{likeness, words};

/// From this likeness on, two titles are one with a slip or a small change of words.
pub const SAME: f32 = 0.86;
/// From this on, one may be the other's earlier title.
pub const NEAR: f32 = 0.7;
/// From this on, a title is worth showing beside one that was not found.
pub const KINDRED: f32 = 0.5;
/// A part before or after a colon stands for the title only with this many letters.
const SHORTEST_PART: usize = 14;

/// A title, made ready for comparing.
pub struct Title {
    /// The whole, then its parts on either side of a colon.
    pub forms: Vec<String>,
    /// Each run of three letters of the whole.
    runs: BTreeSet<[u8; 3]>,
}

impl Title {
    pub fn new(title: &str) -> Title {
        let forms = forms(title);
        let runs = forms[0]
            .as_bytes()
            .windows(3)
            .map(|run| [run[0], run[1], run[2]])
            .collect();

        Title { forms, runs }
    }

    /// From 0 to 1. A title with or without its subtitle is the same.
    pub fn likeness(&self, other: &Title) -> f32 {
        if self.forms[0] == other.forms[0] {
            return 1.0;
        }
        let by_runs = likeness::of_sets(&self.runs, &other.runs, 1);
        let is_part = self.forms.contains(&other.forms[0]) || other.forms.contains(&self.forms[0]);
        by_runs.max(if is_part { SAME } else { 0.0 })
    }

    /// Whether two documents may be versions of one paper, whose title gains and loses a word or two.
    pub fn is_version_of(&self, other: &Title) -> bool {
        const ALIKE: f32 = 0.8;
        self.likeness(other) >= ALIKE
    }
}

pub fn forms(title: &str) -> Vec<String> {
    // DBLP writes a dash where a title has a second colon or a question mark.
    let parts = title.split_once([':', '?']).or(title.split_once(" - "));
    let parts = parts
        .into_iter()
        .flat_map(|(head, tail)| [head, tail])
        .map(words::fold);
    let whole = words::fold(&title.replace('&', "and"));
    [whole]
        .into_iter()
        .chain(parts.filter(|part| part.len() >= SHORTEST_PART))
        .collect()
}

/// The name of a system before the colon: what stays when a paper is given a new title.
pub fn short_name(title: &str) -> Option<String> {
    let (head, _) = title.split_once(':')?;
    (head.split_whitespace().count() <= 2).then(|| words::fold(head))
}
