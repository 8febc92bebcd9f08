//! What only an image's pixels tell. An image is decoded when a rule first asks, and only once.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::geometry::Rect;
use crate::layout::SAME_EDGE;
use crate::paper::Paper;
use crate::pdf::{Grey, Image, ImageId, Reader};

/// A lighter grey is the paper's white.
const PAPER_WHITE: u8 = 240;
/// Images are decoded to about this many pixels on their longer side.
const SIZE: u32 = 400;
/// Decoding an image runs through its whole page, which may hold thousands of inline ones.
const MOST_INLINE: usize = 16;

#[derive(Clone, Copy, Debug)]
struct ImageInk {
    /// The part with ink in it, in shares of the image's width and height.
    inked: Rect,
    is_mostly_white: bool,
}

impl ImageInk {
    fn of(grey: &Grey) -> ImageInk {
        let (width, height) = (grey.width() as f32, grey.height() as f32);
        let is_ink = |grey: &u8| *grey < PAPER_WHITE;
        let inked_row = |(y, row): (usize, &[u8])| {
            let (first, last) = (row.iter().position(is_ink)?, row.iter().rposition(is_ink)?);
            Some(Rect::new(
                first as f32 / width,
                y as f32 / height,
                (last + 1) as f32 / width,
                (y + 1) as f32 / height,
            ))
        };
        let rows = grey.chunks_exact(grey.width().max(1) as usize).enumerate();
        ImageInk {
            inked: Rect::around(rows.filter_map(inked_row)),
            is_mostly_white: grey.iter().filter(|grey| is_ink(grey)).count() * 3 < grey.len(),
        }
    }
}

/// The images of one paper.
pub struct Pixels<'a> {
    paper: &'a Paper,
    reader: &'a Reader,
    /// `None` for an image that cannot be decoded.
    decoded: Mutex<FxHashMap<ImageId, Option<ImageInk>>>,
}

impl<'a> Pixels<'a> {
    pub fn new(paper: &'a Paper, reader: &'a Reader) -> Pixels<'a> {
        Pixels {
            paper,
            reader,
            decoded: Mutex::default(),
        }
    }

    /// Whether an image's box reaches out of the text block, so that its ink may too.
    pub fn stands_out(&self, image: &Image) -> bool {
        let frame = &self.paper.frame;
        let block = frame.block().grown(SAME_EDGE);
        !frame.is_measured() || block.union(image.rect) != block
    }

    /// An image without its blank border; `None` if it is all blank or cannot be decoded.
    pub fn inked_part(&self, page: usize, image: &Image) -> Option<Rect> {
        let inked = self.ink_of(page, image)?.inked.unless_empty()?;
        let full = image.full;
        let x = |share: f32| full.left + share * full.width();
        let y = |share: f32| full.top + share * full.height();
        Some(
            Rect::new(x(inked.left), y(inked.top), x(inked.right), y(inked.bottom))
                .intersection(image.rect),
        )
    }

    /// Whether two thirds of an image are white, as in a plot; `None` if it cannot be decoded.
    pub fn is_mostly_white(&self, page: usize, image: &Image) -> Option<bool> {
        Some(self.ink_of(page, image)?.is_mostly_white)
    }

    fn ink_of(&self, page: usize, image: &Image) -> Option<ImageInk> {
        if image.rect.is_empty() || self.is_one_inline_image_too_many(page, image) {
            return None;
        }
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        let decode = || {
            self.reader
                .with_image(page, image, SIZE, |grey| ImageInk::of(&grey))
        };
        *decoded.entry(image.id).or_insert_with(decode)
    }

    fn is_one_inline_image_too_many(&self, page: usize, image: &Image) -> bool {
        let is_inline = |image: &Image| matches!(image.id, ImageId::Inline(_));
        let images = self.paper.sheet(page).images.iter();
        let of_interest = images
            .filter(|other| is_inline(other) && (self.stands_out(other) || other.could_be_plot()));
        is_inline(image)
            && !of_interest
                .take(MOST_INLINE)
                .any(|other| other.id == image.id)
    }
}
