//! Where a body could be made shorter with the least work, and with no change to the template.

use serde::Serialize;

use super::columns::{self, Content, Stack};
use super::pixels::Pixels;
use super::{ink, length};
use crate::geometry::{Place, Rect};
use crate::layout::Line;
use crate::paper::{Exhibit, Paper, Part, Passage, Role};
use crate::pdf::Image;

/// A paragraph can lose one line in this many and still say the same.
const LINES_FOR_ONE: usize = 3;
/// TeX may break the shorter paragraph differently, so this many characters more are asked for.
const SAFETY: usize = 3;
/// A hole of fewer lines than this is what any page break leaves.
const LEAST_HOLE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SavingKind {
    /// A paragraph, caption or heading whose last line is short.
    Paragraph,
    Caption,
    Heading,
    /// A figure with blank paper above or below its ink.
    Border,
    /// A float with much room around it.
    FloatGap,
    /// A column that is partly empty.
    EmptyColumn,
    /// A float or a section that could go to the appendix.
    Move,
}

pub struct Saving<'a> {
    pub kind: SavingKind,
    pub place: Place,
    /// The last line, or nothing.
    pub text: &'a str,
    /// All of the paragraph, caption or heading.
    pub whole: &'a str,
    pub exhibit: Option<&'a Exhibit>,
    /// How many characters must go.
    pub characters: usize,
    pub lines: usize,
    /// Where to look up its source. TeX files a short last line under the line after the paragraph.
    pub source: Place,
    /// How many more lines the paragraph could spare, and the characters in each.
    pub more_lines: usize,
    pub line_length: usize,
}

impl Saving<'_> {
    /// Blank paper, which takes no rewording to win.
    fn blank(kind: SavingKind, place: Place, lines: usize) -> Self {
        Saving {
            kind,
            place,
            text: "",
            whole: "",
            exhibit: None,
            characters: 0,
            lines,
            source: place,
            more_lines: 0,
            line_length: 0,
        }
    }

    /// Asks for one more whole line.
    pub fn deepen(&mut self) {
        self.more_lines -= 1;
        self.characters += self.line_length;
        self.lines += 1;
    }
}

/// Of the running text, only what `counts` is looked at. With `trims_plots`, raster plots are decoded
/// to find their blank borders, which is slow.
pub fn all<'a>(
    paper: &'a Paper,
    pixels: &Pixels<'_>,
    trims_plots: bool,
    counts: impl Fn(&Passage) -> bool,
) -> Vec<Saving<'a>> {
    let ink_of = |page: usize, image: &Image| {
        let is_decoded = pixels.stands_out(image) || trims_plots && image.could_be_plot();
        let inked = is_decoded.then(|| pixels.inked_part(page, image));
        inked.flatten().unwrap_or(image.rect)
    };
    let text = paper
        .passages
        .iter()
        .filter(|passage| matches!(passage.role, Role::Prose | Role::Heading) && counts(passage));
    let mut savings: Vec<Saving<'_>> = text
        .filter_map(|passage| short_last_line(paper, passage))
        .collect();
    for exhibit in paper
        .exhibits
        .iter()
        .filter(|exhibit| exhibit.part == Part::Body)
    {
        savings.extend(
            short_last_line(paper, &paper.passages[exhibit.caption]).map(|saving| Saving {
                exhibit: Some(exhibit),
                ..saving
            }),
        );
        savings.extend(blank_border(paper, exhibit, ink_of));
    }
    let columns = columns::of_body(paper);
    let last_page = columns.last().map_or(0, |column| column.place.page);
    // The first page has the title's room, and the last one ends early anyway.
    let inner = columns
        .iter()
        .filter(|column| (2..last_page).contains(&column.place.page));
    savings.extend(inner.filter_map(|column| hole_in(paper, pixels, column)));
    savings
}

fn short_last_line<'a>(paper: &'a Paper, passage: &'a Passage) -> Option<Saving<'a>> {
    let mut lines = passage.blocks.iter().rev().flat_map(|id| {
        id.of(&paper.sheets)
            .lines
            .iter()
            .rev()
            .map(|line| (id.page(), line))
    });
    let ((page, last), (page_above, above)) = (lines.next()?, lines.next()?);
    let kind = match passage.role {
        Role::Heading => SavingKind::Heading,
        Role::Caption => SavingKind::Caption,
        _ => SavingKind::Paragraph,
    };
    if kind != SavingKind::Heading && !ends_text(above, last) {
        return None;
    }
    Some(Saving {
        kind,
        place: Place {
            page,
            rect: last.rect,
        },
        text: &last.text,
        whole: passage.text.as_str(),
        exhibit: None,
        characters: last.text.chars().count() + SAFETY,
        lines: columns::spanned_by(paper, above.rect),
        source: Place {
            page: page_above,
            rect: Rect {
                left: above.rect.centre_x(),
                ..above.rect
            },
        },
        more_lines: if kind == SavingKind::Paragraph {
            lines.count() / LINES_FOR_ONE
        } else {
            0
        },
        line_length: above.text.chars().count(),
    })
}

fn blank_border<'a>(
    paper: &Paper,
    exhibit: &'a Exhibit,
    ink_of: impl Fn(usize, &Image) -> Rect,
) -> Option<Saving<'a>> {
    let (sheet, area) = (&paper.sheets[exhibit.place.page - 1], exhibit.area?);
    let files: Vec<u16> = (0..)
        .zip(&sheet.graphics)
        .filter(|(_, graphic)| area.holds_centre_of(graphic.rect))
        .map(|(index, _)| index)
        .collect();
    let is_its = |graphic: Option<u16>| graphic.is_some_and(|index| files.contains(&index));
    let shapes = sheet
        .shapes
        .iter()
        .filter(|shape| is_its(shape.graphic) && shape.is_ink())
        .map(|shape| shape.rect);
    let labels = sheet
        .labels
        .iter()
        .filter(|label| is_its(label.graphic))
        .map(|label| label.rect);
    let images = sheet
        .images
        .iter()
        .filter(|image| is_its(image.graphic))
        .map(|image| ink_of(sheet.number, image));
    let ink = Rect::around(shapes.chain(labels).chain(images)).unless_empty()?;
    let boxes = Rect::around(
        files
            .iter()
            .map(|&index| sheet.graphics[usize::from(index)].rect),
    );
    let lines = ((boxes.height() - ink.height()) / paper.frame.leading) as usize
        * columns::spanned_by(paper, exhibit.extent());
    let place = Place {
        rect: boxes,
        ..exhibit.place
    };
    (lines > 0).then_some(Saving {
        exhibit: Some(exhibit),
        ..Saving::blank(SavingKind::Border, place, lines)
    })
}

/// The widest blank in a column, with the float beside it if there is one.
fn hole_in<'a>(paper: &Paper, pixels: &Pixels<'_>, column: &Stack<'a>) -> Option<Saving<'a>> {
    let whole = column.place.rect;
    let ink: Vec<Rect> = ink::on_page(paper, pixels, column.place.page, Rect::NOWHERE)
        .map(|ink| ink.rect)
        .chain(
            paper.sheets[column.place.page - 1]
                .graphics
                .iter()
                .map(|graphic| graphic.rect),
        )
        .collect();
    let mut taken: Vec<Rect> = ink
        .into_iter()
        .filter(|rect| rect.shared_width(whole) >= 0.0 && rect.bottom > whole.top)
        .collect();
    taken.push(Rect {
        top: whole.bottom,
        ..whole
    });
    taken.sort_by(|a, b| a.top.total_cmp(&b.top));
    let (mut reached, mut hole) = (
        whole.top,
        Rect {
            bottom: whole.top,
            ..whole
        },
    );
    for rect in taken {
        if rect.top - reached > hole.height() {
            hole = Rect {
                top: reached,
                bottom: rect.top,
                ..whole
            };
        }
        reached = reached.max(rect.bottom);
    }
    let lines = hole.height() / paper.frame.leading;
    if lines < LEAST_HOLE {
        return None;
    }
    let touches = |rect: Rect| rect.vertical_gap(hole) < paper.frame.leading;
    let exhibit = column.items.iter().find_map(|each| match each.item {
        Content::Float(exhibit) if touches(each.rect) => Some(exhibit),
        _ => None,
    });
    // A float's usual skip, of about two lines, stays.
    let (kind, kept) = if exhibit.is_some() {
        (SavingKind::FloatGap, 2)
    } else {
        (SavingKind::EmptyColumn, 0)
    };
    let place = Place {
        rect: hole,
        ..column.place
    };
    Some(Saving {
        exhibit,
        ..Saving::blank(kind, place, lines as usize - kept)
    })
}

/// Whether two lines end running text, and not a formula or a row of cells.
fn ends_text(above: &Line, last: &Line) -> bool {
    above.is_prose() && last.text.contains(char::is_alphanumeric) && last.widest_gap() < last.size
}

/// The body's floats but for its first, and its sections of background or proof, each with the lines that it takes.
pub fn moves(paper: &Paper) -> Vec<Saving<'_>> {
    // A float that shares its place with another leaves no room when it goes.
    let is_beside = |own: &Exhibit, other: &Exhibit| {
        let (a, b) = (own.extent(), other.extent());
        let is_in_one_column =
            paper.frame.columns.len() == 1 || columns::spanned_by(paper, a.union(b)) == 1;
        !std::ptr::eq(own, other)
            && own.place.page == other.place.page
            && a.shared_height(b) > 0.0
            && is_in_one_column
    };
    let stands_alone = |own: &&Exhibit| !paper.exhibits.iter().any(|other| is_beside(own, other));
    let floats = paper
        .exhibits
        .iter()
        .filter(|exhibit| exhibit.part == Part::Body)
        .skip(1)
        .filter(stands_alone)
        .map(|exhibit| {
            let place = Place {
                rect: exhibit.extent(),
                ..exhibit.place
            };
            let lines = columns::lines_taken_by(paper, &[place]) as usize;
            Saving {
                exhibit: Some(exhibit),
                ..Saving::blank(SavingKind::Move, place, lines)
            }
        });
    let sections = length::of_sections(paper)
        .into_iter()
        .filter_map(|(section, pages)| {
            let heading = paper.heading(section);
            let is_movable = section.part == Part::Body
                && heading.has_word(&["background", "preliminaries", "proof", "proofs", "related"]);
            // Half of it stays.
            let lines = (pages * length::lines_per_page(paper) / 2.0) as usize;
            is_movable.then(|| Saving {
                whole: heading.as_str(),
                ..Saving::blank(SavingKind::Move, section.place, lines)
            })
        });
    floats
        .chain(sections)
        .filter(|saving| saving.lines > 0)
        .collect()
}
