//! Results that changed between two builds, and the places that still have the old value.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Amount, Datum, Statement, Trace};
use crate::paper::Float;
use crate::text::{Span, words};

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
    /// Each cell that has another value than in `old`.
    pub fn changed_cells<'t>(&'t self, old: &Trace<'_>) -> Vec<(Change, &'t Datum<'a>)> {
        let (before, now) = (by_exhibit(old), by_exhibit(self));
        // Which old exhibits have each cell, by its name and its value.
        let mut holders: FxHashMap<(u64, u64), Vec<usize>> = FxHashMap::default();
        for (at, cells) in before.iter().enumerate() {
            cells.iter().for_each(|(name, datum)| {
                holders
                    .entry((*name, datum.amount.digits()))
                    .or_default()
                    .push(at)
            });
        }
        let mut changes = Vec::new();
        for cells in &now {
            let Some(earlier) = predecessor(cells, &before, &holders) else {
                continue;
            };
            let earlier: FxHashMap<u64, &Datum<'_>> = earlier.iter().copied().collect();
            for &(name, datum) in cells {
                let Some(was) = earlier
                    .get(&name)
                    .filter(|was| differ(was.amount, datum.amount))
                else {
                    continue;
                };
                changes.push((
                    Change {
                        home: datum.float.exhibit.label(),
                        name: datum.name(),
                        old: was.amount,
                        new: datum.amount,
                        page: Some(datum.place.page),
                    },
                    datum,
                ));
            }
        }
        changes
    }

    /// Each result that has another value than in `old`, between the very same words.
    pub fn changed_results(&self, old: &Trace<'_>) -> Vec<Change> {
        let (before, now) = (by_words(old), by_words(self));
        let change = |statement: &Statement<'_>| {
            let key = words_around(statement.span());
            let was = before.get(&key).copied()??;
            let is_changed = now.get(&key)?.is_some() && differ(was.amount(), statement.amount());
            is_changed.then(|| Change {
                home: statement.home(),
                name: None,
                old: was.amount(),
                new: statement.amount(),
                page: statement.span().page(),
            })
        };
        self.statements
            .iter()
            .filter(|statement| statement.amount().is_telling())
            .filter_map(change)
            .collect()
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
                !has_new(statement)
                    && !statement
                        .span()
                        .before(2)
                        .has(crate::text::Cue::PointerLabel)
            })
            .collect()
    }
}

fn differ(old: Amount, new: Amount) -> bool {
    !old.is_said_by(new) && !new.is_said_by(old)
}

/// An exhibit's numbers, each with a hash of its row's and column's labels.
type Named<'t, 'a> = Vec<(u64, &'t Datum<'a>)>;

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
            xxh3_64(format!("{label} {count}").as_bytes())
        };
        // Where only order tells, one number more would shift all the rest.
        let unnamed = data.iter().filter(|datum| datum.cell.is_none()).count() as u64;
        data.iter()
            .map(|datum| {
                (
                    name(datum) ^ if datum.cell.is_none() { unnamed } else { 0 },
                    datum,
                )
            })
            .collect()
    };
    let is_table =
        |data: &&[Datum<'_>]| data[0].float.exhibit.kind == crate::paper::ExhibitKind::Table;
    trace
        .data
        .chunk_by(|a, b| std::ptr::eq(a.float, b.float))
        .filter(is_table)
        .map(named)
        .collect()
}

/// The old table that shares most cells with it. After a re-run of all, that with its labels and its caption.
fn predecessor<'n, 't, 'a>(
    cells: &Named<'_, '_>,
    before: &'n [Named<'t, 'a>],
    holders: &FxHashMap<(u64, u64), Vec<usize>>,
) -> Option<&'n Named<'t, 'a>> {
    const SAME_CAPTION: f32 = 0.7;
    let mut shared = vec![0; before.len()];
    for (name, datum) in cells.iter().filter(|(_, datum)| datum.amount.is_telling()) {
        holders
            .get(&(*name, datum.amount.digits()))
            .into_iter()
            .flatten()
            .for_each(|&at| shared[at] += 1);
    }
    let likeness = |at: usize| caption_likeness(cells[0].1.float, before[at][0].1.float);
    let most = shared.iter().copied().max()?;
    let is_by_cells = 2 * most >= cells.len().min(8).max(2);
    let rivals = (0..before.len()).filter(|&at| !is_by_cells || shared[at] == most);
    let best = rivals.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))?;
    (is_by_cells || likeness(best) >= SAME_CAPTION).then(|| &before[best])
}

fn caption_likeness(a: &Float<'_>, b: &Float<'_>) -> f32 {
    /// Of tables with one caption, that with the same number is the one.
    const SAME_NUMBER: f32 = 0.01;
    crate::text::likeness::of_words(a.caption, b.caption, 1)
        + SAME_NUMBER * f32::from(a.exhibit.number == b.exhibit.number)
}

/// Each statement by the words around it. `None` where several have the same.
fn by_words<'t, 'a>(trace: &'t Trace<'a>) -> FxHashMap<String, Option<&'t Statement<'a>>> {
    let mut all = FxHashMap::default();
    for statement in trace
        .statements
        .iter()
        .filter(|statement| statement.amount().is_telling())
    {
        all.entry(words_around(statement.span()))
            .and_modify(|known| *known = None)
            .or_insert(Some(statement));
    }
    all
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
