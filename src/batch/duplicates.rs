//! Identical and near-duplicate submissions, by MinHash, in time proportional to their number.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::paper::Paper;

const BINS: usize = 64;
const WORDS_IN_PHRASE: usize = 5;
/// Two papers are compared when they agree in a band of this many bins, and alike when they agree
/// in this many in all.
const BAND: usize = 2;
const ALIKE: usize = BINS / 2;
const FEWEST_WORDS: usize = 300;
const MOST_NAMED: usize = 10;

/// What is kept of a paper to find its copies by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sketch {
    /// Of the file's bytes.
    pub digest: u64,
    /// The least hash in each bin, over the body's five-word phrases. Empty for a paper with too
    /// little text.
    least: Vec<u32>,
}

/// The submissions that one is a copy of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duplicates {
    /// Whether another of them is the same file, byte for byte.
    pub identical: bool,
    /// How many others there are.
    pub count: usize,
    /// The ids of the first few.
    pub of: Vec<String>,
}

impl Sketch {
    pub(super) fn new(digest: u64, paper: &Paper) -> Sketch {
        let words = paper
            .main_text()
            .flat_map(|passage| passage.all().tokens())
            .filter(|token| token.is_word());
        Sketch::of_words(
            digest,
            &words
                .map(|word| xxh3_64(word.lower().as_bytes()).to_le_bytes())
                .collect::<Vec<_>>(),
        )
    }

    fn of_words(digest: u64, words: &[[u8; 8]]) -> Sketch {
        let mut least = vec![u32::MAX; BINS];
        for hash in words
            .windows(WORDS_IN_PHRASE)
            .map(|phrase| xxh3_64(phrase.as_flattened()))
        {
            let bin = &mut least[hash as usize % BINS];
            *bin = (*bin).min((hash >> 32) as u32);
        }
        Sketch {
            digest,
            least: if words.len() < FEWEST_WORDS {
                Vec::new()
            } else {
                least
            },
        }
    }
}

impl Duplicates {
    /// For each submission, the others that it is a copy of.
    pub fn find(ids: &[String], sketches: &[Option<Sketch>]) -> Vec<Option<Duplicates>> {
        let sketched = || {
            sketches
                .iter()
                .enumerate()
                .filter_map(|(at, sketch)| Some((at, sketch.as_ref()?)))
        };
        let mut leaders: Vec<usize> = (0..ids.len()).collect();
        let mut same_bytes: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
        for (at, sketch) in sketched() {
            let (first, count) = same_bytes.entry(sketch.digest).or_insert((at, 0));
            *count += 1;
            join(&mut leaders, *first, at);
        }
        for band in (0..BINS).step_by(BAND) {
            let mut first_with: FxHashMap<&[u32], (usize, &Sketch)> = FxHashMap::default();
            for (at, sketch) in sketched().filter(|(_, sketch)| sketch.least.len() == BINS) {
                let (first, other) = *first_with
                    .entry(&sketch.least[band..band + BAND])
                    .or_insert((at, sketch));
                if sketch
                    .least
                    .iter()
                    .zip(&other.least)
                    .filter(|(a, b)| a == b)
                    .count()
                    >= ALIKE
                {
                    join(&mut leaders, first, at);
                }
            }
        }
        let leaders: Vec<usize> = (0..ids.len()).map(|at| leader(&mut leaders, at)).collect();
        let mut groups: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        leaders
            .iter()
            .enumerate()
            .for_each(|(at, leader)| groups.entry(*leader).or_default().push(at));
        let duplicates = |(at, sketch): (usize, &Option<Sketch>)| {
            let group = groups.get(&leaders[at]).filter(|group| group.len() > 1)?;
            let of = group
                .iter()
                .filter(|&&other| other != at)
                .take(MOST_NAMED)
                .map(|&other| ids[other].clone())
                .collect();
            Some(Duplicates {
                identical: same_bytes[&sketch.as_ref()?.digest].1 > 1,
                count: group.len() - 1,
                of,
            })
        };
        sketches.iter().enumerate().map(duplicates).collect()
    }
}

fn leader(leaders: &mut [usize], mut at: usize) -> usize {
    while leaders[at] != at {
        leaders[at] = leaders[leaders[at]];
        at = leaders[at];
    }
    at
}

fn join(leaders: &mut [usize], a: usize, b: usize) {
    let (a, b) = (leader(leaders, a), leader(leaders, b));
    leaders[a.max(b)] = a.min(b);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_rewrite_is_a_duplicate_and_a_shared_paragraph_is_not() {
        let sketch = |digest, word: &dyn Fn(u64) -> u64| {
            Some(Sketch::of_words(
                digest,
                &(0..4000)
                    .map(|at| word(at).to_le_bytes())
                    .collect::<Vec<_>>(),
            ))
        };
        let sketches = [
            sketch(1, &|at| at),
            sketch(2, &|at| if at % 50 == 0 { 0 } else { at }),
            sketch(3, &|at| if at < 400 { at } else { at + 9000 }),
            None,
        ];
        let found = Duplicates::find(&["a", "b", "c", "d"].map(String::from), &sketches);
        assert_eq!(
            found[0],
            Some(Duplicates {
                identical: false,
                count: 1,
                of: vec!["b".into()]
            })
        );
        assert_eq!(found[2..], [None, None]);
    }
}
