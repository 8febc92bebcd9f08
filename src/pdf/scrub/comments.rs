//! Takes out comments. One that hides part of a page stays, unsigned: taking it out would show what
//! it hides, and the audit of the copy would no longer say that it is there.

use lopdf::{Dictionary, Document, Object, ObjectId};

use super::{Removals, Removed};

/// The entries that make up an annotation's look.
const LOOK: [&str; 15] = [
    "Type",
    "Subtype",
    "Rect",
    "F",
    "AP",
    "AS",
    "OC",
    "C",
    "IC",
    "CA",
    "BS",
    "QuadPoints",
    "InkList",
    "L",
    "Vertices",
];

/// `covering` has, for each page, the places in its list of the annotations that hide part of it.
/// Returns their looks with their pages, for [`restore`].
pub fn remove(
    document: &mut Document,
    covering: &[Vec<usize>],
    tally: &mut Removals,
) -> Vec<(ObjectId, Dictionary)> {
    let mut covers = Vec::new();
    let pages: Vec<ObjectId> = document.page_iter().collect();
    for (page_index, page) in pages.into_iter().enumerate() {
        let covering = covering.get(page_index).map_or(&[][..], Vec::as_slice);
        let Some(listed) = listed(document, page) else {
            continue;
        };
        let mut kept = Vec::new();
        for (index, item) in listed.iter().enumerate() {
            let Ok((_, Object::Dictionary(annotation))) = document.dereference(item) else {
                continue;
            };
            match annotation.get(b"Subtype").and_then(Object::as_name) {
                Ok(b"Link" | b"Widget") => kept.push(item.clone()),
                Ok(b"Popup") | Err(_) => {}
                Ok(b"FileAttachment") => *tally.entry(Removed::Attachments).or_default() += 1,
                Ok(_) if covering.contains(&index) => covers.push((page, look(annotation))),
                Ok(_) => *tally.entry(Removed::Comments).or_default() += 1,
            }
        }
        set_listed(document, page, kept);
    }
    covers
}

pub fn restore(document: &mut Document, covers: Vec<(ObjectId, Dictionary)>) {
    for (page, cover) in covers {
        let cover = document.add_object(cover);
        let page = document.get_dictionary_mut(page);
        if let Ok(listed) = page.and_then(|page| page.get_mut(b"Annots")?.as_array_mut()) {
            listed.push(cover.into());
        }
    }
}

/// A comment can also be reached through the structure tree, so its words go wherever it stands.
pub fn silence(dict: &mut Dictionary) {
    let subtype = dict.get(b"Subtype").and_then(Object::as_name);
    if !dict.has(b"Rect") || matches!(subtype, Ok(b"Link" | b"Widget") | Err(_)) {
        return;
    }
    for key in ["T", "Contents", "RC", "Subj", "AP", "FS"] {
        dict.remove(key.as_bytes());
    }
}

pub fn listed(document: &Document, page: ObjectId) -> Option<&Vec<Object>> {
    let page = document.get_dictionary(page).ok()?;
    page.get_deref(b"Annots", document).ok()?.as_array().ok()
}

fn set_listed(document: &mut Document, page: ObjectId, annotations: Vec<Object>) {
    if let Ok(page) = document.get_dictionary_mut(page) {
        page.set("Annots", annotations);
    }
}

fn look(annotation: &Dictionary) -> Dictionary {
    let entry = |key: &'static str| Some((key, annotation.get(key.as_bytes()).ok()?.clone()));
    LOOK.into_iter().filter_map(entry).collect()
}
