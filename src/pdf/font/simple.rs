//! The codes of an embedded Type 1 or TrueType font, without its outlines. Inflating, decrypting and
//! parsing those was a tenth of an audit.

use std::io::Read;

use hayro_cmap::{BfString, CMap};
use hayro_font::FontCache;
use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, FromBytes, Name, Object, Stream};
use memchr::memmem;

use super::code::{self, Code};
use super::load;

/// The plain text that opens a font program is no longer, in bytes.
const LONGEST_HEADER: usize = 32 << 10;

const STANDARD: &str = "StandardEncoding";
const BASE_ENCODINGS: [&str; 3] = [STANDARD, "WinAnsiEncoding", "MacRomanEncoding"];

/// All 256 of them. `None` for any font but the usual kinds, which the parser must then load whole.
pub fn codes(font: &Dict<'_>, descriptor: &Dict<'_>) -> Option<Vec<Code>> {
    let widths = widths(font, descriptor)?;
    let mut meanings = mapped(font)?;
    let with_width = (0..widths.len()).filter(|&code| widths[code] != 0.0);
    let is_open = |code: usize| meanings.get(code).is_some_and(Option::is_none);
    if !font.contains_key("ToUnicode") || with_width.chain(renamed(font)).any(is_open) {
        let names = names_only(font, descriptor)?;
        let names = load::font(&FontCache::new(), &Dict::from_bytes(&names)?)?;
        for (code, meaning) in (0..)
            .zip(&mut meanings)
            .filter(|(_, meaning)| meaning.is_none())
        {
            *meaning = code::meaning(&names, code);
        }
    }
    Some(
        meanings
            .into_iter()
            .zip(widths)
            .map(|(meaning, width)| Code::new(meaning, width))
            .collect(),
    )
}

/// The codes to which the font's encoding gives names of its own.
fn renamed(font: &Dict<'_>) -> impl Iterator<Item = usize> {
    let differences = font
        .get::<Dict<'_>>("Encoding")
        .and_then(|encoding| encoding.get::<Array<'_>>("Differences"));
    let mut next = 0usize;
    differences
        .unwrap_or_default()
        .iter()
        .filter_map(move |item| match item {
            Object::Number(code) => {
                next = code.as_i64() as usize;
                None
            }
            _ => {
                next = next.wrapping_add(1);
                Some(next.wrapping_sub(1))
            }
        })
}

/// What the font's own map says of each code.
fn mapped(font: &Dict<'_>) -> Option<Vec<Option<BfString>>> {
    if !font.contains_key("ToUnicode") {
        return Some(vec![None; 256]);
    }
    let map = font.get::<Stream<'_>>("ToUnicode")?.decoded_data().ok()?;
    let map = CMap::parse(&map, hayro_cmap::load_embedded)?;
    let meaning = |code| {
        map.lookup_bf_string(code)
            .filter(|text| *text != BfString::Char('\0'))
    };
    Some((0..256).map(meaning).collect())
}

fn widths(font: &Dict<'_>, descriptor: &Dict<'_>) -> Option<[f32; 256]> {
    let mut widths = [descriptor.get("MissingWidth").unwrap_or(0.0); 256];
    let given = widths.get_mut(font.get("FirstChar")?..=font.get("LastChar")?)?;
    for (width, value) in given
        .iter_mut()
        .zip(font.get::<Array<'_>>("Widths")?.iter())
    {
        *width = value;
    }
    Some(widths)
}

/// The dictionary of a font with the same names for its glyphs, and no program. The parser knows what
/// names mean, but tells only of a font's.
fn names_only(font: &Dict<'_>, descriptor: &Dict<'_>) -> Option<Vec<u8>> {
    let encoding = font.get::<Dict<'_>>("Encoding").unwrap_or_default();

    let differences = encoding.get::<Array<'_>>("Differences").unwrap_or_default();
    let has_references = memmem::find(differences.data(), b" R").is_some();
    if has_references {
        return None;
    }
    let named = font
        .get::<Name<'_>>("Encoding")
        .or(encoding.get("BaseEncoding"));
    let (base, own) = match named {
        Some(named) => (
            BASE_ENCODINGS
                .into_iter()
                .find(|base| *base == named.as_str())?,
            String::new(),
        ),
        None if descriptor.contains_key("FontFile2") => (STANDARD, String::new()),
        None => own_encoding(&String::from_utf8_lossy(&header(
            &descriptor.get("FontFile")?,
        )?))?,
    };
    let opening =
        format!("<< /Subtype /Type3 /Encoding << /BaseEncoding /{base} /Differences [{own} ");
    Some([opening.as_bytes(), differences.data(), b"] >> >>"].concat())
}

fn header(program: &Stream<'_>) -> Option<Vec<u8>> {
    let length = program
        .dict()
        .get::<usize>("Length1")
        .filter(|length| *length <= LONGEST_HEADER)?;
    if program.filters()[..] != [Filter::FlateDecode] {
        return None;
    }
    let (packed, mut header) = (program.raw_data(), vec![0; length]);
    flate2::bufread::ZlibDecoder::new(&packed[..])
        .read_exact(&mut header)
        .ok()?;
    Some(header)
}

/// A header's encoding, as a PDF writes a base encoding and differences. It names the standard one, or
/// has a `dup 65 /A put` for each glyph.
fn own_encoding(header: &str) -> Option<(&'static str, String)> {
    let (_, encoding) = header.split_once("/Encoding ")?;
    if encoding.starts_with(STANDARD) {
        return Some((STANDARD, String::new()));
    }
    let (entries, _) = encoding
        .strip_prefix("256 array")?
        .split_once("readonly def")?;
    let mut differences = String::new();
    for entry in entries.split("dup").skip(1) {
        let (code, name) = entry.trim_end().strip_suffix(" put")?.split_once('/')?;
        let is_plain = name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        code.trim().parse::<u8>().ok().filter(|_| is_plain)?;
        differences.extend([" ", code.trim(), "/", name]);
    }
    (!differences.is_empty()).then_some(("None", differences))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_encoding_is_read_from_the_header_or_left_to_the_parser() {
        let header = |entries: &str| {
            format!(
                "/FontType 1 def\n/Encoding 256 array\n0 1 255 {{1 index exch /.notdef put}} for\n{entries}readonly def\n"
            )
        };
        let own = own_encoding(&header("dup 11 /alpha put\ndup\t65/A put\n"));
        assert_eq!(own, Some(("None", " 11/alpha 65/A".into())));
        assert_eq!(own_encoding(&header("dup 8#101 /A put\n")), None);
        assert_eq!(
            own_encoding("/Encoding StandardEncoding def").unwrap().0,
            STANDARD
        );
    }
}
