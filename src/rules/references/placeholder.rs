use crate::catalogue::ArxivId;
use crate::identity::{LIKELY, SURE, Signs};
use crate::rules::{Check, Checked, Flag, Outcome, Work};
use crate::text::{Cue, Span, pattern};

const ARXIV_FOUNDED: u16 = 1991;

pub fn check(on: &Check<'_>) -> Checked {
    super::entries(on.paper)?;
    let flag = |work: &Work<'_>| dummy(work).or_else(|| impossible_id(on, work));
    Outcome::of(on.file.works.iter().filter_map(flag))
}

fn dummy(work: &Work<'_>) -> Option<Flag> {
    let Work { entry, cited, .. } = work;
    let title = cited.title.as_deref().unwrap_or_default();
    // A title may be about John Doe.
    let title_start = entry
        .as_str()
        .find(title)
        .filter(|_| !cited.authors.is_empty())
        .unwrap_or(0);
    let byline = entry.part(0..title_start);
    let is_whole_title = |words: Span<'_>| {
        !title.contains(words.as_str().trim_end_matches(['.', ',']))
            || title.len() <= words.as_str().len() + 4
    };
    let is_blinded = entry.has(Cue::Withheld) || byline.has(Cue::BlindWord);
    let has_serial = ["12345", "00000", "10.1234/", "10.1000/"]
        .iter()
        .any(|run| entry.as_str().contains(run));
    let has_crosses = entry.lower().contains("xx") || entry.lower().contains("nnn");
    let is_id_crossed_out = has_crosses
        && pattern!(r"(?:\d{4}|x{4})\.\d{0,2}x{3,}|10\.(?:\d{4}/\S{0,12})?(?:x{4}|n{4})")
            .is_match(entry.lower());
    let signs = Signs::of([
        (SURE, "a dummy author", byline.has(Cue::DummyAuthor)),
        (3, "a stock name", byline.has(Cue::StockAuthor)),
        (
            SURE,
            "a dummy title or venue",
            entry.cues(Cue::DummyWork).any(is_whole_title),
        ),
        (SURE, "an id that is crossed out", is_id_crossed_out),
        (
            LIKELY,
            "pages that are crossed out",
            has_crosses && pattern!(r"\bxx+ ?[–-]+ ?(?:xx|yy)").is_match(entry.lower()),
        ),
        (3, "an id that only counts", has_serial),
        (-SURE, "blinded for review", is_blinded),
    ]);
    // One kind of dummy may be how an author hides a citation of their own.
    let signs = signs.doubted("it may be blinded", is_blinded);
    signs
        .convince()
        .then(|| Flag::quote(*entry, "the entry holds a placeholder").weighed(&signs))
}

fn impossible_id(on: &Check<'_>, work: &Work<'_>) -> Option<Flag> {
    let written = work.cited.arxiv.as_ref()?;
    let id = ArxivId::parse(written)?;
    // A paper may be posted after its conference, but a preprint is no older than its id.
    // What is sent in at the end of December gets an id of January.
    let sent_in = id.year - u16::from(id.month == 1);
    let entry_year = work
        .cited
        .year
        .filter(|year| work.cited.is_preprint() && (ARXIV_FOUNDED..sent_in).contains(year));
    let cycle = on
        .venue
        .filter(|venue| !venue.is_guessed)
        .and_then(|venue| venue.profile.year);
    let message = match (id.flaw(), entry_year) {
        (Some(flaw), _) => format!("arXiv has no id {written}: {flaw}"),
        (None, Some(year)) => format!(
            "the entry is dated {year}, but its arXiv id {written} is of {}",
            id.year
        ),
        _ if cycle.is_some_and(|year| id.year > year) => {
            format!("the arXiv id {written} is of a year after the conference")
        }
        _ => return None,
    };
    Some(Flag::quote(work.entry, message).unsure())
}
