//! Pointers to a paper's own preprint, earlier version, thesis or pull request.

use super::{Mention, Scene, Thing, is_quoted};
use crate::identity::Signs;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, Token, pattern};

/// In tokens: the citation of a version stands no further from the words that name it.
const NEAR: usize = 8;

pub fn find<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Mention<'a>> {
    let outlet = sentence.find(Cue::Outlet);
    let is_version = sentence.has(Cue::VersionOfThis);
    let is_published_by_us = sentence.has(Cue::WeMadePublic);
    if outlet.is_none() && !is_version && !is_published_by_us {
        return None;
    }
    let number = identifier(sentence);
    let cited = citation::all(sentence).first().copied();
    let version = sentence.find(Cue::VersionOfThis);
    let thing = number.or(outlet).or(version)?;

    let is_made_public = sentence.has(Cue::MadePublic);
    let is_archive = sentence.has_any(&[Cue::Preprint, Cue::Proceedings]);
    let is_bare = sentence
        .cues(Cue::BareVersion)
        .any(|cue| !cue.precedes(&["of"]));
    // A venue's name alone is this paper's own venue, as a rule.
    let is_version_cited = version.is_some_and(|words| citation::any_in(words.after(NEAR)));
    let can_be_looked_up = number.is_some() || is_version_cited || outlet.is_some();
    if !(is_version
        || is_published_by_us
        || is_bare
        || number.is_some()
        || sentence.has(Cue::Preprint)
        || is_made_public && !sentence.has(Cue::TheAuthors))
    {
        return None;
    }
    let is_this_work = sentence.has_any(&[Cue::ThisWork, Cue::TheAuthors]);
    let is_of_ours = sentence.has(Cue::Our) && !is_this_work;
    let is_others = sentence.has_any(&[Cue::Others, Cue::SomeoneElses]) && !is_version;
    let is_denied = sentence
        .cues(Cue::Negation)
        .any(|no| no.start < thing.start)
        && number.is_none();
    let is_to_come = sentence.has(Cue::NotYet) && number.is_none();
    let is_within = sentence.has_word(&["appendix", "supplementary", "supplement"])
        && number.is_none()
        && cited.is_none();
    let is_furniture = scene
        .surface
        .aside()
        .is_some_and(|aside| aside.furniture.is_some())
        && number.is_none();
    let is_banner = sentence.has(Cue::ReviewBanner) && number.is_none();
    let is_notice = is_furniture || is_banner || sentence.has(Cue::TemplateAdvice);
    let builds_on_other = version.is_some_and(|words| words.has_word(&["extends", "expands"]))
        && !sentence.has_any(&[Cue::Our, Cue::BareVersion, Cue::Outlet]);
    let speaks_of_us = sentence.has_any(&[Cue::We, Cue::Our, Cue::ThisWork, Cue::TheAuthors]);
    let is_withheld = sentence.has(Cue::Withheld) && number.is_none();
    let signs = Signs::of([
        (2, "a preprint's or request's number", number.is_some()),
        (3, "a version of this work", is_version),
        (
            1,
            "it can be looked up",
            is_version && (is_made_public || number.is_some() || cited.is_some() || is_archive),
        ),
        (
            2,
            "“we” did it there",
            number.is_some() && sentence.has(Cue::WeMade),
        ),
        (
            1,
            "on a preprint server",
            sentence.has(Cue::Preprint) && is_made_public && is_this_work,
        ),
        (3, "a version, of nothing else", is_bare && !is_version),
        (3, "the authors made it public", is_published_by_us),
        (
            1,
            "it is this work",
            is_published_by_us
                && (is_this_work || sentence.has_word(&["results"]))
                && outlet.is_some(),
        ),
        (
            2,
            "“our” text, with its number",
            is_of_ours && number.is_some() && outlet.is_some() && cited.is_none(),
        ),
        (2, "said of this work", is_this_work && is_made_public),
        (2, "said of something “ours”", is_of_ours && is_made_public),
        (
            1,
            "it appeared somewhere",
            is_made_public && (is_this_work || is_bare),
        ),
        (-4, "said to be others'", is_others),
        (-2, "it is cited", cited.is_some() && !is_version),
        (-6, "nothing says where it is", !can_be_looked_up),
        (-7, "denied", is_denied),
        (-4, "it builds on another's", builds_on_other),
        (-4, "not yet so", is_to_come),
        (-3, "it points within the paper", is_within),
        (
            -3,
            "papers as data",
            sentence.has(Cue::Corpus) && !is_version,
        ),
        (-6, "withheld", is_withheld),
        (-8, "a template's notice", is_notice),
        (-8, "in a quotation", is_quoted(thing)),
        (-3, "in a listing or figure", scene.is_display()),
    ])
    .doubted(
        "no number leads to it",
        number.is_none() || !(is_version || is_published_by_us),
    )
    .listed(
        "a number beside “we”",
        number.is_some() && speaks_of_us && !is_notice,
    );
    if !signs.convince() && number.is_none() && !is_version {
        return None;
    }
    let message = "a pointer to the paper's own preprint, earlier version or pull request";
    Some(
        scene
            .mention(Thing::Version, thing, message, signs)
            .quoting(sentence),
    )
}

/// The number of a preprint, a report, a review or a pull request.
fn identifier(sentence: Span<'_>) -> Option<Span<'_>> {
    const FEWEST_DIGITS: usize = 3;
    let may_be_one =
        |token: Token<'_>| token.span().digit_count() >= FEWEST_DIGITS && !token.is_year();
    if !sentence.as_str().contains('/') && !sentence.tokens().any(may_be_one) {
        return None;
    }
    let shapes = pattern!(
        r"(?x)
        \b[012]\d[01]\d\.\d{4,5}\b | \b10\.\d{4,5}/\S+ | openreview\.net/\S+ | \b20\d\d/\d{3,4}\b
        | \b20\d\d\.\d\d\.\d\d\.\d{6,} | \b(?i:ssrn|hal|report|pr|request|commit)\b\D{1,14}\d{3,}\b | \b[a-zA-Z]{2}-\d{4,}\b | \b[A-Z]{2,5}-[A-Z]{2,4}-\d\d+-\d+
        | \#\d{3,} | \bD\d{5,6}\b | /pull/\d+"
    );
    Some(sentence.part(shapes.find(sentence.as_str())?.range()))
}
