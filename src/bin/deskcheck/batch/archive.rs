//! The files of a folder tree or a ZIP. No member is ever written under its own name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::{Supplement, ZipFile};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::{files, output};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// Its path within the input, with forward slashes.
    pub name: String,
    /// The file on disk, which may have a name that is not Unicode.
    path: std::ffi::OsString,
    /// Its index, if that file is a ZIP.
    index: Option<usize>,
    /// Its size, with its time or checksum: these change when it does.
    pub version: (u64, u64),
}

impl Member {
    pub fn has_ending(&self, ending: &str) -> bool {
        self.name.to_lowercase().ends_with(ending)
    }
}

/// Every file but the litter of operating systems, and nothing under `skipped`.
pub fn list(input: &Path, skipped: &Path) -> Result<Vec<Member>> {
    let mut members = if input.is_dir() {
        in_folder(input, skipped)?
    } else {
        in_zip(input)?
    };
    let is_litter = |part: &str| {
        ["__MACOSX", ".DS_Store", "Thumbs.db", super::STATE].contains(&part)
            || part.starts_with("._")
    };
    // A history is litter at the top, and a leak in a submission's folder.
    members.retain(|member| {
        !member.name.starts_with(".git/") && !member.name.split('/').any(is_litter)
    });
    members.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(members)
}

fn in_folder(input: &Path, skipped: &Path) -> Result<Vec<Member>> {
    let skipped = std::fs::canonicalize(skipped).ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_inner_folder = entry.depth() > 0 && entry.file_type().is_dir();
        !is_inner_folder || skipped.is_none() || std::fs::canonicalize(entry.path()).ok() != skipped
    };
    let walk = walkdir::WalkDir::new(input).follow_links(true).into_iter();
    let mut members = Vec::new();
    for entry in walk.filter_entry(is_wanted) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // A link back up leads to files that are listed already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A link to nowhere is listed, so that reading it fails in plain sight.
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(link) => link.to_owned(),
                None => bail!("{}: it cannot be listed: {error}", input.display()),
            },
        };
        members.push(Member {
            name: path
                .strip_prefix(input)?
                .to_string_lossy()
                .replace('\\', "/"),
            version: version_of(&path).unwrap_or_default(),
            path: path.into(),
            index: None,
        });
    }
    Ok(members)
}

fn version_of(path: &Path) -> Option<(u64, u64)> {
    let metadata = path.metadata().ok()?;
    let changed = metadata
        .modified()
        .ok()?
        .duration_since(std::time::UNIX_EPOCH);
    Some((
        metadata.len(),
        changed.unwrap_or_default().as_nanos() as u64,
    ))
}

fn open_zip(path: &Path) -> Result<ZipFile<File>> {
    let file = File::open(path).map_err(|error| files::explained(error, path))?;
    ZipFile::open(file).with_context(|| {
        format!(
            "{}: it is neither a folder nor a whole ZIP file",
            path.display()
        )
    })
}

fn in_zip(path: &Path) -> Result<Vec<Member>> {
    let member = |(index, name, size, checksum): (usize, &str, u64, u32)| Member {
        name: name.to_owned(),
        path: path.into(),
        index: Some(index),
        version: (size, checksum.into()),
    };
    Ok(open_zip(path)?.files().map(member).collect())
}

/// Reads members, keeping each ZIP's directory from one to the next.
#[derive(Default)]
pub struct MemberReader(HashMap<PathBuf, ZipFile<File>>);

impl MemberReader {
    pub fn content(&mut self, member: &Member) -> Result<Box<dyn Read + '_>> {
        let (path, name) = (Path::new(&member.path), || member.name.clone());
        let Some(index) = member.index else {
            return Ok(Box::new(File::open(path).with_context(name)?));
        };
        let zip = match self.0.entry(path.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => slot.insert(open_zip(path)?),
        };
        zip.content(index)
            .map_err(anyhow::Error::msg)
            .with_context(name)
    }

    pub fn read(&mut self, member: &Member) -> Result<Vec<u8>> {
        files::read_pdf(&member.name, self.content(member)?, member.version.0)
    }

    /// A member as a file of its own in `folder`, which goes when it is dropped.
    fn copy(&mut self, member: &Member, folder: &Path) -> Result<NamedTempFile> {
        let mut copy = output::draft_in(folder)?;
        let mut content = self.content(member)?.take(member.version.0 + 1);
        io::copy(&mut content, &mut copy).with_context(|| member.name.clone())?;
        Ok(copy)
    }

    /// An archive is read out of order, so one that lies in a ZIP is first copied to `folder`.
    pub fn supplement(&mut self, member: &Member, folder: &Path) -> Result<Supplement> {
        let (name, size) = (member.name.clone(), member.version.0);
        if member.index.is_none() {
            let path = member.path.clone();
            return Ok(Supplement::from_file(name, size, move || File::open(&path)));
        }
        let copy = self.copy(member, folder)?;
        Ok(Supplement::from_file(name, size, move || copy.reopen()))
    }

    /// The files in a member that is a ZIP itself, with the copy that they are read from.
    pub fn open_nested(
        &mut self,
        member: &Member,
        folder: &Path,
    ) -> Result<(Vec<Member>, Option<NamedTempFile>)> {
        let copy = member
            .index
            .map(|_| self.copy(member, folder))
            .transpose()?;
        let path = copy
            .as_ref()
            .map_or(Path::new(&member.path), NamedTempFile::path);
        let mut members = list(path, folder)?;
        for inner in &mut members {
            inner.name = format!("{}/{}", member.name, inner.name);
        }
        Ok((members, copy))
    }
}

/// Unpacked files as one supplement.
pub fn folder_of(members: &[Member], name: &str) -> Supplement {
    let listed = members
        .iter()
        .map(|member| (member.name.clone(), member.version.0))
        .collect();
    let (members, reader) = (
        members.to_vec(),
        std::sync::Mutex::new(MemberReader::default()),
    );
    Supplement::from_folder(name, listed, move |index| {
        let mut reader = reader
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        reader
            .read(&members[index])
            .map(io::Cursor::new)
            .map_err(io::Error::other)
    })
}
