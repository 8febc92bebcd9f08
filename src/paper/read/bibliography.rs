//! The bibliography as entries.

use crate::layout::{Line, Sheet};
use crate::paper::BlockId;
use crate::paper::refer::citation::entry_number;

/// A hanging indent is at least this deep, in points.
const LEAST_INDENT: f32 = 3.0;
/// An entry's number is at most this far above the last one's: a label or two may have been
/// misread.
const LONGEST_STEP: usize = 3;

struct EntryLine<'a> {
    page: usize,
    line: &'a Line,
    is_indented: bool,
    opens_block: bool,
}

/// Splits the lines of a bibliography into entries, by labels, else by hanging indents, else by
/// blocks.
pub fn entries<'a>(blocks: &[BlockId], sheets: &'a [Sheet]) -> Vec<Vec<(usize, &'a Line)>> {
    let lines: Vec<EntryLine<'a>> = blocks.iter().flat_map(|&id| lines_of(id, sheets)).collect();
    let is_numbered = lines
        .first()
        .is_some_and(|first| entry_number(&first.line.text) == Some(1));
    let is_hanging = lines.iter().filter(|line| line.is_indented).count() * 4 > lines.len();
    let mut entries: Vec<Vec<(usize, &Line)>> = Vec::new();
    let mut last_number = 0;
    for EntryLine {
        page,
        line,
        is_indented,
        opens_block,
    } in lines
    {
        let number = entry_number(&line.text)
            .filter(|number| (last_number + 1..=last_number + LONGEST_STEP).contains(number));
        last_number = number.unwrap_or(last_number);
        let opens_entry = match (is_numbered, is_hanging) {
            (true, _) => number.is_some(),
            (false, true) => !is_indented,
            (false, false) => opens_block,
        };
        match entries.last_mut() {
            Some(entry) if !opens_entry => entry.push((page, line)),
            _ => entries.push(vec![(page, line)]),
        }
    }
    entries
}

fn lines_of(id: BlockId, sheets: &[Sheet]) -> impl Iterator<Item = EntryLine<'_>> {
    let block = id.of(sheets);
    let edge = sheets[id.sheet].extent(block.column).left;
    block
        .lines
        .iter()
        .enumerate()
        .map(move |(index, line)| EntryLine {
            page: id.page(),
            line,
            is_indented: line.rect.left - edge > LEAST_INDENT,
            opens_block: index == 0 || is_after_gap(&block.lines[..=index]),
        })
}

/// Whether the last line stands further from the one before than lines of one entry do.
fn is_after_gap(lines: &[Line]) -> bool {
    /// In points. Styles without a hanging indent part their entries by two or more.
    const LEAST_GAP: f32 = 1.5;
    let step = |pair: &[Line]| pair[1].baseline - pair[0].baseline;
    let leading = lines
        .windows(2)
        .map(step)
        .filter(|step| *step > LEAST_GAP)
        .fold(f32::MAX, f32::min);
    matches!(lines, [.., last, next] if last.text.ends_with('.') && next.baseline - last.baseline > leading + LEAST_GAP)
}
