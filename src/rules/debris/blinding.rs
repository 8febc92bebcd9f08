//! What is still withheld for review, or promised for after it.

use super::Leftover;
use crate::identity::{LIKELY, SURE, Signs};
use crate::mentions::{Scene, address, is_quoted};
use crate::paper::refer::citation;
use crate::paper::{Part, Role, Source};
use crate::rules::{Check, Checked, Outcome};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    let mut flags = Vec::new();
    for surface in super::worded(on.paper).filter(|surface| !surface.is_in(Part::Checklist)) {
        let scene = Scene::on(on.paper, surface, &on.file.vocabulary);
        flags.extend(all(&scene).iter().map(|leftover| leftover.flag(surface)));
    }
    Outcome::of(flags)
}

pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Leftover<'a>> {
    let text = scene.surface.text();
    let is_unseen = matches!(scene.surface.source(), Source::Hidden | Source::Image);
    let found: Vec<Leftover<'a>> = match scene.surface.role() {
        Some(Role::Reference) => reference(text).into_iter().collect(),
        Some(Role::Front) => text.sentences().filter_map(byline).collect(),
        _ => text
            .sentences()
            .filter_map(|sentence| withheld(scene, sentence).or_else(|| promised(scene, sentence)))
            .collect(),
    };
    let doubted = |leftover: Leftover<'a>| Leftover {
        signs: leftover
            .signs
            .doubted("a reader does not see it as text", is_unseen),
        ..leftover
    };
    found.into_iter().map(doubted).collect()
}

/// The first match that is no part of an address, which has a rule of its own.
fn worded(sentence: Span<'_>, cue: Cue) -> Option<Span<'_>> {
    sentence
        .cues(cue)
        .find(|found| address::urls(sentence).all(|(url, ..)| !url.overlaps(*found)))
}

fn byline(line: Span<'_>) -> Option<Leftover<'_>> {
    worded(line, Cue::Blinded).or(worded(line, Cue::BlindWord))?;
    let signs = Signs::of([(
        SURE,
        "it stands for the authors",
        !line.has(Cue::TemplateAdvice),
    )]);
    Leftover::convincing(line, "the author block is still anonymous", signs)
}

fn reference(entry: Span<'_>) -> Option<Leftover<'_>> {
    /// The tokens after "omitted" in which its reason starts.
    const REASON: usize = 4;
    let is_author = worded(entry, Cue::BlindWord).is_some_and(|word| {
        let opens = entry
            .part(0..word.start)
            .tokens()
            .all(|token| !token.is_word());
        opens
            && word
                .after(1)
                .tokens()
                .all(|next| !next.is_word() || next.lower().starts_with("author"))
    });
    let is_masked = worded(entry, Cue::Blinded)
        .is_some_and(|found| !found.lower().starts_with("anon"))
        || worded(entry, Cue::Hiding)
            .is_some_and(|verb| verb.after(REASON).has(Cue::ReviewPurpose));
    // A data set or a post may really have no known author, and is then cited by its address.
    let is_on_the_web = address::urls(entry).any(|(url, ..)| !url.lower().contains("openreview"));
    // Another group's submission is cited as "Anonymous" too, but with its title.
    let is_in_review = entry.has(Cue::UnderReview) || entry.lower().contains("openreview");
    let signs = Signs::of([
        (SURE, "part of it is withheld", is_masked),
        (SURE, "its author is “Anonymous”", is_author && !is_masked),
        (-SURE, "a source on the web", is_on_the_web && !is_masked),
    ])
    .doubted("it may be others' submission", is_in_review && !is_masked);
    Leftover::convincing(entry, "a blinded reference", signs)
}

fn withheld<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Leftover<'a>> {
    if !sentence.has_any(&[
        Cue::Blinded,
        Cue::ReviewPurpose,
        Cue::Masked,
        Cue::UnderReview,
        Cue::ReviewBanner,
    ]) {
        return None;
    }
    let blinded = worded(sentence, Cue::Blinded);
    let purpose = worded(sentence, Cue::ReviewPurpose).filter(|found| !is_of_other(*found));
    let masked = worded(sentence, Cue::Masked);
    let found = blinded
        .or(purpose)
        .or(masked)
        .or(sentence.find(Cue::UnderReview))
        .or(sentence.find(Cue::ReviewBanner))?;

    let is_for_review = purpose.is_some();
    let is_hidden = sentence.has(Cue::Hiding);
    let speaks_of_us = sentence.has_any(&[Cue::We, Cue::Our, Cue::ThisPaper]);
    let is_in_review = sentence.has(Cue::UnderReview)
        && (sentence.has(Cue::ThisPaper) || sentence.has_word(&["paper", "distribute"]))
        && !citation::any_in(sentence);
    let is_banner = scene
        .surface
        .role()
        .is_none_or(|role| role == Role::Footnote)
        && sentence.has(Cue::ReviewBanner);
    let opens_as_banner = !is_in_review
        && sentence
            .find(Cue::ReviewBanner)
            .is_some_and(|words| words.start == sentence.start)
        && !scene.is_display();
    let is_about_people = sentence.has(Cue::Privacy) && !sentence.has(Cue::AboutReview);
    let is_topic = sentence.has_any(&[Cue::AboutBlinding, Cue::Corpus, Cue::SampleData]);
    let is_blurred_place =
        masked.is_some_and(|name| speaks_of_us || name.follows(&["at", "from", "by", "of"]));
    let is_shown_data = scene.is_appendix() || scene.is_display();
    let is_citation = blinded.is_some_and(|words| words.tokens().any(|token| token.is_year()));
    let names_authors = found.lower().contains("author") || found.lower().contains("institution");
    let signs = Signs::of([
        (SURE, "a blinded paper's words", blinded.is_some()),
        (3, "for the sake of review", is_for_review),
        (
            2,
            "something is withheld",
            is_hidden && (is_for_review || masked.is_some()),
        ),
        (
            2,
            "it would identify",
            is_for_review && is_hidden && sentence.has(Cue::Identifying),
        ),
        (
            1,
            "said of this paper",
            is_for_review && speaks_of_us && found.lower().contains("anonym"),
        ),
        (
            LIKELY,
            "a stand-in for a name",
            is_blurred_place && !is_shown_data,
        ),
        (SURE, "the paper is under review", is_in_review),
        (LIKELY, "a review banner's words", opens_as_banner),
        (-SURE, "about other people's privacy", is_about_people),
        (-LIKELY, "blinding is its topic", is_topic),
        (-12, "in a quotation", is_quoted(found) && masked.is_none()),
        (-20, "the review banner", is_banner),
        (
            -12,
            "a template's advice",
            sentence.has(Cue::TemplateAdvice) && !is_hidden,
        ),
    ])
    .doubted(
        "it may cite others' submission",
        is_citation && !is_for_review,
    )
    .doubted(
        "it may be shown data",
        is_shown_data && !is_for_review && !names_authors,
    )
    .doubted(
        "it may be a lasting stand-in",
        blinded.is_none() && !is_for_review && !is_in_review,
    );
    let message = if is_in_review {
        "the paper says that it is under review"
    } else if blinded.is_none() && !is_for_review {
        "a name that was blurred for review"
    } else {
        "words that blinded the paper for review"
    };
    Leftover::convincing(excerpt(found), message, signs)
}

fn promised<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Leftover<'a>> {
    let condition = sentence
        .cues(Cue::OnAcceptance)
        .find(|found| !is_of_other(*found));
    let found = condition.or(sentence.find(Cue::ComingSoon))?;
    let is_future = sentence.has(Cue::Future);
    let is_released = sentence
        .cues(Cue::ReleaseVerb)
        .any(|verb| !verb.overlaps(found));
    let is_of_paper = sentence.has_any(&[Cue::Artefact, Cue::Identifying, Cue::ThisPaper, Cue::We]);
    let is_plain = condition
        .is_some_and(|words| words.has_word(&["acceptance", "accepted", "ready", "publication"]));
    let signs = Signs::of([
        (1, "once review is over", condition.is_some()),
        (2, "on acceptance", is_plain && (is_future || is_released)),
        (2, "coming soon", condition.is_none()),
        (1, "in the future", is_future),
        (
            1,
            "something is released",
            is_released || condition.is_none(),
        ),
        (
            1,
            "of this paper's making",
            is_of_paper && (is_future || is_released && is_plain),
        ),
        (-2, "review is its topic", sentence.has(Cue::AboutBlinding)),
        (
            -2,
            "a licence's terms",
            !is_future && sentence.has(Cue::Licence),
        ),
        (
            -1,
            "nothing is to come",
            !is_future && sentence.has_any(&[Cue::Our, Cue::Corpus]),
        ),
        (
            -2,
            "said of others",
            sentence.has(Cue::Others) || citation::any_in(sentence) && !sentence.has(Cue::We),
        ),
        (-LIKELY, "in a quotation", is_quoted(found)),
        (-2, "in a listing or figure", scene.is_display()),
        (
            -LIKELY,
            "a template's advice",
            sentence.has_word(&["your", "you"]),
        ),
    ]);
    Leftover::convincing(
        excerpt(found),
        "a promise for after acceptance, which has now come",
        signs,
    )
}

/// Its sentence, or of a long one the words around it.
fn excerpt(found: Span<'_>) -> Span<'_> {
    const LONG_SENTENCE: usize = 24;
    const AROUND: usize = 10;
    if found.sentence().word_count() > LONG_SENTENCE {
        found.around(AROUND)
    } else {
        found.sentence()
    }
}

/// "… anonymity of the patients", "… acceptance by the target model".
fn is_of_other(found: Span<'_>) -> bool {
    let is_of_the_paper = found.after(3).has_word(&[
        "paper",
        "work",
        "manuscript",
        "submission",
        "authors",
        "article",
        "review",
    ]);
    found.precedes(&["of", "by", "to", "rate", "rates"]) && !is_of_the_paper
}
