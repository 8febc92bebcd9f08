use crate::measure::ruler;
use crate::paper::{Role, Surface};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;
use crate::venue::Mode;

const BANNER: &str = "the review banner is still printed";

pub fn check(on: &Check<'_>) -> Checked {
    let banner = in_margins(on, Cue::ReviewBanner, BANNER).or_else(|| review_notice(on));
    let number = in_margins(on, Cue::PaperId, "the submission's number is still printed");
    Outcome::of([ruler(on), banner, number].into_iter().flatten())
}

fn ruler(on: &Check<'_>) -> Option<Flag> {
    const QUOTED: usize = 3;
    let (numbers, place) = ruler::first_column(on.paper)?;
    Some(
        Flag::new(
            numbers[..numbers.len().min(QUOTED)].join(" "),
            "the review ruler is still in the margin",
        )
        .at(place),
    )
}

/// Looks where a style prints, and not in the text, which may quote anything.
fn in_margins(on: &Check<'_>, cue: Cue, message: &str) -> Option<Flag> {
    let is_margin = |surface: &Surface<'_>| match surface {
        Surface::Aside(aside) => aside.furniture.is_some(),
        Surface::Passage(passage) => {
            matches!(passage.role, Role::Front | Role::Footnote) && passage.all().page() == Some(1)
        }
    };
    on.paper.surfaces().filter(is_margin).find_map(|surface| {
        Some(Flag::on(
            surface,
            surface.text().find(cue)?.sentence(),
            message,
        ))
    })
}

fn review_notice(on: &Check<'_>) -> Option<Flag> {
    let template = on
        .file
        .template
        .as_ref()
        .filter(|template| template.mode == Mode::Review)?;
    let notice = template.notice.as_ref()?;
    Some(Flag::new(&notice.text, BANNER).at(notice.place))
}
