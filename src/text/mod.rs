//! Text that knows its sentences, which word lists it matches, and where each word stands on the
//! page.

mod interval;
mod lexicon;
pub mod likeness;
mod location;
pub mod quantity;
mod sentence;
mod span;
pub mod tex;
pub mod title;
mod token;
pub mod words;

use std::ops::Range;

pub use lexicon::{Cue, Lexicon};
pub use location::Location;
pub use span::Span;
pub use token::Token;

use crate::geometry::Place;
use crate::pdf::{FontStyle, Rgb};

/// A regular expression that is compiled on first use. For short strings only: long ones go through
/// the lexicon.
#[macro_export]
#[doc(hidden)]
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($source).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

pub(crate) use pattern;

/// Ties a word of a [`Text`] to the page.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The word's first byte in the text.
    pub start: usize,
    pub place: Place,
    pub size: f32,
    pub style: FontStyle,
    pub colour: Rgb,
}

/// A match of a word list.
#[derive(Clone, Debug)]
struct Mark {
    cue: Cue,
    bytes: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Text {
    string: String,
    /// The same bytes with ASCII letters in lower case.
    lower: String,
    anchors: Vec<Anchor>,
    tokens: Vec<Range<u32>>,
    marks: Vec<Mark>,
    /// A bit for each word list among the marks.
    marked: [u64; Cue::COUNT.div_ceil(64)],
    sentence_starts: Vec<u32>,
    /// Where the whole of it stands, for text whose words have no boxes of their own.
    home: Location,
}

impl Text {
    pub fn new(string: String, anchors: Vec<Anchor>, lexicon: &Lexicon) -> Text {
        let tokens = token::split(&string);
        let mut text = Text {
            lower: string.to_ascii_lowercase(),
            string,
            anchors,
            tokens,
            ..Text::default()
        };
        text.sentence_starts = sentence::starts(&text);
        text.marks = lexicon.marks(&text);
        for mark in &text.marks {
            text.marked[mark.cue as usize / 64] |= 1 << (mark.cue as usize % 64);
        }
        text
    }

    /// Text with no place on a page.
    pub fn unplaced(string: impl Into<String>, lexicon: &Lexicon) -> Text {
        Text::new(string.into(), Vec::new(), lexicon)
    }

    pub fn at(self, home: Location) -> Text {
        Text { home, ..self }
    }

    pub fn home(&self) -> &Location {
        &self.home
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn all(&self) -> Span<'_> {
        Span::new(self, 0..self.string.len())
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.marked[cue as usize / 64] >> (cue as usize % 64) & 1 == 1
    }

    fn token(&self, index: usize) -> Option<Token<'_>> {
        self.tokens
            .get(index)
            .map(|bytes| Token::new(self, index, bytes.start as usize..bytes.end as usize))
    }
}

/// Text for tests, read with the built-in word lists.
#[cfg(test)]
pub fn sample(string: &str) -> Text {
    Text::unplaced(string, &Lexicon::default())
}
