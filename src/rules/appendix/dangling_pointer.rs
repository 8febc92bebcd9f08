use crate::paper::refer::pointer::{Pointer, Target};
use crate::paper::refer::{citation, target, theorem};
use crate::paper::{Part, Passage, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

/// The tokens around a pointer in which it may say whose document it means, and those before it for
/// a citation.
const NEAR: usize = 7;
const LEAD: usize = 5;

/// What is known of the appendix.
#[derive(Clone, Copy, PartialEq)]
enum Appendix {
    AtHand,
    /// The paper speaks of one that was not given, so any later number may be its.
    Missing,
    None,
}

pub fn check(on: &Check<'_>) -> Checked {
    let appendix = state_of_appendix(on);
    let mut flags: Vec<Flag> = Vec::new();
    for file in on.files() {
        for (passage, pointer) in &file.pointers {
            if !is_written(passage, pointer)
                || may_point_elsewhere(on, pointer, appendix)
                || !dangles(on, pointer)
            {
                continue;
            }
            let kind = match pointer.target {
                Target::Exhibit(kind) => format!("{kind:?}"),
                other => format!("{other:?}"),
            };
            let message = format!("there is no {kind} {}", pointer.number);
            if flags.iter().all(|flag| flag.message != message) {
                flags.push(Flag::quote(pointer.span, message).in_file(file.paper));
            }
        }
        for (pointer, kind) in theorem::misnamed(file.paper) {
            flags.push(
                Flag::quote(
                    pointer,
                    format!("that number belongs to a {}", kind.to_lowercase()),
                )
                .in_file(file.paper)
                .help("Give each kind its own name in cleveref, or correct the word before \\ref."),
            );
        }
    }
    Outcome::of(flags)
}

fn state_of_appendix(on: &Check<'_>) -> Appendix {
    if super::exists(on) {
        return Appendix::AtHand;
    }
    let is_pointed_to = on
        .file
        .pointers
        .iter()
        .any(|(_, pointer)| pointer.target == Target::Appendix && !pointer.is_external);
    if is_pointed_to || on.mention(Cue::SeeAppendix).is_some() {
        Appendix::Missing
    } else {
        Appendix::None
    }
}

fn is_written(passage: &Passage, pointer: &Pointer<'_>) -> bool {
    matches!(passage.role, Role::Prose | Role::Caption | Role::Footnote)
        && passage.part != Part::Checklist
        && !pointer.span.is_code()
        && !passage.is_display
}

fn may_point_elsewhere(on: &Check<'_>, pointer: &Pointer<'_>, appendix: Appendix) -> bool {
    let is_lettered =
        pointer.target == Target::Appendix || pointer.number.starts_with(char::is_alphabetic);
    let is_section = pointer.target == Target::Section;
    if pointer.is_external
        || is_lettered && appendix != Appendix::AtHand
        || !is_section && appendix == Appendix::Missing
    {
        return true;
    }
    let near = pointer.span.around(NEAR);
    if near.has(Cue::LegalText) || on.appendix.is_none() && near.has(Cue::OtherFile) {
        return true;
    }
    // "Appendix B" beside a citation is still the paper's own, as a rule.
    let has_citation = if is_lettered {
        is_section && citation::any_in(pointer.span.before(LEAD))
    } else {
        citation::any_in(near)
    };
    has_citation && near.has(Cue::TheirDocument)
}

fn dangles(on: &Check<'_>, pointer: &Pointer<'_>) -> bool {
    on.files()
        .any(|file| target::numbers_the_like_of(file.paper, pointer))
        && !on.files().any(|file| target::exists(file.paper, pointer))
}
