//! Gathers the blocks of one paragraph across columns, pages and floats.

use super::skeleton::Skeleton;
use crate::layout::{Block, Frame, Sheet};
use crate::paper::{BlockId, Part, Role};
use crate::text::pattern;

/// The blocks of a passage, before their text is joined. Never empty.
pub struct Gathered {
    pub role: Role,
    pub part: Part,
    pub section: Option<usize>,
    pub blocks: Vec<BlockId>,
}

/// In reading order, with the title and the rest of the front first.
pub fn all(sheets: &[Sheet], frame: &Frame, skeleton: &Skeleton) -> Vec<Gathered> {
    let mut all = front(skeleton);
    let roles = skeleton.roles(sheets, frame);
    let (mut section, mut part) = (None, opening_part(skeleton));
    // The index of the paragraph that the next block may continue.
    let mut open: Option<usize> = None;
    let mut abstract_size = None;
    for (id, block) in BlockId::all(sheets) {
        let role = roles[id.sheet][id.index];
        if let Ok(index) = skeleton
            .headings
            .binary_search_by_key(&id, |heading| heading.block)
        {
            (section, part, open) = (Some(index), skeleton.parts[index], None);
        }
        if role == Role::Prose
            && part == Part::Abstract
            && ends_abstract(block, *abstract_size.get_or_insert(block.size()))
        {
            // With no heading to open the body, it starts where the abstract ends.
            part = if skeleton.parts.contains(&Part::Body) {
                Part::Front
            } else {
                Part::Body
            };
            open = None;
        }
        let role = match role {
            Role::Title | Role::Front | Role::Float => continue,
            Role::Prose | Role::Code if part == Part::References => Role::Reference,
            role => role,
        };
        if let Some(index) = open
            && all[index].goes_on_with(role, id, sheets)
        {
            all[index].blocks.push(id);
            continue;
        }
        if matches!(role, Role::Prose | Role::Reference) {
            open = Some(all.len());
        }
        all.push(Gathered {
            role,
            part,
            section,
            blocks: vec![id],
        });
    }
    all
}

fn front(skeleton: &Skeleton) -> Vec<Gathered> {
    let in_front = |role, blocks| Gathered {
        role,
        part: Part::Front,
        section: None,
        blocks,
    };
    let title = (!skeleton.front.title.is_empty())
        .then(|| in_front(Role::Title, skeleton.front.title.clone()));
    let others = skeleton
        .front
        .others
        .iter()
        .map(|&id| in_front(Role::Front, vec![id]));
    title.into_iter().chain(others).collect()
}

/// The part of the text before the first heading.
fn opening_part(skeleton: &Skeleton) -> Part {
    let Some(first) = skeleton.headings.first() else {
        return Part::Body;
    };
    let has_headless_abstract = skeleton.parts[0] == Part::Body
        && first.block.is_on_opening_pages()
        && !skeleton.front.title.is_empty();
    if has_headless_abstract {
        Part::Abstract
    } else {
        Part::Front
    }
}

fn ends_abstract(block: &Block, abstract_size: f32) -> bool {
    /// A body's type is this many points larger than a small abstract's, at the least.
    const LARGER: f32 = 0.6;
    let keywords = pattern!(concat!(
        "^(?i:key ?words|index terms|ccs concepts|",
        "additional key words|acm reference format)"
    ));
    keywords.is_match(&block.first().text)
        || block.size() > abstract_size + LARGER && block.lines.len() > 1
}

impl Gathered {
    fn goes_on_with(&self, role: Role, next: BlockId, sheets: &[Sheet]) -> bool {
        match role {
            // The bibliography is gathered whole, and then split into entries.
            Role::Reference => true,
            Role::Prose => continues(self.blocks[self.blocks.len() - 1], next, sheets),
            _ => false,
        }
    }
}

/// Whether a block of prose goes on with the sentence of an earlier one.
fn continues(earlier: BlockId, later: BlockId, sheets: &[Sheet]) -> bool {
    /// In points.
    const SAME_SIZE: f32 = 0.4;
    const FULL: f32 = 3.0;
    let (above, below) = (earlier.of(sheets), later.of(sheets));
    let (last, next) = (above.last(), below.first());
    if splits_link(&last.text, &next.text) {
        return true;
    }
    if (last.size - next.size).abs() >= SAME_SIZE || ends_sentence(&last.text) {
        return false;
    }
    if next.text.starts_with(char::is_lowercase) {
        return true;
    }
    // A capital opens a new paragraph, unless a page, a column or a float broke a full line off
    // from it.
    let was_broken_off = later.sheet != earlier.sheet
        || later.index > earlier.index + 1
        || below.rect.top < above.rect.top;
    let is_full = last.rect.right > sheets[earlier.sheet].extent(above.column).right - FULL;
    was_broken_off && is_full && !next.words[0].style.bold
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['”', ')'])
        .ends_with(['.', '?', '!', ':'])
        && !line.ends_with("al.")
}

fn splits_link(last: &str, next: &str) -> bool {
    let (before, after) = (
        last.rsplit(' ').next().unwrap_or_default(),
        next.split(' ').next().unwrap_or_default(),
    );
    before.contains("://") && after.starts_with(char::is_lowercase) && after.contains('/')
}
