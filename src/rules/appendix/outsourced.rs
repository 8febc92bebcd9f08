use crate::paper::Role;
use crate::paper::refer::pointer::{self, Target};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    let appended = super::writing(on);
    if appended.is_empty() {
        return Err(super::NO_APPENDIX.into());
    }
    let defers = |sentence: Span<'_>| {
        sentence.has(Cue::SeeAppendix)
            || pointer::within(sentence)
                .iter()
                .any(|pointer| pointer.target == Target::Appendix)
    };
    let topics = [
        (Cue::Ablation, "the ablation"),
        (Cue::BaselineTuning, "how the baselines were tuned"),
        (Cue::NonWin, "the failure cases"),
    ];
    Outcome::of(topics.into_iter().filter_map(|(cue, topic)| {
        let titled = appended
            .iter()
            .filter(|(_, passage)| matches!(passage.role, Role::Heading | Role::Caption));
        let (file, found) = titled
            .into_iter()
            .find_map(|(file, passage)| Some((file, passage.all().find(cue)?)))?;
        // A sentence that only sends the reader on, or a heading above one, does not count.
        let in_body = on
            .paper
            .main_text()
            .filter(|passage| passage.role != Role::Heading)
            .flat_map(|passage| passage.all().cues(cue))
            .any(|mention| !defers(mention.sentence()) || mention.sentence().has(Cue::Further));
        (!in_body && !found.sentence().has(Cue::Further)).then(|| {
            Flag::quote(
                found.sentence(),
                format!("only the appendix has {topic}, and reviewers need not read it"),
            )
            .in_file(file.paper)
        })
    }))
}
