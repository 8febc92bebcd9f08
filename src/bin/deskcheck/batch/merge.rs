//! `deskcheck merge`. It joins shards only if, together, they are one whole run.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::job::Balance;
use super::last_pass;
use super::store::{self, Manifest, Store};
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub struct MergeArgs {
    /// The output folders of the shards
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(short, long, value_name = "OUTDIR")]
    output: PathBuf,
}

type Shard = (Store, Manifest);

pub fn run(args: &MergeArgs) -> Result<u8> {
    let opened = args.shards.iter().map(|path| Store::open(path));
    let shards: Vec<Shard> = opened.collect::<Result<_>>()?;
    output::refuse_to_overwrite(&args.output, args.shards.iter().map(PathBuf::as_path))?;
    refuse_differences(&shards)?;
    refuse_gaps(&shards)?;
    refuse_shared_ids(&shards)?;
    shards.iter().try_for_each(refuse_unfinished)?;

    let first = &shards[0].1;
    let mut all = Manifest {
        schema: store::SCHEMA,
        settings: first.settings,
        settings_form: first.settings_form,
        scope: first.scope,
        tiers: first.tiers.clone(),
        balance: balance(&shards),
        ..Manifest::default()
    };
    let store = Store::create(&args.output)?;
    let _lock = store.lock()?;
    for (shard, manifest) in shards {
        for id in &manifest.ids {
            let mut entry = shard.load(id)?;
            shard.restore_pictures(&mut entry)?;
            store.save(&mut entry)?;
            store.copy_paper_from(&shard, id)?;
        }
        all.ids.extend(manifest.ids);
        all.fingerprints.extend(manifest.fingerprints);
        all.unmatched.extend(manifest.unmatched);
    }
    all.put_in_order();
    store.save_manifest(&all)?;
    last_pass::run(&store, &all)
}

/// Parts of one run each count all its inputs. Separate runs count their own.
fn balance(shards: &[Shard]) -> Option<Balance> {
    let balances: Vec<Balance> = shards
        .iter()
        .map(|(_, own)| own.balance)
        .collect::<Option<_>>()?;
    if shards[0].1.shard.is_some() {
        balances
            .into_iter()
            .max_by_key(|balance| balance.submissions)
    } else {
        balances.into_iter().reduce(Balance::plus)
    }
}

fn refuse_differences(shards: &[Shard]) -> Result<()> {
    for (at, (store, manifest)) in shards.iter().enumerate() {
        for (earlier, other) in &shards[..at] {
            if let Some(difference) = difference(manifest, other) {
                let (own, other) = (store.folder.display(), earlier.folder.display());
                bail!("{own} was audited with {difference} than {other}");
            }
        }
    }
    if shards
        .iter()
        .any(|(_, own)| own.settings_form != shards[0].1.settings_form)
    {
        files::tell(
            "note: the shards are from different releases, whose settings cannot be compared",
        );
    }
    Ok(())
}

/// One result would take the place of the other.
fn refuse_shared_ids(shards: &[Shard]) -> Result<()> {
    let mut holders = std::collections::HashMap::new();
    for (store, id) in shards
        .iter()
        .flat_map(|(store, own)| own.ids.iter().map(move |id| (store, id)))
    {
        if let Some(other) = holders.insert(id, store) {
            bail!(
                "{} and {} both have a submission {id}. Give the files of one other names, or audit all in one run",
                other.folder.display(),
                store.folder.display()
            );
        }
    }
    Ok(())
}

fn difference(own: &Manifest, other: &Manifest) -> Option<&'static str> {
    if own.shard.zip(other.shard).is_some_and(|(a, b)| a.1 != b.1) {
        return Some("another number of shards");
    }
    if own.settings_form != other.settings_form {
        return None;
    }
    let (a, b) = (own.scope, other.scope);
    let differences = [
        (own.settings != other.settings, "other settings"),
        (a.export != b.export, "other --submissions"),
        (
            a.has_reviewed != b.has_reviewed,
            "other --submitted versions",
        ),
        (a.sample != b.sample, "another --sample"),
    ];
    differences
        .into_iter()
        .find(|(differs, _)| *differs)
        .map(|(_, what)| what)
}

fn refuse_gaps(shards: &[Shard]) -> Result<()> {
    let parts: Vec<(u64, u64)> = shards.iter().filter_map(|(_, own)| own.shard).collect();
    let Some(&(_, of)) = parts.first() else {
        return Ok(());
    };
    if let Some(part) = (1..=of).find(|&part| !parts.contains(&(part, of))) {
        bail!("shard {part}/{of} is missing, and the results would lack its submissions");
    }
    let expected = |(_, own): &&Shard| {
        let all = own.balance.map_or(0, |balance| balance.submissions);
        own.scope.sample.map_or(all, |(count, _)| all.min(count))
    };
    let held: usize = shards.iter().map(|(_, own)| own.ids.len()).sum();
    if let Some(fullest) = shards
        .iter()
        .max_by_key(expected)
        .filter(|shard| expected(shard) > held)
    {
        bail!(
            "{} saw {} submissions, and the shards hold only {held}. Run the others again on the \
             same files",
            fullest.0.folder.display(),
            expected(&fullest)
        );
    }
    Ok(())
}

/// A rerun that was stopped leaves results of the run before it.
fn refuse_unfinished((store, manifest): &Shard) -> Result<()> {
    let unfinished = || {
        format!(
            "{} is not finished: run its command again",
            store.folder.display()
        )
    };
    for id in &manifest.ids {
        let entry = store.load(id).with_context(unfinished)?;
        let is_outdated = manifest
            .fingerprints
            .get(id)
            .is_some_and(|&planned| planned != entry.fingerprint);
        if is_outdated || !store.has_files_of(&entry, false) {
            bail!(unfinished());
        }
    }
    // The first release kept no fingerprints, but each of its runs starts its results anew.
    if manifest.fingerprints.is_empty()
        && let Ok(results) = std::fs::read(store.results())
        && memchr::memchr_iter(b'\n', &results).count() < manifest.ids.len()
    {
        bail!(unfinished());
    }
    Ok(())
}
