//! Reading dictionaries as leniently as the standard asks.

use hayro_syntax::object::{Array, Dict, Name, Object};

use crate::geometry::{Matrix, Rect};

/// The number of an indirect object; 0 for an object that has none.
pub type ObjectId = u32;

pub fn id_of(dict: &Dict<'_>) -> ObjectId {
    dict.obj_id().map_or(0, |id| id.obj_number)
}

/// Tells one dictionary from another, those without a number too.
pub fn address_of(dict: &Dict<'_>) -> usize {
    dict.data().as_ptr() as usize
}

pub fn name_of(dict: &Dict<'_>, key: &str) -> String {
    dict.get::<Name<'_>>(key)
        .map_or_else(String::new, |name| name.as_str().to_owned())
}

pub fn rect_of(dict: &Dict<'_>, key: &str) -> Option<Rect> {
    let [x0, y0, x1, y1] = dict.get::<[f32; 4]>(key)?;
    Some(Rect::NOWHERE.with_point(x0, y0).with_point(x1, y1))
}

pub fn matrix_of(dict: &Dict<'_>) -> Matrix {
    dict.get("Matrix").map_or(Matrix::IDENTITY, Matrix)
}

/// Every item of an array, with `None` for one that is missing. The parser's own iterator ends at
/// the first such item.
pub fn items<'a>(array: &Array<'a>) -> impl Iterator<Item = Option<Object<'a>>> + use<'a> {
    let mut rest = array.flex_iter();
    array.raw_iter().map(move |_| rest.next::<Object<'a>>())
}

/// The dictionary under a key, or all that an array there holds.
pub fn dicts<'a>(dict: &Dict<'a>, key: &str) -> Vec<Dict<'a>> {
    match dict.get::<Object<'a>>(key) {
        Some(Object::Dict(one)) => vec![one],
        Some(Object::Array(many)) => items(&many).filter_map(|item| item?.into_dict()).collect(),
        _ => Vec::new(),
    }
}
