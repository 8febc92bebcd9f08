//! Colour spaces: from the numbers of `sc` to a colour.

use std::rc::Rc;

use hayro::hayro_interpret::Function;
use hayro_syntax::object::{Dict, Name, Object};
use hayro_syntax::page::Resources;

use crate::pdf::limits::{Budget, Limit};
use crate::pdf::{Rgb, object, stream};

/// A palette may rest on an ink, which rests on a process space. The standard allows no more.
const DEEPEST: usize = 3;
/// The most bytes of an ink's table, and of its program, which is run for each colour that is set.
const LARGEST_TABLE: usize = 1 << 20;
const LARGEST_PROGRAM: usize = 1 << 10;
/// A Lab colour with less of `a` and `b` than this is a grey.
const GREY_CHROMA: f32 = 5.0;

/// How a colour space's numbers are read.
#[derive(Clone, Default)]
pub enum ColourSpace {
    /// Grey, RGB or CMYK, told by the count of numbers.
    #[default]
    Process,
    Lab,
    Palette(Rc<[Rgb]>),
    /// Amounts of named inks, with their recipe in another space where that can be read.
    Tint(Option<Rc<(Function, ColourSpace)>>),
    /// The ink named `None`, which never marks the page.
    NoInk,
    /// Patterns, and what cannot be read.
    Other,
}

impl ColourSpace {
    pub fn named(
        name: &Name<'_>,
        resources: &Resources<'_>,
        budget: &Budget,
    ) -> Result<ColourSpace, Limit> {
        let definition = resources.get_color_space(name);
        ColourSpace::read(&definition.unwrap_or(Object::Name(name.clone())), 1, budget)
    }

    fn read(definition: &Object<'_>, depth: usize, budget: &Budget) -> Result<ColourSpace, Limit> {
        if depth > DEEPEST {
            return Ok(ColourSpace::Other);
        }
        let parts = parts(definition);
        let inner = |definition| ColourSpace::read(definition, depth + 1, budget);
        Ok(match (family(&parts), &parts[..]) {
            ("Indexed", [_, base, _, table]) => {
                ColourSpace::Palette(inner(base)?.palette(channels(base), &bytes(table, budget)?))
            }
            ("Separation" | "DeviceN", [_, inks, ..]) if are_all_none(inks) => ColourSpace::NoInk,
            ("Separation" | "DeviceN", [_, _, alternative, recipe, ..]) => {
                let (recipe, alternative) = (function(recipe, budget)?, inner(alternative)?);
                ColourSpace::Tint(recipe.map(|recipe| Rc::new((recipe, alternative))))
            }
            ("Lab", _) => ColourSpace::Lab,
            ("Pattern" | "Indexed" | "Separation" | "DeviceN", _) => ColourSpace::Other,
            _ => ColourSpace::Process,
        })
    }

    /// The colours of a table whose entries are in this space.
    fn palette(&self, channels: usize, table: &[u8]) -> Rc<[Rgb]> {
        const ENTRIES: usize = 256;
        let colour = |entry: &[u8]| match self {
            // Its bytes stand for other ranges than 0 to 1.
            ColourSpace::Lab => Rgb::MIXED,
            _ => {
                let shares = entry.iter().map(|&byte| f32::from(byte) / 255.0);
                self.colour(&shares.collect::<Vec<_>>())
            }
        };
        let entries = table.chunks_exact(channels.max(1)).take(ENTRIES);
        entries.map(colour).collect()
    }

    /// The colour from entering the space until one is set.
    pub fn initial_colour(&self) -> Rgb {
        match self {
            ColourSpace::Palette(_) => self.colour(&[0.0]),
            ColourSpace::Tint(_) => self.colour(&[1.0]),
            _ => Rgb::BLACK,
        }
    }

    pub fn colour(&self, numbers: &[f32]) -> Rgb {
        match (self, numbers) {
            (ColourSpace::Process, &[grey]) => Rgb::from_shares([grey; 3]),
            (ColourSpace::Process, &[r, g, b]) => Rgb::from_shares([r, g, b]),
            (ColourSpace::Process, &[c, m, y, k]) => {
                Rgb::from_shares([c, m, y].map(|ink| (1.0 - ink) * (1.0 - k)))
            }
            (ColourSpace::Lab, &[lightness, a, b]) if a.hypot(b) < GREY_CHROMA => {
                Rgb::from_shares([lightness / 100.0; 3])
            }
            (ColourSpace::Palette(colours), &[index]) => {
                let nearest = colours.get(index as usize).or(colours.last());
                nearest.copied().unwrap_or(Rgb::MIXED)
            }
            (ColourSpace::Tint(recipe), inks) => tint(recipe.as_deref(), inks),
            _ => Rgb::MIXED,
        }
    }
}

fn tint(recipe: Option<&(Function, ColourSpace)>, inks: &[f32]) -> Rgb {
    if let Some((recipe, alternative)) = recipe {
        let mut numbers = vec![0.0; recipe.num_outputs()];
        if recipe.eval(inks, &mut numbers).is_some() {
            return alternative.colour(&numbers);
        }
    }
    // Without a recipe, every ink is taken to be black.
    Rgb::from_shares([1.0 - inks.iter().copied().fold(0.0, f32::max); 3])
}

/// The items of an array, or a lone object as the only item.
fn parts<'a>(definition: &Object<'a>) -> Vec<Object<'a>> {
    match definition {
        Object::Array(array) => array.iter().collect(),
        other => vec![other.clone()],
    }
}

fn family<'p>(parts: &'p [Object<'_>]) -> &'p str {
    match parts.first() {
        Some(Object::Name(name)) => name.as_str(),
        _ => "",
    }
}

fn channels(definition: &Object<'_>) -> usize {
    let own = parts(definition);
    match (family(&own), own.get(1)) {
        ("DeviceGray" | "CalGray" | "Separation", _) => 1,
        ("DeviceCMYK", _) => 4,
        ("DeviceN", Some(inks)) => parts(inks).len(),
        ("ICCBased", Some(Object::Stream(profile))) => profile.dict().get("N").unwrap_or(3),
        _ => 3,
    }
}

fn are_all_none(inks: &Object<'_>) -> bool {
    let is_none = |ink: &Object<'_>| matches!(ink, Object::Name(name) if name.as_str() == "None");
    parts(inks).iter().all(is_none)
}

fn bytes(table: &Object<'_>, budget: &Budget) -> Result<Vec<u8>, Limit> {
    Ok(match table {
        Object::String(string) => string.as_bytes().to_vec(),
        Object::Stream(table) => stream::decode(table, budget)?.data,
        _ => Vec::new(),
    })
}

/// A function, unless it could cost much: the interpreter has no limits of its own.
fn function(definition: &Object<'_>, budget: &Budget) -> Result<Option<Function>, Limit> {
    const SAMPLED: u8 = 0;
    const EXPONENTIAL: u8 = 2;
    let kind = |dict: &Dict<'_>| dict.get::<u8>("FunctionType");
    let is_cheap = match definition {
        Object::Stream(table) if kind(table.dict()) == Some(SAMPLED) => {
            bytes(definition, budget)?.len() <= LARGEST_TABLE
        }
        Object::Stream(program) if !program.dict().contains_key("Functions") => {
            bytes(definition, budget)?.len() <= LARGEST_PROGRAM
        }
        Object::Dict(curve) => {
            let pieces = object::dicts(curve, "Functions");
            pieces.iter().all(|piece| kind(piece) == Some(EXPONENTIAL))
        }
        _ => false,
    };
    Ok(is_cheap.then(|| Function::new(definition)).flatten())
}
