//! Rewrites a file without anything that it says outside its pages.

mod actions;
mod comments;
mod fields;
mod proof;

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::outside::embedded::{COMMENT, EXIF_OR_XMP, PHOTOSHOP, jpeg_layout};
use super::{ReadError, Reader};

pub use proof::first_difference;

/// A kind of thing that scrubbing takes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Removed {
    DocumentMetadata,
    FigureMetadata,
    SourcePaths,
    Exif,
    EditingData,
    Comments,
    FormValues,
    Attachments,
    Scripts,
    Signatures,
    Orphans,
    Revisions,
}

impl Removed {
    pub fn describe(self) -> &'static str {
        match self {
            Removed::DocumentMetadata => "document metadata (Info, XMP)",
            Removed::FigureMetadata => "metadata of included figures",
            Removed::SourcePaths => "source file names of figures",
            Removed::Exif => "EXIF and comments in photographs",
            Removed::EditingData => "private editing data",
            Removed::Comments => "comments",
            Removed::FormValues => "values behind form fields",
            Removed::Attachments => "attached files",
            Removed::Scripts => "scripts and actions run on opening",
            Removed::Signatures => "digital signatures, with their signers' certificates",
            Removed::Orphans => "objects that nothing referred to",
            Removed::Revisions => "earlier revisions",
        }
    }
}

type Removals = BTreeMap<Removed, usize>;

/// The clean file, and how many things of each kind were taken out.
pub fn scrub(reader: &Reader, threads: usize) -> Result<(Vec<u8>, Removals), ReadError> {
    let damaged = ReadError::Damaged("its objects cannot be rewritten");
    // Reading it all first also holds the file to the limits, which the writer does not know.
    let (covering, _) = reader.everything(threads, |page| page.covering_annotations)?;
    super::guarded(|| rewrite(reader, &covering).ok())
        .flatten()
        .ok_or(damaged)
}

fn rewrite(reader: &Reader, covering: &[Vec<usize>]) -> lopdf::Result<(Vec<u8>, Removals)> {
    let mut document = Document::load_mem(&reader.bytes)?;
    let mut tally = Removals::from([(Removed::Revisions, reader.earlier_revisions().len())]);
    let is_container =
        |object: &Object| matches!(object.type_name(), Ok(b"ObjStm" | b"XRef" | b"Linearized"));
    document.objects.retain(|_, object| !is_container(object));
    tally.insert(Removed::Orphans, document.prune_objects().len());

    let root = document.trailer.get(b"Root")?.clone();
    let had_xmp = document.catalog_mut()?.remove(b"Metadata").is_some();
    tally.insert(
        Removed::DocumentMetadata,
        usize::from(document.trailer.has(b"Info")) + usize::from(had_xmp),
    );
    document.trailer = Dictionary::from_iter([("Root", root)]);
    document.encryption_state = None;
    let covers = comments::remove(&mut document, covering, &mut tally);
    tally.insert(Removed::FormValues, fields::empty(&mut document));
    let had_opening = actions::remove_opening(&mut document)?;
    tally.insert(Removed::Scripts, usize::from(had_opening));
    let active = actions::active(&document);
    for object in document.objects.values_mut() {
        clean(object, &active, &mut tally);
    }
    comments::restore(&mut document, covers);
    document.prune_objects();
    document.renumber_objects();
    document.reference_table.cross_reference_type = lopdf::xref::XrefType::CrossReferenceTable;

    let mut bytes = Vec::new();
    document.save_to(&mut bytes)?;
    tally.retain(|_, count| *count > 0);
    Ok((bytes, tally))
}

fn clean(object: &mut Object, active: &BTreeSet<ObjectId>, tally: &mut Removals) {
    let dict = match object {
        Object::Array(items) => {
            return items.iter_mut().for_each(|item| clean(item, active, tally));
        }
        Object::Dictionary(dict) => dict,
        Object::Stream(stream) => {
            *tally.entry(Removed::Exif).or_default() += usize::from(strip_jpeg(stream));
            &mut stream.dict
        }
        _ => return,
    };
    comments::silence(dict);
    *tally.entry(Removed::Scripts).or_default() += actions::remove_from(dict, active);
    // No signature holds for a rewritten file.
    if dict.has(b"ByteRange") {
        *dict = Dictionary::new();
        *tally.entry(Removed::Signatures).or_default() += 1;
    }
    let keys = [
        ("PTEX.InfoDict", Some(Removed::FigureMetadata)),
        ("Metadata", Some(Removed::FigureMetadata)),
        ("PTEX.FileName", Some(Removed::SourcePaths)),
        ("PieceInfo", Some(Removed::EditingData)),
        ("EmbeddedFiles", Some(Removed::Attachments)),
        ("XFA", Some(Removed::FormValues)),
        ("JavaScript", Some(Removed::Scripts)),
        ("JS", Some(Removed::Scripts)),
        ("PTEX.PageNumber", None),
        ("PTEX.Fullbanner", None),
        ("DSS", None),
        ("Perms", None),
        ("AF", None),
        ("EF", None),
    ];
    for (key, removed) in keys {
        // A font may have a glyph, and a page a resource, with one of these short names.
        let is_owner = key.len() > 2 || dict.has(b"Type") || dict.has(b"S") || dict.has(b"UF");
        if let (true, Some(removed)) = (is_owner && dict.remove(key.as_bytes()).is_some(), removed)
        {
            *tally.entry(removed).or_default() += 1;
        }
    }
    dict.iter_mut()
        .for_each(|(_, value)| clean(value, active, tally));
}

/// Takes the describing segments out of a JPEG without touching its pixels. Says whether there were
/// any.
fn strip_jpeg(stream: &mut Stream) -> bool {
    if stream
        .filters()
        .is_ok_and(|filters| filters == [&b"FlateDecode"[..], b"DCTDecode"])
    {
        let mut jpeg = Vec::new();
        if std::io::Read::read_to_end(
            &mut flate2::read::ZlibDecoder::new(&stream.content[..]),
            &mut jpeg,
        )
        .is_ok()
            && !stream.dict.has(b"DecodeParms")
        {
            stream.dict.set("Filter", "DCTDecode");
            stream.set_content(jpeg);
        }
    }
    if !stream
        .filters()
        .is_ok_and(|filters| filters == [b"DCTDecode"])
    {
        return false;
    }
    let (bare, length) = (without_descriptions(&stream.content), stream.content.len());
    stream.set_content(bare);
    stream.content.len() < length
}

fn without_descriptions(jpeg: &[u8]) -> Vec<u8> {
    let describes =
        |&(marker, ..): &(u8, usize, usize)| matches!(marker, EXIF_OR_XMP | PHOTOSHOP | COMMENT);
    let (mut bare, mut kept_from) = (Vec::with_capacity(jpeg.len()), 0);
    for (_, offset, length) in jpeg_layout(jpeg).filter(describes) {
        bare.extend(&jpeg[kept_from..offset]);
        kept_from = offset + length;
    }
    bare.extend(&jpeg[kept_from..]);
    bare
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdf::fixture::Draft;

    #[test]
    fn a_signature_goes_with_its_signer() {
        let signed = Reader::open(Draft::paper().signature("Ada Quillon").bytes()).unwrap();
        let (clean, removed) = scrub(&signed, 1).unwrap();
        let names_signer = |bytes: &[u8]| memchr::memmem::find(bytes, b"Quillon").is_some();
        assert!(names_signer(&signed.bytes) && !names_signer(&clean));
        assert_eq!(removed[&Removed::Signatures], 1);
    }
}
