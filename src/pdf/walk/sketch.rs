//! Content that is drawn on a sheet of its own: soft masks, patterns and annotations' appearances.

use std::rc::Rc;

use hayro_syntax::object::Stream;

use super::state::State;
use super::{NamedResources, Walker};
use crate::geometry::{Matrix, Rect};
use crate::pdf::limits::Limit;
use crate::pdf::object::id_of;
use crate::pdf::outside::embedded;
use crate::pdf::{Carrier, Glyph, Image, Inscription, Page};

/// A gap or a shift of this many ems between two glyphs parts two words.
const WORD_GAP: f32 = 0.15;
/// Bounds the texts and images that a page takes over from its sketches.
const MOST_ADOPTED: usize = 20_000;

pub struct OffPageDrawing {
    pub drawn: Page,
    pub text: String,
}

impl<'a> Walker<'a> {
    /// Draws a form on a blank sheet of the given size, from a fresh state. The page is left as it
    /// was.
    pub(super) fn sketch(
        &mut self,
        source: &Stream<'a>,
        transform: Matrix,
        (width, height): (f32, f32),
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<OffPageDrawing, Limit> {
        let blank = Page {
            width,
            height,
            ..Page::default()
        };
        let page = std::mem::replace(&mut self.page, blank);
        let state = std::mem::replace(&mut self.state, State::new(transform));
        let (path, graphic) = (std::mem::take(&mut self.path), self.graphic.take());

        let (id, form) = (id_of(source.dict()), self.load_form(source, scope)?);
        // A pattern may name itself as its colour, which viewers ignore.
        if !self.open_forms.contains(&id) {
            self.draw_form(id, &form)?;
        }

        let drawn = std::mem::replace(&mut self.page, page);
        (self.state, self.path, self.graphic) = (state, path, graphic);
        self.budget.spend_glyphs(drawn.glyphs.len())?;
        let mut text = spelled(&drawn.glyphs);
        // Forms often leave their fonts for the viewer to supply.
        if drawn.damage.is_some() {
            text = format!("{text}\n{}", embedded::shown_strings(&form.content));
        }
        for inner in &drawn.inscriptions {
            text = text + "\n" + &inner.text;
        }
        let text = text.trim().to_owned();
        Ok(OffPageDrawing { drawn, text })
    }

    pub(super) fn inscribe(&mut self, carrier: Carrier, text: &str, rect: Option<Rect>) {
        if text.is_empty() || self.page.inscriptions.len() >= MOST_ADOPTED {
            return;
        }
        self.page.inscriptions.push(Inscription {
            carrier,
            text: text.to_owned(),
            rect,
        });
    }

    /// Lists a sketch's images with the page's, so that their text is read. They take no room there.
    pub(super) fn adopt_images(&mut self, sketch: &OffPageDrawing) {
        let room = MOST_ADOPTED.saturating_sub(self.page.images.len());
        let adopted = sketch.drawn.images.iter().take(room).map(|image| Image {
            rect: Rect::NOWHERE,
            graphic: self.graphic,
            opaque: false,
            ..image.clone()
        });
        self.page.images.extend(adopted);
    }
}

/// Glyphs as text, in the order drawn.
fn spelled(glyphs: &[Glyph]) -> String {
    let mut text: String = glyphs.iter().take(1).map(|first| first.char).collect();
    for (before, glyph) in glyphs.iter().zip(glyphs.iter().skip(1)) {
        let (dx, dy) = before.direction();
        let (x, y) = (before.x + dx * before.width, before.y + dy * before.width);
        let is_apart = (glyph.x - x).hypot(glyph.y - y) > WORD_GAP * glyph.size;
        if is_apart && before.char != ' ' && glyph.char != ' ' {
            text.push(' ');
        }
        text.push(glyph.char);
    }
    text
}
