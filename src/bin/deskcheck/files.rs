//! Reading and writing, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use deskcheck::{Document, FolderEntry, Supplement};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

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

/// The first bytes of a file. None of a pipe, which can be read only once.
pub fn opening(path: &Path) -> Vec<u8> {
    const OPENING: u64 = 1024;
    let mut opening = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(OPENING).read_to_end(&mut opening));
    }
    opening
}

/// What is done with a folder's symbolic links.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// As `zip -r` does, so that an audit sees all that may be uploaded.
    Followed,
    Kept,
}

/// An archive or a folder, which is read only as the audit goes.
pub fn supplement(path: &Path, links: Links) -> Result<Supplement> {
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| explained(error, path))?;
    if !metadata.is_dir() {
        let path = path.to_owned();
        return Ok(Supplement::from_file(name, metadata.len(), move || {
            File::open(&path)
        }));
    }
    let (mut members, mut paths) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(path)
        .follow_links(links == Links::Followed)
        .min_depth(1)
        .sort_by_file_name()
    {
        let found = match &entry {
            Ok(entry) => entry.path(),
            // A link to nowhere, or back up, has only its target to read.
            Err(error) if let Some(link) = error.path().filter(|path| path.is_symlink()) => link,
            Err(error) => bail!("{name}: it cannot be listed: {error}"),
        };
        let member = found
            .strip_prefix(path)?
            .to_string_lossy()
            .replace('\\', "/");
        let target = fs::read_link(found).map(|target| target.to_string_lossy().into_owned());
        let link = target.ok().map(|target| FolderEntry::link(&member, target));
        let metadata = if links == Links::Followed {
            found.metadata()
        } else {
            found.symlink_metadata()
        };
        let content = metadata
            .ok()
            .and_then(|metadata| folder_entry(&member, &metadata));
        for member in link.into_iter().chain(content) {
            members.push(member);
            paths.push(found.to_owned());
        }
    }
    Ok(Supplement::from_entries(name, members, move |index| {
        File::open(&paths[index])
    }))
}

/// `None` for a link, a pipe or a device.
fn folder_entry(member: &str, metadata: &fs::Metadata) -> Option<FolderEntry> {
    let entry = match metadata.file_type() {
        kind if kind.is_dir() => FolderEntry::folder(member),
        kind if kind.is_file() => FolderEntry::file(member, metadata.len()),
        _ => return None,
    };
    #[cfg(unix)]
    let entry = entry.mode(std::os::unix::fs::MetadataExt::mode(metadata));
    Some(entry)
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
