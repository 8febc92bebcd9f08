//! Supplementary archives. `supplement` finds the names in one and weighs whose they are; these
//! rules, and those of anonymity, each report some forms of them.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use super::{
    ArchiveCheck, Checked, Family, Flag, Input, Outcome, Remedy, Removable, Rule, Tag, Tiers,
};
use crate::paper::Source;
use crate::severity::Severity::{Error, Note, Warning};
use crate::supplement::{Form, Identity, Nature, Sighting};
use crate::text::{Location, words};
use crate::venue::Stage;

pub const FAMILY: Family = Family {
    id: "supplement",
    title: "supplement",
    manual: include_str!("../../../checks/rules/supplement.md"),
    tags: &[Tag::AfterScrub],
    rules: &[
        Rule::for_archives("supplement/history", Error, |on| {
            identities(on, &[Form::History])
        })
        .only_at(Stage::Submission)
        .tiered(Tiers::WORTH_A_LOOK)
        .remedied(|| Removable::GitHistory.into()),
        Rule::for_archives("supplement/byline", Warning, byline)
            .only_at(Stage::Submission)
            .tiered(Tiers::WORTH_A_LOOK),
        Rule::for_archives("supplement/trace-fields", Warning, trace_fields)
            .only_at(Stage::Submission)
            .tiered(Tiers::WORTH_A_LOOK),
        Rule::for_archives("supplement/secret", Error, secret).tiered(Tiers::WORTH_A_LOOK),
        Rule::for_archives("supplement/litter", Note, litter)
            .only_at(Stage::Submission)
            .tiered(Tiers::WORTH_A_LOOK)
            .remedied(|| Removable::Litter.into()),
        Rule::for_archives("supplement/size", Error, size)
            .only_at(Stage::Submission)
            .tiered(Tiers::WORTH_A_LOOK),
    ],
};

/// The further members that a finding lists.
const MOST_PLACES: usize = 200;
const FOLDERS_SHOWN: usize = 4;

/// Quotes the first sighting, and lists one of each other member.
pub(super) fn flag(sightings: &[&Sighting], message: String) -> Flag {
    let mut members = FxHashSet::default();
    let mut places = sightings
        .iter()
        .filter(|sighting| members.insert(&sighting.member))
        .map(|sighting| sighting.location());
    let (first, mut also): (_, Vec<Location>) = (places.next(), places.collect());
    let message = match also.len() {
        0 => message,
        others => format!("{message}, in {} files", others + 1),
    };
    also.truncate(MOST_PLACES);
    let evidence = sightings.first().map_or("", |sighting| &sighting.excerpt);
    Flag {
        also,
        ..Flag::new(evidence, message)
            .at(first.unwrap_or_default())
            .source(Source::Text)
    }
}

fn of_identity(identity: &Identity) -> Flag {
    let (what, remedy) = match identity.form {
        Form::Home => ("a path holds the user name", Some(Remedy::ReplaceName)),
        Form::Disk => (
            "a path holds what may be the user name",
            Some(Remedy::ReplaceName),
        ),
        Form::Maker => (
            "a file's metadata names",
            Some(Removable::MemberField.into()),
        ),
        Form::Mail => ("a mail address shows:", Some(Remedy::ReplaceName)),
        Form::Host => (
            "a machine, or its user, is named:",
            Some(Remedy::ReplaceName),
        ),
        Form::Link => (
            "the README links to what may be the authors' own page:",
            None,
        ),
        Form::Funding => ("the README names a funder or grant:", None),
        Form::History => ("the history names", None),
        Form::Account => ("an account that may be the authors' is named:", None),
        Form::Packer => (
            "a tar archive's files belong to the user",
            Some("Pack them as a ZIP, which names no owner.".into()),
        ),
        Form::Holder | Form::Header => ("a byline names", None),
        Form::Author => ("a document's source names its author", None),
        Form::Settings => (
            "deskcheck's own settings are packed, and name",
            Some(Removable::Litter.into()),
        ),
    };
    let sightings: Vec<&Sighting> = identity.sightings.iter().collect();
    let folders = words::list(
        identity
            .below
            .iter()
            .take(FOLDERS_SHOWN)
            .map(|folder| format!("“{folder}”")),
        "and",
    );
    let below = if folders.is_empty() {
        folders
    } else {
        format!(" (and below it {folders})")
    };
    let flag = flag(
        &sightings,
        format!("{what} “{}”{below}", words::shorten(&identity.name, 80)),
    )
    .weighed(&identity.signs);
    Flag { remedy, ..flag }
}

/// The names in these forms that are likely enough to be the authors'.
pub(super) fn identities(on: &ArchiveCheck<'_>, forms: &[Form]) -> Checked {
    let own = on
        .archive
        .identities
        .iter()
        .filter(|identity| forms.contains(&identity.form) && identity.signs.convince());
    Outcome::of(own.map(of_identity))
}

/// Most names in headers are other people's, but only the authors can tell, so they are told that there are some.
fn byline(on: &ArchiveCheck<'_>) -> Checked {
    let mut outcome = identities(
        on,
        &[Form::Holder, Form::Account, Form::Packer, Form::Header],
    )?;
    let is_own_code = |sighting: &&Sighting| {
        sighting.nature == Nature::Written && !crate::supplement::is_vendored(&sighting.member)
    };
    let open = on
        .archive
        .identities
        .iter()
        .filter(|identity| identity.form == Form::Header && !identity.signs.convince());
    let places: Vec<&Sighting> = open
        .filter_map(|identity| identity.sightings.iter().find(is_own_code))
        .collect();
    let message = format!(
        "headers of source files have {}, which may be other people's",
        words::count(places.len(), "name")
    );
    outcome
        .flags
        .extend((!places.is_empty()).then(|| flag(&places, message).faint_if(true)));
    Ok(outcome)
}

/// All the others. Those of a data set would drown the rest.
pub(super) fn last_look(on: &ArchiveCheck<'_>) -> Checked {
    let is_listed = |identity: &&Identity| {
        !identity.signs.convince()
            && identity
                .sightings
                .iter()
                .any(|sighting| sighting.nature != Nature::Data)
    };
    let flags = on
        .archive
        .identities
        .iter()
        .filter(is_listed)
        .take(MOST_PLACES)
        .map(of_identity);
    Outcome::of(flags.map(|flag| Flag {
        remedy: None,
        ..flag
    }))
}

fn whole_member(path: &std::sync::Arc<str>, line: usize) -> Location {
    Location::Member {
        path: path.clone(),
        line,
    }
}

fn trace_fields(on: &ArchiveCheck<'_>) -> Checked {
    let same_columns = |(_, a): &(_, Vec<(String, String)>),
                        (_, b): &(_, Vec<(String, String)>)| {
        a.iter()
            .map(|(name, _)| name)
            .eq(b.iter().map(|(name, _)| name))
    };
    let flag = |traces: &[(_, Vec<(String, String)>)]| {
        let (member, columns) = &traces[0];
        let names = words::list(columns.iter().map(|(name, _)| format!("“{name}”")), "and");
        let examples: Vec<String> = columns
            .iter()
            .map(|(name, value)| format!("{name}: {value}"))
            .collect();
        let flag = Flag::new(
            examples.join(", "),
            format!("a trace keeps internal names in {names}"),
        );
        let also = traces[1..]
            .iter()
            .take(MOST_PLACES)
            .map(|(member, _)| whole_member(member, 0))
            .collect();
        Flag {
            also,
            ..flag.at(whole_member(member, 1)).source(Source::Text)
        }
    };
    Outcome::of(on.archive.traces.chunk_by(same_columns).map(flag))
}

fn secret(on: &ArchiveCheck<'_>) -> Checked {
    let flag = |places: &Vec<Sighting>| {
        // Data sets and other people's tests are full of keys that open nothing of the authors'.
        let is_others = |place: &Sighting| {
            place.nature == Nature::Data
                || crate::supplement::is_vendored(&place.member)
                || crate::supplement::is_test(&place.member)
        };
        flag(
            &places.iter().collect::<Vec<_>>(),
            "an access token or private key".into(),
        )
        .unsure_if(places.iter().all(is_others))
    };
    Outcome::of(on.archive.secrets.iter().map(flag))
}

fn litter(on: &ArchiveCheck<'_>) -> Checked {
    let mut places = on.archive.litter().map(|member| whole_member(member, 0));
    let flag = places.next().map(|first| {
        let count = words::count(on.archive.litter().count(), "file");
        let flag = Flag::new(
            "",
            format!("caches, history, and files of editors and systems: {count}"),
        );
        Flag {
            also: places.take(MOST_PLACES).collect(),
            ..flag.at(first)
        }
    });
    Outcome::seeing(
        format!("{} read", words::count(on.archive.members.len(), "file")),
        flag,
    )
}

fn size(on: &ArchiveCheck<'_>) -> Checked {
    let venue = on.venue.ok_or(Input::Venue)?;
    let limit = venue
        .profile
        .pages
        .supplement_megabytes
        .as_ref()
        .ok_or("the venue states no size for supplements")?;
    let (bytes, allowed) = (
        on.archive
            .size
            .ok_or("a folder's size when packed is unknown")?,
        limit.value.get() as u64,
    );
    let size = format!("{:.1} MB", bytes as f64 / 1e6);
    // Upload forms differ on whether a megabyte is 10^6 or 2^20 bytes.
    let is_unsure = bytes >> 20 < allowed || !venue.binds(limit.confidence);
    let flag = (bytes / 1_000_000 >= allowed).then(|| {
        Flag::new(
            &size,
            format!("the archive is over the limit of {allowed} MB"),
        )
        .unsure_if(is_unsure)
    });
    Outcome::seeing(format!("{size} of {allowed} MB"), flag)
}
