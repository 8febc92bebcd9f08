//! The packed data of a ZIP's members, and a ZIP read front to back by their own headers.

use std::io::{self, BufRead, Cursor, Read};

use rawzip::CompressionMethod;

use super::limits::Budget;
use super::packing::LZMA_MEMORY;
use super::{Header, Kind, Visitor, damaged, decoded};

pub const LOCKED: &str = "it is encrypted, and needs a password";
pub const DAMAGED: &str = "it is damaged";
const MEMBER_MARK: &[u8] = b"PK\x03\x04";
/// What a writer that streams puts after a member's data: this, the checksum, and the sizes.
const DESCRIPTOR_MARK: &[u8] = b"PK\x07\x08";

/// `size` is that of the content, if it is known.
pub fn decoder<'a>(
    method: CompressionMethod,
    mut packed: impl BufRead + 'a,
    size: Option<u64>,
) -> Result<Box<dyn Read + 'a>, &'static str> {
    Ok(match method {
        CompressionMethod::STORE => Box::new(packed),
        CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(packed)),
        CompressionMethod::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::new(packed)),
        CompressionMethod::BZIP2 => Box::new(bzip2::bufread::BzDecoder::new(packed)),
        CompressionMethod::XZ => Box::new(lzma_rust2::XzReader::new_mem_limit(
            packed,
            false,
            LZMA_MEMORY,
        )),
        CompressionMethod::LZMA => {
            // A version and a length come before the five bytes that an `.lzma` file starts with.
            let mut opening = [0; 9];
            packed.read_exact(&mut opening).map_err(|_| DAMAGED)?;
            let header = [&opening[4..], &size.unwrap_or(u64::MAX).to_le_bytes()].concat();
            let file = Cursor::new(header).chain(packed);
            Box::new(
                lzma_rust2::LzmaReader::new_mem_limit(file, LZMA_MEMORY, None)
                    .map_err(|_| DAMAGED)?,
            )
        }
        _ => return Err("it is compressed in a way that is not read"),
    })
}

pub fn each(stream: &mut dyn Read, budget: &Budget, visit: &mut Visitor<'_>) -> io::Result<()> {
    let mut stream = Lookahead {
        stream,
        held: Vec::new(),
        start: 0,
    };
    while let Some(member) = LocalHeader::read(&mut stream).map_err(damaged)? {
        budget.count_member()?;
        let kind = if member.path.ends_with('/') {
            Kind::Folder
        } else {
            Kind::File
        };
        let header = Header::new(&member.path, kind);
        let mut packed = io::BufReader::new(Packed {
            stream: &mut stream,
            size: member.packed_size,
            count: 0,
        });
        match decoder(member.method, &mut packed, member.size) {
            _ if member.is_locked => visit(header, Err(LOCKED))?,
            Ok(content) => visit(header, Ok(&mut budget.metered(content)))?,
            Err(cause) => visit(header, Err(cause))?,
        }
        io::copy(&mut packed, &mut io::sink()).map_err(damaged)?;
        if member.packed_size.is_none() {
            stream.skip_descriptor()?;
        }
    }
    Ok(())
}

struct LocalHeader {
    path: String,
    method: CompressionMethod,
    is_locked: bool,
    /// `None` where they follow the data.
    size: Option<u64>,
    packed_size: Option<u64>,
}

impl LocalHeader {
    /// `None` at the directory, which follows the last member.
    fn read(stream: &mut Lookahead<'_>) -> io::Result<Option<LocalHeader>> {
        const FIXED: usize = 30;
        const ENCRYPTED: u64 = 1;
        const SIZES_FOLLOW: u64 = 1 << 3;
        let fixed = stream.take(FIXED)?;
        if fixed.starts_with(b"PK\x01\x02") || fixed.starts_with(b"PK\x05\x06") {
            return Ok(None);
        }
        if !fixed.starts_with(MEMBER_MARK) || fixed.len() < FIXED {
            return Err(io::Error::other("a member's header is missing"));
        }
        let (flags, method) = (number(&fixed[6..8]), number(&fixed[8..10]));
        let name = stream.take(number(&fixed[26..28]) as usize)?;
        let extra = stream.take(number(&fixed[28..30]) as usize)?;
        let (size, packed_size) =
            large_sizes(&extra).unwrap_or((number(&fixed[22..26]), number(&fixed[18..22])));
        let has_sizes = flags & SIZES_FOLLOW == 0;
        Ok(Some(LocalHeader {
            path: decoded(&name).replace('\\', "/"),
            method: CompressionMethod::new(method as u16),
            is_locked: flags & ENCRYPTED != 0,
            size: has_sizes.then_some(size),
            packed_size: has_sizes.then_some(packed_size),
        }))
    }
}

/// The size and the packed size in the extra field of ZIP64.
fn large_sizes(mut extra: &[u8]) -> Option<(u64, u64)> {
    const ZIP64: u64 = 1;
    loop {
        let (id, length) = (number(extra.get(..2)?), number(extra.get(2..4)?) as usize);
        let (field, rest) = extra[4..].split_at_checked(length)?;
        if id == ZIP64 {
            return Some((number(field.get(..8)?), number(field.get(8..16)?)));
        }
        extra = rest;
    }
}

/// Little-endian.
fn number(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rev()
        .fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// A stream whose next bytes can be looked at.
struct Lookahead<'a> {
    stream: &'a mut dyn Read,
    held: Vec<u8>,
    start: usize,
}

impl Lookahead<'_> {
    /// At least `count` bytes, unless the stream ends first.
    fn next(&mut self, count: usize) -> io::Result<&[u8]> {
        const READ_AT_ONCE: usize = 64 << 10;
        if self.held.len() - self.start < count {
            self.held.drain(..std::mem::take(&mut self.start));
            let wanted = count.max(READ_AT_ONCE) as u64;
            (&mut *self.stream)
                .take(wanted)
                .read_to_end(&mut self.held)?;
        }
        Ok(&self.held[self.start..])
    }

    /// The next `count` bytes, or as many as there are.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let taken: Vec<u8> = self.next(count)?.iter().take(count).copied().collect();
        self.start += taken.len();
        Ok(taken)
    }

    /// Its sizes take four bytes each, or eight.
    fn skip_descriptor(&mut self) -> io::Result<()> {
        const SHORT: usize = 16;
        const LONG: usize = 24;
        let after_short = self.next(LONG)?.get(SHORT..).unwrap_or_default();
        let is_short =
            after_short.starts_with(MEMBER_MARK) || after_short.starts_with(b"PK\x01\x02");
        self.take(if is_short { SHORT } else { LONG }).map(drop)
    }
}

/// One member's data. Where its size is unknown, it ends at the descriptor that gives the right one.
struct Packed<'a, 's> {
    stream: &'a mut Lookahead<'s>,
    size: Option<u64>,
    count: u64,
}

impl Read for Packed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        /// A descriptor's mark, checksum and packed size.
        const TELLING: usize = 12;
        if self.size == Some(self.count) {
            return Ok(0);
        }
        let held = self.stream.next(TELLING)?;
        if held.len() < TELLING {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }

        let available = match self.size {
            Some(size) => (size - self.count).min(held.len() as u64) as usize,
            None => {
                let sure = (held.len() - TELLING + 1).min(buffer.len());
                let is_end = |&at: &usize| {
                    number(&held[at + 8..at + TELLING]) as u32 == (self.count + at as u64) as u32
                };
                let mut marks = memchr::memmem::find_iter(
                    &held[..sure + DESCRIPTOR_MARK.len() - 1],
                    DESCRIPTOR_MARK,
                );
                marks.find(is_end).unwrap_or(sure)
            }
        };
        let count = available.min(buffer.len());
        buffer[..count].copy_from_slice(&held[..count]);
        self.stream.start += count;
        self.count += count as u64;
        Ok(count)
    }
}
