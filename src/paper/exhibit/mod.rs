//! Figures and tables: their captions, where each stands, and what is in it.

pub(super) mod caption;
pub mod float;
pub(super) mod placement;
pub mod plot;
pub mod shows;
pub(super) mod surroundings;
pub mod table;

use super::Part;
use crate::geometry::{Place, Rect};
use crate::layout::ExhibitKind;
use crate::text::Span;
use placement::Placement;

/// How far a label may stand out of its float's box, in points.
const FRINGE: f32 = 3.0;

#[derive(Debug)]
pub struct Exhibit {
    pub kind: ExhibitKind,
    pub number: String,
    /// The caption's place.
    pub place: Place,
    /// The figure or table itself, if it was found.
    pub area: Option<Rect>,
    pub part: Part,
    /// Indices into the passages: its caption, and the text inside it.
    pub caption: usize,
    pub content: Option<usize>,
}

impl Exhibit {
    pub(super) fn new(
        placement: Placement,
        part: Part,
        caption: usize,
        content: Option<usize>,
    ) -> Exhibit {
        Exhibit {
            kind: placement.caption.kind,
            place: placement.place(),
            number: placement.caption.number,
            area: placement.area,
            part,
            caption,
            content,
        }
    }

    /// "Figure 3".
    pub fn label(&self) -> String {
        format!("{:?} {}", self.kind, self.number)
    }

    /// The float with its caption.
    pub fn extent(&self) -> Rect {
        self.area
            .map_or(self.place.rect, |area| area.union(self.place.rect))
    }

    pub fn holds(&self, page: usize, rect: Rect) -> bool {
        self.place.page == page && placement::holds(self.area, rect)
    }

    pub fn touches(&self, place: Place) -> bool {
        self.place.page == place.page && self.extent().grown(FRINGE).meets(place.rect)
    }

    /// Whether the float or its caption has the middle of a box on its page.
    pub fn holds_centre_of(&self, rect: Rect) -> bool {
        self.extent().grown(FRINGE).holds_centre_of(rect)
    }
}

/// Whether a figure's fonts leave a quarter of its text undecoded.
pub fn is_garbled(labels: Span<'_>) -> bool {
    /// A few symbols are undecoded in many a figure.
    const STRAY: usize = 20;
    let undecoded = labels.as_str().matches('\u{fffd}').count();
    undecoded > STRAY && undecoded * 4 > labels.as_str().chars().count()
}
