use crate::catalogue::ArxivId;
use crate::identity::{LIKELY, SURE, Signs};
use crate::rules::{Check, Checked, Flag, Outcome, Work};
use crate::text::{Cue, Span, Token, pattern};

const ARXIV_FOUNDED: u16 = 1991;

pub fn check(on: &Check<'_>) -> Checked {
    super::entries(on.paper)?;
    let flag = |work: &Work<'_>| {
        dummy(work)
            .or_else(|| impossible_id(on, work))
            .or_else(|| unfinished(work))
    };
    Outcome::of(
        on.file
            .works
            .iter()
            .filter_map(flag)
            .chain(cited_by_key(on)),
    )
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
    // A reference manager exports "Conference Name: …" with the name filled in.
    let is_dummy = |words: Span<'_>| is_whole_title(words) && !words.precedes(&[":"]);
    let is_blinded = entry.has(Cue::Withheld) || byline.has(Cue::BlindWord);
    let has_serial = ["12345", "00000", "10.1234/", "10.1000/"]
        .iter()
        .any(|run| entry.as_str().contains(run));
    let has_crosses = entry.lower().contains("xx") || entry.lower().contains("nnn");
    let is_id_crossed_out = has_crosses
        && pattern!(r"(?:\d{4}|x{4})\.\d{0,2}x{3,}|10\.(?:\d{4}/\S{0,12})?(?:x{4}|n{4})")
            .is_match(entry.lower());
    // In brackets, it is a journal's acronym.
    let fields = entry.as_str().replace('-', "").replace("(TBD)", "");
    let is_unfilled = ["PLACEHOLDER", "TBD", "TODO"]
        .iter()
        .any(|word| fields.contains(word) && !title.contains(word) || title == *word);
    let signs = Signs::of([
        (SURE, "a dummy author", byline.has(Cue::DummyAuthor)),
        (3, "a stock name", byline.has(Cue::StockAuthor)),
        (
            SURE,
            "a dummy title or venue",
            entry.cues(Cue::DummyWork).any(is_dummy),
        ),
        (SURE, "an id that is crossed out", is_id_crossed_out),
        (
            LIKELY,
            "pages that are crossed out",
            has_crosses && pattern!(r"\bxx+ ?[–-]+ ?(?:xx|yy)").is_match(entry.lower()),
        ),
        (3, "an id that only counts", has_serial),
        (
            LIKELY,
            "an arXiv number that only counts",
            cited
                .arxiv
                .as_ref()
                .is_some_and(|id| id.ends_with(".12345")),
        ),
        (LIKELY, "a field that was never filled in", is_unfilled),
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

/// An entry that was written from memory, and never looked up.
fn unfinished(work: &Work<'_>) -> Option<Flag> {
    let Work { entry, cited, .. } = work;
    if cited.authors.len() == 1 && entry.as_str().contains(" and et al") {
        return Some(
            Flag::quote(*entry, "the authors are one name “and et al.”")
                .unsure()
                .help("Copy the entry from the work's own page."),
        );
    }
    let lacks_id = cited.arxiv.is_none()
        && pattern!(r"^arXiv preprint,? \d{4}[a-z]?$").is_match(cited.venue())
        && !entry.lower().contains("http");
    lacks_id.then(|| {
        Flag::quote(*entry, "an arXiv preprint is cited without its id")
            .faint_if(true)
            .help("Add the id.")
    })
}

/// "(wre, 2022)": where an entry has no author, BibTeX prints three letters of its key.
fn cited_by_key(on: &Check<'_>) -> Option<Flag> {
    let is_key = |token: &Token<'_>| {
        let (word, span) = (token.as_str(), token.span());
        word.len() == 3
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && span.follows(&["(", ";"])
            && !span.has(Cue::FunctionWord)
            && pattern!(r"^, (?:19|20)\d\d[a-z]? ?[;)]").is_match(span.after(4).as_str())
    };
    let key = on
        .paper
        .writing()
        .flat_map(|passage| passage.all().tokens_opening_with("(;"))
        .filter_map(Token::next)
        .find(is_key)?;
    let message = "a work with no author is cited by three letters of its key";
    Some(
        Flag::quote(key.span().through(key.span().after(2)), message)
            .unsure()
            .help("Give the entry an author, such as {{The Wren Project}}."),
    )
}
