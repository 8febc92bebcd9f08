//! A submission's row of `summary.csv`, and its line of `results.jsonl`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::triage::{DUPLICATE, describe};
use super::{Duplicates, Record, Triage};
use crate::report::{Report, Verdict};
use crate::severity::Severity;

/// The header of `summary.csv`.
pub const SUMMARY_COLUMNS: [&str; 14] = [
    "id",
    "verdict",
    "title",
    "errors",
    "warnings",
    "failed rules",
    "other rules",
    "page budget",
    "not read",
    "duplicates",
    "files",
    "report",
    "tier",
    "why",
];

#[derive(Serialize)]
struct JsonLine<'a> {
    id: &'a str,
    #[serde(flatten)]
    outcome: Outcome<'a>,
    duplicates: &'a Option<Duplicates>,
    #[serde(flatten)]
    triage: Option<&'a Triage>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<'a> {
    Report(&'a Report),
    Failure {
        error: &'a str,
        files: &'a [String],
        findings: [(); 0],
        schema: u32,
        verdict: Verdict,
    },
}

impl Record {
    /// Its row of `summary.csv`.
    pub fn cells(
        &self,
        triage: &Triage,
        report_link: Option<&str>,
    ) -> [String; SUMMARY_COLUMNS.len()] {
        let report = self.outcome.as_ref().ok();
        let findings = || report.into_iter().flat_map(|report| &report.findings);
        let count = |severity| {
            findings()
                .filter(|finding| finding.severity == severity)
                .count()
        };
        // A rule that fails the paper is not listed again among the others.
        let mut rules: BTreeMap<&str, bool> = BTreeMap::new();
        for finding in findings().filter(|finding| finding.severity != Severity::Note) {
            *rules.entry(&finding.rule).or_default() |= finding.fails();
        }
        rules.extend(self.duplicates.as_ref().map(|_| (DUPLICATE, false)));
        let rules_that = |fail: bool| {
            let chosen = rules.iter().filter(|(_, fails)| **fails == fail);
            chosen.map(|(rule, _)| *rule).collect::<Vec<_>>().join(", ")
        };
        let unread = |report: &Report| report.unread_lines().join(". ");
        let budget = report.and_then(|report| report.page_budget()?.reason.clone());
        [
            self.id.clone(),
            self.verdict().name().into(),
            self.title().to_owned(),
            count(Severity::Error).to_string(),
            count(Severity::Warning).to_string(),
            rules_that(true),
            rules_that(false),
            budget.unwrap_or_default(),
            self.outcome.as_ref().map_or_else(String::clone, unread),
            self.duplicates.as_ref().map(describe).unwrap_or_default(),
            self.files.join(", "),
            report_link.unwrap_or_default().to_owned(),
            triage.tier.in_words().into(),
            triage.why(),
        ]
    }

    /// Its line of `results.jsonl`. Its triage is known only when all submissions are.
    pub fn to_json_line(&self, triage: Option<&Triage>) -> serde_json::Result<String> {
        let outcome = match &self.outcome {
            Ok(report) => Outcome::Report(report),
            Err(error) => Outcome::Failure {
                error,
                files: &self.files,
                findings: [],
                schema: 1,
                verdict: self.verdict(),
            },
        };
        let line = JsonLine {
            id: &self.id,
            outcome,
            duplicates: &self.duplicates,
            triage,
        };
        Ok(serde_json::to_string(&line)? + "\n")
    }
}
