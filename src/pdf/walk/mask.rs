//! Soft masks, as far as they surely hide what is drawn through them (ISO 32000-1, 11.6.5).

use std::cell::OnceCell;
use std::rc::Rc;

use hayro_syntax::object::{Dict, Stream};

use super::colour_space::ColourSpace;
use super::{NamedResources, Walker};
use crate::geometry::{Matrix, Rect};
use crate::pdf::limits::Limit;
use crate::pdf::object::name_of;
use crate::pdf::{Page, Rgb, Shape, ShapeKind};

/// A mask of more shapes than this is a drawing, and is taken to hide nothing.
const MOST_SHAPES: usize = 64;

pub struct SoftMask<'a> {
    dict: Dict<'a>,
    /// As it was when the mask was set.
    transform: Matrix,
    scope: Rc<NamedResources<'a>>,
    /// Worked out only if text is drawn through the mask, which is rare.
    hidden: OnceCell<HiddenRegions>,
}

/// Where a mask lets nothing through. The default hides nothing.
#[derive(Default)]
struct HiddenRegions {
    backdrop_hides: bool,
    /// In the order drawn, each with whether it hides.
    patches: Vec<(Rect, bool)>,
}

impl<'a> SoftMask<'a> {
    pub(super) fn new(dict: Dict<'a>, transform: Matrix, scope: &Rc<NamedResources<'a>>) -> Self {
        SoftMask {
            dict,
            transform,
            scope: scope.clone(),
            hidden: OnceCell::new(),
        }
    }

    /// Only true after [`Walker::draw_masks`].
    pub fn hides(&self, x: f32, y: f32) -> bool {
        let Some(hidden) = self.hidden.get() else {
            return false;
        };
        let topmost = hidden
            .patches
            .iter()
            .rfind(|(rect, _)| rect.holds_point(x, y));
        topmost.map_or(hidden.backdrop_hides, |&(_, hides)| hides)
    }
}

impl<'a> Walker<'a> {
    /// Works out the masks that are in force.
    pub(super) fn draw_masks(&mut self) -> Result<(), Limit> {
        let in_force = [self.state.mask.clone(), self.state.group.mask.clone()];
        for mask in in_force.into_iter().flatten() {
            if mask.hidden.get().is_none() {
                _ = mask.hidden.set(self.hidden(&mask)?);
            }
        }
        Ok(())
    }

    fn hidden(&mut self, mask: &SoftMask<'a>) -> Result<HiddenRegions, Limit> {
        // A transfer function may turn the mask inside out.
        let is_remapped = mask.dict.contains_key("TR") && name_of(&mask.dict, "TR") != "Identity";
        let Some(group) = mask.dict.get::<Stream<'a>>("G").filter(|_| !is_remapped) else {
            return Ok(HiddenRegions::default());
        };
        let size = (self.page.width, self.page.height);
        let drawn = self
            .sketch(&group, mask.transform, size, &mask.scope)?
            .drawn;
        if !is_plain(&drawn) {
            return Ok(HiddenRegions::default());
        }
        let by_lightness = name_of(&mask.dict, "S") == "Luminosity";
        let backdrop = mask.dict.get::<Vec<f32>>("BC");
        let backdrop = backdrop.map_or(Rgb::BLACK, |numbers| ColourSpace::Process.colour(&numbers));
        let shapes = drawn.shapes.iter();
        let images = drawn.images.iter().map(|image| (image.rect, false));
        Ok(HiddenRegions {
            backdrop_hides: !by_lightness || backdrop.blends_with(Rgb::BLACK),
            patches: shapes
                .filter_map(|shape| patch(shape, by_lightness))
                .chain(images)
                .collect(),
        })
    }
}

/// Whether a mask is a few fills and images, whose extent is known.
fn is_plain(drawn: &Page) -> bool {
    drawn.damage.is_none()
        && drawn.glyphs.is_empty()
        && drawn.shapes.len() + drawn.images.len() <= MOST_SHAPES
        && drawn.shapes.iter().all(|shape| shape.stroke.is_none())
}

fn patch(shape: &Shape, by_lightness: bool) -> Option<(Rect, bool)> {
    if by_lightness && shape.fill?.blends_with(Rgb::BLACK) {
        return shape.opaque.then_some((shape.rect, true));
    }
    // Only the ends of a curve are known.
    let bulge = match shape.kind {
        ShapeKind::Curves => shape.rect.width().max(shape.rect.height()),
        _ => 0.0,
    };
    Some((shape.rect.grown(bulge), false))
}
