//! A copy of a PDF without its hidden identity, with proof that its pages look the same.

use std::io::{Seek, Write};

use super::authors::LatexSource;
use super::error::{Cause, Error};
use super::{Audit, Document, Submission, Tools};
use crate::pdf::{self, Reader};
use crate::report::Report;
use crate::rules::{self, Tag};
use crate::supplement::{self, Changes, Replacement, Supplement};
use crate::venue::Stage;

/// A clean copy of a PDF. Each of its pages is pixel for pixel the original's, comments aside.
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
    /// Scrubs a PDF, as `deskcheck scrub` does. The report calls the copy `name`. Given a submission, it scrubs
    /// its paper, and looks for the authors of its source in the copy.
    pub fn scrub(
        &self,
        paper: impl Into<Submission>,
        name: &str,
        tools: &Tools<'_>,
    ) -> Result<Scrubbed, Error> {
        let Submission { paper, source, .. } = paper.into();
        let document = paper.ok_or_else(super::run::no_paper)?;
        let source = source.map(|source| LatexSource {
            built: Some(document.name.clone()),
            ..source
        });
        let (bytes, pages, removed) = clean_pdf(document, tools.threads)?;
        let copy = Submission {
            source,
            ..Submission::new(Document::new(name, bytes.clone()))
        };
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
        // At no other stage would it look for what gives the authors away.
        let mut audit = self.clone().stage(Stage::Submission);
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
    let (bytes, removed) = pdf::scrub(&original, threads).map_err(unreadable)?;
    let copy_unreadable = |cause| Cause::CopyUnreadable(document.name.clone(), cause);
    let clean = Reader::open(bytes.clone()).map_err(copy_unreadable)?;
    if let Some(page) =
        pdf::first_difference(&original, &clean, threads).map_err(copy_unreadable)?
    {
        return Err(Cause::CopyDiffers(document.name, page));
    }
    let removed = removed
        .into_iter()
        .map(|(kind, count)| (kind.describe(), count));
    Ok((bytes, clean.page_count(), removed.collect()))
}
