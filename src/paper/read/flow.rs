//! Gathered blocks to passages, and with them the finished sections and exhibits.

use rustc_hash::FxHashMap;

use super::bibliography;
use super::float_part::Drift;
use super::paragraphs::{self, Gathered};
use super::skeleton::Skeleton;
use crate::layout::{Frame, Joiner, Line, Sheet};
use crate::paper::exhibit::caption::Start;
use crate::paper::exhibit::placement::{self, Placement};
use crate::paper::outline::Heading;
use crate::paper::{BlockId, Exhibit, Part, Passage, Role, Section};
use crate::text::Text;

pub struct Flow {
    pub passages: Vec<Passage>,
    pub sections: Vec<Section>,
    pub exhibits: Vec<Exhibit>,
}

pub fn write(sheets: &[Sheet], frame: &Frame, joiner: &Joiner<'_>, skeleton: Skeleton) -> Flow {
    let mut writer = Writer {
        sheets,
        joiner,
        skeleton: &skeleton,
        passages: Vec::new(),
        section_starts: Vec::new(),
        captions: FxHashMap::default(),
    };
    for gathered in paragraphs::all(sheets, frame, &skeleton) {
        writer.write(gathered);
    }
    let in_flow = writer.passages.len();
    writer.write_loose_text();
    let Writer {
        passages,
        section_starts,
        captions,
        ..
    } = writer;
    let Skeleton {
        headings,
        parts,
        placements,
        ..
    } = skeleton;

    let ends: Vec<usize> = (0..headings.len())
        .map(|index| closing(&headings, index).map_or(in_flow, |next| section_starts[next]))
        .collect();
    let section = |(index, heading): (usize, Heading)| {
        heading.into_section(parts[index], section_starts[index]..ends[index])
    };
    let sections: Vec<Section> = headings.into_iter().enumerate().map(section).collect();

    let drift = Drift::new(&placements, &sections, &passages);
    let part_of = |(index, placement): (usize, &Placement)| {
        let &(caption, _) = captions.get(&index)?;
        Some(drift.part_of(placement, passages[caption].part))
    };
    let exhibit_parts: Vec<Option<Part>> = placements.iter().enumerate().map(part_of).collect();
    let exhibit = |(index, placement): (usize, Placement)| {
        let &(caption, content) = captions.get(&index)?;
        Some(Exhibit::new(
            placement,
            exhibit_parts[index]?,
            caption,
            content,
        ))
    };
    let exhibits = placements
        .into_iter()
        .enumerate()
        .filter_map(exhibit)
        .collect();
    Flow {
        passages,
        sections,
        exhibits,
    }
}

/// The index of the heading that ends a section. Any heading ends one below a subsection.
fn closing(headings: &[Heading], index: usize) -> Option<usize> {
    let level = headings[index].level;
    (index + 1..headings.len()).find(|&next| headings[next].level <= level || level > 2)
}

struct Writer<'a> {
    sheets: &'a [Sheet],
    joiner: &'a Joiner<'a>,
    skeleton: &'a Skeleton,
    passages: Vec<Passage>,
    /// For each heading, the index of its passage.
    section_starts: Vec<usize>,
    /// By the index of a placement: those of its caption and its content.
    captions: FxHashMap<usize, (usize, Option<usize>)>,
}

impl Writer<'_> {
    fn write(&mut self, gathered: Gathered) {
        let Gathered {
            role,
            part,
            section,
            blocks,
        } = gathered;
        let (sheets, joiner, first) = (self.sheets, self.joiner, blocks[0]);
        let lines: Vec<(usize, &Line)> = blocks
            .iter()
            .flat_map(|id| id.of(sheets).lines.iter().map(|line| (id.page(), line)))
            .collect();
        let passage = |role, text: Text, blocks: Vec<BlockId>| Passage {
            role,
            part,
            section,
            text,
            blocks,
            is_display: false,
        };
        let heading = section
            .map(|index| &self.skeleton.headings[index])
            .filter(|heading| heading.block == first);
        if heading.is_some() {
            self.section_starts.push(self.passages.len());
        }
        match (role, heading.and_then(|heading| heading.run_in)) {
            (Role::Reference, _) => {
                for entry in bibliography::entries(&blocks, sheets) {
                    self.add(passage(role, joiner.paragraph(entry), Vec::new()));
                }
            }
            (_, Some(words)) => {
                let (title, rest) = lines[0].1.split_at(words);
                let prose = rest
                    .iter()
                    .map(|rest| (first.page(), rest))
                    .chain(lines[1..].iter().copied());
                self.add(passage(
                    Role::Heading,
                    joiner.paragraph([(first.page(), &title)]),
                    Vec::new(),
                ));
                self.add(passage(Role::Prose, joiner.paragraph(prose), blocks));
            }
            (Role::Code | Role::Front, _) => {
                self.add(passage(role, joiner.list(lines), blocks));
            }
            (Role::Caption, _) => {
                let caption = self.add(passage(role, joiner.paragraph(lines), blocks));
                let Some(index) = self
                    .skeleton
                    .placements
                    .iter()
                    .position(|placement| placement.caption.start == Start::Block(first))
                else {
                    return;
                };
                let content = self
                    .content_of(&self.skeleton.placements[index])
                    .map(|text| self.add(passage(Role::Float, text, Vec::new())));
                self.captions.insert(index, (caption, content));
            }
            _ => {
                self.add(passage(role, joiner.paragraph(lines), blocks));
            }
        }
    }

    /// Returns its index.
    fn add(&mut self, passage: Passage) -> usize {
        self.passages.push(passage);
        self.passages.len() - 1
    }

    fn content_of(&self, placement: &Placement) -> Option<Text> {
        let place = placement.place();
        let lines: Vec<_> = placement::lines_in(placement.area, place, self.sheets)
            .map(|line| (place.page, line))
            .collect();
        (!lines.is_empty()).then(|| self.joiner.list(lines))
    }

    /// Adds the text of figures that have no caption, and sideways floats, so that no visible text
    /// is left out.
    fn write_loose_text(&mut self) {
        let starts: Vec<(usize, Part)> = self
            .passages
            .iter()
            .filter_map(|passage| Some((passage.blocks.first()?.page(), passage.part)))
            .collect();
        for sheet in self.sheets {
            let reached =
                starts[..starts.partition_point(|(page, _)| *page <= sheet.number)].last();
            let part = reached.map_or(Part::Body, |(_, part)| *part);
            let passage = |role, text| Passage {
                role,
                part,
                section: None,
                text,
                blocks: Vec::new(),
                is_display: false,
            };
            let placements: Vec<(usize, &Placement)> = self
                .skeleton
                .placements
                .iter()
                .enumerate()
                .filter(|(_, placement)| placement.place().page == sheet.number)
                .collect();
            let is_loose = |line: &&Line| {
                !placements
                    .iter()
                    .any(|(_, placement)| placement.holds(sheet, line))
            };
            let loose: Vec<_> = sheet
                .labels
                .iter()
                .filter(is_loose)
                .map(|line| (sheet.number, line))
                .collect();
            if !loose.is_empty() {
                self.add(passage(Role::Float, self.joiner.list(loose)));
            }
            for (index, placement) in placements {
                let Start::Rotated(first) = placement.caption.start else {
                    continue;
                };
                let lines = sideways_caption(&sheet.labels[first..])
                    .iter()
                    .map(|line| (sheet.number, line));
                let caption = self.add(passage(Role::Caption, self.joiner.paragraph(lines)));
                self.captions.insert(index, (caption, None));
            }
        }
    }
}

/// The lines of a sideways caption that starts with the first of `lines`.
fn sideways_caption(lines: &[Line]) -> &[Line] {
    const MOST_LINES: usize = 8;
    /// A line of a caption is longer than this many ems, and a cell is not.
    const LONG: f32 = 10.0;
    let goes_on = |pair: &&[Line]| {
        !pair[0].text.ends_with('.')
            && pair[1].angle == lines[0].angle
            && pair[1].rect.height() > LONG * pair[1].size
    };
    &lines[..=lines
        .windows(2)
        .take(MOST_LINES - 1)
        .take_while(goes_on)
        .count()]
}
