use crate::paper::Part;
use crate::paper::refer::pointer::Target;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    if super::exists(on) {
        return Outcome::of([]);
    }
    let own = on.file.pointers.iter().filter(|(passage, pointer)| {
        passage.part != Part::Checklist && !passage.is_display && !pointer.is_external
    });
    let numbered = own
        .filter(|(_, pointer)| pointer.target == Target::Appendix)
        .map(|(_, pointer)| pointer.span)
        .next();
    let is_own = |mention: &crate::text::Span<'_>| {
        !mention.after(1).tokens().any(|next| next.is(&["of", "to"]))
            && !crate::paper::refer::citation::any_in(mention.in_context())
    };
    let unnumbered = || {
        on.paper
            .main_text()
            .flat_map(|passage| passage.all().cues(Cue::SeeAppendix))
            .find(is_own)
    };
    Outcome::of(
        numbered
            .or_else(unnumbered)
            .map(|span| Flag::quote(span, "the paper points to an appendix, and none was given")),
    )
}
