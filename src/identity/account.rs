//! Accounts, and the placeholders that stand for them. All go by whole words: `manon` is no `anon`.

use crate::text::{Cue, words};

/// The words of an account, a folder or a bucket, folded: `AnonUser_42` has "anon" and "user".
pub fn words_of(identifier: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for char in identifier.chars() {
        if last.is_lowercase() && char.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(char);
        last = char;
    }
    spaced
        .split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic())
        .map(words::fold)
        .filter(|word| !word.is_empty())
        .collect()
}

/// Whether a name, account or host was made up to hide the real one: `AnonUser_42`, `anon-iclr`.
pub fn is_masked(name: &str) -> bool {
    // No real name has these letters in it, so they may be glued to anything.
    const UNMISTAKABLE: &str = "anonym";
    let is_mask = |word: &String| {
        let glued_to = word.strip_prefix("anon");
        word.contains(UNMISTAKABLE)
            || Cue::MaskWord.holds(word)
            || glued_to
                .is_some_and(|rest| is_generic_word(rest) || Cue::ThrowawayAccount.holds(rest))
    };
    words_of(name).iter().any(is_mask)
}

fn is_generic_word(word: &str) -> bool {
    Cue::GenericAccount.holds(word) || word.bytes().all(|byte| byte == b'x')
}

/// Whether an account or author names nobody: a mask, a variable, or `ubuntu`, `Admin`, `ec2-user`.
/// Every word must be such, for `admin-akim` is somebody.
pub fn names_nobody(name: &str) -> bool {
    /// A longer number alone is a student's or an employee's.
    const LONGEST_COUNTER: usize = 4;
    let is_variable = name
        .trim_start()
        .starts_with(['<', '$', '{', '*', '%', '[', '⟨']);
    if is_variable || is_masked(name) || is_generic_word(&words::fold(name)) {
        return true;
    }
    let parts = words_of(name);
    let is_number = parts.is_empty() && words::fold(name).len() > LONGEST_COUNTER;
    !is_number && parts.iter().all(|word| is_generic_word(word))
}

/// Whether it is made of the words that a manual puts for an account, as `your-org-name` is.
pub fn is_dummy(name: &str) -> bool {
    let parts = words_of(name);
    !parts.is_empty() && parts.iter().all(|word| Cue::DummyPart.holds(word))
}

/// Whether everybody borrows from it, as from `pytorch`.
pub fn is_well_known(name: &str) -> bool {
    Cue::WellKnownAccount.holds(&name.to_lowercase())
}

/// Whether a mask is all that it has: `anonymous-authors`, but not a handle with that word in it.
pub fn is_only_a_mask(name: &str) -> bool {
    words_of(name).iter().all(|word| {
        word.starts_with("anon") || is_generic_word(word) || Cue::ThrowawayAccount.holds(word)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_placeholder_is_a_whole_word() {
        for name in [
            "ec2-user",
            "AnonUser_42",
            "<name>",
            "your_username",
            "xxxx",
            "anonauthor",
            "myanonymousfox",
        ] {
            assert!(super::names_nobody(name), "{name}");
        }
        for name in [
            "neuhauser",
            "anonby",
            "manon",
            "Canonaco",
            "youssef",
            "admin-aquillon",
        ] {
            assert!(!super::names_nobody(name), "{name}");
        }
    }
}
