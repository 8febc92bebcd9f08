//! The text against the table that it cites, and one table against another.

use crate::paper::exhibit::table::{self, Cell, Series, Table};
use crate::paper::{Float, Part, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::{self, Quantity, Unit};
use crate::text::{Cue, Span, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let mut flags = between_tables(on);
    for (passage, pointer) in &on.file.pointers {
        let sentence = pointer.span.sentence();
        let cited = on
            .file
            .floats
            .iter()
            .find(|float| pointer.is_to(float.exhibit));
        let Some(float) = cited.filter(|_| passage.role == Role::Prose) else {
            continue;
        };
        let [table] = &float.tables[..] else {
            continue;
        };
        for number in quantity::within(sentence) {
            flags.extend(misquoted(on, &number, float, table));
            flags.extend(broken_bound(&number, float, table));
        }
    }
    Outcome::seeing(on.file.tables_read(), flags)
}

/// Where a sentence names a row or a column, by all the words of its own label.
fn mention(series: &Series<'_>, sentence: Span<'_>) -> Option<usize> {
    /// A shorter label, in letters, is found by chance.
    const SHORTEST: usize = 3;
    let label = series.own.split(['(', '[']).next().unwrap_or_default();
    let wanted = words::fold(label);
    if wanted.len() < SHORTEST {
        return None;
    }
    let spells_label = |first: &crate::text::Token<'_>| {
        let mut spelt = String::new();
        for token in [*first].into_iter().chain(first.following()) {
            spelt.push_str(&words::fold(token.as_str()));
            if !wanted.starts_with(&spelt) || spelt == wanted {
                break;
            }
        }
        spelt == wanted
    };
    let words = sentence.tokens().filter(|token| token.is_word());
    words.filter(spells_label).map(|token| token.start).next()
}

/// "As Table 1 shows, Wren reaches 59.6 on Test", where that cell has 58.1.
fn misquoted(
    on: &Check<'_>,
    number: &Quantity<'_>,
    float: &Float<'_>,
    table: &Table,
) -> Option<Flag> {
    /// An old value of a cell lies within this share of the new one.
    const NEAR: f64 = 0.1;
    let (span, sentence) = (number.span, number.span.sentence());
    let is_change = span.before(3).has(Cue::ChangeLead) || span.after(2).has(Cue::Change);
    let is_summary = sentence.has_any(&[Cue::Typical, Cue::SeveralCases]);
    if number.number.decimals == 0 || is_change || is_summary || span.before(2).has(Cue::Hedge) {
        return None;
    }
    let says = |cell: &Cell| cell.text.contains(&number.number.to_string());
    let rounds = |cell: &Cell| {
        let value = cell.value();
        value.is_some_and(|value| number.number.rounds(value.number.value))
    };
    let mut all_cells = on.files().flat_map(|file| file.tables());
    if all_cells.any(|(_, table)| table.cells().any(says)) || table.cells().any(rounds) {
        return None;
    }
    let (rows, columns) = (table.value_rows(), table.value_columns());
    let named_rows = rows.iter().filter(|row| mention(row, sentence).is_some());
    let is_named = |at: &usize| columns.len() == 1 || mention(&columns[*at], sentence).is_some();
    let places = named_rows.flat_map(|row| {
        let named = (0..columns.len()).filter(is_named);
        named.filter_map(move |at| Some((row, at, row.cells[at]?, row.value(at)?)))
    });
    let distance = |value: f64| (value - number.number.value).abs();
    let candidates = places.filter(|(_, _, _, value)| {
        let is_quoted_too = sentence.as_str().contains(&value.number.to_string());
        value.number.decimals == number.number.decimals
            && value.unit.or(number.unit) == number.unit.or(value.unit)
            && distance(value.number.value) < NEAR * number.number.value
            && !is_quoted_too
    });
    let (row, at, cell, _) = candidates
        .min_by(|a, b| distance(a.3.number.value).total_cmp(&distance(b.3.number.value)))?;
    let message = format!(
        "the text has {}, but {} has {} for “{}” under “{}”",
        span.as_str(),
        float.exhibit.label(),
        cell.text,
        row.name,
        columns[at].name
    );
    Some(Flag::quote(span.in_context(), message).about(float.exhibit.label()))
}

/// "Always over 2×", where the table's only column of ratios has 1.7×.
fn broken_bound(bound: &Quantity<'_>, float: &Float<'_>, table: &Table) -> Option<Flag> {
    let sentence = bound.span.sentence();
    let is_universal = bound.span.before(2).has(Cue::AtLeast) && sentence.has(Cue::Always);
    if bound.unit != Unit::Times || !is_universal || sentence.has(Cue::Condition) {
        return None;
    }
    let is_of_ratios = |column: &Series<'_>| {
        let mut values = (0..column.cells.len()).filter_map(|at| column.value(at));
        values.any(|value| value.unit == Unit::Times)
            || words::fold(&column.name).contains("speedup")
    };
    let mut columns = table.value_columns();
    columns.retain(is_of_ratios);
    let [ratios] = &columns[..] else {
        return None;
    };
    let rows = table.value_rows();
    // Where rows are systems, the bound is that of the one which the sentence names.
    let is_any_named = rows.iter().any(|row| mention(row, sentence).is_some());
    let is_meant = |at: &usize| !is_any_named || mention(&rows[*at], sentence).is_some();
    let falls_short = |at: &usize| {
        let number = ratios.value(*at).map(|value| value.number);
        number.is_some_and(|own| own.value != 1.0 && own.value + own.slack() < bound.number.value)
    };
    let at = (0..rows.len()).filter(is_meant).find(falls_short)?;
    let message = format!(
        "the text promises {} throughout, but {} has {} for “{}”",
        bound.span.as_str(),
        float.exhibit.label(),
        ratios.cells[at]?.text,
        rows[at].name
    );
    Some(Flag::quote(bound.span.in_context(), message).about(float.exhibit.label()))
}

/// One cell with two values in two tables of the body. The appendix has a rule of its own.
fn between_tables(on: &Check<'_>) -> Vec<Flag> {
    let tables = on.file.tables();
    let tables: Vec<_> = tables
        .filter(|(float, _)| float.exhibit.part == Part::Body)
        .collect();
    let mut flags = Vec::new();
    for (at, &(later, copy)) in tables.iter().enumerate() {
        for &(earlier, original) in &tables[..at] {
            if std::ptr::eq(earlier, later) || !later.has_setting_of(earlier) {
                continue;
            }
            flags.extend(lone_difference(original, copy).map(|twins| {
                let message = format!(
                    "{} is {} here, and {} in {}",
                    twins.name,
                    twins.cell.text,
                    twins.original.text,
                    earlier.exhibit.label()
                );
                Flag::new(&twins.cell.text, message).inside(later.exhibit, twins.cell.rect)
            }));
        }
    }
    flags
}

/// The only cell that differs, in a column whose other cells show that it is the same column.
fn lone_difference<'a>(original: &'a Table, copy: &'a Table) -> Option<table::Twins<'a>> {
    const FEWEST_AGREEING: usize = 2;
    let twins = table::twins(original, copy).into_iter();
    let (mut different, same): (Vec<_>, Vec<_>) = twins
        .filter(|twins| twins.agree().is_some())
        .partition(|twins| twins.agree() == Some(false));
    let odd = different.pop().filter(|_| different.is_empty())?;
    let agreeing = same.iter().filter(|twins| twins.column == odd.column);
    (agreeing.count() >= FEWEST_AGREEING).then_some(odd)
}
