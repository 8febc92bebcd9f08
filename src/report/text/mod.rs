//! The report for a terminal. The styles are stripped on the way out to anything else.

mod changes;
mod entry;
mod lists;
mod style;

use super::group::Group;
use super::{FamilyStatus, Report, Verdict};
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::text::words::{self, printable};
use crate::venue::Stage;
use changes::changes;
use entry::{entry, warning};
use lists::{readiness, skim};
use style::{BLUE, BOLD, DIM, GREEN, RED, YELLOW, paint};

/// Without its colours.
pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

pub fn render(report: &Report, is_verbose: bool) -> String {
    let mut lines = match &report.since {
        Some(since) if !is_verbose => opening(report)
            .into_iter()
            .chain(changes(report, since))
            .collect(),
        _ => findings(report, is_verbose),
    };
    lines.extend(conclusion(report));
    lines.join("\n")
}

/// Parts of the report for a terminal, with their colours.
impl Report {
    /// What is known before the images are read: all but the verdict.
    pub fn text_so_far(&self, is_verbose: bool) -> String {
        let waiting = paint(DIM, "Reading the text in images (--ocr off skips this)…");
        format!("{}\n\n{waiting}\n", findings(self, is_verbose).join("\n"))
    }

    /// What the images added to a report that is on the screen, and the verdict.
    pub fn text_since(&self, earlier: &Report) -> String {
        let mut added = self.clone();
        added.findings.retain(|finding| {
            finding.severity != Severity::Note && !earlier.findings.contains(finding)
        });
        let groups = added.groups();
        let entries = groups.iter().flat_map(|group| entry(group, false));
        entries
            .chain(conclusion(self))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// What scrubbing could not remove.
    pub fn text_after_scrub(&self) -> String {
        let groups = self.groups();
        let mut lines = Vec::from_iter(
            (!groups.is_empty()).then(|| "\nOnly you can fix these, in the source:".to_owned()),
        );
        lines.extend(groups.iter().flat_map(|group| entry(group, false)));
        lines.extend(
            self.unread_lines()
                .iter()
                .map(|line| format!("\n{}: {}", paint(BLUE, "not read"), printable(line))),
        );
        lines.push(verdict_line(
            self.verdict,
            " (only what may give you away; run `deskcheck` on the copy for the rest)",
        ));
        lines.join("\n")
    }
}

/// What was not read, and the verdict.
fn conclusion(report: &Report) -> Vec<String> {
    let unread = report.unread_lines().into_iter();
    let unread = unread.map(|line| format!("{}: {}", paint(BLUE, "not read"), printable(&line)));
    unread
        .chain([verdict_line(report.verdict, &report.verdict_remark())])
        .collect()
}

fn opening(report: &Report) -> [String; 3] {
    let config = report.config.as_ref().map_or(String::new(), |config| {
        format!(", with the settings of {config}")
    });
    [
        paint(BOLD, &report.assumptions()),
        paint(
            DIM,
            &format!("{}{config}", words::list(&report.files, "and")),
        ),
        String::new(),
    ]
}

/// Those with nothing more to say share a line.
fn families(report: &Report) -> Vec<String> {
    let (telling, quiet): (Vec<_>, Vec<_>) = report
        .family_lines()
        .into_iter()
        .partition(|family| family.has_reason || family.status == FamilyStatus::Fail);
    let line = |status, text: String| {
        let (style, word) = match status {
            FamilyStatus::Pass => (GREEN, "pass"),
            FamilyStatus::Warn => (YELLOW, "warn"),
            FamilyStatus::Fail => (RED, "FAIL"),
            FamilyStatus::Skipped => (DIM, "skip"),
        };
        format!(
            "  {}  {}",
            paint(style, word),
            printable(text.trim_end_matches(": "))
        )
    };
    let shared = [
        FamilyStatus::Warn,
        FamilyStatus::Pass,
        FamilyStatus::Skipped,
    ]
    .into_iter()
    .filter_map(|status| {
        let titles = words::list(
            quiet
                .iter()
                .filter(|family| family.status == status)
                .map(|family| family.title),
            "and",
        );
        (!titles.is_empty()).then(|| line(status, titles))
    });
    telling
        .iter()
        .map(|family| {
            line(
                family.status,
                format!("{}: {}", family.title, family.remark),
            )
        })
        .chain(shared)
        .collect()
}

fn findings(report: &Report, is_verbose: bool) -> Vec<String> {
    let mut lines: Vec<String> = opening(report)
        .into_iter()
        .chain(families(report))
        .collect();
    lines.extend(
        report
            .since
            .as_ref()
            .map(|since| format!("\n{}", paint(BOLD, &since.counts()))),
    );
    let (shown, folded): (Vec<_>, Vec<_>) = report
        .groups()
        .into_iter()
        .partition(|group| is_verbose || group.severity != Severity::Note);
    let (in_full, brief): (Vec<_>, Vec<_>) = shown
        .iter()
        .partition(|group| is_verbose || group.items[0].first().fails());
    lines.extend(in_full.iter().flat_map(|group| entry(group, is_verbose)));
    lines.extend((!brief.is_empty()).then(String::new));
    lines.extend(brief.into_iter().flat_map(warning));
    if is_verbose {
        lines.extend(skim(report));
    }
    if is_verbose || report.stage == Stage::CameraReady {
        lines.extend(readiness(report, is_verbose));
    }

    let closing = closing(report, &folded);
    lines.extend((!closing.is_empty() || !report.unread.is_empty()).then(String::new));
    lines.extend(closing);
    lines
}

/// The waivers, and the rules whose notes are `folded` away.
fn closing(report: &Report, folded: &[Group<'_>]) -> Vec<String> {
    let line = |label, text: String| format!("{}: {}", paint(BLUE, label), printable(&text));
    let waived = report.waived.iter().map(|finding| {
        let (evidence, reason) = (
            words::shorten(&finding.evidence, 50),
            finding.waiver.as_deref().unwrap_or_default(),
        );
        line("waived", format!("{} “{evidence}”: {reason}", finding.rule))
    });
    let unused = report.unused_waivers.iter().map(|waiver| {
        line(
            "unused waiver",
            format!("{waiver} matches nothing now; delete it"),
        )
    });
    let notes: Vec<String> = folded.iter().map(folded_note).collect();
    let notes = (!notes.is_empty()).then(|| {
        line(
            "notes",
            format!("{} (--verbose shows them)", notes.join(", ")),
        )
    });
    let mut lines: Vec<String> = waived.chain(unused).chain(notes).collect();
    lines.dedup();
    lines
}

/// A rule's id, with the length of its list if it is one for a last look.
fn folded_note(group: &Group<'_>) -> String {
    if rules::is_tagged(group.rule, Tag::LastLook) {
        return format!("{} ({})", group.rule, group.items.len());
    }
    group.rule.to_owned()
}

fn verdict_line(verdict: Verdict, remark: &str) -> String {
    let style = match verdict {
        Verdict::Pass => GREEN,
        Verdict::Fail => RED,
        Verdict::Incomplete => YELLOW,
    };
    format!("\n{}{remark}\n", paint(style, verdict.name()))
}
