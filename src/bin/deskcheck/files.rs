//! Reading and writing, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use deskcheck::{Document, Supplement};
use unicode_normalization::UnicodeNormalization;

/// A path as short as it can be said from the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir()
        .and_then(dunce::canonicalize)
        .unwrap_or_default();
    path.strip_prefix(&here)
        .unwrap_or(path)
        .display()
        .to_string()
}

pub fn explained(error: io::Error, path: &Path) -> anyhow::Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".into(),
        _ if path.is_dir() && error.kind() != ErrorKind::PermissionDenied => {
            "it is a folder, not a file".into()
        }
        _ => error.to_string(),
    };
    anyhow!("{}: {cause}", path.display())
}

/// All of a PDF, from any source. It stops at the limit, whatever size the source claims.
pub fn read_pdf(name: &str, source: impl Read, size: u64) -> Result<Vec<u8>> {
    Document::check_size(name, size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let mut source = source.take(if size > 0 {
        size
    } else {
        Document::MOST_BYTES / 2
    });
    source
        .read_to_end(&mut bytes)
        .with_context(|| name.to_owned())?;
    if source
        .into_inner()
        .read(&mut [0])
        .with_context(|| name.to_owned())?
        > 0
    {
        bail!("{name}: the file is longer than it says, or is still being written");
    }
    Ok(bytes)
}

pub fn pdf_bytes(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        bail!(
            "{}: it is a folder, not a PDF. To audit many papers, use `deskcheck batch`",
            path.display()
        );
    }
    let file = File::open(path).map_err(|error| explained(error, path))?;
    read_pdf(
        &path.display().to_string(),
        &file,
        file.metadata().map_or(0, |metadata| metadata.len()),
    )
}

pub fn document(path: &Path) -> Result<Document> {
    Ok(Document::new(path.display().to_string(), pdf_bytes(path)?))
}

/// An archive or a folder, which is read only as the audit goes.
pub fn supplement(path: &Path) -> Result<Supplement> {
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| explained(error, path))?;
    if !metadata.is_dir() {
        let path = path.to_owned();
        return Ok(Supplement::from_file(name, metadata.len(), move || {
            File::open(&path)
        }));
    }
    let (mut members, mut paths) = (Vec::new(), Vec::new());
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
    {
        let entry = match entry {
            Ok(entry) => entry,
            // A link to nowhere, or back up, has no content.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => bail!("{name}: it cannot be listed: {error}"),
        };
        if entry.file_type().is_file() {
            let member = entry
                .path()
                .strip_prefix(path)?
                .to_string_lossy()
                .replace('\\', "/");
            members.push((member, entry.metadata()?.len()));
            paths.push(entry.into_path());
        }
    }
    Ok(Supplement::from_folder(name, members, move |index| {
        File::open(&paths[index])
    }))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| explained(error, path))
}

pub fn read_text(path: &Path) -> Result<String> {
    decode(&read(path)?).with_context(|| path.display().to_string())
}

/// Text as editors and spreadsheets save it: UTF-8 or UTF-16 with or without a BOM, or
/// Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let encoding = match bytes {
        [1..=127, 0, _, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=127, 0, ..] => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let text = encoding.decode(bytes).0;
    if text.trim_end_matches('\0').contains('\0')
        || text.starts_with("%PDF-")
        || text.starts_with("{\\rtf")
    {
        bail!("it is not a plain text file");
    }
    Ok(text
        .trim_end_matches(['\0', '\u{1a}'])
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .nfc()
        .collect())
}

/// Prints with colour only on a terminal. A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    // One write: the stream would otherwise go to the system for every line and style.
    let text = if out.current_choice() == anstream::ColorChoice::Never && text.contains('\x1b') {
        &anstream::adapter::strip_str(text).to_string()
    } else {
        text
    };
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("the output cannot be written")
        }
        _ => Ok(()),
    }
}

/// A remark for the person at the terminal, which is no part of the result.
pub fn tell(text: &str) {
    _ = writeln!(io::stderr(), "{}", deskcheck::words::printable(text));
}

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
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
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

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_read_however_it_was_saved() {
        let utf16 = |bom: &[u8]| {
            [
                bom,
                &"Zoë\r\n"
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect::<Vec<_>>(),
            ]
            .concat()
        };
        for saved in [
            b"\xef\xbb\xbfZo\xc3\xab\n".to_vec(),
            b"Zo\xeb\r".to_vec(),
            utf16(b"\xff\xfe"),
            utf16(b""),
        ] {
            assert_eq!(super::decode(&saved).unwrap(), "Zoë\n");
        }
        assert!(super::decode(b"PK\x03\x04\x14\0\0\0x").is_err());
    }
}
