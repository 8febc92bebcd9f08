//! Each caption tied to the area of the page that it describes.

use super::caption::{self, Caption, Start};
use super::surroundings::{self, Side, Surroundings};
use crate::geometry::{Place, Rect};
use crate::layout::{ExhibitKind, Frame, Line, SAME_LEFT, Sheet};
use crate::paper::outline::Heading;

/// Where a figure or table stands.
pub struct Placement {
    pub caption: Caption,
    /// The figure or table itself, if it was found.
    pub area: Option<Rect>,
}

impl Placement {
    pub fn place(&self) -> Place {
        Place {
            page: self.caption.sheet + 1,
            rect: self.caption.rect,
        }
    }

    pub fn holds(&self, sheet: &Sheet, line: &Line) -> bool {
        self.place().page == sheet.number && holds(self.area, line.rect)
    }
}

pub fn holds(area: Option<Rect>, rect: Rect) -> bool {
    area.is_some_and(|area| area.grown(SAME_LEFT).holds_centre_of(rect))
}

/// The lines of text inside a float, whether the page or an included file draws them.
pub fn lines_in(
    area: Option<Rect>,
    caption: Place,
    sheets: &[Sheet],
) -> impl Iterator<Item = &Line> + Clone {
    let sheet = &sheets[caption.page - 1];
    sheet
        .lines()
        .chain(&sheet.labels)
        .filter(move |line| holds(area, line.rect) && !caption.rect.holds_centre_of(line.rect))
}

pub fn find(sheets: &[Sheet], frame: &Frame, headings: &[Heading]) -> Vec<Placement> {
    let captions = caption::find(sheets, frame);
    let choices: Vec<Sides> = captions
        .iter()
        .map(|caption| Sides::of(caption, &captions, headings, sheets, frame))
        .collect();
    let usual = [ExhibitKind::Figure, ExhibitKind::Table]
        .map(|kind| usual_position(kind, &captions, &choices));
    let mut positions: Vec<Position> = captions
        .iter()
        .zip(&choices)
        .map(|(caption, sides)| {
            sides
                .clear_position()
                .unwrap_or(usual[caption.kind as usize])
        })
        .collect();
    give_way(&captions, &choices, &mut positions);
    let placement = |((caption, sides), position): ((Caption, Sides), Position)| Placement {
        caption,
        area: sides.area(position),
    };
    let mut placements: Vec<Placement> = captions
        .into_iter()
        .zip(choices)
        .zip(positions)
        .map(placement)
        .collect();
    for page in placements.chunk_by_mut(|a, b| a.caption.sheet == b.caption.sheet) {
        let sheet = &sheets[page[0].caption.sheet];
        settle_overlaps(page, sheet);
    }
    placements
}

/// Where a float lies from its caption.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Above,
    Below,
}

#[derive(Default)]
struct Sides {
    above: Option<Side>,
    below: Option<Side>,
}

impl Sides {
    fn of(
        caption: &Caption,
        all: &[Caption],
        headings: &[Heading],
        sheets: &[Sheet],
        frame: &Frame,
    ) -> Sides {
        let Start::Block(id) = caption.start else {
            return Sides::default();
        };
        let others = all
            .iter()
            .filter(|other| other.sheet == id.sheet && other.rect != caption.rect)
            .map(|other| other.rect);
        let headings = headings
            .iter()
            .filter(|heading| heading.block.sheet == id.sheet)
            .map(|heading| heading.place.rect);
        let surroundings = Surroundings {
            kind: caption.kind,
            caption: id.of(sheets),
            sheet: &sheets[id.sheet],
            frame,
            stops: others
                .chain(headings)
                .filter(|&stop| stop != caption.rect)
                .collect(),
        };
        let [above, below] = surroundings.sides();
        Sides { above, below }
    }

    /// `None` when it could be either.
    fn clear_position(&self) -> Option<Position> {
        /// A difference in distance that is no accident of spacing, in points.
        const CLEAR: f32 = 30.0;
        match (self.above, self.below) {
            (Some(above), Some(below)) if above.gap > below.gap + CLEAR => Some(Position::Below),
            (Some(above), Some(below)) if below.gap > above.gap + CLEAR => Some(Position::Above),
            (Some(_), None) => Some(Position::Above),
            (None, Some(_)) => Some(Position::Below),
            _ => None,
        }
    }

    fn area(&self, position: Position) -> Option<Rect> {
        match position {
            Position::Above => self.above,
            Position::Below => self.below,
        }
        .map(|side| side.rect)
    }
}

/// Between two stacked floats a caption could be either's. The document's clear cases say which
/// side is usual.
fn usual_position(kind: ExhibitKind, captions: &[Caption], choices: &[Sides]) -> Position {
    let of_kind = captions
        .iter()
        .zip(choices)
        .filter(|(caption, _)| caption.kind == kind);
    let votes_for = |position| {
        of_kind
            .clone()
            .filter(|(_, sides)| sides.clear_position() == Some(position))
            .count()
    };
    match (
        votes_for(Position::Below).cmp(&votes_for(Position::Above)),
        kind,
    ) {
        (std::cmp::Ordering::Greater, _) | (std::cmp::Ordering::Equal, ExhibitKind::Table) => {
            Position::Below
        }
        _ => Position::Above,
    }
}

/// A table under its caption and a figure over its own both claim all that lies between the two.
fn settle_overlaps(page: &mut [Placement], sheet: &Sheet) {
    let of_kind = |kind| {
        (0..page.len())
            .filter(|&index| page[index].caption.kind == kind)
            .collect::<Vec<_>>()
    };
    let (tables, figures) = (of_kind(ExhibitKind::Table), of_kind(ExhibitKind::Figure));
    for table in tables {
        for &figure in &figures {
            let (Some(ruled), Some(drawn)) = (page[table].area, page[figure].area) else {
                continue;
            };
            let shares_half = ruled.shared_height(drawn) > ruled.height() / 2.0
                && ruled.shared_width(drawn) > ruled.width() / 2.0;
            if shares_half
                && let Some((ruled, rest)) =
                    surroundings::divide(ruled, page[table].caption.rect, drawn, sheet)
            {
                (page[table].area, page[figure].area) = (Some(ruled), Some(rest));
            }
        }
    }
}

/// Two captions of one kind may both claim the float between them. The one that has another on its far side takes that.
fn give_way(captions: &[Caption], choices: &[Sides], positions: &mut [Position]) {
    let area = |positions: &[Position], at: usize| choices[at].area(positions[at]);
    let is_claimed = |positions: &[Position], at: usize, wanted: Rect| {
        let mut others = (0..captions.len()).filter(|&other| {
            other != at
                && captions[other].sheet == captions[at].sheet
                && captions[other].kind == captions[at].kind
        });
        others.any(|other| {
            area(positions, other).is_some_and(|claimed| claimed.holds_centre_of(wanted))
        })
    };
    // One that gives way may free the next in a stack.
    for at in (0..captions.len()).chain((0..captions.len()).rev()) {
        let other = if positions[at] == Position::Above {
            Position::Below
        } else {
            Position::Above
        };
        let is_contested = area(positions, at).is_some_and(|own| is_claimed(positions, at, own));
        if is_contested
            && choices[at]
                .area(other)
                .is_some_and(|free| !is_claimed(positions, at, free))
        {
            positions[at] = other;
        }
    }
}
