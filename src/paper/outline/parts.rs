//! The part of the paper that each heading belongs to.

use super::Heading;
use crate::paper::{Part, SectionKind};

pub fn parts(headings: &[Heading]) -> Vec<Part> {
    let body_end = headings
        .iter()
        .position(|heading| heading.kind.ends_body())
        .unwrap_or(headings.len());
    let last_main = headings[..body_end]
        .iter()
        .rposition(Heading::is_main_section);
    // Subsections close the body only if nothing else of it follows them.
    let last_of_body = headings[..body_end]
        .iter()
        .rposition(|heading| heading.kind == SectionKind::Main);
    let mut parts: Vec<Part> = Vec::with_capacity(headings.len());
    for (index, heading) in headings.iter().enumerate() {
        let previous = parts.last().copied().unwrap_or(Part::Body);
        parts.push(match heading.kind {
            kind if heading.level > 1
                && kind.is_statement()
                && previous == Part::Body
                && Some(index) > last_of_body
                && !is_deep_in_section(heading) =>
            {
                Part::Statement
            }
            _ if heading.level > 1 => previous,
            SectionKind::Abstract => Part::Abstract,
            SectionKind::References => Part::References,
            SectionKind::Checklist => Part::Checklist,
            SectionKind::Appendix => Part::Appendix,
            SectionKind::Main if index > body_end => Part::Appendix,
            // A statement with a main section still to come does not close the paper.
            _ if Some(index) <= last_main => Part::Body,
            SectionKind::Limitations if index < body_end && previous == Part::Body => Part::Body,
            _ if parts.contains(&Part::Appendix) => Part::Appendix,
            _ => Part::Statement,
        });
    }
    parts
}

/// "2.10 Software and Data" is the last of many topics. Statements follow a subsection or two.
fn is_deep_in_section(heading: &Heading) -> bool {
    const MOST_BEFORE: usize = 5;
    let own = heading
        .number
        .as_deref()
        .and_then(|number| number.rsplit('.').next());
    own.and_then(|own| own.parse::<usize>().ok())
        .is_some_and(|own| own > MOST_BEFORE + 1)
}
