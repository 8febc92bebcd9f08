//! Text in screenshots. The recogniser is handed in, since the library starts no processes.
//!
//! It is slow, so it gets only the `rows` of text that could give somebody away, as one `strip` for
//! each image.

mod rows;
mod strip;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::layout::Sheet;
use crate::parallel;
use crate::pdf::{Grey, Image, Reader};
use crate::text::pattern;
use crate::unread::{Cause, Gap, UnreadKind};

/// Reads the text in an image.
///
/// deskcheck finds the rows of text in each image, and prepares them: dark on light, one under the
/// other, at a size that a recogniser likes.
pub trait Ocr: Sync {
    /// The text in a greyscale image given as a binary PGM file, or why it could not be read.
    fn read(&self, pgm: &[u8]) -> Result<String, String>;

    /// The same for all the images of a file, in order. A recogniser that is slow to start does
    /// them in one go.
    fn read_all(&self, pgms: &[&[u8]]) -> Vec<Result<String, String>> {
        pgms.iter().map(|pgm| self.read(pgm)).collect()
    }

    /// What [`Ocr::remember`] was told of an image, which then need not even be decoded.
    fn recall(&self, _image: u64) -> Option<Reading> {
        None
    }

    /// Offers what came of the image with this hash.
    fn remember(&self, _image: u64, _reading: &Reading) {}
}

/// What came of one image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reading {
    /// Its text, which may be none.
    Text(String),
    /// It was passed over, since it has only a plot's short labels.
    OnlyLabels,
    /// Why it could not be read.
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// The recogniser, or why there is none.
    pub recogniser: Result<&'a dyn Ocr, &'a str>,
    /// Whether even an image with only short labels is read.
    pub is_thorough: bool,
}

pub struct ImageText<'a> {
    pub page: usize,
    pub image: &'a Image,
    pub text: String,
}

/// An image with fewer pixels across or down holds no line of text.
const LEAST_PIXELS: (u32, u32) = (150, 14);
/// An image placed narrower than this, in points, is an icon or a sample in a grid.
const LEAST_WIDTH: f32 = 40.0;
/// With so many pixels across, a reader can zoom into it all the same.
const ZOOMABLE: u32 = 600;
/// Images are shrunk to no fewer pixels than this on their longer side, which keeps printed text
/// legible.
const LONGEST_SIDE: u32 = 1200;
/// In letters. A plot's ticks and legend are shorter than a prompt, a path or an address. Once an
/// image has such a row, its shorter ones are read too.
const TELLING_ROW: u32 = 12;
const SHORTEST_ROW: u32 = 4;
/// A screenshot has so many rows of so many letters, or little else. A plot has a title or two, among
/// many short labels.
const SCREENSHOT_LINES: usize = 4;
const LINE_OF_TEXT: u32 = 28;
/// The recogniser takes no taller strip.
const MOST_ROWS: usize = 500;

enum Prepared {
    Known(Reading),
    /// A strip of its rows, as a PGM file.
    ToRead {
        pgm: Vec<u8>,
        is_screenshot: bool,
    },
}

/// An image on its page.
#[derive(Clone, Copy)]
struct Placed<'a> {
    page: usize,
    image: &'a Image,
    /// Whether the paper cannot pass with it unread.
    must_be_read: bool,
}

/// The text in a file's images, and the images that were not read.
pub fn read<'a>(
    reader: &Reader,
    sheets: &'a [Sheet],
    setup: Setup<'_>,
    threads: usize,
) -> (Vec<ImageText<'a>>, Vec<Gap>) {
    let images = legible_images(sheets);
    let readings = match setup.recogniser {
        Ok(ocr) => recognise(reader, images, ocr, setup.is_thorough, threads),
        Err(reason) => {
            let unread = |placed| (placed, Reading::Failed(reason.to_owned()));
            images.into_iter().map(unread).collect()
        }
    };

    let (mut texts, mut gaps) = (Vec::new(), Vec::new());
    for (
        Placed {
            page,
            image,
            must_be_read,
        },
        reading,
    ) in readings
    {
        let gap = |cause| Gap {
            kind: UnreadKind::Image,
            page: Some(page),
            cause,
        };
        match reading {
            Reading::Text(text) if text.trim().is_empty() => {}
            Reading::Text(text) => texts.push(ImageText {
                page,
                image,
                text: mended(&text),
            }),
            Reading::OnlyLabels => gaps.push(gap(Cause::OnlyLabels)),
            Reading::Failed(reason) if must_be_read => gaps.push(gap(Cause::Screenshot(reason))),
            Reading::Failed(reason) => gaps.push(gap(Cause::Fault(reason))),
        }
    }
    (texts, gaps)
}

/// The distinct images that are large enough to hold text.
fn legible_images(sheets: &[Sheet]) -> Vec<Placed<'_>> {
    let is_large = |image: &Image| {
        image.pixels.0 >= LEAST_PIXELS.0
            && image.pixels.1 >= LEAST_PIXELS.1
            && (image.full.width() >= LEAST_WIDTH || image.pixels.0 >= ZOOMABLE)
    };
    let all = sheets.iter().flat_map(|sheet| {
        let page = sheet.number;
        sheet.images.iter().map(move |image| Placed {
            page,
            image,
            must_be_read: false,
        })
    });
    let mut seen = FxHashSet::default();
    all.filter(|placed| is_large(placed.image) && seen.insert(placed.image.id))
        .collect()
}

/// Images with the same bytes are read once.
fn recognise<'a>(
    reader: &Reader,
    images: Vec<Placed<'a>>,
    ocr: &dyn Ocr,
    is_thorough: bool,
    threads: usize,
) -> Vec<(Placed<'a>, Reading)> {
    let key_of = |image: &Image| Some(reader.image_fingerprint(image.id)? ^ u64::from(is_thorough));
    let mut seen = FxHashSet::default();
    let keyed = images
        .into_iter()
        .map(|placed| (placed, key_of(placed.image)));
    let distinct: Vec<_> = keyed
        .filter(|(_, key)| key.is_none_or(|key| seen.insert(key)))
        .collect();

    let recall_or_prepare = |(): &mut (), index: usize| {
        let (Placed { page, image, .. }, key) = distinct[index];
        if let Some(known) = key.and_then(|key| ocr.recall(key)) {
            return Prepared::Known(known);
        }
        let prepared = reader.with_image(page, image, LONGEST_SIDE, |grey| {
            prepare(&grey, is_thorough)
        });
        let prepared =
            prepared.unwrap_or_else(|| skipped("it cannot be decoded, or is too large to"));
        if let (Prepared::Known(known), Some(key)) = (&prepared, key) {
            ocr.remember(key, known);
        }
        prepared
    };
    let prepared = parallel::map(distinct.len(), threads, || (), recall_or_prepare);

    let strips: Vec<&[u8]> = prepared.iter().filter_map(Prepared::strip).collect();
    let mut answers = if strips.is_empty() {
        Vec::new()
    } else {
        ocr.read_all(&strips)
    }
    .into_iter();
    let mut next_answer = |key: Option<u64>| match answers.next() {
        Some(Ok(text)) => {
            let reading = Reading::Text(text);
            key.inspect(|&key| ocr.remember(key, &reading));
            reading
        }
        // It is not remembered, since a recogniser that failed may work the next time.
        Some(Err(reason)) => Reading::Failed(reason),
        None => Reading::Failed("the recogniser gave no answer".into()),
    };
    let settle = |((placed, key), prepared)| match prepared {
        Prepared::Known(known) => (placed, known),
        Prepared::ToRead { is_screenshot, .. } => (
            Placed {
                must_be_read: is_screenshot || is_thorough,
                ..placed
            },
            next_answer(key),
        ),
    };
    distinct.into_iter().zip(prepared).map(settle).collect()
}

impl Prepared {
    fn strip(&self) -> Option<&[u8]> {
        match self {
            Prepared::ToRead { pgm, .. } => Some(pgm),
            Prepared::Known(_) => None,
        }
    }
}

fn skipped(reason: &str) -> Prepared {
    Prepared::Known(Reading::Failed(reason.to_owned()))
}

fn prepare(image: &Grey, is_thorough: bool) -> Prepared {
    let mut rows = rows::find(image).unwrap_or_default();
    rows.retain(|row| row.letters() >= SHORTEST_ROW);
    let lettered = || rows.iter().filter(|row| row.is_lettered);
    let long_rows = lettered()
        .filter(|row| row.letters() >= LINE_OF_TEXT)
        .count();
    let is_screenshot =
        long_rows >= SCREENSHOT_LINES || long_rows > 0 && 2 * long_rows >= rows.len();
    if !is_thorough && !is_screenshot {
        rows.retain(|row| row.is_lettered);
    }
    if rows.is_empty() {
        return Prepared::Known(Reading::Text(String::new()));
    }
    if !is_thorough && rows.iter().all(|row| row.letters() < TELLING_ROW) {
        return Prepared::Known(Reading::OnlyLabels);
    }
    if rows.len() > MOST_ROWS {
        return skipped("it has too many rows of text");
    }
    Prepared::ToRead {
        pgm: strip::of(image, rows.iter().map(|row| row.patch)),
        is_screenshot,
    }
}

/// Closes the spaces that the recogniser puts inside addresses and paths.
fn mended(text: &str) -> String {
    let text = pattern!(r"(\w) ?([@/]) ?(\w)").replace_all(text, "$1$2$3");
    pattern!(r"(\w)(?: \. ?|\. )(com|org|edu|net|io|ai|ac|internal|local|corp)\b")
        .replace_all(&text, "$1.$2")
        .into_owned()
}
