//! The LaTeX files of a paper, where its authors are named.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use deskcheck::{Sources, Supplement};
use walkdir::WalkDir;

use crate::files::{self, Links};
use crate::source_lines::SourceLines;

/// How far a folder is searched. The PDF may lie in one that holds much else.
const DEEPEST: usize = 3;
const MOST_ENTRIES: usize = 3000;

/// A `.tex` file, a folder or an archive that the user names.
pub fn given(path: &Path) -> Result<Supplement> {
    if !is_tex(path) || !path.is_file() {
        return files::supplement(path, Links::Kept);
    }
    // It may input any file of its folder, but the other documents there are not meant.
    let is_part =
        |path: &PathBuf| files::read_text(path).is_ok_and(|text| !text.contains("\\documentclass"));
    let parts = near(folder_of(path)).into_iter().filter(is_part);
    Ok(listed(path, parts.chain([plain(path)]).collect()))
}

/// The files that lie beside a PDF, or that its SyncTeX data names.
pub fn beside(pdf: &Path, lines: Option<&SourceLines<'_>>) -> Supplement {
    let mut paths = near(folder_of(pdf));
    if let Some(lines) = lines {
        let recorded = lines
            .synctex()
            .inputs()
            .filter(|path| is_tex(Path::new(path)));
        paths.extend(recorded.map(|path| PathBuf::from(lines.local_path(path))));
    }
    listed(pdf, paths)
}

fn is_tex(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("tex"))
}

fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}

/// The `.tex` files in and below a folder, if it has any itself.
fn near(folder: &Path) -> BTreeSet<PathBuf> {
    let down_to = |depth| {
        let is_shown =
            |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(folder)
            .min_depth(1)
            .max_depth(depth)
            .into_iter()
            .filter_entry(is_shown);
        entries
            .take(MOST_ENTRIES)
            .flatten()
            .map(|entry| plain(entry.path()))
            .filter(|path| is_tex(path))
    };
    let mut paths: BTreeSet<PathBuf> = down_to(1).collect();
    if !paths.is_empty() {
        paths.extend(down_to(DEEPEST));
    }
    paths
}

fn listed(name: &Path, paths: BTreeSet<PathBuf>) -> Supplement {
    let paths: Vec<PathBuf> = paths.into_iter().filter(|path| path.is_file()).collect();
    let member = |path: &PathBuf| {
        (
            files::shown(path).replace('\\', "/"),
            path.metadata().map_or(0, |file| file.len()),
        )
    };
    let members = paths.iter().map(member).collect();
    Supplement::from_folder(name.display().to_string(), members, move |index| {
        File::open(&paths[index])
    })
}
