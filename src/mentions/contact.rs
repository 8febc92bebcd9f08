//! Ways to reach somebody: mail addresses, telephone numbers, handles and ORCID ids.

use super::{Mention, Scene, Thing, address, is_quoted};
use crate::identity::{SURE, Signs, account, host, mailbox};
use crate::paper::{Role, Source};
use crate::text::{Cue, Span, pattern};

pub fn addresses<'a>(scene: &Scene<'a, '_>) -> Vec<Mention<'a>> {
    address::emails(scene.surface.text())
        .into_iter()
        .filter(|(span, host)| !is_code(*span, host))
        .map(|(span, host)| {
            let signs = weigh_address(scene, span, &host);
            scene.mention(Thing::Contact, span, "an e-mail address", signs)
        })
        .collect()
}

/// `logo@2x.png`, `q@k.transpose(1)` and a shell's prompt have the shape of an address.
fn is_code(span: Span<'_>, host: &str) -> bool {
    let ending = host.rsplit('.').next().unwrap_or_default();
    let rest = &span.paragraph().as_str()[span.end..];
    // Poland's domain is also Perl's ending.
    let is_file = Cue::FileEnding.holds(ending) && host.matches('.').count() == 1 && ending != "pl";
    let is_method =
        ending.len() > 2 && !host::has_public_ending(host) && !Cue::InternalDomain.holds(ending);
    is_file
        || is_method
        || host.starts_with("self.")
        || rest.starts_with('(')
        || rest.starts_with(":~")
}

fn weigh_address(scene: &Scene<'_, '_>, span: Span<'_>, host: &str) -> Signs {
    let sentence = span.sentence();
    let local = span.lower().split(['@', ' ']).next().unwrap_or_default();
    let local = local.trim_start_matches(['{', '[', '(']);
    let is_academic = host::is_academic(host);
    let is_dummy_host = host::is_dummy(host);
    let is_dummy_box = mailbox::is_dummy(local)
        || mailbox::names_nobody(local) && !is_academic && local != "admin";
    let is_a_programs = scene.surface.aside().is_some_and(|aside| {
        aside.key.ends_with("Producer")
            || aside.key.ends_with("Creator") && aside.text.has(Cue::Software)
    });
    let is_invited = sentence.cues(Cue::Contact).any(|word| !word.overlaps(span));
    let is_ours = sentence.has_any(&[Cue::TheAuthors, Cue::Correspondence])
        || sentence.has_word(&["us", "me"]);
    let is_sample_text = scene.is_display() && scene.is_appendix();
    // Papers quote data sets and dialogues, and those hold strangers' addresses.
    let is_among_data = scene.is(Role::Reference)
        || scene.is(Role::Code)
        || is_sample_text
        || scene.surface.source() == Source::Image
        || scene.is_appendix() && !is_invited;
    let is_sample = sentence
        .cues(Cue::SampleData)
        .any(|cue| !cue.overlaps(span));
    let is_shown = is_among_data || is_quoted(span) || sentence.has(Cue::Corpus) && !is_invited;
    let is_desk = Cue::DeskMailbox.holds(local) || host.split('.').any(|label| label == local);
    let is_others = (is_desk || sentence.has(Cue::Others)) && !is_ours && !sentence.has(Cue::Our);
    Signs::of([
        (SURE, "a mail address", true),
        (3, "at a university", is_academic && !is_desk),
        (2, "said to be the authors'", is_ours),
        (-3, "where papers show data", is_shown && !is_sample),
        (-4, "another body's desk", is_others),
        (-4, "in a sample", is_sample),
        (-1, "in a shown prompt or output", is_sample_text),
        (
            -1,
            "papers as data",
            sentence.has(Cue::Corpus) && !is_invited && !is_ours,
        ),
        (-20, "a dummy host", is_dummy_host),
        (-8, "a dummy mailbox", is_dummy_box),
        (-12, "a program's maker", is_a_programs),
    ])
    .doubted(
        "it may be others'",
        is_others || is_sample || is_quoted(span),
    )
    .listed(
        "its host is real",
        !is_dummy_host
            && is_dummy_box
            && !is_shown
            && !is_sample
            && scene.has_sentences()
            && sentence.has_word(&["emails", "addresses"]),
    )
}

/// Telephone numbers, ORCID ids, handles and street addresses.
pub fn others<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Vec<Mention<'a>> {
    /// The fewest in a telephone number.
    const PHONE_DIGITS: usize = 7;
    if !sentence.has_any(&[Cue::Contact, Cue::SocialSite]) {
        return Vec::new();
    }
    let has_site = sentence.has(Cue::SocialSite);
    let (string, is_street) = (sentence.as_str(), sentence.has(Cue::Street));
    let digits = sentence.digit_count();
    if !has_site && !is_street && digits < PHONE_DIGITS && !string.contains(['_', '@']) {
        return Vec::new();
    }
    let shapes = [
        (
            pattern!(r"\b(0000-000\d-\d{4}-\d{3}[\dX])\b"),
            4,
            "an ORCID id",
            string.contains("0000-"),
        ),
        (
            pattern!(
                r"(\+\d{1,3}[ (-]{1,2}\d[\d ()-]{6,}\d|\(\d{3}\) \d{3}-\d{4}|\b\d{3}-\d{3}-\d{4}\b)"
            ),
            3,
            "a telephone number",
            digits >= PHONE_DIGITS,
        ),
        (
            pattern!(r"([~∼˜][A-Z][\w-]*_[A-Z][\w-]*\d)\b"),
            4,
            "an OpenReview profile",
            string.contains('_'),
        ),
        (
            pattern!(r"(?:^|[ (])(@[A-Za-z][\w.]{2,}\w)"),
            1,
            "a handle",
            string.contains('@'),
        ),
        (
            pattern!(
                r"(?i)(?:\b(?:handle|username|id|user|as|at|account,)(?: is|:)?|:) (u/\w+|[a-z]+[._#\d][\w.#]*\w\w)(?:$|[^@/.\w]|\.$)"
            ),
            1,
            "a handle",
            has_site,
        ),
        (
            pattern!(
                r"(\b\d{1,5} (?:[A-Z]\w+ ){1,3}(?:St|Ave|Road|Rd|Blvd|Boulevard|Drive|Lane)\w*|\bRoom \w*\d[\w.-]*)"
            ),
            2,
            "a postal address",
            is_street,
        ),
    ];
    let mut found = Vec::new();
    for (shape, weight, what, _) in shapes.into_iter().filter(|&(.., applies)| applies) {
        let matches = shape
            .captures_iter(sentence.as_str())
            .filter_map(|parts| parts.get(1));
        for span in matches.map(|found| sentence.part(found.range())) {
            let signs = reaches_authors(scene, span).and([(weight, what, true)]);
            let message = format!("{what} that seems to be an author's");
            found.push(scene.mention(Thing::Contact, span, message, signs));
        }
    }
    found
}

fn reaches_authors(scene: &Scene<'_, '_>, span: Span<'_>) -> Signs {
    let sentence = span.sentence();
    let is_ours = sentence.has_any(&[Cue::TheAuthors, Cue::Our, Cue::Correspondence])
        || sentence.has_word(&["us", "me", "authors", "author"]);
    let is_sample = sentence.has_any(&[Cue::SampleData, Cue::Corpus]) || is_quoted(span);
    Signs::of([
        (
            1,
            "the reader may write or call",
            sentence.has(Cue::Contact),
        ),
        (1, "on a social site", sentence.has(Cue::SocialSite)),
        (2, "said to be the authors'", is_ours),
        (1, "beside a titled name", sentence.has(Cue::Honorific)),
        (-5, "in a sample", is_sample),
        (-3, "in a listing or figure", scene.is_display()),
        (-5, "it names nobody", account::names_nobody(span.as_str())),
    ])
}
