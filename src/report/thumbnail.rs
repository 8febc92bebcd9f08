//! A thumbnail of a page of text, made from its layout. At that size a word is only a grey dash, and
//! drawing its letters would take most of a report's time.

use crate::geometry::Rect;
use crate::layout::Sheet;
use crate::pdf::{Picture, Rgb};

/// The share of a word's box that ink covers.
const REGULAR: f32 = 0.2;
const BOLD: f32 = 0.32;
/// In points: a rule may have no thickness of its own.
const HAIRLINE: f32 = 0.5;

/// At `scale` pixels to the point. `None` for a page with a drawing on it, or too large a one.
pub fn of_text(sheet: &Sheet, scale: f32) -> Option<Picture> {
    const LONGEST_SIDE: f32 = 1000.0;
    let is_rule = |rect: Rect| rect.width().min(rect.height()) < 2.0 * HAIRLINE;
    let has_drawing =
        !sheet.images.is_empty() || !sheet.graphics.is_empty() || !sheet.ink().all(is_rule);
    let (width, height) = (sheet.rect.width() * scale, sheet.rect.height() * scale);
    if has_drawing
        || sheet.unread.is_some()
        || width.max(height) > LONGEST_SIDE
        || width.min(height) < 1.0
    {
        return None;
    }
    let mut picture = Picture::from_pixel(width as u32, height as u32, Rgb::WHITE.0.into());
    let lines = sheet
        .lines()
        .chain(&sheet.labels)
        .chain(sheet.furniture.iter().map(|(_, line)| line));
    for word in lines.flat_map(|line| &line.words) {
        shade(
            &mut picture,
            word.rect,
            scale,
            word.colour,
            if word.style.bold { BOLD } else { REGULAR },
        );
    }
    for rule in sheet.ink() {
        shade(
            &mut picture,
            rule.grown(HAIRLINE / 2.0),
            scale,
            Rgb::BLACK,
            1.0,
        );
    }
    Some(picture)
}

/// Each pixel gets as much of the colour as the box covers of it.
fn shade(picture: &mut Picture, rect: Rect, scale: f32, colour: Rgb, strength: f32) {
    let [left, top, right, bottom] =
        [rect.left, rect.top, rect.right, rect.bottom].map(|edge| edge * scale);
    let covered = |at: u32, from: f32, to: f32| to.min(at as f32 + 1.0) - from.max(at as f32);
    for y in top as u32..(bottom.ceil() as u32).min(picture.height()) {
        for x in left as u32..(right.ceil() as u32).min(picture.width()) {
            let share = strength * covered(x, left, right) * covered(y, top, bottom);
            for (own, ink) in picture.get_pixel_mut(x, y).0.iter_mut().zip(colour.0) {
                *own = (f32::from(*own) + share * (f32::from(ink) - f32::from(*own))) as u8;
            }
        }
    }
}
