//! The body as a reader sees it on the page: columns, each a stack of paragraphs, headings and
//! floats.

use crate::geometry::{Place, Rect};
use crate::layout::Block;
use crate::paper::{Exhibit, Paper, Part, Role};

/// What overlaps a column by less than this share of its width has only spilled into it.
const SPILL: f32 = 0.2;

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Prose(&'a Block),
    /// With its level.
    Heading(&'a Block, usize),
    Float(&'a Exhibit),
    /// A footnote, a listing, or anything that is not the body's.
    Other,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub item: Content<'a>,
    pub rect: Rect,
}

pub struct Stack<'a> {
    pub place: Place,
    /// From top to bottom.
    pub items: Vec<Item<'a>>,
}

/// Each column of the pages that the body is on.
pub fn of_body(paper: &Paper) -> Vec<Stack<'_>> {
    let last_page = last_page_of_body(paper);
    let mut on_page: Vec<Vec<Item<'_>>> = vec![Vec::new(); last_page];
    for passage in paper
        .passages
        .iter()
        .filter(|passage| passage.role != Role::Caption)
    {
        for id in passage.blocks.iter().filter(|id| id.sheet < last_page) {
            let block = id.of(&paper.sheets);
            let item = match (passage.part, passage.role, paper.section_of(passage)) {
                (Part::Body, Role::Prose, _) => Content::Prose(block),
                (Part::Body, Role::Heading, Some(section)) => {
                    Content::Heading(block, section.level)
                }
                _ => Content::Other,
            };
            on_page[id.sheet].push(Item {
                item,
                rect: block.rect,
            });
        }
    }
    for exhibit in paper
        .exhibits
        .iter()
        .filter(|exhibit| exhibit.place.page <= last_page)
    {
        // The extent of a float that was not found is unknown.
        let item = if exhibit.area.is_some() {
            Content::Float(exhibit)
        } else {
            Content::Other
        };
        on_page[exhibit.place.page - 1].push(Item {
            item,
            rect: exhibit.extent(),
        });
    }
    let mut stacks = Vec::new();
    for (sheet, mut items) in paper.sheets.iter().zip(on_page) {
        items.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top));
        for &column in &sheet.columns {
            let within = items.iter().filter(|each| is_in(each.rect, column));
            stacks.push(Stack {
                place: Place {
                    page: sheet.number,
                    rect: column,
                },
                items: within.copied().collect(),
            });
        }
    }
    stacks
}

fn last_page_of_body(paper: &Paper) -> usize {
    let text = paper
        .passages
        .iter()
        .filter(|passage| passage.part == Part::Body && passage.is_running());
    text.filter_map(|passage| passage.blocks.last())
        .map(|block| block.page())
        .max()
        .unwrap_or(0)
}

pub fn spanned_by(paper: &Paper, rect: Rect) -> usize {
    paper
        .frame
        .columns
        .iter()
        .filter(|&&column| is_in(rect, column))
        .count()
        .max(1)
}

/// How many lines' worth of the columns some boxes take, with the gaps between neighbours.
pub fn lines_taken_by(paper: &Paper, places: &[Place]) -> f32 {
    /// A wider gap, in lines, is blank paper and not the skip around a heading or float.
    const WIDEST_SKIP: f32 = 3.5;
    let mut places = places.to_vec();
    places.sort_by(|a, b| a.page.cmp(&b.page).then(a.rect.top.total_cmp(&b.rect.top)));
    let mut points = 0.0;
    for page in places.chunk_by(|a, b| a.page == b.page) {
        for &column in &paper.frame.columns {
            let mut reached = f32::MIN;
            for Place { rect, .. } in page.iter().filter(|place| is_in(place.rect, column)) {
                let start = if rect.top - reached < WIDEST_SKIP * paper.frame.leading {
                    reached
                } else {
                    rect.top.min(rect.bottom - paper.frame.leading)
                };
                points += (rect.bottom - start).max(0.0);
                reached = reached.max(rect.bottom);
            }
        }
    }
    points / paper.frame.leading
}

fn is_in(rect: Rect, column: Rect) -> bool {
    rect.shared_width(column) > SPILL * column.width().min(rect.width())
}
