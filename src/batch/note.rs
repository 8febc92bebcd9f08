//! The few plain lines that a chair can send to the authors of a failing paper.

use super::{Record, Triage};
use crate::report::Verdict;

use crate::severity::Tier;
use crate::text::words;

/// How many places of one rule are spelt out.
const SHOWN: usize = 6;

impl Record {
    /// What a chair can send to its authors, if it fails. The worst comes first. The review page writes one that
    /// follows the chair's decision.
    pub fn note(&self, triage: &Triage) -> Option<String> {
        if self.verdict() != Verdict::Fail {
            return None;
        }
        let title = Some(self.listed_title()).filter(|title| !title.is_empty());
        let title = title.map_or(String::new(), |title| format!(" (“{title}”)"));
        let mut lines = vec![
            format!(
                "An automatic check of submission {}{title} found the following.",
                self.id
            ),
            String::new(),
        ];
        let failing: Vec<_> = triage
            .reasons
            .iter()
            .filter(|reason| reason.fails || reason.tier == Tier::Reject)
            .collect();
        for same in failing.chunk_by(|a, b| a.rule == b.rule) {
            lines.extend(
                same.iter()
                    .take(SHOWN)
                    .map(|reason| format!("• {}", reason.told)),
            );
            lines.extend(
                (same.len() > SHOWN).then(|| format!("  … and {} more.", same.len() - SHOWN)),
            );
            lines.extend(
                (!same[0].advice.is_empty()).then(|| format!("  To fix: {}", same[0].advice)),
            );
            lines.push(String::new());
        }
        lines.push(
            "The check can be wrong. If you think that it is, please tell the chairs.".into(),
        );
        Some(
            lines
                .iter()
                .map(|line| words::printable(line) + "\n")
                .collect(),
        )
    }
}
