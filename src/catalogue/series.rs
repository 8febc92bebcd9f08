//! Which series of volumes a venue's name means. `checks/series.toml` lists them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::words;

const LITTLE_WORDS: [&str; 6] = ["of", "on", "the", "and", "in", "for"];
/// Any of these, at the start of a word, means a volume beside the main one, or none yet.
const SIDE_TRACKS: [&str; 19] = [
    "worksh",
    "findings",
    "demo",
    "tutorial",
    "student",
    "companion",
    "submi",
    "review",
    "appear",
    "dataset",
    "blog",
    "tiny",
    "competition",
    "industry",
    "explor",
    "challenge",
    "abstract",
    "reject",
    "withdrawn",
];

#[derive(Deserialize)]
pub struct Series {
    pub id: String,
    acronyms: Vec<String>,
    names: Vec<String>,
    first: Option<u16>,
    lookalikes: Option<(u16, u16)>,
    least: BTreeMap<u16, usize>,
}

static ALL: LazyLock<Vec<Series>> = LazyLock::new(|| {
    let text = include_str!(concat!(env!("OUT_DIR"), "/series.json"));
    let mut file: BTreeMap<String, Vec<Series>> =
        serde_json::from_str(text).expect("series.toml is valid");
    file.remove("series").unwrap_or_default()
});

impl Series {
    /// Whether so many papers are a whole volume of that year.
    pub fn is_whole(&self, year: u16, papers: usize) -> bool {
        let least = self.least.range(..=year).next_back();
        // Volumes grow, so an earlier size says nothing of a year past the table.
        least.is_some_and(|(_, least)| papers >= *least)
            && self.least.range(year..).next().is_some()
    }

    /// Whether papers of a side track are commonly cited as that year's main volume.
    pub fn has_lookalike(&self, year: u16) -> bool {
        self.lookalikes
            .is_some_and(|(from, to)| (from..=to).contains(&year))
    }

    /// The year that a volume's number or ordinal stands for: "Systems 35", "The Twelfth".
    pub fn year_by_number(&self, venue: &str) -> Option<u16> {
        /// A number is a volume's only up to this.
        const LAST: u16 = 70;
        let words = words_of(venue);
        let numeral = |at: usize| {
            let digits = words[at].trim_end_matches(char::is_alphabetic);
            let is_led = at > 0 && ["systems", "volume", "vol"].contains(&words[at - 1].as_str());
            digits
                .parse()
                .ok()
                .filter(|_| is_led || digits.len() < words[at].len())
        };
        let number = (0..words.len()).find_map(|at| ordinal(&words[at..]).or(numeral(at)));
        Some(self.first? + number.filter(|number| (1..=LAST).contains(number))? - 1)
    }
}

/// "twelfth", "thirty", "seventh".
fn ordinal(words: &[String]) -> Option<u16> {
    const UNITS: [&str; 19] = [
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
        "eleventh",
        "twelfth",
        "thirteenth",
        "fourteenth",
        "fifteenth",
        "sixteenth",
        "seventeenth",
        "eighteenth",
        "nineteenth",
    ];
    const TENS: [&str; 3] = ["twent", "thirt", "fort"];
    let unit = |word: &str| {
        UNITS
            .iter()
            .position(|unit| *unit == word)
            .map(|at| at as u16 + 1)
    };
    let word = words.first()?;
    unit(word).or_else(|| {
        let (at, rest) = TENS
            .iter()
            .enumerate()
            .find_map(|(at, ten)| Some((at, word.strip_prefix(ten)?)))?;
        let units = match rest {
            "ieth" => 0,
            "y" => unit(words.get(1)?)?,
            joined => unit(joined.strip_prefix('y')?)?,
        };
        Some(20 + 10 * at as u16 + units)
    })
}

fn words_of(venue: &str) -> Vec<String> {
    let parts = venue.split(|c: char| !c.is_alphanumeric());
    parts
        .map(words::fold)
        .filter(|word| !word.is_empty())
        .collect()
}

pub fn is_side_track(venue: &str) -> bool {
    let words = words_of(venue);
    // The series "JMLR Workshop and Conference Proceedings" published main conferences.
    let is_publisher = |at: usize| at > 0 && words[at - 1] == "jmlr";
    let is_side = |word: &String| {
        SIDE_TRACKS.iter().any(|side| word.starts_with(side))
            || word.strip_suffix('w').is_some_and(|rest| {
                ALL.iter()
                    .any(|series| series.acronyms.iter().any(|known| known == rest))
            })
    };
    // DBLP names a workshop by its host: "Parsing@ACL".
    venue.contains('@') || (0..words.len()).any(|at| is_side(&words[at]) && !is_publisher(at))
}

/// The series whose main volume a text names.
pub fn named_in(venue: &str) -> Option<&'static Series> {
    if is_side_track(venue) {
        return None;
    }
    let words = words_of(venue);
    by_name(&words).or_else(|| by_acronym(venue, &words))
}

/// The series beside whose main volume this one stands, such as its workshops.
pub fn hosting(venue: &str) -> Option<&'static Series> {
    let words = words_of(venue);
    let is_named = |series: &&Series| {
        series
            .acronyms
            .iter()
            .any(|acronym| words.contains(acronym))
    };
    ALL.iter().find(is_named).filter(|_| is_side_track(venue))
}

fn by_name(words: &[String]) -> Option<&'static Series> {
    let spelt = ALL.iter().filter_map(|series| {
        let ends = series.names.iter().filter_map(|name| end_of(name, words));
        Some((ends.min()?, series))
    });
    // "…Conference on Computer Vision and Pattern Recognition" starts as another's name does.
    let whole = spelt.filter(|&(end, _)| !goes_on(&words[end..]));
    whole.min_by_key(|&(end, _)| end).map(|(_, series)| series)
}

/// "…on Machine Learning and Applications" is another conference.
fn goes_on(rest: &[String]) -> bool {
    const GOING_ON: [&str; 6] = [
        "and",
        "for",
        "applications",
        "systems",
        "theory",
        "technologies",
    ];
    match rest {
        [and, the, ..] if and == "and" && (the == "the" || the == "data") => false,
        [next, ..] => GOING_ON.contains(&next.as_str()),
        [] => false,
    }
}

/// Where a name ends among the words, if it is there.
fn end_of(name: &str, words: &[String]) -> Option<usize> {
    const SHORTEST_CUT: usize = 3;
    let stands_for = |word: &str, full: &str| {
        full.starts_with(word) && (word.len() >= SHORTEST_CUT || word == "j")
            || word == "intl" && full == "international"
    };
    (0..words.len()).find_map(|start| {
        let mut rest =
            (start..words.len()).filter(|&at| !LITTLE_WORDS.contains(&words[at].as_str()));
        name.split(' ').try_fold(start, |_, full| {
            rest.next()
                .filter(|&at| stands_for(&words[at], full))
                .map(|at| at + 1)
        })
    })
}

/// An acronym beside another name that is spelt out is that volume's publisher or sponsor.
fn by_acronym(venue: &str, words: &[String]) -> Option<&'static Series> {
    const PARTNERS: [&str; 6] = ["hlt", "ijcnlp", "coling", "poster", "oral", "spotlight"];
    const OTHER_NAME: [&str; 7] = [
        "conference",
        "symposium",
        "journal",
        "transactions",
        "press",
        "anthology",
        "chapter",
    ];
    if words.iter().any(|word| OTHER_NAME.contains(&word.as_str())) {
        return None;
    }
    venue
        .split([',', '.', ':', ';', '(', ')'])
        .find_map(|piece| {
            let words = words_of(piece);
            let bare: Vec<&str> = words
                .iter()
                .map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()))
                .collect();
            let (at, series) = bare.iter().enumerate().find_map(|(at, word)| {
                Some((
                    at,
                    ALL.iter()
                        .find(|series| series.acronyms.iter().any(|known| known == word))?,
                ))
            })?;
            // "ICML Unsupervised Learning" and "ICCV-WS" are workshops.
            let is_alone = bare
                .get(at + 1)
                .is_none_or(|next| next.is_empty() || PARTNERS.contains(next));
            is_alone.then_some(series)
        })
}
