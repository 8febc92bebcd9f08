//! Pages that were walked to their end and still tell us nothing.

use crate::pdf::{Glyph, Page, ShapeKind, Visibility};

/// Formulas leave up to this many glyphs undecoded on a page that is fine.
const STRAY_GLYPHS: usize = 20;
/// The share of vowels means something from this many characters on.
const SAMPLE: usize = 400;
/// A stamp or a page number on a scan has fewer characters than this; a caption has more.
const STAMP: usize = 120;
/// The shares of a page that images cover in a scan, and in a scan with its margins trimmed.
const SCAN: f32 = 0.8;
const TRIMMED_SCAN: f32 = 0.3;
/// A line of letters drawn as outlines takes more curves than this.
const OUTLINED_LINE: usize = 40;

pub fn why_illegible(page: &Page) -> Option<&'static str> {
    let is_shown = |glyph: &&Glyph| glyph.visibility == Visibility::Visible && glyph.char != ' ';
    let shown = page.glyphs.iter().filter(is_shown);
    let own = shown
        .clone()
        .filter(|glyph| glyph.graphic.is_none())
        .map(|glyph| glyph.char);
    let shown_count = shown.take(STAMP).count();
    let (mut own_count, mut undecoded, mut sensible) = (0, 0, 0);
    for char in own {
        own_count += 1;
        undecoded += usize::from(is_undecoded(&char));
        sensible += usize::from(is_sign_of_sense(&char));
    }
    if undecoded > STRAY_GLYPHS && undecoded * 3 > own_count {
        return Some("its fonts do not say what their glyphs mean");
    }
    // About a third of any prose or table is vowels and digits.
    if own_count > SAMPLE && sensible * 12 < own_count {
        return Some("its fonts decode to no readable text");
    }
    let covered: f32 = page.images.iter().map(|image| image.rect.area()).sum();
    let covers = |share: f32| covered > share * page.rect().area();
    if shown_count < STAMP && covers(SCAN) || shown_count == 0 && covers(TRIMMED_SCAN) {
        return Some("it is only an image, such as a scan, with no text");
    }
    let curves = page
        .shapes
        .iter()
        .filter(|shape| shape.kind == ShapeKind::Curves);
    if shown_count == 0 && curves.count() > OUTLINED_LINE {
        return Some("it has drawings but no text: its letters may be outlines");
    }
    None
}

/// The replacement character, or one for private use.
fn is_undecoded(char: &char) -> bool {
    matches!(char, '\u{fffd}' | '\u{e000}'..='\u{f8ff}')
}

/// A vowel, a digit, a stop or a letter of another script. A wrong encoding gives few of them.
fn is_sign_of_sense(char: &char) -> bool {
    // With `|` and no `match`, the processor has no branch to guess at each letter.
    let is_listed = b"aeiouAEIO."
        .iter()
        .fold(false, |is, &own| is | (*char == char::from(own)));
    is_listed | char.is_ascii_digit() | (*char >= '\u{370}')
}
