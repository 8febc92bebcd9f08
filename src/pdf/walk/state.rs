//! The graphics state: what `q` saves and `Q` restores.

use std::ops::Range;
use std::rc::Rc;

use hayro_syntax::object::Dict;

use super::colour_space::ColourSpace;
use super::mask::SoftMask;
use crate::geometry::{Matrix, Rect};
use crate::pdf::Rgb;
use crate::pdf::blend::Blend;
use crate::pdf::font::Decoder;

/// Paint with less opacity than this leaves no mark that an eye can find.
const LEAST_ALPHA: f32 = 0.04;
/// Paint with this much opacity hides what lies under it.
pub const OPAQUE: f32 = 0.97;

#[derive(Clone)]
pub struct State<'a> {
    pub transform: Matrix,
    /// The transform at the start of the page or form, on which patterns are laid.
    pub pattern_base: Matrix,
    /// The box around the clipping path.
    pub clip: Rect,
    /// Whether the clipping path is exactly that box.
    pub clip_is_box: bool,
    /// The page's glyphs that were not painted but made the clipping path.
    pub clip_glyphs: Option<Range<usize>>,
    pub fill: Paint,
    pub stroke: Paint,
    pub blend: Blend,
    pub mask: Option<Rc<SoftMask<'a>>>,
    pub group: GroupState<'a>,
    pub line_width: f32,
    pub dashes: u16,
    pub layer_off: bool,
    pub text: TextState<'a>,
}

/// How the enclosing transparency groups are put on the page.
#[derive(Clone)]
pub struct GroupState<'a> {
    alpha: f32,
    /// Of the innermost group that has one, as is the mask.
    blend: Blend,
    pub mask: Option<Rc<SoftMask<'a>>>,
    /// Paint in an isolated group does not blend with the page.
    is_isolated: bool,
}

#[derive(Clone)]
pub struct Paint {
    pub space: ColourSpace,
    pub colour: Rgb,
    pub alpha: f32,
    /// A pattern that draws nothing, or only white.
    pub is_blank_pattern: bool,
}

#[derive(Clone)]
pub struct TextState<'a> {
    /// With its index among the page's fonts.
    pub font: Option<(Rc<Decoder<'a>>, u16)>,
    pub size: f32,
    pub char_spacing: f32,
    pub word_spacing: f32,
    pub stretch: f32,
    pub leading: f32,
    pub rise: f32,
    pub mode: u8,
    pub matrix: Matrix,
    pub line_start: Matrix,
}

impl Paint {
    pub fn enter(&mut self, space: ColourSpace) {
        self.colour = space.initial_colour();
        self.space = space;
        self.is_blank_pattern = false;
    }

    /// Sets a colour of the current space.
    pub fn set(&mut self, numbers: &[f32]) {
        self.colour = self.space.colour(numbers);
        self.is_blank_pattern = false;
    }

    pub fn set_process(&mut self, numbers: &[f32]) {
        self.space = ColourSpace::Process;
        self.set(numbers);
    }
}

impl State<'_> {
    pub fn new(transform: Matrix) -> Self {
        let black = Paint {
            space: ColourSpace::Process,
            colour: Rgb::BLACK,
            alpha: 1.0,
            is_blank_pattern: false,
        };
        State {
            transform,
            pattern_base: transform,
            clip: Rect::new(f32::MIN, f32::MIN, f32::MAX, f32::MAX),
            clip_is_box: true,
            clip_glyphs: None,
            fill: black.clone(),
            stroke: black,
            blend: Blend::Normal,
            mask: None,
            group: GroupState {
                alpha: 1.0,
                blend: Blend::Normal,
                mask: None,
                is_isolated: false,
            },
            line_width: 1.0,
            dashes: 0,
            layer_off: false,
            text: TextState {
                font: None,
                size: 0.0,
                char_spacing: 0.0,
                word_spacing: 0.0,
                stretch: 1.0,
                leading: 0.0,
                rise: 0.0,
                mode: 0,
                matrix: Matrix::IDENTITY,
                line_start: Matrix::IDENTITY,
            },
        }
    }

    /// A group is put on the page as a whole, and starts plain and opaque within.
    pub fn enter_group(&mut self, attributes: &Dict<'_>) {
        self.group = GroupState {
            alpha: self.group.alpha * self.fill.alpha,
            blend: self.blend_with_page(),
            mask: self.mask.take().or(self.group.mask.take()),
            is_isolated: self.group.is_isolated || attributes.get("I").unwrap_or(false),
        };
        (self.fill.alpha, self.stroke.alpha, self.blend) = (1.0, 1.0, Blend::Normal);
    }

    pub fn blend_with_page(&self) -> Blend {
        if self.blend == Blend::Normal || self.group.is_isolated {
            return self.group.blend;
        }
        self.blend
    }

    pub fn is_masked(&self) -> bool {
        self.mask.is_some() || self.group.mask.is_some()
    }

    pub fn is_masked_out(&self, x: f32, y: f32) -> bool {
        let mut masks = self.mask.iter().chain(&self.group.mask);
        masks.any(|mask| mask.hides(x, y))
    }

    /// The colour that a paint leaves, if it leaves any.
    pub fn mark(&self, paint: &Paint) -> Option<Rgb> {
        let is_ink = !matches!(paint.space, ColourSpace::NoInk);
        (is_ink && paint.alpha * self.group.alpha >= LEAST_ALPHA).then_some(paint.colour)
    }

    /// The colour of the text that is shown now, if it is painted.
    pub fn text_ink(&self) -> Option<Rgb> {
        let ink = |paint: &Paint| {
            let colour = self.mark(paint)?;
            Some(if paint.is_blank_pattern {
                Rgb::WHITE
            } else {
                colour
            })
        };
        match self.text.mode {
            3 | 7 => None,
            1 | 5 => ink(&self.stroke),
            2 | 6 => ink(&self.stroke).or(ink(&self.fill)),
            _ => ink(&self.fill),
        }
    }

    /// Whether a paint hides all that lies within its box.
    pub fn is_opaque(&self, paint: &Paint) -> bool {
        self.is_solid(paint) && self.blend == Blend::Normal && self.group.blend == Blend::Normal
    }

    /// Whether a fill leaves its area dark all over, as a black highlighter does too.
    pub fn blacks_out(&self) -> bool {
        let Some(colour) = self.mark(&self.fill) else {
            return false;
        };
        match self.blend_with_page() {
            Blend::Multiply | Blend::Darken => {
                colour.blends_with(Rgb::BLACK) && self.is_solid(&self.fill)
            }
            _ => colour.is_dark() && self.is_opaque(&self.fill),
        }
    }

    fn is_solid(&self, paint: &Paint) -> bool {
        paint.alpha * self.group.alpha >= OPAQUE && !self.is_masked() && self.clip_is_box
    }
}

/// One number for a pattern of dashes, and 0 for none.
pub fn fingerprint(lengths: impl Iterator<Item = f32>) -> u16 {
    lengths.fold(0, |so_far: u16, length| {
        let tenths = (length * 10.0) as u16;
        so_far.wrapping_mul(31).wrapping_add(tenths).max(1)
    })
}
