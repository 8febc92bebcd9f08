//! A notebook without what its editors noted. All but the metadata stays byte for byte.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::rewrite::Rewrite;

/// What a notebook needs in order to run and show as before.
const NOTEBOOK_KEEPS: &[&str] = &[
    "kernelspec",
    "language_info",
    "accelerator",
    "widgets",
    "jupytext",
];
const CELL_KEEPS: &[&str] = &[
    "tags",
    "collapsed",
    "scrolled",
    "jupyter",
    "slideshow",
    "format",
    "raw_mimetype",
];

#[derive(Deserialize)]
struct Part<'a> {
    #[serde(borrow)]
    metadata: Option<&'a RawValue>,
    #[serde(default, borrow)]
    cells: Vec<Part<'a>>,
}

pub fn cleaned(file: &[u8]) -> Rewrite {
    let Some(clean) = with_metadata(file, keep_only) else {
        return Rewrite::Unproved;
    };
    Rewrite::proving(file, clean, |file| {
        with_metadata(file, |_, _| Some(String::new()))
    })
}

/// `None` if nothing would go.
fn keep_only(metadata: &str, keeps: &[&str]) -> Option<String> {
    let mut fields: BTreeMap<String, &RawValue> = serde_json::from_str(metadata).ok()?;
    let before = fields.len();
    fields.retain(|key, _| keeps.contains(&key.as_str()));
    serde_json::to_string(&fields)
        .ok()
        .filter(|_| fields.len() < before)
}

/// The file with each table of metadata as `change` gives it. `None` if it is no notebook.
fn with_metadata(file: &[u8], change: impl Fn(&str, &[&str]) -> Option<String>) -> Option<Vec<u8>> {
    let notebook: Part<'_> =
        serde_json::from_slice(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)).ok()?;
    let cells = notebook
        .cells
        .iter()
        .map(|cell| (cell.metadata, CELL_KEEPS));
    let edit = |(metadata, keeps): (Option<&RawValue>, &[&str])| {
        let text = metadata?.get();
        let start = text.as_ptr().addr() - file.as_ptr().addr();
        Some((start..start + text.len(), change(text, keeps)?))
    };
    let mut edits: Vec<(Range<usize>, String)> = cells
        .chain([(notebook.metadata, NOTEBOOK_KEEPS)])
        .filter_map(edit)
        .collect();
    edits.sort_by_key(|(bytes, _)| bytes.start);

    let (mut clean, mut done) = (Vec::with_capacity(file.len()), 0);
    for (bytes, text) in edits {
        clean.extend_from_slice(&file[done..bytes.start]);
        clean.extend_from_slice(text.as_bytes());
        done = bytes.end;
    }
    clean.extend_from_slice(&file[done..]);
    Some(clean)
}
