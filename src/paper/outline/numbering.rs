//! The headings that count up: 1, 2, 3, or I, II, III, or A, B, C.
//!
//! Lists count up too, but in smaller type or further on. So every chain of like candidates is
//! followed, and the most convincing wins.

use super::candidate::{Candidate, Look};
use crate::layout::Frame;
use crate::paper::SectionKind;

/// Length beyond this is no further evidence: a checklist has more items than a paper has sections.
const CONVINCING: usize = 3;
/// Only so many starts are tried: the sections' own is among the first.
const MOST_STARTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Arabic,
    Roman,
    Letter,
}

impl Numbering {
    /// The value of a candidate's one-part number.
    pub fn ordinal(self, candidate: &Candidate) -> Option<usize> {
        const ROMAN: [&str; 15] = [
            "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII",
            "XIV", "XV",
        ];
        let number = candidate.number.as_deref()?;
        match (self, number.as_bytes()) {
            (Numbering::Arabic, _) => number.trim_start_matches('S').parse().ok(),
            (Numbering::Roman, _) => ROMAN
                .iter()
                .position(|&roman| roman == number)
                .map(|index| index + 1),
            (Numbering::Letter, &[letter @ b'A'..=b'Z']) => Some(usize::from(letter - b'A') + 1),
            _ => None,
        }
    }
}

/// The indices of the body's numbered headings.
pub fn sections(candidates: &[Candidate], frame: &Frame) -> Vec<usize> {
    let chains = [Numbering::Arabic, Numbering::Roman]
        .into_iter()
        .flat_map(|numbering| chains(candidates, 0, numbering, frame));
    let in_body = |chain: &Chain| {
        !candidates[..chain.links[0].index]
            .iter()
            .any(|earlier| closes_body(earlier, chain.look))
    };
    best(
        chains
            .filter(in_body)
            .filter(|chain| chain.links.len() > 1 || chain.stands_alone(false, frame)),
    )
}

/// The indices of the lettered headings from `from` on. None is set smaller than the body's
/// headings.
pub fn appendices(
    candidates: &[Candidate],
    from: usize,
    sections: Option<Look>,
    frame: &Frame,
) -> Vec<usize> {
    let is_large_enough = |chain: &Chain| {
        sections.is_none_or(|look| look.is(chain.look) || chain.look.size > look.size)
    };
    let chains = chains(candidates, from, Numbering::Letter, frame).filter(is_large_enough);
    best(
        chains
            .filter(|chain| chain.links.len() > 1 || chain.stands_alone(sections.is_some(), frame)),
    )
}

#[derive(Clone, Copy)]
struct Link {
    index: usize,
    ordinal: usize,
}

/// Candidates of one look whose numbers count up. Never empty.
struct Chain {
    numbering: Numbering,
    look: Look,
    links: Vec<Link>,
}

impl Chain {
    /// Whether its first link is a heading even with no second.
    fn stands_alone(&self, looks_like_sections: bool, frame: &Frame) -> bool {
        let is_marked = self.look.bold || frame.is_larger(self.look.size) || looks_like_sections;
        // A lone "I" is a word.
        self.links[0].ordinal == 1 && is_marked && self.numbering != Numbering::Roman
    }

    /// Length counts up to a point, then the size of the type in half points, then length again.
    fn rank(&self) -> (usize, usize, usize) {
        (
            self.links.len().min(CONVINCING),
            (self.look.size * 2.0).round() as usize,
            self.links.len(),
        )
    }
}

/// Of equally good chains, the earliest.
fn best(chains: impl Iterator<Item = Chain>) -> Vec<usize> {
    let best = chains.min_by_key(|chain| std::cmp::Reverse(chain.rank()));
    best.into_iter()
        .flat_map(|chain| chain.links)
        .map(|link| link.index)
        .collect()
}

fn chains(
    candidates: &[Candidate],
    from: usize,
    numbering: Numbering,
    frame: &Frame,
) -> impl Iterator<Item = Chain> {
    let starts = (from..candidates.len())
        .filter(move |&index| may_start(&candidates[index], numbering, frame));
    starts
        .take(MOST_STARTS)
        .map(move |start| follow(candidates, start, numbering))
}

fn may_start(candidate: &Candidate, numbering: Numbering, frame: &Frame) -> bool {
    let Some(ordinal) = numbering
        .ordinal(candidate)
        .filter(|_| candidate.is_set_apart())
    else {
        return false;
    };
    // A supplement may go on counting where its paper stopped.
    let may_resume = numbering == Numbering::Arabic
        && candidate.block.is_on_opening_pages()
        && frame.is_prominent(candidate.look.size);
    // The first heading may have been missed.
    ordinal <= 2 || may_resume
}

fn follow(candidates: &[Candidate], start: usize, numbering: Numbering) -> Chain {
    let look = candidates[start].look;
    let is_alike =
        |index: &usize| candidates[*index].is_set_apart() && candidates[*index].look.is(look);
    let link_at = |index| {
        Some(Link {
            index,
            ordinal: numbering.ordinal(&candidates[index])?,
        })
    };
    let alike: Vec<Link> = (start..candidates.len())
        .filter(is_alike)
        .filter_map(link_at)
        .collect();

    let mut links = vec![alike[0]];
    for (position, link) in alike.iter().enumerate().skip(1) {
        let last = links[links.len() - 1];
        let wanted = last.ordinal + 1;
        // One heading may have been missed, unless it is still to come.
        let mut before_restart = alike[position..]
            .iter()
            .take_while(|later| later.ordinal != 1);
        let skips_one =
            link.ordinal == wanted + 1 && !before_restart.any(|later| later.ordinal == wanted);
        let is_on_later_page =
            candidates[link.index].block.sheet > candidates[last.index].block.sheet;
        if link.ordinal == wanted || skips_one {
            links.push(*link);
        } else if link.ordinal == 1 && is_on_later_page && links.len() >= CONVINCING {
            // A supplement has started to count anew.
            break;
        }
    }
    Chain {
        numbering,
        look,
        links,
    }
}

/// Whether a candidate opens an appendix or a checklist, so that numbers of this look after it are
/// its own.
fn closes_body(candidate: &Candidate, numbers: Look) -> bool {
    /// In points.
    const LARGER: f32 = 0.5;
    let is_first_letter = Numbering::Letter.ordinal(candidate) == Some(1)
        && candidate.look.size > numbers.size + LARGER
        && candidate.block.sheet > 0;
    candidate.is_strong
        && (candidate.says_appendix
            || is_first_letter
            || SectionKind::of(&candidate.title) == SectionKind::Checklist)
}
