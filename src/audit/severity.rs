//! The one place where a fault gets its severity.

use crate::rules::{Flag, Rule, Scope};
use crate::severity::Severity;

/// The kind of file that a fault is in, which says how surely it is the authors' to answer for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// The paper, or a supplement's own files.
    #[default]
    Own,
    /// An appendix in a file of its own.
    Appendix,
    /// A PDF in a supplement, which may be a borrowed figure or another group's paper.
    Unclaimed,
    /// A PDF in a folder of other people's code.
    Vendored,
}

/// `chosen` is the severity that the user or the venue gives the rule.
pub fn of(flag: &Flag, rule: &Rule, chosen: Option<Severity>, origin: Origin) -> Severity {
    let usual = rule.severity;
    let by_evidence = flag
        .severity
        .unwrap_or(usual)
        .at_most(flag.confidence.ceiling());
    let by_choice = match chosen {
        None => by_evidence,
        // Weaker evidence stays weaker, and a lowered rule is lowered whole.
        Some(chosen) if by_evidence.is_milder_than(usual) || chosen.is_milder_than(usual) => {
            by_evidence.at_most(chosen)
        }
        Some(chosen) => by_evidence.at_least(chosen),
    };
    by_choice.at_most(match origin {
        Origin::Appendix if rule.scope == Scope::EachFileLeniently => Severity::Warning,
        Origin::Own | Origin::Appendix => Severity::Error,
        Origin::Unclaimed => Severity::Warning,
        Origin::Vendored => Severity::Note,
    })
}
