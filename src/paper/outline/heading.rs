//! A block that was taken for a heading.

use std::ops::Range;

use crate::geometry::Place;
use crate::paper::{BlockId, Part, Section, SectionKind};

pub struct Heading {
    pub number: Option<String>,
    pub title: String,
    /// 1 for a section, 2 for a subsection.
    pub level: usize,
    pub kind: SectionKind,
    pub place: Place,
    pub block: BlockId,
    /// For a heading that starts its paragraph: how many words it takes.
    pub run_in: Option<usize>,
}

impl Heading {
    pub fn is_main_section(&self) -> bool {
        self.level == 1 && self.kind == SectionKind::Main
    }

    pub fn into_section(self, part: Part, passages: Range<usize>) -> Section {
        Section {
            number: self.number,
            title: self.title,
            level: self.level,
            kind: self.kind,
            part,
            place: self.place,
            block: self.block,
            is_run_in: self.run_in.is_some(),
            passages,
        }
    }
}
