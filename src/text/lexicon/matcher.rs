//! Finds a table's phrases in a text, in one pass over its tokens.

use std::ops::Range;

use super::table::{self, ANY_OPENING, Choice, Head, Opening, Slot, Table, WILD_BUCKETS};
use crate::text::{Text, Token};

pub struct Matcher<'a> {
    table: &'a Table,
    text: &'a Text,
    /// Those of its tokens.
    openings: Vec<Opening>,
    leads: Vec<u32>,
}

fn part<'a, T>(list: &'a [T], range: &Range<u32>) -> &'a [T] {
    &list[range.start as usize..range.end as usize]
}

impl<'a> Matcher<'a> {
    pub fn new(table: &'a Table, text: &'a Text) -> Matcher<'a> {
        let words = text
            .tokens
            .iter()
            .map(|bytes| part(text.lower.as_bytes(), bytes));
        Matcher {
            table,
            text,
            openings: words.clone().map(table::opening).collect(),
            leads: words.map(table::lead).collect(),
        }
    }

    /// Hands `found` the list and the bytes of each match, from the left.
    pub fn each(&self, mut found: impl FnMut(u16, Range<u32>)) {
        let word_buckets = self.table.buckets.len() - 1 - WILD_BUCKETS;
        for (at, &opening) in self.openings.iter().enumerate() {
            let buckets = [
                table::bucket_of(self.word(at), word_buckets),
                opening.into(),
                ANY_OPENING.into(),
            ];
            for bucket in buckets {
                for head in self
                    .heads_in(bucket)
                    .iter()
                    .filter(|head| self.fits(&head.choice, at))
                {
                    for phrase in part(&self.table.phrases, &head.phrases) {
                        if let Some(last) = self.follow(part(&self.table.slots, &phrase.slots), at)
                        {
                            found(
                                phrase.list,
                                self.text.tokens[at].start..self.text.tokens[last].end,
                            );
                        }
                    }
                }
            }
        }
    }

    fn heads_in(&self, bucket: usize) -> &[Head] {
        let starts = &self.table.buckets;
        part(&self.table.heads, &(starts[bucket]..starts[bucket + 1]))
    }

    /// In lower case.
    fn word(&self, at: usize) -> &[u8] {
        part(self.text.lower.as_bytes(), &self.text.tokens[at])
    }

    /// Matches `slots` against the tokens after `last`, and returns the last token taken.
    #[inline]
    fn follow(&self, slots: &[Slot], mut last: usize) -> Option<usize> {
        let Some((slot, rest)) = slots.split_first() else {
            return Some(last);
        };
        let furthest = last + usize::from(slot.gap);
        loop {
            let next = if self.is(last + 1, b'-') {
                last + 2
            } else {
                last + 1
            };
            let end = self
                .fills(slot, next)
                .then(|| self.follow(rest, next))
                .flatten();
            let end = end.or_else(|| slot.is_optional.then(|| self.follow(rest, last)).flatten());
            if end.is_some() || last == furthest || !self.sentence_goes_on(last + 1) {
                return end;
            }
            last += 1;
        }
    }

    #[inline]
    fn is(&self, at: usize, sign: u8) -> bool {
        self.openings.get(at) == Some(&sign.into()) && self.word(at) == [sign]
    }

    fn sentence_goes_on(&self, at: usize) -> bool {
        let is_last = |token: Token<'_>| token.span().sentence().end == token.end;
        let is_stop = self.is(at, b'.') || self.is(at, b'?');
        at < self.openings.len() && !(is_stop && self.text.token(at).is_some_and(is_last))
    }

    #[inline]
    fn fills(&self, slot: &Slot, at: usize) -> bool {
        let may_fill = |&own: &Opening| slot.openings & table::as_set(own) != 0;
        self.openings.get(at).is_some_and(may_fill)
            && part(&self.table.choices, &slot.choices)
                .iter()
                .any(|choice| self.fits(choice, at))
    }

    #[inline(always)]
    fn fits(&self, choice: &Choice, at: usize) -> bool {
        self.leads[at] & choice.mask == choice.lead && self.is_spelt(&choice.spelling, at)
    }

    #[inline(never)]
    fn is_spelt(&self, spelling: &Range<u32>, at: usize) -> bool {
        let has_case = |test: fn(Token<'_>) -> bool| self.text.token(at).is_some_and(test);
        match part(self.table.spellings.as_bytes(), spelling) {
            [b'^', word @ ..] => {
                glob(word, self.word(at)) && has_case(|token| token.is_capitalised())
            }
            [b'!', word @ ..] if !word.is_empty() => {
                glob(word, self.word(at))
                    && has_case(|token| !token.as_str().contains(char::is_lowercase))
            }
            word => glob(word, self.word(at)),
        }
    }
}

/// `#` stands for a number, and a final `*` for anything.
fn glob(mut pattern: &[u8], mut word: &[u8]) -> bool {
    loop {
        (pattern, word) = match (pattern, word) {
            ([], []) | ([b'*'], _) => return true,
            ([b'#', rest @ ..], [b'0'..=b'9', ..]) => (
                rest,
                &word[word
                    .iter()
                    .take_while(|&&b| b.is_ascii_digit() || b == b'.' || b == b',')
                    .count()..],
            ),
            ([a, pattern @ ..], [b, word @ ..]) if a == b => (pattern, word),
            _ => return false,
        }
    }
}
