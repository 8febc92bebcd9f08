//! Turns the data under `checks/` into Rust, so that adding a word list or a venue needs no edit to
//! the code.

#[expect(dead_code, reason = "the fields are read by `Debug`")]
#[path = "src/text/lexicon/table.rs"]
mod table;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=checks");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("cues.rs"), cues()).expect("OUT_DIR is writable");
    fs::write(out.join("venues.rs"), venues()).expect("OUT_DIR is writable");
    fs::write(out.join("series.json"), series()).expect("OUT_DIR is writable");
}

/// The name and text of each file in a folder of `checks/`, by name.
fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let entries =
        fs::read_dir(Path::new("checks").join(folder)).expect("checks/ is part of the package");
    let paths = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some(extension.as_ref()));
    let read = |path: PathBuf| {
        let text =
            fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            text,
        )
    };
    let mut files: Vec<_> = paths.map(read).collect();
    files.sort();
    files
}

/// A variant of `Cue` for each `[list]` in `checks/words`, the lists' phrases, and their table.
fn cues() -> String {
    let files = files("words", "txt");
    let lists: Vec<_> = files
        .iter()
        .flat_map(|(file, text)| lists(file, text))
        .collect();
    let (mut variants, mut entries) = (String::new(), String::new());
    for (name, phrases) in &lists {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let variant: String = name.split('-').map(capitalised).collect();
        let _ = write!(variants, "{variant},");
        let _ = write!(entries, "(Cue::{variant}, {name:?}, &{phrases:?}),");
    }
    let numbered = lists
        .iter()
        .zip(0..)
        .flat_map(|((_, phrases), list)| phrases.iter().map(move |phrase| (list, phrase.as_str())));
    let table::Table {
        spellings,
        buckets,
        heads,
        phrases,
        slots,
        choices,
    } = table::Table::of(numbered);
    format!(
        "/// A word list of `checks/words`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Cue {{ {variants} }}
        static LISTS: [(Cue, &str, &[&str]); {}] = [{entries}];
        static BUILT_IN: Table = Table {{
            spellings: Cow::Borrowed({spellings:?}),
            buckets: Cow::Borrowed(&{buckets:?}),
            heads: Cow::Borrowed(&{heads:?}),
            phrases: Cow::Borrowed(&{phrases:?}),
            slots: Cow::Borrowed(&{slots:?}),
            choices: Cow::Borrowed(&{choices:?}),
        }};",
        lists.len()
    )
}

/// The name and phrases of each list in a file, with `$names` filled in.
fn lists(file: &str, text: &str) -> Vec<(String, Vec<String>)> {
    let mut lists: Vec<(String, Vec<String>)> = Vec::new();
    let mut choices: Vec<(&str, String)> = Vec::new();
    // An indented line goes on with the one above.
    let text = text
        .replace("\r\n", "\n")
        .replace("|\n  ", "|")
        .replace("\n  ", " ");
    for line in text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with("//") {
            continue;
        }
        let fill = |text: &str| {
            let put = |text: String, (name, words): &(&str, String)| text.replace(name, words);
            choices.iter().fold(text.to_owned(), put)
        };
        let heading = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) = heading.filter(|name| !name.contains(' ')) {
            lists.push((name.to_owned(), Vec::new()));
            continue;
        }
        let definition = line.split_once(" = ");
        if let Some((name, words)) =
            definition.filter(|(name, _)| name.starts_with('$') && !name.contains(' '))
        {
            choices.push((name, fill(words)));
            // `$made` must not be taken for `$mad`.
            choices.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
            continue;
        }
        let Some((_, phrases)) = lists.last_mut() else {
            panic!("{file}.txt: a phrase before the first [list]");
        };
        let line = fill(line);
        let written = line.split(';').map(str::trim);
        phrases.extend(
            written
                .filter(|phrase| !phrase.is_empty())
                .map(str::to_owned),
        );
    }
    lists
}

/// Each profile as JSON, with its looks if it has any of its own. Every audit reads all the looks, and
/// JSON is read several times as fast as TOML.
fn venues() -> String {
    const LOOKS: [&str; 3] = ["signs", "geometry", "type"];
    let profile = |(id, text): (String, String)| {
        let mut table = parsed(&id, &text);
        let whole = json(&table);
        let has_looks = table.contains_key("signs") || table.contains_key("geometry");
        table.retain(|key, value| !value.is_table() || LOOKS.contains(&key));
        let looks = has_looks.then(|| json(&table));
        format!("BuiltIn {{ id: {id:?}, whole: {whole:?}, looks: {looks:?} }},")
    };
    let profiles: String = files("venues", "toml").into_iter().map(profile).collect();
    format!("static BUILT_IN: &[BuiltIn] = &[{profiles}];")
}

fn series() -> String {
    let text = fs::read_to_string("checks/series.toml").expect("checks/ is part of the package");
    json(&parsed("series", &text))
}

fn parsed(name: &str, text: &str) -> toml::Table {
    text.parse()
        .unwrap_or_else(|error| panic!("{name}.toml: {error}"))
}

fn json(table: &toml::Table) -> String {
    serde_json::to_string(table).expect("a table's keys are strings")
}
