//! The axes of a vector plot, read from its tick labels.

use crate::geometry::Rect;
use crate::layout::Line;
use crate::paper::{Exhibit, ExhibitKind, Paper};
use crate::text::quantity::{self, Unit};

const FEWEST_TICKS: usize = 3;
/// Ticks that double are taken for a log scale only when they span this factor.
const LOG_SPAN: f64 = 200.0;
/// How far a tick label may stand from where its scale puts it, as a share of the axis.
const TICK_ERROR: f64 = 0.03;
/// How far an axis title stands from its tick labels at most, in tick-label heights.
const TITLE_DISTANCE: f32 = 3.5;
/// A figure with more numbers than this is a matrix or a table.
const MOST_NUMBERS: usize = 1500;

#[derive(Clone, Debug)]
pub struct Tick {
    pub text: String,
    pub value: f64,
    pub rect: Rect,
    /// Categories are often set aslant, and the ticks of a scale seldom.
    is_aslant: bool,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub is_vertical: bool,
    pub ticks: Vec<Tick>,
    pub is_logarithmic: bool,
    /// Whether its ticks are powers of ten. Other powers may be categories, as batch sizes under
    /// bars are.
    pub has_decades: bool,
    pub title: Option<String>,
    /// Whether something that is not text stands where the title would: letters drawn as outlines.
    pub has_drawn_title: bool,
}

impl Axis {
    pub fn rect(&self) -> Rect {
        Rect::around(self.ticks.iter().map(|tick| tick.rect))
    }

    pub fn name(&self) -> &'static str {
        if self.is_vertical { "y" } else { "x" }
    }
}

type Edge = fn(Rect) -> f32;

pub fn axes(paper: &Paper, exhibit: &Exhibit) -> Vec<Axis> {
    if exhibit.kind != ExhibitKind::Figure {
        return Vec::new();
    }
    let lines: Vec<&Line> = paper.lines_in(exhibit).collect();
    let mut numbers: Vec<Tick> = lines
        .iter()
        .flat_map(|line| ticks(line))
        .take(MOST_NUMBERS)
        .collect();
    let mut axes = Vec::new();
    // Labels of a y axis line up on the side of the plot, and those of an x axis on their tops.
    let alignments: [(bool, Edge); 3] =
        [(true, |r| r.right), (true, |r| r.left), (false, |r| r.top)];
    for (is_vertical, edge) in alignments {
        let along = |tick: &Tick| {
            f64::from(if is_vertical {
                -tick.rect.centre_y()
            } else {
                tick.rect.centre_x()
            })
        };
        numbers.sort_by(|a, b| edge(a.rect).total_cmp(&edge(b.rect)));
        for aligned in
            numbers.chunk_by_mut(|a, b| edge(b.rect) - edge(a.rect) < 0.12 * a.rect.height())
        {
            aligned.sort_by(|a, b| along(a).total_cmp(&along(b)));
            for ticks in aligned
                .chunk_by(|a, b| a.value < b.value)
                .filter(|ticks| ticks.len() >= FEWEST_TICKS)
            {
                let fits = |scale: fn(f64) -> f64| {
                    is_even(
                        &ticks
                            .iter()
                            .map(|tick| (along(tick), scale(tick.value)))
                            .collect::<Vec<_>>(),
                    )
                };
                let in_steps = is_even(
                    &ticks
                        .iter()
                        .enumerate()
                        .map(|(at, tick)| (along(tick), at as f64))
                        .collect::<Vec<_>>(),
                );
                let decades = ticks
                    .iter()
                    .all(|tick| (tick.value.log10() - tick.value.log10().round()).abs() < 1e-6);
                let is_wide = ticks.len() > FEWEST_TICKS
                    && !ticks[0].is_aslant
                    && ticks[ticks.len() - 1].value >= LOG_SPAN * ticks[0].value;
                let is_new = !axes.iter().any(|axis: &Axis| {
                    axis.is_vertical == is_vertical && axis.rect().holds_centre_of(ticks[0].rect)
                });
                if is_new && (in_steps || fits(|value| value) || fits(f64::ln)) {
                    let axis = Axis {
                        is_vertical,
                        ticks: ticks.to_vec(),
                        is_logarithmic: (decades || is_wide && !fits(|value| value))
                            && fits(f64::ln),
                        has_decades: decades,
                        title: None,
                        has_drawn_title: false,
                    };
                    axes.push(Axis {
                        title: title(&axis, &lines),
                        has_drawn_title: has_drawn_title(&axis, paper, exhibit),
                        ..axis
                    });
                }
            }
        }
    }
    axes
}

/// Whether positions grow in proportion to values.
fn is_even(points: &[(f64, f64)]) -> bool {
    let (first, last) = (points[0], points[points.len() - 1]);
    let length = last.0 - first.0;
    let expected = |value: f64| first.0 + length * (value - first.1) / (last.1 - first.1);
    length > 8.0
        && points
            .iter()
            .all(|&(position, value)| (position - expected(value)).abs() < TICK_ERROR * length)
}

/// The numbers of a line that holds nothing else.
fn ticks(line: &Line) -> Vec<Tick> {
    let mut labels: Vec<(String, Rect)> = Vec::new();
    for (at, word) in line.words.iter().enumerate() {
        match labels
            .last_mut()
            .filter(|_| !line.is_spaced(word) || word.raised || is_unit(line.word(word)))
        {
            Some((text, rect)) => {
                text.push_str(if word.raised && !line.words[at - 1].raised {
                    "^"
                } else {
                    ""
                });
                text.push_str(line.word(word));
                *rect = rect.union(word.rect);
            }
            None => labels.push((line.word(word).to_owned(), word.rect)),
        }
    }
    let ticks: Option<Vec<Tick>> = labels
        .into_iter()
        .map(|(text, rect)| {
            Some(Tick {
                value: value(&text)?,
                text,
                rect,
                is_aslant: line.angle != 0,
            })
        })
        .collect();
    ticks.unwrap_or_default()
}

fn is_unit(word: &str) -> bool {
    matches!(quantity::named(word), Unit::Time(_) | Unit::Size(_))
}

fn value(label: &str) -> Option<f64> {
    let label = label.replace('−', "-").replace([',', '%', '×'], "");
    if let Some((base, exponent)) = label.split_once('^') {
        return Some(base.parse::<f64>().ok()?.powf(exponent.parse().ok()?));
    }
    let unit = label.trim_start_matches(|c: char| c.is_ascii_digit() || "-.eE+".contains(c));
    let digits = &label[..label.len() - unit.len()];
    let scale = match quantity::named_or_multiple(unit) {
        Unit::None if !unit.is_empty() => return None,
        unit => unit.scale(),
    };
    let value = digits.parse::<f64>().ok()?;
    value.is_finite().then_some(value * scale)
}

fn has_drawn_title(axis: &Axis, paper: &Paper, exhibit: &Exhibit) -> bool {
    let (ticks, em) = (axis.rect(), axis.ticks[0].rect.height());
    let reach = TITLE_DISTANCE * em;
    let zone = if axis.is_vertical {
        Rect::new(ticks.left - reach, ticks.top, ticks.left, ticks.bottom)
    } else {
        Rect::new(ticks.left, ticks.bottom, ticks.right, ticks.bottom + reach)
    };
    let shapes = paper.shapes_in(exhibit).filter(|shape| shape.is_ink());
    let lines = paper.lines_in(exhibit).map(|line| line.rect);
    let mut marks = shapes.map(|shape| shape.rect).chain(lines);
    marks.any(|mark| zone.holds_centre_of(mark) && mark.height() < reach)
}

fn is_subcaption(line: &str) -> bool {
    matches!(line.as_bytes(), [b'(', b'a'..=b'l', b')', ..])
}

fn title(axis: &Axis, lines: &[&Line]) -> Option<String> {
    let (rect, reach) = (axis.rect(), TITLE_DISTANCE * axis.ticks[0].rect.height());
    let beside = |line: &&&Line| match axis.is_vertical {
        true => {
            line.angle != 0
                && line.rect.shared_height(rect) > 0.0
                && -line.rect.shared_width(rect) < reach
        }
        false => {
            line.angle == 0
                && line.rect.shared_width(rect) > 0.0
                && line.rect.centre_y() > rect.bottom
                && line.rect.top - rect.bottom < reach
        }
    };
    let words: Vec<&str> = lines
        .iter()
        .filter(beside)
        .map(|line| line.text.as_str())
        .filter(|text| text.contains(char::is_alphabetic) && !is_subcaption(text))
        .collect();
    (!words.is_empty()).then(|| words.join(" "))
}
