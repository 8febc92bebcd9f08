//! The report, whose types are its JSON, and a file for each other format.

pub mod baseline;
pub mod concise;
mod fit;
pub mod group;
pub mod html;
pub mod inspect;
pub mod manual;
pub mod markdown;
mod numbers;
pub mod sarif;
pub mod scenery;
mod summary;
pub mod text;
mod thumbnail;
pub mod venues;
mod verdict;
pub mod wording;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::geometry::Rect;
use crate::identity::Sign;
use crate::paper::Source;
use crate::rules::{Detail, Remedy, Skip};
use crate::severity::Severity;
use crate::unread::{Cause, Gap, UnreadKind};
use crate::venue::{LimitDoubt, Stage};
use wording::Audience;

/// The result of an audit. It serialises to the JSON of `docs/json.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON format.
    pub schema: u32,
    /// Pass, fail or incomplete.
    pub verdict: Verdict,
    /// The id of the profile used.
    pub venue: Option<String>,
    /// The venue in words, with how it was chosen.
    pub venue_note: String,
    /// What must be answered before the paper can pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The venue's track.
    pub track: Option<String>,
    /// The stage that was checked.
    pub stage: Stage,
    /// The limit on the body's pages.
    pub page_limit: Option<usize>,
    /// The paper's title.
    pub title: Option<String>,
    /// The paper, then its appendix, then the supplements.
    pub files: Vec<String>,
    /// Whether the only file is a supplement, so that the rules for papers were skipped.
    pub supplement_only: bool,
    /// The config that was used.
    pub config: Option<String>,
    /// Whether an unread image keeps the paper from passing.
    pub strict: bool,
    /// How each family of rules came out.
    pub families: BTreeMap<String, FamilyStatus>,
    /// What could not be read.
    pub unread: Vec<Unread>,
    /// Every rule, run or not.
    pub rules: Vec<RuleReport>,
    /// Errors, then warnings, then notes.
    pub findings: Vec<Finding>,
    /// Findings that a waiver covers. They do not count.
    pub waived: Vec<Finding>,
    /// Waivers that match nothing any more.
    pub unused_waivers: Vec<String>,
    /// What has changed, if an earlier build or a baseline was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<baseline::Since>,
}

/// The answer, and the command's exit status: 0, 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Everything was read, and no error was found.
    Pass,
    /// There is an error, or a denied warning.
    Fail,
    /// No error was found, but something could not be read or checked.
    Incomplete,
}

/// How a family of rules came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FamilyStatus {
    /// Nothing worse than notes.
    Pass,
    /// Warnings.
    Warn,
    /// An error, or a denied warning.
    Fail,
    /// None of its rules ran.
    Skipped,
}

/// Something in a file that could not be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unread {
    /// The file that it is in.
    pub file: String,
    /// Its page, from 1.
    pub page: Option<usize>,
    /// `page`, `image`, `metadata`, `attachment`, `revision`, `objects`, `member` or `contents`; in a batch,
    /// `paper` or `supplement`.
    pub what: String,
    /// Why.
    pub reason: String,
    /// The same as a value.
    #[serde(skip)]
    pub(crate) cause: Option<Cause>,
}

/// What one rule did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleReport {
    /// Such as `pages/body-limit`.
    pub id: String,
    /// Whether it ran, and found anything.
    pub status: RuleStatus,
    /// What it saw, or why it was skipped.
    pub reason: Option<String>,
    /// The things that it looked for, one by one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
    /// Why it was skipped. `reason` says the same in words.
    #[serde(skip)]
    pub(crate) skip: Option<Skip>,
}

impl RuleReport {
    pub(crate) fn skipped(id: &str, skip: Skip, details: Vec<Detail>) -> RuleReport {
        RuleReport {
            id: id.to_owned(),
            status: RuleStatus::Skipped,
            reason: Some(Audience::Command.skip(&skip)),
            details,
            skip: Some(skip),
        }
    }
}

impl Unread {
    /// Something of a submission that the caller could not open.
    pub fn new(file: &str, kind: UnreadKind, reason: &str) -> Unread {
        Unread::of(file, &Gap::new(kind, None, reason))
    }

    pub(crate) fn of(file: &str, gap: &Gap) -> Unread {
        Unread {
            file: file.to_owned(),
            page: gap.page,
            what: gap.kind.name().to_owned(),
            reason: Audience::Command.cause(&gap.cause),
            cause: Some(gap.cause.clone()),
        }
    }

    pub(crate) fn is(&self, kind: UnreadKind) -> bool {
        UnreadKind::named(&self.what) == Some(kind)
    }
}

/// Whether a rule ran, and found anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleStatus {
    /// It ran and found nothing.
    Passed,
    /// It has findings.
    Found,
    /// It did not or could not run.
    Skipped,
}

/// One fault, at one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The id of its rule.
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// Whether it is a warning that fails the paper all the same.
    pub denied: bool,
    /// The file that it is in.
    pub file: String,
    /// Its path within that file, if that is an archive: `inner.zip!a/b.py` when nested.
    #[serde(default)]
    pub member: Option<String>,
    /// Its line in that member, from 1.
    #[serde(default)]
    pub line: Option<usize>,
    /// Further members that have the same fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Spot>,
    /// Its physical page, from 1.
    pub page: Option<usize>,
    /// Left, top, right and bottom, in points from the page's top left.
    pub bbox: Option<[f32; 4]>,
    /// The surface that it is on.
    pub source: Source,
    /// What it is about, such as "Figure 3".
    pub subject: Option<String>,
    /// The name of the included file that it is in.
    pub figure_file: Option<String>,
    /// `file.tex:line`, where SyncTeX data was found.
    pub tex: Option<String>,
    /// The string as it stands in the file.
    pub evidence: String,
    /// What is wrong.
    pub message: String,
    /// How to fix it.
    pub help: String,
    /// The signs that were weighed, where a rule weighs any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signs: Vec<Sign>,
    /// The reason of the waiver that covers it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
    #[serde(skip)]
    pub(crate) values: FindingValues,
}

/// What a finding's `help` and `message` were worded from, where another reader needs other words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FindingValues {
    pub remedy: Option<Remedy>,
    /// The bare message, and why the page limit that it rests on may not hold.
    pub doubted: Option<(String, LimitDoubt)>,
    /// The text block, where the fault is to stand out of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed: Option<[f32; 4]>,
}

/// A place in an archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// The member's path.
    pub member: String,
    /// Its line, from 1, if it is text.
    pub line: Option<usize>,
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.member)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

impl Finding {
    /// "paper.pdf", "supp.zip!run.sh".
    pub(crate) fn document(&self) -> String {
        match &self.member {
            Some(member) => format!("{}!{member}", self.file),
            None => self.file.clone(),
        }
    }

    pub(crate) fn fails(&self) -> bool {
        self.severity == Severity::Error || self.denied
    }
}

impl Verdict {
    /// The command's exit status.
    pub fn exit_code(self) -> u8 {
        self as u8
    }

    /// As in JSON: `pass`, `fail` or `incomplete`.
    pub fn name(self) -> &'static str {
        ["pass", "fail", "incomplete"][self as usize]
    }
}

/// Indented, with a final new line.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key of a report is text") + "\n"
}

fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

pub fn corners(rect: Rect) -> [f32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom].map(tenths)
}
