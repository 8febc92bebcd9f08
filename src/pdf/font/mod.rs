//! Fonts, as far as reading text needs them.

mod code;
mod load;
mod simple;
mod style;

use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};

use hayro_font::FontCache;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use rustc_hash::FxHashMap;

use super::limits::Limit;
use super::stream;
use code::Code;

pub use style::FontStyle;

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
            style: style::style_of(&name),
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
                        .or_insert_with(|| Code::look_up(font, code, None)),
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
            refuse_bombs(dict)?;
            load::font(&self.cache, dict).map(|loaded| Decoder {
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
            let table = slot.get_or_init(|| self.tabulate(dict));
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

    fn tabulate(&self, dict: &Dict<'a>) -> Loaded {
        refuse_bombs(dict)?;
        let font = Font::describe(dict);
        // The glyphs of dingbats have names of their own.
        let is_usual = font.embedded
            && (subtype_is(dict, "Type1") || subtype_is(dict, "TrueType"))
            && !font.name.to_lowercase().contains("dingbats");
        let codes = is_usual
            .then(|| simple::codes(dict, &descriptor(dict)))
            .flatten();
        let codes = codes.or_else(|| {
            let loaded = load::font(&self.cache, dict)?;
            let by_code = font.type3 && names_glyphs_by_code(dict);
            let look_up =
                |code| Code::look_up(&loaded, code, by_code.then(|| code::tex_char(code)));
            Some((0..=255).map(look_up).collect())
        });
        Ok(codes.map(|codes| {
            Arc::new(CodeTable {
                em: if font.type3 {
                    em_of_bitmaps(&codes)
                } else {
                    1.0
                },
                font: Arc::new(font),
                codes,
            })
        }))
    }
}

fn refuse_bombs(font: &Dict<'_>) -> Result<(), Limit> {
    let descriptor = descriptor(font);
    let programs = PROGRAM_KEYS
        .iter()
        .filter_map(|key| descriptor.get::<Stream<'_>>(key));
    programs
        .chain(font.get("ToUnicode"))
        .try_for_each(|stream| stream::refuse_bomb(&stream))
}

/// Bitmap fonts may be drawn in device dots; letters average half an em, which gives the scale back.
fn em_of_bitmaps(codes: &[Code]) -> f32 {
    /// The mean width of a font that is drawn in ems.
    const USUAL_WIDTH: std::ops::Range<f32> = 0.15..2.0;
    let widths = codes
        .iter()
        .map(|code| code.advance.abs())
        .filter(|&width| width > 0.0);
    let mean = widths.clone().sum::<f32>() / widths.count().max(1) as f32;
    if mean > 0.0 && !USUAL_WIDTH.contains(&mean) {
        mean * 2.0
    } else {
        1.0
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
