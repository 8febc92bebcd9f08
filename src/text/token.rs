//! Words, numbers and single signs.

use std::ops::Range;

use super::Text;

/// A run of letters and digits, a number, or one other character. A number ends where its unit
/// starts: `12ms` is two.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub(super) text: &'a Text,
    index: usize,
    pub start: usize,
    pub end: usize,
}

impl<'a> Token<'a> {
    pub(super) fn new(text: &'a Text, index: usize, bytes: Range<usize>) -> Self {
        Token {
            text,
            index,
            start: bytes.start,
            end: bytes.end,
        }
    }

    pub fn as_str(self) -> &'a str {
        &self.text.string[self.start..self.end]
    }

    pub fn lower(self) -> &'a str {
        &self.text.lower[self.start..self.end]
    }

    pub fn next(self) -> Option<Token<'a>> {
        self.text.token(self.index + 1)
    }

    pub fn previous(self) -> Option<Token<'a>> {
        self.text.token(self.index.checked_sub(1)?)
    }

    /// Whether it is one of the lower-case `words`.
    #[inline]
    pub fn is(self, words: &[&str]) -> bool {
        // Nearly all differ in their first byte, which is quicker to compare than the whole.
        let own = &self.text.lower.as_bytes()[self.start..self.end];
        words
            .iter()
            .map(|word| word.as_bytes())
            .any(|word| word.first() == own.first() && word == own)
    }

    /// The next token, if it is one of `words`.
    pub fn then(self, words: &[&str]) -> Option<Token<'a>> {
        self.next().filter(|next| next.is(words))
    }

    /// The token before, if it is one of `words`.
    pub fn follows(self, words: &[&str]) -> Option<Token<'a>> {
        self.previous().filter(|previous| previous.is(words))
    }

    /// The tokens after it, to the end of the text.
    pub fn following(self) -> impl Iterator<Item = Token<'a>> + Clone {
        std::iter::successors(self.next(), |token| token.next())
    }

    /// Whether one of the next `count` tokens is the same, in any case.
    pub fn recurs_within(self, count: usize) -> bool {
        let lower = self.text.lower.as_bytes();
        let own = &lower[self.start..self.end];
        let mut later = self.text.tokens[self.index + 1..].iter().take(count);
        later.any(|bytes| {
            bytes.len() == own.len()
                && lower[bytes.start as usize] == own[0]
                && &lower[bytes.start as usize..bytes.end as usize] == own
        })
    }

    /// Whether no space stands between it and the token before.
    pub fn is_glued(self) -> bool {
        self.previous()
            .is_some_and(|previous| previous.end == self.start)
    }

    pub fn is_number(self) -> bool {
        self.text.string.as_bytes()[self.start].is_ascii_digit()
    }

    #[inline]
    pub fn is_word(self) -> bool {
        self.opens_with(u8::is_ascii_alphabetic, char::is_alphabetic)
    }

    #[inline]
    pub fn is_capitalised(self) -> bool {
        self.opens_with(u8::is_ascii_uppercase, char::is_uppercase)
    }

    #[inline]
    fn opens_with(self, in_ascii: fn(&u8) -> bool, otherwise: fn(char) -> bool) -> bool {
        let first = &self.text.string.as_bytes()[self.start];
        if first.is_ascii() {
            in_ascii(first)
        } else {
            self.as_str().starts_with(otherwise)
        }
    }

    pub fn is_year(self) -> bool {
        self.end - self.start == 4
            && self
                .as_str()
                .parse()
                .is_ok_and(|year: u16| (1900..2100).contains(&year))
    }
}

pub(super) fn split(string: &str) -> Vec<Range<u32>> {
    let bytes = string.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut tokens = Vec::with_capacity(bytes.len() / 5 + 1);
    let mut at = 0;
    while let Some(first) = string[at..].chars().next() {
        let start = at;
        at += first.len_utf8();
        if first.is_whitespace() {
            continue;
        } else if first.is_ascii_digit() {
            let groups_thousands =
                |at| bytes[at] == b',' && (1..=3).all(|i| digit(at + i)) && !digit(at + 4);
            while at < bytes.len()
                && (digit(at) || bytes[at] == b'.' && digit(at + 1) || groups_thousands(at))
            {
                at += 1;
            }
        } else if first == 'x'
            && start > 0
            && digit(start - 1)
            && !bytes.get(at).is_some_and(u8::is_ascii_lowercase)
        {
            // The times sign of `8xA100`.
        } else if first.is_alphabetic() {
            at += bytes[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric())
                .count();
            if bytes.get(at).is_some_and(|byte| !byte.is_ascii()) {
                at += string[at..]
                    .chars()
                    .take_while(|c| c.is_alphanumeric())
                    .map(char::len_utf8)
                    .sum::<usize>();
            }
        }
        tokens.push(start as u32..at as u32);
    }
    tokens
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_part_from_their_units() {
        let text = crate::text::sample("8xA100, 1,200.5ms Llama-3 2.3× café [1,2].");
        let tokens: Vec<_> = text.all().tokens().map(|token| token.as_str()).collect();
        assert_eq!(
            tokens.join(" "),
            "8 x A100 , 1,200.5 ms Llama - 3 2.3 × café [ 1 , 2 ] ."
        );
    }
}
