use crate::geometry::Rect;
use crate::measure::typography;
use crate::paper::{Exhibit, ExhibitKind, Paper};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;

/// Smaller type than this, in points, cannot be read on paper. A venue may ask for more.
const LEGIBLE: f32 = 4.5;
/// What scaling a figure to its column takes off a size, in points.
const SLACK: f32 = 0.1;
/// Fewer labels may be a photograph's credit or a scale bar.
const FEWEST_LABELS: usize = 4;

pub fn check(on: &Check<'_>) -> Checked {
    let least = on
        .venue
        .and_then(|venue| venue.profile.typography.figure_text)
        .unwrap_or(LEGIBLE);
    let flag = |exhibit: &Exhibit| {
        match exhibit.kind {
            ExhibitKind::Figure => judge(on.paper, exhibit, "labels", least),
            // A table is text, and chairs take one that cannot be read for a way round the limit.
            ExhibitKind::Table => judge(on.paper, exhibit, "cells", LEGIBLE).map(|flag| {
                flag.severity(Severity::Warning).help(
                    "Split the table, drop columns or decimals, or move it to the appendix, in \
 place of \\resizebox.",
                )
            }),
        }
    };
    Outcome::of(on.paper.exhibits.iter().filter_map(flag))
}

fn judge(paper: &Paper, figure: &Exhibit, what: &str, least: f32) -> Option<Flag> {
    let labels = typography::type_sizes_in(paper, figure);
    let &(median, _) = labels.get(labels.len() / 2)?;
    if labels.len() < FEWEST_LABELS || median >= least - SLACK {
        return None;
    }
    let small = labels
        .iter()
        .filter(|(size, _)| *size < least)
        .map(|(_, rect)| *rect);
    let message = format!(
        "the {what} of {} print at {median:.1} pt; they need at least {least} pt",
        figure.label()
    );
    Some(Flag::new(format!("{median:.1} pt"), message).inside(figure, Rect::around(small)))
}
