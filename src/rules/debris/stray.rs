//! Characters of the source that were never meant for the page.

use crate::paper::Passage;
use crate::rules::Flag;
use crate::text::{Span, pattern};

pub fn all(passage: &Passage) -> impl Iterator<Item = Flag> {
    stray_argument(passage)
        .into_iter()
        .chain(inverted_marks(passage.all()))
}

/// A length or a float's option, which opens a paragraph since no command took it.
fn stray_argument(passage: &Passage) -> Option<Flag> {
    let text = passage.all();
    let opening =
        pattern!(r"^(?:\[?-?\d*\.?\d+(?:pt|em|ex)\]?|\[!?(?:[htbp]{2,4}|H|h)!?\])(?: [A-Z]|$)")
            .find(text.as_str())?;
    let found = text.part(0..opening.as_str().find(' ').unwrap_or(opening.end()));
    (!found.is_code()).then(|| Flag::quote(found, "a length or option of TeX is printed as text"))
}

/// Without T1 fonts, `<` and `>` in text print as Spanish opens a sentence. Spanish also closes it.
fn inverted_marks(text: Span<'_>) -> impl Iterator<Item = Flag> {
    let marks = text.as_str().match_indices(['¡', '¿']);
    let is_slip = move |&(at, mark): &(usize, &str)| {
        let rest = &text.as_str()[at + mark.len()..];
        !(rest.starts_with(char::is_alphabetic)
            && rest.contains(if mark == "¡" { '!' } else { '?' }))
    };
    marks.filter(is_slip).take(1).map(move |(at, mark)| {
        let (found, meant) = (
            text.part(at..at + mark.len()),
            if mark == "¡" { '<' } else { '>' },
        );
        Flag::quote(
            found.around(4),
            format!("{mark} is printed where {meant} was typed"),
        )
        .at(found.place())
        .help("Put the sign in math mode.")
    })
}
