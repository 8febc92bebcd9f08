//! Phrases, filed for matching. The build script makes the table of the word lists, so that no audit
//! pays for that, and writes it out by `Debug`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

/// How many tokens `..` and `...` may skip.
const SHORT_GAP: u8 = 4;
const LONG_GAP: u8 = 12;

/// A hash of a word's first two bytes, with all numbers alike.
pub type Opening = u16;
/// A rough set of them. Nearly every failing match is settled by it.
pub type Openings = u128;
const OPENINGS: usize = 1024;
/// That of a choice whose words have several.
pub const ANY_OPENING: Opening = OPENINGS as Opening;

/// Each range is of indices into another of its lists.
#[derive(Clone, Default)]
pub struct Table {
    pub spellings: Cow<'static, str>,
    /// Where each bucket of `heads` starts. First come those with a wildcard, by their opening, and
    /// then the others, by [`bucket_of`].
    pub buckets: Cow<'static, [u32]>,
    pub heads: Cow<'static, [Head]>,
    pub phrases: Cow<'static, [Phrase]>,
    pub slots: Cow<'static, [Slot]>,
    pub choices: Cow<'static, [Choice]>,
}

/// A first word, and the phrases that it opens.
#[derive(Clone, Debug)]
pub struct Head {
    pub choice: Choice,
    pub phrases: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub list: u16,
    /// Those after its first word.
    pub slots: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    /// So many tokens may be skipped before it.
    pub gap: u8,
    pub is_optional: bool,
    /// Those of all its choices.
    pub openings: Openings,
    pub choices: Range<u32>,
}

/// A word or pattern that a token may match.
#[derive(Clone, Debug)]
pub struct Choice {
    pub spelling: Range<u32>,
    /// The [`lead`] of every word that fits, as far as the mask goes.
    pub lead: u32,
    pub mask: u32,
}

/// A word's first four bytes, with zeros for those that it lacks.
pub fn lead(word: &[u8]) -> u32 {
    word.iter()
        .take(4)
        .rev()
        .fold(0, |lead, &byte| lead << 8 | u32::from(byte))
}

pub fn opening(word: &[u8]) -> Opening {
    let plain = |byte: u8| usize::from(if byte.is_ascii_digit() { b'#' } else { byte });
    let hash = match *word {
        [] | [b'0'..=b'9' | b'#', ..] => 0,
        [only] => plain(only),
        [first, second, ..] => 29 * plain(first) + plain(second),
    };
    (hash % OPENINGS) as Opening
}

pub fn as_set(opening: Opening) -> Openings {
    1 << (u32::from(opening) % Openings::BITS)
}

/// `words` is the number of buckets for whole words, a power of two.
pub fn bucket_of(word: &[u8], words: usize) -> usize {
    WILD_BUCKETS + (xxhash_rust::xxh3::xxh3_64(word) as usize & (words - 1))
}

pub const WILD_BUCKETS: usize = OPENINGS + 1;

fn without_case_sign(choice: &str) -> &str {
    let bare = choice.strip_prefix(['^', '!']);
    bare.filter(|bare| !bare.is_empty()).unwrap_or(choice)
}

fn opening_of_choice(choice: &str) -> Opening {
    let bare = without_case_sign(choice);
    let is_open = matches!(bare.as_bytes(), [b'*'] | [_, b'*']) && bare != "#*";
    if is_open {
        ANY_OPENING
    } else {
        opening(bare.as_bytes())
    }
}

impl Table {
    /// Of phrases, each with the index of its list.
    pub fn of<'a>(phrases: impl IntoIterator<Item = (u16, &'a str)>) -> Table {
        let mut table = Table::default();
        let mut known_slots = BTreeMap::new();
        let mut by_head: BTreeMap<&str, Vec<Phrase>> = BTreeMap::new();
        for (list, written) in phrases {
            let (first, rest) = written.split_once(' ').unwrap_or((written, ""));
            let slots = table.add_slots(rest, &mut known_slots);
            for head in first.split('|') {
                by_head.entry(head).or_default().push(Phrase {
                    list,
                    slots: slots.clone(),
                });
            }
        }
        table.file(by_head);
        table
    }

    /// `known` has the choices of the slots so far, since many phrases share them.
    fn add_slots<'a>(
        &mut self,
        written: &'a str,
        known: &mut BTreeMap<&'a str, Range<u32>>,
    ) -> Range<u32> {
        let (mut slots, mut gap) = (Vec::new(), 0);
        for word in written.split_terminator(' ') {
            match word {
                ".." => gap += SHORT_GAP,
                "..." => gap += LONG_GAP,
                _ => {
                    let bare = word.strip_suffix('?').unwrap_or(word);
                    let set = |own| {
                        if own == ANY_OPENING {
                            Openings::MAX
                        } else {
                            as_set(own)
                        }
                    };
                    slots.push(Slot {
                        gap: std::mem::take(&mut gap),
                        is_optional: bare != word,
                        openings: bare
                            .split('|')
                            .map(opening_of_choice)
                            .map(set)
                            .fold(0, |all, own| all | own),
                        choices: known
                            .entry(bare)
                            .or_insert_with(|| self.add_choices(bare))
                            .clone(),
                    });
                }
            }
        }
        append(self.slots.to_mut(), slots)
    }

    fn add_choices(&mut self, written: &str) -> Range<u32> {
        let choices = written
            .split('|')
            .map(|choice| self.add_choice(choice))
            .collect();
        append(self.choices.to_mut(), choices)
    }

    fn add_choice(&mut self, written: &str) -> Choice {
        let start = self.spellings.len() as u32;
        self.spellings.to_mut().push_str(written);
        let bare = without_case_sign(written);
        let fixed = bare.find(['*', '#']).unwrap_or(4).min(4);
        let mask = lead(&[u8::MAX; 4][..fixed]);
        Choice {
            spelling: start..self.spellings.len() as u32,
            lead: lead(bare.as_bytes()) & mask,
            mask,
        }
    }

    fn file(&mut self, by_head: BTreeMap<&str, Vec<Phrase>>) {
        let words = (2 * by_head.len()).next_power_of_two();
        let mut buckets = vec![Vec::new(); WILD_BUCKETS + words];
        for (head, phrases) in by_head {
            let bucket = if head.contains(['*', '#']) {
                opening_of_choice(head).into()
            } else {
                bucket_of(without_case_sign(head).as_bytes(), words)
            };
            buckets[bucket].push(Head {
                choice: self.add_choice(head),
                phrases: append(self.phrases.to_mut(), phrases),
            });
        }
        self.buckets.to_mut().push(0);
        for heads in buckets {
            let end = append(self.heads.to_mut(), heads).end;
            self.buckets.to_mut().push(end);
        }
    }
}

fn append<T>(list: &mut Vec<T>, items: Vec<T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}
