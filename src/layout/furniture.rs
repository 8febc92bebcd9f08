//! What is on a page but no part of its text: rulers, running heads, page numbers, stamps and
//! margin notes.

use super::frame::is_beside;
use super::running_head::Bands;
use super::{Frame, Furniture, Line, Sheet, ruler};

/// No style starts its text this near to the top edge or ends it this near to the bottom, as a
/// share of the height.
const OUTER_ZONE: f32 = 0.045;

pub fn set_aside(sheets: &mut [Sheet], frame: &Frame) {
    ruler::set_aside(sheets, frame);
    let bands = Bands::measure(sheets, frame);
    for sheet in sheets {
        set_aside_turned_stamps(sheet, frame);
        let number = page_number(sheet, frame);
        let kind_of = |(index, run)| {
            if number == Some(index) {
                Some(Furniture::PageNumber)
            } else {
                kind_by_height(run, sheet, &bands, frame)
            }
        };
        let kinds = sheet.runs.iter().enumerate().map(kind_of).collect();
        sheet.take_furniture(kinds);
        let notes = (0..sheet.runs.len())
            .map(|index| is_margin_note(sheet, index, frame).then_some(Furniture::Stamp))
            .collect();
        sheet.take_furniture(notes);
    }
}

impl Sheet {
    /// Moves each run that has a kind out of the text. `kinds` has an entry for each run.
    pub(super) fn take_furniture(&mut self, kinds: Vec<Option<Furniture>>) {
        for (run, kind) in std::mem::take(&mut self.runs).into_iter().zip(kinds) {
            match kind {
                Some(kind) => self.furniture.push((kind, run)),
                None => self.runs.push(run),
            }
        }
    }

    /// The runs drawn just before and just after one.
    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = &Line> {
        [index.wrapping_sub(1), index + 1]
            .into_iter()
            .filter_map(|index| self.runs.get(index))
    }
}

/// What a run is by how near it lies to the page's top or bottom.
fn kind_by_height(run: &Line, sheet: &Sheet, bands: &Bands, frame: &Frame) -> Option<Furniture> {
    let is_first_page = sheet.number == 1;
    let may_be_title = is_first_page && frame.is_prominent(run.size);
    if frame.has_usual_height(sheet) && bands.holds(run.baseline) && !may_be_title {
        return Some(if run.is_counter() {
            Furniture::PageNumber
        } else {
            Furniture::Head
        });
    }
    let from_edge = run.baseline.min(sheet.rect.bottom - run.baseline);
    (is_first_page && from_edge < OUTER_ZONE * sheet.rect.bottom).then_some(Furniture::Stamp)
}

/// An archive's stamp up the margin, and a watermark across the page.
fn set_aside_turned_stamps(sheet: &mut Sheet, frame: &Frame) {
    /// A watermark is more than this many times the body's size.
    const WATERMARK: f32 = 2.0;
    let is_upright = sheet.is_upright();
    let is_stamp = |line: &mut Line| {
        let is_watermark = line.angle % 90 != 0 && line.size > WATERMARK * frame.size;
        line.graphic.is_none()
            && (is_watermark || is_upright && is_beside(line.rect, frame.block()))
    };
    let stamps = sheet.labels.extract_if(.., is_stamp);
    sheet
        .furniture
        .extend(stamps.map(|line| (Furniture::Stamp, line)));
}

/// The index of a lone number, centred, below everything else on its page.
fn page_number(sheet: &Sheet, frame: &Frame) -> Option<usize> {
    /// It lies below this share of the page's height.
    const FOOT: f32 = 0.8;
    let (index, lowest) = sheet
        .runs
        .iter()
        .enumerate()
        .max_by(|a, b| a.1.baseline.total_cmp(&b.1.baseline))?;
    let is_centred = [frame.block(), sheet.rect]
        .iter()
        .any(|room| (lowest.rect.centre_x() - room.centre_x()).abs() < frame.size);
    (lowest.is_counter() && is_centred && lowest.baseline > FOOT * sheet.rect.bottom)
        .then_some(index)
}

/// A run wholly in a side margin, unless it continues a row, as an overlong table's cells do.
fn is_margin_note(sheet: &Sheet, index: usize, frame: &Frame) -> bool {
    /// The cells of a row agree in baseline and size to within this, in points.
    const EXACT: f32 = 0.1;
    let run = &sheet.runs[index];
    if sheet.rect.width() > sheet.rect.height() || !is_beside(run.rect, frame.block()) {
        return false;
    }
    let is_fellow_cell = |other: &Line| {
        (other.baseline - run.baseline).abs() < EXACT
            && (other.size - run.size).abs() < EXACT
            && !other.is_prose()
    };
    !sheet.neighbours(index).any(is_fellow_cell)
}
