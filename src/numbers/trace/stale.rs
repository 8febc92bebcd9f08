//! Results that changed between two builds, and the places that still have the old value.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Amount, Datum, Statement, Trace};
use crate::paper::{ExhibitKind, Float};
use crate::text::quantity::Number;
use crate::text::{Cue, Span, likeness, words};

/// A build's numbers without its words, which are hashed. Baselines store it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    tables: Vec<KeptTable>,
    /// By the words around each.
    results: BTreeMap<Key, Number>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct KeptTable {
    number: String,
    caption: BTreeSet<Key>,
    /// By the labels of each one's row and column.
    cells: BTreeMap<Key, Number>,
}

type Key = u32;

fn key(text: &str) -> Key {
    xxh3_64(text.as_bytes()) as Key
}

pub struct Change {
    /// "Table 2", "the abstract".
    pub home: String,
    /// The row and column, where they are known.
    pub name: Option<String>,
    pub old: Amount,
    pub new: Amount,
    pub page: Option<usize>,
}

impl<'a> Trace<'a> {
    pub fn snapshot(&self) -> Snapshot {
        let keep = |cells: Named<'_, '_>| KeptTable {
            number: cells[0].1.float.exhibit.number.clone(),
            caption: caption_words(cells[0].1.float),
            cells: cells
                .iter()
                .map(|(name, datum)| (*name, datum.amount.number))
                .collect(),
        };
        Snapshot {
            tables: by_exhibit(self).into_iter().map(keep).collect(),
            results: by_words(self)
                .map(|(words, statement)| (words, statement.amount().number))
                .collect(),
        }
    }

    /// Each cell that has another value than in `old`.
    pub fn changed_cells(&self, old: &Snapshot) -> Vec<(Change, &Datum<'a>)> {
        let mut holders: Holders = FxHashMap::default();
        for (at, table) in old.tables.iter().enumerate() {
            for (name, number) in &table.cells {
                holders
                    .entry((*name, number.value.to_bits()))
                    .or_default()
                    .push(at);
            }
        }
        let mut changes = Vec::new();
        let tables = by_exhibit(self);
        let claims: Vec<_> = tables
            .iter()
            .map(|cells| predecessor(cells, &old.tables, &holders))
            .collect();
        for (cells, &claim) in tables.iter().zip(&claims) {
            // A new table may repeat some cells of an old one that is still there.
            let is_best = |&(at, likeness): &(usize, f32)| {
                claims
                    .iter()
                    .flatten()
                    .all(|rival| rival.0 != at || rival.1 <= likeness)
            };
            let Some(earlier) = claim.filter(is_best).map(|(at, _)| &old.tables[at]) else {
                continue;
            };
            changes.extend(cells.iter().filter_map(|(name, datum)| {
                let old = replaced(*earlier.cells.get(name)?, datum.amount)?;
                let change = Change {
                    home: datum.float.exhibit.label(),
                    name: datum.name(),
                    old,
                    new: datum.amount,
                    page: Some(datum.place.page),
                };
                Some((change, *datum))
            }));
        }
        changes
    }

    /// Each result that has another value than in `old`, between the very same words.
    pub fn changed_results(&self, old: &Snapshot) -> Vec<Change> {
        let change = |(words, statement): (Key, &Statement<'_>)| {
            let old = replaced(*old.results.get(&words)?, statement.amount())?;
            Some(Change {
                home: statement.home(),
                name: None,
                old,
                new: statement.amount(),
                page: statement.span().page(),
            })
        };
        by_words(self).filter_map(change).collect()
    }
    /// The statements that still have a change's old value. A value that some cell has may be that cell's,
    /// and a sentence that has the new value too speaks of both.
    pub fn still_saying<'t>(&'t self, change: &Change) -> Vec<&'t Statement<'a>> {
        let is_exactly = |wanted: Amount, found: Amount| {
            wanted.digits() == found.digits() && wanted.is_said_by(found)
        };
        if !change.old.is_telling()
            || self
                .data_of(change.old)
                .any(|datum| datum.cell.is_some() && is_exactly(change.old, datum.amount))
        {
            return Vec::new();
        }
        let has_old = |statement: &&Statement<'_>| {
            Amount::all_of(&statement.quantity).any(|own| {
                is_exactly(change.old, own)
                    || own.is_telling() && own.is_said_by(change.old) && !own.is_said_by(change.new)
            })
        };
        let has_new = |statement: &&Statement<'_>| {
            self.statements_of(change.new).any(|new| {
                new.span().sentence().overlaps(statement.span())
                    && is_exactly(change.new, new.amount())
            })
        };
        let all = self.statements_near(change.old, 0.0);
        all.filter(has_old)
            .filter(|statement| {
                !has_new(statement) && !statement.span().before(2).has(Cue::PointerLabel)
            })
            .collect()
    }
}

/// The old value, unless the new one says the same.
fn replaced(number: Number, new: Amount) -> Option<Amount> {
    let old = Amount { number, ..new };
    (!old.is_said_by(new) && !new.is_said_by(old)).then_some(old)
}

/// An exhibit's numbers, each with a hash of its row's and column's labels.
type Named<'t, 'a> = Vec<(Key, &'t Datum<'a>)>;
/// Which old tables have a cell, by its name and its value.
type Holders = FxHashMap<(Key, u64), Vec<usize>>;

fn by_exhibit<'t, 'a>(trace: &'t Trace<'a>) -> Vec<Named<'t, 'a>> {
    let named = |data: &'t [Datum<'a>]| {
        let mut seen: FxHashMap<String, usize> = FxHashMap::default();
        let mut name = |datum: &Datum<'_>| {
            let label = datum
                .name()
                .map_or(String::new(), |name| words::fold(&name));
            // Rows may share a label, and a table that was not read has none. Order then tells.
            let count = seen
                .entry(label.clone())
                .and_modify(|count| *count += 1)
                .or_default();
            key(&format!("{label} {count}"))
        };
        // Where only order tells, one number more would shift all the rest.
        let unnamed = data.iter().filter(|datum| datum.cell.is_none()).count() as Key;
        data.iter()
            .map(|datum| {
                (
                    name(datum) ^ if datum.cell.is_none() { unnamed } else { 0 },
                    datum,
                )
            })
            .collect()
    };
    let is_table = |data: &&[Datum<'_>]| data[0].float.exhibit.kind == ExhibitKind::Table;
    trace
        .data
        .chunk_by(|a, b| std::ptr::eq(a.float, b.float))
        .filter(is_table)
        .map(named)
        .collect()
}

fn words_around(number: Span<'_>) -> String {
    /// In tokens.
    const NEAR: usize = 7;
    let words = |text: Span<'_>| {
        text.tokens()
            .map(|token| {
                if token.is_number() {
                    "#"
                } else {
                    token.lower()
                }
            })
            .collect::<Vec<_>>()
            .join(" ")
    };
    format!(
        "{} _ {}",
        words(number.before(NEAR)),
        words(number.after(NEAR))
    )
}

/// The index of the old table that shares most cells with it, or after a re-run of all, of that with its
/// caption. It comes with how alike their captions are.
fn predecessor(
    cells: &Named<'_, '_>,
    before: &[KeptTable],
    holders: &Holders,
) -> Option<(usize, f32)> {
    const SAME_CAPTION: f32 = 0.7;
    /// Of tables with one caption, that with the same number is the one.
    const SAME_NUMBER: f32 = 0.01;
    /// Half of so many cells show that it is the same table, however long it is.
    const ENOUGH_CELLS: usize = 8;
    let mut shared = vec![0; before.len()];
    for (name, datum) in cells.iter().filter(|(_, datum)| datum.amount.is_telling()) {
        for &at in holders
            .get(&(*name, datum.amount.number.value.to_bits()))
            .into_iter()
            .flatten()
        {
            shared[at] += 1;
        }
    }
    let float = cells[0].1.float;
    let caption = caption_words(float);
    let likeness = |at: usize| {
        likeness::of_sets(&caption, &before[at].caption, 1)
            + SAME_NUMBER * f32::from(float.exhibit.number == before[at].number)
    };
    let most = shared.iter().copied().max()?;
    let is_by_cells = 2 * most >= cells.len().clamp(2, ENOUGH_CELLS);
    let rivals = (0..before.len()).filter(|&at| !is_by_cells || shared[at] == most);
    let best = rivals.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))?;
    (is_by_cells || likeness(best) >= SAME_CAPTION).then(|| (best, likeness(best)))
}

fn caption_words(float: &Float<'_>) -> BTreeSet<Key> {
    let words = float.caption.tokens().filter(|token| token.is_word());
    words.map(|word| key(word.lower())).collect()
}

/// In order, each telling statement whose surrounding words no other has.
fn by_words<'t, 'a>(trace: &'t Trace<'a>) -> impl Iterator<Item = (Key, &'t Statement<'a>)> {
    let telling = trace
        .statements
        .iter()
        .filter(|statement| statement.amount().is_telling());
    let all: Vec<_> = telling
        .map(|statement| (key(&words_around(statement.span())), statement))
        .collect();
    let mut uses: FxHashMap<Key, usize> = FxHashMap::default();
    all.iter()
        .for_each(|(words, _)| *uses.entry(*words).or_default() += 1);
    all.into_iter().filter(move |(words, _)| uses[words] == 1)
}
