use rustc_hash::FxHashSet;

use crate::paper::{Aside, Surface};
use crate::pdf::Visibility;
use crate::rules::{Check, Checked, Flag, Outcome};

/// Authors align tables with a white letter or two, and drawing programs leave labels under later
/// shapes. So it takes this many words to be a message: on the page, and in a figure.
const WORDS_ON_PAGE: usize = 3;
const WORDS_IN_FIGURE: usize = 8;

pub fn check(on: &Check<'_>) -> Checked {
    Outcome::of(
        on.paper
            .asides
            .iter()
            .filter(|aside| is_concealed(aside))
            .filter_map(|aside| {
                let (text, visibility) = (aside.text.all(), aside.visibility?);
                // A float that slid over the text is a slip of layout, which format/overprint
                // reports.
                let is_under_float = visibility == Visibility::Covered
                    && text.place().is_some_and(|place| {
                        on.paper
                            .exhibits
                            .iter()
                            .any(|exhibit| exhibit.touches(place))
                    });
                Some(
                    Flag::on(
                        Surface::Aside(aside),
                        text,
                        format!("text that is {}", visibility.describe()),
                    )
                    .faint_if(is_under_float),
                )
            }),
    )
}

fn is_concealed(aside: &Aside) -> bool {
    let text = aside.text.all();
    // Underlines that skip descenders are drawn with white copies of their word.
    let distinct: FxHashSet<&str> = text
        .as_str()
        .split_whitespace()
        .filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
        .collect();
    let is_repeated = text.word_count() > 4 * distinct.len();
    let words = if is_repeated && distinct.len() < WORDS_IN_FIGURE {
        0
    } else {
        distinct.len()
    };
    let is_sentence = || {
        words >= WORDS_IN_FIGURE
            && text
                .tokens()
                .filter(|token| token.is_word() && !token.is_capitalised())
                .count()
                * 2
                > text.word_count()
            && !text.as_str().contains("latexit")
    };
    match aside.visibility {
        None | Some(Visibility::Visible | Visibility::Cropped | Visibility::TextLayer) => false,
        Some(Visibility::BlackedOut | Visibility::MarkedForRedaction) => {
            words >= if aside.figure.is_some() { 2 } else { 1 } || text.as_str().contains('@')
        }
        // Drawing programs also put an invisible copy under text that they export as outlines.
        Some(
            Visibility::Covered | Visibility::OffPage | Visibility::Tiny | Visibility::Unpainted,
        ) if aside.figure.is_some() => false,
        _ if aside.figure.is_some() => is_sentence(),
        _ => words >= WORDS_ON_PAGE,
    }
}
