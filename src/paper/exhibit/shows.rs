//! What an exhibit reports, judged by its caption and by its axis labels or column heads.

use serde::Serialize;

use super::is_garbled;
use super::plot::Axis;
use crate::paper::{Exhibit, ExhibitKind, Paper};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shows {
    /// Measured time, throughput, memory, energy, cost, utilisation or speedup.
    System,
    /// Accuracy, loss and the like.
    Quality,
    Other,
}

/// The evidence is tried from the strongest to the weakest.
pub fn of(paper: &Paper, exhibit: &Exhibit, axes: &[Axis]) -> Shows {
    let seen = Evidence::of(paper, exhibit, axes);
    if seen.tabulates_times() || seen.has_system_axis {
        return Shows::System;
    }
    if seen.only_describes() || seen.is_drawing {
        return Shows::Other;
    }
    if seen.has_system_labels() || seen.opens_with_system_metric() {
        return Shows::System;
    }
    if seen.is_labelled(Cue::QualityMetric) {
        return Shows::Quality;
    }
    if !seen.could_be_data {
        return Shows::Other;
    }
    if measures(seen.opening, Cue::QualityMetric) {
        return Shows::Quality;
    }
    // Any caption may speak of speed in passing.
    let is_plot = !seen.is_table && (seen.data.is_some() || paper.content(exhibit).is_none());
    if is_plot && measures(seen.caption, Cue::SystemMetric) {
        return Shows::System;
    }
    if measures(seen.caption, Cue::QualityMetric) {
        return Shows::Quality;
    }
    Shows::Other
}

struct Evidence<'a> {
    is_table: bool,
    caption: Span<'a>,
    /// The caption's first sentence after its label.
    opening: Span<'a>,
    /// The text of a plot with axes, or of a table of numbers.
    data: Option<Span<'a>>,
    /// Nothing in it says that it is a diagram or a table of words.
    could_be_data: bool,
    /// A figure whose own text is that of a diagram, whatever its caption says of speed.
    is_drawing: bool,
    has_system_axis: bool,
}

impl<'a> Evidence<'a> {
    fn of(paper: &'a Paper, exhibit: &Exhibit, axes: &[Axis]) -> Evidence<'a> {
        /// "Figure 3." is a sentence of this many words.
        const LABEL: usize = 2;
        let (caption, is_table) = (paper.caption(exhibit), exhibit.kind == ExhibitKind::Table);
        let content = paper
            .content(exhibit)
            .filter(|content| !is_garbled(*content));
        let data = content.filter(|cells| {
            if is_table {
                is_numeric(*cells)
            } else {
                !axes.is_empty()
                    || caption.has_word(&["comparison", "results"])
                        && measures(*cells, Cue::SystemMetric)
                        && is_numeric(*cells)
            }
        });
        // A raster image has no text, and a plot whose axes were not made out has numbers.
        let may_be_plot = !is_table && !content.is_some_and(is_diagram);
        Evidence {
            is_table,
            caption,
            opening: caption
                .sentences()
                .find(|sentence| sentence.word_count() > LABEL)
                .unwrap_or(caption),
            data,
            is_drawing: !is_table
                && axes.is_empty()
                && content.is_some_and(|labels| {
                    is_diagram(labels) && !measures(labels, Cue::SystemLabel)
                })
                && paper.images_in(exhibit).next().is_none(),
            has_system_axis: axes
                .iter()
                .filter_map(|axis| axis.title.as_deref())
                .any(|title| {
                    content.is_some_and(|labels| {
                        labels.cues(Cue::SystemMetric).any(|word| {
                            title.contains(word.as_str())
                                && !word.is_within(Cue::NotAMetric)
                                && !word.has_word(&["time"])
                        })
                    })
                }),
            could_be_data: data.is_some() || may_be_plot || exhibit.area.is_none(),
        }
    }

    fn is_labelled(&self, metric: Cue) -> bool {
        self.data.is_some_and(|labels| measures(labels, metric))
    }

    /// Where a word of the list first stands in the opening.
    fn first(&self, cue: Cue) -> Option<usize> {
        self.opening.find(cue).map(|word| word.start)
    }

    /// "Example configurations. Latency is for …", over a row of latencies.
    fn tabulates_times(&self) -> bool {
        let rest = self.caption.part(self.opening.end..self.caption.end);
        self.is_table
            && measures(rest, Cue::SystemMetric)
            && (self.is_labelled(Cue::SystemMetric) || self.opening.has(Cue::ResultsCaption))
    }

    /// "Overview of the latency model": the word for a diagram comes before any word for a result.
    fn only_describes(&self) -> bool {
        let Some(diagram) = self.first(Cue::Diagram) else {
            return false;
        };
        let comes_first = |cue| self.first(cue).is_some_and(|word| word <= diagram);
        if comes_first(Cue::SystemMetric) || comes_first(Cue::QualityMetric) {
            return false;
        }
        if self.is_table {
            return !comes_first(Cue::ResultsCaption);
        }
        self.data.is_none()
            || self.opening.has(Cue::Settings) && !self.opening.has_word(&["comparison", "results"])
    }

    fn has_system_labels(&self) -> bool {
        self.is_labelled(Cue::SystemLabel)
            || self.is_labelled(Cue::SystemMetric)
            || self.data.is_some_and(lists_times)
    }

    fn opens_with_system_metric(&self) -> bool {
        /// A metric within this many words of the start, the label included, is the caption's
        /// subject.
        const SUBJECT: usize = 5;
        let is_subject = self
            .first(Cue::SystemMetric)
            .is_some_and(|at| self.caption.part(0..at).word_count() <= SUBJECT);
        let is_measured = self.could_be_data
            || self.caption.has(Cue::Hardware)
            || self.opening.has(Cue::Comparison);
        measures(self.opening, Cue::SystemMetric) && (is_subject || is_measured)
    }
}

fn measures(text: Span<'_>, metric: Cue) -> bool {
    text.cues(metric)
        .any(|word| !word.is_within(Cue::NotAMetric))
}

fn numbers_and_words(text: Span<'_>) -> (usize, usize) {
    (
        text.tokens().filter(|token| token.is_number()).count(),
        text.tokens().filter(|token| token.is_word()).count(),
    )
}

fn is_numeric(cells: Span<'_>) -> bool {
    const MOST_WORDS_PER_NUMBER: usize = 5;
    let (numbers, words) = numbers_and_words(cells);
    words < MOST_WORDS_PER_NUMBER * numbers
}

/// A diagram is full of words.
fn is_diagram(labels: Span<'_>) -> bool {
    const FEWEST_WORDS: usize = 12;
    const WORDS_PER_NUMBER: usize = 3;
    let (numbers, words) = numbers_and_words(labels);
    labels.word_count() >= FEWEST_WORDS && words > WORDS_PER_NUMBER * numbers
}

fn lists_times(cells: Span<'_>) -> bool {
    /// A table of settings may hold a time-out or two.
    const FEWEST: usize = 6;
    quantity::within(cells)
        .iter()
        .filter(|cell| matches!(cell.unit, Unit::Time(_)))
        .count()
        >= FEWEST
}
