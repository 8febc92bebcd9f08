//! A list of authors, as people and systems write it.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::account;
use crate::text::{Cue, pattern, words};

/// With its particles and middle names, a name has no more words than this.
const MOST_WORDS: usize = 6;

/// Some authors, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    /// Their names, in order.
    pub authors: Vec<String>,
    /// Their addresses.
    pub emails: Vec<String>,
    /// Their institutions.
    pub affiliations: Vec<String>,
    /// What stands among them and could not be read as a name.
    pub doubts: Vec<String>,
}

impl People {
    /// Adds a cell such as `Dr. Ann One¹, Bo Two (Quoll); van Three, Cy [Tern]* <cy@tern.org>`.
    pub fn add_authors(&mut self, cell: &str) {
        // This turns full-width signs into plain ones, and raised marks into digits.
        let cell: String = cell.nfkc().collect();
        self.add_emails(&cell);
        let cell = pattern!(r"<?[\w.+-]+@[\w.-]+>?").replace_all(&cell, "");
        let names = self.take_brackets(&cell);
        let groups = pattern!(r"[;|\n/、·•]|\s(?:and|AND|&)\s").split(&names);
        let groups: Vec<&str> = groups.filter(|group| !group.trim().is_empty()).collect();
        let are_all_inverted = groups.len() > 1
            && names.contains(';')
            && groups.iter().all(|group| group.matches(',').count() == 1);
        for group in groups {
            let parts = self.take_affiliations(group);
            self.add_parts(&parts, are_all_inverted);
        }
    }

    /// What stands in brackets is an affiliation. Returns the rest.
    fn take_brackets(&mut self, cell: &str) -> String {
        let (mut rest, mut inside, mut depth) = (String::new(), String::new(), 0usize);
        for char in cell.chars() {
            depth += usize::from("([{".contains(char));
            if depth == 0 {
                rest.push(char);
                continue;
            }
            inside.push(char);
            depth -= usize::from(")]}".contains(char));
            if depth == 0 {
                let affiliation = std::mem::take(&mut inside);
                if affiliation.contains(char::is_alphabetic) {
                    self.add_affiliation(&affiliation[1..affiliation.len() - 1]);
                }
            }
        }
        // A bracket that is never closed may have swallowed names.
        add_new(&mut self.doubts, (!inside.is_empty()).then_some(inside));
        rest
    }

    /// The parts between commas, without the organisations among them or after a dash.
    fn take_affiliations(&mut self, group: &str) -> Vec<String> {
        let mut parts = Vec::new();
        for part in group.split(',') {
            let mut sides = pattern!(r"\s[-–—@]\s|[—:]").splitn(part, 2);
            let name = bare(sides.next().unwrap_or_default());
            sides.for_each(|affiliation| self.add_affiliation(affiliation));
            let is_stock = |word| Cue::StockOrganisationWord.holds(&words::fold(word));
            let is_long = |word: &&str| word.len() > 3;
            if name.split(' ').filter(is_long).any(is_stock) {
                self.add_affiliation(&name);
            } else if !name.is_empty() {
                parts.push(name);
            }
        }
        parts
    }

    fn add_parts(&mut self, mut parts: &[String], are_all_inverted: bool) {
        let is_pair = parts.len() == 2;
        while let [first, rest @ ..] = parts {
            parts = match rest {
                [given, rest @ ..] if are_all_inverted || is_inverted(first, given, is_pair) => {
                    self.add_author(&format!("{given} {first}"));
                    rest
                }
                _ => {
                    self.add_author(first);
                    rest
                }
            };
        }
    }

    /// One name. What is not shaped like one is kept as a doubt.
    pub fn add_author(&mut self, name: &str) {
        let name = bare(name);
        if name.is_empty() || account::is_masked(&name) {
            return;
        }
        let length = name.split(' ').count();
        let is_of_name = |c: char| c.is_alphabetic() || " .-'’‐".contains(c) || !c.is_ascii();
        let is_name = (length > 1 || name.contains(words::is_cjk))
            && length <= MOST_WORDS
            && name.chars().all(is_of_name)
            && !name.contains('\u{fffd}');
        add_new(
            if is_name {
                &mut self.authors
            } else {
                &mut self.doubts
            },
            [name],
        );
    }

    /// Adds those of another list that are new.
    pub fn take_in(&mut self, other: People) {
        add_new(&mut self.authors, other.authors);
        add_new(&mut self.emails, other.emails);
        add_new(&mut self.affiliations, other.affiliations);
        add_new(&mut self.doubts, other.doubts);
    }

    /// Adds every address in a text.
    pub fn add_emails(&mut self, text: &str) {
        let emails = pattern!(r"[\w.+-]+@[\w.-]+\w").find_iter(text);
        add_new(
            &mut self.emails,
            emails.map(|email| email.as_str().to_owned()),
        );
    }

    /// Adds an institution, unless the name says that there is none.
    pub fn add_affiliation(&mut self, name: &str) {
        const NOWHERE: [&str; 8] = [
            "",
            "none",
            "na",
            "independent",
            "independentresearcher",
            "unaffiliated",
            "self",
            "student",
        ];
        if !NOWHERE.contains(&words::fold(name).as_str()) && !account::is_masked(name) {
            add_new(&mut self.affiliations, [name.trim().to_owned()]);
        }
    }
}

/// Without titles, degrees, quotes and the marks of affiliations.
fn bare(name: &str) -> String {
    let is_mark = |c: char| c.is_ascii_digit() || "*†‡§¶#^\"[]".contains(c);
    let is_title = |word: &&str| {
        pattern!(r"^(?i:dr|prof|professor|mr|mrs|ms|mx|jr|sr|ph\.?d|msc|assoc|asst|et|and)\.?$|^al\.$|^(II|III|Dr\.-Ing\.)$")
            .is_match(word)
    };
    let name = name.replace(is_mark, " ");
    let parts = name.trim_matches([' ', '\'', ',']).split_whitespace();
    parts
        .filter(|word| !is_title(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether two parts are "Family, Given", and not two people.
fn is_inverted(family: &str, given: &str, is_pair: bool) -> bool {
    if family.contains(words::is_cjk) {
        return false;
    }
    let is_one_word = |part: &str| !part.contains(' ');
    let has_particle =
        family.starts_with(char::is_lowercase) && family.contains(char::is_uppercase);
    let are_initials = given
        .split([' ', '.', '-'])
        .all(|part| part.chars().count() < 2);
    is_one_word(family)
        || are_initials
        || is_one_word(given) && (is_pair || has_particle)
        || has_particle && is_pair
}

fn add_new(list: &mut Vec<String>, items: impl IntoIterator<Item = String>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
