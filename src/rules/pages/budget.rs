//! What counts towards the page limit, and how far it is from it.

use crate::geometry::Place;
use crate::measure::body_end::{self, PrintedLine};
use crate::measure::{columns, length};
use crate::paper::{Exhibit, Paper, Part, Passage, SectionKind};
use crate::rules::{Check, Input, Skip};
use crate::text::words;
use crate::venue::{Fact, PageLimit};

#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    Counts,
    Free,
    /// A closing statement on which the venue says nothing.
    Unsaid,
}

pub fn counting(on: &Check<'_>, passage: &Passage) -> Counting {
    if matches!(
        passage.part,
        Part::References | Part::Appendix | Part::Checklist
    ) {
        return Counting::Free;
    }
    let Some(section) = on.paper.statement_of(passage) else {
        return Counting::Counts;
    };
    let pages = on.venue.map(|venue| &venue.profile.pages);
    let listing = |list: Option<&Fact<Vec<SectionKind>>>| {
        list.filter(|list| list.value.contains(&section.kind))
            .map(|list| list.confidence)
    };
    if listing(pages.and_then(|pages| pages.free.as_ref())).is_some() {
        return Counting::Free;
    }
    if passage.part != Part::Statement {
        return Counting::Counts;
    }
    if on
        .paper
        .section(SectionKind::References)
        .is_some_and(|references| section.block > references.block)
    {
        return Counting::Free;
    }
    match listing(pages.and_then(|pages| pages.counted.as_ref())) {
        Some(fact) if fact.is_sure() => Counting::Counts,
        _ => Counting::Unsaid,
    }
}

pub struct Budget<'a> {
    pub limit: PageLimit,
    pub last_page: usize,
    /// The text and the floats past the limit.
    pub late_lines: Vec<PrintedLine<'a>>,
    pub late_floats: Vec<&'a Exhibit>,
    /// The room that they take, in lines. 0 if the body fits.
    pub over: usize,
    /// The room left before the limit, in lines.
    pub spare: usize,
}

impl<'a> Budget<'a> {
    pub fn of(on: &Check<'a>) -> Result<Budget<'a>, Skip> {
        let paper = on.paper;
        let limit = on.page_limit().ok_or(Input::PageLimit)?;
        let body = body_end::extent(paper, |passage| counting(on, passage) == Counting::Counts);
        let end = *body.lines.last().ok_or("no body text was found")?;
        let last_page = body
            .last_page()
            .unwrap_or(end.place.page)
            .saturating_sub(paper.cover_pages());
        let last_allowed = limit.pages + paper.cover_pages();
        let place_of = |float: &&Exhibit| Place {
            rect: float.extent(),
            ..float.place
        };
        // A float may stand after the text's end: lower on its page, or in the next column.
        let is_after_end = |float: &Place| {
            float.page > end.place.page
                || float.page == end.place.page
                    && (float.rect.left > end.place.rect.right
                        || float.rect.top > end.place.rect.bottom
                            && float.rect.shared_width(end.place.rect) > 0.0)
        };
        let trailing: Vec<Place> = body
            .floats
            .iter()
            .map(place_of)
            .filter(is_after_end)
            .collect();
        let spare = (last_allowed as f32 - end.position) * length::lines_per_page(paper)
            - columns::lines_taken_by(paper, &trailing);
        let late_lines: Vec<_> = body
            .lines
            .into_iter()
            .filter(|line| line.place.page > last_allowed)
            .collect();
        let late_floats: Vec<_> = body
            .floats
            .into_iter()
            .filter(|float| float.place.page > last_allowed)
            .collect();
        let late: Vec<Place> = late_lines
            .iter()
            .map(|line| line.place)
            .chain(late_floats.iter().map(place_of))
            .collect();
        let over = if late.is_empty() {
            0
        } else {
            (columns::lines_taken_by(paper, &late).round() as usize).max(1)
        };
        /// The last baseline lies a hair off the block's bottom.
        const ROUNDING: f32 = 0.1;
        Ok(Budget {
            limit,
            last_page,
            late_lines,
            late_floats,
            over,
            spare: (spare + ROUNDING).max(0.0) as usize,
        })
    }
}

/// "14 lines", or from one page on "2.3 pages".
pub fn length(paper: &Paper, lines: usize) -> String {
    let pages = lines as f32 / length::lines_per_page(paper);
    if pages >= 1.0 {
        format!("{pages:.1} pages")
    } else {
        words::count(lines, "line")
    }
}
