//! Fields whose purpose is to say who made a file.

use super::{SURE, Signs, account, name};
use crate::text::{Cue, Span, Token, pattern};

pub fn is_organisation(value: Span<'_>) -> bool {
    value.has(Cue::Institution) || value.has(Cue::KnownOrganisation) && !name::looks_personal(value)
}

/// A field for a name holds one, unless every word of it is something else.
pub fn weigh(value: Span<'_>) -> Option<Signs> {
    /// Fewer letters are initials, or a serial number.
    const SHORTEST_NAME: usize = 4;

    // Mail addresses and paths have rules of their own.
    let is_address = value.as_str().contains(['@', '/', '\\']);
    if value.word_count() == 1 && is_address {
        return None;
    }
    let is_personal = name::looks_personal(value);
    let is_nobody = value.as_str().split([',', ';']).all(account::names_nobody);
    // A venue writes its name in capitals, where "Colm" is a given name.
    let is_venue = value
        .cues(Cue::Proceedings)
        .any(|word| !name::is_written_as_person(word) || value.word_count() != 2);
    let is_placeholder = is_venue || value.has_any(&[Cue::PlaceholderAuthor, Cue::DummyText]);
    let is_stock =
        |word: Token<'_>| word.span().has(Cue::Software) || account::names_nobody(word.as_str());
    let has_program = value.has(Cue::Software);
    let is_name_shaped =
        name::is_shaped_like_name(value.as_str()) && name::is_written_as_person(value);
    let is_program = has_program
        && (!is_name_shaped || value.tokens().filter(|word| word.is_word()).all(is_stock));
    let letters = value.as_str().chars().filter(|c| c.is_alphabetic()).count();
    let is_initials = letters < SHORTEST_NAME && value.as_str().is_ascii();

    let signs = Signs::of([
        (SURE, "a field for the maker's name", true),
        (-SURE, "an account that names nobody", is_nobody),
        (-SURE, "a placeholder", is_placeholder && !is_personal),
        (-SURE, "a program's name", is_program && !is_personal),
        (
            -SURE,
            "bytes that spell nothing",
            is_garbled(value.as_str()),
        ),
        (
            -SURE,
            "a program, with its version and its maker",
            pattern!(r"\d\.\d+ by ").is_match(value.as_str()),
        ),
        (
            -SURE,
            "one letter, repeated",
            is_initials
                && value.lower().chars().all(|c| value.lower().starts_with(c))
                && !value.as_str().contains(char::is_uppercase),
        ),
    ])
    .doubted("one word is a program's", has_program && !is_personal)
    .doubted("only initials", is_initials);
    Some(signs)
}

/// Text in an encoding that the file does not name, or no text at all.
fn is_garbled(value: &str) -> bool {
    let is_noise = |c: char| {
        c.is_control()
            || c == '\u{fffd}'
            || !c.is_ascii() && !c.is_alphabetic() && !c.is_whitespace()
    };
    let count = value.chars().count();
    let noise = value.chars().filter(|&c| is_noise(c)).count();
    // Bytes read as Latin letters are nearly all accented; a name never is.
    let accented = value
        .chars()
        .filter(|c| ('\u{80}'..='\u{2ff}').contains(c))
        .count();
    4 * noise > count || count > 2 && 4 * (accented + noise) > 3 * count
}
