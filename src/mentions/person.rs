//! People who are named outside the bibliography, and whether they are said to be authors.

use super::{Mention, Scene, Thing, is_quoted};
use crate::identity::{Signs, name};
use crate::paper::refer::citation;
use crate::paper::{Part, Role, Source};
use crate::text::{Cue, Span};

/// A name that the prose has more often than this is a term: "Monte Carlo".
const SELDOM: usize = 2;
/// In tokens: how far from a name the words stand that make it an author's.
const CREDIT_REACH: usize = 5;

pub fn weigh<'a>(scene: &Scene<'a, '_>, name: Span<'a>) -> Option<Mention<'a>> {
    let has_title = name.before(2).has(Cue::Honorific);
    let has_two_parts = name.word_count() > 1 && !name.has_word(&["of"]);
    let is_given_name = name.has(Cue::CommonName) && !name.sentence().has(Cue::EtAl);
    if !(has_two_parts || has_title || is_given_name) || !name::is_written_as_person(name) {
        return None;
    }
    let sentence = name.sentence();
    let is_personal = name::looks_personal(name);
    let is_ordinary = scene.vocabulary.has_ordinary_word(name)
        || name.has_any(&[Cue::NotAnAuthor, Cue::ProductNoun]);
    let is_thing = name.follows(&["the", "a", "an", "our"])
        || name.after(1).has(Cue::ProductNoun)
        || is_abbreviated(name);
    let is_credited = sentence
        .cues(Cue::Authorship)
        .any(|words| words.overlaps(name.around(CREDIT_REACH)));
    let is_where_credit_stands = scene.is(Role::Footnote)
        || scene.is_acknowledgement
        || scene.surface.is_in(Part::Statement);
    let is_author = !is_ordinary
        && !is_thing
        && (is_credited && has_two_parts
            || is_where_credit_stands && sentence.has(Cue::Authorship));
    // Capitalised words are everywhere, and only a known name or a title makes them a person's.
    let is_common = has_two_parts && name.has(Cue::CommonName);
    if !is_author && !has_title && !is_common {
        return None;
    }
    let is_to_be_reached = name.before(5).has(Cue::Contact) && is_personal;
    let is_title_case = scene.is(Role::Heading)
        || scene.is(Role::Title)
        || scene.is(Role::Front)
        || scene.surface.source() == Source::Bookmark;
    let is_cited = citation::names_author(name) && !scene.is_title_footnote()
        || citation::starts(name.after(8)) && name.precedes(&["(", "["]);
    let is_sample = is_quoted(name) || sentence.has(Cue::SampleData);
    let signs = Signs::of([
        (1, "written as a person's name", true),
        (1, "a widespread name or a title", is_personal),
        (3, "said to be an author", is_author),
        (2, "the reader may write to them", is_to_be_reached),
        (
            3,
            "in a footnote to the title",
            is_author && scene.is_title_footnote(),
        ),
        (-1, "one word only", !has_two_parts && !has_title),
        (-2, "made of plain words", is_ordinary),
        (-2, "the name of a thing", is_thing),
        (
            -2,
            "a recurring term",
            scene.vocabulary.count(name) > SELDOM,
        ),
        (
            -1,
            "in the bibliography too",
            scene.vocabulary.is_cited(name) && !is_author,
        ),
        (-1, "in title case", is_title_case),
        (-5, "a cited author", is_cited),
        (-3, "in a sample", is_sample),
        (-3, "in a listing or figure", scene.is_display()),
        (-1, "in an appendix", scene.is_appendix() && !is_personal),
    ]);
    let message = "a sentence names an author";
    Some(
        scene
            .mention(Thing::Person, name, message, signs)
            .quoting(sentence),
    )
}

/// "Gaussian Splatting (GS)".
fn is_abbreviated(name: Span<'_>) -> bool {
    let short = name.after(2).tokens().nth(1);
    name.precedes(&["("])
        && short.is_some_and(|word| word.as_str().matches(char::is_uppercase).count() > 1)
}
