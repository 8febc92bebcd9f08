//! What is drawn on a page.

use std::sync::Arc;

use super::blend::Blend;
use super::{Font, ObjectId, Rgb};
use crate::geometry::Rect;

#[derive(Default)]
pub struct Page {
    pub number: usize,
    pub width: f32,
    pub height: f32,
    /// In the order drawn.
    pub glyphs: Vec<Glyph>,
    pub fonts: Vec<Arc<Font>>,
    pub shapes: Vec<Shape>,
    pub images: Vec<Image>,
    pub graphics: Vec<Graphic>,
    /// Alternative and replacement text given within the content.
    pub alternatives: Vec<String>,
    /// Why some of the page could not be read.
    pub damage: Option<&'static str>,
    pub inscriptions: Vec<Inscription>,
    pub(super) covers: Vec<Cover>,
    /// The annotations that hide part of the page, by their places in its list.
    pub(super) covering_annotations: Vec<usize>,
}

/// Text that is drawn on a page, but not by its content.
#[derive(Clone, Debug)]
pub struct Inscription {
    pub carrier: Carrier,
    pub text: String,
    pub rect: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// The cell of a tiling pattern.
    Pattern,
    /// The appearance of a stamp, a text box or another comment.
    Comment,
    /// The appearance of a form field, a button or a watermark.
    Control,
}

/// Something other than a plain box that hides the glyphs drawn before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cover {
    pub rect: Rect,
    /// What becomes of a glyph under it.
    pub effect: Visibility,
    pub after_glyphs: usize,
}

impl Cover {
    pub fn effect_of(colour: Rgb) -> Visibility {
        if colour.is_dark() {
            Visibility::BlackedOut
        } else {
            Visibility::Covered
        }
    }
}

impl Page {
    pub(super) fn lost(number: usize, cause: &'static str) -> Page {
        Page {
            number,
            width: 612.0,
            height: 792.0,
            damage: Some(cause),
            ..Page::default()
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// Hides what has been drawn in an area so far.
    pub(super) fn cover(&mut self, rect: Rect, effect: Visibility) {
        /// Bounds the work on a page that holds nothing else.
        const MOST_COVERS: usize = 2000;
        if self.covers.len() < MOST_COVERS {
            self.covers.push(Cover {
                rect,
                effect,
                after_glyphs: self.glyphs.len(),
            });
        }
    }
}

/// One character. A ligature gives several, which share its width.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// U+FFFD where the font does not say what the glyph means.
    pub char: char,
    /// The start of its baseline.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    /// The font size as printed, in points.
    pub size: f32,
    /// The direction of writing, in degrees clockwise from rightward.
    pub angle: i16,
    /// An index into [`Page::fonts`].
    pub font: u16,
    /// An index into [`Page::graphics`].
    pub graphic: Option<u16>,
    pub colour: Rgb,
    pub visibility: Visibility,
    pub(super) blend: Blend,
}

impl Glyph {
    /// Typical extents above and below the baseline, in ems.
    pub const ASCENT: f32 = 0.72;
    pub const DESCENT: f32 = 0.22;

    /// The unit vector of the direction of writing.
    pub fn direction(&self) -> (f32, f32) {
        if self.angle == 0 {
            return (1.0, 0.0);
        }
        let (sin, cos) = f32::from(self.angle).to_radians().sin_cos();
        (cos, sin)
    }

    #[inline]
    pub(super) fn shows_on(&self, ground: Rgb) -> bool {
        self.blend.shows(self.colour, ground)
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        let (up, down) = (self.size * Glyph::ASCENT, self.size * Glyph::DESCENT);
        if self.angle == 0 {
            return Rect::new(self.x, self.y - up, self.x + self.width, self.y + down);
        }
        let (dx, dy) = self.direction();
        crate::geometry::Matrix([dx, dy, -dy, dx, self.x, self.y])
            .rect(Rect::new(0.0, -up, self.width, down))
    }
}

/// Whether a reader sees a glyph, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Visible,
    /// Outside the clip: usually the trimmed rest of a figure.
    Cropped,
    OffPage,
    /// Drawn in the invisible mode, fully transparent, or masked out.
    Unpainted,
    /// Invisible, but over an image: what OCR software adds to a scan.
    TextLayer,
    SameAsGround,
    Tiny,
    /// Under a dark box, as in a redaction.
    BlackedOut,
    /// Under a redaction mark that was never applied.
    MarkedForRedaction,
    Covered,
    LayerOff,
}

impl Visibility {
    /// Completes "text that is …".
    pub fn describe(self) -> &'static str {
        match self {
            Visibility::Visible => "visible",
            Visibility::Cropped => "cropped away",
            Visibility::OffPage => "off the page",
            Visibility::Unpainted => "invisible",
            Visibility::TextLayer => "in an invisible layer over an image",
            Visibility::SameAsGround => "the colour of its background",
            Visibility::Tiny => "too small to see",
            Visibility::BlackedOut => "under a black box",
            Visibility::MarkedForRedaction => "marked for redaction, but still there",
            Visibility::Covered => "covered by a box or image",
            Visibility::LayerOff => "in a switched-off layer",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    /// An upright rectangle.
    Box,
    /// Straight segments.
    Lines,
    Curves,
}

/// A painted path.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// What shows of it, after clipping.
    pub rect: Rect,
    pub kind: ShapeKind,
    pub points: u16,
    pub fill: Option<Rgb>,
    pub stroke: Option<Rgb>,
    /// Equal for lines with the same pattern of dashes, and 0 for solid ones.
    pub dashes: u16,
    pub graphic: Option<u16>,
    pub(super) opaque: bool,
    /// How many glyphs were drawn before it.
    pub(super) after_glyphs: u32,
}

impl Shape {
    /// The thickest that a table's or a footnote's rule gets, in points.
    const RULE_THICKNESS: f32 = 2.0;

    /// Whether it shows on white paper.
    pub fn is_ink(&self) -> bool {
        [self.fill, self.stroke]
            .into_iter()
            .flatten()
            .any(|colour| !colour.blends_with(Rgb::WHITE))
    }

    pub fn is_horizontal_rule(&self) -> bool {
        self.rect.height() <= Shape::RULE_THICKNESS
            && self.rect.width() > 4.0 * Shape::RULE_THICKNESS
            && self.is_ink()
    }
}

/// Tells the images of a file apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageId {
    Object(ObjectId),
    /// An image within a content stream has no number, so the hash of its bytes stands in.
    Inline(u64),
}

/// A raster image as placed.
#[derive(Clone, Debug)]
pub struct Image {
    pub id: ImageId,
    /// What shows of it, after clipping.
    pub rect: Rect,
    /// Where the whole of it would lie.
    pub full: Rect,
    pub pixels: (u32, u32),
    pub dpi: f32,
    /// Its size in the file.
    pub bytes: usize,
    /// Stored with a compression meant for photographs.
    pub lossy: bool,
    pub graphic: Option<u16>,
    pub(super) opaque: bool,
    pub(super) after_glyphs: u32,
}

impl Image {
    /// Under 150 dpi, with room for an export's rounding.
    pub fn is_blurred(&self) -> bool {
        const BLURRED: f32 = 145.0;
        self.dpi < BLURRED
    }

    /// Anything smaller is an icon, a sample or a heat map's cells.
    pub fn could_be_plot(&self) -> bool {
        const LEAST_POINTS: f32 = 90.0;
        const LEAST_PIXELS: u32 = 100;
        self.rect.width() > LEAST_POINTS && self.pixels.0.min(self.pixels.1) > LEAST_PIXELS
    }
}

/// An included figure file: a form or an image that the page itself draws.
#[derive(Clone, Debug)]
pub struct Graphic {
    pub object: ObjectId,
    pub rect: Rect,
    /// The forms that it draws in turn, whose metadata is its own.
    pub parts: Vec<ObjectId>,
    /// How many paths it paints.
    pub paths: u32,
}
