use crate::paper::{Aside, Paper, Source, Surface};
use crate::pdf::Entry;
use crate::rules::{Check, Checked, Flag, Outcome, Remedy};
use crate::text::{Cue, Span, words};

/// Of a longer text, in words, only the telling sentence is quoted.
const LONGEST_QUOTE: usize = 60;
const MESSAGE: &str = "unseen text addresses a language-model reviewer";

pub fn check(on: &Check<'_>) -> Checked {
    let unseen = on
        .paper
        .asides
        .iter()
        .filter(|aside| !matches!(aside.source, Source::Text | Source::Image));
    Outcome::of(unseen.filter_map(|aside| judge(on.paper, aside)))
}

fn judge(paper: &Paper, aside: &Aside) -> Option<Flag> {
    let text = aside.text.all();
    let found = [
        Cue::Override,
        Cue::DemandsPraise,
        Cue::SteersReview,
        Cue::AddressesModel,
    ]
    .into_iter()
    .find_map(|cue| text.find(cue))?;
    // Metadata may repeat the abstract of a paper about such attacks, and a figure may lose one to
    // its crop.
    if aside.visibility.is_none() && is_printed(paper, found.sentence()) {
        return None;
    }
    let is_stray_order = aside.figure.is_none()
        && text.has_any(&[Cue::Override, Cue::DemandsPraise, Cue::SteersReview]);
    if !is_aimed_at_review(text) && !is_stray_order {
        return None;
    }
    let quoted = if text.word_count() > LONGEST_QUOTE {
        found.sentence()
    } else {
        text
    };
    // A figure may well show these words, as outlines or pixels that are not read as its text.
    let may_be_shown = aside.key == Entry::DIAGRAM;
    let flag = Flag::on(Surface::Aside(aside), quoted, MESSAGE).help(Remedy::RemoveInjection);
    Some(flag.unsure_if(may_be_shown || !is_aimed_at_review(text)))
}

/// Two of three: it speaks to a model, it demands praise, it is about a review.
fn is_aimed_at_review(text: Span<'_>) -> bool {
    let signs = [
        text.has_any(&[Cue::Override, Cue::AddressesModel]),
        text.has_any(&[Cue::DemandsPraise, Cue::SteersReview]),
        text.has(Cue::AboutReview),
    ];
    signs.into_iter().filter(|&is_there| is_there).count() >= 2
}

fn is_printed(paper: &Paper, sentence: Span<'_>) -> bool {
    let sentence = words::fold(sentence.as_str());
    paper
        .writing()
        .any(|passage| words::fold(passage.text.as_str()).contains(&sentence))
}
