//! The lines drawn in a table.

use std::ops::Range;

use crate::geometry::Rect;
use crate::pdf::Shape;

/// In points: a rule is no thicker, and the pieces of one rule lie no further apart.
const THIN: f32 = 2.0;
const BREAK: f32 = 4.0;

pub struct Ruling {
    /// From the top down.
    horizontal: Vec<Rect>,
    vertical: Vec<Rect>,
}

impl Ruling {
    pub fn within(shapes: &[Shape], area: Rect) -> Ruling {
        let inside = || {
            let ink = shapes.iter().filter(|shape| shape.is_ink());
            ink.filter(|shape| area.grown(1.0).holds_centre_of(shape.rect))
        };
        let rules = inside().filter(|shape| shape.is_horizontal_rule());
        let mut horizontal: Vec<Rect> = rules.map(|shape| shape.rect).collect();
        horizontal.sort_by(|a, b| a.top.total_cmp(&b.top));
        let is_upright = |rect: &Rect| rect.width() < THIN && rect.height() > BREAK;
        let boxes = inside().map(|shape| shape.rect);
        Ruling {
            horizontal,
            vertical: boxes.filter(is_upright).collect(),
        }
    }

    /// The tables that stand side by side in an area: no rule runs from one to the next.
    pub fn panels(&self, area: Rect) -> Vec<Rect> {
        let mut rules = self.horizontal.clone();
        rules.sort_by(|a, b| a.left.total_cmp(&b.left));
        let mut panels: Vec<Rect> = Vec::new();
        for rule in rules {
            match panels.last_mut() {
                Some(panel) if rule.left < panel.right + BREAK => *panel = panel.union(rule),
                _ => panels.push(rule),
            }
        }
        let is_framed = |panel: &Rect| panel.height() > BREAK;
        if panels.len() > 1 && panels.iter().all(is_framed) {
            panels
        } else {
            vec![area]
        }
    }

    fn at(&self, heights: Range<f32>) -> &[Rect] {
        let above = |height| self.horizontal.partition_point(|rule| rule.top < height);
        let first = above(heights.start);
        &self.horizontal[first..above(heights.end).max(first)]
    }

    /// Whether a rule passes over `x` between two heights.
    pub fn crosses(&self, x: f32, heights: Range<f32>) -> bool {
        let passes = |rule: &Rect| (rule.left - THIN..rule.right + THIN).contains(&x);
        self.at(heights).iter().any(passes)
    }

    /// Whether a rule runs across the whole table between two heights.
    pub fn spans(&self, panel: Rect, heights: Range<f32>) -> bool {
        const PROBES: u8 = 16;
        let probe = |at: u8| panel.left + panel.width() * (f32::from(at) + 0.5) / f32::from(PROBES);
        (0..PROBES).all(|at| self.crosses(probe(at), heights.clone()))
    }

    /// The short rule right under a head, which says how far it spans.
    pub fn underline(&self, head: Rect, table_width: f32) -> Option<Rect> {
        /// In points, and as a share of the table.
        const NEAR: f32 = 7.0;
        const SHORT: f32 = 0.95;
        let fits = |rule: &&Rect| {
            rule.grown(THIN).shared_width(head) >= head.width()
                && rule.width() < SHORT * table_width
        };
        let below = self.at(head.bottom - 1.0..head.bottom + NEAR);
        below.iter().find(fits).copied()
    }

    /// Whether an upright rule stands between two neighbours.
    pub fn parts(&self, left: Rect, right: Rect) -> bool {
        self.vertical.iter().any(|rule| {
            (left.right - 1.0..right.left + 1.0).contains(&rule.centre_x())
                && (rule.top..rule.bottom).contains(&right.centre_y())
                && rule.height() > right.height()
        })
    }

    /// The room between the upright rules on both sides of a head, if it stands in the middle of that.
    pub fn box_around(&self, head: Rect) -> Option<Rect> {
        let level = self
            .vertical
            .iter()
            .filter(|rule| (rule.top..rule.bottom).contains(&head.centre_y()));
        let edges = level.map(|rule| rule.centre_x());
        let left = edges.clone().filter(|&x| x < head.left).reduce(f32::max)?;
        let right = edges.filter(|&x| x > head.right).reduce(f32::min)?;
        let room = Rect {
            left,
            right,
            ..head
        };
        ((room.centre_x() - head.centre_x()).abs() < head.height()).then_some(room)
    }
}
