//! Slips of the fingers, with the paper's own words for a dictionary.

use rustc_hash::FxHashMap;

use crate::paper::Paper;
use crate::rules::Flag;
use crate::text::Token;

/// In letters. Shorter words are one letter from other words.
const SHORTEST: usize = 9;
/// The right word stands so often, and the slip once.
const FEWEST_USES: usize = 2;
/// Prefixes and endings make new words, so so many letters at each end must be right.
const ENDS: usize = 2;

/// A word that is another with two letters swapped, or with one left out.
pub fn slips(paper: &Paper) -> Vec<Flag> {
    let is_long = |token: &Token<'_>| {
        token.as_str().len() >= SHORTEST
            && token
                .as_str()
                .bytes()
                .skip(1)
                .all(|byte| byte.is_ascii_lowercase())
            && token.as_str().is_ascii()
    };
    let written = paper
        .writing()
        .filter(|passage| !passage.is_display)
        .flat_map(|passage| passage.all().tokens());
    let words: Vec<Token<'_>> = written.filter(is_long).collect();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    words
        .iter()
        .for_each(|word| *uses.entry(word.lower()).or_default() += 1);
    let mut by_opening: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for (&word, _) in uses.iter().filter(|(_, count)| **count >= FEWEST_USES) {
        by_opening.entry(&word[..1]).or_default().push(word);
    }
    let flag = |word: &Token<'_>| {
        let meant = by_opening
            .get(&word.lower()[..1])?
            .iter()
            .filter(|right| is_slip(word.lower().as_bytes(), right.as_bytes()))
            .min()?;
        let is_name = word.is_capitalised() && word.previous().is_some_and(Token::is_word);
        let message = format!("“{}” is “{meant}” elsewhere", word.as_str());
        (!is_name && !word.span().is_code())
            .then(|| Flag::quote(word.span().around(3), message).at(word.span().place()))
    };
    words
        .iter()
        .filter(|word| uses[word.lower()] == 1)
        .filter_map(flag)
        .collect()
}

fn is_slip(word: &[u8], right: &[u8]) -> bool {
    let Some(at) = word
        .iter()
        .zip(right)
        .position(|(a, b)| a != b)
        .filter(|at| *at > 0 && at + ENDS <= word.len())
    else {
        return false;
    };
    let is_swapped = word.len() == right.len()
        && word[at] == right[at + 1]
        && word[at + 1] == right[at]
        && word[at + 2..] == right[at + 2..];
    // "Modeling" and "behavior" are as right as "modelling" and "behaviour".
    let is_variant = right[at - 1..].starts_with(b"ll")
        || right[at - 1..].starts_with(b"our")
        || matches!(right[at], b'e' | b'z');
    is_swapped || word[at..] == right[at + 1..] && at >= ENDS && !is_variant
}
