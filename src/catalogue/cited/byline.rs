//! The authors that open an entry, in any style: "Ada Kim and Bo Lund.", "Kim, A., Lund, B.:",
//! "A. Kim, B. Lund, “…".

const PARTICLES: [&str; 26] = [
    "and", "&", "et", "al", "others", "van", "von", "de", "der", "den", "del", "della", "di", "da",
    "dos", "du", "la", "le", "las", "el", "bin", "ten", "ter", "y", "op", "do",
];

pub struct Byline<'a> {
    /// Each with the given name first.
    pub names: Vec<String>,
    pub rest: &'a str,
    /// Whether commas part the fields, so that the next one ends the title.
    pub ends_at_comma: bool,
}

pub fn read(entry: &str) -> Byline<'_> {
    let words: Vec<&str> = entry.split(' ').collect();
    let is_inverted = is_inverted(entry);
    let split = |count: usize, ends_at_comma| {
        let length: usize = words[..count].iter().map(|word| word.len() + 1).sum();
        let (list, rest) = entry.split_at(length.min(entry.len()));
        Byline {
            names: names(list, is_inverted),
            rest,
            ends_at_comma,
        }
    };
    let mut last_comma = None;
    for (at, pair) in words.windows(2).enumerate() {
        if is_title_word(pair[0], pair[1]) {
            return last_comma.map_or_else(|| split(0, false), |count| split(count, true));
        }
        // A name list that was typed with "et al." in it prints as "Ada et al. Kim. Title".
        let is_garbled = pair[0] == "al."
            && pair[1].ends_with('.')
            && pair[1].starts_with(char::is_uppercase)
            && words.get(at + 2).is_some_and(|next| {
                next.starts_with(char::is_uppercase) && !["In", "URL"].contains(next)
            })
            && !entry[..entry.find(" al.").unwrap_or(0)].contains(',');
        if !is_garbled && ends_list(pair[0], pair[1], is_inverted) {
            return split(at + 1, false);
        }
        if pair[0].ends_with(',') {
            last_comma = Some(at + 1);
        }
    }
    split(0, false)
}

/// "A.", "J.-P.", "Y.-c.", "A.B.,".
fn is_initial(word: &str) -> bool {
    let word = word.trim_end_matches([',', ';', ':']);
    let mut letters = word.split(['.', '-']).filter(|part| !part.is_empty());
    word.ends_with('.')
        && letters.all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic))
}

fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word.trim_end_matches(['.', ',', ':']))
}

/// A word in lower case that is no part of a name. One alone may be: "Wen tau Yih".
fn is_title_word(word: &str, next: &str) -> bool {
    let is_plain = |word: &str| {
        word.starts_with(char::is_lowercase)
            && !word.contains(char::is_uppercase)
            && !is_particle(word)
            && !is_initial(word)
    };
    let is_little = ["for", "of", "the", "with", "in", "to", "on", "via"].contains(&word);
    is_plain(word)
        && (is_plain(next) && !next.ends_with([',', '.'])
            || is_little && next.starts_with(char::is_lowercase))
}

/// Whether family names come first.
fn is_inverted(entry: &str) -> bool {
    let Some((family, rest)) = entry.split_once(", ") else {
        return false;
    };
    let given = rest.split([',', ';']).next().unwrap_or_default();
    let is_one_name = |text: &str| {
        text.split(' ')
            .filter(|word| !is_particle(word) && !is_initial(word))
            .count()
            <= 1
    };
    let opens_with_initial = given.split(' ').next().is_some_and(is_initial);
    let is_family = !family.contains('.') && family.split(' ').count() <= 4;
    // "Ada Kim, B. Lund, and" is not inverted, and "De Kim, A. Fast caches" is.
    let is_whole_name =
        !is_one_name(family) && given.split(' ').count() <= 3 && !given.ends_with('.');
    // "Kim, Ada and Lund, Bo".
    let given = given.split(" and ").next().unwrap_or_default();
    let given = given
        .strip_suffix(|c: char| c.is_uppercase())
        .filter(|name| name.ends_with(' '))
        .map_or(given, str::trim_end);
    is_family && (opens_with_initial && !is_whole_name || is_one_name(family) && is_one_name(given))
}

fn ends_list(word: &str, next: &str, is_inverted: bool) -> bool {
    let bare = next.trim_start_matches('(');
    let is_year = bare.len() >= 4 && bare.bytes().take(4).all(|byte| byte.is_ascii_digit())
        || ["[n.", "(n.d.)."].contains(&next);
    let is_quote = next.starts_with(['“', '”', '"']) && word.ends_with([',', '.']);
    if is_year || is_quote || word.ends_with(".:") || word.starts_with("al.") {
        return true;
    }
    if !word.ends_with('.') {
        return false;
    }
    if is_initial(word) {
        let goes_on = is_initial(next)
            || ["and", "&", "et", "Jr.", "Jr.,"].contains(&next)
            || is_particle(next) && next.ends_with([',', '.']);
        return is_inverted && !goes_on;
    }
    let is_cut_short = ["St.", "Dr.", "Md.", "Ph.", "Th.", "Ch.", "Kr."].contains(&word);
    let is_suffix = word == "Jr." && next == "and";
    !is_cut_short && !is_suffix
}

fn names(list: &str, is_inverted: bool) -> Vec<String> {
    let list = list.replace(" and ", ", ").replace(" & ", ", ");
    let pieces = list.split([',', ';']).map(|piece| {
        let piece = piece.split("et al").next().unwrap_or_default();
        let piece = piece.trim().trim_end_matches(':');
        let last = piece.rsplit(' ').next().unwrap_or_default();
        if is_initial(last) {
            piece
        } else {
            piece.trim_end_matches('.')
        }
    });
    let is_name = |piece: &&str| {
        piece.contains(char::is_alphabetic)
            && !piece.ends_with("others")
            && !["Jr", "III", "II"].contains(piece)
    };
    let mut pieces = pieces.filter(is_name).peekable();
    let mut names = Vec::new();
    while let Some(piece) = pieces.next() {
        // A team in an inverted list has no given name after it.
        let is_given = |next: &&str| is_inverted && (next.contains('.') || !list.contains(".,"));
        names.push(match pieces.next_if(is_given) {
            Some(given) => format!("{given} {piece}"),
            None => with_initials_first(piece),
        });
    }
    names
}

/// "Kim AB", of medical journals, as "A B Kim".
fn with_initials_first(name: &str) -> String {
    const MOST_INITIALS: usize = 3;
    match name.rsplit_once(' ') {
        Some((family, initials))
            if initials.len() <= MOST_INITIALS
                && initials != "AI"
                && initials.chars().all(|c| c.is_ascii_uppercase()) =>
        {
            initials
                .chars()
                .flat_map(|letter| [letter, ' '])
                .chain(family.chars())
                .collect()
        }
        _ => name.to_owned(),
    }
}
