//! Character codes to text and widths, and what a font's name says of its look.

use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};

use hayro_cmap::BfString;
use hayro_font::{CMapResolverFn, FontCache, FontGlyph, FontQuery, FontResolverFn, UNITS_PER_EM};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::limits::Limit;
use super::stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    pub bold: bool,
    pub italic: bool,
    pub mono: bool,
    pub math: bool,
}

#[derive(Debug, Default)]
pub struct Font {
    /// `/BaseFont` without its subset prefix.
    pub name: String,
    pub style: FontStyle,
    pub embedded: bool,
    pub type3: bool,
}

impl Font {
    fn describe(dict: &Dict<'_>) -> Font {
        let descriptor = descriptor(dict);
        let base = dict
            .get::<Name<'_>>("BaseFont")
            .or_else(|| descriptor.get("FontName"));
        let base = base.as_ref().map_or("", Name::as_str);
        let name = base
            .split_once('+')
            .map_or(base, |(_, name)| name)
            .to_owned();
        let type3 = subtype_is(dict, "Type3");
        let embedded = type3 || PROGRAM_KEYS.iter().any(|key| descriptor.contains_key(key));
        Font {
            style: style_of(&name),
            name,
            embedded,
            type3,
        }
    }
}

const PROGRAM_KEYS: [&str; 3] = ["FontFile", "FontFile2", "FontFile3"];

fn subtype_is(dict: &Dict<'_>, subtype: &str) -> bool {
    dict.get::<Name<'_>>("Subtype")
        .is_some_and(|name| name.as_str() == subtype)
}

fn descriptor<'a>(font: &Dict<'a>) -> Dict<'a> {
    let descendant = font
        .get::<Array<'a>>("DescendantFonts")
        .and_then(|fonts| fonts.iter::<Dict<'a>>().next());
    descendant
        .as_ref()
        .unwrap_or(font)
        .get("FontDescriptor")
        .unwrap_or_default()
}

/// Descriptors' flags are often wrong, so the name decides. TeX's fonts spell their look in a code.
fn style_of(name: &str) -> FontStyle {
    let name = name.to_ascii_lowercase();
    let holds = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let starts = |parts: &[&str]| parts.iter().any(|part| name.starts_with(part));
    let libertine =
        |codes: &[&str]| name.starts_with("lin") && codes.iter().any(|code| name.ends_with(code));
    FontStyle {
        bold: holds(&["bold", "-medi", "black", "heavy", "demi", "-bd"])
            && !name.contains("medium")
            || starts(&[
                "cmb", "sfbx", "sfbi", "sfsx", "sfrb", "cmssbx", "cmmib", "sfxc", "ecbx",
            ])
            || libertine(&["tb", "tbi", "tz", "ob", "tzi"]),
        italic: holds(&["ital", "obli", "slant", "-it"])
            || starts(&["cmti", "cmsl", "sfti", "sfsl", "sfbi", "cmbxti"])
            || libertine(&["ti", "tbi", "oi", "tzi"]),
        mono: holds(&[
            "mono",
            "monl",
            "courier",
            "consol",
            "menlo",
            "monaco",
            "cursor",
            "typewriter",
            "code",
        ]) || starts(&[
            "cmtt", "sftt", "ectt", "txtt", "t1xtt", "cmitt", "sfit", "newtxtt", "cmsltt",
        ]),
        math: holds(&["math", "symbol", "newtxmi"])
            || starts(&[
                "cmmi", "cmsy", "cmex", "cmbsy", "msam", "msbm", "txsy", "txex", "txmi", "rsfs",
                "eufm",
            ]),
    }
}

/// What one character code draws.
#[derive(Clone, Copy, Default)]
pub struct Code {
    /// Padded with NUL; more than one for a ligature.
    pub text: [char; 3],
    /// In text space, at size 1.
    pub advance: f32,
}

struct CodeTable {
    font: Arc<Font>,
    codes: Vec<Code>,
    /// Text-space units to the em: 1, except in some Type 3 fonts.
    em: f32,
}

/// One-byte fonts decoded so far, by the address of their dictionary, so that each is loaded by one
/// thread only.
#[derive(Default)]
pub struct SharedFonts(Mutex<FxHashMap<usize, Arc<OnceLock<Loaded>>>>);

type Loaded = Result<Option<Arc<CodeTable>>, Limit>;

enum Codes<'a> {
    OneByte(Arc<CodeTable>),
    Composite(
        hayro_font::Font<'a>,
        std::cell::RefCell<FxHashMap<u32, Code>>,
    ),
}

/// A font that is ready to read strings.
pub struct Decoder<'a> {
    pub font: Arc<Font>,
    pub em: f32,
    codes: Codes<'a>,
}

impl Decoder<'_> {
    /// The code at `offset`, and its length in bytes.
    #[inline]
    pub fn read(&self, bytes: &[u8], offset: usize) -> (Code, usize) {
        match &self.codes {
            Codes::OneByte(table) => (table.codes[usize::from(bytes[offset])], 1),
            Codes::Composite(font, seen) => {
                let (code, length) = font.read_code(bytes, offset);
                (
                    *seen
                        .borrow_mut()
                        .entry(code)
                        .or_insert_with(|| look_up(font, code, None)),
                    length.max(1),
                )
            }
        }
    }
}

/// One thread's fonts.
pub struct Fonts<'a> {
    shared: &'a SharedFonts,
    ready: FxHashMap<usize, Option<Rc<Decoder<'a>>>>,
    cache: FontCache<'a>,
}

impl<'a> Fonts<'a> {
    pub fn new(shared: &'a SharedFonts) -> Self {
        Fonts {
            shared,
            ready: FxHashMap::default(),
            cache: FontCache::new(),
        }
    }

    pub fn decoder(&mut self, dict: &Dict<'a>) -> Result<Option<Rc<Decoder<'a>>>, Limit> {
        let key = dict.data().as_ptr() as usize;
        if let Some(ready) = self.ready.get(&key) {
            return Ok(ready.clone());
        }
        let decoder = if subtype_is(dict, "Type0") {
            self.load(dict)?.map(|loaded| Decoder {
                font: Arc::new(Font::describe(dict)),
                em: 1.0,
                codes: Codes::Composite(loaded, Default::default()),
            })
        } else {
            let slot = self
                .shared
                .0
                .lock()
                .unwrap_or_else(|e| e.into_inner())
                .entry(key)
                .or_default()
                .clone();
            let table = slot.get_or_init(|| {
                Ok(self
                    .load(dict)?
                    .map(|loaded| Arc::new(tabulate(&loaded, dict))))
            });
            table.clone()?.map(|table| Decoder {
                font: table.font.clone(),
                em: table.em,
                codes: Codes::OneByte(table),
            })
        };
        Ok(self
            .ready
            .entry(key)
            .or_insert(decoder.map(Rc::new))
            .clone())
    }

    fn load(&self, dict: &Dict<'a>) -> Result<Option<hayro_font::Font<'a>>, Limit> {
        let descriptor = descriptor(dict);
        let programs = PROGRAM_KEYS
            .iter()
            .filter_map(|key| descriptor.get::<Stream<'a>>(key));
        programs
            .chain(dict.get("ToUnicode"))
            .try_for_each(|stream| stream::refuse_bomb(&stream))?;
        let substitutes: FontResolverFn = Arc::new(|query| match query {
            FontQuery::Standard(font) => Some(font.get_font_data()),
            FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
        });
        let cmaps: CMapResolverFn = Arc::new(hayro_cmap::load_embedded);
        Ok(self.cache.font(dict, &substitutes, &cmaps))
    }
}

fn tabulate(loaded: &hayro_font::Font<'_>, dict: &Dict<'_>) -> CodeTable {
    let font = Font::describe(dict);
    let by_code = font.type3 && names_glyphs_by_code(dict);
    let codes: Vec<Code> = (0..=255)
        .map(|code| look_up(loaded, code, by_code.then(|| tex_char(code))))
        .collect();
    let widths: Vec<f32> = codes
        .iter()
        .map(|code| code.advance.abs())
        .filter(|&width| width > 0.0)
        .collect();
    let mean = widths.iter().sum::<f32>() / widths.len().max(1) as f32;
    // Bitmap fonts may be drawn in device dots; letters average half an em, which gives the scale
    // back.
    let em = if font.type3 && mean > 0.0 && !(0.15..2.0).contains(&mean) {
        mean * 2.0
    } else {
        1.0
    };
    CodeTable {
        font: Arc::new(font),
        codes,
        em,
    }
}

/// TeX's bitmap fonts call their glyphs `/a65` or `/65`, and say nothing else of them.
fn names_glyphs_by_code(dict: &Dict<'_>) -> bool {
    let names = dict
        .get::<Dict<'_>>("Encoding")
        .and_then(|encoding| encoding.get::<Array<'_>>("Differences"));
    let first = names.and_then(|names| names.iter::<Object<'_>>().find_map(Object::into_name));
    first.is_some_and(|name| name.as_str().trim_start_matches('a').parse::<u8>().is_ok())
}

/// The text of a code in TeX's OT1 and T1 encodings, which agree on letters.
fn tex_char(code: u32) -> String {
    match code {
        11 | 27 => "ff".into(),
        12 | 28 => "fi".into(),
        13 | 29 => "fl".into(),
        14 | 30 => "ffi".into(),
        15 | 31 => "ffl".into(),
        16 | 17 => "\"".into(),
        21 | 22 => "–".into(),
        32..=126 | 192..=255 => char::from(code as u8).into(),
        _ => "•".into(),
    }
}

fn look_up(font: &hayro_font::Font<'_>, code: u32, fallback: Option<String>) -> Code {
    let meaning = match font.glyph(hayro_font::GlyphId::NOTDEF, code) {
        FontGlyph::Outline(glyph) => glyph.as_unicode(),
        FontGlyph::Type3(glyph) => glyph.as_unicode(),
    };
    let text = match meaning {
        Some(BfString::Char(char)) => plain([char].into_iter()),
        Some(BfString::String(string)) => plain(unswapped(&string).unwrap_or(string).chars()),
        None => plain(fallback.as_deref().unwrap_or("\u{fffd}").chars()),
    };
    Code {
        text,
        advance: font.code_advance(code).x as f32 / UNITS_PER_EM,
    }
}

/// Some versions of Ghostscript map a ligature to its letters with their two bytes swapped, which
/// makes Chinese characters of them.
fn unswapped(ligature: &str) -> Option<String> {
    let letter = |char: char| match u16::try_from(char).ok()?.to_be_bytes() {
        [high, 0] if high.is_ascii_lowercase() => Some(char::from(high)),
        _ => None,
    };
    ligature.chars().map(letter).collect()
}

/// Undoes ligatures and mathematical alphabets, but keeps spacing accents, which the layout puts on
/// their letters.
fn plain(chars: impl Iterator<Item = char>) -> [char; 3] {
    let mut text = ['\0'; 3];
    let mut slots = text.iter_mut();
    let mut put = |char| slots.next().map(|slot| *slot = char);
    for char in chars {
        match char {
            '\u{fb00}'..='\u{fb06}' | '\u{1d400}'..='\u{1d7ff}' | '\u{ff01}'..='\u{ff5e}' => {
                char.nfkc().for_each(|part| _ = put(part));
            }
            '\u{ad}' | '\u{2010}' | '\u{2011}' => _ = put('-'),
            // When macOS saves a PDF again, it gives TeX's symbols these code points.
            '⇥' => _ = put('×'),
            '⇤' => _ = put('∗'),
            '⇠' => _ = put('∼'),
            _ if char.is_whitespace() => _ = put(' '),
            _ if char.is_control() => _ = put('\u{fffd}'),
            _ => _ = put(char),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_the_look() {
        for bold in [
            "NimbusRomNo9L-Medi",
            "TimesNewRomanPS-BoldMT",
            "CMBX10",
            "LinLibertineTB",
            "SFBX1200",
        ] {
            assert!(style_of(bold).bold, "{bold}");
        }
        assert_eq!(style_of("NimbusRomNo9L-Regu"), FontStyle::default());
        assert_eq!(style_of("Roboto-Medium"), FontStyle::default());
        assert!(
            style_of("NimbusMonL-Regu").mono
                && style_of("CMMI10").math
                && style_of("SFTI1000").italic
        );
    }

    #[test]
    fn ligatures_are_spelt_out() {
        assert_eq!(plain("ﬃ".chars()), ['f', 'f', 'i']);
        assert_eq!(plain("⇥".chars())[0], '×');
        assert_eq!(plain("´".chars()), ['´', '\0', '\0']);
    }
}
