use crate::paper::{ExhibitKind, Float, Role, Shows};
use crate::rules::{Check, Checked, Detail, Outcome};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let paper = on.paper;
    // A paragraph that starts on page 1 is read to its end.
    let opening: Vec<Span<'_>> = paper
        .main_text()
        .filter(|passage| passage.role != Role::Heading)
        .map(|passage| passage.all())
        .filter(|text| text.page() == Some(1))
        .collect();
    let sentences = || opening.iter().flat_map(|text| text.sentences());
    let find = |cue| opening.iter().find_map(|text| text.find(cue));
    let is_of_others = |sentence: &Span<'_>| !paper.speaks_of_itself(*sentence);

    // The problem is a number that is not the paper's own gain.
    let bottleneck = sentences().find(|sentence| {
        let is_hardship = sentence.has(Cue::Bottleneck)
            || sentence.has_any(&[Cue::SystemMetric, Cue::Setback]) && is_of_others(sentence);
        is_hardship && is_measured(*sentence)
    });
    let shortfall = sentences()
        .filter(is_of_others)
        .find(|sentence| sentence.has(Cue::Objection) && sentence.has(Cue::Setback));
    // A system with a name, in a sentence that says what it does, is a named mechanism.
    let named = sentences().find(|sentence| {
        let name = paper.system_name();
        name.is_some_and(|name| sentence.lower().contains(name.lower()))
    });
    let payoff = on.file.claims.iter().find(|claim| {
        claim.passage.all().page() == Some(1)
            && claim.has_baseline()
            && (claim.has_workload() || claim.names_task() || claim.has_hardware())
    });
    let diagrams = || {
        on.file
            .floats
            .iter()
            .filter(|float| is_architecture(on, float))
    };
    let mut details = vec![
        Detail::sought("a measured bottleneck", bottleneck),
        Detail::sought(
            "why existing designs keep it",
            find(Cue::ExistingDesigns).or(shortfall),
        ),
        Detail::sought("an insight", find(Cue::Insight)),
        Detail::sought("a named mechanism", find(Cue::Mechanism).or(named)),
        Detail::sought(
            "a payoff with baseline and scope",
            payoff.map(|claim| claim.quantity.span),
        ),
        Detail::sought(
            "a title that names system and setting",
            paper.title().filter(|title| title.word_count() >= 4),
        ),
        Detail::sought(
            "an architecture figure",
            diagrams().next().map(|float| float.caption),
        ),
    ];
    // Steps in a picture cannot be seen without its text.
    if diagrams().next().is_some() && diagrams().all(|float| float.content.is_some()) {
        let numbered = diagrams().find(|float| has_steps(float));
        let caption = numbered.map(|float| float.caption);
        details.push(Detail::sought("numbered steps in that figure", caption));
    }
    Outcome::of_sought(
        details,
        "not found in the paper's opening",
        paper.title().and_then(Span::place),
    )
}

fn is_measured(sentence: Span<'_>) -> bool {
    let numbers = quantity::within(sentence);
    numbers
        .iter()
        .any(|found| !matches!(found.unit, Unit::None | Unit::Count(_)))
}

/// A drawing, not a plot, whose caption speaks of a design or of the system itself.
fn is_architecture(on: &Check<'_>, float: &Float<'_>) -> bool {
    let is_drawing = float.exhibit.kind == ExhibitKind::Figure
        && float.shows == Shows::Other
        && float.axes.is_empty()
        && !float.caption.has(Cue::PlotWord);
    is_drawing && (float.caption.has(Cue::Blueprint) || on.paper.speaks_of_itself(float.caption))
}

fn has_steps(float: &Float<'_>) -> bool {
    let is_circled = |c: char| matches!(c, '①'..='⑳' | '❶'..='➓');
    float.texts().into_iter().any(|text| {
        let has = |digit: &str| text.tokens().any(|token| token.as_str() == digit);
        text.as_str().contains(is_circled)
            || text.has_word(&["numbered", "steps"])
            || ["1", "2", "3"].into_iter().all(has)
    })
}
