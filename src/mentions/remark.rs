//! What co-authors write to each other in the text: "[Kim: cite this]", "do we need this?".

use super::{Mention, Scene, Thing, is_quoted};
use crate::identity::{Signs, name};
use crate::paper::Role;
use crate::paper::refer::citation;
use crate::text::{Cue, Span, Token, pattern};

/// The most tokens that a bracket is followed for, in search of its end.
const LONGEST: usize = 70;
/// In words. Remarks are curt, and a paper's own "we need to update the plan" is not.
const LONGEST_PLAIN_REMARK: usize = 20;

pub struct Remark<'a> {
    pub span: Span<'a>,
    /// Who wrote it, or to whom.
    pub name: Option<Span<'a>>,
    pub signs: Signs,
}

pub(super) fn signed<'a>(
    scene: &Scene<'a, '_>,
    remarks: &[Remark<'a>],
) -> impl Iterator<Item = Mention<'a>> {
    remarks.iter().filter_map(|remark| {
        let message = "a co-author's signed note is left in the text";
        // A label before a colon is no name unless the rest makes it one.
        if !remark.signs.convince() && !remark.name?.has(Cue::CommonName) {
            return None;
        }
        let signs = remark.signs.clone().doubted("it may be a quotation", true);
        Some(
            scene
                .mention(Thing::Note, remark.name?, message, signs)
                .quoting(remark.span),
        )
    })
}

/// Every bracket and sentence that has something of a remark, with whether it is a bracket.
fn candidates(text: Span<'_>) -> impl Iterator<Item = (Span<'_>, bool)> {
    let talks = |span: &Span<'_>| {
        span.has_any(&[
            Cue::Todo,
            Cue::Chore,
            Cue::Chat,
            Cue::Informal,
            Cue::EditVerb,
        ]) || span.has_byte(*b"?\\@%")
    };
    let brackets = brackets(text)
        .filter(move |span| talks(span) || span.as_str().contains(':') || span.has(Cue::PaperTalk));
    let sentences = text
        .sentences()
        .filter(move |span| talks(span) || may_be_signed(*span))
        .map(with_sign_off);
    brackets
        .map(|span| (span, true))
        .chain(sentences.map(|span| (span, false)))
}

/// The heaviest where they overlap.
pub fn all<'a>(scene: &Scene<'a, '_>) -> Vec<Remark<'a>> {
    // A title has a colon, and may well open with an order.
    let may_be_one = |(_, is_bracketed): &(Span<'_>, bool)| *is_bracketed || !scene.is(Role::Title);
    let mut remarks: Vec<Remark<'a>> = candidates(scene.surface.text())
        .filter(may_be_one)
        .map(|(span, is_bracketed)| weigh(scene, span, is_bracketed))
        .filter(|remark| remark.signs.confidence().is_some())
        .collect();
    remarks.sort_by_key(|remark| -remark.signs.total());
    let mut kept: Vec<Remark<'a>> = Vec::new();
    for remark in remarks {
        if kept.iter().all(|other| !other.span.overlaps(remark.span)) {
            kept.push(remark);
        }
    }
    kept
}

/// Whether it has a colon or a dash where a signature would stand, or opens with a name.
fn may_be_signed(sentence: Span<'_>) -> bool {
    const OPENING: usize = 6;
    let mut opening = sentence.tokens().take(OPENING);
    opening.any(|token| token.is(&[":"]) || token.span().has(Cue::CommonName))
}

/// With the "– Kim" that follows its full stop.
fn with_sign_off(sentence: Span<'_>) -> Span<'_> {
    /// In bytes.
    const LONGEST_SIGN_OFF: usize = 30;
    let text = sentence.paragraph();
    if !(1..LONGEST_SIGN_OFF).contains(&(text.end - sentence.end)) {
        return sentence;
    }
    let signed = pattern!(r"^ ?(?:--?|[–—~]) ?[A-Z]\w+\.?$").find(&text.as_str()[sentence.end..]);
    signed.map_or(sentence, |found| {
        text.part(sentence.start..sentence.end + found.end())
    })
}

/// Each stretch of several words in brackets, or between doubled signs.
fn brackets(text: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    text.tokens_opening_with("([{«<*#%!").filter_map(|open| {
        let is_doubled = || open.then(&[open.lower()]).is_some_and(Token::is_glued);
        let close = match open.as_str() {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            "«" => "»",
            "<" => ">",
            mark @ ("*" | "#" | "%" | "!") if is_doubled() => mark,
            _ => return None,
        };
        let last = open
            .following()
            .skip(2)
            .take(LONGEST)
            .find(|token| token.as_str() == close)?;
        Some(open.span().through(last.span())).filter(|span| span.word_count() > 1)
    })
}

fn weigh<'a>(scene: &Scene<'_, '_>, span: Span<'a>, is_bracketed: bool) -> Remark<'a> {
    let name = signature(scene, span, is_bracketed);
    let is_personal = name.is_some_and(|name| {
        name.has(Cue::CommonName) || name.before(2).has(Cue::Honorific) || name.follows(&["@"])
    });
    let is_set_off =
        is_bracketed && !span.as_str().starts_with('(') || span.as_str().starts_with(['%', '\\']);
    let is_coloured =
        span.page().is_some() && span.anchors().iter().all(|word| word.colour.is_coloured());
    let is_marked = span
        .cues(Cue::Todo)
        .any(|mark| !is_quoted(mark) && !mark.around(3).has(Cue::AboutCode));
    let is_chat = span.has(Cue::Chat);
    let is_informal = span.has(Cue::Informal)
        || ["??", "!!"]
            .iter()
            .any(|marks| span.as_str().contains(marks));
    let is_question = span.as_str().contains('?');
    let is_order = span.cues(Cue::EditVerb).any(is_imperative);
    let is_chore = span.has(Cue::Chore);
    // A paper's own sentences have a subject. "Add a sentence here" has none.
    let after_name = name.map_or(span, |name| {
        span.part(name.end - span.start..span.end - span.start)
    });
    let first_word = after_name.tokens().find(|token| token.is_word());
    let is_curt = first_word.is_some_and(|word| {
        word.is(&["need", "needs", "double", "remember", "here"])
            && (is_chore || !word.is(&["here"]))
            || word.span().has(Cue::EditVerb)
    }) && (is_bracketed
        || span.has_any(&[Cue::PaperTalk, Cue::PointerLabel, Cue::Chore]));
    let is_spoken =
        is_chat || is_informal || is_order || is_chore || is_curt || is_marked || is_question;
    // Papers ask questions and name their own tables all the time; that counts only beside more.
    let is_talk = is_bracketed || name.is_some() || is_chat || is_informal || is_order || is_chore;
    let is_data = citation::any_in(span) && !is_chat || is_list_of_values(span);
    let is_quotation = is_quoted(span)
        || [Cue::Chat, Cue::Informal, Cue::Chore]
            .iter()
            .any(|&cue| span.find(cue).is_some_and(is_quoted));
    let is_sample = span.sentence().has(Cue::SampleData);
    let stands_out = is_bracketed || name.is_some() || is_marked || is_informal || is_coloured;
    let is_prose = !stands_out && !is_question && span.word_count() > LONGEST_PLAIN_REMARK;
    let signs = Signs::of([
        (1, "set off in brackets", is_set_off),
        (2, "signed, or addressed", name.is_some()),
        (1, "a widespread name", is_personal),
        (
            2,
            "in colour",
            is_coloured && (name.is_some() || is_chat || is_chore),
        ),
        (3, "a reminder's mark", is_marked),
        (2, "a chore", is_chore),
        (1, "it has no subject", is_curt),
        (1, "an aside that gives an order", is_bracketed && is_curt),
        (
            1,
            "it says “I”",
            span.has(Cue::FirstPersonSingular) && is_chat && (is_bracketed || name.is_some()),
        ),
        (1, "an order to edit", is_order),
        (
            1,
            "it opens with a name",
            name.is_some_and(|name| span.part(0..name.start - span.start).word_count() <= 1)
                && (is_order || is_chat && is_personal),
        ),
        (
            1,
            "about the paper itself",
            is_talk && span.has(Cue::PaperTalk),
        ),
        (1, "spoken to somebody", is_chat),
        (1, "informal", is_informal),
        (
            1,
            "after TeX's comment sign",
            span.as_str().starts_with('%') && span.word_count() > 3,
        ),
        (1, "a question", is_question && is_talk),
        (-3, "values or citations", is_data),
        (-2, "a long sentence like its neighbours", is_prose),
        (
            -3,
            "a turn of a dialogue",
            name.is_none()
                && span
                    .tokens()
                    .next()
                    .is_some_and(|word| word.is(&["user", "prompt", "human", "input"])),
        ),
        (
            -2,
            "a label that leads a paragraph",
            name.is_some() && !is_personal && !is_bracketed && !is_set_off && !is_spoken,
        ),
        (-6, "in a quotation", is_quotation),
        (-2, "in a sample", is_sample),
        (-6, "set as code", span.is_code() || scene.is(Role::Code)),
        (-3, "in a figure, table or box", scene.is_display()),
        (
            -2,
            "appendices quote much",
            scene.is_appendix() && !is_coloured,
        ),
    ]);
    Remark { span, name, signs }
}

/// Whether a verb opens its clause, perhaps after "please" or "need to".
fn is_imperative(verb: Span<'_>) -> bool {
    const LEADS: &[&str] = &[
        ":", "(", "[", "{", "<", "please", "you", "should", "must", "someone", "maybe",
    ];
    verb.start == verb.sentence().start
        || verb.follows(LEADS)
        || verb.before(2).has_word(&["need", "needs"])
        || verb.before(1).has(Cue::Todo)
}

/// "(French: 81%, Hindi: 64%)".
fn is_list_of_values(span: Span<'_>) -> bool {
    let numbers = span.tokens().filter(|token| token.is_number()).count();
    let words = span.tokens().filter(|token| token.is_word()).count();
    2 * numbers >= words
}

/// The name in "Kim: …", "@Kim", "TODO(kim)", "Kim, can you", "ask Kim" or "… – Kim".
fn signature<'a>(scene: &Scene<'_, '_>, remark: Span<'a>, is_bracketed: bool) -> Option<Span<'a>> {
    /// A signature stands within this many words of the start: "comment by Prof. Ada Kim:".
    const OPENING: usize = 5;
    let words: Vec<Token<'a>> = remark.tokens().filter(|token| token.is_word()).collect();
    let could_be_name = |word: Token<'_>| {
        let is_label = word.span().has_any(&[
            Cue::NotASignature,
            Cue::FunctionWord,
            Cue::PointerLabel,
            Cue::Workload,
            Cue::Hardware,
            Cue::LanguageModel,
            Cue::EditVerb,
            Cue::Chat,
            Cue::We,
        ]);
        let is_plain = || word.is_capitalised() && scene.vocabulary.is_ordinary(word);
        let is_term = || scene.vocabulary.count(word.span()) > OPENING;
        word.as_str().len() > 1
            && !is_label
            && (word.span().has(Cue::CommonName) || !is_term() && !is_plain())
    };
    let signs = |at: usize, word: Token<'_>| {
        let name = word.span();
        let is_spelt_as_name = word.is_capitalised() && name::is_written_as_person(name);
        // "Kim:", and with a few words between: "Kim here:", "Kim's comment:", "Kim, 3 May:".
        let is_dated = word.next().is_some_and(Token::is_number);
        let is_colon_near = (is_dated || name.precedes(&["here", "’", "'", ",", "to", "("]))
            && name.after(OPENING).has_word(&[":"])
            && is_spelt_as_name;
        let is_announced = name.has(Cue::CommonName) && name.precedes(&["here"])
            || is_bracketed
                && word
                    .then(&["-", "–", "—"])
                    .is_some_and(|dash| !dash.is_glued());
        let is_colon_next = word.then(&[":"]).is_some_and(Token::is_glued)
            || name.precedes(&["says", "wrote", "writes"])
            || is_bracketed && name.precedes(&[":"])
            || is_colon_near;
        let opens = at == 0
            || word.is_capitalised()
                && at < OPENING
                && (is_bracketed || name.before(3).has_word(&["to", "from", "by", "for"]))
            || name.before(2).has(Cue::Todo);
        let is_handle = name.follows(&["@"])
            && word.previous().is_some_and(|at| {
                !at.is_glued() || at.follows(&["[", "(", "{", "<", "*"]).is_some()
            });
        let is_assigned = name.follows(&["(", "[", "for"])
            && (name.before(2).has(Cue::Todo)
                || name.before(2).has_word(&["note"]) && word.is_glued());
        let is_called = is_spelt_as_name
            && name.precedes(&[","])
            && name.after(3).has(Cue::Chat)
            && !word.lower().ends_with("ly")
            || is_spelt_as_name && name.follows(&["hey", "hi", "dear"]);
        let is_macro = name.follows(&["\\"]) && name.precedes(&["{"]);
        let is_consulted = is_spelt_as_name && name.follows(&["ask", "ping", "tell", "remind"])
            || is_spelt_as_name
                && name.before(2).has_word(&["check", "confirm", "discuss"])
                && name.follows(&["with"]);
        let is_dashed = name.follows(&["-", "–", "—", "~", "/"])
            && word
                .previous()
                .is_some_and(|dash| !dash.is_glued() || dash.follows(&["-"]).is_some());
        let signs_off = at + 1 == words.len()
            && word.is_capitalised()
            && (is_dashed || name.before(2).has_word(&["thanks"]));
        (is_colon_next || is_announced) && opens
            || is_handle
            || is_macro
            || is_assigned
            || is_called
            || is_consulted
            || signs_off
            || is_bracketed
                && at + 1 == words.len()
                && at > 2
                && is_spelt_as_name
                && name.follows(&[","])
                && remark.has(Cue::PaperTalk)
    };
    // Further on, a name in lower case stands only after a sign or "for".
    let stands_out = |&(at, word): &(usize, &Token<'_>)| {
        let is_in_prose = word
            .previous()
            .is_some_and(|before| before.is_word() && !before.is(&["for", "todo"]));
        at < OPENING || word.is_capitalised() || !is_in_prose
    };
    let mut found = words.iter().enumerate().filter(stands_out);
    let (_, word) = found.find(|&(at, &word)| could_be_name(word) && signs(at, word))?;
    Some(word.span())
}
