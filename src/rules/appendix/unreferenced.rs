use crate::paper::refer::pointer::{self, Pointer};
use crate::paper::{Exhibit, Part, Passage, Role, Section};
use crate::rules::{Check, Checked, Detail, File, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    let mut sections = super::sections(on);
    sections.retain(|(file, section)| wants_pointer(file, section));
    if sections.is_empty() {
        return Err("there is no appendix with numbered sections".into());
    }
    let in_body = on
        .main
        .pointers
        .iter()
        .filter(|(passage, _)| is_of_body(on, passage));
    let bare: Vec<Pointer<'_>> = on
        .paper
        .main_text()
        .flat_map(|passage| pointer::bare_numbers(passage.all()))
        .collect();
    let from_body: Vec<&Pointer<'_>> = in_body.map(|(_, pointer)| pointer).chain(&bare).collect();
    // "See the appendix" points to all of it, if not well.
    let is_blanket = on
        .paper
        .main_text()
        .any(|passage| passage.text.has(Cue::SeeAppendix));
    let mut outcome = Outcome::default();
    for (file, section) in sections {
        let number = section.number.as_deref().unwrap_or_default();
        let found = from_body.iter().find(|pointer| {
            pointer.is_into(number) || leads_to_its_exhibit(pointer, file, section)
        });
        let label = format!("{}: {}", section.label(), section.title);
        outcome
            .details
            .push(Detail::sought(&label, found.map(|pointer| pointer.span)));
        if found.is_some() {
            continue;
        }
        let is_cited_within = file
            .pointers
            .iter()
            .any(|(passage, pointer)| passage.role == Role::Prose && pointer.is_into(number));
        let flag = Flag::quote(
            file.paper.heading(section),
            "the body never points to this section by name",
        );
        outcome.flags.push(
            flag.about(section.label())
                .in_file(file.paper)
                .faint_if(is_blanket || is_cited_within),
        );
    }
    Ok(outcome)
}

/// Nobody points to an artifact appendix, a disclosure or a table of contents.
fn wants_pointer(file: &File<'_>, section: &Section) -> bool {
    section.level == 1
        && section.number.is_some()
        && !section.title.is_empty()
        && !file.paper.heading(section).has(Cue::StandsAlone)
}

/// The caption of a body's float counts wherever the float landed.
fn is_of_body(on: &Check<'_>, passage: &Passage) -> bool {
    let is_its_caption = |exhibit: &Exhibit| {
        exhibit.part == Part::Body && on.paper.caption(exhibit).overlaps(passage.all())
    };
    !matches!(passage.part, Part::Appendix | Part::Checklist)
        || on.paper.exhibits.iter().any(is_its_caption)
}

fn leads_to_its_exhibit(pointer: &Pointer<'_>, file: &File<'_>, section: &Section) -> bool {
    let is_in_section = |passage| {
        file.paper
            .top_section_of(passage)
            .is_some_and(|top| top.block == section.block)
    };
    let is_discussed = |exhibit: &Exhibit| {
        file.pointers
            .iter()
            .any(|(passage, own)| own.is_to(exhibit) && is_in_section(passage))
    };
    let mut meant = file
        .paper
        .exhibits
        .iter()
        .filter(|exhibit| pointer.is_to(exhibit));
    meant.any(|exhibit| {
        section.passages.contains(&exhibit.caption)
            || exhibit.part == Part::Appendix && is_discussed(exhibit)
    })
}
