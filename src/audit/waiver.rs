//! Findings that the user has looked at and accepts.

use crate::config::Waiver;
use crate::report::baseline::without_numbering;
use crate::report::{Finding, RuleReport, RuleStatus};
use crate::rules;
use crate::text::{pattern, words};

/// How many characters of an unused waiver's evidence are shown.
const SHOWN: usize = 60;

pub struct Sorted {
    pub standing: Vec<Finding>,
    pub waived: Vec<Finding>,
    /// The waivers that cover nothing although their rule ran.
    pub unused: Vec<String>,
}

pub fn sort(waivers: &[Waiver], mut findings: Vec<Finding>, rules: &[RuleReport]) -> Sorted {
    let has_run = |waiver: &&Waiver| {
        rules.iter().any(|rule| {
            rules::is_named(&rule.id, &waiver.rule) && rule.status != RuleStatus::Skipped
        })
    };
    let idle = waivers
        .iter()
        .filter(has_run)
        .filter(|waiver| !findings.iter().any(|finding| covers(waiver, finding)));
    let unused = idle
        .map(|waiver| {
            format!(
                "{} “{}”",
                waiver.rule,
                words::shorten(&waiver.evidence, SHOWN)
            )
        })
        .collect();
    let files: Vec<Option<String>> = waivers
        .iter()
        .map(|waiver| only_file(waiver, &findings))
        .collect();
    for finding in &mut findings {
        let applies = |(waiver, file): &(&Waiver, &Option<String>)| {
            covers(waiver, finding) && file.as_ref().is_none_or(|file| *file == finding.document())
        };
        let found = waivers.iter().zip(&files).find(applies);
        finding.waiver = found.map(|(waiver, _)| waiver.reason.clone());
    }
    let (waived, standing) = findings
        .into_iter()
        .partition(|finding| finding.waiver.is_some());
    Sorted {
        standing,
        waived,
        unused,
    }
}

/// A paper and its appendix may each have a Figure 2. A waiver for one means the first.
fn only_file(waiver: &Waiver, findings: &[Finding]) -> Option<String> {
    let names_exhibit = pattern!(r"(?i)^\s*(figure|table) \S+\s*$").is_match(&waiver.evidence);
    let first = findings.iter().find(|finding| covers(waiver, finding))?;
    names_exhibit.then(|| first.document())
}

fn covers(waiver: &Waiver, finding: &Finding) -> bool {
    let is_in_file = |file: &String| {
        let document = finding.document();
        let folder = document.strip_suffix(file.as_str());
        folder.is_some_and(|folder| folder.is_empty() || folder.ends_with(['/', '\\', '!']))
    };
    if !rules::is_named(&finding.rule, &waiver.rule) || !waiver.file.as_ref().is_none_or(is_in_file)
    {
        return false;
    }
    let plain = |text: &str| {
        text.to_lowercase()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let wanted = plain(&waiver.evidence);
    // A caption stays waived when its figure gets another number.
    const FEWEST_WORDS: usize = 4;
    let is_renumbered = || {
        wanted.split(' ').count() >= FEWEST_WORDS
            && has_whole_words(
                &without_numbering(&plain(&finding.evidence)),
                &without_numbering(&wanted),
            )
    };
    has_whole_words(&plain(&finding.evidence), &wanted)
        || is_renumbered()
        || finding
            .subject
            .as_deref()
            .is_some_and(|subject| plain(subject) == wanted)
}

/// "Figure 1" must not waive Figure 12, nor one repository another with a longer name.
fn has_whole_words(text: &str, wanted: &str) -> bool {
    let are_joined = |left: &str, right: &str| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    };
    text.match_indices(wanted).any(|(at, _)| {
        !are_joined(&text[..at], wanted) && !are_joined(wanted, &text[at + wanted.len()..])
    })
}
