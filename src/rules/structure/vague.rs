use crate::numbers::claim::{self, Where};
use crate::numbers::result;
use crate::paper::Role;
use crate::paper::refer::{citation, pointer};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span};

/// The tokens that are quoted on each side.
const QUOTED: usize = 5;

pub fn check(on: &Check<'_>) -> Checked {
    // A caption has its numbers beside it.
    let paragraphs = on
        .paper
        .main_text()
        .filter(|passage| passage.role == Role::Prose);
    let mut flags = Vec::new();
    for passage in paragraphs {
        let text = passage.all();
        let is_self_praise = |words: &Span<'_>| {
            let sentence = words.sentence();
            let is_of_own_tests = words.has(Cue::EvaluationHeading);
            !citation::any_in(sentence) && (is_of_own_tests || on.paper.speaks_of_itself(sentence))
        };
        let vague = text.cues(Cue::Vague).filter(is_self_praise);
        flags.extend(vague.filter(|words| !is_backed(*words)).map(|words| {
            let message = format!("“{}” has no number near it", words.as_str());
            Flag::quote(words.around(QUOTED), message)
        }));
        // Further on, "solves the problem" is said of one step or one example.
        let boasts = text.cues(Cue::Overclaim).filter(is_self_praise);
        flags.extend(
            boasts
                .filter(|_| claim::is_headline(on.paper, passage))
                .map(|words| {
                    let message = format!("“{}” claims more than a paper can show", words.as_str());
                    Flag::quote(words.around(QUOTED), message)
                }),
        );
    }
    flags.extend(lone_best_case(on));
    Outcome::of(flags)
}

/// Whether the paragraph cites evidence, or this sentence or a neighbour has a result.
fn is_backed(words: Span<'_>) -> bool {
    let sentence = words.sentence();
    let paragraph = sentence.paragraph();
    let next = paragraph
        .sentences()
        .find(|next| next.start > sentence.start);
    let near = sentence.with_previous().through(next.unwrap_or(sentence));
    let is_result = |number: &quantity::Quantity<'_>| {
        result::is_result(number) || !matches!(number.unit, Unit::None | Unit::Count(_))
    };
    quantity::within(near).iter().any(is_result) || !pointer::within(paragraph).is_empty()
}

/// "Up to 7×", where the abstract gives no mean, no range and no second value of the kind.
fn lone_best_case(on: &Check<'_>) -> Option<Flag> {
    let in_abstract = || {
        let claims = on.file.claims.iter();
        claims.filter(|claim| claim.within == Where::Abstract)
    };
    let lone = in_abstract().find(|claim| {
        let sentence = claim.quantity.span.sentence();
        let is_one_of_several = sentence.has(Cue::SeveralCases);
        claim.is_best_case()
            && claim.quantity.from.is_none()
            && !is_one_of_several
            && !claim.passage.text.has(Cue::Typical)
    })?;
    let has_range = in_abstract().any(|claim| claim.quantity.from.is_some());
    let flag = Flag::quote(
        lone.quantity.span.around(QUOTED),
        "a best case stands with no range or mean",
    );
    (!has_range).then(|| flag.help("Give the range, or the mean beside the maximum."))
}
