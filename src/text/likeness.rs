//! How alike two texts are, from 0 to 1, by the parts that they share.

use std::collections::BTreeSet;

use super::Span;

/// Twice the shared parts over all the parts. Short texts are alike too easily, so both together
/// count as having at least `fewest`.
pub fn of_sets<T: Ord>(a: &BTreeSet<T>, b: &BTreeSet<T>, fewest: usize) -> f32 {
    2.0 * a.intersection(b).count() as f32 / (a.len() + b.len()).max(fewest) as f32
}

pub fn of_words(a: Span<'_>, b: Span<'_>, fewest: usize) -> f32 {
    of_sets(&words(a), &words(b), fewest)
}

/// A single letter says nothing: it is a unit, a variable or an article.
fn words(text: Span<'_>) -> BTreeSet<&str> {
    let words = text
        .tokens()
        .filter(|token| token.is_word() && token.as_str().len() > 1);
    words.map(|word| word.lower()).collect()
}
