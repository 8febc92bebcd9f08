//! One cell, and the number in it.

use crate::geometry::Rect;
use crate::layout::{Line, Word};
use crate::text::quantity::{self, Number, Unit};

/// Type under this share of its line's size is a mark or a spread beside the number.
const SMALL: f32 = 0.85;

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub rect: Rect,
    pub bold: bool,
    pub italic: bool,
    /// Where its first small print starts, in bytes.
    small_from: Option<usize>,
    /// Each word after a space: its first byte and its box.
    pub(super) words: Vec<(usize, Rect)>,
}

/// What a cell measures: its leading number, and the unit that the cell itself gives.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub number: Number,
    pub unit: Unit,
}

impl Cell {
    pub(super) fn new(text: &str, word: &Word) -> Cell {
        Cell {
            text: text.to_owned(),
            rect: word.rect,
            bold: word.style.bold,
            italic: word.style.italic,
            small_from: None,
            words: vec![(0, word.rect)],
        }
    }

    /// Takes on the next word of its line.
    pub(super) fn push(&mut self, line: &Line, word: &Word) {
        /// In ems.
        const SPACE: f32 = 0.13;
        let (text, has_number) = (line.word(word), self.text.contains(char::is_numeric));
        let turns_small = has_number && word.size < SMALL * line.size && self.small_from.is_none();
        if turns_small {
            self.small_from = Some(self.text.len());
        }
        // A sign or an arrow is seldom set in the number's face.
        if !self.text.contains(char::is_alphanumeric) {
            (self.bold, self.italic) = (word.style.bold, word.style.italic);
        }
        if turns_small || word.rect.left - self.rect.right > SPACE * line.size {
            self.text.push(' ');
            self.words.push((self.text.len(), word.rect));
        } else if let Some((_, last)) = self.words.last_mut() {
            *last = last.union(word.rect);
        }
        self.text.push_str(text);
        self.rect = self.rect.union(word.rect);
    }

    /// Takes on another line of itself.
    pub(super) fn absorb(&mut self, other: Cell) {
        if other.rect.bottom < self.rect.centre_y() {
            let below = std::mem::replace(self, other);
            return self.absorb(below);
        }
        if !self.text.ends_with('-') {
            self.text.push(' ');
        }
        self.text.push_str(&other.text);
        self.rect = self.rect.union(other.rect);
    }

    pub fn value(&self) -> Option<Value> {
        let large = &self.text[..self.small_from.unwrap_or(self.text.len())];
        let text = large.trim_start_matches(['+', '∼', '~', '≈', '$', ' ', '↑', '↓']);
        let (sign, text) = text
            .strip_prefix(['-', '−'])
            .map_or((1.0, text), |rest| (-1.0, rest));
        let is_of_number = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
        let (digits, rest) = text.split_at(text.find(|c| !is_of_number(c)).unwrap_or(text.len()));
        let number = Number::parse(digits)?;
        // The unit may follow the spread: "12 ± 1 ms".
        let rest = rest.trim_start().strip_prefix('±').map_or(rest, |spread| {
            spread.trim_start_matches(|c| is_of_number(c) || c == ' ')
        });
        let mut words = rest
            .trim_start()
            .split([' ', '±', '(', '[', '†', '*', '∗', '‡', '↑', '↓']);
        let word = words.next().unwrap_or_default();
        let unit = quantity::named_or_multiple(word);
        let number = Number {
            value: sign * number.value,
            ..number
        };
        // "70B Llama" is a name.
        let is_name = matches!(unit, Unit::Count(_))
            && words.any(|next| next.starts_with(char::is_uppercase));
        (word.is_empty() || unit != Unit::None && !is_name).then_some(Value { number, unit })
    }

    /// Whether it holds two numbers with only a space between them, and so is two cells.
    pub(super) fn is_two_numbers(&self) -> bool {
        let large = &self.text[..self.small_from.unwrap_or(self.text.len())];
        let is_decimal = |word: &str| word.contains('.') && Number::parse(word).is_some();
        large.split(' ').count() > 1 && large.split(' ').all(is_decimal)
    }
}
