//! The few plain lines that a chair can send to the authors of a failing paper.

use super::Record;
use crate::report::wording::Audience;
use crate::report::{Report, Verdict};
use crate::text::words;

/// How many places of one rule are spelt out, and how many characters of each are quoted.
const SHOWN: usize = 6;
const QUOTED: usize = 160;

impl Record {
    /// What a chair can send to its authors, if it fails.
    pub fn note(&self) -> Option<String> {
        let report = self.outcome.as_ref().ok()?;
        (report.verdict == Verdict::Fail)
            .then(|| write(&report.worded_for(Audience::Authors), &self.id))
    }
}

fn write(report: &Report, id: &str) -> String {
    let title = report
        .title
        .as_ref()
        .map_or(String::new(), |title| format!(" (“{title}”)"));
    let mut lines = vec![
        format!("An automatic check of submission {id}{title} found the following."),
        String::new(),
    ];
    let groups = report.groups();
    for group in groups.iter().filter(|group| group.items[0].first().fails()) {
        for item in group.items.iter().take(SHOWN) {
            lines.push(format!("• {}: {}.", item.location(), item.first().message));
            let quoted = item
                .evidence()
                .map(|evidence| words::shorten(evidence, QUOTED));
            lines.extend(quoted.map(|evidence| format!("  “{evidence}”")));
        }
        lines.extend(group.rest(SHOWN).map(|rest| format!("  … {rest}.")));
        let helps = group.helps(SHOWN).into_iter();
        lines.extend(
            helps
                .filter(|help| !help.is_empty())
                .map(|help| format!("  To fix: {help}")),
        );
        lines.push(String::new());
    }
    lines.push("The check can be wrong. If you think that it is, please tell the chairs.".into());
    lines
        .iter()
        .map(|line| words::printable(line) + "\n")
        .collect()
}
