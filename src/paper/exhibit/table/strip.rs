//! Words to strips: the cells on one baseline. A row may be made of several.

use super::{Cell, Ruling};
use crate::geometry::Rect;
use crate::layout::{Line, Word};
use crate::text::quantity::Number;

/// A gap this wide, in ems, parts two cells. A space is a third of an em, and TeX's column gap more
/// than one.
const CELL_GAP: f32 = 0.55;
/// Between two numbers, or at an upright rule, this is enough.
const TIGHT_GAP: f32 = 0.2;
/// In ems: baselines this near are one, and rows lie no nearer than that.
const SAME_BASELINE: f32 = 0.3;
const LEAST_PITCH: f32 = 0.9;

pub struct Strip {
    /// From left to right. Never empty.
    pub cells: Vec<Cell>,
    pub middle: f32,
    pub size: f32,
    /// It stands between rows, or sideways along them, as a label of several rows does.
    pub is_floating: bool,
}

impl Strip {
    pub fn values(&self) -> usize {
        let numbers = self.cells.iter().filter(|cell| cell.value().is_some());
        numbers.count()
    }

    /// "(b) Decoding".
    pub fn is_subcaption(&self) -> bool {
        matches!(
            self.cells[0].text.as_bytes(),
            [b'(', b'a'..=b'h', b')', b' ', ..]
        ) && self.cells.len() == 1
    }
}

/// From the top down.
pub fn all<'a>(lines: impl Iterator<Item = &'a Line>, panel: Rect, ruling: &Ruling) -> Vec<Strip> {
    /// How far a cell may stand out of the rules, in points.
    const OVERHANG: f32 = 4.0;
    let inside = lines.filter(|line| panel.grown(OVERHANG).holds_centre_of(line.rect));
    let (mut upright, sideways): (Vec<&Line>, Vec<&Line>) =
        inside.partition(|line| line.angle == 0);
    upright.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let rows = upright.chunk_by(|a, b| b.baseline - a.baseline < SAME_BASELINE * a.size);
    let mut strips: Vec<Strip> = rows.map(|row| of_row(row, ruling)).collect();
    strips.extend(sideways.into_iter().map(of_sideways));
    strips.sort_by(|a, b| a.middle.total_cmp(&b.middle));
    strips
}

fn of_sideways(line: &Line) -> Strip {
    let mut cell = Cell::new(&line.text, &line.words[0]);
    cell.rect = line.rect;
    Strip {
        cells: vec![cell],
        middle: line.rect.centre_y(),
        size: line.size,
        is_floating: true,
    }
}

fn of_row(row: &[&Line], ruling: &Ruling) -> Strip {
    /// The middle of the letters lies this many ems above the baseline.
    const MIDDLE: f32 = 0.3;
    let mut words: Vec<(&Line, &Word)> = row
        .iter()
        .flat_map(|&line| line.words.iter().map(move |word| (line, word)))
        .collect();
    words.sort_by(|a, b| a.1.rect.left.total_cmp(&b.1.rect.left));
    let mut cells: Vec<Cell> = Vec::new();
    for (line, word) in words {
        match cells.last_mut() {
            Some(cell) if goes_on(cell, line, word, ruling) => cell.push(line, word),
            _ => cells.push(Cell::new(line.word(word), word)),
        }
    }
    let size = row.iter().map(|line| line.size).fold(0.0, f32::max);
    Strip {
        cells,
        middle: row[0].baseline - MIDDLE * size,
        size,
        is_floating: false,
    }
}

fn goes_on(cell: &Cell, line: &Line, word: &Word, ruling: &Ruling) -> bool {
    let (text, gap) = (
        line.word(word),
        (word.rect.left - cell.rect.right) / line.size,
    );
    if gap < TIGHT_GAP || text.starts_with('±') || cell.text.ends_with('±') {
        return true;
    }
    let are_numbers = || {
        Number::parse(&cell.text).is_some()
            && text.contains('.')
            && Number::parse(text).is_some()
            && word.size >= line.size
    };
    gap < CELL_GAP && !are_numbers() && !ruling.parts(cell.rect, word.rect)
}

/// Of two strips too near to be rows, the one with fewer cells floats.
pub fn mark_floating(strips: &mut [Strip]) {
    let level: Vec<usize> = (0..strips.len())
        .filter(|&at| !strips[at].is_floating)
        .collect();
    for pair in level.windows(2) {
        let (above, below) = (&strips[pair[0]], &strips[pair[1]]);
        if below.middle - above.middle > LEAST_PITCH * above.size.min(below.size) {
            continue;
        }
        let weight = |strip: &Strip| (strip.cells.len(), strip.values());
        let lesser = if weight(above) <= weight(below) {
            pair[0]
        } else {
            pair[1]
        };
        strips[lesser].is_floating = true;
    }
}
