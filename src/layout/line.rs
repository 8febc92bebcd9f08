//! Lines, and the words that they are made of.

use std::ops::Range;

use crate::geometry::Rect;
use crate::pdf::{FontStyle, Rgb, Visibility};

/// A gap wider than this, in ems, is a space. Kerns stay under 0.11, and a squeezed space over
/// 0.16.
pub const WORD_GAP: f32 = 0.135;

/// Characters with no space between them, in one font and colour.
#[derive(Clone, Debug)]
pub struct Word {
    /// Its bytes in [`Line::text`].
    pub bytes: Range<u32>,
    pub rect: Rect,
    pub size: f32,
    /// An index into the sheet's fonts.
    pub font: u16,
    pub style: FontStyle,
    pub colour: Rgb,
    /// A superscript, such as a footnote mark or an exponent.
    pub raised: bool,
}

impl Word {
    pub(super) fn is_set_like(&self, other: &Word) -> bool {
        (self.font, self.colour, self.raised) == (other.font, other.colour, other.raised)
    }

    pub(super) fn append(&mut self, next: &Word) {
        self.bytes.end = next.bytes.end;
        self.rect = self.rect.union(next.rect);
    }
}

/// Words on one baseline. Never empty.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub words: Vec<Word>,
    pub rect: Rect,
    pub baseline: f32,
    /// The size of most of its characters; small capitals count at their full size.
    pub size: f32,
    pub angle: i16,
    pub graphic: Option<u16>,
    pub visibility: Visibility,
}

impl Line {
    pub fn word(&self, word: &Word) -> &str {
        &self.text[word.bytes.start as usize..word.bytes.end as usize]
    }

    /// Whether a space stands before the word.
    pub fn is_spaced(&self, word: &Word) -> bool {
        self.text[..word.bytes.start as usize].ends_with(' ')
    }

    /// The share of its characters, formulas aside, in words that pass `test`.
    pub fn share(&self, test: impl Fn(&Word) -> bool) -> f32 {
        let (mut passing, mut all) = (0, 0);
        for word in self.words.iter().filter(|word| !word.style.math) {
            passing += if test(word) { word.bytes.len() } else { 0 };
            all += word.bytes.len();
        }
        passing as f32 / all.max(1) as f32
    }

    pub fn is_bold(&self) -> bool {
        /// A bold heading may hold a name in another face.
        const MOSTLY: f32 = 0.7;
        self.share(|word| word.style.bold) > MOSTLY
    }

    pub fn is_code(&self) -> bool {
        /// A listing's keywords and line numbers may be in another face.
        const MOSTLY: f32 = 0.8;
        self.share(|word| word.style.mono) > MOSTLY
    }

    pub(super) fn heads_bibliography(&self) -> bool {
        ["references", "bibliography"]
            .iter()
            .any(|word| self.text.eq_ignore_ascii_case(word))
    }

    /// Whether it is a bare number, as of a page or a line.
    pub fn is_counter(&self) -> bool {
        const MOST_DIGITS: usize = 5;
        self.text.len() <= MOST_DIGITS && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn widest_gap(&self) -> f32 {
        self.words
            .windows(2)
            .map(|pair| pair[1].rect.left - pair[0].rect.right)
            .fold(0.0, f32::max)
    }

    /// Whether it is running text whose sentence goes on in the next line. A panel's label, "(a)
    /// …", is not.
    pub fn is_open(&self) -> bool {
        self.is_prose() && !self.text.ends_with('.') && !self.text.starts_with('(')
    }

    /// Whether it reads like running text rather than a table row, a formula or a label.
    pub fn is_prose(&self) -> bool {
        const FEWEST_WORDS: usize = 5;
        /// Justification never stretches a space this far, in ems.
        const WIDEST_SPACE: f32 = 1.4;
        let lower_case = self.text.bytes().filter(u8::is_ascii_lowercase).count();
        self.words.len() >= FEWEST_WORDS
            && lower_case * 2 > self.text.len()
            && self.widest_gap() < WIDEST_SPACE * self.size
            && !self.is_code()
    }

    /// Its first `count` words, and the rest without the stop or dash that parts them.
    pub fn split_at(&self, count: usize) -> (Line, Option<Line>) {
        let (head, tail) = self.words.split_at(count.clamp(1, self.words.len()));
        let mut head = head.to_vec();
        let mut tail = tail.to_vec();
        // "Abstract—We" is one word to the layout.
        if let Some(last) = head.last_mut()
            && let Some(dash) = self
                .word(last)
                .find(['—', ':'])
                .map(|at| last.bytes.start + at as u32)
        {
            tail.insert(
                0,
                Word {
                    bytes: dash..last.bytes.end,
                    ..last.clone()
                },
            );
            last.bytes.end = dash;
        }
        if let Some(first) = tail.first_mut() {
            first.bytes.start = first.bytes.end
                - self
                    .word(first)
                    .trim_start_matches(['.', ':', '—', '–'])
                    .len() as u32;
        }
        tail.retain(|word| !word.bytes.is_empty());
        (
            Line {
                words: head,
                ..self.clone()
            },
            (!tail.is_empty()).then(|| Line {
                words: tail,
                ..self.clone()
            }),
        )
    }

    /// Takes on the words of a line that stands to its right.
    pub(super) fn append(&mut self, other: Line) {
        if other.text.len() > self.text.len() {
            (self.size, self.baseline) = (other.size, other.baseline);
        }
        if other.rect.left - self.rect.right > WORD_GAP * self.size {
            self.text.push(' ');
        }
        let shift = self.text.len() as u32;
        self.text.push_str(&other.text);
        self.words.extend(other.words.into_iter().map(|w| Word {
            bytes: w.bytes.start + shift..w.bytes.end + shift,
            ..w
        }));
        self.rect = self.rect.union(other.rect);
    }
}
