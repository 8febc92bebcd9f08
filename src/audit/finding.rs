//! Flags to findings: the severity settled, and the figure named.

use rustc_hash::FxHashSet;

use super::selection::Selection;
use super::severity::{self, Origin};
use crate::paper::Source;
use crate::report::wording::Audience;
use crate::report::{Finding, FindingValues, Spot, corners};
use crate::rules::{Check, Flag, Remedy, Rule};
use crate::severity::Severity;
use crate::text::{Location, words};

/// In characters.
const LONGEST_EVIDENCE: usize = 500;

/// A rule, with what the user and the venue say of it.
pub struct Judging<'a> {
    pub rule: &'a Rule,
    /// The severity chosen for it.
    pub level: Option<Severity>,
    pub selection: &'a Selection,
    pub origin: Origin,
}

impl Judging<'_> {
    /// In the order of files and pages, and without repeats.
    pub fn in_paper(&self, mut flags: Vec<Flag>, on: &Check<'_>) -> Vec<Finding> {
        let is_elsewhere = |flag: &Flag| {
            flag.file
                .as_ref()
                .is_some_and(|file| *file != on.main.paper.name)
        };
        flags.sort_by_key(|flag| (is_elsewhere(flag), flag.location.page()));
        let mut seen = FxHashSet::default();
        flags.retain(|flag| {
            let rect = flag
                .location
                .place()
                .map(|place| corners(place.rect).map(f32::to_bits));
            seen.insert((
                flag.evidence.clone(),
                flag.message.clone(),
                flag.location.page(),
                rect,
            ))
        });
        let origin = match self.origin {
            Origin::Own if on.is_on_supplement() => Origin::Appendix,
            origin => origin,
        };
        let finding = |flag: Flag| {
            let mut papers = on.files().map(|file| file.paper);
            let paper = papers
                .find(|paper| Some(&paper.name) == flag.file.as_ref())
                .unwrap_or(on.paper);
            let place = flag
                .location
                .place()
                .filter(|_| flag.source != Source::Layout);
            let exhibit = place.and_then(|place| paper.exhibit_at(place));
            let figure_file = flag.figure.and_then(|figure| paper.source_file(figure));
            let finding = self.finding(flag, &paper.name, origin);
            Finding {
                subject: finding
                    .subject
                    .or_else(|| exhibit.map(|exhibit| exhibit.label())),
                figure_file: figure_file.map(str::to_owned),
                ..finding
            }
        };
        flags.into_iter().map(finding).collect()
    }

    pub fn in_archive(&self, flags: Vec<Flag>, name: &str) -> Vec<Finding> {
        let finding = |flag: Flag| {
            let (member, line) = spot(&flag.location)
                .map(|spot| (spot.member, spot.line))
                .unzip();
            let also = flag.also.iter().filter_map(spot).collect();
            Finding {
                member,
                line: line.flatten(),
                also,
                ..self.finding(flag, name, self.origin)
            }
        };
        flags.into_iter().map(finding).collect()
    }

    fn finding(&self, flag: Flag, file: &str, origin: Origin) -> Finding {
        let severity = severity::of(&flag, self.rule, self.level, origin);
        let remedy = self.rule.remedy_for(&flag);
        let message = match &flag.limit_doubt {
            Some(doubt) => Audience::Command.doubted(&flag.message, doubt),
            None => flag.message.clone(),
        };
        let rect = flag
            .location
            .place()
            .and_then(|place| place.rect.unless_empty());
        Finding {
            rule: self.rule.id.into(),
            severity,
            denied: severity == Severity::Warning && self.selection.denies(self.rule),
            file: file.to_owned(),
            member: None,
            line: None,
            also: Vec::new(),
            page: flag.location.page(),
            bbox: rect.map(corners),
            source: flag.source,
            help: Audience::Command.remedy(&remedy),
            subject: flag.subject,
            figure_file: None,
            tex: None,
            evidence: words::shorten(&flag.evidence, LONGEST_EVIDENCE),
            message,
            signs: flag.signs,
            waiver: None,
            values: FindingValues {
                allowed: flag.allowed.map(crate::report::corners),
                remedy: Some(remedy).filter(|remedy| !matches!(remedy, Remedy::Plain(_))),
                doubted: flag.limit_doubt.map(|doubt| (flag.message, doubt)),
            },
        }
    }
}

fn spot(location: &Location) -> Option<Spot> {
    let Location::Member { path, line } = location else {
        return None;
    };
    Some(Spot {
        member: path.to_string(),
        line: (*line > 0).then_some(*line),
    })
}
