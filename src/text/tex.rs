//! TeX as people type it, and the text that it would print.

use unicode_normalization::UnicodeNormalization;

use super::pattern;

const ACCENTS: [(&str, char); 13] = [
    ("'", '\u{301}'),
    ("`", '\u{300}'),
    ("^", '\u{302}'),
    ("\"", '\u{308}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    (".", '\u{307}'),
    ("c", '\u{327}'),
    ("v", '\u{30c}'),
    ("u", '\u{306}'),
    ("H", '\u{30b}'),
    ("r", '\u{30a}'),
    ("k", '\u{328}'),
];

const SYMBOLS: &str = "times=× ss=ß o=ø O=Ø l=ł L=Ł ae=æ aa=å AA=Å i=i alpha=α beta=β gamma=γ \
 delta=δ epsilon=ε varepsilon=ε lambda=λ mu=μ pi=π rho=ρ sigma=σ tau=τ \
 theta=θ phi=φ omega=ω eta=η kappa=κ Delta=Δ Omega=Ω Theta=Θ ell=l log=log \
 min=min max=max exp=exp LaTeX=LaTeX TeX=TeX texttimes=×";

/// The text that TeX or HTML markup would print.
pub fn plain(pasted: &str) -> String {
    let text = pasted
        .replace('\u{feff}', "")
        .replace("\\\\", " ")
        .replace("&amp;", "&")
        .replace("&quot;", "\"")
        .replace("&#39;", "'");
    let unprinted = pattern!(concat!(
        r"(?m)(^|[^\\\d ]) *%.*$|</?(?:i|b|em|p|br|sub|sup)/?>|",
        r"\\(?:begin|end|label|cite[pt]?|footnote|thanks|vspace|hspace|color|textcolor|href)\*?\{[^}]*\}"
    ));
    let text = unprinted.replace_all(&text, "$1");
    let accented = pattern!(r#"\\(?:(['`^"~=.])\s*\{?|([cvuHrk])(?:\s+|\{))\\?([A-Za-z])\}?"#)
        .replace_all(&text, |found: &regex_lite::Captures<'_>| {
            let sign = found
                .get(1)
                .or(found.get(2))
                .map_or("", |sign| sign.as_str());
            found[3]
                .chars()
                .chain(
                    ACCENTS
                        .iter()
                        .find(|(name, _)| *name == sign)
                        .map(|(_, mark)| *mark),
                )
                .collect::<String>()
        });
    let spelt = pattern!(r"\\([A-Za-z]+)|\\(.)").replace_all(
        &accented,
        |found: &regex_lite::Captures<'_>| match found.get(1).map(|name| name.as_str()) {
            Some(name) => SYMBOLS
                .split_whitespace()
                .filter_map(|pair| pair.split_once('='))
                .find(|(known, _)| *known == name)
                .map_or("", |(_, symbol)| symbol)
                .to_owned(),
            None => found[2].replace([',', ';', '!', '-'], " "),
        },
    );
    spelt
        .replace(['{', '}', '$'], "")
        .replace('~', " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .nfc()
        .collect()
}

/// Where a line's comment starts.
fn comment_start(line: &str) -> Option<usize> {
    let mut signs = line.match_indices('%').map(|(at, _)| at);
    signs.find(|&at| {
        line[..at]
            .bytes()
            .rev()
            .take_while(|byte| *byte == b'\\')
            .count()
            % 2
            == 0
    })
}

pub fn without_comments(source: &str) -> String {
    let live = |line: &'_ str| line[..comment_start(line).unwrap_or(line.len())].to_owned();
    source.lines().map(live).collect::<Vec<_>>().join("\n")
}

/// The lines that are nothing but a comment, as they would be without their signs.
pub fn commented_out(source: &str) -> String {
    let comments = source
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix('%'));
    let lines: Vec<&str> = comments
        .map(|line| line.trim_start_matches(['%', ' ', '\t']))
        .collect();
    without_comments(&lines.join("\n"))
}

/// The arguments in braces that a text starts with, and the rest. Those in brackets are passed over.
fn split_arguments(mut text: &str) -> (Vec<&str>, &str) {
    let mut arguments = Vec::new();
    loop {
        // After the first argument, a space leads on to other text.
        let next = if arguments.is_empty() {
            text.trim_start()
        } else {
            text
        };
        if let Some((_, rest)) = next
            .strip_prefix('[')
            .and_then(|option| option.split_once(']'))
        {
            text = rest;
            continue;
        }
        let Some(end) = closing_brace(next) else {
            return (arguments, text);
        };
        arguments.push(&next[1..end]);
        text = &next[end + 1..];
    }
}

/// The arguments of the macro whose name stands just before `text`.
pub fn arguments(text: &str) -> Vec<&str> {
    split_arguments(text).0
}

/// Of the brace that the text starts with.
fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut is_escaped) = (1, false);
    for (at, byte) in text.strip_prefix('{')?.bytes().enumerate() {
        match byte {
            b'{' if !is_escaped => depth += 1,
            b'}' if !is_escaped => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// With `stand_in` for each call of these macros, arguments and all.
pub fn without_calls(mut text: &str, macros: &[&str], stand_in: &str) -> String {
    let mut kept = String::new();
    let call = pattern!(r"\\[A-Za-z]+\*?");
    while let Some(found) = call
        .find_iter(text)
        .find(|found| macros.contains(&found.as_str().trim_matches(['\\', '*'])))
    {
        kept += &text[..found.start()];
        kept += stand_in;
        text = split_arguments(&text[found.end()..]).1;
    }
    kept + text
}

/// What stands before the first section. The macros after it are the paper's own, or examples in its text.
pub fn front(source: &str) -> &str {
    source.split("\n\\section").next().unwrap_or_default()
}
