use crate::numbers::setup::{self, lead_of};
use crate::paper::{Paper, Part, Role};
use crate::rules::{Check, Checked};
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let paper = on.paper;
    let in_exhibits = || {
        let mut labels = paper.with_role(Role::Float);
        labels.find_map(|cells| cells.all().find(Cue::Ablation))
    };
    let found = on
        .mention(Cue::Ablation)
        .or_else(in_exhibits)
        .or_else(|| studies_a_part(paper))
        .or_else(|| revisits_design(paper));
    super::expect(
        found,
        "no ablation, breakdown or variant without a component was found",
    )
}

/// A heading or lead on the effect of something, or a sentence on what happens without it.
fn studies_a_part(paper: &Paper) -> Option<Span<'_>> {
    setup::evaluation(paper).into_iter().find_map(|passage| {
        let topic = match passage.role {
            Role::Heading | Role::Caption => Some(passage.all()),
            _ => lead_of(passage),
        };
        let has_outcome = |removal: &Span<'_>| {
            let sentence = removal.sentence();
            sentence.has_any(&[Cue::Change, Cue::Baseline, Cue::Setback])
        };
        let by_topic = topic.and_then(|topic| topic.find(Cue::PartStudy));
        by_topic.or_else(|| passage.all().cues(Cue::Removal).find(has_outcome))
    })
}

/// A subsection of the evaluation with the title of one of the design.
fn revisits_design(paper: &Paper) -> Option<Span<'_>> {
    let key = |title: &str| -> String {
        let words = title.split(' ').map(words::fold);
        words.filter(|word| word != "the").collect()
    };
    let evaluation = setup::evaluation(paper);
    let start = evaluation.first()?.section?;
    let earlier = paper.sections[..start].iter();
    let designs: Vec<String> = earlier
        .filter(|section| section.part == Part::Body && section.title.contains(' '))
        .map(|section| key(&section.title))
        .collect();
    let mut headings = evaluation
        .iter()
        .filter(|passage| passage.role == Role::Heading);
    let twin = headings.find(|heading| {
        let section = paper.section_of(heading);
        section.is_some_and(|section| designs.contains(&key(&section.title)))
    });
    twin.map(|heading| heading.all())
}
