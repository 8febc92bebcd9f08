//! A stretch of a text: what rules ask questions of, and quote.

use std::ops::Range;

use super::{Anchor, Cue, Location, Mark, Text, Token};
use crate::geometry::{Place, Rect};

#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    text: &'a Text,
    pub start: usize,
    pub end: usize,
}

impl<'a> Span<'a> {
    pub(super) fn new(text: &'a Text, bytes: Range<usize>) -> Self {
        Span {
            text,
            start: bytes.start,
            end: bytes.end.max(bytes.start),
        }
    }

    pub fn as_str(self) -> &'a str {
        &self.text.string[self.start..self.end]
    }

    pub fn lower(self) -> &'a str {
        &self.text.lower[self.start..self.end]
    }

    /// The whole text that it is part of.
    pub fn paragraph(self) -> Span<'a> {
        self.text.all()
    }

    /// A part, by byte offsets into [`Span::as_str`].
    pub fn part(self, bytes: Range<usize>) -> Span<'a> {
        Span::new(self.text, self.start + bytes.start..self.start + bytes.end)
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Span<'_>) -> Span<'a> {
        Span::new(self.text, self.start..last.end)
    }

    pub fn overlaps(self, other: Span<'_>) -> bool {
        std::ptr::eq(self.text, other.text) && self.start < other.end && other.start < self.end
    }

    fn token_indices(self) -> Range<usize> {
        self.first_index()..self.end_index()
    }

    fn first_index(self) -> usize {
        if self.start == 0 {
            return 0;
        }
        self.text
            .tokens
            .partition_point(|token| token.end as usize <= self.start)
    }

    fn end_index(self) -> usize {
        if self.end == self.text.string.len() {
            return self.text.tokens.len();
        }
        self.text
            .tokens
            .partition_point(|token| (token.start as usize) < self.end)
    }

    /// Whether a token on either side of this border between tokens is one of `words`. Hardly any is,
    /// and that is quicker to tell than where the sentence ends.
    fn has_at_border(self, index: usize, words: &[&str]) -> bool {
        [index.saturating_sub(1), index]
            .into_iter()
            .any(|index| self.text.token(index).is_some_and(|token| token.is(words)))
    }

    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> + Clone {
        self.token_indices()
            .filter_map(move |index| self.text.token(index))
    }

    /// Its tokens that may start with one of these characters. It is several times quicker than looking at each.
    pub fn tokens_opening_with(self, chars: &str) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut is_wanted = [false; 256];
        chars
            .char_indices()
            .for_each(|(at, _)| is_wanted[usize::from(chars.as_bytes()[at])] = true);
        let (tokens, bytes) = (&self.text.tokens, self.text.string.as_bytes());
        let wanted = self
            .token_indices()
            .filter(move |&index| is_wanted[usize::from(bytes[tokens[index].start as usize])]);
        wanted.filter_map(move |index| self.text.token(index))
    }

    pub fn has_byte<const N: usize>(self, bytes: [u8; N]) -> bool {
        bytes
            .into_iter()
            .any(|byte| memchr::memchr(byte, self.as_str().as_bytes()).is_some())
    }

    pub fn digit_count(self) -> usize {
        self.as_str().bytes().filter(u8::is_ascii_digit).count()
    }

    /// How many stretches between spaces it has.
    pub fn word_count(self) -> usize {
        let tokens = self
            .text
            .tokens
            .get(self.token_indices())
            .unwrap_or_default();
        let spaces = tokens.windows(2).filter(|pair| pair[0].end < pair[1].start);
        spaces.count() + usize::from(!tokens.is_empty() && self.start < self.end)
    }

    /// The matches of a word list that start within it.
    pub fn cues(self, cue: Cue) -> impl Iterator<Item = Span<'a>> {
        self.marks_if(self.text.has(cue))
            .filter(move |mark| mark.cue == cue)
            .map(move |mark| {
                Span::new(
                    self.text,
                    mark.bytes.start as usize..mark.bytes.end as usize,
                )
            })
    }

    /// Most lists match nowhere in a text, and the search can then be spared.
    fn marks_if(self, may_match: bool) -> impl Iterator<Item = &'a Mark> {
        let marks = if may_match { &self.text.marks[..] } else { &[] };
        let first = marks.partition_point(|mark| (mark.bytes.start as usize) < self.start);
        let is_within = move |mark: &&Mark| (mark.bytes.start as usize) < self.end;
        marks[first..].iter().take_while(is_within)
    }

    pub fn find(self, cue: Cue) -> Option<Span<'a>> {
        self.cues(cue).next()
    }

    pub fn has(self, cue: Cue) -> bool {
        self.find(cue).is_some()
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        let may_match = cues.iter().any(|&cue| self.text.has(cue));
        self.marks_if(may_match)
            .any(|mark| cues.contains(&mark.cue))
    }

    /// Whether one of its tokens is one of the lower-case `words`.
    pub fn has_word(self, words: &[&str]) -> bool {
        self.tokens().any(|token| token.is(words))
    }

    /// Whether the token before it, in its sentence, is one of `words`.
    pub fn follows(self, words: &[&str]) -> bool {
        self.has_at_border(self.first_index(), words) && self.before(1).has_word(words)
    }

    /// Whether the token after it, in its sentence, is one of `words`.
    pub fn precedes(self, words: &[&str]) -> bool {
        self.has_at_border(self.end_index(), words) && self.after(1).has_word(words)
    }

    /// What stands between it and a later span; empty if that is not later.
    pub fn up_to(self, later: Span<'_>) -> Span<'a> {
        Span::new(self.text, self.end..later.start)
    }

    /// Its own start, up to where a span within it starts.
    pub fn up_to_start(self, inner: Span<'_>) -> Span<'a> {
        Span::new(self.text, self.start..inner.start)
    }

    /// Whether a match of the word list overlaps it.
    pub fn is_within(self, cue: Cue) -> bool {
        self.sentence().cues(cue).any(|found| found.overlaps(self))
    }

    fn nth_sentence(self, index: usize) -> Span<'a> {
        let starts = &self.text.sentence_starts;
        let start = starts.get(index).map_or(0, |&start| start as usize);
        let end = starts
            .get(index + 1)
            .map_or(self.text.string.len(), |&end| end as usize);
        Span::new(
            self.text,
            start..start + self.text.string[start..end].trim_end().len(),
        )
    }

    fn sentence_index(self, at: usize) -> usize {
        self.text
            .sentence_starts
            .partition_point(|&start| start as usize <= at)
            .saturating_sub(1)
    }

    /// The sentence in which it starts.
    pub fn sentence(self) -> Span<'a> {
        self.nth_sentence(self.sentence_index(self.start))
    }

    /// A sentence, with the one before it if there is one.
    pub fn with_previous(self) -> Span<'a> {
        self.nth_sentence(self.sentence_index(self.start).saturating_sub(1))
            .through(self)
    }

    pub fn sentences(self) -> impl Iterator<Item = Span<'a>> {
        let indices =
            self.sentence_index(self.start)..=self.sentence_index(self.end.saturating_sub(1));
        indices.map(move |index| self.nth_sentence(index))
    }

    /// Up to `count` tokens before it, within its sentence.
    pub fn before(self, count: usize) -> Span<'a> {
        let first = self
            .text
            .tokens
            .get(self.first_index().saturating_sub(count));
        let start = first
            .map_or(self.start, |token| token.start as usize)
            .max(self.sentence().start);
        Span::new(self.text, start.min(self.start)..self.start)
    }

    /// Up to `count` tokens after it, within its sentence.
    pub fn after(self, count: usize) -> Span<'a> {
        let last = self
            .text
            .tokens
            .get(self.end_index().saturating_add(count).saturating_sub(1));
        let sentence = self.nth_sentence(self.sentence_index(self.end.saturating_sub(1)));
        Span::new(
            self.text,
            self.end
                ..last
                    .map_or(usize::MAX, |token| token.end as usize)
                    .min(sentence.end),
        )
    }

    /// Itself with up to `count` tokens on each side, within its sentence.
    pub fn around(self, count: usize) -> Span<'a> {
        self.before(count).through(self.after(count))
    }

    /// Itself with enough words around it to find it by.
    pub fn in_context(self) -> Span<'a> {
        const TOKENS: usize = 6;
        self.around(TOKENS)
    }

    /// The stretches between spaces that hold one of three bytes: a quick way to addresses and
    /// paths.
    pub fn chunks_with(self, [a, b, c]: [u8; 3]) -> impl Iterator<Item = Span<'a>> {
        let bytes = self.as_str().as_bytes();
        let mut from = 0;
        std::iter::from_fn(move || {
            let hit = from + memchr::memchr3(a, b, c, &bytes[from..])?;
            let start = bytes[..hit]
                .iter()
                .rposition(u8::is_ascii_whitespace)
                .map_or(0, |space| space + 1);
            from = bytes[hit..]
                .iter()
                .position(u8::is_ascii_whitespace)
                .map_or(bytes.len(), |space| hit + space);
            Some(self.part(start..from))
        })
    }

    /// The words on the page that it was read from.
    pub fn anchors(self) -> &'a [Anchor] {
        let anchors = &self.text.anchors;
        let first = anchors
            .partition_point(|anchor| anchor.start <= self.start)
            .saturating_sub(1);
        &anchors[first
            ..anchors
                .partition_point(|anchor| anchor.start < self.end)
                .max(first)]
    }

    /// Whether it is set in a typewriter face, as code is.
    pub fn is_code(self) -> bool {
        !self.anchors().is_empty() && self.anchors().iter().all(|anchor| anchor.style.mono)
    }

    /// The box around its words, as far as they stay in the column where they start.
    pub fn place(self) -> Option<Place> {
        /// The furthest that the next line of a paragraph lies below the last, in points.
        const NEXT_LINE: f32 = 30.0;
        let mut places = self.anchors().iter().map(|anchor| anchor.place);
        let first = places.next()?;
        let rect = places.try_fold(first.rect, |all: Rect, next| {
            let follows = next.rect.bottom >= all.top && next.rect.top <= all.bottom + NEXT_LINE;
            if next.page == first.page && follows {
                Ok(all.union(next.rect))
            } else {
                Err(all)
            }
        });
        Some(Place {
            page: first.page,
            rect: rect.unwrap_or_else(|so_far| so_far),
        })
    }

    /// Where to show it.
    pub fn location(self) -> Location {
        match &self.text.home {
            Location::Member { path, line } => {
                let above = self.text.string[..self.start].matches('\n').count();
                Location::Member {
                    path: path.clone(),
                    line: line + above,
                }
            }
            // Text that was cropped out of a figure is shown at the figure, not where it would lie.
            home @ Location::Box(_) => home.clone(),
            home => self.place().map_or_else(|| home.clone(), Location::Box),
        }
    }

    pub fn page(self) -> Option<usize> {
        self.anchors().first().map(|anchor| anchor.place.page)
    }
}

impl<'a> Token<'a> {
    pub fn span(self) -> Span<'a> {
        Span::new(self.text, self.start..self.end)
    }
}
