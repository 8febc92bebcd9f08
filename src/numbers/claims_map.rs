//! The claims map: each headline number, with what bears it out in the body and in the appendix.

use serde::{Deserialize, Serialize};

use super::claim::{self, Claim};
use crate::paper::exhibit::table::{Series, Table};
use crate::paper::refer::pointer::{self, Target};
use crate::paper::{ExhibitKind, Float, Paper, Part, Passage, Role};
use crate::text::quantity::{self, Number, Quantity, Unit};
use crate::text::{Cue, Span, pattern, words};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backing {
    pub number: String,
    pub page: Option<usize>,
    pub sentence: String,
    /// Sections and exhibits, by label.
    pub body: Vec<String>,
    pub appendix: Vec<String>,
}

/// A file, with its exhibits read.
pub type Evidenced<'a> = (&'a Paper, &'a [Float<'a>]);

/// Each distinct headline, at its first mention.
pub fn map<'a>(
    main: Evidenced<'_>,
    appendix: Option<Evidenced<'_>>,
    claims: impl Iterator<Item = Claim<'a>>,
) -> Vec<(Claim<'a>, Backing)> {
    let mut map: Vec<(Claim<'a>, Backing)> = Vec::new();
    for claim in claims.filter(|claim| claim.is_headline) {
        let is_repeat = |(other, _): &(Claim<'_>, _)| other.quantity.agrees_with(&claim.quantity);
        if map.iter().any(is_repeat) {
            continue;
        }
        let number = claim.quantity.span;
        let mut backing = Backing {
            number: number.as_str().to_owned(),
            page: number.page(),
            sentence: number.sentence().as_str().to_owned(),
            body: Vec::new(),
            appendix: Vec::new(),
        };
        backing.search(main, false, &claim);
        if let Some(appendix) = appendix {
            backing.search(appendix, true, &claim);
        }
        map.push((claim, backing));
    }
    map
}

impl Backing {
    fn note(&mut self, label: String, is_appended: bool) {
        let places = if is_appended {
            &mut self.appendix
        } else {
            &mut self.body
        };
        if !places.contains(&label) {
            places.push(label);
        }
    }

    fn search(&mut self, (paper, floats): Evidenced<'_>, is_appendix: bool, claim: &Claim<'_>) {
        let is_evidence = |passage: &&Passage| {
            matches!(passage.role, Role::Prose | Role::Footnote)
                && (is_appendix
                    || claim::where_is(paper, passage).is_some()
                        && !claim::is_headline(paper, passage))
        };
        for passage in paper.passages.iter().filter(is_evidence) {
            if !states(passage.all(), claim) {
                continue;
            }
            if let Some(section) = paper.section_of(passage) {
                self.note(
                    section.label(),
                    is_appendix || passage.part == Part::Appendix,
                );
            }
            self.note_pointers(paper, passage, is_appendix);
        }
        for float in floats.iter().filter(|float| shows(float, claim)) {
            let exhibit = float.exhibit;
            self.note(
                exhibit.label(),
                is_appendix || exhibit.part == Part::Appendix,
            );
        }
    }

    /// The paragraph that states the number also says where to look.
    fn note_pointers(&mut self, paper: &Paper, passage: &Passage, is_appendix: bool) {
        let pointers = pointer::within(passage.all());
        for pointer in pointers.iter().filter(|pointer| !pointer.is_external) {
            if pointer.target == Target::Appendix {
                self.note(format!("Appendix {}", pointer.number), true);
            } else if let Some(shown) = paper.exhibits.iter().find(|own| pointer.is_to(own)) {
                self.note(shown.label(), is_appendix || shown.part == Part::Appendix);
            }
        }
    }
}

/// Whether a text gives the claim's number, in its unit, in a sentence that may be on its metric.
pub fn states(text: Span<'_>, claim: &Claim<'_>) -> bool {
    let wanted = &claim.quantity;
    quantity::within(text).iter().any(|found| {
        let is_same =
            is_same_amount(wanted, found) || is_same_score(wanted, found.number, found.unit);
        // Three equal digits are no coincidence, whatever the metric is called.
        let is_unmistakable = found.number == wanted.number
            && wanted.number.value > 200.0 * wanted.number.slack()
            && wanted.number.decimals > 0;
        is_same && (is_unmistakable || suits(claim, &[found.span.sentence()]))
    })
}

fn suits(claim: &Claim<'_>, texts: &[Span<'_>]) -> bool {
    claim.metric.is_none_or(|metric| metric.suits(texts))
}

/// Rounding aside, and whether as a ratio or a percentage.
pub fn is_same_amount(wanted: &Quantity<'_>, found: &Quantity<'_>) -> bool {
    wanted.agrees_with(found)
        || is_other_notation(wanted, found)
        || is_other_notation(found, wanted)
}

/// 7.5× is 750%, and 1.25× is 25% more or 20% less.
fn is_other_notation(ratio: &Quantity<'_>, percent: &Quantity<'_>) -> bool {
    if (ratio.unit, percent.unit) != (Unit::Times, Unit::Percent) {
        return false;
    }
    let (ratio, percent) = (ratio.number, percent.number);
    let is_near = |exact: f64| (exact - ratio.value).abs() <= ratio.slack();
    let share = percent.value / 100.0;
    // A coarse ratio would fit many a small percentage by chance.
    if share >= 1.0 {
        return is_near(share) || is_near(1.0 + share);
    }
    ratio.decimals > 1 && (is_near(1.0 + share) || is_near(1.0 / (1.0 - share)))
}

/// A score is written with or without its unit, and as a percentage or a fraction.
fn is_same_score(wanted: &Quantity<'_>, found: Number, unit: Unit) -> bool {
    let is_score = |unit| matches!(unit, Unit::Percent | Unit::Points | Unit::None);
    let is_telling = wanted.number.decimals > 0;
    let as_percentage = found.value < 1.0 && found.decimals > 2;
    is_score(wanted.unit)
        && is_score(unit)
        && is_telling
        && (wanted.number.rounds(found.value)
            || as_percentage && wanted.number.rounds(100.0 * found.value))
}

/// Whether an exhibit gives the number: in its caption, a cell or a label, but not as a tick.
fn shows(float: &Float<'_>, claim: &Claim<'_>) -> bool {
    if states(float.caption, claim) {
        return true;
    }
    let Some(content) = float.content.filter(|_| suits(claim, &float.texts())) else {
        return false;
    };
    let wanted = &claim.quantity;
    let names_unit = match wanted.unit {
        Unit::Times => float.has(Cue::RatioWord),
        Unit::Percent => wanted.number.decimals > 0 || content.as_str().contains('%'),
        _ => true,
    };
    quantity::within(content).iter().any(|found| {
        let is_bare = found.unit == Unit::None && names_unit;
        let is_same = wanted.agrees_with(found)
            || is_bare && wanted.number.rounds(found.number.value)
            || is_same_score(wanted, found.number, found.unit);
        is_same && !is_tick(float, found)
    })
}

fn is_tick(float: &Float<'_>, number: &Quantity<'_>) -> bool {
    if float.exhibit.kind == ExhibitKind::Table {
        return false;
    }
    let is_on_axis = number.span.place().is_some_and(|place| {
        let mut ticks = float.axes.iter().flat_map(|axis| &axis.ticks);
        ticks.any(|tick| tick.rect.holds_centre_of(place.rect))
    });
    // Not every axis is made out. Ticks are round, and a bar's label seldom is.
    let is_round = (number.number.value * 2.0).fract() == 0.0;
    is_on_axis || number.unit == Unit::None && is_round
}

/// Whether a text has the very number, or one that rounds to it. A finer number than any it has is
/// new.
pub fn states_exactly(passage: &Passage, wanted: &Quantity<'_>) -> bool {
    quantity::within(passage.all()).iter().any(|found| {
        let is_bare_cell =
            passage.role == Role::Float && found.unit == Unit::None && found.number.decimals > 0;
        let scale = if found.unit == Unit::None {
            1.0
        } else {
            found.unit.scale() / wanted.unit.scale()
        };
        let is_same =
            |end: Number| (end.value * scale - wanted.number.value).abs() <= wanted.number.slack();
        (found.unit.is_like(wanted.unit) || is_bare_cell)
            && (is_same(found.number) || found.from.is_some_and(is_same))
    })
}

/// Whether a table on the claim's metric gives the number by comparing two of its rows or columns.
/// Where the paper's own system is among them, it must be one of the two.
pub fn derives(paper: &Paper, float: &Float<'_>, claim: &Claim<'_>) -> bool {
    let name = paper.system_name().map(|name| words::fold(name.as_str()));
    let is_own = |series: &&Series<'_>| {
        pattern!(r"(?i)\bours?\b|proposed").is_match(&series.name)
            || name
                .as_ref()
                .is_some_and(|name| words::fold(&series.name).contains(name))
    };
    let in_table = |table: &Table| {
        let ways = [table.value_rows(), table.value_columns()];
        let has_own = ways.iter().flatten().any(|series| is_own(&series));
        ways.iter().any(|all| {
            let mut own = all.iter().filter(|series| !has_own || is_own(series));
            own.any(|own| {
                all.iter()
                    .any(|other| compare_to(own, other, &claim.quantity))
            })
        })
    };
    suits(claim, &float.texts()) && float.tables.iter().any(in_table)
}

/// Whether two series give the number in one place, or on average.
fn compare_to(own: &Series<'_>, other: &Series<'_>, wanted: &Quantity<'_>) -> bool {
    let value = |series: &Series<'_>, at| {
        let value = series.value(at)?;
        Some(value.number.value * value.unit.scale()).filter(|value| *value > 0.0)
    };
    let pairs: Vec<(f64, f64)> = (0..own.cells.len())
        .filter_map(|at| value(own, at).zip(value(other, at)))
        .filter(|(a, b)| a != b)
        .collect();
    let comparisons: &[fn(f64, f64) -> f64] = match wanted.unit {
        Unit::Times => &[|a, b| a / b, |a, b| b / a],
        Unit::Percent => &[|a, b| 100.0 * (a - b).abs() / b, |a, b| (a - b).abs()],
        _ => &[|a, b| (a - b).abs()],
    };
    let fits = |exact: f64| (exact - wanted.number.value).abs() <= wanted.number.slack();
    comparisons.iter().any(|compare| {
        let mut each = pairs.iter().map(|&(a, b)| compare(a, b));
        fits(each.clone().sum::<f64>() / pairs.len() as f64) || each.any(fits)
    })
}
