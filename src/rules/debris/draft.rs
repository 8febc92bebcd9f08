use super::{Leftover, dummy, marking, residue, response, stray};
use crate::mentions::Scene;
use crate::mentions::remark::Remark;
use crate::paper::{Part, Role, Source, Surface};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, pattern};
use crate::venue::Stage;

pub fn check(on: &Check<'_>) -> Checked {
    let is_final = on.settings.stage == Stage::CameraReady;
    let mut flags = Vec::new();
    let is_written = |surface: &Surface<'_>| {
        surface.source() == Source::Text && surface.role() != Some(Role::Code)
    };
    for (surface, remarks) in on
        .paper
        .surfaces()
        .zip(&on.file.remarks)
        .filter(|(surface, _)| is_written(surface))
    {
        if let Some(block) = surface.text().find(Cue::ChecklistInstructions) {
            flags.push(
                Flag::on(
                    surface,
                    block.sentence(),
                    "the checklist's instruction block is left in",
                )
                .unsure(),
            );
        }
        if !surface.is_in(Part::Checklist) {
            let scene = Scene::on(on.paper, surface, &on.file.vocabulary);
            flags.extend(in_words(&scene, remarks, is_final).iter().map(|leftover| {
                leftover
                    .flag(surface)
                    .unsure_if(!leftover.is_plainly_broken)
            }));
        }
    }
    // A note that its words gave away is not reported again for its colour.
    // Changes are marked for the reviewers during the discussion.
    let mut marked = if on.settings.stage == Stage::Rebuttal {
        Vec::new()
    } else {
        marking::all(on)
    };
    marked.retain(|mark| !flags.iter().any(|flag| flag.location.meets(&mark.location)));
    let tracked = on.file.addresses.iter().filter(|address| {
        pattern!(r"utm.?source=(?:chatgpt|openai|perplexity|copilot|gemini|claude)")
            .is_match(address.span.lower())
    });
    let tracked = tracked.map(|address| {
        Flag::on(
            address.surface,
            address.span,
            "a link ends in a chat assistant's tracking parameter",
        )
        .help("Cut the address at its question mark.")
    });
    let strays = on.paper.writing().flat_map(stray::all);
    let doubtful = marked
        .into_iter()
        .chain(tracked)
        .chain(strays)
        .chain(unreleased(on).filter(|_| is_final));
    Outcome::of(flags.into_iter().chain(doubtful.map(Flag::unsure)))
}

/// One leftover for each stretch of text.
fn in_words<'a>(
    scene: &Scene<'a, '_>,
    remarks: &[Remark<'a>],
    is_final: bool,
) -> Vec<Leftover<'a>> {
    let mut found = dummy::all(scene, is_final);
    if !scene.is(Role::Reference) {
        found.extend(residue::all(scene));
        if is_final {
            found.extend(response::all(scene));
        }
        // In a submission, a signed note is a fault of anonymity.
        let remarks = remarks
            .iter()
            .filter(|remark| is_final || remark.name.is_none());
        found.extend(remarks.filter_map(|remark| {
            Leftover::convincing(
                remark.span,
                "a co-author's comment is left in",
                remark.signs.clone(),
            )
        }));
    }
    let mut distinct: Vec<Leftover<'a>> = Vec::new();
    for leftover in found {
        if distinct
            .iter()
            .all(|other| !other.span.overlaps(leftover.span))
        {
            distinct.push(leftover);
        }
    }
    distinct
}

/// "The code will be available", in a paper that links to none.
fn unreleased(on: &Check<'_>) -> Option<Flag> {
    let has_link = on.files().any(|file| {
        file.addresses
            .iter()
            .any(|address| file.is_own_link(address))
    });
    let body = on
        .paper
        .writing()
        .filter(|passage| !has_link && passage.part != Part::Checklist);
    let mut promises = body.flat_map(|passage| passage.all().cues(Cue::CodeToCome));
    let promise = promises.find(|words| !words.sentence().as_str().contains('/'))?;
    Some(
        Flag::quote(promise.sentence(), "the code is still only promised")
            .help("Link to it, or say when it will be out."),
    )
}
