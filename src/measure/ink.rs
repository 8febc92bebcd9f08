//! What is drawn where, for the rules on margins and figures.

use super::pixels::Pixels;
use crate::geometry::{Rect, commonest};
use crate::layout::{Block, Column, Line, SAME_EDGE};
use crate::paper::{Exhibit, Paper};

/// A line of text, or with no text a drawing.
#[derive(Clone, Copy)]
pub struct Ink<'a> {
    pub rect: Rect,
    pub text: &'a str,
}

impl<'a> Ink<'a> {
    fn drawn(rect: Rect) -> Ink<'a> {
        Ink { rect, text: "" }
    }

    fn written(line: &'a Line) -> Ink<'a> {
        Ink {
            rect: line.rect,
            text: &line.text,
        }
    }
}

/// All that shows on a page but its furniture, and the images that lie inside the text block or in
/// `harmless`.
pub fn on_page<'a>(
    paper: &'a Paper,
    pixels: &Pixels<'_>,
    page: usize,
    harmless: Rect,
) -> impl Iterator<Item = Ink<'a>> {
    let sheet = paper.sheet(page);
    let shapes = sheet
        .shapes
        .iter()
        .filter(|shape| shape.is_ink())
        .map(|shape| shape.rect);
    let images = sheet
        .images
        .iter()
        .filter(move |image| pixels.stands_out(image) && harmless.union(image.rect) != harmless)
        .filter_map(move |image| pixels.inked_part(page, image));
    sheet
        .lines()
        .chain(&sheet.labels)
        .map(Ink::written)
        .chain(shapes.chain(images).map(Ink::drawn))
}

/// The lines and rules that start in the left column and reach past the middle of the gutter,
/// towards text. Each comes with how far it stands out of its column.
pub fn across_gutter(paper: &Paper, page: usize, slack: f32) -> Vec<(Ink<'_>, f32)> {
    /// What starts nearer than this to the column's end, in points, is not the column's.
    const INSIDE: f32 = 20.0;
    let sheet = paper.sheet(page);
    let &[left, right] = &sheet.columns[..] else {
        return Vec::new();
    };
    let gutter = (left.right + right.left) / 2.0;
    let intrudes = |ink: &Ink<'_>| {
        ink.rect.left < left.right - INSIDE
            && ink.rect.right > gutter + slack
            && ink.rect.right < right.centre_x()
    };
    let is_right_paragraph = |block: &&Block| {
        block.column == Column::Right
            && block.lines.len() > 2
            && block.first().is_prose()
            && paper.frame.is_body_size(block.size())
    };
    let faces_text = |ink: &Ink<'_>| {
        sheet
            .blocks
            .iter()
            .filter(is_right_paragraph)
            .any(|block| block.rect.shared_height(ink.rect) >= 0.0)
    };
    let all = sheet
        .lines()
        .map(Ink::written)
        .chain(sheet.own_rules().map(Ink::drawn));
    all.filter(intrudes)
        .filter(faces_text)
        .map(|ink| (ink, ink.rect.right - left.right))
        .collect()
}

/// How far right of the usual a page sets its text, as a two-sided style does on every other
/// page.
pub fn shift_of(paper: &Paper, page: usize) -> f32 {
    /// In points: the most that a style shifts its block, and what rounding does to an edge.
    const MOST: f32 = 60.0;
    const JITTER: f32 = 0.6;
    let column = paper.frame.columns[0];
    let full = paper
        .sheet(page)
        .lines()
        .filter(|line| line.is_prose() && (line.rect.width() - column.width()).abs() < SAME_EDGE);
    let shifts = full
        .map(|line| line.rect.left - column.left)
        .filter(|shift| shift.abs() < MOST);
    commonest(shifts.map(|shift| (shift, 1)), JITTER).unwrap_or(0.0)
}

/// The file name that `graphicx` prints in place of a figure in draft mode.
pub fn name_in_place_of<'a>(paper: &'a Paper, exhibit: &Exhibit) -> Option<&'a str> {
    const MOST_WORDS: usize = 3;
    let is_file_name = |line: &Line| {
        line.graphic.is_none()
            && line.is_code()
            && line.words.len() <= MOST_WORDS
            && [".pdf", ".png", ".jpg", ".eps"]
                .iter()
                .any(|ending| line.text.ends_with(ending))
    };
    let name = paper.lines_in(exhibit).find(|line| is_file_name(line))?;
    let has_nothing_else = paper
        .lines_in(exhibit)
        .all(|line| is_file_name(line) || line.text.starts_with('('));
    has_nothing_else.then_some(&name.text)
}
