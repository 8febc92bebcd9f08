//! The lists under the findings: what is ready, and what a skimming reader sees.

use super::style::{BOLD, DIM, GREEN, RED, paint};
use crate::report::Report;
use crate::report::summary::SKIM_TITLE;
use crate::rules::{self, Detail, Tag};
use crate::severity::Severity;
use crate::text::words::{self, printable};

const CUTS_SHOWN: usize = 5;
const LINKS_SHOWN: usize = 3;

pub fn readiness(report: &Report, is_verbose: bool) -> Vec<String> {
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

pub fn skim(report: &Report) -> Vec<String> {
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
