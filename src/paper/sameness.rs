//! One measure of sameness, for paragraphs, captions, plots and tables. Each is a row of tokens.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Exhibit, Paper};
use crate::geometry::Rect;
use crate::text::{Span, likeness};

/// Tokens are compared in runs of this many, so that their order counts.
const RUN: usize = 3;

/// The hashes of its runs, sorted, and each once.
#[derive(PartialEq)]
pub struct Fingerprint(Vec<u64>);

impl Fingerprint {
    fn of(tokens: impl Iterator<Item = impl Hash>) -> Fingerprint {
        let hashes: Vec<u64> = tokens.map(hash).collect();
        let runs = hashes.windows(RUN.min(hashes.len()).max(1));
        let mut runs: Vec<u64> = runs.map(hash).collect();
        runs.sort_unstable();
        runs.dedup();
        Fingerprint(runs)
    }

    pub fn of_text(text: Span<'_>) -> Fingerprint {
        Fingerprint::of(
            text.tokens()
                .filter(|token| token.is_word() || token.is_number())
                .map(|token| token.lower()),
        )
    }

    /// What an exhibit draws and says, at whatever size and place. Pictures are told by their size in pixels and
    /// their object, so in two files only a picture that is drawn as paths compares equal.
    pub fn of_exhibit(paper: &Paper, exhibit: &Exhibit) -> Fingerprint {
        /// Places are measured in so many steps of its width.
        const STEPS: f32 = 200.0;
        let Some(area) = exhibit.area else {
            return Fingerprint(Vec::new());
        };
        let step = |length: f32| (STEPS * length / area.width()).round() as i32;
        let place =
            |rect: Rect| [rect.left - area.left, rect.top - area.top, rect.height()].map(step);
        let shapes = paper
            .shapes_in(exhibit)
            .map(|shape| hash((shape.points, place(shape.rect))));
        let images = paper
            .images_in(exhibit)
            .map(|image| hash((image.id, image.pixels)));
        let words = paper
            .content(exhibit)
            .into_iter()
            .flat_map(|content| content.tokens())
            .map(|token| hash(token.lower()));
        Fingerprint::of(shapes.chain(images).chain(words))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// From 0 to 1.
    pub fn likeness(&self, other: &Fingerprint) -> f32 {
        let [own, other] = [self, other].map(|print| BTreeSet::from_iter(&print.0));
        likeness::of_sets(&own, &other, 1)
    }
}

/// Each thing that is at least so like an earlier one, as both their indices and their likeness. Two that are
/// nearly the same share one of their least hashes, so not all pairs are compared.
pub fn repeats(all: &[Fingerprint], least: f32) -> Vec<(usize, usize, f32)> {
    const KEYS: usize = 3;
    let (mut first_with, mut found) = (FxHashMap::default(), Vec::new());
    for (at, own) in all.iter().enumerate() {
        let earlier: Vec<usize> = own
            .0
            .iter()
            .take(KEYS)
            .map(|key| *first_with.entry(*key).or_insert(at))
            .collect();
        let rated = earlier
            .into_iter()
            .filter(|&other| other != at)
            .map(|other| (other, at, own.likeness(&all[other])));
        found.extend(
            rated
                .filter(|(.., likeness)| *likeness >= least)
                .max_by(|a, b| a.2.total_cmp(&b.2)),
        );
    }
    found
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
