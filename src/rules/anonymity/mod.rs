//! Who wrote the paper, wherever the file says so.
//!
//! `mentions` finds the things that name somebody and weighs whose they are. Most rules here only
//! report one kind of them.

mod annotation;
mod author_block;
mod hiding_place;
mod known_identity;
mod last_look;
mod metadata;

#[cfg(test)]
mod surface_tests;
#[cfg(test)]
mod tests;

use super::supplement::identities as in_archive;
use super::{Check, Checked, Family, Flag, Outcome, Removable, Rule, Scope, Tag, Tiers};
use crate::identity::Signs;
use crate::mentions::{Betrays, Mention, Thing};
use crate::severity::Severity::{self, Error, Note};
use crate::supplement::Form;
use crate::text::Cue;
use crate::venue::Stage;

pub const FAMILY: Family = Family {
    id: "anonymity",
    title: "anonymity",
    manual: include_str!("../../../checks/rules/anonymity.md"),
    tags: &[Tag::NeedsOcr, Tag::AfterScrub],
    rules: &[
        rule("anonymity/author-block", Error, author_block::check)
            .with_archives(|on| in_archive(on, &[Form::Author]))
            .tagged(&[Tag::NeedsTitle]),
        rule("anonymity/metadata", Error, metadata::check)
            .with_archives(|on| in_archive(on, &[Form::Maker]))
            .remedied(|| Removable::Field.into()),
        rule("anonymity/file-path", Error, |on| {
            report(on, &[Thing::Path])
        })
        .with_archives(|on| in_archive(on, &[Form::Home, Form::Disk])),
        rule("anonymity/email", Error, |on| report(on, &[Thing::Contact]))
            .with_archives(|on| in_archive(on, &[Form::Mail])),
        rule("anonymity/url", Error, links).with_archives(|on| in_archive(on, &[Form::Link])),
        rule("anonymity/acknowledgements", Error, |on| {
            report(on, &[Thing::Thanks, Thing::Funding])
        })
        .with_archives(|on| in_archive(on, &[Form::Funding])),
        rule("anonymity/self-reference", Error, |on| {
            report(on, &[Thing::Citation])
        }),
        rule("anonymity/own-version", Error, |on| {
            report(on, &[Thing::Version])
        }),
        rule("anonymity/hostname", Error, |on| {
            report(on, &[Thing::Machine])
        })
        .with_archives(|on| in_archive(on, &[Form::Host])),
        rule("anonymity/known-identity", Error, known_identity::check)
            .with_archives(known_identity::in_archive)
            .tagged(&[Tag::Headline]),
        rule("anonymity/organisation", Error, organisation),
        rule("anonymity/annotation", Error, annotation::check)
            .remedied(|| Removable::Comment.into()),
        rule("anonymity/mentions", Note, last_look::check)
            .with_archives(super::supplement::last_look)
            .tagged(&[Tag::OptIn, Tag::LastLook]),
    ],
};

const fn rule(id: &'static str, severity: Severity, check: fn(&Check<'_>) -> Checked) -> Rule {
    Rule::new(id, severity, Scope::EachFile, check)
        .only_at(Stage::Submission)
        .remedied_by(hiding_place::remedy)
        .tiered(Tiers::GROUNDS_IF_SEEN)
}

fn report(on: &Check<'_>, things: &[Thing]) -> Checked {
    Outcome::of(flags(on, things))
}

fn organisation(on: &Check<'_>) -> Checked {
    if on.organisations_may_show() {
        return Err("this track lets company names stay".into());
    }
    report(on, &[Thing::Organisation])
}

/// The things of these kinds that are likely enough to be the authors' own, one for a quotation.
fn flags(on: &Check<'_>, things: &[Thing]) -> Vec<Flag> {
    let mut own: Vec<(&Mention<'_>, Signs)> = on
        .file
        .mentions
        .iter()
        .filter(|mention| things.contains(&mention.thing))
        .map(|mention| (mention, signs_on_track(on, mention)))
        .filter(|(_, signs)| signs.convince())
        .collect();
    own.dedup_by(|later, earlier| later.0.quote.overlaps(earlier.0.quote));
    let flag = |(mention, signs): (&Mention<'_>, Signs)| {
        Flag::on(mention.surface, mention.quote, &mention.message).weighed(&signs)
    };
    own.into_iter().map(flag).collect()
}

fn signs_on_track(on: &Check<'_>, mention: &Mention<'_>) -> Signs {
    const ALLOWED: &str = "the track lets companies show";
    let is_allowed = |who| on.organisations_may_show() && mention.betrays == who;
    if is_allowed(Betrays::Company) {
        return Signs::default();
    }
    mention
        .signs
        .clone()
        .doubted(ALLOWED, is_allowed(Betrays::Either))
}

/// Some venues reject a paper for a link to a drive, even one that names nobody.
fn links(on: &Check<'_>) -> Checked {
    let mut flags = flags(on, &[Thing::Link]);
    let Some(ban) = on
        .venue
        .and_then(|venue| venue.profile.anonymity.bans_tracking_links.as_ref())
        .filter(|ban| ban.value)
    else {
        return Outcome::of(flags);
    };
    for address in on
        .file
        .addresses
        .iter()
        .filter(|address| address.is_on(Cue::TrackingHost) && !address.in_references)
    {
        let flag = Flag::on(
            address.surface,
            address.span,
            "the venue forbids links to a drive, which can log its readers",
        );
        flags.retain(|other| other.evidence != flag.evidence || other.message == flag.message);
        flags.push(flag.confidence(on.confidence_in(ban.confidence)));
    }
    Outcome::of(flags)
}
