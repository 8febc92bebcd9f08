//! What the HTML report shows of the paper itself: its pages, and the space that its sections take.

use std::collections::BTreeMap;

use base64::Engine;
use jpeg_encoder::{ColorType, Encoder};
use serde::{Deserialize, Serialize};

use super::{Finding, numbers, thumbnail};
use crate::measure::length;
use crate::paper::{Paper, Part};
use crate::pdf::{Picture, Purpose, Reader};

/// Pixels to the point: sharp enough to read, less so when many pages have marks, and a thumbnail.
const SHARP: f32 = 1.4;
const PLAIN: f32 = 1.15;
const THUMBNAIL: f32 = 0.19;
/// Up to this many marked pages are drawn sharp, and no more than this many are drawn at all.
const FEW_PAGES: usize = 7;
const MOST_PAGES: usize = 60;
const JPEG_QUALITY: u8 = 50;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scenery {
    pub pages: Vec<PageView>,
    pub sections: Vec<SectionLength>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<numbers::Source>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PageView {
    pub file: String,
    pub number: usize,
    pub size: [f32; 2],
    pub part: Part,
    /// A JPEG file in base64.
    pub picture: Option<String>,
    /// Whether the picture is large enough to read.
    pub is_large: bool,
    /// Whether a figure was too heavy to draw.
    #[serde(default)]
    pub is_partial: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SectionLength {
    pub title: String,
    pub part: Part,
    pub pages: f32,
}

impl PageView {
    pub fn shows(&self, finding: &Finding) -> bool {
        finding.page == Some(self.number) && finding.document() == self.file
    }
}

impl Scenery {
    /// `files` are the paper, then its appendix.
    pub fn new(
        files: &[(&Paper, &Reader)],
        marked: &[&Finding],
        has_thumbnails: bool,
        threads: usize,
    ) -> Scenery {
        let marked = pages_of(marked);
        let mut pages = Vec::new();
        for (index, &(paper, reader)) in files.iter().enumerate() {
            let is_marked = |number| marked.contains(&(paper.name.clone(), number));
            let large = if marked.len() <= FEW_PAGES {
                SHARP
            } else {
                PLAIN
            };
            let scale_of = |number| {
                let thumbnail = (has_thumbnails && number <= MOST_PAGES).then_some(THUMBNAIL);
                is_marked(number).then_some(large).or(thumbnail)
            };
            let mut pictures = pictures(paper, reader, scale_of, threads);
            for (sheet, part) in paper.pages().zip(length::part_of_each_page(paper)) {
                let picture = pictures.remove(&sheet.page).flatten();
                let is_appended = index > 0 && part != Part::References;
                pages.push(PageView {
                    file: paper.name.clone(),
                    number: sheet.page,
                    size: [sheet.rect.width(), sheet.rect.height()],
                    part: if is_appended { Part::Appendix } else { part },
                    is_large: is_marked(sheet.page) && picture.is_some(),
                    is_partial: reader.is_drawn_in_part(sheet.page),
                    picture,
                });
            }
        }
        let papers: Vec<&Paper> = files.iter().map(|(paper, _)| *paper).collect();
        Scenery {
            numbers: if has_thumbnails {
                numbers::sources(&papers)
            } else {
                Vec::new()
            },
            pages,
            sections: files
                .first()
                .map_or(Vec::new(), |(paper, _)| section_lengths(paper)),
        }
    }
}

/// By page, for those that have a scale.
fn pictures(
    paper: &Paper,
    reader: &Reader,
    scale_of: impl Fn(usize) -> Option<f32>,
    threads: usize,
) -> BTreeMap<usize, Option<String>> {
    let (mut pictures, mut to_draw) = (BTreeMap::new(), Vec::new());
    for sheet in &paper.sheets {
        let Some(scale) = scale_of(sheet.number) else {
            continue;
        };
        match (scale == THUMBNAIL)
            .then(|| thumbnail::of_text(sheet, scale))
            .flatten()
        {
            Some(picture) => _ = pictures.insert(sheet.number, jpeg(picture)),
            None => to_draw.push((sheet.number, scale)),
        }
    }
    let drawn = reader.pictures(&to_draw, Purpose::Showing, threads, jpeg);
    pictures.extend(
        to_draw
            .iter()
            .zip(drawn)
            .map(|((page, _), picture)| (*page, picture.flatten())),
    );
    pictures
}

fn jpeg(picture: Picture) -> Option<String> {
    let (width, height) = (
        picture.width().try_into().ok()?,
        picture.height().try_into().ok()?,
    );
    // Many pages have no colour, and then a third of the samples will do.
    let (pixels, _) = picture.as_chunks::<3>();
    let (samples, kind) = if pixels
        .iter()
        .all(|[red, green, blue]| red == green && green == blue)
    {
        (
            pixels.iter().map(|[grey, ..]| *grey).collect(),
            ColorType::Luma,
        )
    } else {
        (picture.into_raw(), ColorType::Rgb)
    };
    let mut bytes = Vec::new();
    Encoder::new(&mut bytes, JPEG_QUALITY)
        .encode(&samples, width, height, kind)
        .ok()?;
    Some(base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// Of each rule's findings, the first few. Drawing takes most of a report's time, and further places look much the same.
pub fn first_of_each<'a>(
    findings: impl Iterator<Item = &'a Finding>,
    most: usize,
) -> Vec<&'a Finding> {
    let findings: Vec<&Finding> = findings.filter(|finding| finding.page.is_some()).collect();
    let of_rules = findings.chunk_by(|a, b| a.rule == b.rule);
    of_rules
        .flat_map(|same| same.iter().take(most))
        .copied()
        .collect()
}

/// The files and pages that are drawn large, those with the worst findings first.
fn pages_of(findings: &[&Finding]) -> Vec<(String, usize)> {
    let mut marked = Vec::new();
    for page in findings
        .iter()
        .filter_map(|finding| Some((finding.document(), finding.page?)))
    {
        if marked.len() < MOST_PAGES && !marked.contains(&page) {
            marked.push(page);
        }
    }
    marked
}

fn section_lengths(paper: &Paper) -> Vec<SectionLength> {
    let lengths = length::of_sections(paper).into_iter();
    let shown =
        lengths.filter(|(section, _)| !matches!(section.part, Part::Appendix | Part::Checklist));
    shown
        .map(|(section, pages)| SectionLength {
            title: paper.heading(section).as_str().to_owned(),
            part: section.part,
            pages,
        })
        .collect()
}
