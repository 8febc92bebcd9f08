//! Where a text stands, as far as that bears on whose its things are.

use super::{Betrays, Mention, Thing, Vocabulary};
use crate::identity::Signs;
use crate::paper::{Paper, Part, Role, SectionKind, Source, Surface};
use crate::text::{Cue, Span};

pub struct Scene<'a, 'v> {
    pub surface: Surface<'a>,
    pub vocabulary: &'v Vocabulary<'v>,
    /// Whether it is in an acknowledgements section.
    pub is_acknowledgement: bool,
}

impl<'a, 'v> Scene<'a, 'v> {
    pub fn on(paper: &Paper, surface: Surface<'a>, vocabulary: &'v Vocabulary<'v>) -> Self {
        Scene {
            surface,
            vocabulary,
            is_acknowledgement: is_acknowledgement(paper, surface),
        }
    }

    pub(super) fn mention(
        &self,
        thing: Thing,
        span: Span<'a>,
        message: impl Into<String>,
        signs: Signs,
    ) -> Mention<'a> {
        Mention {
            thing,
            surface: self.surface,
            span,
            quote: span,
            message: message.into(),
            signs,
            betrays: Betrays::Person,
        }
    }

    /// A bibliography is all other people's names, and a checklist is the venue's own words.
    pub(super) fn has_own_sentences(&self) -> bool {
        !self.is(Role::Reference) && !self.surface.is_in(Part::Checklist) && self.has_sentences()
    }

    /// Whether it may hold sentences. The target of a link and a program's settings do not.
    pub(super) fn has_sentences(&self) -> bool {
        /// A field of metadata with fewer words is a name or a setting, which has its own rule.
        const SENTENCE: usize = 8;
        match self.surface.source() {
            Source::Link => false,
            Source::Metadata | Source::FigureMetadata => {
                self.surface.text().word_count() >= SENTENCE
            }
            _ => true,
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.surface.role() == Some(role)
    }

    pub(super) fn is_title_footnote(&self) -> bool {
        self.is(Role::Footnote) && self.surface.text().page() == Some(1)
    }

    /// Whether it is where papers show prompts, outputs and data: a listing, a figure or a table.
    pub fn is_display(&self) -> bool {
        matches!(self.surface, Surface::Passage(passage) if passage.is_display)
            || self.surface.source() == Source::Image
            || self
                .surface
                .aside()
                .is_some_and(|aside| aside.figure.is_some())
    }

    pub fn is_appendix(&self) -> bool {
        self.surface.is_in(Part::Appendix)
    }
}

fn is_acknowledgement(paper: &Paper, surface: Surface<'_>) -> bool {
    let Surface::Passage(passage) = surface else {
        return false;
    };
    // A paragraph headed "Funding" or "Acknowledgements" in mid-paper may be about markets or
    // packets.
    let gives_credit = || passage.all().has_any(&[Cue::Thanks, Cue::Funding]);
    passage.role == Role::Prose
        && paper.section_of(passage).is_some_and(|section| {
            section.kind == SectionKind::Acknowledgements && (section.level == 1 || gives_credit())
        })
}

/// Whether it stands between quotation marks, where the words are somebody else's.
pub fn is_quoted(span: Span<'_>) -> bool {
    /// The furthest that a quotation's opening mark is looked for, in bytes.
    const REACH: usize = 400;
    let text = span.paragraph().as_str();
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let Some((at, mark)) = before.rmatch_indices(['“', '”', '"']).next() else {
        return false;
    };
    let starts_word = !before[..at].ends_with(|c: char| !c.is_whitespace() && !"([=".contains(c));
    // TeX prints a typed straight quote as a closing one.
    mark == "“" || starts_word && text[span.start..].contains(['”', '"'])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quotation_ends_at_its_closing_mark() {
        let text = crate::text::sample("a “b” c \"d\" e");
        let words = text.all().tokens().filter(|token| token.is_word());
        let quoted: Vec<_> = words.map(|word| super::is_quoted(word.span())).collect();
        assert_eq!(quoted, [false, true, false, true, false]);
    }
}
