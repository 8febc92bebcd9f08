//! Bytes to pages of glyphs, images and paths, and to the strings outside the pages.
//!
//! This is the only module that names a PDF crate.

mod blend;
mod colour;
mod error;
#[cfg(any(test, fuzzing))]
pub mod fixture;
mod font;
pub mod limits;
mod object;
mod open;
mod outside;
mod page;
mod picture;
mod pixel_memory;
mod raster;
mod scrub;
mod stream;
mod units;
mod visibility;
mod walk;
mod weight;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use hayro_syntax::Pdf;

use crate::parallel;

pub use colour::Rgb;
pub use error::ReadError;
pub use font::{Font, FontStyle};
pub use object::ObjectId;
pub use outside::embedded::{COMMENT, EXIF_OR_XMP, PHOTOSHOP, Segment, exif_fields, jpeg_segments};
pub use outside::{Entry, EntryKind, Outside};
pub use page::{
    Carrier, Glyph, Graphic, Image, ImageId, Inscription, Page, Shape, ShapeKind, Visibility,
};
pub use picture::{Picture, Purpose};
pub use raster::Grey;
pub use scrub::{first_difference, scrub};

/// An opened PDF file.
pub struct Reader {
    pdf: Pdf,
    bytes: Arc<Vec<u8>>,
    budget: limits::Budget,
    weights: Mutex<weight::Weights>,
    file_size: usize,
}

impl Reader {
    pub fn open(bytes: Vec<u8>) -> Result<Reader, ReadError> {
        let file_size = bytes.len();
        let bytes = Arc::new(open::trimmed(bytes)?);
        let pdf = guarded(|| open::parse(&bytes))
            .ok_or(ReadError::Damaged("the parser gave up on its structure"))??;
        Ok(Reader {
            pdf,
            bytes,
            budget: limits::Budget::default(),
            weights: Mutex::default(),
            file_size,
        })
    }

    fn weights(&self) -> MutexGuard<'_, weight::Weights> {
        self.weights.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn file_size(&self) -> usize {
        self.file_size
    }

    pub fn page_count(&self) -> usize {
        self.pdf.pages().len()
    }

    /// How many pages the file says it has but does not hold.
    pub fn lost_pages(&self) -> usize {
        open::declared_pages(&self.pdf)
            .map_or(0, |declared| declared.saturating_sub(self.page_count()))
    }

    /// Reads the given pages in parallel. Each goes straight to `digest`, so that no glyphs pile up
    /// in memory.
    pub fn pages<T: Send>(
        &self,
        numbers: &[usize],
        threads: usize,
        digest: impl Fn(Page) -> T + Sync,
    ) -> Result<Vec<T>, ReadError> {
        let fonts = font::SharedFonts::default();
        let new_walker = || walk::Walker::new(&self.pdf, &fonts, &self.budget);
        let read = |walker: &mut _, index: usize| {
            let number = numbers[index];
            let page = guarded(|| walk::Walker::page(walker, number)).unwrap_or_else(|| {
                *walker = new_walker();
                Ok(Page::lost(number, "its content is damaged"))
            });
            page.inspect(|page| self.weights().note(page)).map(&digest)
        };
        parallel::map(numbers.len(), threads, new_walker, read)
            .into_iter()
            .collect()
    }

    /// All pages, and what stands outside them, read side by side.
    pub fn everything<T: Send>(
        &self,
        threads: usize,
        digest: impl Fn(Page) -> T + Sync,
    ) -> Result<(Vec<T>, Outside), ReadError> {
        let numbers: Vec<usize> = (1..=self.page_count()).collect();
        // Whichever thread is the first to have read a page takes that too.
        let (outside, is_taken) = (OnceLock::new(), AtomicBool::new(false));
        let pages = self.pages(&numbers, threads, |page| {
            let digested = digest(page);
            if !is_taken.swap(true, Relaxed) {
                outside.get_or_init(|| self.outside());
            }
            digested
        })?;
        Ok((
            pages,
            outside.into_inner().unwrap_or_else(|| self.outside())?,
        ))
    }

    /// Everything that the file says outside its pages' content.
    pub fn outside(&self) -> Result<Outside, ReadError> {
        guarded(|| outside::read(&self.pdf, &self.bytes, &self.budget))
            .unwrap_or_else(|| Ok(Outside::lost()))
    }

    /// The lengths at which the file was complete before each incremental update, newest first.
    pub fn earlier_revisions(&self) -> Vec<usize> {
        open::revision_ends(&self.bytes)
    }

    /// The file as it was when it was `length` bytes long.
    pub fn revision(&self, length: usize) -> Result<Reader, ReadError> {
        Reader::open(self.bytes[..length].to_vec())
    }

    /// The pages whose content is not stored the same way in `other`.
    pub fn pages_unlike(&self, other: &Reader) -> Vec<usize> {
        let print =
            |pdf: &Pdf, index: usize| guarded(|| pdf.pages().get(index).map(walk::fingerprint));
        (0..self.page_count())
            .filter(|&i| print(&self.pdf, i) != print(&other.pdf, i))
            .map(|i| i + 1)
            .collect()
    }

    /// The file, from its header on.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Third-party parsers may panic on hostile input; that must cost one page, not the process.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    // Tests and fuzzers are there to see a panic, so for them nothing hides it.
    if cfg!(any(test, fuzzing)) {
        return Some(work());
    }
    catch_unwind(AssertUnwindSafe(work)).ok()
}
