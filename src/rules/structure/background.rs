use crate::measure::length;
use crate::numbers::setup;
use crate::paper::{Paper, Part, Passage, Section};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

/// In pages of text: well over half a page of background, and a design subsection long enough to
/// need evidence.
const LONG_BACKGROUND: f32 = 0.8;
const LONG_SUBSECTION: f32 = 0.75;

pub fn check(on: &Check<'_>) -> Checked {
    let (paper, evaluation) = (on.paper, setup::evaluation(on.paper));
    let (mut backgrounds, mut untested) = (Vec::new(), Vec::new());
    for section in paper
        .sections
        .iter()
        .filter(|section| section.part == Part::Body)
    {
        let pages = length::of_text(paper, section);
        let flag = |message| Flag::quote(paper.heading(section), message).about(section.label());
        let background = background_in(paper, section);
        if background > LONG_BACKGROUND {
            backgrounds.push(flag(format!("the background takes {background:.1} pages")));
        }
        if pages > LONG_SUBSECTION
            && is_component(paper, section)
            && !may_be_evaluated(on, section, &evaluation)
        {
            let message =
                format!("this component takes {pages:.1} pages, and the evaluation never names it");
            untested.push(flag(message).help("Measure what it contributes, or shorten it."));
        }
    }
    let in_body = length::of_sections(paper)
        .into_iter()
        .filter(|(section, _)| section.part == Part::Body);
    let lengths: Vec<String> = in_body
        .map(|(section, pages)| format!("{} {pages:.1}", section.label()))
        .collect();
    Outcome::seeing(
        format!("pages by section: {}", lengths.join(", ")),
        backgrounds.into_iter().chain(untested),
    )
}

/// The pages of background in a top section. Where it also motivates or surveys, only the
/// subsections that do neither count, and they count together.
fn background_in(paper: &Paper, section: &Section) -> f32 {
    let does_more = |section: &Section| {
        let heading = paper.heading(section);
        heading.has_any(&[
            Cue::IntroductionHeading,
            Cue::RelatedHeading,
            Cue::MotivationHeading,
        ])
    };
    let is_background = |section: &Section| paper.heading(section).has(Cue::BackgroundHeading);
    if section.level != 1 {
        return 0.0;
    }
    if is_background(section) && !does_more(section) {
        return length::of_text(paper, section);
    }
    let subsections = paper
        .sections
        .iter()
        .filter(|inner| inner.level == 2 && section.passages.contains(&inner.passages.start));
    // Once it has turned to the problem, a section does not go back to the basics.
    subsections
        .take_while(|inner| !does_more(inner))
        .filter(|inner| is_background(section) || is_background(inner))
        .map(|inner| length::of_text(paper, inner))
        .sum()
}

/// A subsection of the design, other than its overview.
fn is_component(paper: &Paper, section: &Section) -> bool {
    if section.level != 2 || paper.heading(section).has(Cue::IntroductionHeading) {
        return false;
    }
    let Some(top) = paper.top_section_of(&paper.passages[section.passages.start]) else {
        return false;
    };
    let heading = paper.heading(top);
    heading.has(Cue::DesignHeading)
        || paper
            .system_name()
            .is_some_and(|name| heading.lower().contains(name.lower()))
}

/// Whether the evaluation points to the section, or has a word of its title.
fn may_be_evaluated(on: &Check<'_>, section: &Section, evaluation: &[&Passage]) -> bool {
    /// "Scheduler" and "scheduling" share this many letters.
    const STEM: usize = 5;
    let words = on
        .paper
        .heading(section)
        .tokens()
        .filter(|token| token.is_word());
    let stems: Vec<&str> = words.filter_map(|word| word.lower().get(..STEM)).collect();
    if evaluation.is_empty() || stems.is_empty() {
        return true;
    }
    let has_stem = |passage: &&Passage| {
        stems
            .iter()
            .any(|stem| passage.all().lower().contains(stem))
    };
    let mut citing = on.file.pointers.iter().filter(|(_, pointer)| {
        section
            .number
            .as_deref()
            .is_some_and(|number| pointer.is_into(number))
    });
    evaluation.iter().any(has_stem)
        || citing.any(|(passage, _)| evaluation.iter().any(|own| std::ptr::eq(*own, *passage)))
}
