//! What a resubmission still has of the venue that it was sent to before.

use crate::mentions::{Scene, is_quoted};
use crate::paper::Surface;
use crate::rules::{ArchiveCheck, Check, Checked, Flag, Outcome};
use crate::text::{Cue, Location, Span};
use crate::venue::{self, Stage};

pub fn check(on: &Check<'_>) -> Checked {
    if on.settings.stage == Stage::Rebuttal {
        return Err("a revision may speak to its reviewers".into());
    }
    let mut flags = Vec::new();
    for passage in on.paper.writing() {
        let surface = Surface::Passage(passage);
        let scene = Scene::on(on.paper, surface, &on.file.vocabulary);
        flags.extend(
            super::response::all(&scene)
                .iter()
                .map(|reply| reply.flag(surface)),
        );
        let claimed = passage
            .all()
            .cues(Cue::OwnVenue)
            .filter(|words| !is_quoted(*words) && names_another(on, *words));
        flags.extend(claimed.map(|words| {
            Flag::quote(
                words.sentence(),
                "another venue is named as this paper's own",
            )
        }));
    }
    Outcome::of(flags)
}

fn names_another(on: &Check<'_>, words: Span<'_>) -> bool {
    let Some(own) = on
        .venue
        .filter(|venue| venue.doubt.is_none())
        .map(|venue| &venue.profile)
    else {
        return false;
    };
    let is_own = |name: &str| {
        venue::share_kit(name, &own.venue)
            || own.also_called.iter().any(|other| other == name)
            || own.name.to_lowercase().contains(name)
    };
    !words
        .tokens()
        .any(|word| word.is_word() && word.as_str().len() > 2 && is_own(word.lower()))
}

pub fn in_archive(on: &ArchiveCheck<'_>) -> Checked {
    let flag = |member: &std::sync::Arc<str>| {
        Flag::new("", "the supplement holds reviews of this paper")
            .at(Location::Member {
                path: member.clone(),
                line: 0,
            })
            .help("Leave the file out.")
    };
    Outcome::of(on.archive.reviews.iter().map(flag))
}
