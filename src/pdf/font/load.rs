//! Hands a font to the parser.

use std::sync::Arc;

use hayro_font::{CMapResolverFn, FontCache, FontQuery, FontResolverFn};
use hayro_syntax::object::Dict;

pub fn font<'a>(cache: &FontCache<'a>, dict: &Dict<'a>) -> Option<hayro_font::Font<'a>> {
    let substitutes: FontResolverFn = Arc::new(|query| match query {
        FontQuery::Standard(font) => Some(font.get_font_data()),
        FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
    });
    let cmaps: CMapResolverFn = Arc::new(hayro_cmap::load_embedded);
    cache.font(dict, &substitutes, &cmaps)
}
