//! The text against the table that it cites, and one table against another.

use crate::numbers::trace::{Amount, Datum, Statement, evidence};
use crate::paper::exhibit::table::{self, Series, Table};
use crate::paper::refer::pointer;
use crate::paper::{Float, Part, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::{self, Quantity, Unit};
use crate::text::{Cue, Span, Token, words};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let mut flags = between_tables(on);
    let in_prose = on.trace.statements.iter().filter(|statement| {
        statement.passage.role == Role::Prose
            && statement.amount().number.decimals > 0
            && !statement.is_loose()
    });
    for statement in
        in_prose.filter(|statement| on.trace.data_of(statement.amount()).next().is_none())
    {
        let found = misquoted(on, statement)
            .or_else(|| underived(on, statement))
            .or_else(|| in_other_unit(on, statement));
        flags.extend(found.map(|flag| flag.in_file(statement.paper)));
    }
    for (passage, pointer) in &on.file.pointers {
        let cited = on
            .file
            .floats
            .iter()
            .find(|float| pointer.is_to(float.exhibit));
        if let Some(float) = cited.filter(|_| passage.role == Role::Prose)
            && let [table] = &float.tables[..]
        {
            flags.extend(
                quantity::within(pointer.span.sentence())
                    .iter()
                    .filter_map(|number| broken_bound(number, float, table)),
            );
        }
    }
    Outcome::seeing(on.file.tables_read(), flags)
}

/// Whether a sentence has all the words of a row's or column's label.
fn names(sentence: Span<'_>, label: &str) -> bool {
    /// A shorter label, in letters, is found by chance.
    const SHORTEST: usize = 3;
    let wanted = words::fold(label.split(['(', '[']).next().unwrap_or_default());
    let spells_label = |first: Token<'_>| {
        let mut spelt = String::new();
        for token in [first].into_iter().chain(first.following()) {
            spelt.push_str(&words::fold(token.as_str()));
            if !wanted.starts_with(&spelt) || spelt == wanted {
                break;
            }
        }
        spelt == wanted
    };
    wanted.len() >= SHORTEST
        && sentence
            .tokens()
            .filter(|token| token.is_word())
            .any(spells_label)
}

/// "Wren reaches 59.6 on Test", where that cell has 58.1. A row's name and a near value are found by chance,
/// so the sentence must also cite the table and name the column, or quote another cell of that column.
fn misquoted(on: &Check<'_>, statement: &Statement<'_>) -> Option<Flag> {
    /// An old value of a cell lies within this share of the new one.
    const NEAR: f64 = 0.1;
    let (span, sentence, amount) = (
        statement.span(),
        statement.span().sentence(),
        statement.amount(),
    );
    let is_change = span.before(3).has(Cue::ChangeLead) || span.after(2).has(Cue::Change);
    let is_list = span
        .around(4)
        .tokens()
        .filter(|token| token.is_number())
        .count()
        > 2;
    if is_change
        || is_list
        || amount.unit == Unit::Points
        || !statement.is_result()
        || sentence.has_any(&[Cue::Typical, Cue::SeveralCases])
    {
        return None;
    }
    let quoted: Vec<Amount> = quantity::within(sentence)
        .iter()
        .flat_map(Amount::all_of)
        .collect();
    let is_quoted = |value: Amount| {
        quoted
            .iter()
            .any(|own| own.is_telling() && own.is_said_by(value))
    };
    let distance = |datum: &Datum<'_>| (datum.amount.number.value - amount.number.value).abs();
    let is_meant = |datum: &&Datum<'_>| {
        let Some((table, row, column)) = datum.cell else {
            return false;
        };
        let is_alike = datum.amount.number.decimals == amount.number.decimals
            && datum.amount.unit.or(amount.unit) == amount.unit.or(datum.amount.unit)
            && distance(datum) < NEAR * amount.number.value;
        if !is_alike || is_quoted(datum.amount) || !names(sentence, &table.rows[row].label()) {
            return false;
        }
        let is_cited = pointer::within(sentence)
            .iter()
            .any(|pointer| pointer.is_to(datum.float.exhibit));
        let is_named = table.headers.len() == table.label_columns + 1
            || names(sentence, &table.headers[column]);
        let mut neighbours = table.column(column).filter_map(|(_, cell)| cell.value());
        is_named
            && (is_cited
                || neighbours.any(|value| {
                    is_quoted(Amount {
                        number: value.number,
                        unit: value.unit,
                    })
                }))
    };
    let datum = on
        .trace
        .data_near(amount, NEAR)
        .filter(is_meant)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let label = datum.float.exhibit.label();
    let message = format!(
        "the text has {}, but {label} has {} for {}",
        span.as_str(),
        datum.amount.number,
        datum.name()?
    );
    Some(Flag::quote(span.in_context(), message).about(label))
}

/// "As Table 1 shows, it drops by 2.4", where no two cells differ by that. A larger table gives any number.
fn underived(on: &Check<'_>, statement: &Statement<'_>) -> Option<Flag> {
    let span = statement.span();
    if !span.before(3).has(Cue::ChangeLead) || !span.follows(&["by"]) {
        return None;
    }
    let [pointer] = &pointer::within(span.sentence())[..] else {
        return None;
    };
    let float = on
        .file
        .floats
        .iter()
        .find(|float| pointer.is_to(float.exhibit))?;
    let has_one_column =
        matches!(&float.tables[..], [table] if table.headers.len() == table.label_columns + 1);
    let message = format!(
        "no two cells of {} differ by {}",
        float.exhibit.label(),
        span.as_str()
    );
    (has_one_column && !evidence::derives(float, statement.amount(), None))
        .then(|| Flag::quote(span.in_context(), message).about(float.exhibit.label()))
}

/// Of the two, the later is reported.
fn in_other_unit(on: &Check<'_>, statement: &Statement<'_>) -> Option<Flag> {
    let other = on
        .trace
        .unit_slip_of(statement)
        .filter(|other| std::ptr::from_ref(*other).addr() < std::ptr::from_ref(statement).addr())?;
    let message = format!(
        "{} has {} where {} has {}",
        statement.home(),
        statement.span().as_str(),
        other.home(),
        other.span().as_str()
    );
    Some(Flag::quote(statement.span().in_context(), message))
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
    let is_any_named = rows.iter().any(|row| names(sentence, &row.own));
    let is_meant = |at: &usize| !is_any_named || names(sentence, &rows[*at].own);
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
