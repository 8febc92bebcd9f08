//! Glyphs to words, lines, columns and blocks, with rulers, running heads and stamps set aside.

mod accents;
mod block;
mod caption_label;
mod columns;
mod frame;
mod furniture;
mod grouping;
mod join;
mod legibility;
mod line;
mod ruler;
mod running_head;
mod runs;
mod seam;
mod sheet;
#[cfg(test)]
mod tests;

pub use block::{Block, Column};
pub use caption_label::{CaptionLabel, ExhibitKind};
pub use frame::{Frame, SAME_EDGE, SAME_LEFT};
pub use join::Joiner;
pub use line::{Line, Word};
pub use sheet::{Furniture, Sheet};

/// The work that compares pages with each other. Returns what they have in common.
pub fn arrange(sheets: &mut [Sheet]) -> Frame {
    let mut frame = Frame::measure(sheets);
    furniture::set_aside(sheets, &frame);
    frame.measure_height(sheets);
    for sheet in sheets {
        let lines = columns::in_reading_order(sheet, &frame);
        let rules: Vec<_> = sheet.own_rules().collect();
        sheet.blocks = grouping::into_blocks(lines, &rules, &frame);
    }
    frame
}
