//! A PDF file as a reader understands it: title, authors, sections, exhibits, references, and all
//! that the file says besides. `read` makes it whole, and nothing changes it afterwards.

pub mod exhibit;
mod outline;
mod passage;
pub mod read;
pub mod refer;
pub mod sameness;
mod section;
mod surface;
#[cfg(test)]
pub mod tests;

pub use crate::layout::ExhibitKind;
pub use exhibit::Exhibit;
pub use exhibit::float::Float;
pub use exhibit::shows::Shows;
pub use passage::{Passage, Role};
pub use section::{Part, Section, SectionKind};
pub use surface::{Aside, Source, Surface};

use crate::geometry::{Place, Rect};
use crate::layout::{Block, Frame, Line, Sheet};
use crate::pdf::{Entry, EntryKind, Image, ObjectId, Outside, Shape};
use crate::text::{Cue, Span};
use crate::unread::Gap;

/// A block's position in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockId {
    pub sheet: usize,
    pub index: usize,
}

impl BlockId {
    pub fn page(self) -> usize {
        self.sheet + 1
    }

    /// Whether it is where a paper's opening can be: a cover sheet may come first.
    fn is_on_opening_pages(self) -> bool {
        self.sheet < 2
    }

    pub fn of(self, sheets: &[Sheet]) -> &Block {
        &sheets[self.sheet].blocks[self.index]
    }

    pub fn all(sheets: &[Sheet]) -> impl Iterator<Item = (BlockId, &Block)> {
        sheets.iter().enumerate().flat_map(|(sheet, page)| {
            page.blocks
                .iter()
                .enumerate()
                .map(move |(index, block)| (BlockId { sheet, index }, block))
        })
    }

    pub fn is_just_before(self, next: BlockId) -> bool {
        self.sheet == next.sheet && self.index + 1 == next.index
    }
}

/// One PDF file as a reader would understand it.
pub struct Paper {
    /// The file's name, as the user gave it.
    pub name: String,
    pub bytes: usize,

    pub frame: Frame,

    /// Empty when the paper is anonymous.
    pub authors: Vec<String>,
    pub sections: Vec<Section>,
    /// All visible text of the pages, in reading order.
    pub passages: Vec<Passage>,
    pub exhibits: Vec<Exhibit>,
    /// All other text: running heads, hidden text, metadata, links and so on.
    pub asides: Vec<Aside>,
    pub gaps: Vec<Gap>,
    /// For `measure` and `numbers`. Rules ask those, and do not read the pages anew.
    pub sheets: Vec<Sheet>,
    outside: Outside,
}

impl Paper {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Passage> {
        self.passages
            .iter()
            .filter(move |passage| passage.role == role)
    }

    pub fn title(&self) -> Option<Span<'_>> {
        self.with_role(Role::Title).next().map(Passage::all)
    }

    /// What stands between the title and the abstract.
    pub fn author_block(&self) -> Vec<Span<'_>> {
        let top = |text: Span<'_>| text.place().map(|place| place.rect.top);
        let Some(title) = self.title().and_then(top) else {
            return Vec::new();
        };
        self.with_role(Role::Front)
            .map(Passage::all)
            .filter(|text| top(*text) > Some(title))
            .collect()
    }

    /// The name before the title's colon, if it is one word or two.
    pub fn system_name(&self) -> Option<Span<'_>> {
        let title = self.title()?;
        Some(title.part(0..title.as_str().find(':')?))
            .filter(|name| name.word_count() <= 2 && name.as_str().len() > 2)
    }

    /// Whether a text speaks of the authors or names their system.
    pub fn speaks_of_itself(&self, text: Span<'_>) -> bool {
        let name = self.system_name();
        text.has_any(&[Cue::FirstPerson, Cue::TheProposal])
            || name.is_some_and(|name| text.lower().contains(name.lower()))
    }

    pub fn abstract_paragraphs(&self) -> impl Iterator<Item = Span<'_>> {
        self.with_role(Role::Prose)
            .filter(|passage| passage.part == Part::Abstract)
            .map(Passage::all)
    }

    pub fn abstract_text(&self) -> String {
        self.abstract_paragraphs()
            .map(Span::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// What the authors wrote in sentences: paragraphs, headings, captions and footnotes, without
    /// the checklist.
    pub fn writing(&self) -> impl Iterator<Item = &Passage> {
        let written = |role| {
            matches!(
                role,
                Role::Prose | Role::Heading | Role::Caption | Role::Footnote
            )
        };
        self.passages.iter().filter(move |passage| {
            written(passage.role) && passage.part != Part::Checklist && !passage.is_display
        })
    }

    /// The writing that reviewers must read: the abstract and the main sections.
    pub fn main_text(&self) -> impl Iterator<Item = &Passage> {
        self.writing()
            .filter(|passage| matches!(passage.part, Part::Abstract | Part::Body))
    }

    /// The first match of a word list in the writing.
    pub fn mention(&self, cue: Cue) -> Option<Span<'_>> {
        self.writing().find_map(|passage| passage.all().find(cue))
    }

    pub fn section(&self, kind: SectionKind) -> Option<&Section> {
        self.sections.iter().find(|section| section.kind == kind)
    }

    /// A section's heading and passages, with those of its subsections.
    pub fn contents(&self, section: &Section) -> &[Passage] {
        &self.passages[section.passages.clone()]
    }

    pub fn heading(&self, section: &Section) -> Span<'_> {
        self.passages[section.passages.start].all()
    }

    /// The innermost section that a passage stands in.
    pub fn section_of(&self, passage: &Passage) -> Option<&Section> {
        passage.section.map(|index| &self.sections[index])
    }

    /// The top-level section that a passage stands in.
    pub fn top_section_of(&self, passage: &Passage) -> Option<&Section> {
        self.sections[..=passage.section?]
            .iter()
            .rfind(|section| section.level == 1)
    }

    /// The statement, or the "Limitations", that a passage stands in.
    pub fn statement_of(&self, passage: &Passage) -> Option<&Section> {
        let mut above = self.sections[..=passage.section?].iter().rev();
        let nearest = above.find(|section| {
            section.level == 1 || section.part == Part::Statement && section.kind.is_statement()
        })?;
        nearest.kind.is_statement().then_some(nearest)
    }

    pub fn lines_of<'a>(
        &'a self,
        passage: &'a Passage,
    ) -> impl Iterator<Item = (BlockId, &'a Line)> {
        passage
            .blocks
            .iter()
            .flat_map(|&id| id.of(&self.sheets).lines.iter().map(move |line| (id, line)))
    }

    pub fn first_page_of(&self, part: Part) -> Option<usize> {
        self.sections
            .iter()
            .find(|section| section.part == part)
            .map(|section| section.place.page)
    }

    /// Whether the file is supplementary material rather than a paper: it has no abstract, and
    /// opens as an appendix.
    pub fn is_supplement(&self) -> bool {
        /// It says so in one of its first blocks, or its first section starts by this page.
        const FIRST_BLOCKS: usize = 3;
        const LATEST_START: usize = 3;
        let opening = self
            .passages
            .iter()
            .filter(|passage| matches!(passage.role, Role::Title | Role::Front));
        let has_abstract = self.abstract_paragraphs().next().is_some();
        if opening
            .take(FIRST_BLOCKS)
            .any(|passage| read::names_supplement(passage.all()))
        {
            // A few lines under the title that list what follows are no abstract, unless they are
            // headed so.
            return !has_abstract || self.section(SectionKind::Abstract).is_none();
        }
        let first = self
            .sections
            .iter()
            .find(|section| section.level == 1 && section.part != Part::Checklist);
        !has_abstract
            && first.is_some_and(|section| {
                section.part == Part::Appendix && section.place.page <= LATEST_START
            })
    }

    /// Each page's number and box.
    pub fn pages(&self) -> impl Iterator<Item = Place> {
        self.sheets.iter().map(|sheet| Place {
            page: sheet.number,
            rect: sheet.rect,
        })
    }

    /// The pages before the title's: a publisher's cover sheet.
    pub fn cover_pages(&self) -> usize {
        self.title().and_then(Span::page).map_or(0, |page| page - 1)
    }

    pub fn page_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn sheet(&self, page: usize) -> &Sheet {
        &self.sheets[page - 1]
    }

    pub fn shapes_in(&self, exhibit: &Exhibit) -> impl Iterator<Item = &Shape> {
        let area = exhibit.area.unwrap_or(Rect::NOWHERE);
        self.sheet(exhibit.place.page)
            .shapes
            .iter()
            .filter(move |shape| area.holds_centre_of(shape.rect))
    }

    pub fn images_in<'a>(&'a self, exhibit: &'a Exhibit) -> impl Iterator<Item = &'a Image> {
        let page = exhibit.place.page;
        self.sheet(page)
            .images
            .iter()
            .filter(move |image| exhibit.holds(page, image.rect))
    }

    pub fn caption(&self, exhibit: &Exhibit) -> Span<'_> {
        self.passages[exhibit.caption].all()
    }

    /// The text inside an exhibit: a plot's labels, a table's cells.
    pub fn content(&self, exhibit: &Exhibit) -> Option<Span<'_>> {
        exhibit.content.map(|index| self.passages[index].all())
    }

    pub fn lines_in(&self, exhibit: &Exhibit) -> impl Iterator<Item = &Line> + Clone {
        exhibit::placement::lines_in(exhibit.area, exhibit.place, &self.sheets)
    }

    /// The figure or table at a place.
    pub fn exhibit_at(&self, place: Place) -> Option<&Exhibit> {
        let mut on_page = self
            .exhibits
            .iter()
            .filter(|exhibit| exhibit.place.page == place.page);
        on_page.find(|exhibit| exhibit.holds_centre_of(place.rect))
    }

    pub fn surfaces(&self) -> impl Iterator<Item = Surface<'_>> {
        self.passages
            .iter()
            .map(Surface::Passage)
            .chain(self.asides.iter().map(Surface::Aside))
    }

    pub fn asides_from(&self, source: Source) -> impl Iterator<Item = &Aside> {
        self.asides
            .iter()
            .filter(move |aside| aside.source == source)
    }

    /// Scripts, and actions that reach outside the file.
    pub fn active_content(&self) -> impl Iterator<Item = &Entry> {
        self.outside
            .entries
            .iter()
            .filter(|entry| entry.kind == EntryKind::Active)
    }

    /// The name of the file that a figure was included from, without its folders.
    pub fn source_file(&self, figure: ObjectId) -> Option<&str> {
        let path = self
            .outside
            .entries
            .iter()
            .find(|entry| entry.owner == Some(figure) && entry.key == Entry::FILE_NAME)?;
        path.value.rsplit(['/', '\\']).next()
    }
}
