//! `--submissions`: what the conference system holds of each paper. docs/batch.md lists the
//! formats.

mod field;
mod notes;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::batch::Listings;
use deskcheck::{pattern, words};

use crate::files;

/// Several exports add up, as EasyChair's lists of submissions and of authors do.
pub fn read(paths: &[PathBuf]) -> Result<Listings> {
    let mut listings = Listings::new();
    for path in paths {
        for (id, listing) in read_one(path)? {
            listings.entry(id).or_default().take_in(listing);
        }
    }
    Ok(listings)
}

fn read_one(path: &Path) -> Result<Listings> {
    /// An export is held as bytes, as text and as parsed values at once.
    const COPIES: usize = 12;
    let name = path.display().to_string();
    let size = path.metadata().map_or(0, |metadata| metadata.len());
    crate::take_in_hand([name.as_str()].into_iter());
    crate::memory::raise_ceiling(COPIES.saturating_mul(size as usize));
    parse(&files::read(path)?).context(name)
}

fn parse(bytes: &[u8]) -> Result<Listings> {
    let sheets = match sheet::workbook(bytes) {
        Some(sheets) => sheets?,
        None => {
            let text = files::decode(bytes)?;
            match text.trim_start() {
                json if json.starts_with(['[', '{']) => return notes::read(json),
                xml if xml.starts_with('<') => sheet::xml_spreadsheet(xml)?,
                _ => {
                    refuse_mixed_encodings(bytes, &text)?;
                    vec![sheet::delimited(text.trim_start(), field::known_headers)?]
                }
            }
        }
    };
    let mut listings = Listings::new();
    for sheet in &sheets {
        rows::read(sheet, &mut listings)?;
    }
    if listings.is_empty() {
        bail!(
            "no submissions were found: it needs a header row with an id column (such \
             as “Paper ID”) and a title, authors or track, and rows below it"
        );
    }
    Ok(listings)
}

/// One stray byte makes all of a UTF-8 file read as another encoding, and no accented name would
/// match.
fn refuse_mixed_encodings(bytes: &[u8], text: &str) -> Result<()> {
    if let Err(error) = std::str::from_utf8(bytes)
        && pattern!("[ÃÅ][\u{a0}-\u{bf}]").is_match(text)
    {
        let line = memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count() + 1;
        bail!("line {line} is in another encoding than the rest. Save the file as UTF-8");
    }
    Ok(())
}

fn is_inactive(status: &str) -> bool {
    let status = words::fold(status);
    ["withdraw", "reject", "draft", "nosubmission"]
        .iter()
        .any(|word| status.contains(word))
}

/// An id as both file names and sheets can agree on it: `#007` and `7.0` are `7`.
pub fn plain_id(id: &str) -> String {
    let number = id
        .trim()
        .trim_start_matches(['#', '\''])
        .trim_end_matches(".0")
        .replace(',', "");
    number
        .parse::<u64>()
        .map_or_else(|_| id.trim().to_owned(), |number| number.to_string())
}
