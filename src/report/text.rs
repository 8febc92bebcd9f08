//! The report for a terminal. The styles are stripped on the way out to anything else.

use anstyle::{AnsiColor, Style};

use super::baseline::Since;
use super::group::Group;
use super::summary::SKIM_TITLE;
use super::{FamilyStatus, Report, Verdict};
use crate::rules::{self, Detail, Tag};
use crate::severity::Severity;
use crate::text::words::{self, printable};
use crate::venue::Stage;

const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();
const BLUE: Style = AnsiColor::Cyan.on_default().bold();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// How many items of one rule are spelt out, unless all are asked for.
const ERRORS_SHOWN: usize = 2;
const WARNINGS_SHOWN: usize = 2;
const CUTS_SHOWN: usize = 5;
const FIXED_SHOWN: usize = 8;
const LINKS_SHOWN: usize = 3;
const SPOTS_SHOWN: usize = 3;

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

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

/// What is new and what was fixed, and a reminder of each cause that still fails the paper.
fn changes(report: &Report, since: &Since) -> Vec<String> {
    let mut lines = vec![paint(BOLD, &since.counts())];
    let only = |is_new: bool| {
        let findings = report.findings.iter().enumerate().filter(|(at, finding)| {
            since.new.contains(at) == is_new && (is_new || finding.fails())
        });
        Report {
            findings: findings.map(|(_, finding)| finding.clone()).collect(),
            ..report.clone()
        }
    };
    lines.extend(
        since
            .fixed
            .iter()
            .take(FIXED_SHOWN)
            .map(|fixed| format!("{} {}", paint(GREEN, "fixed"), printable(fixed))),
    );
    lines.extend((since.fixed.len() > FIXED_SHOWN).then(|| {
        paint(
            DIM,
            &format!("and {} more", since.fixed.len() - FIXED_SHOWN),
        )
    }));
    lines.extend(only(false).groups().iter().map(|group| {
        format!(
            "{} {} {}",
            paint(RED, "still"),
            paint(BOLD, group.rule),
            printable(&group.in_one_line())
        )
    }));
    lines.extend(
        only(true)
            .groups()
            .iter()
            .flat_map(|group| entry(group, false)),
    );
    lines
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

    let waived = report.waived.iter().map(|finding| {
        (
            "waived",
            format!(
                "{} “{}”: {}",
                finding.rule,
                words::shorten(&finding.evidence, 50),
                finding.waiver.as_deref().unwrap_or_default()
            ),
        )
    });
    let unused = report.unused_waivers.iter().map(|waiver| {
        (
            "unused waiver",
            format!("{waiver} matches nothing now; delete it"),
        )
    });

    let notes = (!folded.is_empty()).then(|| {
        (
            "notes",
            format!(
                "{} (--verbose shows them)",
                folded
                    .iter()
                    .map(folded_note)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        )
    });
    let mut closing: Vec<String> = waived
        .chain(unused)
        .chain(notes)
        .map(|(label, text)| format!("{}: {}", paint(BLUE, label), printable(&text)))
        .collect();
    closing.dedup();
    lines.extend(
        (!closing.is_empty() || !report.unread.is_empty())
            .then(String::new)
            .into_iter()
            .chain(closing),
    );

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

fn entry(group: &Group<'_>, is_verbose: bool) -> Vec<String> {
    let (style, count) = match group.severity {
        Severity::Error => (RED, ERRORS_SHOWN),

        Severity::Warning => (YELLOW, WARNINGS_SHOWN),
        Severity::Note => (BLUE, WARNINGS_SHOWN),
    };
    let count = if is_verbose { usize::MAX } else { count };
    let denied = if group.items[0].first().denied {
        " (denied)"
    } else {
        ""
    };
    let mut lines = vec![
        String::new(),
        format!(
            "{} {}{denied}",
            paint(style, &group.severity.to_string()),
            paint(BOLD, group.rule)
        ),
    ];
    for item in group.items.iter().take(count) {
        let tex = item
            .first()
            .tex
            .as_ref()
            .map_or(String::new(), |tex| format!("{}: ", printable(tex)));
        lines.push(format!(
            "  {tex}{}: {}",
            paint(DIM, &item.short_location()),
            printable(&item.first().message)
        ));
        let longest = longest_quote(group, is_verbose);
        lines
            .extend(item.evidence().map(|evidence| {
                format!("    “{}”", printable(&words::shorten(evidence, longest)))
            }));
        let also = item.also(if is_verbose { usize::MAX } else { SPOTS_SHOWN });
        lines.extend(also.map(|also| format!("    {}", paint(DIM, &also))));
        let signs = item.signs().filter(|_| is_verbose);
        lines.extend(signs.map(|signs| format!("    {}", paint(DIM, &format!("signs: {signs}")))));
    }
    lines.extend(
        group
            .rest(count)
            .map(|rest| format!("  {}", paint(DIM, &rest))),
    );
    lines.extend(
        group
            .helps(count)
            .iter()
            .map(|help| format!("  {} {}", paint(GREEN, "fix:"), printable(help))),
    );
    lines
}

fn readiness(report: &Report, is_verbose: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, rule) in report.readiness() {
        let is_links = rules::is_tagged(&rule.id, Tag::ManyDetails);
        let is_slight = rules::is_tagged(&rule.id, Tag::DetailsOfWarning)
            && report
                .findings_of(&rule.id)
                .all(|finding| finding.severity == Severity::Note);
        if is_slight && !is_verbose {
            continue;
        }
        let details: Vec<_> = rule
            .details
            .iter()
            .filter(|detail| is_verbose || !is_links || detail.ok.is_none())
            .collect();
        let count = match () {
            () if is_verbose => usize::MAX,
            () if is_links => LINKS_SHOWN,
            () if rules::is_tagged(&rule.id, Tag::PageBudget) => CUTS_SHOWN,
            () => usize::MAX,
        };
        let reason = rule
            .reason
            .as_ref()
            .map_or(String::new(), |reason| format!(": {}", printable(reason)));
        lines.extend([String::new(), format!("{}{reason}", paint(BOLD, title))]);
        lines.extend(details.iter().copied().take(count).map(detail_line));
        lines.extend((details.len() > count).then(|| {
            format!(
                "  and {} more (--verbose shows them)",
                details.len() - count
            )
        }));
    }
    lines
}

/// Its first place. Advice needs no quotation, and its message says what to add.
fn warning(group: &Group<'_>) -> Vec<String> {
    let first = group.items[0].first();
    let tex = first
        .tex
        .as_ref()
        .map_or(String::new(), |tex| format!("{tex}: "));
    let heading = format!(
        "{} {} {}",
        paint(YELLOW, "warning"),
        paint(BOLD, group.rule),
        printable(&(tex + &group.in_one_line()))
    );
    if rules::is_tagged(group.rule, Tag::Advice) {
        return vec![heading];
    }
    let quote = group.items[0].evidence().map(|evidence| {
        format!(
            "“{}” ",
            words::shorten(evidence, longest_quote(group, false))
        )
    });
    let help = group.helps(1).into_iter().next().unwrap_or_default();
    vec![
        heading,
        format!(
            "  {}{} {}",
            printable(&quote.unwrap_or_default()),
            paint(GREEN, "fix:"),
            printable(&help)
        ),
    ]
}

/// In characters.
fn longest_quote(group: &Group<'_>, is_verbose: bool) -> usize {
    const WHOLE: usize = 500;
    const SHORT: usize = 110;
    if is_verbose || rules::is_tagged(group.rule, Tag::QuotesInFull) {
        WHOLE
    } else {
        SHORT
    }
}

fn skim(report: &Report) -> Vec<String> {
    let list = |(title, details): (&str, Vec<&Detail>)| {
        let heading = [
            String::new(),
            paint(BOLD, &format!("{SKIM_TITLE}: {}", title.to_lowercase())),
        ];
        heading
            .into_iter()
            .chain(details.into_iter().map(detail_line))
            .collect::<Vec<_>>()
    };
    report.skim().into_iter().flat_map(list).collect()
}

fn detail_line(detail: &Detail) -> String {
    const QUOTED: usize = 100;
    let mark = match detail.ok {
        Some(true) => paint(GREEN, "✓"),
        Some(false) => paint(RED, "✗"),
        None => paint(DIM, "·"),
    };
    let text = if detail.text.is_empty() {
        String::new()
    } else {
        format!(": {}", words::shorten(&detail.text, QUOTED))
    };
    let page = detail
        .page
        .map_or(String::new(), |page| paint(DIM, &format!(" (page {page})")));
    format!(
        "  {mark} {}{page}",
        printable(&format!("{}{text}", detail.label))
    )
}
