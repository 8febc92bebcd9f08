//! The output folder. Each submission's result is a file of its own, written whole, so a run can
//! stop anywhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::batch::{Entry, MovedTiers};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::STATE;
use super::job::{Balance, Unmatched};
use crate::{files, output};

/// The files at the top of the folder, and the folders with a file or more for each submission.
pub const TABLES: [&str; 5] = [
    "summary.csv",
    "index.html",
    "results.jsonl",
    "unmatched.csv",
    "notes.csv",
];
const FOLDERS: [&str; 4] = ["reports", "notes", "pages", "papers"];

pub const SCHEMA: u32 = 1;
/// Raised whenever the same settings come to hash differently. The first release had none, which
/// reads as 0.
pub const SETTINGS_FORM: u32 = 2;

/// What a run covers.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub schema: u32,
    pub settings: u64,
    /// Which way the settings were hashed: two hashes can be compared only if it is the same.
    #[serde(default)]
    pub settings_form: u32,
    pub shard: Option<(u64, u64)>,
    pub ids: Vec<String>,
    pub unmatched: Vec<Unmatched>,
    // The first release wrote none of the rest.
    #[serde(default)]
    pub scope: Scope,
    #[serde(default)]
    pub balance: Option<Balance>,
    /// The rules that the profile moves to another tier.
    #[serde(default)]
    pub tiers: MovedTiers,
    /// By id: what a stored result must have been made from to belong to this run.
    #[serde(default)]
    pub fingerprints: BTreeMap<String, u64>,
}

/// What a run was given beyond its settings. Its shards must agree on it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Scope {
    /// A hash of the listings.
    pub export: Option<u64>,
    pub has_reviewed: bool,
    /// Its size and seed.
    pub sample: Option<(usize, u64)>,
}

impl Manifest {
    pub fn put_in_order(&mut self) {
        self.ids.sort_by(|a, b| order(a).cmp(&order(b)));
        self.ids.dedup();
        self.unmatched.sort();
        self.unmatched.dedup();
    }
}

/// Numbers by value, then names.
pub fn order(id: &str) -> (u64, &str) {
    (id.parse().unwrap_or(u64::MAX), id)
}

pub struct Store {
    pub folder: PathBuf,
}

impl Store {
    pub fn create(folder: &Path) -> Result<Store> {
        let holds_other_files = TABLES
            .iter()
            .chain(&FOLDERS)
            .find(|name| folder.join(name).exists());
        if let Some(name) = holds_other_files.filter(|_| !folder.join(STATE).is_dir()) {
            bail!(
                "{}: it has a {name} that deskcheck did not write. Choose another folder",
                folder.display()
            );
        }
        for name in [STATE].into_iter().chain(FOLDERS) {
            fs::create_dir_all(folder.join(name))
                .with_context(|| format!("{}: the folder cannot be made", folder.display()))?;
        }
        Ok(Store {
            folder: folder.to_owned(),
        })
    }

    pub fn open(folder: &Path) -> Result<(Store, Manifest)> {
        let bytes = fs::read(folder.join(STATE).join("manifest"))
            .with_context(|| format!("{}: it is not the output of a batch", folder.display()))?;
        let manifest = serde_json::from_slice(&bytes)
            .ok()
            .filter(|manifest: &Manifest| manifest.schema == SCHEMA);
        Ok((
            Store {
                folder: folder.to_owned(),
            },
            manifest.with_context(|| {
                format!(
                    "{}: it is damaged, or from a newer deskcheck",
                    folder.display()
                )
            })?,
        ))
    }

    /// Keeps other runs out for as long as the file is open. A file system without locks is taken
    /// on trust.
    pub fn lock(&self) -> Result<File> {
        let path = self.folder.join(STATE).join("lock");
        let file = File::create(&path).map_err(|error| files::explained(error, &path))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!(
                "{}: another batch is writing there. Give each shard its own folder",
                self.folder.display()
            );
        }
        Ok(file)
    }

    pub fn results(&self) -> PathBuf {
        self.folder.join("results.jsonl")
    }

    pub fn save_manifest(&self, manifest: &Manifest) -> Result<()> {
        output::write(
            &self.folder.join(STATE).join("manifest"),
            serde_json::to_vec(manifest)?,
        )
    }

    pub fn path(&self, folder: &str, id: &str, ending: &str) -> PathBuf {
        self.folder.join(folder).join(file_name(id, ending))
    }

    pub fn load(&self, id: &str) -> Result<Entry> {
        let path = self.path(STATE, id, "json");
        Entry::from_json(&files::read(&path)?).with_context(|| path.display().to_string())
    }

    /// The entry goes last, since it is what marks the submission as done.
    pub fn save(&self, entry: &mut Entry) -> Result<()> {
        self.save_report(entry)?;
        self.put_pictures_apart(entry)?;
        output::write(
            &self.path(STATE, &entry.record.id, "json"),
            entry.to_json()?,
        )
    }

    pub fn picture(&self, id: &str, index: usize) -> PathBuf {
        self.path("pages", id, &picture_ending(index))
    }

    /// Moves the pictures that an entry holds to files of their own.
    pub fn put_pictures_apart(&self, entry: &mut Entry) -> Result<()> {
        for index in entry.pictured_pages() {
            if let Some(jpeg) = entry.take_picture(index) {
                output::write(&self.picture(&entry.record.id, index), jpeg)?;
            }
        }
        Ok(())
    }

    /// Puts them back.
    pub fn restore_pictures(&self, entry: &mut Entry) -> Result<()> {
        for index in entry.pictures_apart() {
            entry.put_picture(index, &files::read(&self.picture(&entry.record.id, index))?);
        }
        Ok(())
    }

    /// Whether the files that go with an entry are all there.
    pub fn has_files_of(&self, entry: &Entry, has_upload: bool) -> bool {
        let id = &entry.record.id;
        let needs_paper = has_upload && entry.record.may_need_a_look();
        let paper = needs_paper.then(|| self.path("papers", id, "pdf"));
        let pictures = entry
            .pictures_apart()
            .into_iter()
            .map(|index| self.picture(id, index));
        pictures.chain(paper).all(|path| path.exists())
    }

    pub fn copy_paper_from(&self, other: &Store, id: &str) -> Result<()> {
        let source = other.path("papers", id, "pdf");
        if !source.exists() {
            return Ok(());
        }
        output::write(&self.path("papers", id, "pdf"), files::read(&source)?)
    }

    /// Removes what an earlier run wrote and no longer holds, and the drafts that a killed run
    /// left. A file is ours only if a stored result has its name.
    /// A sample speaks only for its own submissions.
    pub fn remove_all_but(&self, kept: &BTreeSet<PathBuf>, manifest: &Manifest) {
        let sampled: Option<BTreeSet<String>> = manifest.scope.sample.map(|_| {
            manifest
                .ids
                .iter()
                .map(|id| file_name(id, "json"))
                .collect()
        });
        let is_ours = |name: &str| {
            let stem = deskcheck::pattern!(r"\.(html|txt|pdf|\d+\.jpg)$").replace(name, ".json");
            stem != name
                && sampled.as_ref().is_none_or(|own| own.contains(&*stem))
                && self.folder.join(STATE).join(&*stem).exists()
        };
        for folder in FOLDERS.into_iter().chain([STATE, ""]) {
            let entries = fs::read_dir(self.folder.join(folder)).into_iter();
            for entry in entries.flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let is_stale =
                    FOLDERS.contains(&folder) && !kept.contains(&entry.path()) && is_ours(&name);
                if is_stale || name.starts_with(output::DRAFT_PREFIX) {
                    _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    /// Writes the draft of a note, and the hash by which a chair's edit is told later.
    pub fn save_note(&self, id: &str, note: &str) -> Result<()> {
        output::write(&self.path("notes", id, "txt"), note)?;
        let hash = xxh3_64(note.as_bytes()).to_string();
        output::write(&self.path(STATE, id, "note"), hash)
    }

    pub fn has_edited_note(&self, id: &str) -> bool {
        let written = fs::read_to_string(self.path(STATE, id, "note")).ok();
        let found = fs::read(self.path("notes", id, "txt")).ok();
        written
            .zip(found)
            .is_some_and(|(written, found)| written != xxh3_64(&found).to_string())
    }

    pub fn save_report(&self, entry: &Entry) -> Result<()> {
        let Some(html) = entry.to_html() else {
            return Ok(());
        };
        output::write(&self.path("reports", &entry.record.id, "html"), html)
    }
}

/// A name that stays in its folder and is an id's own on every file system, whatever the id holds.
pub fn file_name(id: &str, ending: &str) -> String {
    const LONGEST: usize = 60;
    let safe: String = id
        .chars()
        .take(LONGEST)
        .map(|c| {
            if c.is_ascii_alphanumeric() || c == '-' {
                c.to_ascii_lowercase()
            } else {
                '_'
            }
        })
        .collect();
    let could_be_device = safe.len() <= 4 && safe.starts_with(char::is_alphabetic);
    if safe == id && !could_be_device {
        format!("{safe}.{ending}")
    } else {
        format!("{safe}.{:012x}.{ending}", xxh3_64(id.as_bytes()) >> 16)
    }
}

pub fn picture_ending(index: usize) -> String {
    format!("{index}.jpg")
}
