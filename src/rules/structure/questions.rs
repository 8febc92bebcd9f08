use crate::numbers::setup::{self, lead_of};
use crate::paper::refer::pointer;
use crate::paper::{Passage, Role};
use crate::rules::{Check, Checked, Detail, Outcome};
use crate::text::{Cue, Span};

/// How many of the questions are listed.
const MOST_LISTED: usize = 8;

/// Whether the evaluation asks questions, and answers among them where the system does not help and
/// what it costs.
pub fn check(on: &Check<'_>) -> Checked {
    let evaluation = setup::evaluation(on.paper);
    let heading = evaluation
        .first()
        .ok_or("no evaluation section was found")?;
    let running = || evaluation.iter().filter(|passage| passage.is_running());
    let sentences = || running().flat_map(|passage| passage.all().sentences());
    let topics: Vec<Span<'_>> = running().flat_map(|passage| topics_of(passage)).collect();
    let about = |cues: &[Cue]| topics.iter().copied().find(|topic| topic.has_any(cues));
    let questions: Vec<Span<'_>> = sentences().filter(|one| is_question(*one)).collect();

    let non_win = about(&[Cue::NonWin, Cue::NonWinTopic]);
    let measures_cost = |sentence: &Span<'_>| {
        sentence.has(Cue::Overhead)
            && sentence.has(Cue::OwnCost)
            && on.paper.speaks_of_itself(*sentence)
    };
    let mut text = on.paper.main_text();
    let mut details = vec![
        Detail::sought(
            "the evaluation set out as questions",
            questions.first().copied(),
        ),
        Detail::sought(
            "a word on where it does not help",
            non_win.or_else(|| super::limitations::setback(on.paper)),
        ),
        Detail::sought(
            "a word on what it costs",
            about(&[Cue::CostTopic]).or_else(|| sentences().find(measures_cost)),
        ),
        Detail::sought(
            "the baselines' tuning budget",
            text.find_map(|passage| passage.all().find(Cue::BaselineTuning)),
        ),
    ];
    let asked = || questions.iter().filter(|one| one.as_str().contains('?'));
    if asked().next().is_some() {
        let tied = asked().copied().find(|one| is_tied(on, *one, &evaluation));
        details.push(Detail::sought("questions tied to exhibits", tied));
    }
    let listed = asked().take(MOST_LISTED);
    details.extend(listed.map(|question| Detail::quoting("asked", *question)));
    Outcome::of_sought(
        details,
        "not found in the evaluation",
        heading.all().place(),
    )
}

fn is_question(sentence: Span<'_>) -> bool {
    sentence.as_str().contains('?') || sentence.has(Cue::QuestionLabel)
}

/// Its questions, and its heading or lead.
fn topics_of(passage: &Passage) -> Vec<Span<'_>> {
    if passage.role == Role::Heading {
        return vec![passage.all()];
    }
    let questions = passage.all().sentences().filter(|one| is_question(*one));
    lead_of(passage).into_iter().chain(questions).collect()
}

/// Whether the question's paragraph, or the section that it heads, says where the answer is. A
/// numbered question is tied by its number.
fn is_tied(on: &Check<'_>, question: Span<'_>, evaluation: &[&Passage]) -> bool {
    let points = |passage: &Passage| !pointer::within(passage.all()).is_empty();
    let Some(own) = evaluation.iter().find(|own| own.all().overlaps(question)) else {
        return false;
    };
    if own.role == Role::Heading {
        let section = on.paper.section_of(own);
        return section.is_some_and(|section| on.paper.contents(section).iter().any(points));
    }
    let is_answered = |label: Span<'_>| {
        let mut others = evaluation
            .iter()
            .filter(|other| !std::ptr::eq(**other, *own));
        others.any(|other| other.text.as_str().contains(label.as_str()))
    };
    points(own) || question.cues(Cue::QuestionLabel).any(is_answered)
}
