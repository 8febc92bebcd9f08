//! An exhibit with its content read.

use std::collections::BTreeSet;

use super::plot::{self, Axis};
use super::shows;
use super::table::{self, Table};
use crate::paper::{Exhibit, Paper, Shows};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span, words};

pub struct Float<'a> {
    pub exhibit: &'a Exhibit,
    pub caption: Span<'a>,
    /// Its labels or cells, with any sub-captions.
    pub content: Option<Span<'a>>,
    pub shows: Shows,
    pub axes: Vec<Axis>,
    /// The table, or its sub-tables. Empty for a figure, and where the cells could not be told
    /// apart.
    pub tables: Vec<Table>,
}

pub fn all(paper: &Paper) -> Vec<Float<'_>> {
    let float = |exhibit| {
        let axes = plot::axes(paper, exhibit);
        Float {
            exhibit,
            caption: paper.caption(exhibit),
            content: paper.content(exhibit),
            shows: shows::of(paper, exhibit, &axes),
            axes,
            tables: table::read(paper, exhibit),
        }
    };
    paper.exhibits.iter().map(float).collect()
}

impl<'a> Float<'a> {
    /// The caption, and what is written inside.
    pub fn texts(&self) -> Vec<Span<'a>> {
        [Some(self.caption), self.content]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.caption.has(cue) || self.content.is_some_and(|content| content.has(cue))
    }

    /// A re-run's caption names a device, a workload or a value that the original's does not.
    pub fn has_setting_of(&self, original: &Float<'_>) -> bool {
        !self.caption.has(Cue::OtherSetting) && self.setting().is_subset(&original.setting())
    }

    fn setting(&self) -> BTreeSet<String> {
        /// "Table A.12:" takes this many bytes.
        const LABEL: usize = 12;
        let caption = self.caption;
        let names = caption
            .cues(Cue::Hardware)
            .chain(caption.cues(Cue::Workload));
        let values = caption.tokens().filter(|token| {
            token.is_number()
                && token.start > LABEL
                && !token.span().before(2).has(Cue::PointerLabel)
        });
        names
            .map(|name| words::fold(name.as_str()))
            .chain(values.map(|value| value.as_str().to_owned()))
            .collect()
    }

    /// Whether its numbers come from a formula, and from no run.
    pub fn is_analytic(&self) -> bool {
        self.caption.has(Cue::Analytic) && !self.caption.has(Cue::Measured)
    }

    /// Whether another machine would give other numbers. Bytes sent or stored are the same on all.
    pub fn depends_on_machine(&self) -> bool {
        let is_timed = |text: Span<'_>| {
            let is_time = |unit| matches!(unit, Unit::Time(_) | Unit::Rate);
            let names_time = text.cues(Cue::SystemLabel).any(|label| {
                !label
                    .tokens()
                    .any(|word| ["gb", "mb", "gib", "mib"].contains(&word.lower()))
            });
            names_time
                || quantity::within(text)
                    .iter()
                    .any(|found| is_time(found.unit))
        };
        let is_measured = self.has(Cue::SystemMetric)
            || self.has(Cue::MemoryWord)
            || self.texts().into_iter().any(is_timed);
        self.shows == Shows::System && is_measured && !self.is_analytic()
    }
}
