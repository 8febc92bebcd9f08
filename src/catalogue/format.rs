//! The bytes of an index, which `writer` writes and `index` reads. docs/references.md gives the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Publication;
use crate::text::words;

pub const MAGIC: &[u8; 12] = b"deskcheckcat";
pub const VERSION: u32 = 1;
/// Records start at multiples of this, so that 32 bits can place them.
pub const ALIGNMENT: u64 = 8;
/// Keys are found by their upper 16 bits.
pub const BUCKETS: usize = 1 << 16;
/// Each block of so many bytes has a checksum.
pub const BLOCK: usize = 4096;
pub const FIELD_END: char = '\u{1f}';

/// What an index says of itself, at its end.
#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    pub records: usize,
    pub keys_at: u64,
    pub buckets_at: u64,
    pub fingerprint: u64,
    /// The papers of each volume, such as "ICML 2022".
    pub volumes: BTreeMap<String, usize>,
    /// For each `YYMM`, the papers and the highest number.
    pub arxiv_months: BTreeMap<u16, (u32, u32)>,
    /// Where the checksums of all that comes before them start, if the index has any.
    #[serde(default)]
    pub sums_at: Option<u64>,
    /// The day of the dump that it was made from.
    #[serde(default)]
    pub date: Option<String>,
}

pub fn encode(publication: &Publication, venue: &str) -> Vec<u8> {
    /// In characters: enough to show.
    const LONGEST_VENUE: usize = 120;
    let Publication {
        title,
        authors,
        year,
        arxiv,
        doi,
        ..
    } = publication;
    let year = year.map(|year| year.to_string());
    let venue = words::shorten(venue, LONGEST_VENUE);
    let known = [
        Some(title),
        Some(&venue),
        year.as_ref(),
        arxiv.as_ref(),
        doi.as_ref(),
    ];
    let fields = known
        .into_iter()
        .map(|field| field.map_or("", String::as_str));
    let mut record = vec![0; 4];
    for field in fields.chain(authors.iter().map(String::as_str)) {
        record.extend(field.bytes().filter(|&byte| byte != FIELD_END as u8));
        record.push(FIELD_END as u8);
    }
    let length = record.len() as u32 - 4;
    record[..4].copy_from_slice(&length.to_le_bytes());
    record.resize(record.len().next_multiple_of(ALIGNMENT as usize), 0);
    record
}

pub fn decode(record: &str) -> Publication {
    let mut fields = record.split_terminator(FIELD_END).map(str::to_owned);
    let mut next = || fields.next().filter(|field| !field.is_empty());
    Publication {
        title: next().unwrap_or_default(),
        venue: next().unwrap_or_default(),
        year: next().and_then(|year| year.parse().ok()),
        arxiv: next(),
        doi: next(),
        authors: fields.collect(),
    }
}

pub fn checksum(block: &[u8]) -> [u8; 4] {
    (xxhash_rust::xxh3::xxh3_64(block) as u32).to_le_bytes()
}
