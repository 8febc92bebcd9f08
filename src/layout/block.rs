//! Lines that stand together.

use super::Line;
use crate::geometry::Rect;

/// In the order in which one band of a page is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    /// The only column, or both.
    Whole,
    Left,
    Right,
}

/// Never empty.
#[derive(Debug)]
pub struct Block {
    pub lines: Vec<Line>,
    pub rect: Rect,
    pub column: Column,
}

impl Block {
    pub fn first(&self) -> &Line {
        &self.lines[0]
    }

    pub fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    pub fn size(&self) -> f32 {
        self.first().size
    }
}
