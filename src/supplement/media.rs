//! The metadata of pictures, videos and editors' files.

use std::io::{Cursor, Read};
use std::ops::Range;

use flate2::read::ZlibDecoder;

use super::clue::{Clue, Form};
use crate::identity::Telltale;
use crate::pdf::{self, Segment};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG: &[u8] = b"\xff\xd8\xff";
pub const PNG_TEXTS: [&[u8]; 3] = [b"tEXt", b"iTXt", b"zTXt"];
/// The atoms in which a video names its artist and its author.
const VIDEO_CREDITS: [&[u8]; 3] = [b"\xa9ART", b"\xa9aut", b"aART"];

/// The names in fields that are meant for a maker, in a chunk of a file, each with its field. Fields
/// that hold XML are the sieve's.
pub fn makers(chunk: &[u8], is_video: bool) -> Vec<(Clue, String)> {
    let fields = match chunk {
        _ if chunk.starts_with(JPEG) => fields_of(pdf::jpeg_segments(chunk)),
        _ if chunk.starts_with(PNG) => {
            let texts = png_chunks(chunk).filter_map(|(kind, bytes)| {
                png_text(kind, chunk.get(bytes.start + 8..bytes.end - 4)?)
            });
            texts.chain(exif_fields(chunk)).collect()
        }
        [b'b', b'0', b'V', b'I', b'M', ..] => return Vec::from_iter(vim_user(chunk)),
        _ if is_video => [video_fields(chunk), exif_fields(chunk)].concat(),
        [b'R', b'I', b'F', b'F', ..] | [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
            exif_fields(chunk)
        }
        _ => return Vec::new(),
    };
    let is_credit = |(key, _): &(String, String)| {
        ["Author", "Artist", "OwnerName", "Copyright"]
            .iter()
            .any(|end| key.ends_with(end))
    };
    let clue = |(key, value): (String, String)| {
        (
            Clue::new(Form::Maker, &value, Telltale::MakerField),
            format!("{key}: {value}"),
        )
    };
    fields.into_iter().filter(is_credit).map(clue).collect()
}

pub fn is_video(opening: &[u8]) -> bool {
    opening.get(4..8) == Some(b"ftyp")
}

/// Whether its bytes after the first chunk are pixels, in which nothing can be read.
pub fn is_picture(opening: &[u8]) -> bool {
    opening.starts_with(PNG) || opening.starts_with(JPEG)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .trim_matches('\0')
        .trim()
        .to_owned()
}

fn fields_of(segments: Vec<Segment<'_>>) -> Vec<(String, String)> {
    let field = |segment| match segment {
        Segment::Field(key, value) => Some((key, value)),
        Segment::Xmp(_) => None,
    };
    segments.into_iter().filter_map(field).collect()
}

/// Of a PNG, WebP, TIFF or HEIF file.
fn exif_fields(file: &[u8]) -> Vec<(String, String)> {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(file));
    exif.map_or(Vec::new(), |exif| fields_of(pdf::exif_fields(exif.buf())))
}

/// Each chunk's kind and bytes, with its length and checksum.
fn png_chunks(png: &[u8]) -> impl Iterator<Item = (&[u8], Range<usize>)> {
    let mut at = PNG.len();
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*png.get(at..)?.first_chunk()?) as usize;
        let bytes = at..at
            .checked_add(length)?
            .checked_add(12)
            .filter(|end| *end <= png.len())?;
        at = bytes.end;
        Some((&png[bytes.start + 4..bytes.start + 8], bytes))
    })
}

fn png_text(kind: &[u8], body: &[u8]) -> Option<(String, String)> {
    const LONGEST: u64 = 4096;
    let (key, rest) = body.split_at(memchr::memchr(0, body).filter(|_| PNG_TEXTS.contains(&kind))?);
    let mut value = Vec::new();
    match kind {
        b"zTXt" => {
            _ = ZlibDecoder::new(rest.get(2..)?)
                .take(LONGEST)
                .read_to_end(&mut value)
        }
        _ => value.extend(rest.rsplit(|byte| *byte == 0).next()?),
    }
    Some((format!("PNG {}", text(key)), text(&value)))
}

fn vim_user(swap: &[u8]) -> Option<(Clue, String)> {
    const USER: Range<usize> = 28..68;
    let user = text(swap.get(USER)?);
    Some((
        Clue::new(Form::Home, &user, Telltale::EditorUser),
        format!("Vim user: {user}"),
    ))
}

fn video_fields(chunk: &[u8]) -> Vec<(String, String)> {
    let credit = |at: usize| {
        // The value is in a `data` atom, or straight after a length and a language.
        let start = at
            + if chunk.get(at + 8..at + 12) == Some(b"data") {
                20
            } else {
                8
            };
        let size = u32::from_be_bytes(*chunk.get(at.checked_sub(4)?..)?.first_chunk()?) as usize;
        let value = std::str::from_utf8(chunk.get(start..(at - 4).checked_add(size)?)?).ok()?;
        Some(("video Artist".to_owned(), value.to_owned()))
    };
    VIDEO_CREDITS
        .iter()
        .flat_map(|atom| memchr::memmem::find_iter(chunk, atom))
        .filter_map(credit)
        .collect()
}

/// Parquet, HDF5, Arrow and ORC compress each column or block by itself.
pub fn may_be_compressed_within(opening: &[u8]) -> bool {
    [&b"PAR1"[..], b"\x89HDF", b"ARROW1", b"ORC"]
        .iter()
        .any(|magic| opening.starts_with(magic))
        && opening.contains(&0)
}
