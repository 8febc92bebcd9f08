//! A video without its metadata, with proof that its tracks hold the same frames.

use xxhash_rust::xxh3::xxh3_64;

use super::rewrite::Rewrite;
use crate::pdf;
use crate::supplement::media;

/// A box starts with its size and its kind.
const HEAD: usize = 8;

/// AVIF and HEIC pictures come in the same container, and need its `meta` box.
pub fn is_video(file: &[u8]) -> bool {
    const BRANDS: usize = 64;
    let brands = &file[..file.len().min(BRANDS)];
    let is_picture = ["mif1", "msf1", "avif", "avis", "heic"]
        .iter()
        .any(|brand| memchr::memmem::find(brands, brand.as_bytes()).is_some());
    media::is_video(file) && !is_picture
}

pub fn cleaned(file: &[u8]) -> Rewrite {
    let mut clean = file.to_vec();
    blank_user_data(&mut clean, &[b"moov", b"trak"]);
    Rewrite::proving(file, clean, frames)
}

/// Turns boxes of metadata into padding, so that nothing in the file moves. `way_down` are the kinds
/// of box to look into, outermost first.
fn blank_user_data(mut boxes: &mut [u8], way_down: &[&[u8]]) {
    while let Some(size) = boxes
        .first_chunk()
        .map(|size| u32::from_be_bytes(*size) as usize)
    {
        if size < HEAD || size > boxes.len() {
            return;
        }
        let (first, rest) = boxes.split_at_mut(size);
        let (head, body) = first.split_at_mut(HEAD);
        match (&head[4..], way_down) {
            (b"udta" | b"meta" | b"uuid", _) => {
                head[4..].copy_from_slice(b"free");
                body.fill(0);
            }
            (kind, [next, further @ ..]) if kind == *next => blank_user_data(body, further),
            _ => {}
        }
        boxes = rest;
    }
}

/// The time and a hash of each sample of each track.
fn frames(file: &[u8]) -> Option<Vec<(i64, u64)>> {
    let video = pdf::guarded(|| re_mp4::Mp4::read_bytes(file).ok())??;
    let samples = video.tracks().values().flat_map(|track| &track.samples);
    let frames: Option<Vec<_>> = samples
        .map(|sample| {
            Some((
                sample.composition_timestamp,
                xxh3_64(file.get(sample.byte_range())?),
            ))
        })
        .collect();
    frames.filter(|frames| !frames.is_empty())
}
