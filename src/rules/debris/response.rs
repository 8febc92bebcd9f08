//! What was written to the reviewers in a revision, and means nothing to a reader.

use super::Leftover;
use crate::identity::Signs;
use crate::mentions::{Scene, is_quoted};
use crate::text::{Cue, Span};

pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Leftover<'a>> {
    let sentences = scene.surface.text().sentences();
    sentences
        .filter_map(|sentence| weigh(scene, sentence))
        .collect()
}

fn weigh<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Leftover<'a>> {
    let found = sentence
        .find(Cue::AReviewer)
        .or(sentence.find(Cue::MarkedChanges))?;
    let has_reviewer = sentence.has(Cue::AReviewer);
    let is_revised = sentence.has(Cue::Revising);
    let is_marked = sentence.has(Cue::MarkedChanges) && sentence.has(Cue::AboutColour);
    let is_answer = sentence.has(Cue::ReviewersWish);
    // The authors speak, or open with the reviewer: no reviewer of a study is meant.
    let is_addressed = sentence.has(Cue::We)
        || found.has_word(&["response", "reply", "dear"])
        || found.follows(&["as"]);
    let is_credit =
        sentence.has_any(&[Cue::Thanks, Cue::Gratitude]) && !sentence.has_word(&["this"]);
    let signs = Signs::of([
        (2, "a reviewer is named", has_reviewer),
        (1, "their wish is answered", has_reviewer && is_answer),
        (
            1,
            "the authors reply",
            has_reviewer && is_answer && is_addressed,
        ),
        (2, "about the revision", is_revised),
        (3, "changes are marked", is_marked),
        (
            -3,
            "thanks that may stay",
            is_credit || scene.is_acknowledgement,
        ),
        (
            -3,
            "review is its topic",
            sentence.has_any(&[Cue::AboutBlinding, Cue::Corpus, Cue::SampleData]),
        ),
        (-6, "in a quotation", is_quoted(found)),
        (-3, "where papers show outputs", scene.is_display()),
    ]);
    Leftover::convincing(sentence, "a reply to the reviewers is left in", signs)
}
