//! What annotations draw over a page: the text and images in them, and what they cover.

use std::rc::Rc;

use hayro_syntax::object::{Array, Dict, Name, Object, Stream};

use super::colour_space::ColourSpace;
use super::sketch::OffPageDrawing;
use super::{NamedResources, Walker};
use crate::geometry::{Matrix, Rect};
use crate::pdf::limits::Limit;
use crate::pdf::object::{items, matrix_of, name_of, rect_of};
use crate::pdf::outside::annotation::{is_comment, is_hidden};
use crate::pdf::page::Cover;
use crate::pdf::{Carrier, Rgb, Visibility};

/// A thinner pen, in points, strikes a word through and leaves it legible.
const BROAD_PEN: f32 = 6.0;

impl<'a> Walker<'a> {
    pub(super) fn draw_annotations(
        &mut self,
        page: &Dict<'a>,
        to_page: Matrix,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<(), Limit> {
        let listed = page.get::<Array<'a>>("Annots").unwrap_or_default();
        for (index, item) in items(&listed).enumerate() {
            let Some(Object::Dict(annotation)) = item else {
                continue;
            };
            let covers = self.draw_annotation(&annotation, to_page, scope)?;
            if !covers.is_empty() {
                self.page.covering_annotations.push(index);
            }
            for (rect, effect) in covers {
                self.page.cover(rect, effect);
            }
        }
        Ok(())
    }

    /// Returns the areas that the annotation hides.
    fn draw_annotation(
        &mut self,
        annotation: &Dict<'a>,
        to_page: Matrix,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<Vec<(Rect, Visibility)>, Limit> {
        let rect = rect_of(annotation, "Rect").unwrap_or_default();
        let is_shown = !is_hidden(annotation.get("F")) && !self.layers.hide(annotation);
        let carrier = match is_comment(&name_of(annotation, "Subtype")) {
            true => Carrier::Comment,
            false => Carrier::Control,
        };
        let (shown, size) = (
            shown_appearance(annotation),
            (self.page.width, self.page.height),
        );
        let mut covers = stated_covers(annotation, shown.is_some(), to_page);
        for appearance in appearances(annotation) {
            let transform = fitted(appearance.dict(), rect).then(to_page);
            let sketch = self.sketch(&appearance, transform, size, scope)?;
            self.inscribe(carrier, &sketch.text, Some(to_page.rect(rect)));
            if is_shown && shown.as_ref() == Some(&appearance) {
                self.adopt_images(&sketch);
                covers.extend(drawn_covers(&sketch));
            }
        }
        if !is_shown || is_translucent(annotation) {
            covers.retain(|&(_, effect)| effect == Visibility::MarkedForRedaction);
        }
        Ok(covers)
    }
}

/// Every look of an annotation: at rest, under the pointer and pressed, in each of its states.
fn appearances<'a>(annotation: &Dict<'a>) -> Vec<Stream<'a>> {
    let looks = annotation.get::<Dict<'a>>("AP").unwrap_or_default();
    let mut all = Vec::new();
    for look in ["N", "R", "D"] {
        match looks.get::<Object<'a>>(look) {
            Some(Object::Stream(only)) => all.push(only),
            Some(Object::Dict(states)) => {
                let names = states.entries().map(|(name, _)| name);
                all.extend(names.filter_map(|name| states.get::<Stream<'a>>(name)));
            }
            _ => {}
        }
    }
    all
}

fn shown_appearance<'a>(annotation: &Dict<'a>) -> Option<Stream<'a>> {
    match annotation.get::<Dict<'a>>("AP")?.get::<Object<'a>>("N")? {
        Object::Dict(states) => states.get(annotation.get::<Name<'a>>("AS")?),
        only => only.into_stream(),
    }
}

/// The transform that fits an appearance into its annotation's box (ISO 32000-1, 12.5.5).
fn fitted(appearance: &Dict<'_>, rect: Rect) -> Matrix {
    let own = rect_of(appearance, "BBox").map(|bounds| matrix_of(appearance).rect(bounds));
    let Some(own) = own.filter(|own| own.area() > 0.0 && rect.area() > 0.0) else {
        return Matrix::IDENTITY;
    };
    let (across, down) = (rect.width() / own.width(), rect.height() / own.height());
    Matrix::translation(-own.left, -own.top)
        .then(Matrix([across, 0.0, 0.0, down, rect.left, rect.top]))
}

fn is_translucent(annotation: &Dict<'_>) -> bool {
    let alpha = annotation.get::<f32>("CA");
    alpha.is_some_and(|alpha| alpha < super::state::OPAQUE)
}

fn drawn_covers(sketch: &OffPageDrawing) -> Vec<(Rect, Visibility)> {
    let drawn = &sketch.drawn;
    let boxes = drawn.shapes.iter().filter(|shape| shape.opaque);
    let boxes = boxes.filter_map(|shape| Some((shape.rect, Cover::effect_of(shape.fill?))));
    let bars = drawn.covers.iter().map(|bar| (bar.rect, bar.effect));
    // A light box with writing or drawing on it is a note or an icon, and not meant to hide.
    let is_bare = sketch.text.is_empty() && drawn.shapes.iter().all(|shape| shape.opaque);
    boxes
        .chain(bars)
        .filter(|&(_, effect)| is_bare || effect == Visibility::BlackedOut)
        .collect()
}

/// What an annotation hides by its entries, from which a viewer draws it if it has no appearance.
fn stated_covers(
    annotation: &Dict<'_>,
    has_appearance: bool,
    to_page: Matrix,
) -> Vec<(Rect, Visibility)> {
    let colour = |key| {
        let numbers = annotation.get::<Vec<f32>>(key)?;
        Some(ColourSpace::Process.colour(&numbers)).filter(|&colour| colour != Rgb::MIXED)
    };
    let is_black = || colour("C").is_some_and(|colour| colour.blends_with(Rgb::BLACK));
    let (areas, effect) = match name_of(annotation, "Subtype").as_str() {
        "Redact" => (marked_areas(annotation), Visibility::MarkedForRedaction),
        "Highlight" if is_black() => (marked_areas(annotation), Visibility::BlackedOut),
        "Ink" | "Line" if is_black() => (broad_strokes(annotation), Visibility::BlackedOut),
        "Square" if !has_appearance => match colour("IC") {
            Some(inside) => (marked_areas(annotation), Cover::effect_of(inside)),
            None => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    let on_page = areas.into_iter().map(|area| (to_page.rect(area), effect));
    on_page.collect()
}

/// The lines of text that an annotation marks, or else its whole box.
fn marked_areas(annotation: &Dict<'_>) -> Vec<Rect> {
    let corners = annotation.get::<Vec<f32>>("QuadPoints").unwrap_or_default();
    let lines: Vec<Rect> = corners.chunks_exact(8).map(around).collect();
    if lines.is_empty() {
        return rect_of(annotation, "Rect").into_iter().collect();
    }
    lines
}

/// The stretches of a line or a scribble that run along or across the page.
fn broad_strokes(annotation: &Dict<'_>) -> Vec<Rect> {
    let style = annotation.get::<Dict<'_>>("BS").unwrap_or_default();
    let Some(pen) = style.get::<f32>("W").filter(|&pen| pen >= BROAD_PEN) else {
        return Vec::new();
    };
    let mut strokes: Vec<Vec<f32>> = annotation.get("InkList").unwrap_or_default();
    strokes.extend(annotation.get::<Vec<f32>>("L"));
    strokes
        .iter()
        .flat_map(|stroke| stroke.windows(4).step_by(2).map(around))
        .filter(|stretch| stretch.width().min(stretch.height()) < pen / 2.0)
        .map(|stretch| stretch.grown(pen / 2.0))
        .collect()
}

/// The box around points given as x, y, x, y and so on.
fn around(coordinates: &[f32]) -> Rect {
    let points = coordinates.chunks_exact(2);
    points.fold(Rect::NOWHERE, |all, xy| all.with_point(xy[0], xy[1]))
}
