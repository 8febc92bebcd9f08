use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let own = on
        .trace
        .results()
        .filter(|result| !result.is_loose() && !result.span().sentence().has(Cue::OthersWork));
    let alone = own.filter(|result| on.trace.evidence_for(result).is_none());
    Outcome::of(alone.map(|result| {
        let number = result.span();
        let message = format!("no table and no other sentence has {}", number.as_str());
        Flag::quote(number.in_context(), message)
            .at(number.place())
            .about(number.as_str())
    }))
}
