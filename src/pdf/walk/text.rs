//! The text operators.

use std::rc::Rc;
use std::sync::Arc;

use hayro_syntax::object::Name;

use super::instruction::{Item, Operands};
use super::{NamedResources, Walker};
use crate::geometry::{Matrix, Rect};
use crate::pdf::font::Decoder;
use crate::pdf::limits::{self, Limit};
use crate::pdf::{Glyph, Rgb, Visibility};

/// The rendering mode that paints nothing, and clips what follows to the glyphs.
const CLIP_ONLY: u8 = 7;

impl<'a> Walker<'a> {
    pub(super) fn text_operator(
        &mut self,
        operator: &[u8],
        operands: &Operands<'_>,
        scope: &NamedResources<'a>,
    ) -> Result<(), Limit> {
        let (text, numbers) = (&mut self.state.text, operands.numbers());
        let mut start_line = |matrix| (text.matrix, text.line_start) = (matrix, matrix);
        match (operator, numbers) {
            (b"BT", _) => start_line(Matrix::IDENTITY),
            (b"Tm", &[a, b, c, d, e, f]) => start_line(Matrix([a, b, c, d, e, f])),
            (b"Td", &[x, y]) => self.next_line(x, y),
            (b"TD", &[x, y]) => {
                text.leading = -y;
                self.next_line(x, y);
            }
            (b"T*" | b"'" | b"\"", _) => {
                if let &[word, char] = numbers {
                    (text.word_spacing, text.char_spacing) = (word, char);
                }
                self.next_line(0.0, -self.state.text.leading);
            }
            (b"Tc", &[spacing]) => text.char_spacing = spacing,
            (b"Tw", &[spacing]) => text.word_spacing = spacing,
            (b"Tz", &[percent]) => text.stretch = percent / 100.0,
            (b"TL", &[leading]) => text.leading = leading,
            (b"Ts", &[rise]) => text.rise = rise,
            (b"Tr", &[mode]) => text.mode = mode as u8,
            (b"Tf", &[size]) => text.size = size,
            _ => {}
        }
        match (operator, operands.name()) {
            (b"Tf", Some(name)) => self.choose_font(name, scope),
            (b"TJ", _) if operands.has_array => self.show(&operands.items),
            (b"Tj" | b"'" | b"\"", _) if !operands.has_array && !operands.items.is_empty() => {
                self.show(&operands.items)
            }
            _ => Ok(()),
        }
    }

    fn next_line(&mut self, x: f32, y: f32) {
        let text = &mut self.state.text;
        text.line_start = Matrix::translation(x, y).then(text.line_start);
        text.matrix = text.line_start;
    }

    fn choose_font(&mut self, name: &Name<'_>, scope: &NamedResources<'a>) -> Result<(), Limit> {
        let known = scope.fonts.borrow().get::<[u8]>(name.as_ref()).cloned();
        let decoder = match known {
            Some(decoder) => decoder,
            None => {
                let decoder = scope
                    .resources
                    .get_font(name)
                    .map(|dict| self.fonts.decoder(&dict))
                    .transpose()?;
                scope
                    .fonts
                    .borrow_mut()
                    .entry(name.to_vec())
                    .or_insert(decoder.flatten())
                    .clone()
            }
        };
        self.use_font(decoder);
        Ok(())
    }

    pub(super) fn use_font(&mut self, decoder: Option<Rc<Decoder<'a>>>) {
        self.state.text.font = decoder.map(|decoder| {
            let fonts = &mut self.page.fonts;
            let index = fonts
                .iter()
                .position(|font| Arc::ptr_eq(font, &decoder.font))
                .unwrap_or_else(|| {
                    fonts.push(decoder.font.clone());
                    fonts.len() - 1
                });
            (decoder, index as u16)
        });
    }

    /// Shows the glyphs of the clipping path in the colour of a fill: gradient lettering is drawn
    /// so, and links whose colour depends on a layer.
    pub(super) fn paint_through_glyphs(&mut self, area: Rect, fill: Option<Rgb>) {
        let (Some(clipping), Some(colour)) = (self.state.clip_glyphs.clone(), fill) else {
            return;
        };
        self.unbilled_operators += clipping.len();
        for glyph in self.page.glyphs.get_mut(clipping).unwrap_or_default() {
            if glyph.visibility == Visibility::Unpainted && area.holds_centre_of(glyph.rect()) {
                (glyph.visibility, glyph.colour) = (Visibility::Visible, colour);
            }
        }
    }

    /// Draws strings, and moves by the numbers between them.
    fn show(&mut self, parts: &[Item<'_>]) -> Result<(), Limit> {
        if self.state.is_masked() {
            self.draw_masks()?;
        }
        let first = self.page.glyphs.len();
        let (state, text) = (&self.state, &self.state.text);
        let Some((decoder, font)) = &text.font else {
            self.page.damage = Some("one of its fonts is missing or damaged");
            return Ok(());
        };
        let to_page = text.matrix.then(state.transform);
        let [dx, dy, ..] = to_page.0;
        let forward = (text.size * text.stretch).signum();
        let upright = dy == 0.0 && dx * forward > 0.0;
        let (ink, is_masked) = (state.text_ink(), state.is_masked());
        let mut glyph = Glyph {
            char: ' ',
            x: 0.0,
            y: 0.0,
            width: 0.0,
            size: text.size.abs() * decoder.em * to_page.y_scale(),
            angle: if upright {
                0
            } else {
                (dy * forward).atan2(dx * forward).to_degrees().round() as i16
            },
            font: *font,
            graphic: self.graphic,
            colour: ink.unwrap_or_default(),
            visibility: Visibility::Visible,
            blend: state.blend_with_page(),
        };
        let painted = match ink {
            _ if state.layer_off => Visibility::LayerOff,
            None => Visibility::Unpainted,
            Some(_) => Visibility::Visible,
        };
        let (page, scale) = (self.page.rect(), to_page.x_scale());
        // The middle of a small letter, which decides whether a glyph counts as inside a clip.
        let waist = 0.25 * text.size * decoder.em;
        let mut pen = 0.0;
        for part in parts {
            let string = match part {
                Item::Plain(string) => string,
                Item::Decoded(string) => string.as_bytes(),
                Item::Number(thousandths) => {
                    pen -= thousandths / 1000.0 * text.size * text.stretch;
                    continue;
                }
            };
            let mut offset = 0;
            while offset < string.len() {
                let (code, length) = decoder.read(string, offset);
                let advance = code.advance * text.size * text.stretch;
                let (x, y) = to_page.point(pen + advance / 2.0, text.rise + waist);
                glyph.visibility = match painted {
                    _ if !state.clip.holds_point(x, y) => Visibility::Cropped,
                    _ if !page.holds_point(x, y) => Visibility::OffPage,
                    _ if is_masked && state.is_masked_out(x, y) => Visibility::Unpainted,
                    painted => painted,
                };
                let chars = code.chars();
                let share = advance / chars.len() as f32;
                glyph.width = share.abs() * scale;
                for (index, &char) in chars.iter().enumerate() {
                    (glyph.x, glyph.y) = to_page.point(pen + share * index as f32, text.rise);
                    if char != '\0' && (glyph.x + glyph.y + glyph.size + glyph.width).is_finite() {
                        self.page.glyphs.push(Glyph { char, ..glyph });
                    }
                }
                let is_space = length == 1 && string[offset] == b' ';
                pen += advance
                    + (text.char_spacing + if is_space { text.word_spacing } else { 0.0 })
                        * text.stretch;
                offset += length;
                if self.page.glyphs.len() > limits::GLYPHS_PER_PAGE {
                    return Err(Limit::Glyphs);
                }
            }
        }
        if self.state.text.mode == CLIP_ONLY {
            let clipping = self.state.clip_glyphs.get_or_insert(first..first);
            clipping.end = self.page.glyphs.len();
            self.state.clip_is_box = false;
        }
        self.state.text.matrix = Matrix::translation(pen, 0.0).then(self.state.text.matrix);
        Ok(())
    }
}
