//! The codes of a Type 1 font, without its outlines. Inflating, decrypting and parsing those was a
//! tenth of an audit of a paper from TeX.

use std::io::Read;

use hayro_cmap::{BfString, CMap};
use hayro_font::FontCache;
use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, FromBytes, Name, Stream};
use memchr::memmem;

use super::code::{self, Code};
use super::load;

/// The plain text that opens a font program is no longer, in bytes.
const LONGEST_HEADER: usize = 32 << 10;

/// All 256 of them. `None` for any font but the usual kind, which the parser must then load whole.
pub fn codes(font: &Dict<'_>, descriptor: &Dict<'_>) -> Option<Vec<Code>> {
    let widths = widths(font, descriptor)?;
    let names = names_only(font, descriptor)?;
    let names = load::font(&FontCache::new(), &Dict::from_bytes(&names)?)?;
    let to_unicode = match font.get::<Stream<'_>>("ToUnicode") {
        Some(map) => Some(CMap::parse(
            &map.decoded_data().ok()?,
            hayro_cmap::load_embedded,
        )?),
        None => None,
    };
    let code = |(code, width)| {
        let mapped = to_unicode
            .as_ref()
            .and_then(|map| map.lookup_bf_string(code));
        let mapped = mapped.filter(|text| *text != BfString::Char('\0'));
        Code::new(mapped.or_else(|| code::meaning(&names, code)), width)
    };
    Some((0..).zip(widths).map(code).collect())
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
    if font.get::<Name<'_>>("Encoding").is_some() || encoding.contains_key("BaseEncoding") {
        return None;
    }
    let differences = encoding.get::<Array<'_>>("Differences").unwrap_or_default();
    let has_references = memmem::find(differences.data(), b" R").is_some();
    if has_references {
        return None;
    }
    let header = header(&descriptor.get("FontFile")?)?;
    let (base, own) = own_encoding(&String::from_utf8_lossy(&header))?;
    let opening = format!("<< /Subtype /Type3 /Encoding << {base} /Differences [{own} ");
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
    if encoding.starts_with("StandardEncoding") {
        return Some(("/BaseEncoding /StandardEncoding", String::new()));
    }
    let (entries, _) = encoding
        .strip_prefix("256 array")?
        .split_once("readonly def")?;
    let mut differences = String::new();
    for entry in entries.split("dup ").skip(1) {
        let (code, name) = entry.trim_end().strip_suffix(" put")?.split_once('/')?;
        let is_plain = name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        code.trim_end().parse::<u8>().ok().filter(|_| is_plain)?;
        differences.extend([" ", code, "/", name]);
    }
    Some(("", differences))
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
        let own = own_encoding(&header("dup 11 /alpha put\ndup 65/A put\n"));
        assert_eq!(own, Some(("", " 11 /alpha 65/A".into())));
        assert_eq!(own_encoding(&header("dup 8#101 /A put\n")), None);
        assert_eq!(
            own_encoding("/Encoding StandardEncoding def").unwrap().0,
            "/BaseEncoding /StandardEncoding"
        );
    }
}
