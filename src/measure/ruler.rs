//! A review copy's line numbers.

use crate::geometry::{Place, Rect};
use crate::layout::{Furniture, Line};
use crate::paper::Paper;

/// Whether half of the first pages have a line ruler.
pub fn is_printed(paper: &Paper) -> bool {
    /// A page of a listing may have this many numbers in its margin; a ruler has more.
    const FEW: usize = 12;
    const FIRST_PAGES: usize = 4;
    let pages = paper.sheets.iter().take(FIRST_PAGES);
    let ruled = pages
        .clone()
        .filter(|sheet| sheet.furniture(Furniture::Ruler).count() > FEW);
    ruled.count() * 2 >= pages.count()
}

/// The first column of the line ruler: its numbers and its place.
pub fn first_column(paper: &Paper) -> Option<(Vec<&str>, Place)> {
    if !is_printed(paper) {
        return None;
    }
    let (sheet, first) = paper
        .sheets
        .iter()
        .find_map(|sheet| Some((sheet, sheet.furniture(Furniture::Ruler).next()?)))?;
    let column: Vec<&Line> = sheet
        .furniture(Furniture::Ruler)
        .filter(|number| number.rect.shared_width(first.rect) > 0.0)
        .collect();
    let rect = Rect::around(column.iter().map(|number| number.rect));
    Some((
        column.iter().map(|number| number.text.as_str()).collect(),
        Place {
            page: sheet.number,
            rect,
        },
    ))
}
