use crate::paper::{Paper, Part, Passage, Role, Section, SectionKind};
use crate::rules::{Check, Checked, Flag, Input, Outcome};
use crate::severity::{Confidence, Severity};
use crate::text::{Cue, Span, words};
use crate::venue::{Required, SectionPlace, Venue};

pub fn check(on: &Check<'_>) -> Checked {
    let venue = on.known_venue()?;
    let is_unnamed = on
        .main
        .template
        .as_ref()
        .is_some_and(|template| template.by_layout_only);
    if venue.is_guessed && is_unnamed {
        return Err(Input::ConfirmedVenue.into());
    }
    let required: Vec<_> = venue
        .profile
        .required
        .iter()
        .filter(|(_, required)| {
            required
                .stage
                .is_none_or(|stage| on.settings.stage.is_held_to(stage))
        })
        .collect();
    if required.is_empty() {
        return Outcome::passed("the venue requires no section");
    }
    let mut flags = Vec::new();
    for (&kind, required) in required {
        let Some(section) = on.paper.section(kind) else {
            flags.push(missing(on, venue, kind, required));
            continue;
        };
        flags.extend(misplaced(on.paper, section, required));
        if kind == SectionKind::Checklist {
            let confidence = on
                .confidence_in(required.confidence)
                .max(Confidence::sure_unless(on.is_workshop()));
            flags.extend(open_answers(on.paper).map(|flag| flag.confidence(confidence)));
        }
    }
    Outcome::of(flags)
}

fn missing(on: &Check<'_>, venue: &Venue, kind: SectionKind, required: &Required) -> Flag {
    let title = &required.title;
    if let Some((paper, lead)) = on
        .files()
        .find_map(|file| Some((file.paper, resembling(file.paper, kind, title)?)))
    {
        let message = format!("“{title}” should be a section of its own in the paper");
        return Flag::quote(lead, message).unsure().in_file(paper);
    }
    // Venues add such sections often, so an older paper may never have needed it.
    let printed_year = on
        .main
        .template
        .as_ref()
        .and_then(|template| template.cycle);
    let is_older = venue.is_guessed
        && printed_year
            .zip(venue.profile.year)
            .is_some_and(|(printed, profiled)| printed < profiled);

    let message = format!(
        "{} requires the section “{title}”, and no heading has it",
        venue.profile.name
    );
    Flag::new(title, message)
        .confidence(on.confidence_in(required.confidence))
        .unsure_if(on.is_workshop())
        .unsure_if(
            venue
                .rival_cycles
                .iter()
                .any(|cycle| !cycle.required.contains_key(&kind)),
        )
        .faint_if(is_older)
}

fn misplaced(paper: &Paper, section: &Section, required: &Required) -> Option<Flag> {
    let is_before = section.block < paper.section(SectionKind::References)?.block;
    let side = match required.place? {
        SectionPlace::BeforeReferences if !is_before => "before",
        SectionPlace::AfterReferences if is_before => "after",
        _ => return None,
    };
    Some(
        Flag::quote(
            paper.heading(section),
            format!("this section belongs {side} the references"),
        )
        .severity(Severity::Warning)
        .help("Move it."),
    )
}

fn open_answers(paper: &Paper) -> impl Iterator<Item = Flag> {
    let checklist = paper
        .passages
        .iter()
        .filter(|passage| passage.part == Part::Checklist);
    checklist
        .flat_map(|passage| passage.all().cues(Cue::OpenAnswer))
        .map(|answer| {
            Flag::quote(answer, "a checklist answer is still TODO")
                .help("Answer with \\answerYes, \\answerNo or \\answerNA, and justify it.")
        })
}

/// A heading or a paragraph's bold lead that has the section's key word.
fn resembling<'a>(paper: &'a Paper, kind: SectionKind, title: &str) -> Option<Span<'a>> {
    let title = words::fold(title);
    let mut leads = paper
        .passages
        .iter()
        .filter(|passage| passage.is_running())
        .map(lead_of);
    leads.find(|lead| {
        kind.cue().is_some_and(|cue| lead.has(cue)) || words::fold(lead.as_str()).contains(&title)
    })
}

fn lead_of(passage: &Passage) -> Span<'_> {
    let all = passage.all();
    match all.anchors().iter().find(|word| !word.style.bold) {
        Some(plain) if passage.role != Role::Heading => all.part(0..plain.start),
        _ => all,
    }
}
