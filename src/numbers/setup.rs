//! What a paper says of its own experiments: where they are, and what they ran on.

use crate::paper::refer::{citation, pointer};
use crate::paper::{Exhibit, Paper, Part, Passage, Role};
use crate::text::{Cue, Span, Token, words};

/// A few words of the paper, and the section that has them.
#[derive(Clone)]
pub struct Stated<'a> {
    pub section: String,
    pub words: Span<'a>,
}

/// The passages in which a paper describes its experiments.
pub struct Setup<'a> {
    paper: &'a Paper,
    /// All paragraphs of the evaluation, and of the setup.
    evaluation: Vec<&'a Passage>,
    description: Vec<&'a Passage>,
}

/// The sections that evaluate: from the first so titled to the related work or conclusion.
pub fn evaluation(paper: &Paper) -> Vec<&Passage> {
    let top = paper
        .sections
        .iter()
        .filter(|section| section.level == 1 && section.part == Part::Body);
    top.skip(1)
        .skip_while(|section| !paper.heading(section).has(Cue::EvaluationHeading))
        .filter(|section| {
            !paper
                .heading(section)
                .has_any(&[Cue::ConclusionHeading, Cue::RelatedHeading])
        })
        .flat_map(|section| paper.contents(section))
        .collect()
}

pub fn setup(paper: &Paper) -> Setup<'_> {
    let mut evaluation = evaluation(paper);
    evaluation.retain(|passage| passage.role == Role::Prose);
    let describes = |passage: &&Passage| {
        let heading = paper.section_of(passage).map(|own| paper.heading(own));
        heading.is_some_and(|heading| heading.has(Cue::SetupHeading))
            || lead_of(passage).is_some_and(|lead| lead.has(Cue::SetupHeading))
            || passage.text.has(Cue::AllExperiments)
    };
    Setup {
        paper,
        description: evaluation.iter().copied().filter(describes).collect(),
        evaluation,
    }
}

/// The bold or italic words that open a paragraph.
pub fn lead_of(passage: &Passage) -> Option<Span<'_>> {
    let first = passage.all().sentences().next()?;
    let style = first.anchors().first()?.style;
    (style.bold || style.italic).then_some(first)
}

impl<'a> Setup<'a> {
    fn stated(&self, passage: &Passage, words: Span<'a>) -> Option<Stated<'a>> {
        let section = self.paper.section_of(passage)?.label();
        Some(Stated { section, words })
    }

    fn all_in(
        &self,
        passages: &[&'a Passage],
        find: fn(Span<'a>) -> Vec<Span<'a>>,
    ) -> Vec<Stated<'a>> {
        let each = passages.iter().flat_map(|passage| {
            let found = find(passage.all()).into_iter();
            found.filter_map(|words| self.stated(passage, words))
        });
        each.collect()
    }

    /// The one machine of all experiments, if there is just one.
    pub fn machine(&self) -> Option<Stated<'a>> {
        the_one_device(self.all_in(&self.evaluation, devices))?;
        the_one_device(self.all_in(&self.description, devices))
    }

    /// The machine behind an exhibit: the one that the paragraphs which cite it name, or else the
    /// only one there is. An exhibit that the evaluation does not cite may have run anywhere.
    pub fn machine_of(&self, exhibit: &Exhibit) -> Option<Stated<'a>> {
        let citing = self.citing(exhibit)?;
        let is_simulated = |passage: &&Passage| passage.text.has(Cue::Simulated);
        if self.description.iter().chain(&citing).any(is_simulated) {
            return None;
        }
        let named = self.all_in(&citing, devices);
        if named.is_empty() {
            return self.machine();
        }
        the_one_device(named)
    }

    /// How often the runs behind an exhibit were repeated.
    pub fn trials_of(&self, exhibit: &Exhibit) -> Option<Stated<'a>> {
        let counts = self.all_in(&self.description, trial_counts);
        let first = counts.first()?;
        let is_general = first.words.sentence().has(Cue::AllExperiments);
        (counts.len() == 1 && is_general && self.citing(exhibit).is_some()).then(|| first.clone())
    }

    /// The model, data set or trace of all experiments, if it names just one.
    pub fn workload(&self) -> Option<Stated<'a>> {
        let mut named = self.workloads().into_iter();
        let first = named.next()?;
        named
            .all(|other| words::fold(other.words.as_str()) == words::fold(first.words.as_str()))
            .then_some(first)
    }

    pub fn workloads(&self) -> Vec<Stated<'a>> {
        self.all_in(&self.description, |text| {
            text.cues(Cue::Workload).map(whole_name).collect()
        })
    }

    fn citing(&self, exhibit: &Exhibit) -> Option<Vec<&'a Passage>> {
        let cites = |passage: &&Passage| {
            let pointers = pointer::within(passage.all());
            pointers.iter().any(|pointer| pointer.is_to(exhibit))
        };
        let citing: Vec<&Passage> = self.evaluation.iter().copied().filter(cites).collect();
        (!citing.is_empty()).then_some(citing)
    }
}

/// The accelerators of a text or, where it has none, its other devices.
fn devices(text: Span<'_>) -> Vec<Span<'_>> {
    let is_others = |name: &Span<'_>| {
        let sentence = name.sentence();
        citation::any_in(sentence) && sentence.has(Cue::OthersSetup)
    };
    let names = text.cues(Cue::Hardware).filter(|name| !is_others(name));
    names.map(whole_name).collect()
}

/// The device that all mentions name, leaving aside the processor beside an accelerator.
fn the_one_device(mut named: Vec<Stated<'_>>) -> Option<Stated<'_>> {
    let is_host = |stated: &Stated<'_>| stated.words.has(Cue::HostMachine);
    if !named.iter().all(is_host) {
        named.retain(|stated| !is_host(stated));
    }
    // "NVIDIA A100" and "A100-80GB" have the model in common.
    let model = |stated: &Stated<'_>| {
        let mut tokens = stated.words.tokens();
        let model = tokens.find(|token| token.as_str().contains(char::is_numeric));
        words::fold(model.map_or(stated.words, Token::span).as_str())
    };
    let first = named.first()?;
    named
        .iter()
        .all(|other| model(other) == model(first))
        .then(|| first.clone())
}

/// With what hangs on it by hyphens: "Llama-3-70B".
fn whole_name(name: Span<'_>) -> Span<'_> {
    let text = name.paragraph().as_str();
    let is_of_name = |c: char| c.is_alphanumeric() || c == '-' || c == '.';
    let rest = &text[name.end..];
    let tail = &rest[..rest.find(|c| !is_of_name(c)).unwrap_or(rest.len())];
    let tail = tail.trim_end_matches(['.', '-']);
    name.paragraph().part(name.start..name.end + tail.len())
}

/// The counts of runs, trials or seeds in a text.
pub fn trial_counts(text: Span<'_>) -> Vec<Span<'_>> {
    /// Thousands of runs are the size of a sweep, not a count of repeats.
    const MOST_DIGITS: usize = 3;
    let is_count = |count: &Span<'_>| {
        let is_sweep = |token: Token<'_>| token.is_number() && token.as_str().len() > MOST_DIGITS;
        !count.is_within(Cue::NotTrials) && !count.tokens().any(is_sweep)
    };
    text.cues(Cue::Trials).filter(is_count).collect()
}

/// Whether the caption states something, itself or through "setup as in Figure 2".
pub fn caption_states(paper: &Paper, exhibit: &Exhibit, cue: Cue) -> bool {
    /// In tokens.
    const REACH: usize = 6;
    let caption = paper.caption(exhibit);
    let inherited = pointer::within(caption)
        .into_iter()
        .filter(|pointer| pointer.span.before(REACH).has(Cue::SameSetup));
    let mut sources = inherited.flat_map(|pointer| {
        paper
            .exhibits
            .iter()
            .filter(move |other| pointer.is_to(other))
    });
    let states = |text: Span<'_>| text.cues(cue).any(|words| !words.is_within(Cue::NotTrials));
    states(caption) || sources.any(|source| states(paper.caption(source)))
}
