//! Whose a link is.

use super::address::{self, Address};
use super::{Betrays, Mention, Scene, Thing, Vocabulary, is_quoted};
use crate::identity::{LIKELY, SURE, Signs, account, host, name};
use crate::numbers::claim;
use crate::paper::refer::{citation, footnote};
use crate::paper::{Aside, Paper, Part, Role, Source};
use crate::text::{Cue, Span, words};

pub fn weigh<'a>(
    paper: &'a Paper,
    address: &Address<'a>,
    vocabulary: &Vocabulary<'_>,
) -> Mention<'a> {
    let scene = Scene::on(paper, address.surface, vocabulary);
    let mention = |message, signs| scene.mention(Thing::Link, address.span, message, signs);
    if hides_behind_anonymous_text(address) {
        let signs = Signs::of([(SURE, "its text is not its target", true)]);
        return mention(
            "the link's text looks anonymous, but its target is not",
            signs,
        );
    }

    // These give their user away wherever they stand, and most often stand in the bibliography.
    if host::is_library_proxy(&address.host) {
        let signs = Signs::of([(LIKELY, "a library's proxy", true)]);
        return mention("a link goes through the library of one university", signs)
            .betraying(Betrays::Company);
    }
    if is_in_private_library(address) {
        let signs = Signs::of([(LIKELY, "a reference manager's private link", true)]);
        return mention(
            "a link leads into somebody's library in a reference manager",
            signs,
        );
    }

    let here = address.shown.unwrap_or(address.span);
    let passage = paper
        .passages
        .iter()
        .find(|passage| passage.all().overlaps(here));
    // A footnote that is only a link is explained by the words before its mark.
    let mark = passage
        .filter(|note| note.role == Role::Footnote && is_alone(here))
        .and_then(|note| footnote::mark_of(paper, note, here));
    let is_prominent = passage.is_some_and(|passage| {
        passage.role == Role::Front
            || passage.part == Part::Abstract
            || claim::is_headline(paper, passage)
    });
    let is_under_title = passage.is_some_and(|passage| passage.role == Role::Front);
    let is_in_field = matches!(
        address.surface.source(),
        Source::Metadata | Source::FigureMetadata
    );
    let key = address.key();
    let is_namesake = key
        .split(['/', '.'])
        .any(|part| vocabulary.is_own_name(part));
    let is_for_the_paper = is_throwaway(address) || vocabulary.is_own_name(address.owner());

    let is_account = address.is_on(Cue::PersonalHost) && !address.owner().is_empty();

    let names_program = |field: &Aside| {
        ["Producer", "Creator", "CreatorTool", "Software"]
            .iter()
            .any(|end| field.key.ends_with(end))
    };
    let is_a_programs =
        is_in_field && (!is_account || address.surface.aside().is_some_and(names_program));

    let signs = claims(mark.unwrap_or(here), &key, vocabulary);
    let signs = by_host(signs, address)
        .and([
            (4, "named after the paper's system", is_namesake),
            (2, "named after a venue", is_named_after_venue(address)),
            (1, "in a prominent place", is_prominent),
            (
                1,
                "an account, where papers give their own",
                is_account && (is_prominent || is_namesake),
            ),
            (5, "under the title", is_under_title),
            (
                -4,
                "in a shown prompt or output",
                scene.is_display()
                    && !is_account
                    && !is_namesake
                    && address.surface.role().is_some(),
            ),
            (-9, "in the bibliography", address.in_references),
            (
                3,
                "an account in the file's metadata",
                is_in_field && !is_a_programs,
            ),
            (-4, "in a program's metadata", is_a_programs),
        ])
        .doubted("the address names nobody", is_for_the_paper)
        .doubted(
            "its target is unknown",
            address.is_on(Cue::ShortLinkHost)
                && !here.sentence().has_any(&[Cue::Our, Cue::WePublish]),
        )
        .doubted(
            "said to be anonymous",
            is_said_to_be_anonymous(address, here),
        )
        .listed("somebody's account", is_strangers(address, here));
    let message = if address.is_on(Cue::ShortLinkHost) {
        "a short link, which hides its target and can log reviewers"
    } else if is_for_the_paper {
        "the authors' own link: check that the page behind it names no author"
    } else if signs.total() >= SURE {
        "a link to the authors' own code, data or page"
    } else {
        "a link that may be the authors' own"
    };
    mention(message, signs).betraying(owner_of(address))
}

/// By its address and its sentence only, where there is no paper around it.
pub fn weigh_alone<'a>(scene: &Scene<'a, '_>, address: &Address<'a>) -> Mention<'a> {
    let signs = by_host(
        claims(address.span, &address.key(), scene.vocabulary),
        address,
    );
    let signs = signs
        .and([(-4, "no account is in it", !address.is_on(Cue::PersonalHost))])
        .doubted("the address names nobody", is_throwaway(address));
    scene.mention(
        Thing::Link,
        address.span,
        "a link that may be the authors' own",
        signs,
    )
}

/// A deposit whose address is only a number names nobody, if its page does not.
fn is_said_to_be_anonymous(address: &Address<'_>, shown: Span<'_>) -> bool {
    let is_numbered = address.owner().contains(|c: char| c.is_ascii_digit());
    let has_account = address.is_on(Cue::CodeHost) && !is_numbered;
    !has_account && shown.sentence().has(Cue::Withheld)
}

/// `kim/icml26-wren`: a repository that was made for a paper.
fn is_named_after_venue(address: &Address<'_>) -> bool {
    let repository = address.path.split('/').nth(1).unwrap_or_default();
    let parts = account::words_of(repository);
    address.is_on(Cue::CodeHost) && parts.iter().any(|word| Cue::ThrowawayAccount.holds(word))
}

/// Whether it is the page of somebody whom neither fame nor a citation accounts for.
fn is_strangers(address: &Address<'_>, shown: Span<'_>) -> bool {
    let is_explained = address.in_references
        || address.is_anonymous_mirror()
        || address.is_dummy()
        || account::is_well_known(address.owner())
        || citation::any_in(shown.sentence());
    address.is_on(Cue::PersonalHost) && !address.owner().is_empty() && !is_explained
}

/// What the address says by itself.
fn by_host(signs: Signs, address: &Address<'_>) -> Signs {
    let has_path = !address.path.is_empty();
    let is_platform = [
        Cue::PersonalHost,
        Cue::PrivateHost,
        Cue::ProfileHost,
        Cue::FacelessHost,
    ]
    .iter()
    .any(|hosts| hosts.holds(&address.host));
    let is_home_page = address.path.starts_with('~');
    let is_private = has_path && address.is_on(Cue::PrivateHost);
    let is_profile = has_path && address.is_on(Cue::ProfileHost) || is_home_page;
    let is_famous = account::is_well_known(address.owner());
    let is_dummy = address.is_on(Cue::DummyHost) || address.is_dummy();

    signs.and([
        (1, "a web address", true),
        (3, "a private drive or run log", is_private),
        (2, "one person's page", is_profile),
        (5, "a short link", address.is_on(Cue::ShortLinkHost)),
        (-1, "a well-known account", is_famous),
        (
            -4,
            "a site that all refer to",
            address.is_on(Cue::ReferenceHost),
        ),
        (-12, "a site, and no page of it", is_platform && !has_path),
        (-20, "an anonymous mirror", address.is_anonymous_mirror()),
        (-20, "a dummy address", is_dummy),
    ])
}

/// What the words around a link or an account say of it. `key` is its address in lower case.
pub fn claims(link: Span<'_>, key: &str, vocabulary: &Vocabulary<'_>) -> Signs {
    /// A citation within this many tokens before a link, or a third of it after, is its source.
    const BESIDE: usize = 14;
    let said = what_is_said(link);
    let outside = |found: &Span<'_>| !(link.start..link.end).contains(&found.start);
    let has = |cue| said.cues(cue).any(|found| outside(&found));
    let is_our_artefact = has(Cue::OurArtefact);
    // In "it is from X, and we keep it frozen", the second clause is not about the link.
    let is_of_later_clause =
        |verb: &Span<'_>| verb.start > link.start && verb.follows(&["and", "but"]);
    let we_publish = publishing(said).any(|found| outside(&found) && !is_of_later_clause(&found));
    let is_of_own_system = said
        .tokens()
        .next()
        .is_some_and(|first| vocabulary.is_own_name(first.as_str()));
    let speaks_of_us = has(Cue::Our) || has(Cue::ThisWork) || has(Cue::TheAuthors);
    let is_offered = has(Cue::Offered);
    let is_borrowed = is_borrowed(said, link);
    let is_cited = citation::any_in(link.before(BESIDE).through(link.after(BESIDE / 3)));
    let is_others = has(Cue::Others) || citation::any_in(said) && !speaks_of_us && !has(Cue::We);
    let is_ownerless =
        opens_with_artefact(said, vocabulary) && !is_our_artefact && !has(Cue::Others);
    let paragraph = link.paragraph();
    let is_of_data = opens_with_data(said) && said.has(Cue::Artefact);
    let stands_apart = is_offered
        && is_ownerless
        && !is_of_data
        && !is_borrowed
        && !paragraph.has_any(&[Cue::Others, Cue::PublicData])
        && !citation::any_in(link.sentence().with_previous());
    let is_of_named_thing =
        !we_publish && !is_our_artefact && names_its_target(said, key, vocabulary);
    Signs::of([
        (5, "“our” code, data or page", is_our_artefact),
        (3, "said of this work", speaks_of_us && !is_our_artefact),
        (5, "the authors publish it", we_publish),
        (3, "for reproducing the paper", has(Cue::Reproduce)),
        (2, "offered to the reader", is_offered),
        (
            2,
            "said of the paper's system",
            is_of_own_system && is_offered,
        ),
        (
            1,
            "“we” give the reader something there",
            we_publish && has(Cue::Artefact) && !is_our_artefact,
        ),
        (1, "the reader is sent there", has(Cue::Invitation)),
        (
            3,
            "the authors can be reached there",
            said.cues(Cue::Contact).any(reaches_us),
        ),
        (2, "code or data with no owner", is_ownerless),
        (
            -2,
            "data is as often others'",
            is_ownerless && opens_with_data(said),
        ),
        (2, "nobody else is spoken of", stands_apart),
        (-6, "used or borrowed", is_borrowed),
        (-4, "a citation beside it", is_cited),
        (-4, "said to be others'", is_others),
        (-1, "the page of a named thing", is_of_named_thing),
        (-3, "in a sample", has(Cue::SampleData) && !is_ownerless),
        (-2, "in a quotation", is_quoted(link) && !has(Cue::Hub)),
    ])
}

/// The link's sentence, with the one before if it leans on that: "It is at …".
fn what_is_said(link: Span<'_>) -> Span<'_> {
    let sentence = link.sentence();
    let first = sentence.tokens().next();
    if is_alone(link) || first.is_some_and(|word| word.is(&["it", "they", "these", "both", "see"]))
    {
        return sentence.with_previous();
    }
    sentence
}

fn is_alone(link: Span<'_>) -> bool {
    let rest = link
        .sentence()
        .word_count()
        .saturating_sub(link.word_count());
    rest <= 1 && !link.before(2).has(Cue::Artefact)
}

/// "We release", but not "we use the code released".
fn publishing(said: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    said.cues(Cue::WePublish)
        .filter(|phrase| !phrase.has(Cue::Borrowed))
}

/// Whether a verb of using is nearer to the link than any claim.
fn is_borrowed(said: Span<'_>, link: Span<'_>) -> bool {
    let last = |cue| {
        // "It may be downloaded from" offers, and does not borrow.
        let before = said
            .cues(cue)
            .filter(|found| found.start < link.start && !found.follows(&["be"]));
        before.map(|found| found.end.min(link.start)).max()
    };
    // "Our code builds on X and is available at" turns back to its subject.
    let claims = [Cue::OurArtefact, Cue::AndIsOffered, Cue::ThisWork];
    let published = publishing(said).filter(|found| found.start < link.start);
    let ends = published.map(|found| found.end.min(link.start));
    last(Cue::Borrowed) > claims.into_iter().filter_map(last).chain(ends).max()
}

/// "Code and trained models are at": whose, if not the authors'?
fn opens_with_artefact(said: Span<'_>, vocabulary: &Vocabulary<'_>) -> bool {
    /// The tokens in which a sentence names its subject, where no verb shows its end.
    const SUBJECT: usize = 5;
    let Some(first) = said.tokens().next() else {
        return false;
    };
    let verb = said.find(Cue::Offered).map(|verb| verb.start - said.start);
    let subject = verb.map_or(
        first.span().through(first.span().after(SUBJECT - 1)),
        |end| said.part(0..end),
    );
    if vocabulary.is_own_name(first.as_str()) {
        return true;
    }
    let names_other = name::proper(subject).iter().any(|name| {
        !vocabulary.is_own_name(name.as_str())
            && !name.has_any(&[Cue::Artefact, Cue::Cloud, Cue::FieldAcronym])
    });
    subject.has(Cue::Artefact) && !subject.has(Cue::We) && !names_other
}

/// "The data set is at": papers say that of other people's data all the time.
fn opens_with_data(said: Span<'_>) -> bool {
    let mut things = said.cues(Cue::Artefact);
    things.all(|thing| thing.lower().starts_with("data"))
}

/// "SentencePiece (github.com/x/sentencepiece)".
fn names_its_target(said: Span<'_>, key: &str, vocabulary: &Vocabulary<'_>) -> bool {
    let parts: Vec<String> = key.split('/').skip(1).map(words::fold).collect();
    name::capitalised_runs(said).iter().any(|name| {
        let is_printed_address = name.follows(&["/"]);
        !is_printed_address
            && parts.contains(&words::fold(name.as_str()))
            && !vocabulary.is_own_name(name.as_str())
    })
}

fn hides_behind_anonymous_text(address: &Address<'_>) -> bool {
    let looks_anonymous = |shown: Span<'_>| {
        let printed = address::urls(shown).next().map_or(shown, |(span, ..)| span);
        account::is_masked(printed.as_str()) || printed.lower().contains("4open")
    };
    address.surface.source() == Source::Link
        && address.shown.is_some_and(looks_anonymous)
        && !address.is_anonymous_mirror()
        && !address.is_on(Cue::DummyHost)
        && !is_throwaway(address)
}

/// An account made for the submission, or a host that shows no owner.
fn is_throwaway(address: &Address<'_>) -> bool {
    /// A word this long is no accident inside an account's name, as "colm" is in "malcolm".
    const UNMISTAKABLE: usize = 6;
    let owner = words::fold(address.owner());
    let repository = address.path.split('/').nth(1);
    let parts = account::words_of(address.owner());
    let has_word = |word: &&str| {
        parts.iter().any(|part| part == word) || word.len() >= UNMISTAKABLE && owner.contains(word)
    };
    repository.is_some_and(|repository| words::fold(repository) == owner)
        || address.is_on(Cue::FacelessHost)
        || account::is_masked(address.owner())
        || address.is_on(Cue::PersonalHost) && Cue::ThrowawayAccount.entries().iter().any(has_word)
}

fn owner_of(address: &Address<'_>) -> Betrays {
    if address.is_on(Cue::PrivateHost) || address.is_on(Cue::ProfileHost) {
        Betrays::Person
    } else if address.is_on(Cue::PersonalHost) {
        Betrays::Either
    } else {
        Betrays::Company
    }
}

/// "Write to us", "the authors can be reached".
fn reaches_us(contact: Span<'_>) -> bool {
    /// In tokens.
    const NEAR: usize = 5;
    contact
        .around(NEAR)
        .has_word(&["me", "us", "author", "authors"])
}

fn is_in_private_library(address: &Address<'_>) -> bool {
    let key = address.key() + "/";
    Cue::PrivateLibrary
        .entries()
        .iter()
        .any(|place| key.contains(place))
}
