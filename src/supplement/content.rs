//! Reads a member by what it is, whatever its name, down to the clues in it.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::clue::{self, Clue, Form};
use super::scanner::{Found, Scanner, Search};
use super::sieve::Sieve;
use super::{git, nature};
use crate::archive::limits::{self, Budget, HELD};
use crate::archive::{self, Compression, Content, Header, Kind, Packing};
use crate::identity::Telltale;

/// An opening that marks what follows as no text.
const BINARY: &[u8] = b"\0";
/// Stands for a member's path.
const COMMENT: &str = "(the archive's comment)";

/// Audits a PDF that is a member, by its path and content, or says why it cannot be read.
pub type PdfAuditor<'a> = dyn Fn(&str, &[u8]) -> Result<(), String> + Sync + 'a;

/// Reads one member of the supplement, and all that lies within it.
pub struct Reading<'a> {
    pub search: &'a Search<'a>,
    pub budget: &'a Budget,
    pub audit_pdf: &'a PdfAuditor<'a>,
    pub found: Found,
}

impl Reading<'_> {
    /// `within` is the archive that it is in, unless that is the supplement itself.
    pub fn member(
        &mut self,
        within: Option<&str>,
        header: Header,
        content: Content<'_>,
        depth: usize,
    ) -> io::Result<()> {
        limits::check_nesting(depth)?;
        let path: Arc<str> = match within {
            // The parts of a Word file or a checkpoint are not files to their author.
            Some(outer) if !is_named_archive(outer) => outer.into(),
            Some(outer) => format!("{outer}!{}", header.path).into(),
            None if header.kind == Kind::Comment => COMMENT.into(),
            None => header.path.as_str().into(),
        };
        self.read_header(&path, &header);
        let read = content
            .map_err(io::Error::other)
            .and_then(|content| self.open(&path, content, depth));
        match read {
            Err(error) if limits::is_refusal(&error) => return Err(error),
            Err(error) => self
                .found
                .unread
                .push((path.to_string(), error.to_string())),
            Ok(()) => {}
        }
        Ok(())
    }

    fn read_header(&mut self, path: &Arc<str>, header: &Header) {
        // The parts of a Word file or a checkpoint go by the path of the whole.
        let has_own_path = path.ends_with(&header.path);
        if has_own_path && !matches!(header.kind, Kind::Folder | Kind::Comment) {
            self.found.members.push(path.clone());
        }
        let mut scanner = Scanner::new(self.search, &mut self.found, path, true);
        if let Some(owner) = header.owners.first().filter(|_| has_own_path) {
            scanner.add(Clue::new(Form::Packer, owner, Telltale::Packer), 0, owner);
        }
        if let Some(clue) = clue::of_event_file(&header.path) {
            scanner.add(clue, 0, nature::file_name(&header.path));
        }
        scanner.name(&header.path);
        if let Kind::Link(target) = &header.kind {
            scanner.name(target);
        }
        for remark in header.owners.iter().chain([&header.comment]) {
            scanner.remark(remark);
        }
    }

    fn open(&mut self, path: &Arc<str>, content: &mut dyn Read, depth: usize) -> io::Result<()> {
        limits::check_nesting(depth)?;
        let opening = archive::peek(content)?;
        let (mut whole, budget) = (opening.as_slice().chain(content), self.budget);
        let mut inner =
            |header, content: Content<'_>| self.member(Some(path), header, content, depth + 1);
        match Packing::of(&opening) {
            Some(Packing::Zip) => archive::each_in_zip(&mut whole, budget, &mut inner),
            Some(Packing::Tar) => archive::each_in_tar(&mut whole, budget, &mut inner),
            Some(Packing::Compressed(compression)) => self.open(
                path,
                &mut budget.metered(compression.decoder(whole)?),
                depth + 1,
            ),
            Some(Packing::Other(name)) => {
                Err(io::Error::other(format!("{name} archives are not read")))
            }
            None if opening.starts_with(b"%PDF-") => self.pdf(path, &mut whole),
            None if opening.starts_with(b"MATLAB 5") => self.matlab(path, &mut whole),
            None if git::is_pack(&opening) => git::objects(BufReader::new(whole), |object| {
                self.plain(path, &mut budget.metered(object), BINARY)
            }),
            None => self.plain(path, &mut whole, &opening),
        }
    }

    /// After its header, a MAT-file is a row of variables, each of which may be compressed.
    fn matlab(&mut self, path: &Arc<str>, whole: &mut dyn Read) -> io::Result<()> {
        const HEADER: usize = 128;
        const COMPRESSED: u32 = 15;
        let mut header = [0; HEADER];
        whole.read_exact(&mut header)?;
        self.plain(path, &mut &header[..], BINARY)?;
        let number = if header.ends_with(b"IM") {
            u32::from_le_bytes
        } else {
            u32::from_be_bytes
        };
        let (mut kind, mut size) = ([0; 4], [0; 4]);
        while whole
            .read_exact(&mut kind)
            .and_then(|()| whole.read_exact(&mut size))
            .is_ok()
        {
            let mut variable = whole.take(number(size).into());
            if number(kind) == COMPRESSED {
                self.plain(
                    path,
                    &mut self
                        .budget
                        .metered(Compression::Zlib.decoder(&mut variable)?),
                    BINARY,
                )?;
            }
            self.plain(path, &mut variable, BINARY)?;
        }
        Ok(())
    }

    fn pdf(&mut self, path: &Arc<str>, whole: &mut dyn Read) -> io::Result<()> {
        let mut held = Vec::new();
        if whole.take(HELD).read_to_end(&mut held)? == HELD as usize {
            return Err(io::Error::other(format!(
                "a PDF in an archive is read up to {} MiB. Audit it by itself",
                HELD >> 20
            )));
        }
        (self.audit_pdf)(path, &held).map_err(io::Error::other)
    }

    fn plain(&mut self, path: &Arc<str>, whole: &mut dyn Read, opening: &[u8]) -> io::Result<()> {
        let wide = match opening {
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => {
                Some(UTF_16LE)
            }
            [0xfe, 0xff, ..] => Some(UTF_16BE),
            _ => None,
        };
        let is_binary = wide.is_none() && opening.contains(&0);
        let mut scanner = Scanner::new(self.search, &mut self.found, path, is_binary);
        let see = |chunk: &[u8], lines| scanner.chunk(chunk, lines);
        match wide {
            Some(encoding) => Sieve::chunks(
                &mut DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .bom_override(true)
                    .build(whole),
                see,
            ),
            None => Sieve::chunks(whole, see),
        }
    }
}

fn is_named_archive(path: &str) -> bool {
    ["zip", "tar", "gz", "tgz", "bz2", "xz", "whl", "jar", "egg"]
        .contains(&nature::ending(path).as_str())
}
