//! Whether a named organisation is where the authors work.

use super::{Betrays, Mention, Scene, Thing, is_quoted};
use crate::identity::{Signs, name};
use crate::paper::refer::citation;
use crate::paper::{Role, Source};
use crate::text::{Cue, Span};

/// The tokens between a phrase and the name that it leads to: "our cluster at the X".
const LEAD: usize = 4;
/// A name that the prose has more often than this is what the paper is about.
const SELDOM: usize = 2;

pub fn weigh<'a>(scene: &Scene<'a, '_>, name: Span<'a>) -> Option<Mention<'a>> {
    let sentence = name.sentence();
    let is_institution = name::is_institution(name);
    let is_known = name.has(Cue::KnownOrganisation);
    let is_named = is_institution || is_known;
    let is_capital_word = name.as_str().contains(char::is_lowercase);
    let is_located = is_after(name, &["at", "within", "inside"]);
    let is_our_place = is_our_place(name);
    let is_employer = is_led_by(name, Cue::Employed);
    let is_owner = name.after(1).has(Cue::Insider) && name.precedes(&["’", "'"]);
    let has_ending = name.word_count() > 1 && name.has(Cue::OrganisationEnding);
    let is_board =
        name.has_word(&["committee"]) && name.word_count() > 1 && !name.is_within(Cue::EthicsBoard);
    let is_approver = sentence.has(Cue::EthicsBoard) && (is_named || is_located || is_board);
    let has_authors = sentence.has(Cue::TheAuthors)
        && (name.word_count() > 1 || is_known || is_located && is_capital_word);
    if !(is_named
        || is_approver
        || has_authors
        || is_our_place
        || is_employer
        || is_owner
        || is_located)
    {
        return None;
    }

    let speaks_of_us = sentence.has_any(&[Cue::We, Cue::Our, Cue::TheAuthors, Cue::ThisWork]);
    let is_tied = is_our_place || is_employer;
    let is_own_company = is_tied && has_ending;
    let is_site = is_located || is_after(name, &["from", "in", "on", "of"]) && is_institution;
    let opens_sentence = name.before(1).start == sentence.start;
    let are_we_there = is_located && speaks_of_us && (is_named || has_ending || opens_sentence);
    // That a paper names a company says nothing, unless something ties the authors to it.
    let is_spoken_of = speaks_of_us
        || is_tied
        || is_approver
        || is_owner
        || is_institution
        || sentence.has_any(&[
            Cue::Deployed,
            Cue::Insider,
            Cue::ConfidentialityMark,
            Cue::WorkDone,
        ]);
    if !is_spoken_of {
        return None;
    }
    let is_cited = citation::any_in(sentence) && !is_tied;
    let is_others = sentence.has(Cue::Others) && !is_tied;
    let is_deployed = sentence.has(Cue::Deployed) && (is_located || is_named && speaks_of_us);
    let is_inside = sentence.has(Cue::Insider) && (is_owner || is_named || is_located);
    let is_heading = scene.is(Role::Title)
        || scene.is(Role::Heading)
        || scene.surface.source() == Source::Bookmark;
    let is_stamped = is_named && is_marked_confidential(name);
    let is_masked = is_stand_in(name);
    let is_sample = is_quoted(name) || sentence.has(Cue::SampleData);
    let signs = Signs::of([
        (2, "an institution's name", is_institution),
        (
            1,
            "an organisation's name",
            !is_institution
                && (is_known || has_ending)
                && (is_site
                    || is_tied
                    || is_owner
                    || is_deployed
                    || is_inside
                    || is_approver
                    || has_authors
                    || is_stamped),
        ),
        (4, "“our” place", is_our_place),
        (4, "the authors work there", is_employer),
        (
            2,
            "“our” place is spoken of",
            !is_our_place && is_named && sentence.has(Cue::OurPlace),
        ),
        (3, "it approved the study", is_approver),
        (4, "deployed there", is_deployed && is_located),
        (2, "deployed", is_deployed && !is_located),
        (2, "an insider's access", is_inside),
        (2, "its own systems", is_owner),
        (
            2,
            "the work was done there",
            is_site && sentence.has(Cue::WorkDone),
        ),
        (3, "“we” are there", are_we_there),
        (1, "the authors are spoken of", has_authors),
        (
            2,
            "where the work was done",
            name.after(3).has_word(&["where"]) && sentence.has(Cue::WorkDone),
        ),
        (1, "“we” drew on it", is_site && speaks_of_us && !is_located),
        (3, "in a title or heading", is_heading && is_institution),
        (4, "a confidentiality mark", is_stamped),
        (
            -5,
            "the name of a product",
            is_product(scene, name) && !is_stamped && !is_own_company && !is_employer,
        ),
        (
            -3,
            "a recurring term",
            !is_named && !is_tied && scene.vocabulary.count(name) > SELDOM,
        ),
        (-4, "a citation beside it", is_cited),
        (-4, "said of others", is_others),
        (-3, "public data", sentence.has(Cue::PublicData) && !is_tied),
        (-8, "a stand-in", is_masked),
        (-6, "in a sample", is_sample),
        (
            -3,
            "in a listing or figure",
            scene.is_display() && !is_stamped,
        ),
    ])
    .doubted(
        "it is not said to be the authors' employer",
        !(is_institution && (is_employer || is_our_place)),
    )
    .listed(
        "a name beside the authors' own place",
        (has_authors || is_approver && is_named || is_employer || is_known && is_our_place)
            && !is_cited
            && !is_masked
            && !is_sample,
    );
    let message = if is_stamped {
        "a confidentiality mark names a company"
    } else if is_approver {
        "a named ethics board gives the institution away"
    } else {
        "the text names where the authors work, or where the work was done"
    };
    let mention = scene.mention(Thing::Organisation, name, message, signs);
    Some(
        mention
            .quoting(name.around(2 * LEAD))
            .betraying(Betrays::Company),
    )
}

/// "Company X", or a name that is said to be withheld.
fn is_stand_in(name: Span<'_>) -> bool {
    let last = name.tokens().next_back();
    last.is_some_and(|last| last.as_str().len() == 1)
        || name.is_within(Cue::Masked)
        || name.has(Cue::PlaceholderAuthor)
        || name.sentence().has(Cue::Withheld)
}

/// Whether one of `words` stands before it, an article aside.
fn is_after(name: Span<'_>, words: &[&str]) -> bool {
    let mut before = name.before(2).tokens().rev();
    before
        .find(|word| !word.is(&["the"]))
        .is_some_and(|word| word.is(words))
}

/// Whether a phrase of the list leads up to it.
fn is_led_by(name: Span<'_>, cue: Cue) -> bool {
    let is_linked = is_after(
        name,
        &[
            "at", "of", "with", "by", "for", "in", ",", "(", ":", "within", "visiting",
        ],
    );
    // "At X, where the authors work".
    let is_followed = name.precedes(&[","])
        && name
            .after(2)
            .cues(cue)
            .any(|phrase| phrase.has_word(&["where"]));
    is_followed
        || is_linked
            && name.sentence().cues(cue).any(|phrase| {
                phrase.end <= name.start && phrase.up_to(name).tokens().count() <= LEAD
            })
}

/// "Our cluster at X", "our hospital (X)", "our X office".
fn is_our_place(name: Span<'_>) -> bool {
    let is_named = name::is_institution(name) || name.has(Cue::KnownOrganisation);
    name.sentence().cues(Cue::OurPlace).any(|place| {
        if place.overlaps(name) {
            return is_named;
        }
        if place.end > name.start {
            return false;
        }
        let between = place.up_to(name);
        if between.tokens().count() > LEAD {
            return false;
        }
        // "In our lab, Wren runs" has a comma too, but no name in apposition.
        let is_apposed = between.tokens().all(|word| word.is(&[",", "(", "the"]))
            && (is_named || name.precedes(&[",", ")", "."]));
        is_apposed
            || is_after(name, &["at", "within"])
            || is_named && is_after(name, &["of", "in", "from", "is"])
    })
}

/// "NVIDIA A100", "Stanford Cars", "Google's TPUs", or the paper's own system.
fn is_product(scene: &Scene<'_, '_>, name: Span<'_>) -> bool {
    let is_own_board = name.has(Cue::KnownOrganisation) && name.has(Cue::EthicsBoard);
    if name::is_institution(name) || is_own_board {
        return name.after(1).has(Cue::WorkloadNoun)
            || name.has_any(&[Cue::WorkloadNoun, Cue::Hardware]);
    }
    let things = [
        Cue::Hardware,
        Cue::Workload,
        Cue::Cloud,
        Cue::FieldAcronym,
        Cue::EthicsBoard,
        Cue::Proceedings,
    ];
    let next = name
        .after(3)
        .tokens()
        .find(|word| !word.is(&["-", "’", "'", "s"]));
    let is_modifier = name.has_any(&[Cue::Devices, Cue::ProductNoun])
        || next.is_some_and(|word| word.is_number() || word.span().has(Cue::ProductNoun));
    let is_word = name.tokens().all(|word| scene.vocabulary.is_ordinary(word))
        && !name.has(Cue::KnownOrganisation);
    let is_symbol =
        name.as_str().len() <= 2 || name.as_str().contains(|c: char| c.is_ascii_digit());
    things.iter().any(|&cue| name.is_within(cue))
        || is_modifier
        || is_word
        || is_symbol
        || scene.vocabulary.is_own_name(name.as_str())
}

/// "Quoll Labs Confidential", from a company's template for slides or papers.
fn is_marked_confidential(name: Span<'_>) -> bool {
    /// A mark is a line of its own, of at most this many words.
    const SHORT: usize = 10;
    let mut marks = name.through(name.after(2)).cues(Cue::ConfidentialityMark);
    name.sentence().word_count() <= SHORT
        && marks.any(|mark| !mark.is_within(Cue::ConfidentialThing))
}
