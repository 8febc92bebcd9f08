//! Visibility that depends on the whole page: what lies under a glyph, and what is painted over it
//! later.

use rustc_hash::FxHashSet;

use super::page::Cover;
use super::{Glyph, Page, Rgb, Visibility};
use crate::geometry::Rect;

/// Type under this size, in points, prints as a speck. Scripts in a shrunken table get down to
/// about 2.5.
const TINY: f32 = 1.8;
/// Glyphs are tested against the grounds in groups, since neighbours in the stream are neighbours
/// on the page.
const GROUP: usize = 48;
/// A smaller fill, in points, is a rule or a dot and hides no letter.
const LEAST_SIDE: f32 = 2.5;
/// Bounds the work on a page that holds nothing but boxes.
const MOST_GROUNDS: usize = 6000;

/// A fill or image.
struct Background {
    rect: Rect,
    colour: Rgb,
    opaque: bool,
    after_glyphs: usize,
}

pub fn settle(page: &mut Page) {
    set_against_grounds(page);
    apply_covers(page);
    drop_layered_doubles(&mut page.glyphs);
}

fn set_against_grounds(page: &mut Page) {
    let fills = page.shapes.iter().filter_map(|shape| {
        let after_glyphs = shape.after_glyphs as usize;
        Some(Background {
            rect: shape.rect,
            colour: shape.fill?,
            opaque: shape.opaque,
            after_glyphs,
        })
    });
    let images = page.images.iter().map(|image| Background {
        rect: image.rect,
        colour: Rgb::MIXED,
        opaque: image.opaque,
        after_glyphs: image.after_glyphs as usize,
    });
    let large = |ground: &Background| ground.rect.width().min(ground.rect.height()) >= LEAST_SIDE;
    let grounds: Vec<Background> = fills
        .filter(large)
        .take(MOST_GROUNDS)
        .chain(images.filter(large))
        .collect();

    let mut near: Vec<&Background> = Vec::new();
    for (group, glyphs) in page.glyphs.chunks_mut(GROUP).enumerate() {
        near.clear();
        if !grounds.is_empty() {
            let extent = Rect::around(glyphs.iter().map(|glyph| glyph.rect()));
            near.extend(grounds.iter().filter(|ground| ground.rect.meets(extent)));
        }
        for (offset, glyph) in glyphs.iter_mut().enumerate() {
            let index = group * GROUP + offset;
            let here = || {
                let rect = glyph.rect();
                near.iter()
                    .filter(move |ground| ground.rect.holds_centre_of(rect))
            };
            glyph.visibility = match glyph.visibility {
                Visibility::Unpainted if here().any(|ground| ground.colour == Rgb::MIXED) => {
                    Visibility::TextLayer
                }
                Visibility::Visible if glyph.size < TINY && glyph.graphic.is_none() => {
                    Visibility::Tiny
                }
                Visibility::Visible if near.is_empty() && glyph.shows_on(Rgb::WHITE) => {
                    continue;
                }
                Visibility::Visible => among(here().copied(), index, glyph),
                other => other,
            };
        }
    }
}

/// The visibility of the glyph drawn at `index`, given the grounds at its place.
fn among<'a>(
    grounds: impl Iterator<Item = &'a Background>,
    index: usize,
    glyph: &Glyph,
) -> Visibility {
    let mut stands_out = glyph.shows_on(Rgb::WHITE);
    let mut is_on_black = false;
    for ground in grounds {
        let contrasts = glyph.shows_on(ground.colour);
        match (ground.after_glyphs > index, ground.opaque) {
            (true, true) => return Cover::effect_of(ground.colour),
            (true, false) => {}
            (false, true) => (stands_out, is_on_black) = (contrasts, ground.colour.is_dark()),
            (false, false) => stands_out |= contrasts,
        }
    }
    if stands_out {
        return Visibility::Visible;
    }
    // `\colorbox{black}` redacts from below. In a figure it is a heat map's darkest cell.
    if is_on_black && glyph.graphic.is_none() {
        return Visibility::BlackedOut;
    }
    Visibility::SameAsGround
}

fn apply_covers(page: &mut Page) {
    if page.covers.is_empty() {
        return;
    }
    for (group, glyphs) in page.glyphs.chunks_mut(GROUP).enumerate() {
        let extent = Rect::around(glyphs.iter().map(Glyph::rect));
        for cover in page.covers.iter().filter(|cover| cover.rect.meets(extent)) {
            let drawn_before = cover.after_glyphs.saturating_sub(group * GROUP);
            for glyph in glyphs.iter_mut().take(drawn_before) {
                let is_under = cover.rect.holds_centre_of(glyph.rect());
                if is_under && glyph.visibility == Visibility::Visible {
                    glyph.visibility = cover.effect;
                }
            }
        }
    }
}

/// Links that are coloured only on screen are drawn twice, in two layers. The copy that is switched
/// off hides nothing.
fn drop_layered_doubles(glyphs: &mut Vec<Glyph>) {
    let is_off = |glyph: &Glyph| glyph.visibility == Visibility::LayerOff;
    if !glyphs.iter().any(is_off) {
        return;
    }
    let spot = |glyph: &Glyph| (glyph.char, glyph.x.round() as i32, glyph.y.round() as i32);
    let shown: FxHashSet<_> = glyphs
        .iter()
        .filter(|glyph| !is_off(glyph))
        .map(spot)
        .collect();
    let is_double = |glyph: &Glyph| is_off(glyph) && shown.contains(&spot(glyph));
    // Whole stretches are compared, since single letters of another text may match by chance.
    *glyphs = glyphs
        .chunk_by(|a, b| is_off(a) == is_off(b))
        .filter(|stretch| !stretch.iter().all(is_double))
        .flatten()
        .copied()
        .collect();
}
