//! An entry of a bibliography, parsed into its fields.

mod byline;

use serde::Serialize;

use super::ArxivId;
use super::series;
use crate::text::pattern;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Cited {
    /// Each with the given name first.
    pub authors: Vec<String>,
    pub title: Option<String>,
    /// What follows the title, without addresses and ids.
    pub venue: Option<String>,
    pub year: Option<u16>,
    pub arxiv: Option<String>,
    pub doi: Option<String>,
}

impl Cited {
    pub fn parse(entry: &str) -> Cited {
        let entry = without_label(entry.trim());
        let entry = entry.strip_prefix("[n. d.]. ").unwrap_or(entry);
        let byline = byline::read(entry);
        let (stated_year, rest) = leading_year(byline.rest);
        let (title, tail) = split_title(rest, byline.ends_at_comma);
        // A tool or a web page may have no author, and what looked like one is then its title.
        let opening = &entry[..entry.len() - byline.rest.len()];
        let is_authorless = !opening.is_empty() && is_no_title(title);
        let (names, (title, tail)) = if is_authorless {
            (Vec::new(), split_title(entry, false))
        } else {
            (byline.names, (title, tail))
        };
        let venue = without_addresses(tail);
        let doi = doi(tail);
        Cited {
            authors: names,
            title: Some(title.to_owned()).filter(|title| title.contains(char::is_alphabetic)),
            year: stated_year.or_else(|| last_year(&venue)),
            venue: Some(venue).filter(|venue| venue.contains(char::is_alphabetic)),
            arxiv: ArxivId::find(rest),
            // arXiv's own DOIs say no more than its ids, and ACM never registers those under 10.5555.
            doi: doi.filter(|doi| !doi.starts_with("10.48550/") && !doi.starts_with("10.5555/")),
        }
    }

    pub fn venue(&self) -> &str {
        self.venue.as_deref().unwrap_or_default()
    }

    pub fn gives_pages(&self) -> bool {
        pattern!(r"\d ?[–-]+ ?\d").is_match(self.venue())
    }

    /// Whether it is cited as a preprint, and as nothing else.
    pub fn is_preprint(&self) -> bool {
        let venue = self.venue().to_lowercase();
        let opening = venue.trim_start_matches("in ");
        let says_so = ["arxiv", "corr", "preprint"]
            .iter()
            .any(|word| opening.starts_with(word));
        (says_so || venue.is_empty() && self.arxiv.is_some()) && series::named_in(&venue).is_none()
    }
}

/// Whether it is only what follows a title: a date, or a word on access.
fn is_no_title(text: &str) -> bool {
    let lower = text.to_lowercase();
    text.is_empty()
        || is_year_alone(text)
        || lower.starts_with("[online")
        || lower.contains("accessed")
}

/// Without "[12]", "[KL20]" or "12.".
fn without_label(entry: &str) -> &str {
    let bracketed = entry
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'));
    let numbered = entry
        .split_once(". ")
        .filter(|(label, _)| label.parse::<u16>().is_ok());
    bracketed
        .or(numbered)
        .map_or(entry, |(_, rest)| rest.trim_start())
}

/// The year of the styles that put it between the authors and the title.
fn leading_year(text: &str) -> (Option<u16>, &str) {
    if !text.starts_with(['(', '[', '1', '2', 'n']) {
        return (None, text);
    }
    let shape = pattern!(
        r"^(?:\((\d{4})[a-z]?(?:, [^)]*)?\)[.,:]?|(\d{4})[a-z]?[.,]|[\[(]?n\. ?d\.[\])]?[.,]?) "
    );
    let Some(found) = shape.captures(text) else {
        return (None, text);
    };
    let year = found
        .get(1)
        .or(found.get(2))
        .and_then(|year| year.as_str().parse().ok());
    (year, &text[found[0].len()..])
}

fn split_title(text: &str, ends_at_comma: bool) -> (&str, &str) {
    if let Some(quoted) = split_quoted(text) {
        return quoted;
    }
    let comma = text.find(", ").filter(|_| ends_at_comma);
    let marks = text.match_indices(['.', '?', '!', ',', '(']);
    let stop = marks.map(|(at, _)| at).find(|&at| ends_title(text, at));
    let address = ["http", "URL ", "arXiv preprint", "arXiv:"]
        .iter()
        .filter_map(|start| text.find(start))
        .min();
    let end = [stop, comma, address]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(text.len());
    let end = end + usize::from(text[end..].starts_with(['?', '!']));
    (
        text[..end].trim_end_matches([' ', '.', ',']),
        text[end..].trim_start_matches(['.', ',', ' ']),
    )
}

/// IEEE's style: “Title,” in Proc.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 3] = ['“', '”', '"'];
    let inside = text.strip_prefix(QUOTES)?;
    let closes = |&(at, mark): &(usize, &str)| {
        inside[..at].ends_with([',', '.'])
            || inside[at + mark.len()..].starts_with([',', '.'])
            || inside[..at].ends_with(['?', '!'])
                && [is_venue, is_year_alone]
                    .iter()
                    .any(|is| is(inside[at + mark.len()..].trim_start()))
    };
    let (at, mark) = inside.match_indices(QUOTES).find(closes)?;
    Some((
        inside[..at].trim_end_matches([',', '.']),
        inside[at + mark.len()..].trim_start_matches(['.', ',', ' ']),
    ))
}

/// Whether the mark at a byte ends the title.
fn ends_title(text: &str, at: usize) -> bool {
    const CUT_SHORT: [&str; 11] = [
        "vs", "v.s", "e.g", "i.e", "i.i.d", "u.s", "no", "st", "dr", "mr", "al",
    ];
    let (before, after) = (&text[..at], &text[at + 1..]);
    if text[at..].starts_with('(') {
        return is_year_alone(after) || pattern!(r"^\d+\w*\.? ed\b").is_match(after);
    }
    let Some(after) = after.strip_prefix(' ') else {
        return false;
    };
    match text.as_bytes()[at] {
        b',' => {
            is_year_alone(after)
                || pattern!(r"^(?:\d+\w* edition|volume \d|pages? \d)").is_match(after)
        }
        b'.' => {
            let word = before
                .rsplit([' ', '('])
                .next()
                .unwrap_or_default()
                .to_lowercase();
            let is_name = after
                .split([' ', ','])
                .next()
                .is_some_and(|next| next.contains(char::is_uppercase));
            let goes_on = after.starts_with(char::is_lowercase)
                && !is_name
                && !["doi", "pp", "vol", "page"]
                    .iter()
                    .any(|word| after.starts_with(word));
            is_venue(after) || !CUT_SHORT.contains(&word.as_str()) && !goes_on
        }
        _ => is_venue(after),
    }
}

/// "2023a." or "March 2023.", with no venue before it.
fn is_year_alone(text: &str) -> bool {
    let opening = &text[..text.floor_char_boundary(16)];
    opening.contains(['1', '2']) && pattern!(r"^(?:(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? |\d\d? )?(?:19|20)\d\d[a-z]?\)?(?:\.|$|, |\) )").is_match(text)
}

/// Whether a text opens as a venue does, and not as a subtitle.
fn is_venue(text: &str) -> bool {
    const OPENINGS: [&str; 13] = [
        "in ",
        "in: ",
        "arxiv",
        "corr",
        "proc",
        "advances in",
        "journal",
        "trans",
        "ieee",
        "acm",
        "preprint",
        "url ",
        "technical report",
    ];
    let sentence = text.split(". ").next().unwrap_or_default();
    let lower = sentence.to_lowercase();
    let is_subtitle = lower.starts_with("in ") && text[sentence.len()..].starts_with(". In");
    let has_volume = || pattern!(r"^[^:]{2,70}, (?:\d+[(:,]|pp|pages|vol)").is_match(sentence);
    let is_named = || sentence.len() < 80 && series::named_in(sentence).is_some();
    OPENINGS.iter().any(|opening| lower.starts_with(opening)) && !is_subtitle
        || has_volume()
        || is_named()
}

/// Drops what holds numbers and names that are not the venue's.
fn without_addresses(tail: &str) -> String {
    const STARTS: [&str; 10] = [
        "URL ",
        "http",
        "doi:",
        "DOI",
        "ISSN",
        "ISBN",
        "Accessed",
        "accessed",
        "Retrieved",
        "[Online",
    ];
    let end = STARTS
        .iter()
        .filter_map(|start| tail.find(start))
        .min()
        .unwrap_or(tail.len());
    let venue = tail[..end].trim_matches([' ', '.', ',']);
    // A year may follow an address.
    match tail[end..]
        .split(", ")
        .nth(1)
        .filter(|rest| is_year_alone(rest))
    {
        Some(rest) if last_year(venue).is_none() => {
            format!("{venue} {}", rest.split('.').next().unwrap_or(rest))
        }
        _ => venue.to_owned(),
    }
}

/// The last number that is a year, and no page or part of an id.
fn last_year(venue: &str) -> Option<u16> {
    let mut words = venue.rsplit([' ', '(', ')', ',']);
    words.find_map(|word| {
        let word = word.trim_end_matches(|c: char| c == '.' || c == ';' || c.is_ascii_lowercase());
        word.parse().ok().filter(|year| (1800..2100).contains(year))
    })
}

pub fn doi(text: &str) -> Option<String> {
    let start = text.find("10.")?;
    // A line may have been broken after any mark. What follows then has a digit, and is no year alone.
    let found = pattern!(r"\b10\. ?\d{4,9}/ ?\S+(?:[./_-] (?:[\w()-]*\d[\w()-]*[./-]\w\S*|\d{1,3}\b|\d{5,}|[a-z-]+\.\d+))*").find(&text[start..])?;
    let doi = found.as_str().replace(' ', "").to_lowercase();
    let is_open = doi.ends_with(')') && !doi.contains('(');
    Some(
        doi.trim_end_matches(|c: char| ".,;".contains(c) || is_open && c == ')')
            .to_owned(),
    )
}
