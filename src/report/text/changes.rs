//! The report on a build that has an earlier one to be compared with.

use super::entry::entry;
use super::style::{BOLD, DIM, GREEN, RED, paint};
use crate::report::Report;
use crate::report::baseline::Since;
use crate::text::words::printable;

const FIXED_SHOWN: usize = 8;

/// What is new and what was fixed, and a reminder of each cause that still fails the paper.
pub fn changes(report: &Report, since: &Since) -> Vec<String> {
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
