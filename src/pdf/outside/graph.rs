//! Visits every object once: first those that the document refers to, then those that nothing does.

use hayro_syntax::Pdf;
use hayro_syntax::object::{Dict, MaybeRef, Object, ObjectIdentifier};
use memchr::memmem;
use rustc_hash::FxHashSet;

use super::{Collector, EntryKind, annotation};
use crate::pdf::ObjectId;
use crate::pdf::limits::Limit;
use crate::pdf::object::name_of;
use crate::unread::UnreadKind;

/// Object numbers may have gaps; the search for orphans looks this many times further than there
/// are objects.
const SPARSENESS: usize = 4;

const MOST_OBJECTS: usize = 2_000_000;

struct Walk<'a, 'c> {
    pdf: &'a Pdf,
    collector: &'a mut Collector<'c>,
    seen: FxHashSet<ObjectId>,
    /// Objects to visit, each with the figure that it was reached from.
    pending: Vec<(ObjectIdentifier, Option<ObjectId>)>,
}

pub(super) fn walk(pdf: &Pdf, bytes: &[u8], collector: &mut Collector<'_>) -> Result<(), Limit> {
    let mut walk = Walk {
        pdf,
        collector,
        seen: FxHashSet::default(),
        pending: vec![(pdf.xref().root_id(), None)],
    };
    if let Some(id) = last_reference(bytes, b"/Info") {
        walk.seen.insert(id.obj_number);
        match pdf.xref().get::<Object<'_>>(id) {
            Some(Object::Dict(info)) => walk.collector.add_fields(EntryKind::Metadata, &info),
            Some(Object::Null(_)) => {}
            _ => walk.collector.found.unread.push((
                UnreadKind::Metadata,
                "the Info dictionary is damaged".into(),
            )),
        }
    }
    walk.seen
        .extend(last_reference(bytes, b"/Encrypt").map(|id| id.obj_number));
    walk.drain()?;

    walk.collector.orphaned = true;
    for number in 1..=highest_number(bytes)
        .max(pdf.len() * SPARSENESS + 64)
        .min(MOST_OBJECTS) as ObjectId
    {
        if !walk.seen.contains(&number) {
            walk.pending.push((ObjectIdentifier::new(number, 0), None));
            walk.drain()?;
        }
    }
    Ok(())
}

/// Whether the bytes of an array or a dictionary could hold a reference or a dictionary.
fn may_lead_on(bytes: &[u8]) -> bool {
    let is_in_name =
        |at: usize| at > 0 && (bytes[at - 1] == b'/' || bytes[at - 1].is_ascii_alphabetic());
    memchr::memchr2_iter(b'R', b'<', bytes).any(|at| bytes[at] == b'<' || !is_in_name(at))
}

/// The highest object number that the newest trailer allows.
fn highest_number(bytes: &[u8]) -> usize {
    const TRAILER_WITHIN: usize = 4096;
    let tail = &bytes[bytes.len().saturating_sub(TRAILER_WITHIN)..];
    let digits = memmem::rfind(tail, b"/Size")
        .map_or(&[][..], |at| tail[at + "/Size".len()..].trim_ascii_start());
    digits
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .take(9)
        .fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
}

/// What the newest trailer has under `key`. Trailers are never compressed, so the bytes can be
/// searched.
fn last_reference(bytes: &[u8], key: &[u8]) -> Option<ObjectIdentifier> {
    // Searching forward is several times faster.
    memmem::find_iter(bytes, key)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .find_map(|at| {
            let after = &bytes[at + key.len()..];
            let after = String::from_utf8_lossy(&after[..after.len().min(32)]);
            let mut words = after.split_ascii_whitespace();
            let (number, generation) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            words
                .next()?
                .starts_with('R')
                .then(|| ObjectIdentifier::new(number, generation))
        })
}

impl Walk<'_, '_> {
    fn drain(&mut self) -> Result<(), Limit> {
        while let Some((id, owner)) = self.pending.pop() {
            if !self.seen.insert(id.obj_number) {
                continue;
            }
            let Some(object) = self.pdf.xref().get::<Object<'_>>(id) else {
                continue;
            };
            let is_figure =
                |dict: &Dict<'_>| dict.contains_key("BBox") || dict.contains_key("Width");
            self.collector.owner = match &object {
                Object::Stream(stream) if is_figure(stream.dict()) => Some(id.obj_number),
                _ => owner,
            };
            self.visit(&object, id == self.pdf.xref().root_id())?;
        }
        Ok(())
    }

    fn visit(&mut self, object: &Object<'_>, is_catalog: bool) -> Result<(), Limit> {
        let dict = match object {
            Object::Dict(dict) => dict,
            Object::Stream(stream) => {
                self.collector.stream(stream)?;
                stream.dict()
            }
            Object::Array(array) if may_lead_on(array.data()) => {
                return array.raw_iter().try_for_each(|item| self.follow(item));
            }
            _ => return Ok(()),
        };
        let is_font = || name_of(dict, "Type").starts_with("Font");
        // A comment's fields are read with their meaning, wherever it stands.
        let is_comment =
            || annotation::is_annotation(dict) && annotation::is_comment(&name_of(dict, "Subtype"));
        let is_stream = matches!(object, Object::Stream(_));
        if self.collector.orphaned && !is_stream && !is_font() && !is_comment() {
            self.collector.add_fields(EntryKind::Orphan, dict);
        }
        self.collector.dictionary(dict, is_catalog)?;
        // The parser reads a value anew whenever it is asked for one, and most dictionaries lead nowhere.
        if !may_lead_on(dict.data().get(2..).unwrap_or_default()) {
            return Ok(());
        }
        dict.entries().try_for_each(|(_, value)| self.follow(value))
    }

    fn follow(&mut self, value: MaybeRef<Object<'_>>) -> Result<(), Limit> {
        match value {
            MaybeRef::Ref(reference) => self.pending.push((reference.into(), self.collector.owner)),
            MaybeRef::NotRef(object) => self.visit(&object, false)?,
        }
        Ok(())
    }
}
