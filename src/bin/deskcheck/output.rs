//! Writing files, so that each is whole or untouched, and none of the user's own is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::files;

/// Where the drafts of this process are, or were.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

/// Writes beside the target and renames, so that the target is whole or untouched.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut io::BufWriter<&mut File>) -> Result<()>,
) -> Result<()> {
    let buffered = |file: &mut File| {
        let mut out = io::BufWriter::new(file);
        fill(&mut out).and_then(|()| Ok(out.flush()?))
    };
    let write = || {
        // A device or a pipe cannot be replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return buffered(&mut File::options().write(true).open(path)?);
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let mut draft = draft_in(folder)?;
        buffered(draft.as_file_mut())?;
        Ok(draft.persist(path).map(drop).map_err(|error| error.error)?)
    };
    write().with_context(|| format!("{}: it cannot be written", path.display()))
}

pub const DRAFT_PREFIX: &str = ".deskcheck-draft-";

pub fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let target = fs::canonicalize(output).ok();
    if target.is_some()
        && inputs
            .into_iter()
            .any(|input| fs::canonicalize(input).ok() == target)
    {
        bail!(
            "{}: that is an input, and deskcheck never writes over one. Choose another name",
            output.display()
        );
    }
    Ok(())
}

/// Refuses to replace a file unless its opening shows it to be of the `kind` that would be written.
pub fn refuse_unless_replaceable(
    output: &Path,
    kind: &str,
    is_of_kind: impl Fn(&[u8]) -> bool,
) -> Result<()> {
    let opening = files::opening(output);
    if !opening.is_empty() && !is_of_kind(&opening) {
        bail!(
            "{}: it exists and is no {kind}, so it was left as it is. Choose another name",
            output.display()
        );
    }
    Ok(())
}

/// A file that goes when it is dropped, or when the process is stopped.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    const INTERRUPTED: i32 = 130;
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| _ = ctrlc::set_handler(|| exit(INTERRUPTED)));

    let mut drafts = drafts();
    drafts.retain(|path| path.exists());
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        })?;
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

/// The same in the folder for temporary files, for its owner's eyes only.
pub fn private_draft() -> io::Result<NamedTempFile> {
    let draft = draft_in(&std::env::temp_dir())?;
    #[cfg(unix)]
    draft
        .as_file()
        .set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(draft)
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process at once, and leaves no draft behind.
pub fn exit(code: i32) -> ! {
    // The lock is held to the end, so that no thread starts another.
    let drafts = drafts();
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(code)
}
