//! The part that a float belongs to. Floats drift, so where one landed does not settle it.

use std::cell::OnceCell;

use crate::paper::exhibit::placement::Placement;
use crate::paper::refer::pointer::{self, Pointer};
use crate::paper::{Part, Passage, Role, Section};
use crate::text::Cue;

pub struct Drift<'a> {
    passages: &'a [Passage],
    /// The pages on which the appendix and the bibliography start, and on which its last entry
    /// does.
    appendix: Option<usize>,
    references: Option<usize>,
    last_reference: Option<usize>,
    placements: &'a [Placement],
    /// Most floats land inside their own part, and then no pointer is needed.
    pointers: OnceCell<Vec<(Part, Pointer<'a>)>>,
}

impl<'a> Drift<'a> {
    pub fn new(
        placements: &'a [Placement],
        sections: &[Section],
        passages: &'a [Passage],
    ) -> Drift<'a> {
        let first_page = |part| {
            sections
                .iter()
                .find(|section| section.part == part)
                .map(|section| section.place.page)
        };
        let last_entry = passages
            .iter()
            .rfind(|passage| passage.role == Role::Reference);
        Drift {
            passages,
            appendix: first_page(Part::Appendix),
            references: first_page(Part::References),
            last_reference: last_entry.and_then(|entry| entry.all().page()),
            placements,
            pointers: OnceCell::new(),
        }
    }

    pub fn part_of(&self, placement: &Placement, landed_in: Part) -> Part {
        match landed_in {
            Part::Front | Part::Abstract => Part::Body,
            Part::Statement | Part::References if self.is_plainly_appended(placement) => {
                Part::Appendix
            }
            Part::Statement
                if self.is_cited(placement, Part::Statement)
                    && !self.is_cited(placement, Part::Body) =>
            {
                Part::Statement
            }
            Part::Statement => Part::Body,
            Part::References if self.drifted_into_references(placement) => Part::Body,
            Part::References => Part::Appendix,
            part => part,
        }
    }

    /// It is numbered like "A.1" or like an earlier float, or lies where the appendix has begun.
    fn is_plainly_appended(&self, placement: &Placement) -> bool {
        let page = placement.place().page;
        let is_lettered = !placement
            .caption
            .number
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"IVX".contains(&byte));
        let is_namesake = |other: &Placement| {
            other.place().page < page
                && (other.caption.kind, &other.caption.number)
                    == (placement.caption.kind, &placement.caption.number)
        };
        is_lettered
            || self.placements.iter().any(is_namesake)
            || self.appendix.is_some_and(|first| {
                page > first || page == first && self.references != Some(first)
            })
    }

    /// Pages of floats after the references, or floats that the body never mentions, are an
    /// untitled appendix instead.
    fn drifted_into_references(&self, placement: &Placement) -> bool {
        let page = placement.place().page;
        if self.appendix.is_none() && self.references == Some(page) {
            return true;
        }
        let is_among_entries = Some(page) <= self.last_reference;
        // Floats that found no room are flushed to the page after the last entry. The appendix's
        // own cannot precede its first page.
        let is_flushed = self.last_reference == Some(page - 1)
            && match self.appendix {
                Some(first) => page < first,
                None => self
                    .placements
                    .last()
                    .is_some_and(|last| last.place().page == page),
            };
        (is_among_entries || is_flushed) && self.is_cited(placement, Part::Body)
    }

    /// Whether a part points to it as its own, and not as "Table 5 in the appendix".
    fn is_cited(&self, placement: &Placement, from: Part) -> bool {
        let pointers_in = |passage: &'a Passage| {
            pointer::within(passage.all())
                .into_iter()
                .map(|pointer| (passage.part, pointer))
        };
        let pointers = self.pointers.get_or_init(|| {
            self.passages
                .iter()
                .filter(|passage| {
                    passage.is_running() && matches!(passage.part, Part::Body | Part::Statement)
                })
                .flat_map(pointers_in)
                .collect()
        });
        let mut mentions = pointers
            .iter()
            .filter(|(part, pointer)| {
                *part == from && pointer.names(placement.caption.kind, &placement.caption.number)
            })
            .peekable();
        mentions.peek().is_some()
            && !mentions.any(|(_, pointer)| pointer.span.in_context().has(Cue::AppendixHeading))
    }
}
