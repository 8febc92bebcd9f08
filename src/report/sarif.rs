//! The report as SARIF 2.1.0, for code-scanning tools.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Finding, Report, Verdict};
use crate::rules;

pub fn render(report: &Report) -> Value {
    let describe = |rule: &rules::Rule| {
        json!({
            "id": rule.id,
            "shortDescription": {"text": rule.summary()},
            "fullDescription": {"text": format!("{} {}", rule.summary(), rule.help())},
            "help": {"text": rule.help(), "markdown": rule.explanation()},
            "defaultConfiguration": {"level": rule.severity},
        })
    };
    let notifications: Vec<Value> = report
        .unread_lines()
        .iter()
        .map(|line| json!({"level": "warning", "message": {"text": plain(&format!("Not read: {line}"))}}))
        .collect();
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {
                    "name": "deskcheck",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": rules::all().map(describe).collect::<Vec<_>>(),
                },
            },
            "invocations": [{
                "executionSuccessful": report.verdict != Verdict::Incomplete,
                "toolExecutionNotifications": notifications,
            }],
            "results": report.findings.iter().chain(&report.waived).map(result).collect::<Vec<_>>(),
            "properties": {
                "verdict": report.verdict,
                "venue": report.venue,
                "stage": report.stage,
                "config": report.config,
            },
        }],
    })
}

fn result(finding: &Finding) -> Value {
    let document = finding.document();
    let (file, line) = finding
        .tex
        .as_deref()
        .and_then(|tex| tex.rsplit_once(':'))
        .map_or(
            (document.as_str(), finding.line.unwrap_or(1)),
            |(file, line)| (file, line.parse().unwrap_or(1).max(1)),
        );
    let page = finding
        .page
        .map_or(String::new(), |page| format!("Page {page}: "));
    let evidence = if finding.evidence.is_empty() {
        String::new()
    } else {
        format!(" (“{}”)", finding.evidence)
    };

    json!({
        "ruleId": finding.rule,
        "level": if finding.denied { crate::severity::Severity::Error } else { finding.severity },
        "message": {"text": plain(&format!("{page}{}{evidence}. {}", finding.message, finding.help))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri(file)}, "region": {"startLine": line}}}],
        "partialFingerprints": {"evidence/v2": finding.identity()},
        "suppressions": finding.waiver.iter().map(|reason| json!({
            "kind": "external",
            "justification": reason,
        })).collect::<Vec<_>>(),
        "properties": {
            "file": finding.file,
            "member": finding.member,
            "also": finding.also,
            "page": finding.page,
            "bbox": finding.bbox,
            "source": finding.source,
            "subject": finding.subject,
        },
    })
}

/// In a SARIF message, brackets make links and braces make placeholders.
fn plain(text: &str) -> String {
    text.replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}

fn uri(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'-')
        .remove(b'.')
        .remove(b'_')
        .remove(b'~')
        .remove(b'!')
        .remove(b'/');
    let path = path.replace('\\', "/");
    let encoded = |text| utf8_percent_encode(text, ESCAPED);
    match path.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => format!("file:///{drive}:/{}", encoded(rest)),
        _ if path.starts_with('/') => format!("file://{}", encoded(&path)),
        _ => encoded(&path).to_string(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_become_uris() {
        assert_eq!(
            ["my é.pdf", "/a/b.pdf", "C:\\x\\y.pdf"].map(super::uri),
            ["my%20%C3%A9.pdf", "file:///a/b.pdf", "file:///C:/x/y.pdf"]
        );
    }
}
