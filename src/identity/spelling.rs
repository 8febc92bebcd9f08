//! The ways in which an identity may be written, and where a text has one.

use std::borrow::Cow;

use super::name;
use crate::text::{Cue, Span, Token, pattern, words};

/// One way of writing a term, as folded letters and digits. A `.` parts given and family name.
pub struct Spelling<'a> {
    pub term: &'a str,
    letters: String,
    pub form: Derivation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Derivation {
    Whole,
    /// A family name alone, which others may share.
    FamilyName,
    /// A given name alone, which counts only where it signs a note.
    GivenName,
    /// An organisation's initials, or the one word that sets it apart.
    Short,
    Affiliation,
    /// A name that a supplement gives away.
    Leaked,
}

impl<'a> Spelling<'a> {
    pub fn new(term: &'a str, letters: String, form: Derivation) -> Option<Spelling<'a>> {
        (letters.chars().count() > 1).then_some(Spelling {
            term,
            letters,
            form,
        })
    }

    /// A term as given, and the forms that people derive from it.
    pub fn all(term: &'a str) -> Vec<Spelling<'a>> {
        let ordered = name::in_natural_order(term);
        let parts: Vec<String> = ordered
            .split_whitespace()
            .map(words::fold)
            .filter(|part| !part.is_empty())
            .collect();
        let is_organisation = parts.iter().any(|part| is_stock_word(part));
        let forms = if !is_organisation
            && name::is_shaped_like_name(&capitalised(&ordered))
            && parts.len() > 1
        {
            of_person(&parts)
        } else {
            of_organisation(term, is_organisation)
        };
        let damaged: Vec<_> = forms.iter().filter_map(without_ligatures).collect();
        forms
            .into_iter()
            .chain(damaged)
            .filter_map(|(letters, form)| Spelling::new(term, letters, form))
            .collect()
    }
}

/// Strings of which any text with a spelling of the term holds one, whatever its case.
pub fn needles(term: &str) -> Vec<String> {
    const SHORTEST: usize = 3;
    let words = term
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() >= SHORTEST && !is_stock_word(&words::fold(word)));
    let mut needles: Vec<String> = words
        .flat_map(|word| [word.to_owned(), words::fold(word)])
        .collect();
    needles.extend([term.to_owned(), words::fold(term)]);
    needles.retain(|needle| needle.len() > 1);
    needles
}

fn capitalised(name: &str) -> String {
    let parts = name.split_whitespace().map(words::capitalised);
    parts.collect::<Vec<_>>().join(" ")
}

/// A font that does not say what its ligatures mean leaves a hole in "Gri ths".
fn without_ligatures((letters, form): &(String, Derivation)) -> Option<(String, Derivation)> {
    /// What is left of a shorter name may be another word.
    const SHORTEST: usize = 9;
    let left = pattern!("ff[il]?|f[il]").replace_all(letters, "");
    (left.len() < letters.len() && left.len() >= SHORTEST).then(|| (left.into_owned(), *form))
}

fn is_stock_word(word: &str) -> bool {
    Cue::StockOrganisationWord.holds(word)
}

fn initials<'w>(words: impl IntoIterator<Item = &'w String>) -> String {
    words
        .into_iter()
        .filter_map(|word| word.chars().next())
        .collect()
}

/// A person's name may be turned round, lose its middle names, or shrink to an initial.
fn of_person(parts: &[String]) -> Vec<(String, Derivation)> {
    /// "S. He" would be "she".
    const SHORTEST_FAMILY: usize = 4;
    let Some((family, givens @ [given, ..])) = parts.split_last() else {
        return Vec::new();
    };
    let all = givens.concat();
    let mut whole = vec![
        format!("{all}.{family}"),
        format!("{given}.{family}"),
        format!("{family}.{given}"),
        format!("{family}.{all}"),
    ];
    if !family.is_ascii() {
        return whole
            .into_iter()
            .map(|name| (name.replace('.', ""), Derivation::Whole))
            .collect();
    }
    let mut derived = vec![(given.clone(), Derivation::GivenName)];
    if family.len() >= SHORTEST_FAMILY {
        let (first, every) = (initials([given]), initials(givens));
        whole.extend([
            format!("{first}.{family}"),
            format!("{every}.{family}"),
            format!("{family}.{first}"),
        ]);
        derived.push((family.clone(), Derivation::FamilyName));
    }
    whole
        .into_iter()
        .map(|name| (name, Derivation::Whole))
        .chain(derived)
        .collect()
}

/// "University of Quoll-Tern" is also "UQT", "UQ-Tern" and "Quoll-Tern".
fn of_organisation(term: &str, is_organisation: bool) -> Vec<(String, Derivation)> {
    /// Two initials stand for too much else, and so does a shorter word.
    const FEWEST_INITIALS: usize = 3;
    const SHORTEST_WORD: usize = 4;
    let mut forms = vec![(words::fold(term), Derivation::Whole)];
    if !is_organisation {
        return forms;
    }
    let is_link = |word: &String| ["of", "the", "at", "for", "and", "de"].contains(&word.as_str());
    let parts: Vec<String> = term
        .split(|c: char| !c.is_alphanumeric())
        .map(words::fold)
        .filter(|word| !word.is_empty() && !is_link(word))
        .collect();
    let mut short = Vec::new();
    if let Some((last, rest)) = parts
        .split_last()
        .filter(|_| parts.len() >= FEWEST_INITIALS)
    {
        short.push(initials(&parts));
        short.extend((!is_stock_word(last)).then(|| initials(rest) + last));
    }
    let distinctive: String = parts
        .iter()
        .filter(|word| !is_stock_word(word))
        .cloned()
        .collect();
    short.extend((distinctive.len() >= SHORTEST_WORD).then_some(distinctive));
    forms.extend(
        short
            .into_iter()
            .map(|letters| (letters, Derivation::Short)),
    );
    forms
}

/// Short names spell ordinary words: "Ke Li" is in "like", and "He Can" in "he can".
fn could_be_chance(found: Span<'_>, spelling: &Spelling<'_>) -> bool {
    /// In letters: of any spelling, and of one that stands in a path or an address.
    const UNMISTAKABLE: usize = 10;
    const UNMISTAKABLE_HANDLE: usize = 7;
    let text = found.paragraph().as_str();
    let is_handle = text[..found.start].ends_with(['/', '\\', '@', '~'])
        && spelling.letters.len() >= UNMISTAKABLE_HANDLE
        || text[found.end..].starts_with('@');
    let is_set_as_name = found.as_str().matches(char::is_uppercase).count() > 1
        && (found.tokens().count() > 1 || found.as_str().contains(char::is_lowercase));
    spelling.letters.contains('.')
        && spelling.letters.len() < UNMISTAKABLE
        && !is_handle
        && !is_set_as_name
}

type Folded<'a> = (Token<'a>, Cow<'a, str>);

/// Matches whole words, whatever stands between them.
pub fn occurrences<'a, 's>(
    text: Span<'a>,
    spellings: &'s [Spelling<'s>],
) -> Vec<(Span<'a>, &'s Spelling<'s>)> {
    let fold = |token: Token<'a>| match token.as_str().is_ascii() {
        true => (token, token.lower().into()),
        false => (token, words::fold(token.as_str()).into()),
    };
    let tokens: Vec<Folded<'a>> = text
        .tokens()
        .filter(|token| token.is_word() || token.is_number())
        .map(fold)
        .collect();
    let mut found: Vec<(Span<'a>, &Spelling<'_>)> = Vec::new();
    for (start, (token, _)) in tokens.iter().enumerate() {
        if found.last().is_some_and(|(span, _)| span.end > token.start) {
            continue;
        }
        let matches = spellings.iter().rev().filter_map(|spelling| {
            let last = last_word(&tokens[start..], &spelling.letters)?;
            Some((token.span().through(last.span()), spelling))
        });
        let longest = matches
            .filter(|(span, spelling)| !could_be_chance(*span, spelling))
            .max_by_key(|(span, spelling)| (span.end, spelling.form == Derivation::Whole));
        found.extend(longest);
    }
    found
}

/// The last of the first words, if they spell `letters`.
fn last_word<'a>(tokens: &[Folded<'a>], letters: &str) -> Option<Token<'a>> {
    /// The most that may stand between two words of a name, in bytes: a dash, or ". ".
    const GAP: usize = 3;
    let (first, folded) = tokens.first()?;
    // These scripts put no spaces around a name.
    if letters.starts_with(words::is_cjk) && folded.contains(letters) {
        return Some(*first);
    }
    if letters.as_bytes().first() != folded.as_bytes().first() {
        return None;
    }
    let bare = |word: &'_ str| {
        word.trim_end_matches(|c: char| c.is_ascii_digit())
            .to_owned()
    };
    if bare(folded) == letters.replace('.', "") {
        return Some(*first);
    }
    let (mut rest, mut end) = (letters, first.start);
    for (token, folded) in tokens {
        if token.start - end > GAP {
            return None;
        }
        if bare(folded) == rest {
            return Some(*token);
        }
        rest = rest.strip_prefix(folded.as_ref())?.trim_start_matches('.');
        if rest.is_empty() {
            return Some(*token);
        }
        end = token.end;
    }
    None
}
