//! Text that the authors show, and do not say: prompts, outputs, dialogues, listings and algorithms.

use crate::geometry::Rect;
use crate::layout::{Block, Sheet};
use crate::paper::{Part, Passage, Role, Section};
use crate::text::{Cue, Lexicon, Text};

pub fn mark(passages: &mut [Passage], sections: &[Section], sheets: &[Sheet], lexicon: &Lexicon) {
    let shows_samples: Vec<bool> = sections
        .iter()
        .map(|section| {
            section.part == Part::Appendix
                && Text::unplaced(&section.title, lexicon).has(Cue::SampleHeading)
        })
        .collect();
    for passage in passages {
        passage.is_display = match (passage.role, passage.blocks.first()) {
            (Role::Code | Role::Float, _) => true,
            // An abstract, or a link under the title, may stand in a box too.
            (Role::Prose, Some(first)) if first.sheet > 0 => {
                let is_sample = passage
                    .section
                    .is_some_and(|section| shows_samples[section])
                    && !passage.all().has_any(&[Cue::We, Cue::Our, Cue::ThisWork]);
                is_sample || is_boxed(first.of(sheets), &sheets[first.sheet])
            }
            _ => false,
        };
    }
}

/// On a shaded ground, in a frame, or between two upright rules.
fn is_boxed(block: &Block, sheet: &Sheet) -> bool {
    /// In points: a rule is no thicker, and text stands no further from its frame.
    const RULE: f32 = 3.0;
    const PADDING: f32 = 40.0;
    /// A larger share of the page is the page's own ground.
    const GROUND: f32 = 0.85;
    let line = block.first().rect;
    let drawn = sheet
        .shapes
        .iter()
        .filter(|shape| shape.graphic.is_none() && shape.is_ink());
    let level = drawn
        .map(|shape| shape.rect)
        .filter(|rect| rect.top <= line.centre_y() && rect.bottom >= line.centre_y());
    let column = sheet.extent(block.column);
    // A highlighted phrase has a ground too, but one no wider than its words.
    let is_ground = |rect: Rect| {
        rect.left < block.rect.left
            && rect.right > block.rect.right
            && rect.width() > column.width() / 2.0
            && rect.area() < GROUND * sheet.rect.area()
    };
    let is_rule_at = |rect: Rect, edge: f32| {
        rect.width() < RULE
            && rect.shared_width(block.rect) < 0.0
            && (rect.left - edge).abs() < PADDING
    };
    level.clone().any(is_ground)
        || [column.left, column.right]
            .iter()
            .all(|&edge| level.clone().any(|rect| is_rule_at(rect, edge)))
}
