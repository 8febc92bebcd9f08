//! One page, with its text sorted by what a reader takes it for.

use std::sync::Arc;

use super::{Block, Column, Line, accents, legibility, runs};
use crate::geometry::Rect;
use crate::pdf::{Font, Graphic, Image, Inscription, Page, Shape, Visibility};

/// A page, laid out.
#[derive(Default)]
pub struct Sheet {
    pub number: usize,
    pub rect: Rect,
    /// The page's own upright text, in reading order.
    pub blocks: Vec<Block>,
    /// The columns of this page, which may be fewer than the document's.
    pub columns: Vec<Rect>,
    pub furniture: Vec<(Furniture, Line)>,
    /// Text inside included figures, and rotated text.
    pub labels: Vec<Line>,
    pub hidden: Vec<Line>,
    pub shapes: Vec<Shape>,
    pub images: Vec<Image>,
    pub graphics: Vec<Graphic>,
    pub fonts: Vec<Arc<Font>>,
    pub alternatives: Vec<String>,
    pub inscriptions: Vec<Inscription>,
    /// Why the page, or part of it, could not be read.
    pub unread: Option<&'static str>,
    /// Upright text that [`super::arrange`] has yet to place.
    pub(super) runs: Vec<Line>,
}

impl Sheet {
    /// The work that needs no other page, and so can run in parallel.
    pub fn from_page(mut page: Page) -> Sheet {
        accents::compose(&mut page.glyphs);
        let unread = page.damage.or_else(|| legibility::why_illegible(&page));
        let mut sheet = Sheet {
            number: page.number,
            rect: page.rect(),
            unread,
            ..Sheet::default()
        };
        let wrapper = wrapping_graphic(&page);
        for mut run in runs::split(&page) {
            run.graphic = run.graphic.filter(|&graphic| Some(graphic) != wrapper);
            match run.visibility {
                Visibility::Visible if run.angle == 0 && run.graphic.is_none() => {
                    sheet.runs.push(run)
                }
                Visibility::Visible => sheet.labels.push(run),
                _ => sheet.hidden.push(run),
            }
        }
        Sheet {
            shapes: page.shapes,
            images: page.images,
            graphics: page.graphics,
            fonts: page.fonts,
            alternatives: page.alternatives,
            inscriptions: page.inscriptions,
            ..sheet
        }
    }

    pub fn is_upright(&self) -> bool {
        self.rect.width() < self.rect.height()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> + Clone {
        self.blocks.iter().flat_map(|block| &block.lines)
    }

    /// All text on the page, seen or not.
    pub fn every_line(&self) -> impl Iterator<Item = &Line> {
        self.lines()
            .chain(&self.labels)
            .chain(&self.hidden)
            .chain(self.furniture.iter().map(|(_, line)| line))
    }

    pub fn furniture(&self, kind: Furniture) -> impl Iterator<Item = &Line> {
        self.furniture
            .iter()
            .filter(move |(found, _)| *found == kind)
            .map(|(_, line)| line)
    }

    /// The extent of a column on this page; of both, for text that spans them.
    pub fn extent(&self, column: Column) -> Rect {
        match (column, &self.columns[..]) {
            (Column::Left, &[left, _]) => left,
            (Column::Right, &[_, right]) => right,
            (_, columns) => Rect::around(columns.iter().copied()),
        }
    }

    /// The boxes of everything drawn that is not text and shows on white paper.
    pub fn ink(&self) -> impl Iterator<Item = Rect> {
        let shapes = self
            .shapes
            .iter()
            .filter(|shape| shape.is_ink())
            .map(|shape| shape.rect);
        shapes
            .chain(self.images.iter().map(|image| image.rect))
            .filter(|rect| !rect.is_empty())
    }

    /// Whether an included figure has no text, but many filled shapes of a letter's size and intricacy.
    pub fn has_only_outlines(&self, graphic: usize) -> bool {
        const LETTER_HEIGHT: std::ops::Range<f32> = 1.5..24.0;
        /// A round marker has fewer points.
        const LETTER_POINTS: u16 = 12;
        const FEWEST_LETTERS: usize = 12;
        let own = u16::try_from(graphic).ok();
        let is_letter = |shape: &&Shape| {
            shape.graphic == own
                && shape.fill.is_some()
                && shape.stroke.is_none()
                && shape.points >= LETTER_POINTS
                && LETTER_HEIGHT.contains(&shape.rect.height())
        };
        self.graphics[graphic].paths as usize >= FEWEST_LETTERS
            && self
                .labels
                .iter()
                .chain(&self.hidden)
                .all(|line| line.graphic != own)
            && self
                .shapes
                .iter()
                .filter(is_letter)
                .nth(FEWEST_LETTERS - 1)
                .is_some()
    }

    /// Horizontal rules, those inside included figures too.
    pub fn rules(&self) -> impl Iterator<Item = Rect> + Clone {
        self.shapes
            .iter()
            .filter(|shape| shape.is_horizontal_rule())
            .map(|shape| shape.rect)
    }

    /// The horizontal rules that the page itself draws.
    pub fn own_rules(&self) -> impl Iterator<Item = Rect> {
        let own = self.shapes.iter().filter(|shape| shape.graphic.is_none());
        own.filter(|shape| shape.is_horizontal_rule())
            .map(|shape| shape.rect)
    }
}

/// A graphic that holds the page's whole text is a page included from another file, not a figure.
fn wrapping_graphic(page: &Page) -> Option<u16> {
    /// A text block covers more of its page than this share.
    const TEXT_BLOCK: f32 = 0.55;
    /// In glyphs: fewer than a running head has, and more than a figure's labels have.
    const STAMP: usize = 30;
    const PAGE_OF_TEXT: usize = 1000;
    let own = page.glyphs.iter().filter(|glyph| glyph.graphic.is_none());
    if own.take(STAMP).count() == STAMP || page.glyphs.len() <= PAGE_OF_TEXT {
        return None;
    }
    let fills_page = |graphic: &Graphic| graphic.rect.area() > TEXT_BLOCK * page.rect().area();
    page.graphics
        .iter()
        .position(fills_page)
        .map(|index| index as u16)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Furniture {
    /// A number of a review copy's line ruler.
    Ruler,
    /// A running head or foot.
    Head,
    PageNumber,
    /// A watermark, an archive's stamp, or a note in the margin.
    Stamp,
}
