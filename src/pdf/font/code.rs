//! What a character code draws.

use hayro_cmap::BfString;
use hayro_font::{FontGlyph, UNITS_PER_EM};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Default)]
pub struct Code {
    /// Padded with NUL; more than one for a ligature.
    text: [char; 3],
    /// In text space, at size 1.
    pub advance: f32,
}

impl Code {
    /// `fallback` is its text if the font does not say.
    pub fn look_up(font: &hayro_font::Font<'_>, code: u32, fallback: Option<String>) -> Code {
        Code::new(
            meaning(font, code).or(fallback.map(BfString::String)),
            font.code_advance(code).x as f32,
        )
    }

    /// `width` is in thousandths of an em.
    pub fn new(meaning: Option<BfString>, width: f32) -> Code {
        let text = match meaning {
            Some(BfString::Char(char)) => plain([char].into_iter()),
            Some(BfString::String(string)) => plain(unswapped(&string).unwrap_or(string).chars()),
            None => [char::REPLACEMENT_CHARACTER, '\0', '\0'],
        };
        Code {
            text,
            advance: width / UNITS_PER_EM,
        }
    }

    #[inline]
    pub fn chars(&self) -> &[char] {
        match self.text {
            [_, '\0', _] => &self.text[..1],
            [_, _, '\0'] => &self.text[..2],
            _ => &self.text,
        }
    }
}

pub fn meaning(font: &hayro_font::Font<'_>, code: u32) -> Option<BfString> {
    match font.glyph(hayro_font::GlyphId::NOTDEF, code) {
        FontGlyph::Outline(glyph) => glyph.as_unicode(),
        FontGlyph::Type3(glyph) => glyph.as_unicode(),
    }
}

/// The text of a code in TeX's OT1 and T1 encodings, which agree on letters.
pub fn tex_char(code: u32) -> String {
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
    fn ligatures_are_spelt_out() {
        assert_eq!(plain("ﬃ".chars()), ['f', 'f', 'i']);
        assert_eq!(plain("⇥".chars())[0], '×');
        assert_eq!(plain("´".chars()), ['´', '\0', '\0']);
    }
}
