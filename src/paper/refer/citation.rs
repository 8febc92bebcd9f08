//! Citations in running text.

use crate::text::{Cue, Span, Token};

/// A range longer than this is an interval, not a list of works.
const LONGEST_RANGE: usize = 30;
const EARLIEST_YEAR: usize = 1800;

/// Each `[3, 5–7]` with the numbers that it cites. Intervals and indices that look the same are
/// left out where they show.
pub fn numeric(text: Span<'_>) -> Vec<(Span<'_>, Vec<usize>)> {
    /// In bytes.
    const LONGEST: usize = 60;
    let bytes = text.as_str().as_bytes();
    let cited = |open: usize| {
        let close = open
            + bytes[open..]
                .iter()
                .take(LONGEST)
                .position(|&byte| byte == b']')?;
        let (span, numbers) = (
            text.part(open..close + 1),
            listed(&text.as_str()[open + 1..close])?,
        );
        (!is_mathematics(span)).then_some((span, numbers))
    };
    memchr::memchr_iter(b'[', bytes).filter_map(cited).collect()
}

fn listed(list: &str) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    for item in list.split([',', ';']) {
        let (low, high) = item.split_once(['–', '-']).unwrap_or((item, item));
        let (low, high): (usize, usize) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
        // A year in brackets is part of a citation by author.
        if low == 0 || low >= EARLIEST_YEAR || high.checked_sub(low)? >= LONGEST_RANGE {
            return None;
        }
        numbers.extend(low..=high);
    }
    Some(numbers)
}

fn is_mathematics(brackets: Span<'_>) -> bool {
    const LEADS: &[&str] = &[
        "=", "∈", "range", "interval", "shape", "size", "sizes", "ci", "between", "layers", ":",
    ];
    let is_in_formula = brackets
        .around(1)
        .anchors()
        .iter()
        .any(|anchor| anchor.style.math || anchor.style.mono);
    is_in_formula || brackets.before(2).has_word(LEADS)
}

/// The year of each "(Kim, 2020)" and "Kim et al. (2020)".
pub fn author_year(text: Span<'_>) -> impl Iterator<Item = Token<'_>> {
    text.tokens()
        .filter(|token| token.is_year())
        .filter(|year| {
            let name = year
                .previous()
                .filter(|mark| mark.is(&[",", "(", "["]))
                .and_then(Token::previous);
            let closes = year
                .span()
                .after(2)
                .tokens()
                .any(|next| next.is(&[")", ";", "]"]));
            closes && name.is_some_and(|name| name.is_capitalised() || name.is(&["."]))
        })
}

/// Each citation, in order: its brackets, or its year with the name before it.
pub fn all(text: Span<'_>) -> Vec<Span<'_>> {
    /// "Kim et al. (", in tokens.
    const NAME: usize = 5;
    let dated = author_year(text).map(|year| year.span().before(NAME).through(year.span()));
    let mut found: Vec<Span<'_>> = numeric(text)
        .into_iter()
        .map(|(span, _)| span)
        .chain(dated)
        .collect();
    found.sort_by_key(|span| span.end);
    found
}

pub fn any_in(text: Span<'_>) -> bool {
    author_year(text).next().is_some() || !numeric(text).is_empty()
}

/// Whether a text opens with a citation, perhaps after "this in".
pub fn starts(text: Span<'_>) -> bool {
    let lead = |first: usize| text.part(0..first.saturating_sub(text.start));
    let is_link = |token: Token<'_>| {
        token.is(&[
            "in",
            "this",
            "it",
            "earlier",
            "previously",
            "(",
            "[",
            ",",
            ".",
            "et",
            "al",
            "and",
            "&",
        ]) || token.is_capitalised()
    };
    let numbered = numeric(text).first().map(|(span, _)| span.start);
    numbered
        .into_iter()
        .chain(author_year(text).next().map(|year| year.start))
        .any(|first| lead(first).tokens().all(is_link))
}

/// Whether a name is that of a cited author: "Kim et al.", "Kim and Lee (2020)", "(Kim, 2020)",
/// "Kim [4]".
pub fn names_author(name: Span<'_>) -> bool {
    /// The rest of a short list of authors, in tokens and in bytes.
    const TOKENS: usize = 9;
    const BYTES: usize = 20;
    /// "We and Kim [4]" has its subject this many tokens back.
    const SUBJECT: usize = 3;
    let is_in_list = |token: &Token<'_>| {
        token.is(&["(", "[", ",", "and", "&", "-", "’", "s"]) || token.is_capitalised()
    };
    let Some(next) = name.after(TOKENS).tokens().find(|token| !is_in_list(token)) else {
        return false;
    };
    let is_dated = next.is_year() && next.span().after(2).has_word(&[")", ";", "]", ","]);
    let is_numbered = next.is_number()
        && next.follows(&["["]).is_some()
        && next.start - name.end < BYTES
        && !name.before(SUBJECT).has(Cue::FirstPerson);
    next.is(&["et"]) || is_dated || is_numbered
}

/// The number of an entry that starts with `[12]` or `12.`.
pub fn entry_number(entry: &str) -> Option<usize> {
    match entry.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?.0.parse().ok(),
        None => entry.split_once(". ")?.0.parse().ok(),
    }
}
