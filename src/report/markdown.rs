//! The report for a pull request or a chat.

use super::group::Group;
use super::summary::{FamilyLine, SKIM_TITLE};
use super::{FamilyStatus, Finding, Report};
use crate::rules::Detail;
use crate::severity::Severity;
use crate::text::words;
use crate::venue::Stage;

const ITEMS_SHOWN: usize = 10;

/// Text in which nothing is markup, a link or a mention.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for char in words::printable(text).chars() {
        escaped.extend("\\`*_[]<>|#~&$!".contains(char).then_some('\\'));
        escaped.push(char);
    }
    // Sites link these whatever the escaping; a word joiner keeps them apart.
    escaped
        .replace('@', "@\u{2060}")
        .replace("://", ":\u{2060}//")
        .replace("www.", "www\u{2060}.")
}

/// A code span, fenced with more backticks than it holds.
fn code(text: &str) -> String {
    let fence = "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    format!("{fence} {} {fence}", words::printable(text))
}

pub fn render(report: &Report, is_verbose: bool) -> String {
    let config = report
        .config
        .as_ref()
        .map_or(String::new(), |config| format!(", with {}", code(config)));
    let mut lines = vec![
        format!(
            "## deskcheck: {}{}\n",
            report.verdict.name(),
            escaped(&report.verdict_remark())
        ),
        format!(
            "{}: {}{config}\n",
            words::list(report.files.iter().map(|file| code(file)), "and"),
            escaped(&report.assumptions())
        ),
        "| Check | Result | |\n|---|---|---|".into(),
    ];
    lines.extend(report.family_lines().iter().map(family_row));
    let (shown, notes): (Vec<_>, Vec<_>) = report
        .groups()
        .into_iter()
        .partition(|group| is_verbose || group.severity != Severity::Note);
    lines.extend(shown.iter().flat_map(entry));
    if !notes.is_empty() {
        lines.push("\n<details><summary>Notes</summary>".into());
        lines.extend(notes.iter().flat_map(entry).chain(["\n</details>".into()]));
    }
    let lists = closing_lists(report, is_verbose)
        .into_iter()
        .filter(|(_, items)| !items.is_empty());
    lines.extend(lists.map(|(title, items)| format!("\n### {title}\n\n- {}", items.join("\n- "))));
    lines.join("\n") + "\n"
}

fn family_row(family: &FamilyLine) -> String {
    let result = match family.status {
        FamilyStatus::Pass => "✅ pass",
        FamilyStatus::Warn => "⚠️ warn",
        FamilyStatus::Fail => "❌ **fail**",
        FamilyStatus::Skipped => "not checked",
    };
    format!(
        "| {} | {result} | {} |",
        family.title,
        escaped(&family.remark)
    )
}

/// What stands under the findings, each list with its title.
fn closing_lists(report: &Report, is_verbose: bool) -> Vec<(String, Vec<String>)> {
    let mut lists = Vec::new();
    let mut add = |title: &str, items: Vec<String>| lists.push((title.to_owned(), items));
    for (title, rule) in report
        .readiness()
        .into_iter()
        .filter(|_| is_verbose || report.stage == Stage::CameraReady)
    {
        add(title, rule.details.iter().map(detail_line).collect());
    }
    for (title, details) in report.skim().into_iter().filter(|_| is_verbose) {
        add(
            &format!("{SKIM_TITLE}: {}", title.to_lowercase()),
            details.into_iter().map(detail_line).collect(),
        );
    }
    if let Some(since) = &report.since {
        let new = since
            .new
            .iter()
            .map(|&at| format!("New: {}", escaped(&report.findings[at].message)));
        let fixed = since
            .fixed
            .iter()
            .map(|fixed| format!("Fixed: {}", escaped(fixed)));
        add(
            &format!("Since the earlier build: {}", since.counts()),
            new.chain(fixed).collect(),
        );
    }
    let waived = |finding: &Finding| {
        let reason = escaped(finding.waiver.as_deref().unwrap_or_default());
        format!("`{}` {}: {reason}", finding.rule, code(&finding.evidence))
    };
    add("Waived", report.waived.iter().map(waived).collect());
    add(
        "Waivers that match nothing",
        report
            .unused_waivers
            .iter()
            .map(|waiver| escaped(waiver))
            .collect(),
    );
    add(
        "Not read",
        report
            .unread_lines()
            .iter()
            .map(|line| escaped(line))
            .collect(),
    );
    lists
}

fn entry(group: &Group<'_>) -> Vec<String> {
    let mut lines = vec![format!("\n### {} `{}`\n", group.severity, group.rule)];
    for item in group.items.iter().take(ITEMS_SHOWN) {
        let tex = item
            .first()
            .tex
            .as_ref()
            .map_or(String::new(), |tex| format!("{}, ", code(tex)));
        let evidence = item.evidence().map_or(String::new(), |evidence| {
            format!("  \n  {}", code(&words::shorten(evidence, 200)))
        });
        lines.push(format!(
            "- {tex}{}: {}{evidence}",
            escaped(&item.short_location()),
            escaped(&item.first().message)
        ));
        lines.extend(
            item.also(ITEMS_SHOWN)
                .map(|also| format!("  - {}", escaped(&also))),
        );
    }
    lines.extend(group.rest(ITEMS_SHOWN).map(|rest| format!("- {rest}")));
    lines.extend(
        group
            .helps(ITEMS_SHOWN)
            .iter()
            .map(|help| format!("\n**Fix:** {}", escaped(&help.replace('`', "")))),
    );
    lines
}

fn detail_line(detail: &Detail) -> String {
    let mark = detail.ok.map_or("", |ok| if ok { "✅ " } else { "❌ " });
    let page = detail
        .page
        .map_or(String::new(), |page| format!(" (page {page})"));
    format!(
        "{mark}{} {}{page}",
        code(&detail.label),
        escaped(&detail.text)
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_from_a_pdf_stays_text() {
        assert_eq!(
            super::escaped("<b>[x](y)|\n#1"),
            "\\<b\\>\\[x\\](y)\\| \\#1"
        );
        assert_eq!(super::code("a `` b"), "``` a `` b ```");
    }
}
