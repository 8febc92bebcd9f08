//! From the inputs and the export to a list of jobs.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail};
use deskcheck::batch::{Listings, MovedTiers, settle_tracks};
use deskcheck::{Audit, Stage};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::job::{Balance, Job, Unmatched, Upload};
use super::pairing::{self, Tell};
use super::store::{self, Manifest, Scope};
use super::{BatchArgs, export, intake};
use crate::files;

pub struct Schedule {
    pub jobs: Vec<Job>,
    pub manifest: Manifest,
    /// Kept for as long as the jobs are read from them.
    _copies: Vec<NamedTempFile>,
}

pub fn make(args: &BatchArgs, audit: &Audit, settings: u64, tell: Tell<'_>) -> Result<Schedule> {
    if args.submitted.is_some() && audit.current_stage() != Stage::CameraReady {
        bail!("--submitted compares final versions with reviewed ones. Add --stage camera-ready");
    }
    let mut listings = export::read(&args.submissions)?;
    let export = (!listings.is_empty()).then(|| xxh3_64(format!("{listings:?}").as_bytes()));
    let mut unmatched = doubts(args, &listings);
    unmatched.extend(unknown_tracks(&mut listings, audit)?);

    let found = intake::of(&args.inputs, &args.output)?;
    let old = intake::of(args.submitted.as_slice(), &args.output)?;
    let files = found.members.len();
    let paired = pairing::pair(found.members, tell)?;
    if paired.uploads.is_empty() {
        bail!("{}: there is no PDF in it", args.inputs[0].display());
    }
    let mut balance = Balance {
        files,
        set_aside: paired.set_aside.len(),
        ..Balance::default()
    };
    unmatched.extend(paired.oddities.into_iter().chain(paired.set_aside));
    let mut reviewed = under_listed_ids(pairing::pair(old.members, tell)?.uploads, &listings);

    let uploads = under_listed_ids(paired.uploads, &listings);
    let (with_file, without): (Vec<_>, Vec<_>) = listings
        .iter()
        .partition(|(id, _)| uploads.contains_key(*id));
    let mut jobs = Vec::new();
    let made_by = settings ^ build_hash()?;
    for (id, upload) in uploads {
        let listing = listings
            .get(upload.listed_as.as_ref().unwrap_or(&id))
            .cloned();
        let submitted = reviewed.remove(&id);
        if listing.is_none() && export.is_some() {
            let reason = "not in the export, so audited without its authors' names";
            unmatched.push(Unmatched::new(&upload.paper.name, reason));
        }
        if submitted.is_none() && args.submitted.is_some() {
            unmatched.push(Unmatched::new(
                &upload.paper.name,
                "no reviewed version was found",
            ));
        }
        jobs.push(Job {
            id,
            upload: Some(upload),
            submitted,
            listing,
            settings: made_by,
        });
    }
    for &(id, listing) in without.iter().filter(|(_, listing)| !listing.is_inactive) {
        unmatched.push(Unmatched::new(id, "listed, but it has no file"));
        balance.missing += 1;
        let (id, listing) = (id.clone(), Some(listing.clone()));
        jobs.push(Job {
            id,
            upload: None,
            submitted: None,
            listing,
            settings: made_by,
        });
    }
    balance.matched = with_file.len();
    balance.inactive = without.len() - balance.missing;
    balance.submissions = jobs.len();
    draw(&mut jobs, args);

    let mut manifest = Manifest {
        schema: store::SCHEMA,
        settings,
        settings_form: store::SETTINGS_FORM,
        shard: args.shard,
        scope: Scope {
            export,
            has_reviewed: args.submitted.is_some(),
            sample: args.sample.map(|count| (count.get(), args.seed)),
        },
        balance: Some(balance),
        tiers: MovedTiers::of(audit),
        ids: jobs.iter().map(|job| job.id.clone()).collect(),
        fingerprints: jobs
            .iter()
            .map(|job| (job.id.clone(), job.fingerprint()))
            .collect(),
        unmatched,
    };
    manifest.put_in_order();
    let copies = found.copies.into_iter().chain(old.copies).collect();
    Ok(Schedule {
        jobs,
        manifest,
        _copies: copies,
    })
}

/// What the export says of authors and could not be understood.
fn doubts(args: &BatchArgs, listings: &Listings) -> Vec<Unmatched> {
    if let Some(export) = args.submissions.first()
        && listings
            .values()
            .all(|listing| listing.people.authors.is_empty())
    {
        files::tell(&format!(
            "note: {} has no column of authors that deskcheck knows, so no names are \
             searched for. Call it “authors”",
            export.display()
        ));
    }
    let each = listings.iter().flat_map(|(id, listing)| {
        let reason = |cell| {
            format!("“{cell}” could not be read as an author's name, and was not searched for")
        };
        listing
            .people
            .doubts
            .iter()
            .map(move |cell| Unmatched::new(id, reason(cell)))
    });
    each.collect()
}

/// Files named by another id of their submission, such as OpenReview's forum, get the listed one.
fn under_listed_ids(
    mut uploads: BTreeMap<String, Upload>,
    listings: &Listings,
) -> BTreeMap<String, Upload> {
    let aliases: HashMap<&str, &String> = listings
        .iter()
        .flat_map(|(id, listing)| {
            listing
                .aliases
                .iter()
                .map(move |alias| (alias.as_str(), id))
        })
        .collect();
    let renamed: Vec<(String, &String)> = uploads
        .keys()
        .filter_map(|id| Some((id.clone(), *aliases.get(id.rsplit('/').next()?)?)))
        .collect();
    for (alias, id) in renamed {
        if !uploads.contains_key(id)
            && let Some(upload) = uploads.remove(&alias)
        {
            uploads.insert(id.clone(), upload);
        }
    }
    uploads
}

/// The sample and the shard both go by a hash of the id, so a late submission moves no other.
fn draw(jobs: &mut Vec<Job>, args: &BatchArgs) {
    if let Some(count) = args.sample {
        jobs.sort_by_key(|job| xxh3_64_with_seed(job.id.as_bytes(), args.seed.wrapping_add(1)));
        jobs.truncate(count.get());
    }
    if let Some((part, of)) = args.shard {
        jobs.retain(|job| xxh3_64(job.id.as_bytes()) % of + 1 == part);
    }
    jobs.sort_by(|a, b| store::order(&a.id).cmp(&store::order(&b.id)));
}

/// Gives each listing the profile's name for its track, and reports those that the profile lacks.
fn unknown_tracks(listings: &mut Listings, audit: &Audit) -> Result<Vec<Unmatched>> {
    let reason = match audit.venue_facts()? {
        Some(_) => "the venue has no such track, so its default was used",
        None => "tracks are used only with --venue",
    };
    let unknown = settle_tracks(listings, audit).into_iter();
    Ok(unknown
        .map(|name| Unmatched::new(format!("track “{name}”"), reason))
        .collect())
}

/// A result of another build of deskcheck is not kept: its rules may differ.
fn build_hash() -> Result<u64> {
    Ok(xxh3_64(&files::read(&std::env::current_exe()?)?))
}
