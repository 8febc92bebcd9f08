//! The changes of text that the author asked for, kept out of other words and of encoded data.

use std::io;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};

/// A change to a supplement's text files and names that the author asked for.
#[derive(Clone, Debug)]
pub struct Replacement {
    old: String,
    new: String,
}

impl Replacement {
    /// What is to be replaced.
    pub fn old(&self) -> &str {
        &self.old
    }

    /// `None` if `old` is empty.
    pub fn new(old: &str, new: &str) -> Option<Replacement> {
        (!old.is_empty()).then(|| Replacement {
            old: old.to_owned(),
            new: new.to_owned(),
        })
    }
}

pub struct Replacer<'a> {
    olds: AhoCorasick,
    replacements: &'a [Replacement],
}

impl Replacer<'_> {
    pub fn new(replacements: &[Replacement]) -> io::Result<Replacer<'_>> {
        let olds = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(replacements.iter().map(|each| &each.old));
        Ok(Replacer {
            olds: olds.map_err(io::Error::other)?,
            replacements,
        })
    }

    pub fn is_idle(&self) -> bool {
        self.replacements.is_empty()
    }

    /// Where a piece of a long text may end, so that no name is cut, nor the word or the encoded data
    /// that it stands in.
    pub fn safe_cut(&self, text: &[u8]) -> usize {
        let is_in_a_name = |byte| {
            self.replacements
                .iter()
                .any(|each| each.old.as_bytes().contains(byte))
        };
        let parts = |byte| !is_base64(byte) && *byte != b'\\' && !is_in_a_name(byte);
        if let Some(at) = text.iter().rposition(parts) {
            return at + 1;
        }
        // A name that starts any earlier is whole.
        let clear = text.len().saturating_sub(self.olds.max_pattern_len());
        self.olds
            .find_iter(text)
            .last()
            .map_or(clear, |last| last.end().max(clear))
    }

    pub fn in_name(&self, name: &str) -> String {
        self.in_text(name.as_bytes())
            .map_or(name.to_owned(), |new| {
                String::from_utf8_lossy(&new).into_owned()
            })
    }

    /// Of a text file's content, in UTF-16 or in any encoding that extends ASCII. `None` if nothing changes.
    pub fn in_file(&self, text: &[u8], is_utf16: bool) -> Option<Vec<u8>> {
        if !is_utf16 {
            return self.in_text(text);
        }
        let (units, []) = text.as_chunks::<2>() else {
            return None;
        };
        let narrow: Result<String, _> =
            char::decode_utf16(units.iter().copied().map(u16::from_le_bytes)).collect();
        let new = String::from_utf8(self.in_text(narrow.ok()?.as_bytes())?).ok()?;
        Some(new.encode_utf16().flat_map(u16::to_le_bytes).collect())
    }

    fn in_text(&self, text: &[u8]) -> Option<Vec<u8>> {
        let (mut new, mut done) = (Vec::new(), 0);
        for found in self.olds.find_iter(text) {
            if is_in_word(text, found.range()) || is_in_base64(text, found.range()) {
                continue;
            }
            // Doubling would take twice a long line's size again.
            let room = text.len() - done + self.replacements[found.pattern()].new.len();
            if new.capacity() - new.len() < room {
                new.reserve_exact(room + room / 8);
            }
            new.extend_from_slice(&text[done..found.start()]);
            new.extend_from_slice(self.replacements[found.pattern()].new.as_bytes());
            done = found.end();
        }
        (done > 0).then(|| {
            new.extend_from_slice(&text[done..]);
            new
        })
    }
}

/// A short name is part of other words by chance: `lin` of `linear`. It may have a number after it.
fn is_in_word(text: &[u8], old: Range<usize>) -> bool {
    const UNMISTAKABLE: usize = 6;
    let (before, name, after) = (&text[..old.start], &text[old.clone()], &text[old.end..]);
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    let follows_escape = before.ends_with(b"\\n") || before.ends_with(b"\\t");
    let continues_word = is_letter(name.first()) && is_letter(before.last()) && !follows_escape;
    let goes_on =
        is_letter(name.last()) && is_letter(after.iter().find(|byte| !byte.is_ascii_digit()));
    name.len() < UNMISTAKABLE && (continues_word || goes_on)
}

/// A path has the same alphabet, but is shorter, or has far fewer capitals.
fn is_in_base64(text: &[u8], old: Range<usize>) -> bool {
    /// In characters: a wrapped line of Base64, and a run that no path reaches without a dot or a dash.
    const LINE: usize = 60;
    const UNMISTAKABLE: usize = 256;
    /// One character in so many is a capital: 2.5 in random data.
    const CAPITALS: usize = 4;
    let before = text[..old.start]
        .iter()
        .rev()
        .take(UNMISTAKABLE)
        .take_while(|byte| is_base64(byte));
    let run = before.chain(
        text[old.start..]
            .iter()
            .take(UNMISTAKABLE)
            .take_while(|byte| is_base64(byte)),
    );
    let length = run.clone().count();
    length >= UNMISTAKABLE
        || length >= LINE
            && run.filter(|byte| byte.is_ascii_uppercase()).count() * CAPITALS >= length
}

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/".contains(byte)
}
