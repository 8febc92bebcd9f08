//! From an opened file to a paper. The `skeleton` (headings, captions, the front) is found by its
//! look, and `flow` then joins the text.

mod asides;
mod authors;
mod bibliography;
mod display;
mod float_part;
mod flow;
mod front;
mod paragraphs;
mod revisions;
mod skeleton;

pub(super) use front::names_supplement;

use rustc_hash::FxHashSet;

use super::{Paper, Passage, Role, exhibit};
use crate::layout::{self, Frame, Joiner, Sheet};
use crate::ocr;
use crate::pdf::{Outside, ReadError, Reader};
use crate::text::Lexicon;
use crate::unread::{Gap, UnreadKind};
use flow::Flow;
use skeleton::Skeleton;

/// How a file is to be read.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub lexicon: &'a Lexicon,
    pub threads: usize,
    /// `None` where nobody will ask for the text in images.
    pub ocr: Option<ocr::Setup<'a>>,
}

impl<'a> Options<'a> {
    pub fn text_only(lexicon: &'a Lexicon, threads: usize) -> Options<'a> {
        Options {
            lexicon,
            threads,
            ocr: None,
        }
    }
}

pub fn paper(name: &str, reader: &Reader, options: Options<'_>) -> Result<Paper, ReadError> {
    let Options {
        lexicon,
        threads,
        ocr,
    } = options;
    let (mut sheets, outside) = reader.everything(threads, Sheet::from_page)?;
    let frame = layout::arrange(&mut sheets);
    mark_displaced(&mut sheets, &outside);

    let joiner = Joiner::new(&sheets, lexicon);
    let skeleton = Skeleton::find(&sheets, &frame, &joiner);
    let authors = authors::find(&skeleton.front, &sheets, lexicon);
    let Flow {
        mut passages,
        sections,
        exhibits,
    } = flow::write(&sheets, &frame, &joiner, skeleton);
    display::mark(&mut passages, &sections, &sheets, lexicon);

    let mut asides = asides::all(&sheets, &outside, &joiner);
    let mut gaps = gaps(reader, &sheets, &passages, &outside);
    gaps.extend(outlined_figures(&sheets, &frame));
    let (removed, unread_revisions) = revisions::read(reader, &sheets, &outside, options);
    asides.extend(removed);
    gaps.extend(unread_revisions);
    if let Some(setup) = ocr {
        let (texts, unread_images) = ocr::read(reader, &sheets, setup, threads);
        asides.extend(
            texts
                .into_iter()
                .map(|text| asides::in_image(text, &sheets, lexicon)),
        );
        gaps.extend(unread_images);
    }

    Ok(Paper {
        name: name.to_owned(),
        bytes: reader.file_size(),
        frame,
        authors,
        sections,
        passages,
        exhibits,
        asides,
        gaps,
        sheets,
        outside,
    })
}

fn gaps(reader: &Reader, sheets: &[Sheet], passages: &[Passage], outside: &Outside) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for sheet in sheets {
        gaps.extend(
            sheet
                .unread
                .map(|reason| Gap::new(UnreadKind::Page, Some(sheet.number), reason)),
        );
    }
    let lost = reader.lost_pages();
    if lost > 0 {
        let reason = format!("{lost} of the pages that the file lists cannot be found");
        gaps.push(Gap::new(UnreadKind::Page, None, reason));
    }
    for labels in passages
        .iter()
        .filter(|passage| passage.role == Role::Float && exhibit::is_garbled(passage.all()))
    {
        let reason = "a figure's fonts do not say what their glyphs mean";
        gaps.push(Gap::new(UnreadKind::Image, labels.all().page(), reason));
    }
    gaps.extend(
        outside
            .unread
            .iter()
            .map(|(kind, reason)| Gap::new(*kind, None, reason)),
    );
    gaps
}

fn outlined_figures(sheets: &[Sheet], frame: &Frame) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for sheet in sheets {
        // An artifact's badges stand over the title.
        let is_badge = |graphic: usize| {
            sheet.number == 1 && sheet.graphics[graphic].rect.top < frame.block().top
        };
        let outlined = (0..sheet.graphics.len())
            .filter(|&graphic| !is_badge(graphic) && sheet.has_only_outlines(graphic));
        gaps.extend(outlined.map(|_| {
            Gap::new(
                UnreadKind::Image,
                Some(sheet.number),
                "a figure's letters seem to be drawn as outlines",
            )
        }));
    }
    gaps
}

/// A page that is blank, or the double of another, has lost its content if a page's worth of text
/// lies loose in the file.
fn mark_displaced(sheets: &mut [Sheet], outside: &Outside) {
    /// In bytes.
    const PAGE_OF_TEXT: usize = 200;
    if !outside
        .entries
        .iter()
        .any(|entry| entry.is_loose_content() && entry.value.len() > PAGE_OF_TEXT)
    {
        return;
    }
    let mut seen = FxHashSet::default();
    for sheet in sheets {
        let text: String = sheet.every_line().map(|line| line.text.as_str()).collect();
        let is_blank = text.is_empty() && sheet.images.is_empty();
        let is_double = text.len() > PAGE_OF_TEXT && !seen.insert(text);
        if is_blank || is_double {
            sheet
                .unread
                .get_or_insert("its own content seems to have come loose from it");
        }
    }
}
