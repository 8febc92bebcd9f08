//! The line numbers of a review copy.

use super::{Frame, Furniture, Line, SAME_EDGE, Sheet};
use crate::pdf::Rgb;

/// The fewest numbers in a row that make a ruler.
const FEWEST_NUMBERS: usize = 4;
/// Most styles pad their numbers to this many digits, which no listing does.
const PADDED: usize = 3;

pub fn set_aside(sheets: &mut [Sheet], frame: &Frame) {
    let look_of = |run: &Line| (run.size, run.words[0].colour);
    let mut pale_look = None;
    for sheet in sheets {
        let ruler = find(sheet, frame);
        let padded = ruler
            .iter()
            .map(|&index| &sheet.runs[index])
            .find(|run| run.text.starts_with('0'));
        pale_look = pale_look.or(padded
            .map(look_of)
            .filter(|(_, colour)| *colour != Rgb::BLACK));
        // After too few runs of LaTeX, numbers land on the text. They keep the first ones' size and
        // pale ink.
        let is_stray = |run: &Line| {
            run.is_counter() && run.text.len() >= PADDED && Some(look_of(run)) == pale_look
        };
        let mut kinds: Vec<_> = sheet
            .runs
            .iter()
            .map(|run| is_stray(run).then_some(Furniture::Ruler))
            .collect();
        for index in ruler {
            kinds[index] = Some(Furniture::Ruler);
        }
        sheet.take_furniture(kinds);
    }
}

/// The indices of runs that count upward outside the columns. A listing's line numbers lie inside,
/// or are few.
fn find(sheet: &Sheet, frame: &Frame) -> Vec<usize> {
    // Left of the columns, between them, and right of them.
    let mut margins: [Vec<usize>; 3] = Default::default();
    for (index, run) in sheet.runs.iter().enumerate() {
        if run.is_counter()
            && frame
                .columns
                .iter()
                .all(|&column| run.rect.shared_width(column) < SAME_EDGE)
        {
            let passed = frame
                .columns
                .iter()
                .filter(|column| column.right < run.rect.right);
            margins[passed.count()].push(index);
        }
    }
    let mut ruler: Vec<usize> = margins
        .into_iter()
        .filter(|margin| is_ruler(margin, sheet))
        .flatten()
        .collect();
    ruler.sort_unstable();
    ruler
}

fn is_ruler(indices: &[usize], sheet: &Sheet) -> bool {
    let texts = indices.iter().map(|&index| &sheet.runs[index].text);
    if texts.clone().all(|text| text.len() >= PADDED) {
        return true;
    }
    let numbers: Vec<u32> = texts.map(|text| text.parse().unwrap_or(0)).collect();
    // Styles number every line, or every fifth.
    let steps = numbers
        .windows(2)
        .filter(|pair| matches!(pair[1].wrapping_sub(pair[0]), 1 | 5));
    numbers.len() >= FEWEST_NUMBERS && steps.count() * 2 >= numbers.len()
}
