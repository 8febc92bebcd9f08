//! What stands twice. An appendix may repeat the body, so only things of one part are compared.

use rustc_hash::FxHashSet;

use crate::paper::sameness::{self, Fingerprint};
use crate::paper::{Exhibit, ExhibitKind, Paper, Part, Passage, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::{Cue, Span, Token, words};

/// "Kim et al." has so many tokens.
const LONGEST_REPEAT: usize = 4;

pub fn check(on: &Check<'_>) -> Checked {
    let lesser = exhibits(on.paper)
        .into_iter()
        .chain(rows(on))
        .chain(doubled_words(on.paper))
        .chain(doubled_sentences(on.paper));
    Outcome::of(
        paragraphs(on.paper)
            .into_iter()
            .chain(lesser.map(|flag| flag.severity(Severity::Warning))),
    )
}

fn paragraphs(paper: &Paper) -> Vec<Flag> {
    /// Shorter sentences recur by right. A moved paragraph may have been touched up.
    const FEWEST_WORDS: usize = 30;
    const NEARLY: f32 = 0.9;
    let is_paragraph = |passage: &&Passage| {
        let (text, words) = (passage.all(), passage.all().anchors());
        // A theorem is restated, and proofs have the same steps.
        let is_mathematics = 4 * words
            .iter()
            .filter(|word| word.style.math || word.style.italic)
            .count()
            > words.len();
        passage.role == Role::Prose
            && passage.part == Part::Body
            && text.word_count() >= FEWEST_WORDS
            && !is_mathematics
            && !text.has(Cue::Filler)
    };
    let passages: Vec<&Passage> = paper.writing().filter(is_paragraph).collect();
    let all: Vec<Span<'_>> = passages.iter().map(|passage| passage.all()).collect();
    let prints: Vec<Fingerprint> = all.iter().copied().map(Fingerprint::of_text).collect();
    let flag = |(first, second, likeness): (usize, usize, f32)| {
        let message = format!(
            "this paragraph also stands on page {}",
            all[first].page().unwrap_or(1)
        );
        // Some venues have a summary on the first page, which the body repeats.
        let is_of_summary = all[first].page() == Some(1) && all[second].page() != Some(1);
        Flag::quote(all[second], message).unsure_if(likeness < 1.0 || is_of_summary)
    };
    sameness::repeats(&prints, NEARLY)
        .into_iter()
        .map(flag)
        .collect()
}

fn exhibits(paper: &Paper) -> Vec<Flag> {
    /// In runs of tokens: less is a stock caption, or a sketch.
    const LEAST_CAPTION: usize = 3;
    const LEAST_CONTENT: usize = 20;
    let all = &paper.exhibits;
    let without_label = |exhibit: &Exhibit| {
        let caption = paper.caption(exhibit);
        let label = caption
            .as_str()
            .find(&exhibit.number)
            .map_or(0, |at| at + exhibit.number.len());
        Fingerprint::of_text(caption.part(label..caption.as_str().len()))
    };
    let captions: Vec<Fingerprint> = all.iter().map(without_label).collect();
    let contents: Vec<Fingerprint> = all
        .iter()
        .map(|exhibit| Fingerprint::of_exhibit(paper, exhibit))
        .collect();
    let is_content = |at: usize| {
        contents[at].size() >= LEAST_CONTENT
            || all[at].kind == ExhibitKind::Figure && paper.images_in(&all[at]).next().is_some()
    };
    let same_content = sameness::repeats(&contents, 1.0)
        .into_iter()
        .filter(|&(first, second, _)| is_content(first) && !share_area(&all[first], &all[second]))
        .map(|found| (found, "shows the same as"));
    // The many plots of an appendix often share a caption, and differ in their titles.
    let same_caption = sameness::repeats(&captions, 1.0)
        .into_iter()
        .filter(|&(first, ..)| {
            captions[first].size() >= LEAST_CAPTION
                && (all[first].part == Part::Body || all[first].kind == ExhibitKind::Table)
        })
        .map(|found| (found, "has the caption of"));

    let mut told = FxHashSet::default();
    let flag = |((first, second, _), what): ((usize, usize, f32), &str)| {
        let (first, copy) = (&all[first], &all[second]);
        let is_slip = first.part == copy.part
            && first.kind == copy.kind
            && first.number != copy.number
            && told.insert(second);
        is_slip.then(|| {
            Flag::caption(
                paper,
                copy,
                format!("{} {what} {}", copy.label(), first.label()),
            )
        })
    };
    same_content.chain(same_caption).filter_map(flag).collect()
}

/// A row with the label and the numbers of another in its group, and a table with all the numbers of another.
fn rows(on: &Check<'_>) -> Vec<Flag> {
    const FEWEST_IN_ROW: usize = 3;
    const FEWEST_IN_TABLE: usize = 9;
    let (mut flags, mut tables) = (Vec::new(), rustc_hash::FxHashMap::default());
    for (float, table) in on.file.tables() {
        let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
        for row in &table.rows {
            let cells = row.cells.iter().flatten();
            let numbers: Vec<&str> = cells
                .clone()
                .filter(|cell| cell.value().is_some_and(|value| value.number.decimals > 0))
                .map(|cell| cell.text.as_str())
                .collect();
            let whole: Vec<&str> = cells.map(|cell| cell.text.as_str()).collect();
            if numbers.len() >= FEWEST_IN_ROW
                && row.cells[0].is_some()
                && !seen.insert((row.group, whole))
            {
                flags.push(
                    Flag::new(
                        row.label(),
                        format!("{} has this row twice", float.exhibit.label()),
                    )
                    .inside(
                        float.exhibit,
                        crate::geometry::Rect::around(
                            row.cells.iter().flatten().map(|cell| cell.rect),
                        ),
                    ),
                );
            }
            all.extend(numbers);
        }
        let is_telling = all.iter().collect::<FxHashSet<_>>().len() >= FEWEST_IN_TABLE;
        let first: &Exhibit = tables
            .entry((all, float.exhibit.part == Part::Body))
            .or_insert(float.exhibit);
        if is_telling
            && first.number != float.exhibit.number
            && !share_area(first, float.exhibit)
            && Fingerprint::of_exhibit(on.paper, first)
                != Fingerprint::of_exhibit(on.paper, float.exhibit)
        {
            flags.push(Flag::caption(
                on.paper,
                float.exhibit,
                format!(
                    "{} has the numbers of {}",
                    float.exhibit.label(),
                    first.label()
                ),
            ));
        }
    }
    flags
}

fn doubled_words(paper: &Paper) -> Vec<Flag> {
    let sentences = paper
        .writing()
        .filter(|passage| passage.role != Role::Heading)
        .flat_map(|passage| {
            passage
                .all()
                .tokens()
                .filter(|token| token.recurs_within(LONGEST_REPEAT))
        });
    let flag = |twice: Span<'_>| {
        Flag::quote(
            twice.around(3),
            format!(
                "“{}” has a word too many",
                words::shorten(twice.as_str(), 60)
            ),
        )
        .at(twice.place())
    };
    sentences
        .filter_map(|token| doubled_at(token).or_else(|| doubled_by_macro(token)))
        .map(flag)
        .collect()
}

/// "the the", "can be can be".
fn doubled_at(first: Token<'_>) -> Option<Span<'_>> {
    const RIGHT_TWICE: &[&str] = &[
        "that", "had", "very", "so", "is", "do", "her", "in", "on", "no", "many", "far",
    ];
    let second = first.next()?;
    let last = if first.lower() == second.as_str() {
        // An algorithm's "end if" may be followed by the next "if".
        (!first.is(RIGHT_TWICE) && !first.span().follows(&["end"])).then_some(second)?
    } else {
        let third = second
            .next()
            .filter(|third| third.as_str() == first.lower())?;
        // "More and more and more", "step by step by", an algorithm's "end for end for".
        let is_idiom = [first, second]
            .iter()
            .any(|word| word.is(&["and", "by", "or", "to", "of", "end"]));
        third
            .next()
            .filter(|fourth| fourth.as_str() == second.as_str() && !is_idiom)?
    };
    let twice = first.span().through(last.span());
    let is_plain = |word: Token<'_>| {
        word.as_str().len() > 1 && word.as_str().bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let is_set_alike = twice.anchors().windows(2).all(|pair| {
        pair[0].style == pair[1].style
            && pair[0].size == pair[1].size
            && !pair[0].style.math
            && !pair[0].style.mono
    });
    let is_in_compound = twice.follows(&["-", "/", "\\"]) || twice.precedes(&["-", "/"]);
    let is_in_sentence = twice.sentence().word_count() > 2 * twice.word_count() + 2
        && (twice.has(Cue::FunctionWord) || twice.has_word(&["be", "been", "have"]));
    (twice.tokens().all(is_plain)
        && is_set_alike
        && !is_in_compound
        && is_in_sentence
        && !crate::mentions::is_quoted(twice))
    .then_some(twice)
}

/// Then it is one float, for which both captions were taken.
fn share_area(a: &Exhibit, b: &Exhibit) -> bool {
    a.place.page == b.place.page
        && a.area
            .zip(b.area)
            .is_some_and(|(a, b)| a.holds_centre_of(b))
}

fn doubled_sentences(paper: &Paper) -> Vec<Flag> {
    const FEWEST_WORDS: usize = 7;
    let mut flags = Vec::new();
    for passage in paper
        .writing()
        .filter(|passage| !passage.is_display && !passage.all().has(Cue::Filler))
    {
        let sentences: Vec<Span<'_>> = passage.all().sentences().collect();
        let twins = sentences.windows(2).filter(|pair| {
            pair[0].as_str() == pair[1].as_str() && pair[0].word_count() >= FEWEST_WORDS
        });
        flags.extend(twins.map(|pair| Flag::quote(pair[1], "this sentence stands twice in a row")));
    }
    flags
}

/// "Figure Figure 2", "Kim et al. Kim et al. (2020)": a command prints what was typed before it.
fn doubled_by_macro(first: Token<'_>) -> Option<Span<'_>> {
    if !first.is_capitalised() {
        return None;
    }
    let length = first
        .following()
        .take(LONGEST_REPEAT)
        .position(|token| token.as_str() == first.as_str())?
        + 1;
    let once = || [first].into_iter().chain(first.following());
    let last = once().nth(2 * length - 1)?;
    let is_twice = once()
        .zip(once().skip(length))
        .take(length)
        .all(|(a, b)| a.as_str() == b.as_str());
    let is_label = length == 1
        && first.span().has(Cue::PointerLabel)
        && last.next().is_some_and(|next| {
            next.as_str().len() <= 4 && !next.as_str().contains(char::is_lowercase)
        });
    let is_citation = length == LONGEST_REPEAT
        && last.previous()?.is(&["al"])
        && last.span().precedes(&["(", "["]);
    (is_twice && (is_label || is_citation)).then(|| first.span().through(last.span()))
}
