//! The word lists of `checks/words`, matched in one pass over a text. `checks/README.md` gives
//! their syntax.
//!
//! Hundreds of regular expressions would take longer to compile than a paper takes to audit.

mod matcher;
mod table;

use std::borrow::Cow;

use super::{Mark, Text, token};
use matcher::Matcher;
use table::{Choice, Head, Phrase, Slot, Table};

include!(concat!(env!("OUT_DIR"), "/cues.rs"));

impl Cue {
    pub const COUNT: usize = LISTS.len();
    /// The list's entries as written, for lists of hosts and names that are looked up rather than
    /// matched.
    pub fn entries(self) -> &'static [&'static str] {
        LISTS[self as usize].2
    }

    pub fn holds(self, entry: &str) -> bool {
        self.entries().contains(&entry)
    }
}

/// The word lists, with what the user has added to them.
#[derive(Default)]
pub struct Lexicon {
    added: Option<Table>,
}

impl Lexicon {
    /// With a user's terms, which are plain text and no patterns.
    pub fn with_terms(terms: &[(Cue, String)]) -> Lexicon {
        let phrases: Vec<_> = terms
            .iter()
            .map(|(cue, term)| (*cue as u16, as_phrase(term)))
            .collect();
        let phrases = phrases.iter().filter(|(_, phrase)| !phrase.is_empty());
        Lexicon {
            added: (!terms.is_empty())
                .then(|| Table::of(phrases.map(|(list, phrase)| (*list, phrase.as_str())))),
        }
    }

    /// The longest match of each list at each token, from the left.
    pub(super) fn marks(&self, text: &Text) -> Vec<Mark> {
        let mut marks: Vec<Mark> = Vec::new();
        let mut mark = |list: u16, bytes: std::ops::Range<u32>| {
            let cue = LISTS[usize::from(list)].0;
            let mut here = marks
                .iter_mut()
                .rev()
                .take_while(|mark| mark.bytes.start == bytes.start);
            match here.find(|mark| mark.cue == cue) {
                Some(mark) => mark.bytes.end = mark.bytes.end.max(bytes.end),
                None => marks.push(Mark { cue, bytes }),
            }
        };
        Matcher::new(&BUILT_IN, text).each(&mut mark);
        if let Some(added) = &self.added {
            Matcher::new(added, text).each(&mut mark);
            marks.sort_by_key(|mark| {
                (
                    mark.bytes.start,
                    mark.cue,
                    std::cmp::Reverse(mark.bytes.end),
                )
            });
            marks.dedup_by_key(|mark| (mark.bytes.start, mark.cue));
        }
        marks
    }
}

fn as_phrase(term: &str) -> String {
    let term = term.to_ascii_lowercase();
    let words = token::split(&term)
        .into_iter()
        .map(|bytes| &term[bytes.start as usize..bytes.end as usize]);
    let words: Vec<&str> = words
        .filter(|word| !["-", "|", "*", "#", "?", "^", "!"].contains(word))
        .collect();
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(phrase: &str, string: &str) -> Option<String> {
        let mut found = None;
        Matcher::new(&Table::of([(0, phrase)]), &crate::text::sample(string))
            .each(|_, bytes| _ = found.get_or_insert(bytes));
        found.map(|bytes| string[bytes.start as usize..bytes.end as usize].to_owned())
    }

    #[test]
    fn phrases_have_choices_gaps_and_wildcards() {
        assert_eq!(
            matched(
                "our own? code|data .. releas*",
                "Our code will be released."
            )
            .unwrap(),
            "Our code will be released"
        );
        assert_eq!(matched("h# #? gb", "an H100-80GB").unwrap(), "H100-80GB");
        assert_eq!(
            matched("our .. code", "It is our aim. The code runs."),
            None
        );
        assert_eq!(matched("!todo", "Todo"), None);
    }

    #[test]
    fn no_built_in_phrase_is_unmatchable() {
        for (_, name, phrases) in &LISTS {
            for phrase in *phrases {
                let first = phrase.split(' ').next().unwrap();
                assert!(
                    !phrase.contains(char::is_uppercase),
                    "[{name}] {phrase}: write it in lower case"
                );
                assert!(
                    !phrase.contains("  ") && !phrase.contains("||"),
                    "[{name}] {phrase}: an empty slot"
                );
                assert!(
                    !first.ends_with('?')
                        && !first.starts_with('*')
                        && !["^*", ".."].contains(&first),
                    "[{name}] {phrase}: needs a first word"
                );
                let unfilled = phrase
                    .split('$')
                    .skip(1)
                    .any(|after| after.starts_with(char::is_alphabetic));
                assert!(!unfilled, "[{name}] {phrase}: an unknown $name");
            }
        }
    }

    #[test]
    fn a_users_term_is_matched_however_it_is_hyphenated() {
        let lexicon = Lexicon::with_terms(&[(Cue::Hardware, "Quill-9 Max".into())]);
        assert!(Text::unplaced("on a QUILL 9-max", &lexicon).has(Cue::Hardware));
    }
}
