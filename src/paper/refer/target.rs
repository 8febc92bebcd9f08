//! Whether a paper has what a cross-reference points to. In doubt it has: a wrong no would accuse
//! the paper.

use super::pointer::{Pointer, Target};
use crate::layout::{CaptionLabel, ExhibitKind};
use crate::paper::{Exhibit, Paper};

/// Whether the paper numbers things of that kind at all, so that a missing number means
/// something.
pub fn numbers_the_like_of(paper: &Paper, pointer: &Pointer<'_>) -> bool {
    let is_lettered = |number: &str| number.starts_with(char::is_alphabetic);
    match pointer.target {
        Target::Exhibit(_) => !paper.exhibits.is_empty(),
        _ => {
            section_numbers(paper).any(|number| is_lettered(number) == is_lettered(&pointer.number))
        }
    }
}

pub fn exists(paper: &Paper, pointer: &Pointer<'_>) -> bool {
    match pointer.target {
        Target::Exhibit(kind) => has_exhibit(paper, kind, pointer),
        Target::Section | Target::Appendix => has_section(paper, pointer),
    }
}

fn has_exhibit(paper: &Paper, kind: ExhibitKind, pointer: &Pointer<'_>) -> bool {
    // Panels may share a number that has no caption of its own.
    let is_panel = pointer
        .span
        .as_str()
        .ends_with(|c: char| c.is_ascii_lowercase() || c == ')');
    // A caption that the model missed still stands in some line, perhaps beside another.
    let is_its_label = |label: CaptionLabel<'_>| {
        label.kind == kind && label.number == pointer.number && label.is_punctuated()
    };
    let has_label = |line: &str| {
        line.match_indices(['F', 'T']).any(|(at, _)| {
            CaptionLabel::opening(&line[at..]).is_some_and(|label| {
                is_its_label(label)
                    && (CaptionLabel::opening(line).is_some() || label.separator == Some(':'))
            })
        })
    };
    // A label that comes before its caption takes the section's number.
    let is_sections = pointer.number.contains('.')
        && section_numbers(paper).any(|number| number == pointer.number);
    let is_meant = |exhibit: &Exhibit| {
        pointer.could_be_to(exhibit)
            && (!is_sections
                || exhibit.number.len() > 1 && exhibit.number.contains(['.', '-'])
                || exhibit.number.starts_with(char::is_alphabetic))
    };
    is_panel || paper.exhibits.iter().any(is_meant) || printed_lines(paper).any(has_label)
}

fn has_section(paper: &Paper, pointer: &Pointer<'_>) -> bool {
    // Some styles number paragraphs to a depth that has no heading of its own.
    let is_deep = pointer.number.matches('.').count() >= 2;
    let is_target = |number: &str| {
        number == pointer.number || is_deep && number.contains('.') && pointer.is_into(number)
    };
    section_numbers(paper).any(is_target)
        || printed_lines(paper).any(|line| may_be_heading(line, &pointer.number))
}

fn section_numbers(paper: &Paper) -> impl Iterator<Item = &str> {
    paper
        .sections
        .iter()
        .filter_map(|section| section.number.as_deref())
}

fn printed_lines(paper: &Paper) -> impl Iterator<Item = &str> {
    paper
        .sheets
        .iter()
        .flat_map(|sheet| sheet.lines().chain(&sheet.labels))
        .map(|line| line.text.as_str())
}

/// Whether a line reads like a heading with this number that the outline missed.
fn may_be_heading(line: &str, number: &str) -> bool {
    /// In bytes: shorter than a line of text.
    const SHORT: usize = 45;
    let title = line
        .strip_prefix(number)
        .and_then(|rest| rest.trim_start_matches('.').strip_prefix(' '));
    if !title.is_some_and(|title| title.starts_with(char::is_uppercase)) {
        return false;
    }
    number.contains('.')
        || line.len() < SHORT && !line.contains(['.', ',']) && !line.starts_with("A ")
}
