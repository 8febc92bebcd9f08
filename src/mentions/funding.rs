//! Funders and grant numbers.

use super::{Mention, Scene, Thing, is_quoted};
use crate::identity::{Signs, account, name};
use crate::paper::Role;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, pattern};

/// `proper` holds the sentence's names.
pub fn find<'a>(
    scene: &Scene<'a, '_>,
    sentence: Span<'a>,
    proper: &[Span<'a>],
) -> Option<Mention<'a>> {
    let is_formula = sentence.has(Cue::Funding);
    let has_money = sentence.has(Cue::Money);
    // An agency's acronym may be glued to a footnote's mark or to its number, and is then no name.
    let acronym = || sentence.cues(Cue::Funder).find(|word| is_funder(*word));
    let funder = proper
        .iter()
        .copied()
        .find(|name| is_funder(*name))
        .or_else(acronym);
    if !is_formula && !has_money && funder.is_none() && !sentence.has(Cue::Support) {
        return None;
    }
    let number = grant_number(sentence, funder);
    let is_organisation =
        |name: &Span<'_>| name::is_institution(*name) || name.has(Cue::KnownOrganisation);
    let organisation = proper.iter().copied().find(is_organisation);
    let other = proper.iter().copied().find(|name| {
        is_formula
            && !name.has_any(&[Cue::PlaceholderAuthor, Cue::Money])
            && !name.has(Cue::Evidence)
            && !account::names_nobody(name.as_str())
    });
    let allocation = sentence
        .find(Cue::Money)
        .filter(|word| word.has_word(&["allocation"]) && word.before(3).has(Cue::Our));
    let giver = proper
        .iter()
        .copied()
        .find(|name| has_money && name.before(2).has_word(&["by", "from"]));
    let thing = number
        .or(funder)
        .or(organisation)
        .or(other)
        .or(giver)
        .or(allocation.filter(|_| !proper.is_empty()))?;

    let is_telling = number.is_some() || funder.is_some();
    let is_for_us = sentence.has_any(&[Cue::Our, Cue::We, Cue::ThisWork, Cue::TheAuthors]);
    let is_thanked = sentence.has_any(&[Cue::Thanks, Cue::Gratitude]);
    let is_aside = scene.is_acknowledgement || scene.is(Role::Footnote);
    // Budgets, awards and agencies are topics too.
    if !(is_formula
        || is_thanked
        || is_aside
        || is_telling && (is_for_us || has_money || sentence.has(Cue::Support)))
    {
        return None;
    }
    let is_argument = sentence
        .cues(Cue::Funding)
        .any(|verb| verb.after(3).has(Cue::Evidence));
    let is_blanked = thing.as_str().chars().all(|c| "Xx-".contains(c));
    let is_masked =
        number.is_none() && (is_blanked || sentence.has_any(&[Cue::Withheld, Cue::Masked]));
    let is_studied = sentence.has_any(&[Cue::Corpus, Cue::SampleData]) && !is_formula;
    let is_in_question = number.is_none() && sentence.up_to_start(thing).has_word(&["whether"]);
    let is_others = sentence.has(Cue::Others) || citation::any_in(sentence);
    let signs = Signs::of([
        (3, "a grant's number", number.is_some()),
        (1, "a funder's name", funder.is_some()),
        (5, "this work is paid for", is_formula),
        (2, "money or a gift", has_money && !is_formula),
        (
            1,
            "support",
            sentence.has(Cue::Support) && (is_telling || has_money),
        ),
        (
            1,
            "said of the authors",
            is_for_us && (is_telling || has_money || is_formula),
        ),
        (
            1,
            "given by a named body",
            giver.is_some() && is_for_us && !is_formula,
        ),
        (1, "a name follows", is_formula && !is_telling),
        (2, "with thanks", is_thanked),
        (
            3,
            "where papers give credit",
            is_aside && (is_telling || has_money),
        ),
        (-5, "supported by evidence", is_argument && !is_telling),
        (-4, "said of others", is_others && !scene.is_acknowledgement),
        (-3, "grants as data", is_studied),
        (-5, "it is asked, not said", is_in_question),
        (-9, "withheld", is_masked),
        (
            -9,
            "in a quotation",
            is_quoted(thing) && !is_formula || sentence.find(Cue::Funding).is_some_and(is_quoted),
        ),
        (-9, "a template's advice", sentence.has(Cue::TemplateAdvice)),
        (-3, "in a listing or figure", scene.is_display()),
    ])
    .listed(
        "a grant's number, whoever holds it",
        number.is_some() && !is_masked,
    );
    let message = "an acknowledgement names a funder or grant";
    Some(
        scene
            .mention(Thing::Funding, thing, message, signs)
            .quoting(sentence),
    )
}

/// "NSF" or "Quoll Foundation", but not "Foundation" alone, nor "Foundation Models".
fn is_funder(name: Span<'_>) -> bool {
    let is_acronym = |word: Span<'_>| !word.as_str().contains(char::is_lowercase);
    name.cues(Cue::Funder).any(|word| {
        is_acronym(word)
            || word.start > name.start
            || word.word_count() > 1
            || word.precedes(&["for"])
            || word.precedes(&["of"]) && !name.precedes(&["of"])
    })
}

/// A code with several digits that a grant word or a funder leads up to.
fn grant_number<'a>(sentence: Span<'a>, funder: Option<Span<'_>>) -> Option<Span<'a>> {
    /// The tokens between the word and the number: "grant agreement No.".
    const LEAD: usize = 3;
    const FEWEST_DIGITS: usize = 4;
    if sentence.digit_count() < FEWEST_DIGITS {
        return None;
    }
    let codes = pattern!(r"[A-Za-z\d][A-Za-z\d/._-]*\d[A-Za-z\d/_-]*").find_iter(sentence.as_str());
    codes.map(|code| sentence.part(code.range())).find(|code| {
        let digits = code.digit_count();
        let is_year = code
            .tokens()
            .all(|token| token.is_year() || token.is(&["-"]));
        let is_amount = code.follows(&["$", "€", "£", ","]) && code.tokens().count() == 1
            || code.tokens().count() == 1 && code.as_str().contains('.');
        let is_led = code.before(LEAD).has(Cue::GrantWord)
            || code.before(LEAD).through(*code).has(Cue::Funder)
            || funder.is_some_and(|funder| {
                funder.start < code.start && funder.up_to(*code).tokens().count() <= LEAD
            });
        // Beside a funder or money, a long code of capitals and digits needs no word before it.
        let is_telling = (funder.is_some() || sentence.has_any(&[Cue::Funding, Cue::Money]))
            && digits > FEWEST_DIGITS
            && code.as_str().starts_with(char::is_uppercase);
        let is_whole = |thing: Span<'_>| thing.start == code.start && thing.end >= code.end;
        let is_thing = code
            .cues(Cue::Hardware)
            .chain(code.cues(Cue::Workload))
            .any(is_whole)
            || code.follows(&["/"])
            || code.as_str().contains('_');
        digits >= FEWEST_DIGITS && (is_led || is_telling) && !is_year && !is_amount && !is_thing
    })
}
