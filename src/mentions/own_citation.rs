//! Citations that the authors claim as their own.

use super::{Mention, Scene, Thing, is_quoted};
use crate::identity::Signs;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, Token, pattern};

/// "Our earlier work" speaks of a citation within this many tokens, and "we showed" within this.
const NEAR_NOUN: usize = 12;
const NEAR_VERB: usize = 9;
/// Any "our" may do so within this many.
const NEAR_POSSESSIVE: usize = 5;

pub fn find<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Option<Mention<'a>> {
    if !sentence.has_any(&[Cue::Our, Cue::We, Cue::TheAuthors]) {
        return None;
    }
    let mut cited = citation::all(sentence);
    cited.extend(other_citations(sentence));
    let first = cited
        .first()
        .copied()
        .or(sentence.find(Cue::OurEarlierWriting))
        .or(sentence.find(Cue::OurEarlier))?;
    let signs = weigh(scene, sentence, &cited);
    let message = "a citation is claimed as the authors' own";
    Some(
        scene
            .mention(Thing::Citation, first, message, signs)
            .quoting(sentence),
    )
}

/// "[BKM22]", and the "(14, 15)" of medical journals.
fn other_citations(sentence: Span<'_>) -> Vec<Span<'_>> {
    let is_claimed = sentence.has_any(&[Cue::OurEarlierWriting, Cue::WhichWeMade, Cue::WeMade]);
    if !is_claimed || !sentence.as_str().contains(['[', '(']) {
        return Vec::new();
    }
    let shape = pattern!(
        r"\[[A-Z][A-Za-z+]{1,5}\d\d[a-z]?[\],]|(?:s|work|study) (?:\(\d{1,3}(?:, ?\d{1,3})*\))"
    );
    shape
        .find_iter(sentence.as_str())
        .map(|found| sentence.part(found.range()))
        .collect()
}

fn weigh(scene: &Scene<'_, '_>, sentence: Span<'_>, cited: &[Span<'_>]) -> Signs {
    let is_cited_after = |cue: &Span<'_>, reach| {
        cited
            .iter()
            .any(|work| work.end > cue.end && work.start < cue.after(reach).end)
    };
    // "Our first contribution" is in this paper.
    let is_our_writing = sentence.cues(Cue::OurEarlierWriting).any(|words| {
        !words.has_word(&["first", "initial"])
            || citation::starts(words.after(NEAR_POSSESSIVE))
            || follows_citation(words)
    });
    // "Our work on pruning [8]", but not "our work builds on [8]".
    let is_cited_writing = sentence.cues(Cue::OurWriting).any(|cue| {
        let is_attached = citation::starts(cue.after(NEAR_VERB)) && !cue.precedes(&[","]);
        is_attached || cue.precedes(&["on", "about"]) && is_cited_after(&cue, NEAR_VERB)
    });
    let is_our_earlier = sentence.cues(Cue::OurEarlier).any(|cue| {
        !cue.after(4).has(Cue::WithinPaper)
            && !cue.has_word(&["first", "initial"])
            && !cue.precedes(&["over", "on"])
            && !cue.after(2).has_word(&["include", "are"])
            && (is_cited_after(&cue, NEAR_VERB) || citation::any_in(cue.before(NEAR_POSSESSIVE)))
    });
    let is_made_there = sentence.cues(Cue::WeMade).any(is_placed_in_citation)
        || we_did(sentence).any(is_placed_in_citation);
    let is_made_by_us = sentence.cues(Cue::WhichWeMade).any(|cue| {
        cue.through(cue.after(3)).has(Cue::Making)
            && (follows_citation(cue) || is_cited_after(&cue, NEAR_VERB))
    });
    let by_authors = sentence.find(Cue::TheAuthors);
    // "The second author of [13]" is somebody else.
    let by_authors = by_authors
        .filter(|authors| !authors.precedes(&["of"]) || !authors.after(2).has_word(&["["]));
    let authors_made_it = by_authors.is_some_and(|authors| {
        authors.around(NEAR_VERB).has(Cue::Making)
            || is_cited_after(&authors, NEAR_NOUN)
            || follows_citation(authors)
    });
    let is_past = sentence.has(Cue::LongAgo) && (sentence.has(Cue::WeMade) || by_authors.is_some());
    let is_compared = sentence
        .cues(Cue::LongAgo)
        .any(|cue| cue.follows(&["as", "like", "than", "that"]));
    let is_beside_ours = sentence
        .cues(Cue::Our)
        .any(|our| is_cited_after(&our, NEAR_POSSESSIVE));
    let is_called_ours = sentence
        .cues(Cue::Our)
        .any(|our| our.follows(&["is", "was", "are"]) && follows_citation(our));
    let is_of_this_paper = sentence
        .cues(Cue::WeMade)
        .any(|verb| verb.after(3).has(Cue::PointerLabel));
    let claim = [Cue::OurEarlierWriting, Cue::OurEarlier, Cue::WeMade]
        .into_iter()
        .find_map(|cue| sentence.find(cue));
    let is_advice = sentence.has_any(&[Cue::TemplateAdvice, Cue::PlaceholderAuthor]);
    Signs::of([
        (5, "“our earlier work”", is_our_writing),
        (
            4,
            "“our” paper is cited",
            is_cited_writing && !is_our_writing,
        ),
        (
            4,
            "something earlier of “ours”",
            is_our_earlier && !is_our_writing,
        ),
        (4, "“we” did it in the cited work", is_made_there),
        (4, "“we” made what is cited", is_made_by_us),
        (
            4,
            "“we” made it, and went on",
            opens_with_own_making(sentence, cited),
        ),
        (4, "the authors as its makers", authors_made_it),
        (3, "done at an earlier time", is_past),
        (
            1,
            "“we” made something",
            is_past && sentence.has(Cue::WeMade),
        ),
        (1, "something “our” is cited", is_beside_ours),
        (
            4,
            "what is cited is called “ours”",
            is_called_ours
                && !sentence.has_word(&[
                    "baseline",
                    "baselines",
                    "backbone",
                    "default",
                    "main",
                    "primary",
                    "choice",
                    "base",
                ]),
        ),
        (
            1,
            "“we” made something, and cite",
            sentence.has(Cue::WeMade) && !is_past && !is_made_there,
        ),
        (-2, "it points within the paper", is_of_this_paper),
        (-3, "a comparison with others", is_compared),
        (-2, "no work is cited", cited.is_empty()),
        (-8, "in a quotation", claim.is_some_and(is_quoted)),
        (-8, "a template's advice, or blinded", is_advice),
        (-3, "in a listing or figure", scene.is_display()),
    ])
    .doubted(
        "no cited work is called “our” earlier one",
        !is_our_writing || cited.is_empty(),
    )
    .listed(
        "“our own”, and a year",
        sentence.cues(Cue::OurEarlier).any(|ours| {
            ours.has_word(&["own"]) && ours.after(NEAR_NOUN).tokens().any(Token::is_year)
        }) && !is_advice,
    )
}

/// "Since introducing Wren [7], we": the subject of the participle is the sentence's.
fn opens_with_own_making(sentence: Span<'_>, cited: &[Span<'_>]) -> bool {
    let opening = pattern!(
        r"^(?:Since|After) (?:first )?(?:introduc|propos|publish|releas|present|develop|describ)ing "
    );
    opening.is_match(sentence.as_str()) && cited.iter().any(|work| work.after(3).has_word(&["we"]))
}

/// "We" with any verb in the past that does not borrow, in a sentence that opens "In [12]", and
/// "having shown".
fn we_did(sentence: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let opens_with_place = sentence
        .tokens()
        .next()
        .is_some_and(|word| word.is(&["in"]));
    sentence.tokens().filter_map(move |word| {
        let verb = word.next()?;
        let both = word.span().through(verb.span());
        let is_past = opens_with_place
            && word.is(&["we"])
            && (verb.lower().ends_with("ed") || verb.is(&["was", "were", "had", "took", "did"]));
        let is_perfect = word.is(&["having"]) && verb.span().has(Cue::Making);
        (is_past && !both.has(Cue::Borrowed) || is_perfect).then_some(both)
    })
}

/// "We showed in [12]", "we introduced the loss in [12]" and "In [12], we showed".
fn is_placed_in_citation(verb: Span<'_>) -> bool {
    let sentence = verb.sentence();
    // "In Solidity [4]" cites the language, where "in Kim (2020)" names a place.
    let is_place = |word: &Token<'_>| {
        let rest = word.span().after(NEAR_VERB);
        word.is(&["in"])
            && citation::starts(rest)
            && (word.then(&["["]).is_some() || citation::numeric(rest).is_empty())
    };
    // "As in [12]" and "the bound stated in [12]" are other people's.
    let is_others = |word: &Token<'_>| {
        let follows_participle = word
            .previous()
            .is_some_and(|last| last.start >= verb.end && last.lower().ends_with("ed"));
        word.follows(&["as", "than", "those", "that", "results"])
            .is_some()
            || follows_participle
    };
    let opens_sentence = sentence
        .tokens()
        .next()
        .is_some_and(|first| is_place(&first))
        && verb.before(NEAR_VERB + 2).start == sentence.start;
    let follows_at_once =
        verb.precedes(&["(", "[", "this", "it"]) && citation::starts(verb.after(NEAR_VERB));
    let mut object = verb
        .after(NEAR_VERB)
        .tokens()
        .take_while(|word| !word.is(&["that"]));
    opens_sentence || follows_at_once || object.any(|word| is_place(&word) && !is_others(&word))
}

/// "Wren [7], a system that we built".
fn follows_citation(clause: Span<'_>) -> bool {
    let before = clause.before(NEAR_NOUN);
    citation::all(before)
        .last()
        .is_some_and(|cited| cited.up_to(clause).word_count() <= NEAR_NOUN / 2)
}
