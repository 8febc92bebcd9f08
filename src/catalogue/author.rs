//! Whether two lists name the same people, however each writes them.

use crate::text::words;

/// The words of a name that are more than initials, folded. The family name is last.
pub fn parts(name: &str) -> Vec<String> {
    let words = name.split([' ', '.', ',']).map(words::fold);
    words
        .filter(|word| {
            word.chars().count() > 1 && !["jr", "sr", "ii", "iii"].contains(&word.as_str())
        })
        .collect()
}

/// A team or a company, which the record may list by its members.
fn is_body(name: &str) -> bool {
    const WORDS: [&str; 7] = [
        "team",
        "ai",
        "group",
        "consortium",
        "collaboration",
        "research",
        "others",
    ];
    let parts = parts(name);
    !name.trim().contains([' ', '.'])
        || parts.is_empty()
        || parts.iter().any(|part| WORDS.contains(&part.as_str()))
}

/// Allows for accents, "ue" for "ü", a slip of one letter, and one half of a double name.
fn is_same_word(one: &str, other: &str) -> bool {
    /// Shorter names differ by one letter all the time: Wang, Yang.
    const LONG: usize = 5;
    let shorter = one.len().min(other.len());
    one == other
        || shorter >= LONG && strsim::damerau_levenshtein(one, other) <= shorter / LONG
        || shorter >= LONG - 1
            && (one.contains(other) || other.contains(one))
            && one.len().abs_diff(other.len()) > 2
}

fn initials(name: &str) -> Vec<char> {
    let words = name.split([' ', '.', '-']).map(words::fold);
    words.filter_map(|word| word.chars().next()).collect()
}

fn is_same_person(cited: &str, real: &str) -> bool {
    let (ours, theirs) = (parts(cited), parts(real));
    let is_among = |name: Option<&String>, words: &[String]| {
        name.is_some_and(|name| words.iter().any(|word| is_same_word(name, word)))
    };
    // A bibliography that lost its accented letters has "Pietro Li" for "Pietro Liò".
    let is_within = |short: &String, long: &String| {
        let mut letters = long.chars();
        long.len() <= short.len() + 2
            && short
                .chars()
                .all(|letter| letters.any(|other| other == letter))
    };
    if ours.len() > 1
        && ours.first() == theirs.first()
        && ours
            .last()
            .zip(theirs.last())
            .is_some_and(|(ours, theirs)| is_within(ours, theirs))
    {
        return true;
    }
    if !is_among(ours.last(), &theirs) && !is_among(theirs.last(), &ours) {
        return false;
    }
    // Half the field shares a few short family names, so there the initial must agree too.
    const COMMON: usize = 5;
    let is_rare = ours
        .last()
        .is_some_and(|family| family.len() > COMMON && theirs.contains(family));
    let (ours, theirs) = (initials(cited), initials(real));
    is_rare
        || ours.iter().filter(|letter| theirs.contains(letter)).count()
            >= ours.len().min(theirs.len()).min(2)
}

/// How the authors of an entry stand to those of a record.
pub struct Agreement<'a> {
    pub shared: usize,
    /// The cited people whom the record does not have.
    pub strangers: Vec<&'a str>,
}

impl<'a> Agreement<'a> {
    pub fn of(cited: &'a [String], real: &[String]) -> Agreement<'a> {
        let is_comparable = real.iter().any(|name| !is_body(name));
        let people = cited
            .iter()
            .map(String::as_str)
            .filter(|name| is_comparable && !is_body(name));
        let (shared, strangers): (Vec<&str>, _) =
            people.partition(|name| real.iter().any(|real| is_same_person(name, real)));
        Agreement {
            shared: shared.len(),
            strangers,
        }
    }

    /// Authors join and leave between versions of a paper, but not this many.
    pub fn is_broken(&self) -> bool {
        /// The records of so large a team are often cut short, or of another version.
        const LARGE_TEAM: usize = 4;
        let strangers = self.strangers.len();
        strangers > 0 && self.shared == 0
            || strangers >= 2 && 2 * strangers >= self.shared && self.shared < LARGE_TEAM
    }

    /// Enough of the same people to make a near title the same paper.
    pub fn is_close(&self) -> bool {
        self.shared > 0 && !self.is_broken()
    }
}

/// How many people two lists surely share. Half the field has a few short family names, so those need the whole given name too,
/// and count for less.
pub fn surely_shared(cited: &[String], real: &[String]) -> f32 {
    const COMMON: usize = 5;
    const LESS: f32 = 0.7;
    let weight = |name: &String| {
        let own = parts(name);
        if own.last().is_some_and(|family| family.len() > COMMON) {
            return f32::from(real.iter().any(|other| is_same_person(name, other)));
        }
        f32::from(own.len() > 1 && real.iter().any(|other| parts(other) == own)) * LESS
    };
    cited.iter().map(weight).sum()
}
