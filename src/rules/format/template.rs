use crate::geometry::Place;
use crate::measure::{body_end, ruler};
use crate::paper::{Role, Source, Surface};
use crate::rules::{Check, Checked, Flag, Outcome, Remedy};
use crate::severity::Severity;
use crate::text::{Cue, words};
use crate::venue::{self, Mode, Provenance, Stage, Template, Venue};

const FINAL_HELP: &str = "Load the style with its final or accepted option.";

pub fn check(on: &Check<'_>) -> Checked {
    let venue = on.known_venue()?;
    let found = match &on.file.template {
        Some(template) => other_style(template, venue)
            .or_else(|| wrong_mode(on, template, venue))
            .or_else(|| other_year(on, template, venue)),
        None => no_style(on, venue),
    };
    let flags: Vec<Flag> = found
        .into_iter()
        .chain(
            venue
                .profile
                .signs
                .faults
                .iter()
                .filter_map(|fault| printed_fault(on, fault)),
        )
        .collect();
    if flags.is_empty() && on.file.template.is_none() {
        return Err("the template could not be told, so its measures are checked instead".into());
    }
    Outcome::of(flags)
}

/// Whether the paper is so surely in another style that measuring it would only repeat that.
pub fn is_wrong(on: &Check<'_>, venue: &Venue) -> bool {
    match &on.file.template {
        Some(template) => is_foreign(template, venue) && !template.by_layout_only,
        None => no_style(on, venue).is_some(),
    }
}

fn is_foreign(template: &Template, venue: &Venue) -> bool {
    !venue.profile.venue.is_empty() && !venue::share_kit(&template.venue, &venue.profile.venue)
}

fn at_notice(template: &Template, message: impl Into<String>) -> Flag {
    match &template.notice {
        Some(notice) => Flag::new(&notice.text, message)
            .at(notice.place)
            .source(Source::Text),
        None => Flag::new(format!("the {} layout", template.venue), message),
    }
}

fn other_style(template: &Template, venue: &Venue) -> Option<Flag> {
    let message = format!(
        "the paper is set in the {} style, not in that of {}",
        template.venue, venue.profile.name
    );
    is_foreign(template, venue).then(|| {
        at_notice(template, message).unsure_if(template.by_layout_only || venue.doubt.is_some())
    })
}

/// Nothing that the kit prints is there, and the measures differ in more ways than one slip would
/// explain.
fn no_style(on: &Check<'_>, venue: &Venue) -> Option<Flag> {
    let (paper, profile) = (on.paper, &venue.profile);
    let is_acms = paper
        .passages
        .iter()
        .take_while(|passage| passage.all().page() <= Some(2))
        .any(|passage| passage.text.has(Cue::AcmTemplate));
    if on.is_on_supplement()
        || !paper.frame.is_measured()
        || ruler::is_printed(paper) && !is_acms
        || !profile.signs.prints_at(on.settings.stage)
    {
        return None;
    }
    let differences = venue::differences(paper, profile);
    if differences.len() < 2 {
        return None;
    }
    let which = if is_acms {
        "set in ACM's template, not"
    } else {
        "not set"
    };
    let message = format!(
        "the paper is {which} in the style of {}: it lacks the style's notice, and has another {}",
        profile.name,
        words::list(&differences, "and")
    );
    Some(
        Flag::new(
            format!("{} at {:.0} pt", paper.frame.font, paper.frame.size),
            message,
        )
        .at(Place {
            page: 1,
            rect: paper.frame.block(),
        })
        .confidence(on.confidence_in(profile.geometry.confidence)),
    )
}

fn wrong_mode(on: &Check<'_>, template: &Template, venue: &Venue) -> Option<Flag> {
    let shows_it = template.notice.is_some() || !on.paper.authors.is_empty();
    let flag = match (on.settings.stage.is_anonymous(), template.mode) {
        (true, Mode::Final | Mode::Preprint) if shows_it => {
            at_notice(template, "the paper is not built in review mode")
                .help(Remedy::BuildForReview)
        }
        (false, Mode::Review) => {
            at_notice(template, "the paper is still built in review mode").help(FINAL_HELP)
        }
        (false, Mode::Preprint) if !on.is_on_supplement() => {
            let message = format!(
                "the notice of {} is missing: the paper may be built as a preprint",
                venue.profile.name
            );
            at_notice(template, message).unsure().help(FINAL_HELP)
        }
        _ => return None,
    };
    Some(flag.unsure_if(venue.is_guessed && template.by_layout_only))
}

fn other_year(on: &Check<'_>, template: &Template, venue: &Venue) -> Option<Flag> {
    let (year, profile) = (template.year?, &venue.profile);
    if template.mode == Mode::Review && template.year == profile.signs.kit_year {
        return None;
    }
    if venue.is_guessed {
        return closed_cycle(on, template, year);
    }
    if Some(year) == profile.year || venue.doubt.is_some() {
        return None;
    }
    Some(
        at_notice(
            template,
            format!("the template is that of {year}, not of {}", profile.name),
        )
        .severity(Severity::Warning)
        .help("Use this year's style file, or set the year in its notice."),
    )
}

/// A review copy in an old kit is judged by that year's rules, which may allow more than today's.
fn closed_cycle(on: &Check<'_>, template: &Template, year: u16) -> Option<Flag> {
    let newest = Venue::newest(&template.venue).filter(|newest| {
        newest.profile.year > Some(year) && on.settings.stage != Stage::CameraReady
    })?;
    let mut message = format!("the template is that of {year}, whose cycle is closed");
    let limit = newest
        .page_limit(on.settings.stage)
        .map(|limit| limit.pages);
    let excess = limit
        .zip(body_end::main_sections(on.paper).last_page())
        .filter(|(limit, last_page)| last_page > limit);
    if let Some((limit, last_page)) = excess {
        message += &format!(
            "; {} allows {}, and the body ends on page {last_page}",
            newest.profile.name,
            words::count(limit, "page")
        );
    }
    // Where the later cycle is known only from accounts, its call may still link this kit.
    let is_superseded = newest
        .profile
        .pages
        .submission
        .as_ref()
        .is_some_and(|limit| limit.confidence == Provenance::Primary);
    if !is_superseded && excess.is_none() {
        return None;
    }
    Some(
        at_notice(template, message)
            .severity(Severity::Warning)
            .help(Remedy::UseNewerTemplate(newest.profile.name)),
    )
}

/// Error text that a style prints, in a head or on the first page.
fn printed_fault(on: &Check<'_>, fault: &str) -> Option<Flag> {
    /// A sentence with this many words more than the error is the paper's own, which quotes it.
    const OWN_WORDS: usize = 12;
    const QUOTED: usize = 40;
    let by_style = |surface: &Surface<'_>| match surface {
        Surface::Aside(aside) => aside.furniture.is_some(),
        Surface::Passage(passage) => {
            passage.role != Role::Reference && passage.all().page() == Some(1)
        }
    };
    let (surface, at) = on
        .paper
        .surfaces()
        .filter(by_style)
        .find_map(|surface| Some((surface, surface.text().as_str().find(fault)?)))?;
    let sentence = surface.text().part(at..at + fault.len()).sentence();
    if sentence.word_count() > fault.split(' ').count() + OWN_WORDS {
        return None;
    }
    let help = format!(
        "The style prints “{}” when it is misused: see its instructions. A long \
         title needs a short running title.",
        words::shorten(fault, QUOTED)
    );
    Some(
        Flag::on(
            surface,
            sentence,
            "the style printed an error into the paper",
        )
        .help(help),
    )
}
