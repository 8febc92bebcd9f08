//! A picture without its metadata, with proof that its pixels are the same.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};
use img_parts::riff::{RiffChunk, RiffContent};
use img_parts::webp::{CHUNK_EXIF, CHUNK_VP8X, CHUNK_XMP, WebP};
use img_parts::{Bytes, DynImage, ImageEXIF};
use xxhash_rust::xxh3::xxh3_64;

use super::rewrite::Rewrite;
use crate::pdf::{COMMENT, EXIF_OR_XMP, PHOTOSHOP};
use crate::supplement::media::PNG_TEXTS;

/// A picture with more bytes of pixels is not decoded, and so cannot be proved.
const MOST_PIXEL_BYTES: u64 = 160 << 20;

pub fn cleaned(file: &[u8]) -> Rewrite {
    let mut picture = match DynImage::from_bytes(Bytes::copy_from_slice(file)) {
        Ok(Some(picture)) => picture,
        // TIFF, AVIF and HEIC keep their metadata among what a viewer needs.
        Ok(None) if exif_of(file).is_none() => return Rewrite::Needless,
        _ => return Rewrite::Unproved,
    };
    let length = picture.len();
    match &mut picture {
        DynImage::Jpeg(jpeg) => jpeg
            .segments_mut()
            .retain(|segment| ![EXIF_OR_XMP, PHOTOSHOP, COMMENT].contains(&segment.marker())),
        DynImage::Png(png) => png
            .chunks_mut()
            .retain(|chunk| !PNG_TEXTS.contains(&&chunk.kind()[..])),
        DynImage::WebP(webp) => clear_webp(webp, turn_of(file)),
    }
    if picture.len() == length && picture.exif().is_none() {
        return Rewrite::Needless;
    }
    if !matches!(picture, DynImage::WebP(_)) {
        picture.set_exif(turn_of(file));
    }
    Rewrite::proving(file, picture.encoder().bytes().into(), looks)
}

fn exif_of(file: &[u8]) -> Option<exif::Exif> {
    exif::Reader::new()
        .read_from_container(&mut Cursor::new(file))
        .ok()
}

/// EXIF data that says only which way up a photograph is, if it is turned.
fn turn_of(file: &[u8]) -> Option<Bytes> {
    const UPRIGHT: u32 = 1;
    let exif = exif_of(file)?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    let (mut writer, mut data) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
    writer.push_field(field);
    writer.write(&mut data, false).ok()?;
    (field.value.get_uint(0)? > UPRIGHT).then(|| data.into_inner().into())
}

/// Its size, its turn and a hash of its pixels.
fn looks(file: &[u8]) -> Option<((u32, u32), u8, u64)> {
    let mut decoder = ImageReader::new(Cursor::new(file))
        .with_guessed_format()
        .ok()?
        .into_decoder()
        .ok()?;
    if decoder.total_bytes() > MOST_PIXEL_BYTES {
        return None;
    }
    let (size, turn) = (decoder.dimensions(), decoder.orientation().ok()?.to_exif());
    let mut pixels = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut pixels).ok()?;
    Some((size, turn, xxh3_64(&pixels)))
}

/// By its chunks, since `set_exif` would write the header anew without its flags for alpha and animation.
fn clear_webp(webp: &mut WebP, turn: Option<Bytes>) {
    const HAS_EXIF: u8 = 1 << 3;
    const HAS_XMP: u8 = 1 << 2;
    let gone = if turn.is_some() {
        HAS_XMP
    } else {
        HAS_XMP | HAS_EXIF
    };
    webp.remove_chunks_by_id(CHUNK_XMP);
    webp.remove_chunks_by_id(CHUNK_EXIF);
    let chunks = webp.chunks_mut();
    chunks.extend(turn.map(|turn| RiffChunk::new(CHUNK_EXIF, RiffContent::Data(turn))));
    if let Some(header) = chunks.iter_mut().find(|chunk| chunk.id() == CHUNK_VP8X)
        && let Some([flags, rest @ ..]) = header.content().data().map(|data| &data[..])
    {
        *header = RiffChunk::new(
            CHUNK_VP8X,
            RiffContent::Data([&[flags & !gone], rest].concat().into()),
        );
    }
}
