//! Small helpers for comparing and printing words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Calls `put` with the lower-case, accent-free form of a character.
pub fn plain_letters(char: char, mut put: impl FnMut(char)) {
    let spelt = match char {
        _ if char.is_ascii() => return put(char.to_ascii_lowercase()),
        'ß' => "ss",
        'ø' | 'Ø' => "o",
        'ł' | 'Ł' => "l",
        'đ' | 'Đ' => "d",
        'æ' | 'Æ' => "ae",
        'ı' => "i",
        _ => {
            return char
                .nfkd()
                .filter(|&c| !is_combining_mark(c))
                .flat_map(char::to_lowercase)
                .for_each(put);
        }
    };
    spelt.chars().for_each(put);
}

/// Letters and digits only, in lower case and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        let mut bytes = text.as_bytes().to_ascii_lowercase();
        bytes.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(bytes).unwrap_or_default();
    }
    let mut folded = String::with_capacity(text.len());
    text.chars()
        .for_each(|char| plain_letters(char, |c| folded.extend(c.is_alphanumeric().then_some(c))));
    folded
}

/// Whether a character is of a script that writes names without spaces or capitals.
pub fn is_cjk(char: char) -> bool {
    matches!(char, '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// At most `limit` characters on one line, with an ellipsis for what is cut.
pub fn shorten(text: &str, limit: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}

/// "1 line", "2 lines".
pub fn count(number: usize, noun: &str) -> String {
    match noun
        .strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o']))
    {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}s"),
    }
}

/// "a, b and c", with `last` for the "and".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(only) if items.is_empty() => only,
        Some(end) => format!("{} {last} {end}", items.join(", ")),
        None => String::new(),
    }
}

/// The first `shown` items, and a count of the rest: "a, b and 12 more".
pub(crate) fn list_some(items: impl ExactSizeIterator<Item: ToString>, shown: usize) -> String {
    let more = (items.len() > shown).then(|| format!("{} more", items.len() - shown));
    let first = items.take(shown).map(|item| item.to_string());
    list(first.chain(more), "and")
}

/// " Did you mean `x`?" if one of the `known` names is near `given`, else nothing.
pub fn suggestion<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const NEAR: f64 = 0.7;
    let given = given.to_lowercase();
    let likeness = |name: &str| {
        let tail = name.rsplit('/').next().unwrap_or(name);
        strsim::jaro_winkler(&given, name).max(strsim::jaro_winkler(&given, tail))
    };
    let nearest = known
        .into_iter()
        .map(|name| (likeness(name), name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    nearest
        .filter(|best| best.0 >= NEAR)
        .map_or_else(String::new, |(_, name)| format!(" Did you mean `{name}`?"))
}

/// Text from a file, made safe to print: control and direction characters become visible marks.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if is_unsafe(c) {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// "Figures 4, 5 and 7, Table 2" from the labels one by one, without repeats.
pub fn labels(labels: impl Iterator<Item = String>) -> String {
    let mut kinds: Vec<(String, Vec<String>)> = Vec::new();
    for label in labels {
        let (kind, number) = label
            .split_once(' ')
            .filter(|(kind, _)| ["Figure", "Table"].contains(kind))
            .unwrap_or(("", &label));
        match kinds.iter_mut().find(|(known, _)| known == kind) {
            Some((_, numbers)) if numbers.iter().any(|known| known == number) => {}
            Some((_, numbers)) => numbers.push(number.to_owned()),
            None => kinds.push((kind.to_owned(), vec![number.to_owned()])),
        }
    }
    let phrase = |(kind, mut numbers): (String, Vec<String>)| {
        numbers.sort_by_key(|number| number.parse().unwrap_or(usize::MAX));
        match numbers.len() {
            _ if kind.is_empty() => list(numbers, "and"),
            1 => format!("{kind} {}", numbers[0]),
            _ => format!("{kind}s {}", list(numbers, "and")),
        }
    };
    kinds.into_iter().map(phrase).collect::<Vec<_>>().join(", ")
}

/// The last `limit` characters, from the start of a word, with an ellipsis for what is cut.
pub fn ending(text: &str, limit: usize) -> String {
    match text.char_indices().nth_back(limit) {
        Some((cut, _)) => format!(
            "…{}",
            text[cut..]
                .split_once(' ')
                .map_or(&text[cut..], |(_, rest)| rest)
        ),
        None => text.to_owned(),
    }
}

/// With its first letter as a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
