use crate::measure::overprint;
use crate::paper::Source;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::words;

/// How many characters of the other text are quoted.
const QUOTED: usize = 40;

pub fn check(on: &Check<'_>) -> Checked {
    Outcome::of(overprint::all(on.paper).into_iter().map(|found| {
        let message = match found.over {
            Some(other) => format!(
                "this text and “{}” are printed over each other",
                words::shorten(other, QUOTED)
            ),
            None => "this text is hidden under a figure".into(),
        };
        Flag::new(found.text, message)
            .at(found.place)
            .source(Source::Text)
    }))
}
