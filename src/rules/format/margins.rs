use crate::geometry::{Place, Rect};
use crate::measure::ink::{self, Ink};
use crate::paper::{Exhibit, ExhibitKind, Paper};
use crate::rules::{Check, Checked, File, Flag, Outcome};
use crate::severity::Severity;
use crate::venue::Geometry;

/// Ink may stand this far out, in points: three times what `microtype` pushes punctuation, and
/// hardly visible.
const OVERHANG: f32 = 5.5;
/// The block counts as enlarged from this many points across, and down. Its height is known to half
/// a line.
const WIDER: f32 = 3.5;
const TALLER: f32 = 9.0;
/// In points: styles let a last line, a footnote or a float hang this far below the block, and a
/// frame or a tall symbol stand this far above.
const BELOW: f32 = 24.0;
const ABOVE: f32 = 14.0;
/// A page within this many points of the usual width is one of the ordinary pages.
const SAME_PAGE: f32 = 5.0;

pub fn check(on: &Check<'_>) -> Checked {
    let (paper, geometry) = (on.paper, &super::style(on)?.geometry);
    let allowed = geometry.block().ok_or("the venue sets no text block")?;
    let mut flags = enlarged_block(on, geometry, allowed);
    let block = block_for_ink(paper, geometry, allowed);
    for page in paper
        .pages()
        .skip(paper.cover_pages())
        .filter(|page| (page.rect.width() - paper.frame.page.width()).abs() < SAME_PAGE)
    {
        flags.extend(
            overhangs(on.file, page, block)
                .into_iter()
                .map(|flag| Flag {
                    allowed: Some(block),
                    ..flag
                }),
        );
    }
    Outcome::of(flags)
}

fn enlarged_block(on: &Check<'_>, geometry: &Geometry, allowed: Rect) -> Vec<Flag> {
    let frame = &on.paper.frame;
    if !frame.is_measured()
        || geometry
            .columns
            .is_some_and(|columns| columns != frame.columns.len())
    {
        return Vec::new();
    }
    let found = frame.block();
    let sides = [
        ("wide", found.width(), allowed.width(), WIDER),
        ("tall", found.height(), allowed.height(), TALLER),
    ];
    let flag = |(what, found_size, allowed_size, _): (&str, f32, f32, f32)| {
        let message = format!(
            "the text block is {found_size:.0} pt {what}; the style allows {allowed_size:.0} pt"
        );
        Flag::new(
            format!("{:.0} pt too {what}", found_size - allowed_size),
            message,
        )
        .at(Place {
            page: on.paper.page_count().min(2),
            rect: found,
        })
        .severity(Severity::Error)
        .confidence(on.confidence_in(geometry.confidence))
        .help(
            "Remove what changes \\textwidth, \\textheight or \\columnsep, and the \
         geometry, fullpage and savetrees packages.",
        )
    };
    sides
        .into_iter()
        .filter(|(_, found, allowed, slack)| *found > allowed + slack)
        .map(flag)
        .collect()
}

/// Ink is measured against the paper's own block, so that a shifted or enlarged block is one
/// finding.
fn block_for_ink(paper: &Paper, geometry: &Geometry, allowed: Rect) -> Rect {
    /// A block further than this from its place, in points, is on another page size.
    const IN_PLACE: f32 = 30.0;
    let found = paper.frame.block();
    if !paper.frame.is_measured() {
        return allowed;
    }
    if (found.left - allowed.left).abs() < IN_PLACE && !geometry.block_floats {
        return found.union(allowed);
    }
    Rect {
        top: found.top.min(found.bottom - allowed.height()),
        right: found.right.max(found.left + allowed.width()),
        bottom: found.bottom.max(found.top + allowed.height()),
        ..found
    }
}

struct Overhang<'a> {
    ink: Ink<'a>,
    points: f32,
    direction: &'static str,
}

/// The furthest that each exhibit of a page, and the rest of it, stands out.
fn overhangs(file: &File<'_>, page: Place, block: Rect) -> Vec<Flag> {
    let paper = file.paper;
    let is_title_page = page.page == paper.cover_pages() + 1;
    // A two-sided style sets its block further to one side on every other page.
    let shift = ink::shift_of(paper, page.page);
    let block = block.union(Rect {
        left: block.left + shift,
        right: block.right + shift,
        ..block
    });

    let tolerated = Rect::new(
        block.left - OVERHANG,
        block.top - ABOVE,
        block.right + OVERHANG,
        block.bottom + BELOW,
    );
    let mut found: Vec<Overhang<'_>> = ink::on_page(paper, &file.pixels, page.page, tolerated)
        .filter_map(|ink| outside(ink, block, page, is_title_page))
        .collect();
    let crossing = ink::across_gutter(paper, page.page, OVERHANG).into_iter();
    found.extend(crossing.map(|(ink, points)| Overhang {
        ink,
        points,
        direction: "across the gutter",
    }));
    found.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mut flags: Vec<Flag> = Vec::new();
    for overhang in found {
        let exhibit = paper.exhibits.iter().find(|exhibit| {
            exhibit.touches(Place {
                rect: overhang.ink.rect,
                ..page
            })
        });
        // Artifact badges stand beside the title.
        let is_badge = is_title_page && exhibit.is_none() && overhang.ink.text.is_empty();
        let subject = exhibit.map(Exhibit::label);
        if !is_badge && flags.iter().all(|flag| flag.subject != subject) {
            flags.push(overhang.flag(exhibit, page.page));
        }
    }
    flags
}

fn outside<'a>(
    ink: Ink<'a>,
    block: Rect,
    page: Place,
    is_title_page: bool,
) -> Option<Overhang<'a>> {
    /// Ink over this share of the page is its background.
    const BACKGROUND: f32 = 0.8;
    /// A listing's line numbers hang out by design, by up to this many points.
    const LINE_NUMBER: f32 = 16.0;
    /// In points, with a logo.
    const TALLEST_HEAD: f32 = 45.0;
    let rect = ink.rect;
    // Heads, the rules under them and change bars in the foot do not reach the block at all. Nor
    // may a figure that was pulled far up, but that is taller.
    let is_pulled_up = rect.top < block.top && rect.height() > TALLEST_HEAD;
    let is_furniture = rect.shared_height(block) <= 0.0 && !is_pulled_up;
    if rect.is_empty() || is_furniture || rect.area() >= BACKGROUND * page.rect.area() {
        return None;
    }
    let left_slack = if ink.text.starts_with(|c: char| c.is_ascii_digit()) {
        LINE_NUMBER
    } else {
        OVERHANG
    };
    let upward = if rect.top <= page.rect.top {
        "up, off the top of the page"
    } else {
        "into the top margin"
    };
    let sides = [
        (rect.right - block.right, OVERHANG, "into the right margin"),
        (block.left - rect.left, left_slack, "into the left margin"),
        (rect.bottom - block.bottom, BELOW, "into the bottom margin"),
        (block.top - rect.top, ABOVE, upward),
    ];
    // The first page has its title's rules above and its notices below.
    let looked_at = if is_title_page {
        &sides[..2]
    } else {
        &sides[..]
    };
    let &(points, _, direction) = looked_at
        .iter()
        .filter(|(points, slack, _)| points > slack)
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Overhang {
        ink,
        points,
        direction,
    })
}

impl Overhang<'_> {
    fn flag(&self, exhibit: Option<&Exhibit>, page: usize) -> Flag {
        let Overhang {
            ink,
            points,
            direction,
        } = *self;
        let distance = format!("{points:.0} pt");
        let message =
            |what: &str| format!("{what} runs {distance} {direction}; the style allows none");
        let Some(exhibit) = exhibit else {
            let (what, evidence) = if ink.text.is_empty() {
                ("a drawing", distance.as_str())
            } else {
                ("a line", ink.text)
            };
            return Flag::new(evidence, message(what))
                .at(Place {
                    page,
                    rect: ink.rect,
                })
                .help(
                    "Look for “Overfull \\hbox” in the log: split the formula, reword the line, \
             or load xurl for a long link.",
                );
        };
        let help = match exhibit.kind {
            _ if direction.contains("top") => "Remove the negative \\vspace in the float.",
            ExhibitKind::Table => {
                "Shorten the headings, lower \\tabcolsep, or let the table span both \
                 columns with table*."
            }
            ExhibitKind::Figure => "Include it with width=\\linewidth.",
        };
        Flag::new(&distance, message(&exhibit.label()))
            .inside(
                exhibit,
                exhibit.area.map_or(ink.rect, |area| area.union(ink.rect)),
            )
            .help(help)
    }
}
