//! Whether the paper and its appendix fit together.

mod dangling_pointer;
mod missing;
mod outsourced;
mod stale_number;
mod standalone;
mod unreferenced;

#[cfg(test)]
mod tests;

use super::Scope::Paper;
use super::{Check, Family, File, Remedy, Rule, Tag};
use crate::paper::{Part, Passage, Section};
use crate::severity::Severity::{Note, Warning};

pub const FAMILY: Family = Family {
    id: "appendix",
    title: "appendix",
    manual: include_str!("../../../checks/rules/appendix.md"),
    tags: &[],
    rules: &[
        Rule::new("appendix/missing", Warning, Paper, missing::check)
            .remedied(|| Remedy::AddAppendix),
        Rule::new(
            "appendix/dangling-pointer",
            Warning,
            Paper,
            dangling_pointer::check,
        ),
        Rule::new("appendix/unreferenced", Warning, Paper, unreferenced::check)
            .listed_for_review_as("Appendix cross-references")
            .tagged(&[Tag::Advice]),
        Rule::new("appendix/stale-number", Warning, Paper, stale_number::check),
        Rule::new("appendix/standalone", Note, Paper, standalone::check),
        Rule::new("appendix/outsourced", Note, Paper, outsourced::check),
    ],
};

const NO_APPENDIX: &str = "there is no appendix";

fn is_appended(on: &Check<'_>, file: &File<'_>, part: Part) -> bool {
    part == Part::Appendix || !std::ptr::eq(file.paper, on.main.paper) && part == Part::Body
}

/// The appendix's sections, in the paper or in its own file.
fn sections<'a>(on: &Check<'a>) -> Vec<(&'a File<'a>, &'a Section)> {
    let all = on.files().flat_map(|file| {
        file.paper
            .sections
            .iter()
            .map(move |section| (file, section))
    });
    all.filter(|(file, section)| is_appended(on, file, section.part))
        .collect()
}

fn writing<'a>(on: &Check<'a>) -> Vec<(&'a File<'a>, &'a Passage)> {
    let all = on
        .files()
        .flat_map(|file| file.paper.writing().map(move |passage| (file, passage)));
    all.filter(|(file, passage)| is_appended(on, file, passage.part))
        .collect()
}

fn exists(on: &Check<'_>) -> bool {
    on.appendix.is_some() || !sections(on).is_empty()
}
