//! The columns of a production trace that keep the names of machines, services and sites.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::nature;
use crate::identity::{account, host};
use crate::text::{Cue, pattern};

/// Each such column of a table's opening, with one of its values.
pub fn internal_columns(member: &str, opening: &[u8]) -> Vec<(String, String)> {
    let columns = match nature::ending(member).as_str() {
        "csv" | "tsv" => of_table(opening),
        "jsonl" | "ndjson" => of_objects(opening),
        _ => return Vec::new(),
    };
    let example = |(column, values): (&String, &Vec<String>), is_telling: fn(&str) -> bool| {
        let mut seen = FxHashSet::default();
        let value = values
            .iter()
            .find(|value| seen.insert(*value) && is_telling(value))?;
        Some((column.clone(), value.clone()))
    };
    let internal: Vec<_> = columns
        .iter()
        .filter_map(|column| example(column, is_internal))
        .collect();
    if internal.is_empty() {
        return internal;
    }
    // Beside one real name, the other columns were not renamed either.
    columns
        .iter()
        .filter_map(|column| example(column, is_internal).or_else(|| example(column, is_named)))
        .collect()
}

fn is_watched(column: &str) -> bool {
    account::words_of(column)
        .iter()
        .any(|word| Cue::MachineColumn.holds(word) || Cue::SiteColumn.holds(word))
}

fn of_table(opening: &[u8]) -> BTreeMap<String, Vec<String>> {
    let first_line = opening
        .trim_ascii_start()
        .split(|byte| *byte == b'\n')
        .next()
        .unwrap_or_default();
    // Setting a reader up takes longer than all else that is done with a small file.
    if !is_watched(&String::from_utf8_lossy(first_line)) {
        return BTreeMap::new();
    }
    let delimiter = [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|mark| memchr::memchr_iter(*mark, first_line).count());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter.unwrap_or(b','))
        .flexible(true)
        .from_reader(opening);
    let headers = reader.headers().cloned().unwrap_or_default();
    let mut columns: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let watched: Vec<(usize, &str)> = headers
        .iter()
        .enumerate()
        .filter(|(_, column)| is_watched(column))
        .collect();
    for row in reader.records().flatten() {
        for &(at, column) in &watched {
            columns
                .entry(column.to_owned())
                .or_default()
                .extend(row.get(at).map(str::to_owned));
        }
    }
    columns
}

fn of_objects(opening: &[u8]) -> BTreeMap<String, Vec<String>> {
    let mut columns: BTreeMap<String, Vec<String>> = BTreeMap::new();
    /// The columns are those of so many rows.
    const SAMPLE: usize = 200;
    let rows = opening
        .split(|byte| *byte == b'\n')
        .map_while(|line| serde_json::from_slice::<serde_json::Map<_, _>>(line).ok());
    for (index, row) in rows.enumerate() {
        if index == SAMPLE && columns.is_empty() {
            break;
        }
        for (column, value) in row.into_iter().filter(|(column, _)| is_watched(column)) {
            columns
                .entry(column)
                .or_default()
                .extend(value.as_str().map(str::to_owned));
        }
    }
    columns
}

/// `infer-07.ash2.corp.quoll.net`, `ads-prod-ash2-0147`.
fn is_internal(value: &str) -> bool {
    let value = value.to_lowercase();
    let labels: Vec<&str> = value.split(['.', '-', '_']).collect();
    let is_in_zone = labels
        .iter()
        .skip(1)
        .any(|label| Cue::InternalDomain.holds(label) && *label != "cluster" && *label != "int");
    let is_numbered = value.split('.').next().is_some_and(|first| {
        first.contains(|c: char| c.is_ascii_digit()) && !first.starts_with("www")
    });
    let is_machine =
        is_numbered && value.matches('.').count() >= 3 && host::has_public_ending(&value);
    let has_site_code = labels.len() > 2
        && labels.iter().any(|label| {
            pattern!(r"^[a-z]{3}\d{1,2}$").is_match(label)
                && !Cue::GenericHost.holds(&label[..3])
                && label.contains(|c| c > 'f')
        });
    !value.contains([' ', '/'])
        && is_named(&value)
        && (is_in_zone
            || is_machine
            || has_site_code
                && value.ends_with(|c: char| c.is_ascii_digit())
                && value.contains('-'))
}

/// Whether it is more than a stock word with a number, a letter or a hash.
fn is_named(value: &str) -> bool {
    let is_stock = |word: &String| {
        let is_hash = word.bytes().all(|byte| byte.is_ascii_hexdigit());
        word.len() < 3
            || is_hash
            || [
                Cue::MachineColumn,
                Cue::SiteColumn,
                Cue::GenericHost,
                Cue::GenericAccount,
                Cue::InternalDomain,
            ]
            .iter()
            .any(|list| list.holds(word))
    };
    !account::words_of(value).iter().all(is_stock) && !value.contains("example")
}
