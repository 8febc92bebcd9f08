//! All that the report's templates may show.

use serde::Serialize;

use super::mark::Mark;
use crate::paper::Source;
use crate::report::group::{Group, Item};
use crate::report::scenery::{PageView, Scenery, SectionLength};
use crate::report::summary::FamilyLine;
use crate::report::{Finding, Report, RuleReport, RuleStatus, Verdict, numbers};
use crate::rules::{self, Detail, Tag};
use crate::severity::Severity;
use crate::venue::Stage;

/// The most places that are shown for one rule; JSON has them all.
const MOST_ITEMS: usize = 40;

#[derive(Serialize)]
pub struct ReportView<'a> {
    verdict: Verdict,
    remark: String,
    title: Option<&'a str>,
    files: &'a [String],
    assumptions: String,
    config: Option<&'a str>,
    limit: Option<usize>,
    families: Vec<FamilyLine>,
    groups: Vec<GroupView<'a>>,
    pages: Vec<MarkedPage<'a>>,
    sections: &'a [SectionLength],
    numbers: &'a [numbers::Source],
    unread: Vec<String>,
    waived: &'a [Finding],
    unused_waivers: &'a [String],
    readiness: Vec<Checklist<'a>>,
    skim: Vec<Checklist<'a>>,
    since: Option<SinceView<'a>>,
    version: &'static str,
}

#[derive(Serialize)]
struct SinceView<'a> {
    counts: String,
    new: Vec<String>,
    fixed: &'a [String],
}

#[derive(Serialize)]
struct GroupView<'a> {
    rule: &'a str,
    family: &'a str,
    severity: Severity,
    denied: bool,
    /// For the list of what to do.
    line: String,
    entries: Vec<ItemView<'a>>,
    rest: Option<String>,
    /// Each in pieces, of which every second is code.
    helps: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct ItemView<'a> {
    location: String,
    tex: Option<&'a str>,
    message: &'a str,
    evidence: Option<&'a str>,
    signs: Option<String>,
    also: Option<String>,
    places: Vec<Mark<'a>>,
    /// As JSON, for the web page's button.
    waivers: Option<String>,
}

#[derive(Serialize)]
struct MarkedPage<'a> {
    page: &'a PageView,
    marks: Vec<Mark<'a>>,
    worst: Option<Severity>,
    is_last_allowed: bool,
}

#[derive(Serialize)]
struct Checklist<'a> {
    title: &'static str,
    reason: Option<&'a str>,
    details: Vec<Detail>,
}

/// A waiver, less its reason.
#[derive(PartialEq, Serialize)]
struct OfferedWaiver<'a> {
    evidence: &'a str,
    file: Option<String>,
    rule: &'a str,
}

impl<'a> ReportView<'a> {
    pub fn new(report: &'a Report, scenery: &'a Scenery, offers_waivers: bool) -> ReportView<'a> {
        let mut layout = Layout {
            pages: scenery
                .pages
                .iter()
                .map(|page| MarkedPage::new(page, report))
                .collect(),
            marks: 0,
            offers_waivers,
        };
        let groups = report
            .groups()
            .iter()
            .map(|group| layout.group(group))
            .collect();
        let lists = report
            .readiness()
            .into_iter()
            .map(|(title, rule)| Checklist {
                title,
                reason: rule.reason.as_deref(),
                details: rule.details.clone(),
            });
        ReportView {
            verdict: report.verdict,
            remark: (report.counts() + &report.caveats_in_brackets())
                .trim_start()
                .to_owned(),
            title: report.title.as_deref(),
            files: &report.files,
            assumptions: report.assumptions(),
            config: report.config.as_deref(),
            limit: report.page_limit,
            families: report.family_lines(),
            groups,
            pages: layout.pages,
            sections: &scenery.sections,
            numbers: &scenery.numbers,
            unread: report.unread_lines(),
            waived: &report.waived,
            unused_waivers: &report.unused_waivers,
            readiness: sweep(report).into_iter().chain(lists).collect(),
            skim: report
                .skim()
                .into_iter()
                .map(|(title, details)| Checklist {
                    title,
                    reason: None,
                    details: details.into_iter().cloned().collect(),
                })
                .collect(),
            since: report.since.as_ref().map(|since| SinceView {
                counts: since.counts(),
                new: since
                    .new
                    .iter()
                    .map(|&at| report.findings[at].in_one_line())
                    .collect(),
                fixed: &since.fixed,
            }),
            version: env!("CARGO_PKG_VERSION"),
        }
    }
}

impl<'a> MarkedPage<'a> {
    fn new(page: &'a PageView, report: &Report) -> MarkedPage<'a> {
        let is_of_paper = Some(&page.file) == report.files.first() && !report.supplement_only;
        let worst = report.findings.iter().find(|finding| page.shows(finding));
        MarkedPage {
            page,
            marks: Vec::new(),
            worst: worst.map(|finding| finding.severity),
            is_last_allowed: is_of_paper && Some(page.number) == report.page_limit,
        }
    }
}

/// Lists the findings, and marks each on its page as it goes.
struct Layout<'a> {
    pages: Vec<MarkedPage<'a>>,
    marks: usize,
    offers_waivers: bool,
}

impl<'a> Layout<'a> {
    fn group(&mut self, group: &Group<'a>) -> GroupView<'a> {
        let in_pieces = |help: &String| help.split('`').map(str::to_owned).collect();
        GroupView {
            rule: group.rule,
            family: rules::family_of(group.rule),
            severity: group.severity,
            denied: group.items[0].first().denied,
            line: group.in_one_line(),
            entries: group
                .items
                .iter()
                .take(MOST_ITEMS)
                .map(|item| self.item(item))
                .collect(),
            rest: group.rest(MOST_ITEMS),
            helps: group.helps(MOST_ITEMS).iter().map(in_pieces).collect(),
        }
    }

    fn item(&mut self, item: &Item<'a>) -> ItemView<'a> {
        let mut findings = item.findings.clone();
        findings.dedup_by_key(|finding| (finding.page, &finding.subject));
        findings.truncate(MOST_ITEMS);
        ItemView {
            location: item.short_location(),
            tex: item.first().tex.as_deref(),
            message: &item.first().message,
            evidence: item.evidence(),
            signs: item.signs(),
            also: item.also(MOST_ITEMS),
            places: findings
                .into_iter()
                .filter_map(|finding| self.mark(finding))
                .collect(),
            waivers: self.offers_waivers.then(|| waivers_for(item)),
        }
    }

    fn mark(&mut self, finding: &'a Finding) -> Option<Mark<'a>> {
        let at = self
            .pages
            .iter()
            .position(|each| each.page.is_large && each.page.shows(finding))?;
        self.marks += 1;
        let mark = Mark::new(self.marks, finding, self.pages[at].page, at);
        self.pages[at].marks.push(mark.clone());
        Some(mark)
    }
}

/// The waivers that would cover an item in this build and the next, whatever its files and figures are called then.
fn waivers_for<'a>(item: &Item<'a>) -> String {
    let waiver = |finding: &&'a Finding| {
        let subject = finding
            .subject
            .as_deref()
            .filter(|_| finding.source == Source::Layout || finding.evidence.is_empty());
        OfferedWaiver {
            evidence: item.evidence().or(subject).unwrap_or(&finding.evidence),
            file: finding.member.clone(),
            rule: &finding.rule,
        }
    };
    let mut waivers: Vec<_> = item.findings.iter().map(waiver).collect();
    waivers.dedup();
    serde_json::json!(waivers).to_string()
}

fn sweep(report: &Report) -> Option<Checklist<'static>> {
    let line = |rule: &RuleReport| {
        let has_verdict =
            rule.status != RuleStatus::Skipped && !rules::is_tagged(&rule.id, Tag::LastLook);
        let summary = rules::by_id(&rule.id).map_or("", |known| known.summary());
        Detail::new(
            &rule.id,
            has_verdict.then_some(rule.status == RuleStatus::Passed),
            summary,
            None,
        )
    };
    let swept = report
        .rules
        .iter()
        .filter(|rule| rules::is_tagged(&rule.id, Tag::Sweep));
    (report.stage == Stage::CameraReady).then(|| Checklist {
        title: "De-anonymization sweep",
        reason: None,
        details: swept.map(line).collect(),
    })
}
