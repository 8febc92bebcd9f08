//! The operators that choose colours and the like.

use std::rc::Rc;

use hayro_syntax::object::{Array, Dict, Name, Object};

use super::colour_space::ColourSpace;
use super::mask::SoftMask;
use super::state::Paint;
use super::{NamedResources, Walker};
use crate::pdf::blend::Blend;
use crate::pdf::limits::Limit;

impl<'a> Walker<'a> {
    /// The paint that an operator sets: those in capitals are for strokes.
    fn paint_of(&mut self, operator: &[u8]) -> &mut Paint {
        if operator.first().is_some_and(u8::is_ascii_uppercase) {
            &mut self.state.stroke
        } else {
            &mut self.state.fill
        }
    }

    pub(super) fn choose_space(
        &mut self,
        operator: &[u8],
        name: Option<&Name<'_>>,
        scope: &NamedResources<'a>,
    ) -> Result<(), Limit> {
        let Some(name) = name else {
            return Ok(());
        };
        let mut known = scope.spaces.borrow_mut();
        let space = match known.get::<[u8]>(name.as_ref()) {
            Some(space) => space.clone(),
            None => {
                let space = ColourSpace::named(name, &scope.resources, self.budget)?;
                known.insert(name.to_vec(), space.clone());
                space
            }
        };
        self.paint_of(operator).enter(space);
        Ok(())
    }

    pub(super) fn choose_colour(
        &mut self,
        operator: &[u8],
        numbers: &[f32],
        pattern: Option<&Name<'_>>,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<(), Limit> {
        self.paint_of(operator).set(numbers);
        if let Some(pattern) = pattern {
            self.paint_of(operator).is_blank_pattern = self.read_pattern(pattern, scope)?;
        }
        Ok(())
    }

    /// Takes over the entries of an `ExtGState` dictionary.
    pub(super) fn set_parameters(
        &mut self,
        name: Option<&Name<'_>>,
        scope: &Rc<NamedResources<'a>>,
    ) -> Result<(), Limit> {
        let Some(parameters) = name.and_then(|name| scope.resources.get_ext_g_state(name)) else {
            return Ok(());
        };
        let state = &mut self.state;
        state.fill.alpha = parameters.get("ca").unwrap_or(state.fill.alpha);
        state.stroke.alpha = parameters.get("CA").unwrap_or(state.stroke.alpha);
        state.line_width = parameters.get("LW").unwrap_or(state.line_width);
        if let Some(mode) = parameters.get::<Object<'a>>("BM") {
            state.blend = Blend::read(&mode);
        }
        if let Some(mask) = parameters.get::<Object<'a>>("SMask") {
            let placed = |dict| Rc::new(SoftMask::new(dict, state.transform, scope));
            state.mask = mask.into_dict().map(placed);
        }
        if let Some((font, size)) = font_and_size(&parameters) {
            state.text.size = size;
            let decoder = self.fonts.decoder(&font)?;
            self.use_font(decoder);
        }
        Ok(())
    }
}

fn font_and_size<'a>(parameters: &Dict<'a>) -> Option<(Dict<'a>, f32)> {
    let mut pair = parameters.get::<Array<'a>>("Font")?.flex_iter();
    Some((pair.next()?, pair.next()?))
}
