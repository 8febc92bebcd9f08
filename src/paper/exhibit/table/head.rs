//! Where the head ends, and which columns each of its cells names.

use std::ops::Range;

use super::{Cell, Ruling, Strip, columns};
use crate::geometry::Rect;
use crate::layout::SAME_LEFT;

const MOST_STRIPS: usize = 6;
/// The most characters in a symbol with its index.
const SYMBOL: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct ColumnHead {
    /// What it shares with its neighbours: "CIFAR-10".
    pub spanning: String,
    /// "Top-1".
    pub own: String,
}

impl ColumnHead {
    pub fn in_full(&self) -> String {
        format!("{} {}", self.spanning, self.own).trim().to_owned()
    }
}

/// How many strips the head takes.
pub fn length(strips: &[Strip], ruling: &Ruling, panel: Rect) -> Option<usize> {
    let level = |end: usize| strips[..end].iter().filter(|strip| !strip.is_floating);
    let is_ruled_off =
        |end: &usize| ruling.spans(panel, strips[end - 1].middle..strips[*end].middle);
    let ruled = (1..strips.len())
        .take_while(|&end| level(end).count() <= MOST_STRIPS)
        .find(is_ruled_off);
    // The first rule may lie under the first group of rows, with none under the head.
    let holds_data = |end: &usize| level(*end).skip(1).filter(|strip| is_data(strip)).count() > 1;
    let mut end = ruled.filter(|end| !holds_data(end)).unwrap_or(1);
    while end + 1 < strips.len() && end < MOST_STRIPS && names_columns(strips, end) {
        end += 1;
    }
    // Results where the names should be: the head lies outside what was taken for the table.
    let is_result = |cell: &&Cell| cell.value().is_some_and(|value| value.number.decimals > 0);
    let has_lost_head =
        end == 1 && ruled != Some(1) && strips.first()?.cells.iter().filter(is_result).count() > 1;
    let is_tick = |cell: &&Cell| ["✓", "✔", "✗", "✘"].contains(&cell.text.as_str());
    let opens_with_ticks = strips.first()?.cells.iter().filter(is_tick).count() > 1;
    (end < strips.len() && !has_lost_head && !opens_with_ticks).then_some(end)
}

fn is_data(strip: &Strip) -> bool {
    strip.cells[0].value().is_none() && strip.values() * 2 >= strip.cells.len()
}

/// Whether a strip under a rule is still head, as in a table ruled after every line.
fn names_columns(strips: &[Strip], at: usize) -> bool {
    let (above, strip, below) = (&strips[at - 1], &strips[at], &strips[at + 1]);
    // Under its title, a list of symbols and meanings starts at once.
    let is_list = strip.cells.len() == 2 && strip.cells[0].text.chars().count() <= SYMBOL;
    let is_under_title = at == 1 && above.cells.len() == 1 && !above.is_floating && !is_list;
    let are_names = strip.values() == 0
        && strip.cells.len() > 1
        && strip
            .cells
            .iter()
            .all(|cell| cell.text.contains(char::is_alphabetic));
    let data = strips[at + 1..]
        .iter()
        .take(MOST_STRIPS)
        .find(|strip| is_data(strip));
    let lacks_label = |data: &Strip| strip.cells[0].rect.left > data.cells[0].rect.right;
    let divides_above = above.values() == 0
        && data.is_some_and(|data| strip.cells.len() > above.cells.len() || lacks_label(data));
    are_names && (is_under_title || divides_above || below.values() * 2 > below.cells.len())
}

/// `None` if most columns of numbers are left without a name.
pub fn of_columns(
    strips: Vec<Strip>,
    columns: &[Rect],
    label_columns: usize,
    ruling: &Ruling,
) -> Option<Vec<ColumnHead>> {
    let mut heads = vec![ColumnHead::default(); columns.len()];
    let width = Rect::around(columns.iter().copied()).width();
    // A name may be wider than the numbers under it, and what stands above is centred on both.
    let mut extents = columns.to_vec();
    // From the bottom up, since what a cell spans shows in the names below it.
    for strip in strips.iter().rev() {
        let below: Vec<String> = heads.iter().map(ColumnHead::in_full).collect();
        for cell in &strip.cells {
            let met = columns::under(cell.rect, columns);
            let has_names_below = met.clone().any(|at| !below[at].is_empty());
            let boxed = ruling
                .box_around(cell.rect)
                .filter(|room| shares_with_none(*room, cell, strip));
            if let Some(names) =
                one_name_each(cell, columns).filter(|_| !has_names_below && boxed.is_none())
            {
                for (at, name) in met.zip(names) {
                    prepend(&mut heads[at].own, name);
                }
                continue;
            }
            let underlined = ruling
                .underline(cell.rect, width)
                .filter(|rule| shares_with_none(*rule, cell, strip))
                .or(boxed)
                .map(|rule| columns::under(rule, columns));
            let span = underlined
                .filter(|span| !span.is_empty())
                .unwrap_or_else(|| centred_span(cell, strip, &extents, &below, label_columns));
            let overlaps_neighbour = columns::under(cell.rect, &extents).any(|at| at != span.start);
            if span.len() == 1 && !overlaps_neighbour {
                extents[span.start] = extents[span.start].union(cell.rect);
            }
            let is_shared = span.len() > 1;
            for head in &mut heads[span] {
                let part = if is_shared || !head.spanning.is_empty() {
                    &mut head.spanning
                } else {
                    &mut head.own
                };
                prepend(part, &cell.text);
            }
        }
    }
    let values = &heads[label_columns..];
    let unnamed = values.iter().filter(|head| head.in_full().is_empty());
    (unnamed.count() * 2 <= values.len()).then_some(heads)
}

fn prepend(name: &mut String, text: &str) {
    let space = if name.is_empty() || text.ends_with('-') {
        ""
    } else {
        " "
    };
    *name = format!("{text}{space}{name}");
}

fn shares_with_none(rule: Rect, cell: &Cell, strip: &Strip) -> bool {
    let mut others = strip.cells.iter().filter(|other| other.rect != cell.rect);
    others.all(|other| other.rect.shared_width(rule) <= 0.0)
}

/// In a tight table the names of neighbouring columns run together.
fn one_name_each<'a>(cell: &'a Cell, columns: &[Rect]) -> Option<Vec<&'a str>> {
    let met = columns::under(cell.rect, columns);
    if met.len() < 2 {
        return None;
    }
    let first_word_over = |at: usize| {
        let mut words = cell.words.iter();
        let word = words.find(|(_, rect)| columns::nearest(*rect, columns) == at)?;
        Some(word.0)
    };
    let mut starts: Vec<usize> = met.map(first_word_over).collect::<Option<_>>()?;
    starts[0] = 0;
    starts.push(cell.text.len());
    let names = starts.windows(2);
    names
        .map(|ends| Some(cell.text.get(ends[0]..ends[1])?.trim()))
        .collect()
}

/// The widest run of columns that a cell is centred over, and whose names are all different.
fn centred_span(
    cell: &Cell,
    strip: &Strip,
    columns: &[Rect],
    below: &[String],
    label_columns: usize,
) -> Range<usize> {
    /// The most columns that a head is taken to span on each side of those that it meets.
    const REACH: usize = 8;
    let met = columns::under(cell.rect, columns);
    let nearest = columns::nearest(cell.rect, columns);
    let alone = if met.is_empty() {
        nearest..nearest + 1
    } else {
        met.clone()
    };
    let off_centre = |span: &Range<usize>| {
        let all = columns[span.start].union(columns[span.end - 1]);
        (all.centre_x() - cell.rect.centre_x()).abs()
    };
    // Else it is the first line of one column's name.
    let recurs = |at: usize| below.iter().filter(|name| **name == below[at]).count() > 1;
    let stands_between = off_centre(&(nearest..nearest + 1)) > cell.rect.height() / 2.0;
    let is_flush = (cell.rect.right - columns[nearest].right).abs() < SAME_LEFT
        || (cell.rect.left - columns[nearest].left).abs() < SAME_LEFT;
    if met.len() == 1 && !recurs(nearest) && (is_flush || !stands_between) {
        return alone;
    }
    let is_free = |at: usize| {
        let mut others = strip.cells.iter().filter(|other| other.rect != cell.rect);
        !below[at].is_empty() && others.all(|other| other.rect.shared_width(columns[at]) <= 0.0)
    };
    let is_possible = |span: &Range<usize>| {
        let is_new = |at: usize| !below[span.start..at].contains(&below[at]);
        span.len() > 1
            && off_centre(span) < 1.5 * cell.rect.height()
            && span.clone().all(|at| is_free(at) && is_new(at))
    };
    let firsts = alone.start.saturating_sub(REACH).max(label_columns)..=alone.start;
    let ends = alone.end..=(alone.end + REACH).min(columns.len());
    let spans = firsts.flat_map(|first| ends.clone().map(move |end| first..end));
    let widest = spans.filter(is_possible).max_by_key(Range::len);
    widest.unwrap_or(alone)
}
