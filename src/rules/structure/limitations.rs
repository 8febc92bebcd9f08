use crate::numbers::claim::{self, Where};
use crate::numbers::setup;
use crate::paper::refer::citation;
use crate::paper::{Paper, Passage, Role};
use crate::rules::{Check, Checked};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    let papers = || on.files().map(|file| file.paper);
    // "Limitations of existing systems", early in a paper, is about other people's.
    let heading = papers().find_map(|paper| {
        let start = setup::evaluation(paper)
            .first()
            .and_then(|first| first.section);
        let headings = paper.with_role(Role::Heading);
        let mut later = headings.filter(|heading| heading.section >= start);
        later.find_map(|heading| heading.all().find(Cue::LimitationsHeading))
    });
    let admitted = || {
        papers().find_map(|paper| {
            let is_later =
                |passage: &&Passage| claim::where_is(paper, passage) != Some(Where::Introduction);
            let mut later = paper.writing().filter(is_later);
            let by_wording = later.find_map(|passage| passage.all().find(Cue::OwnLimitation));
            by_wording.or_else(|| setback(paper))
        })
    };
    super::expect(
        heading.or_else(admitted),
        "no limitation, failure case or setting without a gain was found",
    )
}

/// Where the evaluation, or what follows it, says that the paper's own system does badly.
pub fn setback(paper: &Paper) -> Option<Span<'_>> {
    let start = setup::evaluation(paper)
        .first()
        .and_then(|first| first.section);
    let is_related_work = |passage: &Passage| {
        let top = paper.top_section_of(passage);
        top.is_some_and(|top| paper.heading(top).has(Cue::RelatedHeading))
    };
    let mut later = paper
        .writing()
        .filter(|passage| passage.section >= start && !is_related_work(passage));
    later.find_map(|passage| {
        let text = passage.all();
        let is_own =
            |words: &Span<'_>| paper.speaks_of_itself(words.sentence().up_to_start(*words));
        let is_uncited = |words: &Span<'_>| !citation::any_in(words.sentence());
        let is_denied = |words: &Span<'_>| words.before(3).has(Cue::Denial);
        let mut setbacks = text.cues(Cue::Setback).filter(|words| !is_denied(words));
        text.cues(Cue::NonWin)
            .find(is_uncited)
            .or_else(|| setbacks.find(is_own))
    })
}
