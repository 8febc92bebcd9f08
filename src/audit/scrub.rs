//! A copy of a PDF without its hidden identity, with proof that its pages look the same.

use std::io::{Seek, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::error::{Cause, Error};
use super::{Audit, Document, Submission, Tools};
use crate::pdf::{self, Purpose, Reader};
use crate::report::Report;
use crate::rules::{self, Tag};
use crate::supplement::{self, Changes, Replacement, Supplement};

/// Pixels to the point at which the pages are compared: enough to tell one letter from another.
const SCALE: f32 = 1.0;

/// A clean copy of a PDF. Each of its pages was drawn, and is pixel for pixel the original's,
/// comments aside.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scrubbed {
    /// The new file.
    pub bytes: Vec<u8>,
    /// Its number of pages.
    pub pages: usize,
    /// Each kind of thing that was taken out, and how many there were.
    pub removed: Vec<(&'static str, usize)>,
    /// What is left, which only the author can fix.
    pub report: Report,
}

impl Audit {
    /// Scrubs a PDF, as `deskcheck scrub` does. The report calls the copy `name`.
    pub fn scrub(
        &self,
        document: Document,
        name: &str,
        tools: &Tools<'_>,
    ) -> Result<Scrubbed, Error> {
        let (bytes, pages, removed) = clean_pdf(document, tools.threads)?;
        let copy = Submission::new(Document::new(name, bytes.clone()));
        let report = self.for_what_is_left().check(copy, tools)?.report;
        Ok(Scrubbed {
            bytes,
            pages,
            removed,
            report,
        })
    }

    /// Writes a ZIP of a supplement without its history, litter and metadata, as `deskcheck scrub`
    /// does, and says what was taken out. [`Audit::what_is_left`] audits the copy.
    pub fn scrub_supplement(
        &self,
        supplement: &Supplement,
        replacements: &[Replacement],
        out: impl Write + Seek + Send,
    ) -> Result<Changes, Error> {
        let clean_pdf =
            |bytes: &[u8]| Some(clean_pdf(Document::new("", bytes.to_vec()), 1).ok()?.0);
        let removed = supplement::scrub(&supplement.0, replacements, &clean_pdf, out);
        Ok(removed.map_err(|cause| Cause::Archive(supplement.0.name.clone(), cause))?)
    }

    /// What only the author can fix in a scrubbed supplement.
    pub fn what_is_left(&self, clean: Supplement, tools: &Tools<'_>) -> Result<Report, Error> {
        Ok(self
            .for_what_is_left()
            .check(Submission::of_supplement(clean), tools)?
            .report)
    }

    fn for_what_is_left(&self) -> Audit {
        let mut audit = self.clone();
        if audit.selection.select.is_empty() {
            let families = rules::FAMILIES
                .iter()
                .filter(|family| family.rules.iter().all(|rule| rule.is(Tag::AfterScrub)));
            audit.selection.select = families.map(|family| family.id.to_owned()).collect();
        }
        audit
    }
}

/// Each kind of thing that was taken out, and how many there were.
type Taken = Vec<(&'static str, usize)>;

/// The copy, its number of pages, and what was taken out.
fn clean_pdf(document: Document, threads: usize) -> Result<(Vec<u8>, usize, Taken), Cause> {
    let unreadable = |cause| Cause::File(document.name.clone(), cause);
    let original = Reader::open(document.bytes).map_err(unreadable)?;
    // Reading it all first holds the file to the limits, which the writer and the renderer do not
    // know.
    original.everything(threads, drop).map_err(unreadable)?;
    let (bytes, removed) = pdf::scrub(&original).map_err(unreadable)?;
    let clean = Reader::open(bytes.clone())
        .map_err(|cause| Cause::CopyUnreadable(document.name.clone(), cause))?;
    clean
        .everything(threads, drop)
        .map_err(|cause| Cause::CopyUnreadable(document.name.clone(), cause))?;
    if let Some(page) = first_difference(&original, &clean, threads) {
        return Err(Cause::CopyDiffers(document.name, page));
    }
    let removed = removed
        .into_iter()
        .map(|(kind, count)| (kind.describe(), count));
    Ok((bytes, clean.page_count(), removed.collect()))
}

/// The first page that looks different, or cannot be drawn.
fn first_difference(original: &Reader, clean: &Reader, threads: usize) -> Option<usize> {
    let pages: Vec<(usize, f32)> = (1..=original.page_count().max(clean.page_count()))
        .map(|page| (page, SCALE))
        .collect();
    let [before, after] = [original, clean].map(|reader| {
        reader.pictures(&pages, Purpose::Comparing, threads, |picture| {
            xxh3_64(&picture)
        })
    });
    // An image that is too large to draw must be the same byte for byte.
    if original.undrawn_images() != clean.undrawn_images() {
        return (1..=original.page_count())
            .find(|&page| original.is_drawn_in_part(page))
            .or(Some(1));
    }
    before
        .iter()
        .zip(after)
        .position(|(before, after)| before.is_none() || *before != after)
        .map(|index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdf::fixture::Draft;

    #[test]
    fn one_changed_letter_is_a_difference() {
        let with = |text| Reader::open(Draft::paper().new_page().text(text).bytes()).unwrap();
        assert_eq!(first_difference(&with("Wren"), &with("Wren"), 1), None);
        assert_eq!(first_difference(&with("Wren"), &with("Wran"), 1), Some(2));
    }
}
