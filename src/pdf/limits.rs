//! What a file may cost. Each limit is far above what a real paper needs; docs/limits.md lists them.

use std::sync::atomic::{AtomicUsize, Ordering};

pub const FILE_BYTES: usize = 200 << 20;
pub const PAGES: usize = 2_000;
pub const STREAM_BYTES: usize = 128 << 20;
pub const INFLATED_BYTES: usize = 1 << 30;
/// The parser's own bound on arrays and dictionaries within each other.
pub const OBJECT_NESTING: usize = 512;
pub const FORM_NESTING: usize = 64;
pub const OPERATORS: usize = 40_000_000;
pub const GLYPHS_PER_PAGE: usize = 500_000;
pub const GLYPHS: usize = 15_000_000;
pub const IMAGE_PIXELS: u64 = 400_000_000;
/// An image above this is placed but never decoded, and counts as unread.
pub const DECODED_PIXELS: u64 = 40_000_000;
/// Revisions beyond this are named as unread.
pub const REVISIONS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    #[error("it is larger than {} MiB", FILE_BYTES >> 20)]
    FileSize,
    #[error("it has more than {PAGES} pages")]
    Pages,
    #[error("one stream inflates to more than {} MiB", STREAM_BYTES >> 20)]
    Stream,
    #[error("its streams inflate to more than {} MiB in all", INFLATED_BYTES >> 20)]
    Inflated,
    #[error("its objects are nested more than {OBJECT_NESTING} deep")]
    ObjectNesting,
    #[error("its forms are nested more than {FORM_NESTING} deep")]
    FormNesting,
    #[error("drawing it takes more than {} million operators", OPERATORS / 1_000_000)]
    Operators,
    #[error("it has too many glyphs: over {GLYPHS_PER_PAGE} on one page, or {} million \
     in all", GLYPHS / 1_000_000)]
    Glyphs,
    #[error("an image has more than {} million pixels", IMAGE_PIXELS / 1_000_000)]
    ImagePixels,
}

/// What a file has cost so far, over all threads.
#[derive(Default)]
pub struct Budget {
    inflated: AtomicUsize,
    operators: AtomicUsize,
    glyphs: AtomicUsize,
}

impl Budget {
    pub fn spend_bytes(&self, count: usize) -> Result<(), Limit> {
        spend(&self.inflated, count, INFLATED_BYTES, Limit::Inflated)
    }

    pub fn spend_operators(&self, count: usize) -> Result<(), Limit> {
        spend(&self.operators, count, OPERATORS, Limit::Operators)
    }

    pub fn spend_glyphs(&self, count: usize) -> Result<(), Limit> {
        spend(&self.glyphs, count, GLYPHS, Limit::Glyphs)
    }
}

fn spend(spent: &AtomicUsize, count: usize, allowed: usize, limit: Limit) -> Result<(), Limit> {
    if spent.fetch_add(count, Ordering::Relaxed) + count > allowed {
        Err(limit)
    } else {
        Ok(())
    }
}
