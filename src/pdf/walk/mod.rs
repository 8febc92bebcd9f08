//! Follows a page's content stream and records what it draws.

mod appearance;
mod bars;
mod colour_space;
mod instruction;
mod layers;
mod mask;
mod objects;
mod paint;
mod path;
mod pattern;
mod sketch;
mod state;
mod text;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hayro_syntax::Pdf;
use hayro_syntax::object::{Dict, Object, Stream};
use hayro_syntax::page::Resources;
use rustc_hash::{FxHashMap, FxHasher};

use super::font::{Decoder, Fonts, SharedFonts};
use super::limits::{Budget, Limit};
use super::{ObjectId, Page, ReadError, object, outside, stream, units, visibility};
use crate::geometry::{Matrix, Rect};
use colour_space::ColourSpace;
use instruction::{Instructions, Item, Operands};
use layers::Layers;
use state::State;

/// Appended to every content stream. The tokeniser stops silently at what it cannot parse; not
/// reaching this shows it.
const END_OF_CONTENT: &[u8] = b"EndOfContent";
/// Operators are charged to the shared budget in batches of this many.
const OPERATOR_BATCH: usize = 4096;
/// A stream in which more than one word in this many can be no operator is something else, such as
/// a font.
const STRANGE_ONE_IN: usize = 8;
/// Deeper `q` nesting than this is counted but not stored.
const SAVED_STATES: usize = 1024;

/// One thread's reader of pages.
pub struct Walker<'a> {
    pdf: &'a Pdf,
    budget: &'a Budget,
    fonts: Fonts<'a>,
    layers: Layers,
    forms: FxHashMap<ObjectId, Rc<objects::Form<'a>>>,
    /// The page's patterns so far, each with whether it is blank.
    patterns: FxHashMap<ObjectId, bool>,
    page: Page,
    state: State<'a>,
    path: path::Path,
    open_forms: Vec<ObjectId>,
    graphic: Option<u16>,
    unbilled_operators: usize,
}

/// A content stream's resources, with the names already looked up.
struct NamedResources<'a> {
    resources: Resources<'a>,
    fonts: RefCell<FxHashMap<Vec<u8>, Option<Rc<Decoder<'a>>>>>,
    spaces: RefCell<FxHashMap<Vec<u8>, ColourSpace>>,
}

impl<'a> NamedResources<'a> {
    fn new(resources: Resources<'a>) -> Rc<Self> {
        Rc::new(NamedResources {
            resources,
            fonts: RefCell::default(),
            spaces: RefCell::default(),
        })
    }
}

impl<'a> Walker<'a> {
    pub fn new(pdf: &'a Pdf, fonts: &'a SharedFonts, budget: &'a Budget) -> Self {
        Walker {
            pdf,
            budget,
            fonts: Fonts::new(fonts),
            layers: Layers::of(pdf),
            forms: FxHashMap::default(),
            patterns: FxHashMap::default(),
            page: Page::default(),
            state: State::new(Matrix::IDENTITY),
            path: path::Path::default(),
            open_forms: Vec::new(),
            graphic: None,
            unbilled_operators: 0,
        }
    }

    pub fn page(&mut self, number: usize) -> Result<Page, ReadError> {
        let source = &self.pdf.pages()[number - 1];
        let (width, height) = units::size(source);
        self.page = Page {
            number,
            width,
            height,
            glyphs: Vec::with_capacity(6000),
            ..Page::default()
        };
        let to_page = units::to_points(source);
        self.state = State::new(to_page);
        self.path = path::Path::default();
        self.graphic = None;
        self.open_forms.clear();
        self.forms.clear();
        self.patterns.clear();

        let mut content = Vec::new();
        for part in content_streams(source.raw()) {
            let decoded = part
                .map(|stream| stream::decode(&stream, self.budget))
                .transpose()?
                .unwrap_or_default();
            if !decoded.whole {
                self.page.damage = Some("its content stream is damaged or missing");
            }
            if content.is_empty() {
                content = decoded.data;
            } else {
                content.push(b'\n');
                content.extend(decoded.data);
            }
        }
        let scope = NamedResources::new(source.resources().clone());
        self.run(&terminated(content), &scope)?;
        self.draw_annotations(source.raw(), to_page, &scope)?;
        self.budget
            .spend_operators(std::mem::take(&mut self.unbilled_operators))?;
        self.budget.spend_glyphs(self.page.glyphs.len())?;
        let mut page = std::mem::take(&mut self.page);
        visibility::settle(&mut page);
        Ok(page)
    }

    fn charge(&mut self, operators: usize) -> Result<(), Limit> {
        self.unbilled_operators += operators;
        if self.unbilled_operators < OPERATOR_BATCH {
            return Ok(());
        }
        self.budget
            .spend_operators(std::mem::take(&mut self.unbilled_operators))
    }

    fn run(&mut self, content: &[u8], scope: &Rc<NamedResources<'a>>) -> Result<(), Limit> {
        let mut saved: Vec<State<'a>> = Vec::new();
        let mut marked: Vec<bool> = Vec::new();
        let (mut total, mut strange) = (0, 0);
        let (mut instructions, mut operands) = (Instructions::new(content), Operands::default());
        while let Some(operator) = instructions.next(&mut operands) {
            self.charge(1)?;
            total += 1;
            let (state, numbers, name) = (&mut self.state, operands.numbers(), operands.name());
            match (operator, numbers) {
                (b"q", _) if saved.len() < SAVED_STATES => saved.push(state.clone()),
                (b"Q", _) => {
                    if let Some(earlier) = saved.pop() {
                        *state = State {
                            layer_off: state.layer_off,
                            ..earlier
                        };
                    }
                }
                (b"cm", &[a, b, c, d, e, f]) => {
                    state.transform = Matrix([a, b, c, d, e, f]).then(state.transform)
                }
                (b"w", &[width]) => state.line_width = width,
                (b"d", _) => {
                    let length = |item: &Item<'_>| match item {
                        Item::Number(length) => Some(*length),
                        _ => None,
                    };
                    state.dashes = state::fingerprint(operands.items.iter().map_while(length));
                }
                (b"gs", _) => self.set_parameters(name, scope)?,
                (b"g" | b"rg" | b"k", _) => state.fill.set_process(numbers),
                (b"G" | b"RG" | b"K", _) => state.stroke.set_process(numbers),
                (b"cs" | b"CS", _) => self.choose_space(operator, name, scope)?,
                (b"sc" | b"scn" | b"SC" | b"SCN", _) => {
                    self.choose_colour(operator, numbers, name, scope)?
                }
                (b"Do", _) => self.draw_object(name, scope)?,
                (b"BI", _) => {
                    if let Some(Object::Stream(image)) = &operands.others[0] {
                        self.draw_image(image)?;
                    }
                }
                (b"BMC" | b"BDC", _) => {
                    marked.push(state.layer_off);
                    self.begin_marked(operands.others[1].as_ref(), &scope.resources);
                }
                (b"EMC", _) => state.layer_off = marked.pop().unwrap_or(state.layer_off),
                (END_OF_CONTENT, _) if strange * STRANGE_ONE_IN > total => break,
                (END_OF_CONTENT, _) => return Ok(()),
                _ if operator.len() > 3 || !operator.is_ascii() => strange += 1,
                ([b'T', _] | b"BT" | b"'" | b"\"", _) => {
                    self.text_operator(operator, &operands, scope)?
                }
                _ => self.path_operator(operator, numbers),
            }
        }
        self.page.damage = Some("its content stream cannot be parsed to the end");
        Ok(())
    }

    fn begin_marked(&mut self, properties: Option<&Object<'_>>, resources: &Resources<'a>) {
        match properties {
            Some(Object::Name(name)) => {
                self.state.layer_off |= resources
                    .properties
                    .get::<Dict<'a>>(name)
                    .is_some_and(|layer| self.layers.is_off(&layer));
            }
            Some(Object::Dict(dict)) => {
                let texts = ["Alt", "ActualText"]
                    .into_iter()
                    .filter_map(|key| outside::text_of(dict, key));
                // Shorter ones spell a ligature or a formula's symbol.
                self.page
                    .alternatives
                    .extend(texts.filter(|text| text.len() > 4));
            }
            _ => {}
        }
    }

    /// What shows of a box that is drawn now.
    fn shown(&self, rect: Rect) -> Option<Rect> {
        Some(
            rect.intersection(self.state.clip)
                .intersection(self.page.rect()),
        )
        .filter(|shown| !shown.is_empty() && !self.state.layer_off)
    }
}

/// A page's content streams; `None` for one that is named but cannot be found.
fn content_streams<'a>(page: &Dict<'a>) -> Vec<Option<Stream<'a>>> {
    match page.get::<Object<'a>>("Contents") {
        Some(Object::Stream(stream)) => vec![Some(stream).filter(|stream| {
            !["Subtype", "Length1", "N"]
                .iter()
                .any(|key| stream.dict().contains_key(key))
        })],
        Some(Object::Array(parts)) => object::items(&parts)
            .map(|part| part?.into_stream())
            .collect(),
        _ if is_meant_blank(page) => Vec::new(),
        _ => vec![None],
    }
}

/// A page may have no content, but then it needs no fonts or links either.
fn is_meant_blank(page: &Dict<'_>) -> bool {
    let fonts = page
        .get::<Dict<'_>>("Resources")
        .and_then(|resources| resources.get::<Dict<'_>>("Font"));
    let is_whole = page.contains_key("Type") && page.contains_key("Parent");
    is_whole
        && !page.contains_key("Contents")
        && object::dicts(page, "Annots").is_empty()
        && fonts.is_none_or(|fonts| fonts.is_empty())
}

fn terminated(mut content: Vec<u8>) -> Vec<u8> {
    content.push(b'\n');
    content.extend_from_slice(END_OF_CONTENT);
    content
}

/// Changes when the page's content, or a figure that it draws, is stored differently.
pub fn fingerprint(page: &hayro_syntax::page::Page<'_>) -> u64 {
    let drawn = &page.resources().x_objects;
    let figures = drawn.keys().map(|name| drawn.get::<Stream<'_>>(&name));
    let hashes = content_streams(page.raw())
        .into_iter()
        .chain(figures)
        .flatten()
        .map(|stream| {
            let mut hasher = FxHasher::default();
            stream.raw_data().hash(&mut hasher);
            hasher.finish()
        });
    hashes.fold(0, u64::wrapping_add)
}
