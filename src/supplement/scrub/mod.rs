//! Writes a supplement anew as a ZIP, without history, litter, metadata, owners and times.

mod changes;
mod notebook;
mod office;
mod picture;
mod plan;
mod replace;
mod rewrite;
#[cfg(test)]
mod tests;
mod video;

pub use changes::Changes;
pub use replace::Replacement;

use std::io::{self, Cursor, Read, Seek, Write};
use std::sync::{Mutex, PoisonError};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{media, nature};
use crate::archive::limits::{self, Budget, HELD};
use crate::archive::{self, Archive, Content, Header, Kind, Packing};
use replace::Replacer;
use rewrite::Rewrite;

/// A PDF's clean copy, if one can be made and proved.
type PdfCleaner<'a> = dyn Fn(&[u8]) -> Option<Vec<u8>> + Sync + 'a;

/// What holds for the archive and for those within it.
#[derive(Clone, Copy)]
struct Scrubber<'a> {
    replacer: &'a Replacer<'a>,
    clean_pdf: &'a PdfCleaner<'a>,
    budget: &'a Budget,
    depth: usize,
}

pub fn scrub(
    archive: &Archive,
    replacements: &[Replacement],
    clean_pdf: &PdfCleaner<'_>,
    out: impl Write + Seek + Send,
) -> io::Result<Changes> {
    let (replacer, budget) = (&Replacer::new(replacements)?, &archive.budget());
    Scrubber {
        replacer,
        clean_pdf,
        budget,
        depth: 0,
    }
    .archive(archive, out)
}

impl Scrubber<'_> {
    fn archive(self, archive: &Archive, out: impl Write + Seek + Send) -> io::Result<Changes> {
        limits::check_nesting(self.depth)?;
        let mut changes = Changes::default();
        let plan = plan::of(archive, self.replacer, &mut changes)?;
        let work = Mutex::new((plan.into_iter(), ZipWriter::new(out), changes));
        archive.each(self.budget, 1, |header, content| {
            let (plan, zip, changes) = &mut *work.lock().unwrap_or_else(PoisonError::into_inner);
            match self.member(&plan.next().unwrap_or_default(), content, zip, changes) {
                Err(cause) if !limits::is_refusal(&cause) => Err(io::Error::other(format!(
                    "{}: {cause}, so nothing was written",
                    header.path
                ))),
                other => other,
            }
        })?;
        let (_, zip, changes) = work.into_inner().unwrap_or_else(PoisonError::into_inner);
        zip.finish()?;
        Ok(changes)
    }

    /// Writes one content under each of its headers.
    fn member<W: Write + Seek>(
        self,
        headers: &[Header],
        content: Content<'_>,
        zip: &mut ZipWriter<W>,
        changes: &mut Changes,
    ) -> io::Result<()> {
        let Some(first) = headers.first() else {
            return Ok(());
        };
        let content = content.map_err(io::Error::other)?;
        if first.kind != Kind::File {
            return headers.iter().try_for_each(|header| start(zip, header));
        }
        if headers.len() == 1 {
            start(zip, first)?;
            return self.copy(&first.path, content, zip, changes);
        }
        // A ZIP has no hard links.
        let mut shared = Vec::new();
        self.copy(&first.path, content, &mut shared, changes)?;
        headers
            .iter()
            .try_for_each(|header| start(zip, header).and_then(|()| zip.write_all(&shared)))
    }

    fn copy(
        self,
        path: &str,
        content: &mut dyn Read,
        out: &mut dyn Write,
        changes: &mut Changes,
    ) -> io::Result<()> {
        let mut held = Vec::new();
        if content.take(HELD).read_to_end(&mut held)? == HELD as usize {
            return self.copy_large(path, held, content, out, changes);
        }
        let (what, rewrite) = self.cleaned(path, &held, changes)?;
        let held = settled(held, rewrite, path, what, changes);
        let rewrite = self.replaced(path, &held);
        out.write_all(&settled(held, rewrite, path, REPLACED, changes))
    }

    /// Metadata stays, since nothing can be proved of a file that is not held. Text is changed a piece
    /// at a time.
    fn copy_large(
        self,
        path: &str,
        mut piece: Vec<u8>,
        rest: &mut dyn Read,
        out: &mut dyn Write,
        changes: &mut Changes,
    ) -> io::Result<()> {
        let is_described =
            piece.starts_with(b"%PDF-") || media::is_picture(&piece) || media::is_video(&piece);
        if is_described
            || archive::is_office_file(path)
            || ["zip", "ipynb"].contains(&nature::ending(path).as_str())
        {
            changes.unproved.push(path.to_owned());
        }
        if self.replacer.is_idle() || !is_text(&piece) {
            out.write_all(&piece)?;
            return io::copy(rest, out).map(drop);
        }
        let mut has_changed = false;
        while !piece.is_empty() {
            let is_last = rest.take(PIECE).read_to_end(&mut piece)? < PIECE as usize;
            let end = if is_last {
                piece.len()
            } else {
                self.replacer.safe_cut(&piece)
            };
            let new = self.replacer.in_file(&piece[..end], false);
            has_changed |= new.is_some();
            out.write_all(new.as_deref().unwrap_or(&piece[..end]))?;
            piece.drain(..end);
            // A cut at its very end leaves nothing, though more is to come.
            rest.take(1).read_to_end(&mut piece)?;
        }
        if has_changed {
            changes.count(REPLACED);
        }
        Ok(())
    }

    /// A file without its metadata, and what that metadata is called.
    fn cleaned(
        self,
        path: &str,
        file: &[u8],
        changes: &mut Changes,
    ) -> io::Result<(&'static str, Rewrite)> {
        const MEDIA: &str = "metadata of pictures and videos";
        let is_zip = Packing::of(file) == Some(Packing::Zip);
        Ok(match nature::ending(path).as_str() {
            "zip" if is_zip => (
                "owners and times in inner ZIP files",
                self.inner_zip(path, file, changes)?,
            ),
            "ipynb" => ("metadata of notebooks", notebook::cleaned(file)),
            _ if is_zip && archive::is_office_file(path) => (
                "properties and authors of Office files",
                office::cleaned(file),
            ),
            _ if file.starts_with(b"%PDF-") => (
                "metadata of PDFs",
                (self.clean_pdf)(file).map_or(Rewrite::Unproved, Rewrite::Proved),
            ),
            _ if video::is_video(file) => (MEDIA, video::cleaned(file)),
            _ => (MEDIA, picture::cleaned(file)),
        })
    }

    fn inner_zip(self, path: &str, file: &[u8], changes: &mut Changes) -> io::Result<Rewrite> {
        let (inner, mut clean) = (
            Archive::of_bytes(path.to_owned(), file.to_vec()),
            Cursor::new(Vec::new()),
        );
        match (Scrubber {
            depth: self.depth + 1,
            ..self
        })
        .archive(&inner, &mut clean)
        {
            Ok(inner_changes) => changes.take_in(path, inner_changes),
            Err(error) if limits::is_refusal(&error) => return Err(error),
            Err(_) => return Ok(Rewrite::Unproved),
        }
        Ok(Rewrite::Proved(clean.into_inner()))
    }

    /// What was JSON must still be.
    fn replaced(self, path: &str, file: &[u8]) -> Rewrite {
        let is_utf16 = file.starts_with(b"\xff\xfe");
        let is_wanted = !self.replacer.is_idle() && (is_utf16 || is_text(file));
        let Some(new) = is_wanted
            .then(|| self.replacer.in_file(file, is_utf16))
            .flatten()
        else {
            return Rewrite::Needless;
        };
        let is_json = |file: &[u8]| serde_json::from_slice::<serde::de::IgnoredAny>(file).is_ok();
        let may_be_json = ["json", "ipynb"].contains(&nature::ending(path).as_str());
        Rewrite::proving(file, new, |file| Some(may_be_json && is_json(file)))
    }
}

/// In bytes.
const PIECE: u64 = 1 << 20;
const REPLACED: &str = "files changed by --replace";

/// The bytes to go on with.
fn settled(
    file: Vec<u8>,
    rewrite: Rewrite,
    path: &str,
    what: &'static str,
    changes: &mut Changes,
) -> Vec<u8> {
    match rewrite {
        Rewrite::Needless => file,
        Rewrite::Proved(clean) => {
            changes.count(what);
            clean
        }
        Rewrite::Unproved => {
            changes.unproved.push(path.to_owned());
            file
        }
    }
}

fn start<W: Write + Seek>(zip: &mut ZipWriter<W>, header: &Header) -> io::Result<()> {
    let usual_mode = if header.kind == Kind::File {
        0o644
    } else {
        0o755
    };
    let options = SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::default())
        .unix_permissions(header.mode.unwrap_or(usual_mode));
    let name = header.path.as_str();
    Ok(match &header.kind {
        Kind::Link(target) => zip.add_symlink(name, target, options),
        Kind::Folder => zip.add_directory(name, options),
        _ => zip.start_file(name, options),
    }?)
}

/// In a binary file, a name of another length would move all that follows. A pickle starts with 0x80.
fn is_text(file: &[u8]) -> bool {
    !file.starts_with(b"%PDF-") && !file.starts_with(b"\x80") && memchr::memchr(0, file).is_none()
}
