//! What a last edit leaves broken in a sentence, and a proofreader sees without knowing the field.

use super::spelling;
use crate::measure::length;
use crate::paper::{Paper, Part, Passage, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span, Token, pattern};

/// How many tokens are quoted on each side.
const CONTEXT: usize = 4;

pub fn check(on: &Check<'_>) -> Checked {
    let mut flags = Vec::new();
    for passage in on
        .paper
        .writing()
        .filter(|passage| !passage.is_display && passage.part != Part::Checklist)
    {
        let text = passage.all();
        if text.as_str().contains('â') || text.as_str().contains('Ã') {
            flags.extend(text.tokens().filter_map(at_token));
        } else {
            flags.extend(text.tokens_opening_with(".,”:=<>").filter_map(at_token));
        }
        flags.extend(open_bracket(passage));
    }
    Outcome::of(
        flags
            .into_iter()
            .chain(cut_off(on.paper))
            .chain(empty_sections(on.paper))
            .chain(spelling::slips(on.paper)),
    )
}

fn flag(found: Span<'_>, message: &str) -> Flag {
    Flag::quote(found.around(CONTEXT), message).at(found.place())
}

fn at_token(token: Token<'_>) -> Option<Flag> {
    let message = match token.as_str() {
        "." if lacks_space(token) => "a space is missing after a full stop",
        "," | "." if is_doubled_mark(token) => "a punctuation mark is doubled",
        "," if has_space_before(token) => "a space stands before a comma",
        "”" if opens_wrongly(token) => "a quotation opens with a closing mark",
        ":" if is_in_label(token) => "a label of the source is printed as text",
        word if !word.is_ascii() && is_misdecoded(token) => {
            "a character is garbled by a wrong encoding"
        }
        "=" | "<" | ">" if is_conflict_marker(token) => "a merge's conflict marker is left in",
        _ => return None,
    };
    (!token.span().is_code()).then(|| flag(token.span(), message))
}

fn is_lower_word(token: Token<'_>) -> bool {
    token.as_str().len() > 2 && token.as_str().bytes().all(|byte| byte.is_ascii_lowercase())
}

/// "it holds.We then".
fn lacks_space(stop: Token<'_>) -> bool {
    let opens_sentence = |word: Token<'_>| {
        word.is_glued()
            && word.is_capitalised()
            && word.span().has(Cue::FunctionWord)
            && word
                .next()
                .is_some_and(|next| !next.is_glued() || next.as_str() == ",")
    };
    stop.previous().is_some_and(|word| {
        word.is_word()
            && word.as_str().len() > 1
            && !word.is_glued()
            && !word.is(&["al", "vs", "eg", "ie"])
    }) && stop.next().is_some_and(opens_sentence)
}

/// "fast,, and", "fast.. The". Three stops are meant, and so is one after an abbreviation's.
fn is_doubled_mark(mark: Token<'_>) -> bool {
    let is_twin =
        |next: Token<'_>| next.as_str() == mark.as_str() && next.next().is_none_or(Token::is_word);
    mark.previous()
        .is_some_and(|word| is_lower_word(word) && !word.is(&["etc", "resp", "inc"]))
        && mark.next().is_some_and(is_twin)
}

/// A formula or a footnote's mark that was set aside leaves a space too, but a wider one.
fn has_space_before(comma: Token<'_>) -> bool {
    let Some(word) = comma.previous().filter(|word| {
        !comma.is_glued() && is_lower_word(*word) && !has_mathematics(word.span().around(2))
    }) else {
        return false;
    };
    let both = word.span().through(comma.span());
    matches!(both.anchors(), [a, b] if a.style == b.style && !a.style.italic && (0.2..0.45).contains(&((b.place.rect.left - a.place.rect.right) / a.size)))
}

/// TeX prints a typewriter's quotation mark as a closing one.
fn opens_wrongly(mark: Token<'_>) -> bool {
    let is_closed = || {
        mark.following()
            .take(12)
            .any(|later| later.as_str() == "”" && later.is_glued())
    };
    !mark.is_glued()
        && mark.previous().is_some_and(Token::is_word)
        && mark
            .next()
            .is_some_and(|word| word.is_glued() && word.is_word())
        && is_closed()
}

/// "refsec:setup", where a backslash was lost, or "fig:setup" with no command at all.
fn is_in_label(colon: Token<'_>) -> bool {
    let is_prefix = |word: Token<'_>| {
        word.as_str().len() < 12
            && pattern!(r"^(?:(?:[Cc]|auto|eq)?ref|label)?(?:sec|fig|tab|eq|alg|thm|app)$")
                .is_match(word.as_str())
    };
    colon.is_glued()
        && colon
            .next()
            .is_some_and(|name| name.is_glued() && name.is_word())
        && colon.previous().is_some_and(is_prefix)
}

/// UTF-8 that was read as a one-byte encoding.
fn is_misdecoded(token: Token<'_>) -> bool {
    let rest = &token.span().paragraph().as_str()[token.span().start..];
    let opening = &rest[..rest.floor_char_boundary(token.as_str().len() + 8)];
    token.as_str().contains(['â', 'Ã']) && pattern!("â(?:€|Ă|.?[™œ˜])|Ã[©¨¶¼¤±]").is_match(opening)
}

fn is_conflict_marker(sign: Token<'_>) -> bool {
    const LENGTH: usize = 7;
    let run = sign
        .following()
        .take_while(|next| next.as_str() == sign.as_str())
        .count()
        + 1;
    run == LENGTH
        && sign
            .previous()
            .is_none_or(|before| before.as_str() != sign.as_str())
}

/// Only in a paragraph of plain words: intervals, lists and formulas have brackets that do not pair.
fn open_bracket(passage: &Passage) -> Option<Flag> {
    let text = passage.all();
    if text.as_str().matches('(').count() != text.as_str().matches(')').count() + 1
        || !text.as_str().ends_with('.')
    {
        return None;
    }
    let mut open = Vec::new();
    for token in text.tokens() {
        match token.as_str() {
            "(" => open.push(token),
            ")" => _ = open.pop(),
            _ => {}
        }
    }
    let bracket = open.pop()?;
    let opens_words = !bracket.is_glued()
        && bracket
            .next()
            .is_some_and(|word| word.is_word() && word.as_str().len() > 1 || word.is(&["e", "i"]));
    (opens_words && !has_mathematics(bracket.span().through(bracket.span().after(CONTEXT))))
        .then(|| flag(bracket.span(), "a bracket is never closed"))
}

fn has_mathematics(text: Span<'_>) -> bool {
    text.anchors().iter().any(|word| word.style.math)
}

/// A paragraph that stops in the middle of a line and of a sentence, with the next one starting right below.
fn cut_off(paper: &Paper) -> Vec<Flag> {
    const FEWEST_WORDS: usize = 12;
    /// These may lead to a theorem, or to a list's next item.
    const LEADING_ON: &[&str] = &["following", "as", "and", "or"];
    let running: Vec<&Passage> = paper
        .passages
        .iter()
        .filter(|passage| passage.is_running())
        .collect();
    let judge = |pair: &[&Passage]| {
        let (passage, next) = (pair[0], pair[1]);
        let is_text = |passage: &Passage| {
            passage.role == Role::Prose
                && passage.part == Part::Body
                && !passage.is_display
                && passage.all().word_count() >= FEWEST_WORDS
        };
        let last = passage.all().tokens().next_back()?;
        let ends_open = last.is_number() && last.previous()?.span().has(Cue::FunctionWord)
            || last.span().has(Cue::FunctionWord)
                && !last.is_capitalised()
                && !last.is(LEADING_ON)
                && !last.span().follows(&["end"]);
        let opening = next.all().tokens().next()?;
        let starts_anew = next.role == Role::Heading
            || is_text(next)
                && opening.is_capitalised()
                && opening.as_str().len() > 1
                && !has_mathematics(opening.span().around(CONTEXT));
        let is_broken = is_text(passage)
            && ends_open
            && starts_anew
            && !has_mathematics(last.span())
            && length::stops_short(paper, passage, next);
        is_broken.then(|| {
            flag(
                last.span(),
                "the paragraph stops in the middle of a sentence",
            )
            .help("Finish it. An unescaped % hides the rest of a line.")
        })
    };
    running.windows(2).filter_map(judge).collect()
}

/// A numbered heading with the next of its rank directly under it. In an appendix, its floats may have drifted off.
fn empty_sections(paper: &Paper) -> impl Iterator<Item = Flag> {
    paper.sections.windows(2).filter_map(|pair| {
        let (section, next) = (&pair[0], &pair[1]);
        let is_adjacent = section.block.is_just_before(next.block);
        let is_empty = is_adjacent
            && section.passages.len() == 1
            && next.level <= section.level
            && !section.is_run_in;
        let is_numbered = section.number.is_some() && next.number.is_some();
        (is_empty && is_numbered && section.part == Part::Body)
            .then(|| Flag::quote(paper.heading(section), "nothing stands under this heading"))
    })
}
