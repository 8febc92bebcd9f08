use crate::identity::account;
use crate::paper::{Part, Source};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::Cue;

pub fn check(on: &Check<'_>) -> Checked {
    let mirrors = on
        .file
        .addresses
        .iter()
        .filter(|address| {
            // Somebody else's account may merely have such a name.
            let is_strangers = !address.is_on(Cue::AnonymousHost)
                && !account::is_only_a_mask(address.owner())
                && address.is_on(Cue::PersonalHost)
                && address.in_references;
            address.is_anonymous_mirror()
                && !is_strangers
                && address.surface.source() != Source::Revision
        })
        .map(|address| {
            let message = if address.surface.source() == Source::Link {
                "a link still leads to an anonymous mirror"
            } else {
                "an anonymous link is left in"
            };
            // A cited work may itself live on a mirror, and an account may merely have such a name.
            Flag::on(address.surface, address.span, message).unsure_if(
                address.in_references
                    || !address.is_on(Cue::AnonymousHost) && !address.key().contains("anonymous"),
            )
        });
    let worded = super::worded(on.paper).filter(|surface| !surface.is_in(Part::Checklist));
    let phrases = worded.flat_map(|surface| {
        surface
            .text()
            .cues(Cue::AnonymousLink)
            .map(move |found| (surface, found))
    });
    let alone = phrases.filter(|(_, found)| {
        !found.sentence().has(Cue::TemplateAdvice)
            && !on.file.addresses.iter().any(|address| {
                address.is_anonymous_mirror() && address.span.overlaps(found.sentence())
            })
    });
    Outcome::of(mirrors.chain(alone.map(|(surface, found)| {
        Flag::on(
            surface,
            found.in_context(),
            "the text still speaks of an anonymous link",
        )
    })))
}
