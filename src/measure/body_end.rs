//! Where the body ends. The page budget and `inspect` both ask here.

use super::length;
use crate::geometry::Place;
use crate::paper::{BlockId, Exhibit, Paper, Part, Passage, SectionKind};

/// A printed line of running text.
#[derive(Clone, Copy)]
pub struct PrintedLine<'a> {
    pub text: &'a str,
    pub place: Place,
    /// How many pages are used up with it: 2.5 is the middle of page 3.
    pub position: f32,
}

/// Some of the running text, with the body's floats.
pub struct Extent<'a> {
    pub lines: Vec<PrintedLine<'a>>,
    pub floats: Vec<&'a Exhibit>,
}

impl Extent<'_> {
    pub fn last_page(&self) -> Option<usize> {
        let floats = self.floats.iter().map(|float| float.place.page);
        self.lines
            .iter()
            .map(|line| line.place.page)
            .chain(floats)
            .max()
    }
}

pub fn extent(paper: &Paper, counts: impl Fn(&Passage) -> bool) -> Extent<'_> {
    let passages = paper
        .passages
        .iter()
        .filter(|passage| passage.is_running() && counts(passage));
    let lines =
        passages
            .flat_map(|passage| paper.lines_of(passage))
            .map(|(block, line): (BlockId, _)| PrintedLine {
                text: &line.text,
                place: Place {
                    page: block.page(),
                    rect: line.rect,
                },
                position: length::position(paper, block, line.baseline),
            });
    Extent {
        lines: lines.collect(),
        floats: paper
            .exhibits
            .iter()
            .filter(|exhibit| exhibit.part == Part::Body)
            .collect(),
    }
}

/// The body without its closing statements, of which an unnumbered "Limitations" is one.
pub fn main_sections(paper: &Paper) -> Extent<'_> {
    extent(paper, |passage| {
        let is_statement = paper.top_section_of(passage).is_some_and(|section| {
            section.kind == SectionKind::Limitations && section.number.is_none()
        });
        passage.part == Part::Body && !is_statement
    })
}
