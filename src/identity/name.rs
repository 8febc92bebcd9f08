//! The names of people and institutions.

use unicode_normalization::char::is_combining_mark;

use crate::text::words::is_cjk;
use crate::text::{Cue, Span, Token, words};

/// Whether a text has the shape of a person's name: two to five capitalised words, or as many CJK
/// characters.
pub fn is_shaped_like_name(text: &str) -> bool {
    const PARTS: std::ops::RangeInclusive<usize> = 2..=5;
    const PARTICLES: &[&str] = &[
        "van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le",
        "al", "el", "bin", "ten", "ter", "y",
    ];
    if text.chars().all(|c| is_cjk(c) || c == ' ') && PARTS.contains(&text.chars().count()) {
        return true;
    }
    let is_part = |part: &str| {
        let is_spelt = part
            .chars()
            .all(|c| c.is_alphabetic() || is_combining_mark(c) || "-.'’,()".contains(c));
        let is_capitalised = part
            .trim_start_matches('(')
            .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
        is_spelt && (is_capitalised || PARTICLES.contains(&part))
    };
    PARTS.contains(&text.split_whitespace().count()) && text.split_whitespace().all(is_part)
}

/// What may stand between two capitalised words of one name.
const JOINTS: [&str; 16] = [
    " ",
    "-",
    "’",
    "'",
    " of ",
    " van ",
    " von ",
    " de ",
    " da ",
    " di ",
    " del ",
    " dos ",
    " van der ",
    " van den ",
    " de la ",
    " & ",
];

/// Each stretch of capitalised words, with the initials, hyphens and "of" that belong to a name.
pub fn capitalised_runs(text: Span<'_>) -> Vec<Span<'_>> {
    runs_of(text.tokens().filter(|token| token.is_capitalised()))
}

/// The names in a sentence: its capitalised runs, without the words that only open it.
pub fn proper(sentence: Span<'_>) -> Vec<Span<'_>> {
    let is_name_part = |token: &Token<'_>| {
        let is_initial = token.as_str().len() == 1 && token.then(&["."]).is_some();
        token.is_capitalised()
            && (is_initial || !token.span().has_any(&[Cue::FunctionWord, Cue::Honorific]))
    };
    let mut runs = runs_of(sentence.tokens().filter(is_name_part));
    runs.retain(|run| {
        let only_opens = run.start == sentence.start
            && run.tokens().count() == 1
            && !run.has_any(&[Cue::CommonName, Cue::KnownOrganisation, Cue::Funder]);
        !only_opens && run.as_str().len() > 1 && !run.has(Cue::PointerLabel)
    });
    runs
}

fn runs_of<'a>(words: impl Iterator<Item = Token<'a>>) -> Vec<Span<'a>> {
    let mut runs: Vec<Span<'a>> = Vec::new();
    for word in words {
        match runs.last_mut().filter(|run| continues(**run, word)) {
            Some(run) => *run = run.through(word.span()),
            None => runs.push(word.span()),
        }
    }
    runs
}

fn continues(run: Span<'_>, word: Token<'_>) -> bool {
    let between = run.up_to(word.span()).as_str();
    let last = run.tokens().next_back();
    let after_initial = last.is_some_and(|last| last.as_str().chars().count() == 1);
    // "Eun-ji Seo".
    let (syllable, joint) = between.split_at(between.find(' ').unwrap_or(0));
    let is_second_syllable = syllable.len() <= "-hyung".len()
        && syllable.starts_with('-')
        && !syllable.ends_with("ed")
        && JOINTS.contains(&joint);
    JOINTS.contains(&between)
        || after_initial && [".", ".-"].contains(&between.trim())
        || is_second_syllable
        || between == " for " && run.has(Cue::Institution)
}

/// Whether each word is written as a person's name is: "Ada", "McKay" or "A.", but not "LoRA".
pub fn is_written_as_person(run: Span<'_>) -> bool {
    const MOST_WORDS: usize = 5;
    let is_name_case = |word: Token<'_>| {
        let spelt = word.as_str();
        let rest = ["Mc", "Mac", "De", "Di", "Le"]
            .iter()
            .find_map(|prefix| spelt.strip_prefix(prefix))
            .unwrap_or(spelt);
        rest.chars().skip(1).all(char::is_lowercase)
    };
    let is_thing = run.has_any(&[
        Cue::Institution,
        Cue::Funder,
        Cue::Hardware,
        Cue::Workload,
        Cue::Cloud,
        Cue::PlaceholderAuthor,
        Cue::DummyText,
    ]);
    !is_thing
        && run.word_count() <= MOST_WORDS
        && run.as_str().contains(char::is_lowercase)
        && run.tokens().all(is_name_case)
}

/// Whether it has a widespread name in it, an initial before a word, or a title before it.
pub fn looks_personal(run: Span<'_>) -> bool {
    let is_initial = |token: Token<'_>| {
        token.as_str().len() == 1
            && token.is_capitalised()
            && token.then(&["."]).is_some_and(|stop| stop.end < run.end)
    };
    run.cues(Cue::CommonName)
        .any(|name| name.as_str().starts_with(char::is_uppercase))
        || run.tokens().any(is_initial)
        || run.before(2).has(Cue::Honorific)
}

/// Two to four CJK characters that start with a common family name.
pub fn is_cjk_name(text: &str) -> bool {
    let name: String = text.split_whitespace().collect();
    let mut families = Cue::CjkFamilyName
        .entries()
        .iter()
        .flat_map(|line| line.split('|'));
    (2..=4).contains(&name.chars().count())
        && name.chars().all(words::is_cjk)
        && families.any(|family| name.starts_with(family))
}

/// The name of a university, institute or company in a text, unless it is a placeholder or a vendor
/// of tools.
pub fn institution(text: Span<'_>) -> Option<Span<'_>> {
    capitalised_runs(text)
        .into_iter()
        .find(|run| is_institution(*run))
}

/// "Quoll University", but not "Institutional Review Board".
pub fn is_institution(run: Span<'_>) -> bool {
    run.cues(Cue::Institution)
        .any(|word| !word.is_within(Cue::EthicsBoard))
        && run.word_count() > 1
        && !run.has_any(&[Cue::PlaceholderAuthor, Cue::DummyText])
}

/// "Ada Kim" for "Kim, Ada".
pub fn in_natural_order(name: &str) -> String {
    match name.split_once(',') {
        Some((family, given)) => format!("{} {family}", given.trim()),
        None => name.to_owned(),
    }
}
/// The names in a list as people paste it. A comma parts them too, but not in "Kim, Ada", "Wren, Inc." or an institution's seat.
pub fn split_list(list: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in list.split([';', '\n']).map(str::trim) {
        let pieces: Vec<&str> = entry
            .split(',')
            .map(|piece| piece.trim().trim_start_matches("and "))
            .filter(|piece| !piece.is_empty())
            .collect();
        let is_one = match pieces[..] {
            [first, second] => {
                !first.contains(' ') && (!second.contains(' ') || second.ends_with('.'))
                    || !second.contains(' ') && (second.ends_with('.') || first.contains(" of "))
            }
            _ => pieces.len() < 2,
        };
        if is_one {
            names.push(entry.trim_matches([',', ' ']))
        } else {
            names.extend(pieces)
        }
    }
    names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_whole_and_without_the_word_that_opens_its_sentence() {
        let text =
            crate::text::sample("Without Dr. Eun-ji van der Quoll and J. O’Tern, Table 2 fails");
        let found: Vec<_> = proper(text.all()).into_iter().map(Span::as_str).collect();
        assert_eq!(found, ["Eun-ji van der Quoll", "J. O’Tern"]);
    }

    #[test]
    fn a_pasted_list_is_split_where_it_is_one() {
        assert_eq!(
            super::split_list("Ada Kim, Bo Lund, and Cy Wu; wren"),
            ["Ada Kim", "Bo Lund", "Cy Wu", "wren"]
        );
        for one in [
            "Kim, Ada",
            "Wren Labs, Inc.",
            "University of Quoll, Wrenford",
        ] {
            assert_eq!(super::split_list(one), [one]);
        }
    }
}
