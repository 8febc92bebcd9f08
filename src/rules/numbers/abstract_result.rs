use crate::numbers::{claim, result, setup};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let paragraphs = || on.paper.abstract_paragraphs();
    let last = paragraphs()
        .last()
        .and_then(|paragraph| paragraph.sentences().last())
        .ok_or("no abstract was found")?;
    let mut numbers = paragraphs().flat_map(quantity::within);
    let Some(result) = numbers.find(result::is_result) else {
        return Outcome::of([Flag::quote(last, "the abstract gives no measured result")]);
    };
    if paragraphs().any(|text| claim::names_workload(text) || claim::names_task(text)) {
        return Outcome::of([]);
    }
    let help = setup::setup(on.paper).workload().map(|stated| {
        let name = stated.words.as_str();
        format!(
            "{} names “{name}”: say so beside the result.",
            stated.section
        )
    });
    let message = "the abstract's result names no model, data set or trace";
    Outcome::of([Flag {
        remedy: help.map(Into::into),
        ..Flag::quote(result.span.sentence(), message)
    }])
}
