//! A line for each finding, as editors read a compiler's.

use super::{Finding, Report};
use crate::severity::Severity;
use crate::text::words;

/// In characters.
const QUOTED: usize = 80;

pub fn render(report: &Report, is_verbose: bool) -> String {
    let shown = report
        .findings
        .iter()
        .filter(|finding| is_verbose || finding.severity != Severity::Note);
    let file = report.files.first().map_or("", String::as_str);
    let caveats = (report.verdict == super::Verdict::Incomplete)
        .then(|| format!("{file}:1: warning: {} [verdict]", report.headline()));
    shown
        .map(line)
        .chain(caveats)
        .map(|line| words::printable(&line) + "\n")
        .collect()
}

fn line(finding: &Finding) -> String {
    let place = finding
        .tex
        .clone()
        .unwrap_or_else(|| format!("{}:{}", finding.document(), finding.line.unwrap_or(1)));
    let page = finding
        .page
        .map_or(String::new(), |page| format!("page {page}: "));
    let quote = Some(&finding.evidence).filter(|evidence| !evidence.is_empty());
    let quote = quote.map_or(String::new(), |evidence| {
        format!(": “{}”", words::shorten(evidence, QUOTED))
    });
    format!(
        "{place}: {}: {page}{}{quote} [{}]",
        finding.severity, finding.message, finding.rule
    )
}
