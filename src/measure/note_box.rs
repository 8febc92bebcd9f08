//! Notes in coloured boxes, as `todonotes` draws them in the margin and across a column.

use crate::geometry::{Place, Rect};
use crate::layout::{Furniture, Line, SAME_EDGE, Sheet};
use crate::paper::Paper;
use crate::pdf::{Rgb, Shape};

/// The package's own colour. Boxes of other colours in the text are theorems and takeaways.
const ORANGE: Rgb = Rgb([255, 128, 0]);

/// The text and the place of each.
pub fn all(paper: &Paper) -> Vec<(String, Place)> {
    let mut notes = Vec::new();
    for sheet in &paper.sheets {
        let own = sheet.shapes.iter().filter(|shape| shape.graphic.is_none());
        for shape in own.filter(|shape| is_note_box(paper, sheet, shape)) {
            let lines = sheet
                .lines()
                .chain(sheet.furniture(Furniture::Stamp))
                .chain(&sheet.labels);
            let inside = lines.filter(|line| shape.rect.holds_centre_of(line.rect));
            let text: Vec<&str> = inside.map(|line: &Line| line.text.as_str()).collect();
            if !text.is_empty() {
                let place = Place {
                    page: sheet.number,
                    rect: shape.rect,
                };
                notes.push((text.join(" "), place));
            }
        }
    }
    notes
}

fn is_note_box(paper: &Paper, sheet: &Sheet, shape: &Shape) -> bool {
    const BOTH_EDGES: f32 = 2.0 * SAME_EDGE;
    let Some(fill) = shape.fill.filter(|fill| fill.is_coloured()) else {
        return false;
    };
    let block = paper.frame.block();
    let is_in_margin = shape.rect.right < block.left || shape.rect.left > block.right;
    let fills = |column: &Rect| (column.width() - shape.rect.width()).abs() < BOTH_EDGES;
    let is_upright = sheet.rect.width() < sheet.rect.height();
    is_in_margin && is_upright || fill.blends_with(ORANGE) && sheet.columns.iter().any(fills)
}
