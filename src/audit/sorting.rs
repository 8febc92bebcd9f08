//! Which of a submission's PDFs is the paper, and which its appendix.

use serde::{Deserialize, Serialize};

use super::genre::Genre;
use crate::text::pattern;

/// One PDF of a submission.
#[derive(Clone, Debug, Deserialize)]
pub struct Candidate {
    /// Its path, with forward slashes.
    pub name: String,
    /// Whether the user or the conference system has set it beside the paper.
    #[serde(default)]
    pub is_on_side: bool,
    /// `None` if it was not read, or could not be.
    pub genre: Option<Genre>,
}

/// The part that a PDF plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// Exactly one has this part.
    Paper,
    /// At most one has this part.
    Appendix,
    /// Any further material.
    Supplement,
    /// A form or a letter, which reviewers do not see.
    Paperwork,
    /// Another paper, or another version of this one.
    OtherPaper,
}

/// Whether the PDFs need not be read: there is one, or a paper with one that calls itself its appendix.
pub fn names_settle(pdfs: &[Candidate]) -> bool {
    let is_appendix = |pdf: &Candidate| pdf.is_on_side && says_appendix(&pdf.name);
    match pdfs {
        [] | [_] => true,
        [a, b] => is_appendix(a) && !b.is_on_side || is_appendix(b) && !a.is_on_side,
        _ => false,
    }
}

/// The part of each PDF. Of two that are alike, the earlier has the greater part.
pub fn sort(pdfs: &[Candidate]) -> Vec<Part> {
    let unlike_paper = |pdf: &Candidate| {
        let is_form = pdf.genre == Some(Genre::Paperwork) && says_paperwork(&pdf.name);
        // A paper that cannot be read is still likelier to be the paper than a form is.
        const LIKELIEST_FIRST: [Option<Genre>; 5] = [
            Some(Genre::Paper),
            None,
            Some(Genre::Unclear),
            Some(Genre::Appendix),
            Some(Genre::Paperwork),
        ];
        (
            is_form,
            pdf.is_on_side,
            LIKELIEST_FIRST.iter().position(|genre| *genre == pdf.genre),
            is_named_appendix(&pdf.name),
        )
    };
    let mut parts: Vec<Part> = pdfs.iter().map(part_beside_paper).collect();
    if let Some(paper) = (0..pdfs.len()).min_by_key(|&at| unlike_paper(&pdfs[at])) {
        parts[paper] = Part::Paper;
    }
    let unlike_appendix = |&at: &usize| {
        (
            pdfs[at].genre != Some(Genre::Appendix),
            !says_appendix(&pdfs[at].name),
        )
    };
    let further = (0..pdfs.len()).filter(|&at| parts[at] == Part::Supplement);
    if let Some(appendix) = further.min_by_key(unlike_appendix) {
        parts[appendix] = Part::Appendix;
    }
    parts
}

fn part_beside_paper(pdf: &Candidate) -> Part {
    match pdf.genre {
        Some(Genre::Paperwork) if says_paperwork(&pdf.name) || !says_appendix(&pdf.name) => {
            Part::Paperwork
        }
        Some(Genre::Paper) | None if !pdf.is_on_side && !is_named_appendix(&pdf.name) => {
            Part::OtherPaper
        }
        _ => Part::Supplement,
    }
}

/// Whether a name, or any folder in it, has a word for supplementary material.
pub fn says_appendix(name: &str) -> bool {
    pattern!(r"(?i)(^|[^a-z])(supp|suppl|supplement\w*|appendix|appendices|appx)([^a-z]|$)")
        .is_match(name)
}

/// Whether a file's own name is that of a form or a letter.
pub fn says_paperwork(name: &str) -> bool {
    pattern!(r"(?i)copyright|cover.?letter|consent|conflict|agreement|(^|[^a-z])forms?([^a-z]|$)")
        .is_match(file_name(name))
}

/// By the file's own name, which is not that of one of the appendix's figures.
pub(super) fn is_named_appendix(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    (says_appendix(&name) || name.contains("appendix")) && !name.contains("fig")
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '!']).next().unwrap_or(path)
}
