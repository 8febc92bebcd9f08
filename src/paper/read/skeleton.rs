//! The parts of a paper that are known by their look and place, and with them each block's role.

use super::front::{self, Front};
use crate::geometry::Rect;
use crate::layout::{Block, Frame, Joiner, Line, Sheet};
use crate::paper::exhibit::caption::Start;
use crate::paper::exhibit::placement::{self, Placement};
use crate::paper::outline::{self, Heading};
use crate::paper::{BlockId, Part, Role};

pub struct Skeleton {
    pub headings: Vec<Heading>,
    /// The part of each heading.
    pub parts: Vec<Part>,
    pub placements: Vec<Placement>,
    pub front: Front,
}

impl Skeleton {
    pub fn find(sheets: &[Sheet], frame: &Frame, joiner: &Joiner<'_>) -> Skeleton {
        let headings = outline::find(sheets, frame, joiner);
        let parts = outline::parts(&headings);
        let placements = placement::find(sheets, frame, &headings);
        let front = front::find(sheets, frame, &headings, &parts, &placements);
        Skeleton {
            headings,
            parts,
            placements,
            front,
        }
    }

    /// The role of each block of each sheet.
    pub fn roles(&self, sheets: &[Sheet], frame: &Frame) -> Vec<Vec<Role>> {
        let mut roles: Vec<Vec<Role>> = sheets
            .iter()
            .map(|sheet| self.roles_by_look(sheet, frame))
            .collect();
        let mut set = |id: BlockId, role| roles[id.sheet][id.index] = role;
        for &id in &self.front.others {
            set(id, Role::Front);
        }
        for &id in &self.front.title {
            set(id, Role::Title);
        }
        for heading in &self.headings {
            set(
                heading.block,
                if heading.run_in.is_some() {
                    Role::Prose
                } else {
                    Role::Heading
                },
            );
        }
        for placement in &self.placements {
            if let Start::Block(id) = placement.caption.start {
                set(id, Role::Caption);
            }
        }
        roles
    }

    fn roles_by_look(&self, sheet: &Sheet, frame: &Frame) -> Vec<Role> {
        let floats: Vec<&Placement> = self
            .placements
            .iter()
            .filter(|placement| placement.place().page == sheet.number)
            .collect();
        let role_of = |block: &Block| {
            if floats
                .iter()
                .any(|float| block.lines.iter().all(|line| float.holds(sheet, line)))
            {
                return Role::Float;
            }
            if is_footnote(block, sheet, frame) {
                return Role::Footnote;
            }
            if block.lines.len() > 1 && block.lines.iter().all(Line::is_code) {
                Role::Code
            } else {
                Role::Prose
            }
        };
        sheet.blocks.iter().map(role_of).collect()
    }
}

/// Footnotes lie below this share of the page's height.
const HIGHEST_FOOTNOTE: f32 = 0.45;

fn is_small(block: &Block, frame: &Frame) -> bool {
    /// As a share of the body's size. Footnotes have 0.8 or 0.9.
    const SMALL: f32 = 0.95;
    block.size() < SMALL * frame.size
}

/// Small type low on the page with nothing but small type below it, which a rule, a mark or its
/// place sets off.
fn is_footnote(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// A footnote's box may reach this many points above its rule.
    const OVERLAP: f32 = 2.0;
    if !is_small(block, frame) || block.rect.top < HIGHEST_FOOTNOTE * sheet.rect.bottom {
        return false;
    }
    let is_all_small_below = |top: f32| {
        let is_below = |other: &&Block| {
            other.rect.top > top
                && other.rect.top < frame.block().bottom
                && other.rect.shared_width(block.rect) > 0.0
        };
        sheet
            .blocks
            .iter()
            .filter(is_below)
            .all(|other| is_small(other, frame))
    };
    let mut rules = sheet
        .own_rules()
        .filter(|&rule| is_footnote_rule(rule, sheet.extent(block.column), sheet));
    if rules
        .any(|rule| rule.top < block.rect.top + OVERLAP && is_all_small_below(rule.top - OVERLAP))
    {
        return true;
    }
    let has_mark = block.first().words[0].raised;
    (has_mark || is_notice(block, sheet, frame)) && is_all_small_below(block.rect.top)
}

/// A short rule from the column's left edge.
fn is_footnote_rule(rule: Rect, column: Rect, sheet: &Sheet) -> bool {
    /// In points.
    const SHORTEST: f32 = 20.0;
    const FLUSH: f32 = 3.0;
    /// As a share of the column. LaTeX's own takes 0.4.
    const LONGEST: f32 = 0.65;
    (SHORTEST..LONGEST * column.width()).contains(&rule.width())
        && (rule.left - column.left).abs() < FLUSH
        && rule.top > HIGHEST_FOOTNOTE * sheet.rect.bottom
}

/// What a style prints at the foot of the first page, with no mark and no rule.
fn is_notice(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// As a share of the page's height.
    const HIGHEST: f32 = 0.7;
    const MOST_LINES: usize = 11;
    let follows_text = || {
        sheet
            .blocks
            .iter()
            .any(|other| !is_small(other, frame) && other.rect.bottom < block.rect.top)
    };
    sheet.number == 1
        && block.rect.top > HIGHEST * sheet.rect.bottom
        && block.lines.len() <= MOST_LINES
        && follows_text()
}
