//! The words that an archive's code uses outside paths. A folder named by one is a thing's, and no user's.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use xxhash_rust::xxh3::xxh3_64;

/// A bit for each word, by its hash.
pub struct CodeWords(Vec<AtomicU64>);

impl Default for CodeWords {
    fn default() -> CodeWords {
        CodeWords((0..1 << 18).map(|_| AtomicU64::new(0)).collect())
    }
}

impl CodeWords {
    fn bit(&self, word: &[u8]) -> (&AtomicU64, u64) {
        let hash = xxh3_64(word);
        (
            &self.0[(hash >> 6) as usize % self.0.len()],
            1 << (hash & 63),
        )
    }

    pub fn add(&self, text: &[u8], is_path: bool) {
        /// In bytes: the opening of a file has most of its words.
        const SAMPLE: usize = 16 << 10;
        let text = text[..text.len().min(SAMPLE)].to_ascii_lowercase();
        let chunks = text
            .split(|byte| *byte <= b' ')
            .filter(|chunk| !is_path && !chunk.contains(&b'/'));
        for word in chunks
            .flat_map(|chunk| chunk.split(|byte| !byte.is_ascii_alphabetic()))
            .filter(|word| word.len() > 2)
        {
            let (bits, bit) = self.bit(word);
            if bits.load(Relaxed) & bit == 0 {
                bits.fetch_or(bit, Relaxed);
            }
        }
    }

    pub fn has(&self, word: &str) -> bool {
        let (bits, bit) = self.bit(word.as_bytes());
        bits.load(Relaxed) & bit != 0
    }
}
