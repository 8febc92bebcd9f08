//! What kind of document a PDF is, for when its name does not say.

use serde::{Deserialize, Serialize};

use super::{Audit, Document, Error};
use crate::paper::{Paper, Role, SectionKind, read};

/// What a PDF is, by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Genre {
    /// It has an abstract, and sections or references.
    Paper,
    /// It opens as supplementary material.
    Appendix,
    /// A few pages with no sections, figures or references: a form, a cover letter.
    Paperwork,
    /// None of these.
    Unclear,
}

impl Document {
    /// Reads it, to tell what it is.
    pub fn genre(self) -> Result<Genre, Error> {
        let lexicon = Audit::new().lexicon();
        Ok(of(&self.open(read::Options::text_only(&lexicon, 1))?.paper))
    }
}

fn of(paper: &Paper) -> Genre {
    const LONGEST_PAPERWORK: usize = 4;
    if paper.is_supplement() {
        return Genre::Appendix;
    }
    let has_references = paper.with_role(Role::Reference).next().is_some();
    let has_abstract = paper.section(SectionKind::Abstract).is_some()
        || has_references && paper.abstract_paragraphs().next().is_some();
    if has_abstract {
        return Genre::Paper;
    }
    if paper.page_count() <= LONGEST_PAPERWORK && paper.exhibits.is_empty() && !has_references {
        return Genre::Paperwork;
    }
    Genre::Unclear
}
