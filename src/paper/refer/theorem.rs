//! Theorems, lemmas and their like, and the pointers to them.

use rustc_hash::FxHashMap;

use super::citation;
use crate::paper::Paper;
use crate::text::{Span, Token};

const KINDS: [&str; 7] = [
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "definition",
    "assumption",
    "remark",
];

/// Each pointer whose number belongs to another kind of statement, with that kind as it is printed. It
/// can tell only where all kinds share one counter.
pub fn misnamed(paper: &Paper) -> Vec<(Span<'_>, &str)> {
    let all = paper.passages.iter().filter(|passage| passage.is_running());
    let mut numbered: Vec<(Token<'_>, Token<'_>)> = all
        .flat_map(|passage| passage.all().tokens_opening_with("TLPCDAR"))
        .filter_map(with_number)
        .collect();
    let mut stated: FxHashMap<&str, Token<'_>> = FxHashMap::default();
    for (kind, number) in numbered.extract_if(.., |(kind, _)| is_head(*kind)) {
        if stated
            .insert(number.as_str(), kind)
            .is_some_and(|other| other.lower() != kind.lower())
        {
            return Vec::new();
        }
    }
    let is_counted_here =
        |kind: Token<'_>| stated.values().any(|head| head.lower() == kind.lower());
    let wrong = |kind: Token<'_>, number: Token<'_>| {
        let head = stated.get(number.as_str())?;
        let is_others = citation::any_in(kind.span().sentence().with_previous())
            || kind.follows(&["their"]).is_some();
        (head.lower() != kind.lower() && is_counted_here(kind) && !is_others).then_some(*head)
    };
    numbered
        .into_iter()
        .filter_map(|(kind, number)| {
            Some((
                kind.span().through(number.span()),
                wrong(kind, number)?.as_str(),
            ))
        })
        .collect()
}

fn with_number(kind: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let is_kind = kind.is_capitalised() && kind.is(&KINDS);
    is_kind.then(|| {
        kind.next()
            .filter(|number| number.is_number())
            .map(|number| (kind, number))
    })?
}

fn is_head(kind: Token<'_>) -> bool {
    kind.start == kind.span().sentence().start
        && kind
            .span()
            .anchors()
            .first()
            .is_some_and(|word| word.style.bold)
}
