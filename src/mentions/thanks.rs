//! People and organisations that the authors thank.

use super::{Mention, Scene, Thing, heaviest, is_quoted};
use crate::identity::{Signs, account, name};
use crate::paper::Role;
use crate::paper::refer::citation;
use crate::text::{Cue, Span};

/// `proper` holds the sentence's names.
pub fn find<'a>(
    scene: &Scene<'a, '_>,
    sentence: Span<'a>,
    proper: &[Span<'a>],
) -> Option<Mention<'a>> {
    let gives_credit = scene.is_acknowledgement
        || sentence.has_any(&[Cue::Thanks, Cue::Gratitude, Cue::Relation])
// Papers are full of help, advice and feedback. They are a favour only to the authors, from somebody with a name.
|| sentence.has(Cue::Favour) && (sentence.has_any(&[Cue::We, Cue::Our, Cue::ThisWork]) || sentence.paragraph().has(Cue::AcknowledgementsHeading)) && proper.iter().any(|name| name.word_count() > 1 && (name.has(Cue::CommonName) || name.before(2).has(Cue::Honorific)));
    if !gives_credit {
        return None;
    }
    // "Funding: None." names nobody.
    let is_label = |name: &Span<'_>| {
        account::names_nobody(name.as_str())
            || name.has(Cue::We)
            || !name.has(Cue::CommonName)
                && !sentence
                    .up_to_start(*name)
                    .as_str()
                    .contains(char::is_alphabetic)
                && (name.word_count() == 1 || sentence.has_word(&[":"]))
    };
    let could_be_thanked = |name: &&Span<'_>| {
        name.as_str().len() > 2
            && !is_label(name)
            && !name.has_any(&[
                Cue::PlaceholderAuthor,
                Cue::Proceedings,
                Cue::AcknowledgementsHeading,
            ])
    };
    heaviest(proper.iter().filter(could_be_thanked).map(|&name| {
        let message = "an acknowledgement thanks people by name";
        scene
            .mention(Thing::Thanks, name, message, weigh(scene, name))
            .quoting(sentence)
    }))
}

fn weigh(scene: &Scene<'_, '_>, name: Span<'_>) -> Signs {
    let sentence = name.sentence();
    let formula = sentence.find(Cue::Thanks);
    let gratitude = sentence.find(Cue::Gratitude);
    let is_written_so = name::is_written_as_person(name) && !name.follows(&["the", "a", "an"]);
    let is_personal = is_written_so && name::looks_personal(name);
    let is_full_name = is_written_so
        && name.word_count() > 1
        && (is_personal || !scene.vocabulary.has_ordinary_word(name))
        && !name.after(1).has(Cue::ProductNoun);
    let is_person = is_full_name || is_personal && name.before(2).has(Cue::Honorific);
    let is_body = name::is_institution(name) || name.has(Cue::KnownOrganisation);
    let is_related = name.before(5).through(name.after(4)).has(Cue::Relation) && is_written_so;
    let is_for_us = sentence.has_any(&[Cue::We, Cue::Our, Cue::ThisWork]);
    // "Thanks to Adam, no warm-up is needed" gives a cause.
    let is_cause = gratitude.is_some_and(|word| word.precedes(&["to"]) && word.lower() == "thanks")
        && !name.precedes(&["for"])
        && !name.after(2).has_word(&["who"])
        && !sentence.has(Cue::Favour);
    let is_grateful = formula.is_none() && gratitude.is_some() && !is_cause;
    let is_courtesy =
        sentence.has_any(&[Cue::ToolMakers, Cue::LanguageModel]) && !is_person && !is_personal;
    let is_acronym = !name.as_str().contains(char::is_lowercase) && !is_body;
    let is_quotation = is_quoted(formula.or(gratitude).unwrap_or(name));
    let is_masked =
        sentence.has_any(&[Cue::Masked, Cue::TemplateAdvice]) || name.is_within(Cue::DummyText);
    Signs::of([
        (5, "the authors give thanks", formula.is_some()),
        (
            2,
            "a word of thanks",
            is_grateful
                && (is_person && sentence.has(Cue::Favour) || is_personal || is_body && is_for_us),
        ),
        (4, "in the acknowledgements", scene.is_acknowledgement),
        (
            2,
            "in a footnote",
            scene.is(Role::Footnote) && gratitude.is_some(),
        ),
        (1, "a person's full name", is_person),
        (-2, "it gives a cause", is_cause),
        (
            1,
            "a widespread name or a title",
            is_personal && (is_person || gratitude.is_some()),
        ),
        (1, "an organisation", is_body && gratitude.is_some()),
        (
            2,
            "for a favour",
            sentence.has(Cue::Favour) && (is_person || formula.is_some() || is_grateful),
        ),
        (1, "done for the authors", is_for_us && is_person),
        (3, "“our” colleague", is_related),
        (-7, "a tool, or its makers", is_courtesy),
        (-7, "a cited author", citation::names_author(name)),
        (
            -2,
            "a recurring term",
            scene.vocabulary.count(name) > 2 && formula.is_none(),
        ),
        (-9, "in a quotation", is_quotation),
        (
            -6,
            "it is said of something else",
            !is_person
                && !is_body
                && (name.precedes(&["’", "'"]) || is_acronym && name.before(1).digit_count() > 0),
        ),
        (-9, "a stand-in", is_masked),
        (
            -3,
            "in a sample",
            sentence.has(Cue::SampleData) && formula.is_none(),
        ),
        (-4, "in a listing or figure", scene.is_display()),
    ])
    .doubted("it may name a field", is_acronym)
    .doubted(
        "appendices quote much",
        scene.is_appendix() && !scene.is_acknowledgement,
    )
    .doubted(
        "no person is named",
        !is_written_so && !is_body && !scene.is_acknowledgement,
    )
}
