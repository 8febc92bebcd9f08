//! Forms and images.

use std::rc::Rc;

use hayro_syntax::Filter;
use hayro_syntax::object::{Dict, Name, Stream};
use hayro_syntax::page::Resources;

use super::{NamedResources, Walker, terminated};
use crate::geometry::{Matrix, Rect};
use crate::pdf::limits::{self, Limit};
use crate::pdf::object::{id_of, matrix_of, rect_of};
use crate::pdf::{Graphic, Image, ImageId, ObjectId, stream};

/// What drawing a form costs, in operators.
const FORM_COST: usize = 4;
/// Bytes of a form's content that cost one operator, so that a form of comments or long strings is
/// not free.
const BYTES_PER_OPERATOR: usize = 64;
/// A form that covers this share of the page is the page itself, wrapped by a tool that stamps or
/// merges files.
const WHOLE_PAGE: f32 = 0.9;
/// More images than this on a page are the cells of a heat map; the rest are not recorded.
const MOST_IMAGES: usize = 20_000;

pub struct Form<'a> {
    pub(super) content: Vec<u8>,
    matrix: Matrix,
    bounds: Option<Rect>,
    scope: Rc<NamedResources<'a>>,
    /// Its attributes as a transparency group, if it is one.
    group: Option<Dict<'a>>,
    layer_off: bool,
}

impl<'a> Walker<'a> {
    pub(super) fn draw_object(
        &mut self,
        name: Option<&Name<'_>>,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<(), Limit> {
        let id = name
            .and_then(|name| scope.resources.x_objects.get_ref(name))
            .map_or(0, |id| id.obj_number);
        if let Some(form) = self.forms.get(&id).cloned() {
            return self.draw_form(id, &form);
        }
        let Some(object) = name.and_then(|name| scope.resources.get_x_object(name)) else {
            self.page.damage = Some("one of its figures is missing or damaged");
            return Ok(());
        };
        if object.dict().contains_key("Width") {
            return self.draw_image(&object);
        }
        let form = Rc::new(self.load_form(&object, scope)?);
        if let Some(graphic) = self.graphic {
            self.page.graphics[usize::from(graphic)].parts.push(id);
        }
        if id != 0 {
            self.forms.insert(id, form.clone());
        }
        self.draw_form(id, &form)
    }

    pub(super) fn load_form(
        &mut self,
        source: &Stream<'a>,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<Form<'a>, Limit> {
        let (dict, decoded) = (source.dict(), stream::decode(source, self.budget)?);
        if !decoded.whole {
            self.page.damage = Some("one of its figures is damaged");
        }
        Ok(Form {
            content: terminated(decoded.data),
            matrix: matrix_of(dict),
            bounds: rect_of(dict, "BBox"),
            scope: dict.get("Resources").map_or_else(
                || scope.clone(),
                |own| NamedResources::new(Resources::new(own)),
            ),
            group: dict.get("Group"),
            layer_off: self.layers.hide(dict),
        })
    }

    pub(super) fn draw_form(&mut self, id: ObjectId, form: &Form<'a>) -> Result<(), Limit> {
        self.charge(FORM_COST + form.content.len() / BYTES_PER_OPERATOR)?;
        if self.open_forms.len() >= limits::FORM_NESTING {
            return Err(Limit::FormNesting);
        }
        let (outer, outer_graphic) = (self.state.clone(), self.graphic);
        let state = &mut self.state;
        state.transform = form.matrix.then(state.transform);
        state.pattern_base = state.transform;
        state.layer_off |= form.layer_off;
        if let Some(bounds) = form.bounds {
            state.clip = state.clip.intersection(state.transform.rect(bounds));
        }
        if let Some(attributes) = &form.group {
            state.enter_group(attributes);
        }
        let rect = state.clip.intersection(self.page.rect());
        if rect.area() < WHOLE_PAGE * self.page.rect().area() {
            self.graphic = self.graphic_for(id, rect);
        }
        self.open_forms.push(id);
        self.run(&form.content, &form.scope)?;
        self.open_forms.pop();
        (self.state, self.graphic) = (outer, outer_graphic);
        Ok(())
    }

    /// The graphic being drawn, or a new one if the page itself is drawing.
    fn graphic_for(&mut self, object: ObjectId, rect: Rect) -> Option<u16> {
        self.graphic.or_else(|| {
            let index = u16::try_from(self.page.graphics.len()).ok()?;
            self.page.graphics.push(Graphic {
                object,
                rect,
                parts: Vec::new(),
                paths: 0,
            });
            Some(index)
        })
    }

    pub(super) fn draw_image(&mut self, image: &Stream<'_>) -> Result<(), Limit> {
        self.charge(16 * FORM_COST)?;
        let dict = image.dict();
        let side = |long: &str, short: &str| {
            dict.get::<u32>(long)
                .or_else(|| dict.get(short))
                .unwrap_or(0)
        };
        let pixels = (side("Width", "W"), side("Height", "H"));
        if u64::from(pixels.0) * u64::from(pixels.1) > limits::IMAGE_PIXELS {
            return Err(Limit::ImagePixels);
        }
        if self.page.images.len() >= MOST_IMAGES {
            return Ok(());
        }
        let full = self.state.transform.rect(Rect::new(0.0, 0.0, 1.0, 1.0));
        let shown = self.shown(full).filter(|_| !self.layers.hide(dict));
        let rect = shown.unwrap_or(Rect::NOWHERE);
        let masked = ["SMask", "Mask", "ImageMask", "IM", "SMaskInData"]
            .iter()
            .any(|key| dict.contains_key(key));
        let [_, b, c, ..] = self.state.transform.0;
        let is_upright = b == 0.0 && c == 0.0;
        // Ghostscript draws each of TeX's rules as a stencil of one pixel.
        let is_rule = pixels == (1, 1) && is_stencil(dict);
        if is_rule && is_upright && self.state.blacks_out() {
            self.cover_with_bar(rect);
        }
        let image = Image {
            id: ImageId::of(image),
            rect,
            full,
            pixels,
            dpi: pixels.0 as f32 * 72.0 / self.state.transform.x_scale(),
            bytes: dict.get::<u32>("Length").unwrap_or(0) as usize,
            lossy: image
                .filters()
                .iter()
                .any(|filter| matches!(filter, Filter::DctDecode | Filter::JpxDecode)),
            graphic: self.graphic_for(id_of(dict), rect),
            opaque: !masked && is_upright && self.state.is_opaque(&self.state.fill),
            after_glyphs: self.page.glyphs.len() as u32,
        };
        self.page.images.push(image);
        Ok(())
    }
}

fn is_stencil(image: &Dict<'_>) -> bool {
    image.get("ImageMask").or(image.get("IM")).unwrap_or(false)
}
