//! Shows that a scrubbed copy looks like its original.
//!
//! Pages that are drawn from the same objects look the same at any size, and nearly all are. Only
//! otherwise are both files drawn, which takes several times as long as all the rest.

use hayro_syntax::object::{Dict, MaybeRef, Object, ObjectIdentifier, Stream};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::without_descriptions;
use crate::pdf::object::{address_of, name_of};
use crate::pdf::{Purpose, ReadError, Reader, guarded, open, stream};

/// Pixels to the point at which pages are compared: enough to tell one letter from another.
const SCALE: f32 = 1.0;
/// What a page is drawn from, comments aside. It may inherit them.
const DRAWN_FROM: [&str; 7] = [
    "Contents",
    "Resources",
    "MediaBox",
    "CropBox",
    "Rotate",
    "UserUnit",
    "Group",
];
/// What a stream's dictionary says of its origin or its storage, and no viewer draws.
const UNDRAWN: [&str; 8] = [
    "Length",
    "Filter",
    "Metadata",
    "PieceInfo",
    "PTEX.FileName",
    "PTEX.InfoDict",
    "PTEX.PageNumber",
    "AF",
];
/// No real tree of pages is deeper.
const PAGE_TREE_DEPTH: usize = 64;

/// The first page that looks different, or cannot be drawn. The original must have been read.
pub fn first_difference(
    original: &Reader,
    copy: &Reader,
    threads: usize,
) -> Result<Option<usize>, ReadError> {
    if guarded(|| is_drawn_from_the_same(original, copy)) == Some(true) {
        return Ok(None);
    }
    // Reading it first holds the file to the limits, which the renderer does not know.
    copy.everything(threads, drop)?;
    Ok(first_drawn_differently(original, copy, threads))
}

fn is_drawn_from_the_same(original: &Reader, copy: &Reader) -> bool {
    let mut comparison = Comparison {
        original,
        copy,
        twins: FxHashMap::default(),
        pending: Vec::new(),
        nodes: FxHashSet::default(),
    };
    let mut pages = original.pdf.pages().iter().zip(copy.pdf.pages().iter());
    let (ours, theirs) = (open::catalog(&original.pdf), open::catalog(&copy.pdf));
    original.page_count() == copy.page_count()
        && comparison.entry(
            &ours.unwrap_or_default(),
            &theirs.unwrap_or_default(),
            b"OCProperties",
        )
        && pages.all(|(ours, theirs)| comparison.pages(ours.raw(), theirs.raw()))
        && comparison.rest()
}

/// Walks the objects of two files in step. Each method says whether its two are alike.
struct Comparison<'a> {
    original: &'a Reader,
    copy: &'a Reader,
    /// The copy's number for each object of the original that has been met.
    twins: FxHashMap<ObjectIdentifier, ObjectIdentifier>,
    /// Twins that are yet to be compared.
    pending: Vec<(ObjectIdentifier, ObjectIdentifier)>,
    /// The pairs of nodes of the page trees that have been compared, by their addresses.
    nodes: FxHashSet<(usize, usize)>,
}

impl Comparison<'_> {
    fn pages(&mut self, ours: &Dict<'_>, theirs: &Dict<'_>) -> bool {
        let (ours, theirs) = (with_ancestors(ours), with_ancestors(theirs));
        let alike = |(ours, theirs)| {
            !self.nodes.insert((address_of(ours), address_of(theirs)))
                || DRAWN_FROM
                    .iter()
                    .all(|key| self.entry(ours, theirs, key.as_bytes()))
        };
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(alike)
    }

    fn rest(&mut self) -> bool {
        while let Some((ours, theirs)) = self.pending.pop() {
            let ours = self.original.pdf.xref().get::<Object<'_>>(ours);
            let is_alike = match (ours, self.copy.pdf.xref().get::<Object<'_>>(theirs)) {
                (Some(ours), Some(theirs)) => self.objects(&ours, &theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            };
            if !is_alike {
                return false;
            }
        }
        true
    }

    fn entry(&mut self, ours: &Dict<'_>, theirs: &Dict<'_>, key: &[u8]) -> bool {
        self.values(ours.get_raw(key), theirs.get_raw(key))
    }

    fn values(
        &mut self,
        ours: Option<MaybeRef<Object<'_>>>,
        theirs: Option<MaybeRef<Object<'_>>>,
    ) -> bool {
        match (ours, theirs) {
            (Some(MaybeRef::Ref(ours)), Some(MaybeRef::Ref(theirs))) => {
                let (ours, theirs) = (ours.into(), theirs.into());
                let twin = self.twins.entry(ours).or_insert_with(|| {
                    self.pending.push((ours, theirs));
                    theirs
                });
                *twin == theirs
            }
            (Some(MaybeRef::NotRef(ours)), Some(MaybeRef::NotRef(theirs))) => {
                self.objects(&ours, &theirs)
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    fn objects(&mut self, ours: &Object<'_>, theirs: &Object<'_>) -> bool {
        match (ours, theirs) {
            (Object::Null(_), Object::Null(_)) => true,
            (Object::Boolean(ours), Object::Boolean(theirs)) => ours == theirs,
            // The writer keeps as many digits as viewers do.
            (Object::Number(ours), Object::Number(theirs)) => ours.as_f32() == theirs.as_f32(),
            (Object::String(ours), Object::String(theirs)) => ours.as_bytes() == theirs.as_bytes(),
            (Object::Name(ours), Object::Name(theirs)) => ours == theirs,
            (Object::Array(ours), Object::Array(theirs)) => {
                let mut theirs = theirs.raw_iter();
                ours.raw_iter()
                    .all(|ours| self.values(Some(ours), theirs.next()))
                    && theirs.next().is_none()
            }
            (Object::Dict(ours), Object::Dict(theirs)) => {
                // Illustrator hangs its XMP on a stretch of marked content.
                let packet = ours
                    .get::<Stream<'_>>("Metadata")
                    .filter(|packet| is_xmp(packet));
                self.dictionaries(
                    ours,
                    theirs,
                    if packet.is_some() { &["Metadata"] } else { &[] },
                )
            }
            (Object::Stream(ours), Object::Stream(theirs)) => {
                have_the_same_data(ours, theirs)
                    && self.dictionaries(ours.dict(), theirs.dict(), &UNDRAWN)
            }
            _ => false,
        }
    }

    fn dictionaries(&mut self, ours: &Dict<'_>, theirs: &Dict<'_>, ignored: &[&str]) -> bool {
        let mut keys = ours.keys().filter(|key| !ignored.contains(&key.as_str()));
        theirs.keys().all(|key| ours.contains_key(key))
            && keys.all(|key| self.entry(ours, theirs, &key))
    }
}

fn with_ancestors<'a>(page: &Dict<'a>) -> Vec<Dict<'a>> {
    std::iter::successors(Some(page.clone()), |node| node.get("Parent"))
        .take(PAGE_TREE_DEPTH)
        .collect()
}

fn is_xmp(stream: &Stream<'_>) -> bool {
    name_of(stream.dict(), "Subtype") == "XML"
}

fn have_the_same_data(ours: &Stream<'_>, theirs: &Stream<'_>) -> bool {
    if ours.filters() == theirs.filters() && ours.raw_data() == theirs.raw_data() {
        return true;
    }
    match (stream::jpeg(ours), stream::jpeg(theirs)) {
        (Ok(Some(ours)), Ok(Some(theirs))) => without_descriptions(&ours) == *theirs,
        _ => false,
    }
}

fn first_drawn_differently(original: &Reader, copy: &Reader, threads: usize) -> Option<usize> {
    // An image that is too large to draw must be the same byte for byte.
    if original.undrawn_images() != copy.undrawn_images() {
        return (1..=original.page_count())
            .find(|&page| original.is_drawn_in_part(page))
            .or(Some(1));
    }
    let pages: Vec<(usize, f32)> = (1..=original.page_count().max(copy.page_count()))
        .map(|page| (page, SCALE))
        .collect();
    let [before, after] = [original, copy].map(|reader| {
        reader.pictures(&pages, Purpose::Comparing, threads, |picture| {
            xxh3_64(&picture)
        })
    });
    before
        .iter()
        .zip(after)
        .position(|(before, after)| before.is_none() || *before != after)
        .map(|index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdf::fixture::Draft;

    fn with(text: &str) -> Vec<u8> {
        Draft::paper().new_page().text(text).bytes()
    }

    fn open(bytes: Vec<u8>) -> Reader {
        Reader::open(bytes).unwrap()
    }

    #[test]
    fn a_scrubbed_copy_need_not_be_drawn() {
        let original = open(with("Wren"));
        let copy = open(crate::pdf::scrub(&original, 1).unwrap().0);
        assert!(is_drawn_from_the_same(&original, &copy));
    }

    #[test]
    fn one_changed_letter_is_a_difference() {
        assert_eq!(
            first_difference(&open(with("Wren")), &open(with("Wran")), 1).unwrap(),
            Some(2)
        );
    }

    #[test]
    fn another_font_is_a_difference() {
        let mut changed = with("Wren");
        let at = memchr::memmem::find(&changed, b"/Times-Roman").unwrap();
        changed[at..][..12].copy_from_slice(b"/Courier    ");
        assert_eq!(
            first_difference(&open(with("Wren")), &open(changed), 1).unwrap(),
            Some(1)
        );
    }

    #[test]
    fn other_objects_that_look_the_same_are_no_difference() {
        let (original, spaced) = (open(with("Wren")), open(with("Wren ")));
        assert!(!is_drawn_from_the_same(&original, &spaced));
        assert_eq!(first_difference(&original, &spaced, 1).unwrap(), None);
    }
}
