//! Text that cannot be read because something else is printed on it.

use crate::geometry::{Place, Rect};
use crate::layout::{Line, Sheet, Word};
use crate::paper::{Paper, Role};
use crate::pdf::Visibility;

/// Lines whose baselines are nearer than this, in ems, have their small letters in each other.
const COLLIDING: f32 = 0.55;
/// Less overlap than this, in ems along the line, is a label that touches its neighbour.
const LEAST_OVERLAP: f32 = 1.5;
/// In ems: more than any indent.
const RUN_IN: f32 = 8.0;

pub struct Overprint<'a> {
    pub text: &'a str,
    pub place: Place,
    /// The text on top of it; `None` for a figure.
    pub over: Option<&'a str>,
}

/// The first case of each kind on each page.
pub fn all(paper: &Paper) -> Vec<Overprint<'_>> {
    let mut written: Vec<Vec<&Line>> = vec![Vec::new(); paper.sheets.len()];
    for passage in paper.passages.iter().filter(|passage| {
        matches!(
            passage.role,
            Role::Prose | Role::Heading | Role::Caption | Role::Footnote
        )
    }) {
        for (block, line) in paper
            .lines_of(passage)
            .filter(|(_, line)| passage.role == Role::Heading || line.is_prose())
        {
            written[block.sheet].push(line);
        }
    }
    let on_page = |(sheet, written): (_, &Vec<_>)| {
        [
            under_text(sheet, written).or_else(|| piled(sheet)),
            under_figure(sheet),
        ]
    };
    paper
        .sheets
        .iter()
        .zip(&written)
        .flat_map(on_page)
        .flatten()
        .collect()
}

fn under_figure(sheet: &Sheet) -> Option<Overprint<'_>> {
    let is_covered_text = |line: &&Line| {
        line.visibility == Visibility::Covered
            && line.graphic.is_none()
            && line.angle == 0
            && line.is_prose()
    };
    let is_in_figure = |line: &&Line| {
        sheet
            .graphics
            .iter()
            .any(|graphic| graphic.rect.holds_centre_of(line.rect))
    };
    let covered: Vec<&Line> = sheet
        .hidden
        .iter()
        .filter(is_covered_text)
        .filter(is_in_figure)
        .collect();
    let rect = Rect::around(covered.iter().map(|line| line.rect));
    Some(Overprint {
        text: &covered.first()?.text,
        place: Place {
            page: sheet.number,
            rect,
        },
        over: None,
    })
}

fn under_text<'a>(sheet: &'a Sheet, written: &[&'a Line]) -> Option<Overprint<'a>> {
    let mut all: Vec<&Line> = sheet
        .lines()
        .chain(&sheet.labels)
        .filter(|line| line.angle == 0)
        .collect();
    all.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    written.iter().find_map(|&line| {
        let reach = COLLIDING * line.size;
        let near = all[all.partition_point(|other| other.baseline < line.baseline - reach)..]
            .iter()
            .take_while(|other| other.baseline < line.baseline + reach);
        let other = near.copied().find(|other| collide(line, other))?;
        Some(Overprint {
            text: &line.text,
            place: Place {
                page: sheet.number,
                rect: line.rect.union(other.rect),
            },
            over: Some(&other.text),
        })
    })
}

fn collide(a: &Line, b: &Line) -> bool {
    /// How many times larger a watermark is than the text, at the least.
    const WATERMARK: f32 = 2.0;
    let em = a.size.min(b.size);
    // The same text twice is a faked bold or a shadow, and far larger text is a watermark.
    if a.text == b.text
        || a.size.max(b.size) > WATERMARK * em
        || (a.baseline - b.baseline).abs() > COLLIDING * em
        || a.rect.shared_width(b.rect) < LEAST_OVERLAP * em
    {
        return false;
    }
    // A formula that starts far to the left has run in from the other column.
    let has_run_in = a.rect.left - b.rect.left > RUN_IN * em && b.rect.right < a.rect.right;
    let overlaps = plain_words(a).flat_map(|word| {
        b.words
            .iter()
            .filter(|other| has_run_in || is_plain(b, other))
            .map(move |other| word.rect.shared_width(other.rect).max(0.0))
    });
    overlaps.sum::<f32>() > LEAST_OVERLAP * em
}

fn plain_words(line: &Line) -> impl Iterator<Item = &Word> {
    line.words.iter().filter(|word| is_plain(line, word))
}

/// Formulas stack their symbols on purpose.
fn is_plain(line: &Line, word: &Word) -> bool {
    !word.style.math
        && !word.raised
        && line
            .word(word)
            .chars()
            .filter(|c| c.is_alphabetic())
            .count()
            > 1
}

/// The rows of a table that found no room, all printed on its last line.
fn piled(sheet: &Sheet) -> Option<Overprint<'_>> {
    const FEWEST_ROWS: usize = 4;
    let mut rows: Vec<&Line> = sheet.lines().filter(|line| line.words.len() > 1).collect();
    let place = |line: &Line| (line.baseline.round() as i32, line.rect.left.round() as i32);
    rows.sort_by_key(|line| place(line));
    let pile = rows
        .chunk_by(|a, b| place(a) == place(b) && a.text != b.text)
        .find(|pile| pile.len() >= FEWEST_ROWS)?;
    Some(Overprint {
        text: &pile[0].text,
        place: Place {
            page: sheet.number,
            rect: pile[0].rect,
        },
        over: Some(&pile[1].text),
    })
}
