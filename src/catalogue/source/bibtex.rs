//! BibTeX, an entry at a time: one that is broken costs no other.

use std::io::{self, BufRead};

use biblatex::{Bibliography, ChunksExt, Person, RawBibliography, RawChunk};
use rustc_hash::FxHashMap;

use super::{Sink, one_line};
use crate::catalogue::{ArxivId, Publication, cited};

/// The fields that are used. Abstracts are most of a file, and decoding them would be most of the time.
const FIELDS: [&str; 10] = [
    "title",
    "author",
    "booktitle",
    "journal",
    "journaltitle",
    "year",
    "date",
    "doi",
    "eprint",
    "url",
];

pub fn read(text: impl BufRead, add: &mut Sink<'_>) -> io::Result<Vec<usize>> {
    let mut strings = FxHashMap::default();
    let (mut entry, mut first_line, mut skipped) = (String::new(), 1, Vec::new());
    let end = [Ok(b"@".to_vec())];
    for (index, line) in text.split(b'\n').chain(end).enumerate() {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        if line.trim_start().starts_with('@') {
            let text = in_braces(&entry).replace("{\"}", "{”}");
            // BibTeX knows nothing of mathematics, so a lone dollar sign is no fault.
            let found = parse(&text, &mut strings)
                .or_else(|| parse(&text.replace("\\$", "$").replace('$', "\\$"), &mut strings));
            match found {
                Some(found) => found.into_iter().try_for_each(&mut *add)?,
                None => skipped.push(first_line),
            }
            entry.clear();
            first_line = index + 1;
        }
        if !entry.is_empty() || first_line == index + 1 && line.contains('@') {
            entry.extend([&line, "\n"]);
        }
    }
    Ok(skipped)
}

/// BibTeX takes `@article(…)` for `@article{…}`.
fn in_braces(entry: &str) -> String {
    let opening = entry
        .find(['(', '{'])
        .filter(|&at| entry[at..].starts_with('('));
    match opening
        .zip(entry.rfind(')'))
        .filter(|(open, close)| open < close)
    {
        Some((open, close)) => format!("{}{{{}}}", &entry[..open], &entry[open + 1..close]),
        None => entry.to_owned(),
    }
}

/// `strings` gathers what `@string` defines. `None` if the text is no BibTeX.
fn parse(text: &str, strings: &mut FxHashMap<String, String>) -> Option<Vec<Publication>> {
    let mut raw = RawBibliography::parse(text).ok()?;
    for pair in raw.abbreviations.drain(..) {
        let value = pair.value.v.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) => strings
                .get(&name.to_lowercase())
                .map_or(name, String::as_str),
        });
        let value = value.collect();
        strings.insert(pair.key.v.to_lowercase(), value);
    }
    for entry in &mut raw.entries {
        entry.v.fields.retain(|field| {
            FIELDS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(field.key.v))
        });
        for chunk in entry
            .v
            .fields
            .iter_mut()
            .flat_map(|field| &mut field.value.v)
        {
            if let RawChunk::Abbreviation(name) = chunk.v {
                chunk.v = RawChunk::Normal(
                    strings
                        .get(&name.to_lowercase())
                        .map_or(name, String::as_str),
                );
            }
        }
    }
    Some(
        Bibliography::from_raw(raw)
            .ok()?
            .iter()
            .filter_map(publication)
            .collect(),
    )
}

fn publication(entry: &biblatex::Entry) -> Option<Publication> {
    let field = |name: &str| {
        entry
            .get(name)
            .map(|chunks| one_line(&chunks.format_verbatim()))
    };
    let name = |person: &Person| {
        one_line(&format!(
            "{} {} {}",
            person.given_name, person.prefix, person.name
        ))
    };
    let venue = field("booktitle")
        .or_else(|| field("journal"))
        .or_else(|| field("journaltitle"))
        .unwrap_or_default();
    let date = field("year").or_else(|| field("date")).unwrap_or_default();
    let eprint = field("eprint").filter(|id| ArxivId::parse(id).is_some());
    Some(Publication {
        title: field("title")?,
        authors: entry
            .author()
            .unwrap_or_default()
            .iter()
            .map(name)
            .collect(),
        year: date.get(..4).and_then(|year| year.parse().ok()),
        arxiv: eprint
            .or_else(|| ArxivId::find(&venue))
            .or_else(|| ArxivId::find(&field("url")?)),
        doi: field("doi").and_then(|doi| cited::doi(&doi.replace('\\', ""))),
        venue,
    })
}
