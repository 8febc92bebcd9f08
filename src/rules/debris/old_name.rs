//! A name that the paper had before.

use crate::paper::Role;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::title::Title;
use crate::text::{Cue, Span, pattern, words};

pub fn check(on: &Check<'_>) -> Checked {
    Outcome::of(appendix_title(on).into_iter().chain(unused_names(on)))
}

fn appendix_title(on: &Check<'_>) -> Option<Flag> {
    /// Fewer words beside "Supplementary Material" are no title.
    const FEWEST_WORDS: usize = 4;
    let appendix = on.appendix?.paper;
    let (own, printed) = (on.paper.title()?.as_str(), appendix.title()?);
    let label = pattern!(
        r"(?i)\b(?:supplement\w*|technical |online )?(?:supplement\w*|appendi\w+)(?: materials?| information)?(?: (?:for|to|of))?"
    );
    let title = label.replace_all(printed.as_str(), "");
    let is_same = Title::new(&title).is_version_of(&Title::new(own))
        || words::fold(&title).contains(&words::fold(own));
    let has_other_system = on.paper.system_name().is_some_and(|name| {
        title.contains(':') && !words::fold(&title).contains(&words::fold(name.as_str()))
    });
    let is_other =
        title.split_whitespace().count() >= FEWEST_WORDS && (!is_same || has_other_system);
    is_other.then(|| {
        Flag::quote(printed, "the appendix has another title than the paper").in_file(appendix)
    })
}

/// "Tern (ours)" in a legend or a table, where no sentence has "Tern".
fn unused_names(on: &Check<'_>) -> Vec<Flag> {
    let is_used = |name: Span<'_>| {
        on.files()
            .flat_map(|file| &file.paper.passages)
            .any(|passage| {
                passage.role != Role::Float
                    && words::fold(passage.text.as_str()).contains(&words::fold(name.as_str()))
            })
    };
    let mut flags: Vec<Flag> = Vec::new();
    for float in &on.file.floats {
        let marks = float
            .content
            .into_iter()
            .flat_map(|content| content.tokens())
            .filter(|word| word.is(&["ours"]));
        let names = marks.filter_map(|mark| Some(mark.follows(&["("])?.previous()?.span()));
        for name in names.filter(|name| {
            name.as_str().len() > 3
                && name.as_str().starts_with(char::is_uppercase)
                && !name.has(Cue::Workload)
                && !is_used(*name)
        }) {
            if flags.iter().all(|flag| flag.evidence != name.as_str()) {
                flags.push(
                    Flag::quote(
                        name,
                        "an exhibit calls the paper's system by a name that the text never uses",
                    )
                    .about(float.exhibit.label())
                    .severity(Severity::Note),
                );
            }
        }
    }
    flags
}
