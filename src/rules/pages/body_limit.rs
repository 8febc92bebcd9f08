use super::budget::{self, Budget, Counting};
use super::fit::Fit;
use crate::geometry::{Place, Rect};
use crate::measure::body_end::{self, PrintedLine};
use crate::paper::{Paper, Part, Role};
use crate::rules::{Check, Checked, Flag, Outcome, Remedy};
use crate::text::words;
use crate::venue::Stage;

/// How many of the lines past the limit are quoted.
const QUOTED_LINES: usize = 3;
const LATE_FLOAT_HELP: &str = "Move the float's source earlier, or put \\FloatBarrier (placeins) before \
 the references and make room.";

pub fn check(on: &Check<'_>) -> Checked {
    if on.page_limit().is_none() && on.venue.is_some_and(|venue| venue.sets_no_limit()) {
        return Outcome::passed("the venue sets no page limit");
    }
    let budget = Budget::of(on)?;
    let (limit, last_page) = (&budget.limit, budget.last_page);
    if budget.over > 0 {
        let fit = Fit::for_overflow(on, &budget);
        let outcome = Outcome::seeing(
            format!("ends on page {last_page}{}", limit.beside_page()),
            [overflow(on, &budget, &fit)],
        )?;
        return Ok(Outcome {
            details: fit.details(),
            ..outcome
        });
    }
    let spare = if limit.is_stated {
        format!(", {} to spare", budget::length(on.paper, budget.spare))
    } else {
        String::new()
    };
    Outcome::seeing(
        format!("ends on page {last_page}{}{spare}", limit.beside_page()),
        late_statement(on, limit.pages).or_else(|| late_references(on)),
    )
}

/// One flag for all that must move.
fn overflow(on: &Check<'_>, budget: &Budget<'_>, fit: &Fit) -> Flag {
    let (paper, limit) = (on.paper, &budget.limit);
    let amount = budget::length(paper, budget.over);
    let floats = words::labels(budget.late_floats.iter().map(|float| float.label()));

    let flag = match budget.late_floats[..] {
        [first, ..] if budget.late_lines.is_empty() => {
            let message = format!(
                "{floats} of the body landed past page {}, taking {amount}",
                limit.pages
            );
            Flag::caption(paper, first, message)
                .at(Place {
                    rect: first.extent(),
                    ..first.place
                })
                .help(LATE_FLOAT_HELP)
        }
        _ => {
            let with = if floats.is_empty() {
                floats
            } else {
                format!(", {floats} included")
            };
            // Pages that are only partly filled hold less than their number suggests.
            let end = if budget.last_page > limit.pages + 1 {
                format!(", and ends on page {}", budget.last_page)
            } else {
                String::new()
            };
            let message = format!(
                "the body runs {amount} past the limit of {}{with}{end}",
                words::count(limit.pages, "page")
            );
            let remedy = match fit.remedy() {
                Remedy::CutText(cuts) if fits_as_revision(on, budget) => {
                    Remedy::CutTextUnlessRevision(cuts)
                }
                remedy => remedy,
            };
            quote(&budget.late_lines, message).help(remedy)
        }
    };
    Flag {
        limit_doubt: limit.doubt.clone(),
        ..flag.unsure_if(limit.doubt.is_some() || !has_clear_end(paper))
    }
}

/// With few headings and none after the body, where it ends is only a guess.
fn has_clear_end(paper: &Paper) -> bool {
    const FEW_SECTIONS: usize = 3;
    paper.sections.len() > FEW_SECTIONS
        || paper
            .sections
            .iter()
            .any(|section| !matches!(section.part, Part::Body | Part::Abstract))
}

fn late_statement(on: &Check<'_>, limit: usize) -> Option<Flag> {
    let mut lines = body_end::extent(on.paper, |passage| {
        budget::counting(on, passage) == Counting::Unsaid
    })
    .lines;
    lines.retain(|line| line.place.page > limit + on.paper.cover_pages());
    if lines.is_empty() {
        return None;
    }
    let message = format!(
        "{} of a closing statement lie past page {limit}, and the venue does not \
         say that it is free",
        words::count(lines.len(), "line")
    );
    Some(
        quote(&lines, message)
            .unsure()
            .help("Check the call for papers, or make room for the statement."),
    )
}

/// Some venues limit the whole paper too.
fn late_references(on: &Check<'_>) -> Option<Flag> {
    let pages = &on
        .venue
        .filter(|_| on.settings.page_limit.is_none())?
        .profile
        .pages;
    let total = if on.settings.stage == Stage::CameraReady {
        &pages.camera_ready_total
    } else {
        &pages.total
    }
    .as_ref()?;
    let end = on
        .paper
        .with_role(Role::Reference)
        .last()?
        .all()
        .anchors()
        .last()?
        .place;
    let message = format!(
        "the references run past page {}, the limit for the whole paper",
        total.value
    );
    (end.page > total.value.get() + on.paper.cover_pages()).then(|| {
        Flag::new(format!("page {}", end.page), message)
            .at(end)
            .confidence(on.confidence_in(total.confidence))
    })
}

/// Marks the lines as far as they stay in the first one's column. There is at least one.
fn quote(lines: &[PrintedLine<'_>], message: String) -> Flag {
    let first = lines[0].place;
    let shown: Vec<_> = lines
        .iter()
        .filter(|line| {
            line.place.page == first.page && line.place.rect.shared_width(first.rect) > 0.0
        })
        .collect();
    let evidence: Vec<&str> = shown
        .iter()
        .take(QUOTED_LINES)
        .map(|line| line.text)
        .collect();
    Flag::new(evidence.join(" "), message).at(Place {
        rect: Rect::around(shown.iter().map(|line| line.place.rect)),
        ..first
    })
}

/// The stage is never guessed, so a paper that would fit as a revision is told so.
fn fits_as_revision(on: &Check<'_>, budget: &Budget<'_>) -> bool {
    let limit = on
        .venue
        .and_then(|venue| venue.profile.pages.rebuttal.as_ref());
    let would_fit = limit.is_some_and(|limit| budget.last_page <= limit.value.get());
    would_fit && on.settings.stage == Stage::Submission && on.settings.page_limit.is_none()
}
