//! Text inside other formats that a PDF carries: JPEG headers, Illustrator data and attached files.

use std::io::Read;

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::Object;

use crate::archive::limits::Budget;
use crate::archive::{self, Content, Header, Packing};

/// How much of an attached archive is unpacked and searched, in bytes.
const ARCHIVE_BYTES: u64 = 16 << 20;
const XMP_HEADER: &[u8] = b"http://ns.adobe.com/xap/1.0/\0";

pub enum Segment<'a> {
    Xmp(&'a [u8]),
    Field(String, String),
}

/// The segments before a JPEG's pixels, as (marker, offset, length), where the length counts marker
/// and size too.
pub fn jpeg_layout(jpeg: &[u8]) -> impl Iterator<Item = (u8, usize, usize)> {
    let mut offset = 2;
    std::iter::from_fn(move || match *jpeg.get(offset..offset + 4)? {
        [0xff, marker, high, low] if marker != 0xda => {
            let length = 2 + usize::from(u16::from_be_bytes([high, low])).max(2);
            offset += length;
            (offset <= jpeg.len()).then_some((marker, offset - length, length))
        }
        _ => None,
    })
}

pub const EXIF_OR_XMP: u8 = 0xe1;
pub const PHOTOSHOP: u8 = 0xed;
pub const COMMENT: u8 = 0xfe;

pub fn jpeg_segments(jpeg: &[u8]) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    for (marker, offset, length) in jpeg_layout(jpeg) {
        let body = &jpeg[offset + 4..offset + length];
        match (
            marker,
            body.strip_prefix(b"Exif\0\0"),
            body.strip_prefix(XMP_HEADER),
        ) {
            (EXIF_OR_XMP, Some(tiff), _) => segments.extend(exif_fields(tiff)),
            (EXIF_OR_XMP, _, Some(packet)) => segments.push(Segment::Xmp(packet)),
            (PHOTOSHOP, ..) => segments.extend(iptc_byline(body)),
            (COMMENT, ..) => segments.push(Segment::Field(
                "JPEG Comment".into(),
                super::decode_text(body),
            )),
            _ => {}
        }
    }
    segments
}

pub fn exif_fields(tiff: &[u8]) -> Vec<Segment<'static>> {
    const WINDOWS_AUTHOR: u16 = 0x9c9d;
    const WINDOWS_TEXTS: std::ops::RangeInclusive<u16> = 0x9c9b..=0x9c9f;
    let Ok(exif) = exif::Reader::new().read_raw(tiff.to_vec()) else {
        return Vec::new();
    };
    let text = |field: &exif::Field| match &field.value {
        exif::Value::Ascii(parts) => Some(super::decode_text(&parts.join(&b' '))),
        exif::Value::Byte(wide) if WINDOWS_TEXTS.contains(&field.tag.number()) => {
            Some(super::decode_text(&[b"\xff\xfe", &wide[..]].concat()))
        }
        exif::Value::Undefined(comment, _) if field.tag == exif::Tag::UserComment => {
            comment.get(8..).map(printable_runs)
        }
        _ => None,
    };
    let name = |tag: exif::Tag| {
        if tag.number() == WINDOWS_AUTHOR {
            "EXIF Author".into()
        } else {
            format!("EXIF {tag}")
        }
    };
    exif.fields()
        .filter_map(|field| Some(Segment::Field(name(field.tag), text(field)?)))
        .collect()
}

fn iptc_byline(resources: &[u8]) -> Option<Segment<'static>> {
    let record = &resources[memchr::memmem::find(resources, b"\x1c\x02\x50\x00")? + 4..];
    let name = record.get(1..=usize::from(*record.first()?))?;
    Some(Segment::Field(
        "IPTC Author".into(),
        super::decode_text(name),
    ))
}

/// The header comments of Illustrator's private data, which name the licensee and the source file.
pub fn postscript_fields(header: &[u8]) -> impl Iterator<Item = (&'static str, String)> {
    header
        .split(|&byte| byte == b'\n' || byte == b'\r')
        .filter_map(|line| {
            let (key, value) = [
                ("%%For:", "Illustrator Author"),
                ("%%Title:", "Illustrator Title"),
            ]
            .into_iter()
            .find_map(|(prefix, key)| Some((key, line.strip_prefix(prefix.as_bytes())?)))?;
            Some((
                key,
                super::decode_text(value)
                    .replace(['(', ')'], "")
                    .trim()
                    .to_owned(),
            ))
        })
}

/// The runs of printable ASCII in binary data, a line each.
pub fn printable_runs(bytes: &[u8]) -> String {
    const SHORTEST: usize = 6;
    let runs = bytes
        .split(|byte| !(b' '..=b'~').contains(byte))
        .filter(|run| run.len() >= SHORTEST);
    runs.map(String::from_utf8_lossy)
        .collect::<Vec<_>>()
        .join("\n")
}

/// An attached file's text; for a ZIP (a spreadsheet is one), the names and texts of its members.
pub fn attachment_text(bytes: &[u8]) -> Option<String> {
    if Packing::of(bytes) != Some(Packing::Zip) {
        let is_text = encoding_rs::Encoding::for_bom(bytes).is_some()
            || !bytes.contains(&0) && !bytes.starts_with(b"%PDF");
        return is_text.then(|| super::decode_text(bytes));
    }
    let mut unpacked = Vec::new();
    let mut add = |header: Header, content: Content<'_>| {
        unpacked.extend(format!("\n{}\n{}\n", header.path, header.comment).bytes());
        let room = ARCHIVE_BYTES.saturating_sub(unpacked.len() as u64);
        content
            .map_err(std::io::Error::other)?
            .take(room)
            .read_to_end(&mut unpacked)
            .map(drop)
    };
    let budget = Budget::for_size(bytes.len() as u64);
    archive::each_in_zip(&mut &*bytes, &budget, &mut add).ok()?;
    (unpacked.len() < ARCHIVE_BYTES as usize).then(|| printable_runs(&unpacked))
}

/// The strings that a content stream shows. Its fonts are unknown, so only text stored as ASCII
/// comes through.
pub fn shown_strings(content: &[u8]) -> String {
    /// A move to the right of this many thousandths of an em is a space.
    const SPACE: f32 = 180.0;
    let mut shown = Vec::new();
    let mut instructions = UntypedIter::new(content);
    while let Some(instruction) = instructions.next() {
        match (&**instruction.operator, instruction.operands().last()) {
            (b"Tj", Some(Object::String(string))) => shown.extend(string.as_bytes()),
            (b"TJ", Some(Object::Array(parts))) => {
                parts.iter::<Object<'_>>().for_each(|part| match part {
                    Object::String(string) => shown.extend(string.as_bytes()),
                    Object::Number(shift) if shift.as_f32() < -SPACE => shown.push(b' '),
                    _ => {}
                })
            }
            _ => continue,
        }
        shown.push(b' ');
    }
    printable_runs(&shown)
}
