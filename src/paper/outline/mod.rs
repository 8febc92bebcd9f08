//! Which blocks are headings, at what level, and in which part of the paper.

mod candidate;
mod heading;
mod numbering;
mod parts;
mod run_in;
mod statement;

pub use heading::Heading;
pub use parts::parts;

use super::SectionKind;
use crate::geometry::Place;
use crate::layout::{Frame, Joiner, Sheet};
use crate::text::Cue;
use candidate::{Candidate, Look};
use numbering::Numbering;

pub fn find(sheets: &[Sheet], frame: &Frame, joiner: &Joiner<'_>) -> Vec<Heading> {
    let candidates = candidate::candidates(sheets, frame, joiner);
    let scheme = Scheme::of(&candidates, frame);
    let closing = Closing::of(&candidates, &scheme, sheets, joiner);
    let mut headings: Vec<Heading> = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let kind = closing.kind_of(index, candidate, &headings);
        let Some((level, kind)) = scheme.judge(index, candidate, kind, &headings) else {
            continue;
        };
        let block = candidate.block;
        headings.push(Heading {
            number: candidate.number.clone(),
            title: candidate.title.as_str().to_owned(),
            level,
            kind,
            place: Place {
                page: block.page(),
                rect: block.of(sheets).rect,
            },
            block,
            run_in: None,
        });
    }
    run_in::add(&mut headings, sheets, joiner);
    headings
}

/// How this document numbers and sets its sections. Indices are those of the candidates.
struct Scheme<'a> {
    frame: &'a Frame,
    numbered: Vec<usize>,
    lettered: Vec<usize>,
    /// The index after the last numbered section.
    after_body: usize,
    top_look: Option<Look>,
}

impl<'a> Scheme<'a> {
    fn of(candidates: &[Candidate], frame: &'a Frame) -> Scheme<'a> {
        let look_of_first = |chain: &[usize]| chain.first().map(|&index| candidates[index].look);
        let numbered = numbering::sections(candidates, frame);
        let body_look = look_of_first(&numbered)
            .or_else(|| look_of_named(candidates, Cue::IntroductionHeading));
        let after_body = numbered.last().map_or(0, |last| last + 1);
        let lettered = numbering::appendices(candidates, after_body, body_look, frame);
        let top_look = body_look
            .or(look_of_first(&lettered))
            .or_else(|| look_of_named(candidates, Cue::ReferencesHeading));
        Scheme {
            frame,
            numbered,
            lettered,
            after_body,
            top_look,
        }
    }

    /// A candidate's level and kind, if it is a heading at all.
    fn judge(
        &self,
        index: usize,
        candidate: &Candidate,
        kind: SectionKind,
        earlier: &[Heading],
    ) -> Option<(usize, SectionKind)> {
        let open = earlier.iter().rfind(|heading| heading.level == 1);
        let is_appendix = self.is_appendix(index, candidate);
        let kind = match kind {
            kind if is_appendix && !kind.ends_body() => SectionKind::Appendix,
            kind => kind,
        };
        // A checklist's questions are numbered and bold.
        let is_in_checklist = open.is_some_and(|open| open.kind == SectionKind::Checklist);
        if is_in_checklist && kind != SectionKind::Appendix && !self.has_top_look(candidate) {
            return None;
        }
        if is_appendix || self.numbered.contains(&index) {
            return Some((1, kind));
        }
        // A full version that is appended has its own abstract, and counts its sections anew.
        let follows_references = earlier
            .iter()
            .any(|heading| heading.kind == SectionKind::References);
        if follows_references
            && self.has_top_look(candidate)
            && (kind == SectionKind::Abstract || Numbering::Arabic.ordinal(candidate).is_some())
        {
            return Some((
                1,
                if kind == SectionKind::Abstract {
                    SectionKind::Main
                } else {
                    kind
                },
            ));
        }
        let Some(number) = &candidate.number else {
            return self
                .is_unnumbered_section(index, candidate, kind, earlier.is_empty())
                .then_some((1, kind));
        };
        // Of subsections, only statements matter by their kind, and a "Limitations" there is the
        // body's.
        let kind = if kind.is_statement() && kind != SectionKind::Limitations {
            kind
        } else {
            SectionKind::Main
        };
        Some((level_under(open?, number, candidate)?, kind))
    }

    fn is_appendix(&self, index: usize, candidate: &Candidate) -> bool {
        self.lettered.contains(&index)
            || candidate.says_appendix && candidate.is_set_apart() && index >= self.after_body
    }

    fn has_top_look(&self, candidate: &Candidate) -> bool {
        candidate.is_set_apart() && self.top_look.is_some_and(|look| look.is(candidate.look))
    }

    fn is_unnumbered_section(
        &self,
        index: usize,
        candidate: &Candidate,
        kind: SectionKind,
        is_first: bool,
    ) -> bool {
        match kind {
            SectionKind::Abstract => is_first && candidate.block.is_on_opening_pages(),
            SectionKind::Main => self.is_untitled_section(index, candidate, is_first),
            SectionKind::Appendix if index < self.after_body => false,
            // A bold "Limitations", or "References" between two numbered sections, may only lead a
            // paragraph.
            SectionKind::Limitations => self.has_top_look(candidate),
            _ if index < self.after_body => self.has_top_look(candidate),
            // After the body, a telling title needs little else.
            _ => {
                let is_marked = candidate.is_strong || kind == SectionKind::References;
                is_marked && (candidate.is_aligned || self.frame.is_prominent(candidate.look.size))
            }
        }
    }

    /// For a candidate with no number and no telling title.
    fn is_untitled_section(&self, index: usize, candidate: &Candidate, is_first: bool) -> bool {
        let is_summary = candidate.title.all().lower().ends_with("summary")
            && candidate.title.all().word_count() <= 2;
        if is_summary
            && is_first
            && candidate.is_set_apart()
            && self.frame.is_larger(candidate.look.size)
        {
            return true;
        }
        if !self.has_top_look(candidate) {
            return false;
        }
        // Authors' names on the first page may be set like headings.
        let is_on_first_page = candidate.block.sheet == 0;
        let Some(&first_numbered) = self.numbered.first().or(self.lettered.first()) else {
            return !(is_on_first_page && is_first)
                || candidate.title.has(Cue::IntroductionHeading);
        };
        if is_on_first_page && index < first_numbered {
            return false;
        }
        // Where sections are numbered, a bold line at body size only leads a paragraph.
        self.frame.is_larger(candidate.look.size)
    }
}

/// The look of an unnumbered heading that is little more than a word of the list.
fn look_of_named(candidates: &[Candidate], cue: Cue) -> Option<Look> {
    let mut unnumbered = candidates
        .iter()
        .filter(|candidate| candidate.is_strong && candidate.number.is_none());
    let named = unnumbered
        .find(|candidate| candidate.title.has(cue) && candidate.title.all().word_count() <= 2)?;
    Some(named.look)
}

/// The level of a numbered subsection, if it belongs under the open section.
fn level_under(open: &Heading, number: &str, candidate: &Candidate) -> Option<usize> {
    let is_row_of_numbers = !candidate.is_strong
        && candidate
            .title
            .as_str()
            .starts_with(|c: char| c.is_ascii_digit());
    if !candidate.is_aligned || is_row_of_numbers {
        return None;
    }
    let is_in_appendix = open.kind == SectionKind::Appendix;
    match (number.split_once('.'), open.number.as_deref()) {
        (Some((parent, _)), Some(top)) if parent == top => Some(1 + number.matches('.').count()),
        // Under a bare "Appendix" heading, and under IEEE's roman sections, subsections do not
        // repeat their parent.
        (Some(_), None) if is_in_appendix => Some(2),
        (None, Some(top)) if top.starts_with(['I', 'V', 'X']) && !is_in_appendix => {
            Numbering::Letter.ordinal(candidate).map(|_| 2)
        }
        _ => None,
    }
}

/// The stretch after the last main section, where a statement may go by any title.
struct Closing<'a> {
    /// The index of its first candidate.
    from: usize,
    sheets: &'a [Sheet],
    joiner: &'a Joiner<'a>,
}

impl<'a> Closing<'a> {
    fn of(
        candidates: &[Candidate],
        scheme: &Scheme<'_>,
        sheets: &'a [Sheet],
        joiner: &'a Joiner<'a>,
    ) -> Closing<'a> {
        let is_main = |candidate: &Candidate| {
            SectionKind::of(&candidate.title) == SectionKind::Main
                && statement::kind_of(&candidate.title, candidate.block, sheets, joiner).is_none()
        };
        let last_numbered = scheme
            .numbered
            .iter()
            .copied()
            .rfind(|&index| is_main(&candidates[index]));
        let conclusion = || {
            candidates.iter().position(|candidate| {
                candidate.title.has(Cue::ConclusionHeading) && scheme.has_top_look(candidate)
            })
        };
        Closing {
            from: last_numbered
                .or_else(conclusion)
                .map_or(usize::MAX, |last| last + 1),
            sheets,
            joiner,
        }
    }

    fn kind_of(&self, index: usize, candidate: &Candidate, earlier: &[Heading]) -> SectionKind {
        let kind = SectionKind::of(&candidate.title);
        let is_appended = earlier
            .iter()
            .any(|heading| matches!(heading.kind, SectionKind::Appendix | SectionKind::Checklist));
        if kind != SectionKind::Main || index < self.from || is_appended {
            return kind;
        }
        statement::kind_of(&candidate.title, candidate.block, self.sheets, self.joiner)
            .unwrap_or(kind)
    }
}
