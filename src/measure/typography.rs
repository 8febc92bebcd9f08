//! The type that a paper is set in.

use serde::{Deserialize, Serialize};

use crate::geometry::{Place, Rect};
use crate::layout::Furniture;
use crate::paper::{Exhibit, Paper, Part, Role};
use crate::pdf::{Font, ObjectId};
use crate::text::words;

/// How a style sets its sections' headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HeadingStyle {
    SmallCaps,
    /// "1. Introduction".
    Dotted,
    Plain,
}

/// A word, with the font that draws it.
pub struct FontUse<'a> {
    pub font: &'a Font,
    pub word: &'a str,
    pub place: Place,
    /// The included file that it is in.
    pub figure: Option<ObjectId>,
}

/// Full lines of the body in a row, in one size.
pub struct Stretch {
    pub size: f32,
    pub lines: usize,
    pub start: Place,
}

/// Whether the body's font is of a family, which may go by many names.
pub fn is_set_in(paper: &Paper, family: &str) -> bool {
    let aliases: &[&str] = match family {
        "Times" => &[
            "times",
            "nimbusrom",
            "termes",
            "tempora",
            "stix",
            "liberationserif",
            "tinos",
            "freeserif",
            "txr",
            "ptm",
        ],
        "Palatino" => &["palatino", "palladio", "pagella", "p052", "antiqua"],
        "Libertine" => &["libertinus"],
        "Computer Modern" => &["cmr", "sfrm", "lmroman", "cmuserif", "newcm", "ecrm"],
        _ => &[],
    };
    let font = words::fold(&paper.frame.font);
    font.contains(&words::fold(family)) || aliases.iter().any(|alias| font.contains(alias))
}

/// Judged by the first section's heading.
pub fn heading_style(paper: &Paper) -> Option<HeadingStyle> {
    /// The mean width of a letter, in ems, above which it is a small capital: in plain type,
    /// and in bold.
    const WIDE: f32 = 0.555;
    const WIDE_IN_BOLD: f32 = 0.575;
    let first = paper.sections.iter().find(|section| {
        section.level == 1 && section.part != Part::Abstract && !section.is_run_in
    })?;
    let line = first.block.of(&paper.sheets).first();
    let longest = line
        .words
        .iter()
        .filter(|word| line.word(word).chars().all(char::is_alphabetic))
        .max_by_key(|word| word.bytes.len())?;
    let width = longest.rect.width() / longest.size / longest.bytes.len() as f32;
    // Computer Modern's bold is as wide as other faces' capitals.
    let is_small_caps = if line.is_bold() {
        width > WIDE_IN_BOLD && !is_set_in(paper, "Computer Modern")
    } else {
        width > WIDE
    };
    if is_small_caps {
        return Some(HeadingStyle::SmallCaps);
    }
    let is_dotted = first
        .number
        .as_ref()
        .is_some_and(|number| line.text.starts_with(&format!("{number}.")));
    Some(if is_dotted {
        HeadingStyle::Dotted
    } else {
        HeadingStyle::Plain
    })
}

/// Every visible word whose font passes a test.
pub fn uses_of(paper: &Paper, is_wanted: impl Fn(&Font) -> bool) -> Vec<FontUse<'_>> {
    let mut uses = Vec::new();
    for sheet in paper
        .sheets
        .iter()
        .filter(|sheet| sheet.fonts.iter().any(|font| is_wanted(font)))
    {
        for line in sheet.lines().chain(&sheet.labels) {
            let figure = line
                .graphic
                .map(|index| sheet.graphics[usize::from(index)].object);
            let all = line.words.iter().map(|word| FontUse {
                font: &sheet.fonts[usize::from(word.font)],
                word: line.word(word),
                place: Place {
                    page: sheet.number,
                    rect: word.rect,
                },
                figure,
            });
            uses.extend(all.filter(|found| is_wanted(found.font)));
        }
    }
    uses
}

/// The appendix's pages on which plain prose runs across both columns.
pub fn appendix_pages_in_one_column(paper: &Paper) -> Vec<usize> {
    /// A caption or a boxed prompt has fewer such lines than this; a page of prose has more.
    const PAGE_OF_PROSE: usize = 15;
    let prose = paper
        .with_role(Role::Prose)
        .filter(|passage| passage.part == Part::Appendix);
    let is_wide_and_plain = |line: &crate::layout::Line| {
        line.is_prose()
            && (line.rect.width() - paper.frame.block().width()).abs() < crate::layout::SAME_EDGE
            && line.words.iter().all(|word| !word.style.math)
    };
    let pages: Vec<usize> = prose
        .flat_map(|passage| paper.lines_of(passage))
        .filter(|(_, line)| is_wide_and_plain(line))
        .map(|(block, _)| block.page())
        .collect();
    pages
        .chunk_by(|a, b| a == b)
        .filter(|same| same.len() >= PAGE_OF_PROSE)
        .map(|same| same[0])
        .collect()
}

pub fn body_stretches(paper: &Paper) -> Vec<Stretch> {
    /// In points.
    const FULL: f32 = 3.0;
    const SAME_SIZE: f32 = 0.1;
    let width = paper.frame.columns[0].width();
    let prose = paper
        .with_role(Role::Prose)
        .filter(|passage| passage.part == Part::Body);
    let full: Vec<_> = prose
        .flat_map(|passage| paper.lines_of(passage))
        .filter(|(_, line)| line.is_prose() && (line.rect.width() - width).abs() < FULL)
        .collect();
    let stretches = full.chunk_by(|a, b| (a.1.size - b.1.size).abs() < SAME_SIZE);
    stretches
        .map(|lines| {
            let (block, first) = lines[0];
            Stretch {
                size: first.size,
                lines: lines.len(),
                start: Place {
                    page: block.page(),
                    rect: block.of(&paper.sheets).rect,
                },
            }
        })
        .collect()
}

/// The size and box of each line of text in an exhibit, the smallest first.
pub fn type_sizes_in(paper: &Paper, exhibit: &Exhibit) -> Vec<(f32, Rect)> {
    let mut sizes: Vec<_> = paper
        .lines_in(exhibit)
        .map(|line| (line.size, line.rect))
        .collect();
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    sizes
}

/// Where the first page number stands, if most pages have their own. A publisher's count on from another paper's.
pub fn first_page_number(paper: &Paper) -> Option<Place> {
    let own_number = |sheet: &crate::layout::Sheet| {
        let number = sheet
            .furniture(Furniture::PageNumber)
            .find(|line| line.text.parse() == Ok(sheet.number))?;
        Some(Place {
            page: sheet.number,
            rect: number.rect,
        })
    };
    let numbers: Vec<Place> = paper.sheets.iter().filter_map(own_number).collect();
    numbers
        .first()
        .copied()
        .filter(|_| 2 * numbers.len() >= paper.page_count())
}
