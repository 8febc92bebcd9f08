//! The paper's visible text, in the pieces that a reader sees.

use super::{BlockId, Part};
use crate::text::{Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Title,
    /// The author block, and whatever else stands above the abstract.
    Front,
    Heading,
    Prose,
    Caption,
    /// Text inside a figure or table.
    Float,
    Footnote,
    Code,
    /// One entry of the bibliography.
    Reference,
}

#[derive(Debug)]
pub struct Passage {
    pub role: Role,
    pub part: Part,
    /// An index into the sections.
    pub section: Option<usize>,
    pub text: Text,
    /// Empty for references, which share blocks, and for text that a figure draws.
    pub blocks: Vec<BlockId>,
    /// Whether it is shown and not said, as a prompt, a listing or the text in a figure is. Its words may be anybody's.
    pub is_display: bool,
}

impl Passage {
    pub fn all(&self) -> Span<'_> {
        self.text.all()
    }

    /// Whether it is part of the text's own flow, and does not float.
    pub fn is_running(&self) -> bool {
        matches!(self.role, Role::Heading | Role::Prose | Role::Code)
    }
}
