//! One fault as a rule reports it. The audit turns flags into findings, once it knows the user's
//! severities and waivers.

use super::Remedy;
use crate::geometry::{Place, Rect};
use crate::identity::{Sign, Signs};
use crate::paper::{Exhibit, Paper, Source, Surface};
use crate::pdf::ObjectId;
use crate::severity::{Confidence, Severity};
use crate::text::{Location, Span};
use crate::venue::LimitDoubt;

#[derive(Clone, Debug)]
pub struct Flag {
    pub evidence: String,
    pub message: String,
    /// `None` leaves it to the rule.
    pub remedy: Option<Remedy>,
    /// Why the page limit that the message rests on may not hold.
    pub limit_doubt: Option<LimitDoubt>,
    /// The text block, where the fault is to stand out of it.
    pub allowed: Option<crate::geometry::Rect>,
    /// How bad the fault is, where that differs from the rule's usual.
    pub severity: Option<Severity>,
    /// How sure the rule is that the fault is there.
    pub confidence: Confidence,
    pub source: Source,
    pub location: Location,
    pub subject: Option<String>,
    /// The included file that it lies in.
    pub figure: Option<ObjectId>,
    /// Set when it lies in another file than the one that the rule was run on.
    pub file: Option<String>,
    /// The signs that it rests on.
    pub signs: Vec<Sign>,
    /// Further places with the same fault.
    pub also: Vec<Location>,
}

impl Flag {
    /// About the file as a whole.
    pub fn new(evidence: impl Into<String>, message: impl Into<String>) -> Flag {
        Flag {
            evidence: evidence.into(),
            message: message.into(),
            remedy: None,
            limit_doubt: None,
            allowed: None,
            severity: None,
            confidence: Confidence::Sure,
            source: Source::Layout,
            location: Location::File,
            subject: None,
            figure: None,
            file: None,
            signs: Vec::new(),
            also: Vec::new(),
        }
    }

    /// Quotes visible text.
    pub fn quote(span: Span<'_>, message: impl Into<String>) -> Flag {
        Flag::new(span.as_str(), message)
            .at(span.location())
            .source(Source::Text)
    }

    /// Quotes text on any surface.
    pub fn on(surface: Surface<'_>, span: Span<'_>, message: impl Into<String>) -> Flag {
        Flag {
            figure: surface.aside().and_then(|aside| aside.figure),
            ..Flag::quote(span, message).source(surface.source())
        }
    }

    /// Quotes an exhibit's caption.
    pub fn caption(paper: &Paper, exhibit: &Exhibit, message: impl Into<String>) -> Flag {
        Flag::quote(paper.caption(exhibit), message).about(exhibit.label())
    }

    pub fn at(self, location: impl Into<Location>) -> Flag {
        Flag {
            location: location.into(),
            ..self
        }
    }

    /// Points at a part of a figure or table.
    pub fn inside(self, exhibit: &Exhibit, rect: Rect) -> Flag {
        self.about(exhibit.label()).at(Place {
            page: exhibit.place.page,
            rect,
        })
    }

    pub fn about(self, subject: impl Into<String>) -> Flag {
        Flag {
            subject: Some(subject.into()),
            ..self
        }
    }

    pub fn evidence(self, evidence: impl Into<String>) -> Flag {
        Flag {
            evidence: evidence.into(),
            ..self
        }
    }

    pub fn source(self, source: Source) -> Flag {
        Flag { source, ..self }
    }

    pub fn help(self, remedy: impl Into<Remedy>) -> Flag {
        Flag {
            remedy: Some(remedy.into()),
            ..self
        }
    }

    pub fn severity(self, severity: Severity) -> Flag {
        Flag {
            severity: Some(severity),
            ..self
        }
    }

    /// Doubts add up: the greatest stays.
    pub fn confidence(self, confidence: Confidence) -> Flag {
        Flag {
            confidence: self.confidence.max(confidence),
            ..self
        }
    }

    /// As sure as its signs make it.
    pub fn weighed(self, signs: &Signs) -> Flag {
        Flag {
            signs: signs.list(),
            ..self.confidence(signs.confidence().unwrap_or(Confidence::Faint))
        }
    }

    pub fn unsure(self) -> Flag {
        self.confidence(Confidence::Likely)
    }

    pub fn unsure_if(self, is_weak: bool) -> Flag {
        self.confidence(Confidence::sure_unless(is_weak))
    }

    pub fn faint_if(self, is_faint: bool) -> Flag {
        if is_faint {
            self.confidence(Confidence::Faint)
        } else {
            self
        }
    }

    pub fn is_faint(&self) -> bool {
        self.confidence == Confidence::Faint
    }

    pub fn in_file(self, paper: &Paper) -> Flag {
        Flag {
            file: Some(paper.name.clone()),
            ..self
        }
    }
}
