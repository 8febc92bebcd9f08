//! Names after a word such as "author" or "copyright".

use super::{Clue, Form, history};
use crate::identity::{Telltale, name};
use crate::supplement::nature;
use crate::text::pattern;

const PACKAGE_FILES: [&str; 9] = [
    "setup.py",
    "setup.cfg",
    "pyproject.toml",
    "cargo.toml",
    "package.json",
    "citation.cff",
    "description",
    "project.toml",
    "pkg-info",
];

pub fn is_bibtex(line: &str) -> bool {
    let lower = line.to_lowercase();
    lower.split_once("author").is_some_and(|(_, rest)| {
        rest.trim_start()
            .strip_prefix('=')
            .is_some_and(|value| value.trim_start().starts_with('{'))
    })
}

/// `onward` starts with the word, and may go on over several lines.
pub fn read(before: &str, onward: &str, member: &str) -> Option<Clue> {
    let line = onward.lines().next().unwrap_or_default();
    let lower = line.to_ascii_lowercase();
    if let Some(name) = in_markup(before, onward, &lower) {
        return Some(Clue::new(Form::Maker, &name, Telltale::MakerField));
    }
    if lower.starts_with("displayname") {
        let name = line
            .split('"')
            .nth(2)
            .filter(|_| nature::ending(member) == "ipynb" || before.contains("\"user\""))?;
        return Some(Clue::new(Form::Maker, name, Telltale::NotebookUser));
    }
    if let Some(found) =
        pattern!(r"^(?:author|committer) ([^<]+) <[^>]*> \d+ [+-]\d{4}$").captures(line)
    {
        return (!history::is_robot(&found[1]))
            .then(|| Clue::new(Form::History, &found[1], Telltale::Committer));
    }
    if nature::is_history(member) {
        return None;
    }
    if before.ends_with(char::is_alphabetic) || is_bibtex(line) {
        return None;
    }
    let file = nature::file_name(member).to_lowercase();
    let is_comment = before.trim().chars().all(|c| !c.is_alphanumeric());
    if lower.starts_with("copyright") && is_comment {
        let is_licence = file.starts_with("licen") || file.starts_with("copying");
        let (form, sign) = if is_licence {
            (Form::Holder, Telltale::LicenceHolder)
        } else {
            (Form::Header, Telltale::HeaderCopyright)
        };
        return Some(Clue::new(form, &holder(line)?, sign));
    }
    if PACKAGE_FILES.contains(&file.as_str()) {
        return Some(Clue::new(
            Form::Holder,
            &labelled(onward)?,
            Telltale::PackageAuthor,
        ));
    }
    let is_field =
        before.ends_with(['"', '\'', '.']) || line.contains('=') && !before.ends_with("__");
    if !is_comment || is_field {
        return None;
    }
    Some(Clue::new(
        Form::Header,
        &labelled(line)?,
        Telltale::HeaderAuthor,
    ))
}

/// The value of a field in XML or PostScript.
fn in_markup(before: &str, onward: &str, lower: &str) -> Option<String> {
    if let Some(rest) = lower
        .starts_with("%%for:")
        .then(|| &onward["%%for:".len()..])
    {
        return Some(
            rest.lines()
                .next()?
                .replace(['(', ')'], "")
                .trim()
                .to_owned(),
        );
    }
    if before.ends_with(" w:") && lower.starts_with("author=\"") {
        return onward.split('"').nth(1).map(str::to_owned);
    }
    let opens_element = lower.starts_with("<company>")
        || before.ends_with('<') && lower.starts_with("dc:creator")
        || before.ends_with("<cp:")
// Excel's list of those who wrote comments.
|| before.ends_with("<authors><") || before.ends_with("</author><");
    if !opens_element || onward.split('>').next()?.ends_with('/') {
        return None;
    }
    let inside = onward.split("</").next()?;
    Some(html_escape::decode_html_entities(inside.rsplit('>').next()?.trim()).into_owned())
}

/// "Ada Kim" of "Copyright (c) 2024-present, Ada Kim. All rights reserved."
fn holder(line: &str) -> Option<String> {
    let shape = pattern!(
        r"(?i)^copyright(?: ?(?:\(c\)|©|:))?((?:[ ,–-]*(?:\d{4}|present))*)[ ,]+(?:by )?(.+)"
    );
    let found = shape.captures(line)?;
    let is_notice = !found[1].is_empty() || line.contains(['©', '(']);
    let name = found[2]
        .split(['<', '(', '[', '"'])
        .next()?
        .split(" All ")
        .next()?;
    is_notice.then(|| {
        name.trim_end_matches(|c: char| c.is_ascii_digit() || " .,*/-".contains(c))
            .to_owned()
    })
}

/// The first name after a label: `Author: Ada Kim`, `authors = [{name = "Ada Kim"}]`.
fn labelled(text: &str) -> Option<String> {
    /// In words: more is a sentence.
    const LONGEST: usize = 6;
    let shape = pattern!(
        r#"(?ix)^(?: (?:authors?|maintainers?|family-names)_*["']?\ *[:=] | (?:created|written)\ by:? | author\ ) [\s\[{("']* (?:-?\ ?"?(?:name|family-names|given-names)"?\ *[:=][\ "']*)? ([^\n"'<(,;\]}\\]+)"#
    );
    let name = shape
        .captures(text)?
        .get(1)?
        .as_str()
        .split(" on ")
        .next()?
        .trim()
        .trim_end_matches('.');
    let count = name.split_whitespace().count();
    let is_label = name.contains([':', '=']);
    (!is_label && (count == 1 || count <= LONGEST && name::is_shaped_like_name(name)))
        .then(|| name.to_owned())
}
