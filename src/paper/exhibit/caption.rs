//! Tells captions from lines of text that begin with "Figure 4.", by the style that the document
//! gives its captions.

use rustc_hash::FxHashMap;

use crate::geometry::Rect;
use crate::layout::{CaptionLabel, ExhibitKind, Frame, Line, Sheet};
use crate::paper::BlockId;

#[derive(Clone, Debug)]
pub struct Caption {
    pub kind: ExhibitKind,
    pub number: String,
    pub sheet: usize,
    pub start: Start,
    pub rect: Rect,
    style: LabelStyle,
    /// Whether all of its first line is bold, as no sentence is.
    is_all_bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Block(BlockId),
    /// An index into the sheet's labels: the caption of a sideways float.
    Rotated(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LabelStyle {
    half_points: u16,
    bold: bool,
    italic: bool,
    separator: Option<char>,
}

/// How surely a label opens a caption.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    Mention,
    Perhaps,
    Clear,
    /// Set apart from the text in the document's usual way.
    Usual,
}

pub fn find(sheets: &[Sheet], frame: &Frame) -> Vec<Caption> {
    let found = labelled_lines(sheets, frame);
    let usual =
        [ExhibitKind::Figure, ExhibitKind::Table].map(|kind| usual_style(kind, &found, frame));
    let likeness =
        |caption: &Caption| match caption.style.likeness(usual[caption.kind as usize], frame) {
            Likeness::Mention if caption.is_all_bold => Likeness::Perhaps,
            likeness => likeness,
        };
    let mut namesakes: FxHashMap<_, Vec<&Caption>> = FxHashMap::default();
    for caption in &found {
        namesakes
            .entry((caption.kind, &caption.number))
            .or_default()
            .push(caption);
    }
    // A supplement may count anew, so a clear label yields only to a better one on its own page.
    let yields = |caption: &Caption, rival: &Caption| {
        likeness(rival) > likeness(caption)
            && (likeness(caption) < Likeness::Clear || rival.sheet == caption.sheet)
    };
    let is_caption = |caption: &&Caption| {
        let rivals = &namesakes[&(caption.kind, &caption.number)];
        likeness(caption) > Likeness::Mention && !rivals.iter().any(|rival| yields(caption, rival))
    };
    found.iter().filter(is_caption).cloned().collect()
}

/// Every block and sideways line that opens with a label, but for plain ones in the middle of a
/// sentence.
fn labelled_lines(sheets: &[Sheet], frame: &Frame) -> Vec<Caption> {
    let mut found = Vec::new();
    for (id, block) in BlockId::all(sheets) {
        let Some(caption) =
            Caption::opened_by(block.first(), id.sheet, Start::Block(id), block.rect)
        else {
            continue;
        };
        if caption.style.is_emphasised() || !is_mid_sentence(id, sheets, frame) {
            found.push(caption);
        }
    }
    for (index, sheet) in sheets.iter().enumerate() {
        let sideways = sheet
            .labels
            .iter()
            .enumerate()
            .filter(|(_, line)| line.graphic.is_none());
        found.extend(sideways.filter_map(|(at, line)| {
            Caption::opened_by(line, index, Start::Rotated(at), line.rect)
        }));
    }
    found.sort_by_key(|caption| caption.sheet);
    found
}

/// Whether a block goes on from an open line just above it, in the same type.
fn is_mid_sentence(id: BlockId, sheets: &[Sheet], frame: &Frame) -> bool {
    /// The next line of a paragraph lies within this many leadings.
    const NEXT_LINE: f32 = 1.15;
    /// In points.
    const SAME_SIZE: f32 = 0.2;
    let Some(above) = sheets[id.sheet].blocks[..id.index].last() else {
        return false;
    };
    let block = id.of(sheets);
    let step = block.first().baseline - above.last().baseline;
    above.last().is_open()
        && (0.0..NEXT_LINE * frame.leading).contains(&step)
        && above.rect.shared_width(block.rect) > 0.0
        && (above.size() - block.size()).abs() < SAME_SIZE
}

impl Caption {
    fn opened_by(line: &Line, sheet: usize, start: Start, rect: Rect) -> Option<Caption> {
        let (label, lead) = (CaptionLabel::opening(&line.text)?, &line.words[0]);
        let style = LabelStyle {
            half_points: (lead.size * 2.0).round() as u16,
            bold: lead.style.bold,
            italic: lead.style.italic,
            separator: label.separator,
        };
        Some(Caption {
            kind: label.kind,
            number: label.number.to_owned(),
            sheet,
            start,
            rect,
            style,
            is_all_bold: line.is_bold() && line.words.len() > 2,
        })
    }
}

impl LabelStyle {
    fn is_emphasised(self) -> bool {
        self.bold || self.italic
    }

    fn has_own_type(self, frame: &Frame) -> bool {
        self.is_emphasised() || !frame.is_body_size(f32::from(self.half_points) / 2.0)
    }

    fn likeness(self, usual: Option<LabelStyle>, frame: &Frame) -> Likeness {
        if usual == Some(self) {
            return Likeness::Usual;
        }
        let has_usual_separator = usual.is_some_and(|usual| usual.separator == self.separator);
        let has_usual_bold =
            usual.is_some_and(|usual| usual.bold && usual.half_points == self.half_points);
        match self.separator {
            Some(':' | '|') => Likeness::Clear,
            Some(_) if self.has_own_type(frame) && has_usual_separator => Likeness::Clear,
            Some(_) if self.is_emphasised() => Likeness::Perhaps,
            // Typed by hand, a label may lack the usual stop.
            None if self.bold && (has_usual_separator || has_usual_bold) => Likeness::Perhaps,
            _ => Likeness::Mention,
        }
    }
}

/// Of the styles that set a label apart, the one that most labels share. Figures and tables vote
/// together.
fn usual_style(kind: ExhibitKind, found: &[Caption], frame: &Frame) -> Option<LabelStyle> {
    let mut sharing: FxHashMap<LabelStyle, usize> = FxHashMap::default();
    for caption in found {
        *sharing.entry(caption.style).or_default() += 1;
    }
    let styles = found
        .iter()
        .filter(|caption| caption.kind == kind)
        .map(|caption| caption.style);
    let set_apart = styles.filter(|style| style.separator.is_some() || style.has_own_type(frame));
    set_apart.max_by_key(|style| {
        (
            sharing[style],
            style.has_own_type(frame),
            style.separator == Some(':'),
        )
    })
}
