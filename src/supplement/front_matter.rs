//! The authors that a document's source states, and the identities in deskcheck's own settings.

use super::clue::{Clue, Form};
use super::nature;
use crate::identity::latex::{self, TitleBlock};
use crate::identity::{People, Telltale};
use crate::text::title::Title;
use crate::text::{Lexicon, pattern};

/// `title` is the paper's.
pub fn read(member: &str, opening: &[u8], title: Option<&Title>, lexicon: &Lexicon) -> Vec<Clue> {
    let text = || String::from_utf8_lossy(opening);
    let block = match nature::ending(member).as_str() {
        "tex" => latex::title_block(&text(), lexicon),
        "md" | "qmd" | "rmd" | "markdown" => of_markdown(&text(), lexicon),
        "toml" => return configured(member, &text()),
        _ => return Vec::new(),
    };
    let sign = if title.is_some_and(|title| block.has_title(title)) {
        Telltale::PaperAuthor
    } else {
        Telltale::DocumentAuthor
    };
    block
        .people
        .authors
        .iter()
        .map(|name| Clue::new(Form::Author, name, sign))
        .collect()
}

/// The YAML between two rules at the top, where `author` is a name, a list of names, or a list of
/// tables with a `name`.
fn of_markdown(text: &str, lexicon: &Lexicon) -> TitleBlock {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    if lines.next().map(str::trim_end) != Some("---") {
        return TitleBlock::default();
    }
    let (mut titles, mut people) = (Vec::new(), People::default());
    let (mut key, mut list_indent) = ("", None);
    for line in lines.take_while(|line| !["---", "..."].contains(&line.trim_end())) {
        let value = match line
            .split_once(':')
            .filter(|_| line.starts_with(char::is_alphabetic))
        {
            Some((name, value)) => {
                (key, list_indent) = (name, None);
                value
            }
            None => list_item(line, &mut list_indent).unwrap_or_default(),
        };
        let value = value.trim_matches([' ', '"', '\'', '[', ']']);
        match key.to_lowercase().as_str() {
            "title" => titles.push(value.to_owned()),
            "author" | "authors" => people.add_authors(value),
            _ => {}
        }
    }
    people
        .authors
        .retain(|name| !latex::is_sample(name, lexicon));
    TitleBlock { titles, people }
}

/// The name in an item of the outermost list. The lists within it hold affiliations.
fn list_item<'t>(line: &'t str, list_indent: &mut Option<usize>) -> Option<&'t str> {
    let found = pattern!(r"^( *)- +(?:name: *)?([^:]+)$").captures(line)?;
    let indent = found[1].len();
    (*list_indent.get_or_insert(indent) == indent).then_some(found.get(2)?.as_str())
}

fn configured(member: &str, text: &str) -> Vec<Clue> {
    let settings: toml::Table = text
        .trim_start_matches('\u{feff}')
        .parse()
        .unwrap_or_default();
    let is_ours = nature::file_name(member)
        .to_lowercase()
        .contains("deskcheck")
        || settings.contains_key("schema") && settings.contains_key("identities");
    let lists = ["identities", "authors"]
        .into_iter()
        .filter(|_| is_ours)
        .filter_map(|key| settings.get(key)?.as_array());
    let terms = lists.flatten().filter_map(toml::Value::as_str);
    terms
        .map(|term| Clue::new(Form::Settings, term, Telltale::ConfiguredIdentity))
        .collect()
}
