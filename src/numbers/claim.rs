//! Claims: the numbers that state a system's performance, with where they stand and what goes with
//! them.

use serde::Serialize;

use super::metric::Metric;
use super::result;
use crate::paper::{Paper, Part, Passage, Role};
use crate::text::quantity::{self, Quantity, Unit};
use crate::text::{Cue, Span, likeness};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Where {
    Abstract,
    Introduction,
    Body,
    Appendix,
}

#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub quantity: Quantity<'a>,
    pub metric: Option<Metric>,
    pub passage: &'a Passage,
    pub within: Where,
    /// In the abstract, introduction or conclusion.
    pub is_headline: bool,
}

impl<'a> Claim<'a> {
    /// Its own sentence has one, or another sentence of its paragraph compares performance. "The
    /// state of the art" names none.
    pub fn has_baseline(&self) -> bool {
        let compares = |other: Span<'_>| {
            names_baseline(other) && other.has_any(&[Cue::SystemMetric, Cue::Faster])
        };
        let sentence = self.quantity.span.sentence();
        names_baseline(sentence)
            || sentence.has(Cue::BeforeAndAfter)
            || self.passage.all().sentences().any(compares)
    }

    /// The name that its sentence compares with.
    pub fn baseline(&self) -> Option<Span<'a>> {
        let mut comparisons = self.quantity.span.sentence().cues(Cue::Baseline);
        comparisons.find_map(name_after)
    }

    /// The name, or the "we", that its sentence is about.
    pub fn subject(&self, paper: &Paper) -> Option<Span<'a>> {
        let number = self.quantity.span;
        let before = number.sentence().up_to_start(number);
        let name = paper.system_name().and_then(|name| {
            let start = before.lower().find(name.lower())?;
            Some(before.part(start..start + name.lower().len()))
        });
        name.or_else(|| before.find(Cue::FirstPerson))
    }

    /// "3× faster", and not "takes 3 ms".
    pub fn is_comparative(&self) -> bool {
        let number = self.quantity.span;
        let is_overhead =
            number.around(3).has(Cue::Overhead) || number.before(2).has_word(&["only"]);
        self.quantity.unit.is_relative() && result::is_change(number) && !is_overhead
    }

    pub fn is_best_case(&self) -> bool {
        self.quantity.span.before(3).has(Cue::AtMost)
    }

    /// How alike the words around the two numbers are.
    pub fn likeness(&self, other: &Claim<'_>) -> f32 {
        /// In tokens.
        const NEAR: usize = 8;
        const FEWEST_WORDS: usize = 12;
        let (own, other) = (self.quantity.span, other.quantity.span);
        likeness::of_words(own.around(NEAR), other.around(NEAR), FEWEST_WORDS)
    }

    pub fn names_task(&self) -> bool {
        names_task(self.passage.all())
    }

    pub fn has_workload(&self) -> bool {
        names_workload(self.passage.all())
    }

    pub fn has_hardware(&self) -> bool {
        self.passage.text.has(Cue::Hardware)
    }

    pub fn has_variance(&self) -> bool {
        self.quantity.has_spread || self.passage.text.has(Cue::Variance)
    }
}

fn names_baseline(sentence: Span<'_>) -> bool {
    /// In tokens.
    const COMPLEMENT: usize = 6;
    let is_unnamed = |words: Span<'_>| {
        let phrase = words.through(words.after(COMPLEMENT));
        phrase.has(Cue::StateOfTheArt) && name_after(words).is_none()
    };
    sentence.cues(Cue::Baseline).any(|words| !is_unnamed(words))
}

/// The first name in or soon after the words that compare.
fn name_after(words: Span<'_>) -> Option<Span<'_>> {
    /// "Over the state-of-the-art serving system Tern" has this many tokens.
    const REACH: usize = 14;
    let phrase = words.through(words.after(REACH)).tokens().skip(1);
    let mut phrase = phrase.take_while(|token| !token.is(&["on", "by", "across", "while", "in"]));
    let name = phrase.find(|token| {
        let span = token.span();
        token.as_str().contains(char::is_uppercase)
            && !span.is_within(Cue::FieldAcronym)
            && !span.is_within(Cue::StateOfTheArt)
    });
    name.map(|name| name.span())
}

/// Whether a text says what was run, by the task or by the size of the model.
pub fn names_task(text: Span<'_>) -> bool {
    let is_model_size = |number: &Quantity<'_>| {
        matches!(number.unit, Unit::Count(_)) && number.span.as_str().ends_with('B')
    };
    text.has(Cue::Task) || quantity::within(text).iter().any(is_model_size)
}

/// Whether a text has a known workload, or a name that it calls a data set, trace or model.
pub fn names_workload(text: Span<'_>) -> bool {
    text.has(Cue::Workload) || text.cues(Cue::WorkloadNoun).any(follows_name)
}

/// "The Foo-2 benchmark".
fn follows_name(noun: Span<'_>) -> bool {
    /// In tokens.
    const LONGEST_NAME: usize = 4;
    let phrase = noun
        .before(LONGEST_NAME)
        .tokens()
        .rev()
        .take_while(|token| !token.is(&["the", "a", "on", "of", "and", ",", "with", "for"]));
    let mut names =
        phrase.filter(|word| word.is_capitalised() && word.start > noun.sentence().start);
    names.any(|name| !name.span().is_within(Cue::FieldAcronym))
}

pub fn of_performance(paper: &Paper) -> Vec<Claim<'_>> {
    let mut claims = Vec::new();
    for passage in paper.with_role(Role::Prose) {
        if !passage
            .all()
            .has_any(&[Cue::SystemMetric, Cue::Faster, Cue::Change])
        {
            continue;
        }
        let Some(within) = where_is(paper, passage) else {
            continue;
        };
        let is_headline = is_headline(paper, passage);
        let results = result::of_performance(passage.all()).into_iter();
        claims.extend(results.map(|quantity| Claim {
            metric: Metric::of(&quantity),
            quantity,
            passage,
            within,
            is_headline,
        }));
    }
    claims
}

/// The numbers of the abstract, introduction and conclusion that state quality, not speed.
pub fn of_quality(paper: &Paper) -> Vec<Claim<'_>> {
    let mut claims = Vec::new();
    for passage in paper.with_role(Role::Prose) {
        let Some(within) = where_is(paper, passage).filter(|_| is_headline(paper, passage)) else {
            continue;
        };
        let results = result::of_quality(passage.all()).into_iter();
        claims.extend(results.map(|quantity| Claim {
            metric: Some(Metric::Quality),
            quantity,
            passage,
            within,
            is_headline: true,
        }));
    }
    claims
}

/// `None` for the front, the statements, the references and the checklist.
pub fn where_is(paper: &Paper, passage: &Passage) -> Option<Where> {
    match passage.part {
        Part::Abstract => Some(Where::Abstract),
        Part::Body if is_in_first_section(paper, passage) => Some(Where::Introduction),
        Part::Body => Some(Where::Body),
        Part::Appendix => Some(Where::Appendix),
        _ => None,
    }
}

fn is_in_first_section(paper: &Paper, passage: &Passage) -> bool {
    let first = paper
        .sections
        .iter()
        .find(|section| section.part == Part::Body);
    paper.top_section_of(passage).map(|section| section.block) == first.map(|section| section.block)
}

/// Whether a passage is in the abstract, the introduction or the conclusion.
pub fn is_headline(paper: &Paper, passage: &Passage) -> bool {
    match where_is(paper, passage) {
        Some(Where::Abstract | Where::Introduction) => true,
        Some(Where::Body) => paper
            .top_section_of(passage)
            .is_some_and(|section| paper.heading(section).has(Cue::ConclusionHeading)),
        Some(Where::Appendix) | None => false,
    }
}
