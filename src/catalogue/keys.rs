//! What a publication is filed under. They are part of the index's format.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::author;
use crate::text::{title, words};

/// Two titles that share 80% of their runs of letters share a band 93 times in 100.
const BANDS: usize = 5;
const BAND_WIDTH: usize = 4;

#[derive(Clone, Copy)]
enum KeyKind {
    Title,
    Arxiv,
    Doi,
    Authors,
    Band,
    Ending,
}

fn key(kind: KeyKind, bytes: &[u8]) -> u32 {
    xxh3_64_with_seed(bytes, kind as u64) as u32
}

pub fn of_arxiv(id: &str) -> u32 {
    key(KeyKind::Arxiv, id.as_bytes())
}

pub fn of_doi(doi: &str) -> u32 {
    key(KeyKind::Doi, doi.as_bytes())
}

/// The title, and its parts on either side of a colon.
pub fn exact(title: &str) -> Vec<u32> {
    title::forms(title)
        .iter()
        .map(|form| key(KeyKind::Title, form.as_bytes()))
        .collect()
}

/// Keys that a work is likely to keep when some words of its title change.
pub fn near(title: &str, authors: &[String]) -> Vec<u32> {
    /// In letters.
    const ENDING: usize = 28;
    let folded = words::fold(title);
    let mut keys = bands(&folded);
    keys.push(key(
        KeyKind::Ending,
        &folded.as_bytes()[folded.len().saturating_sub(ENDING)..],
    ));
    if let Some(first) = authors.first() {
        let family = |name: &String| author::parts(name).pop().unwrap_or_default();
        let initial = words::fold(first).chars().next().unwrap_or_default();
        let second = authors.get(1).map(family).unwrap_or_default();
        keys.push(key(
            KeyKind::Authors,
            format!("{initial} {} {second}", family(first)).as_bytes(),
        ));
    }
    keys
}

/// MinHash over the runs of three letters.
fn bands(folded: &str) -> Vec<u32> {
    const MIXER: u32 = 0x9e37_79b1;
    let mut least = [u32::MAX; BANDS * BAND_WIDTH];
    let multipliers: [u32; BANDS * BAND_WIDTH] = std::array::from_fn(|at| {
        (at as u32 + 1)
            .wrapping_mul(MIXER)
            .rotate_left(13)
            .wrapping_mul(MIXER)
            | 1
    });
    for run in folded.as_bytes().windows(3) {
        let hash = key(KeyKind::Band, run);
        for (least, multiplier) in least.iter_mut().zip(&multipliers) {
            *least = hash.wrapping_mul(*multiplier).min(*least);
        }
    }
    let band = |values: &[u32]| {
        let bytes: Vec<u8> = values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect();
        key(KeyKind::Band, &bytes)
    };
    least.chunks(BAND_WIDTH).map(band).collect()
}
