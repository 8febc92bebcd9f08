//! What is remembered of one build, so that the report of the next can say what is new and what was fixed.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Finding, Report};
use crate::numbers::trace::stale::Snapshot;
use crate::paper::Source;
use crate::severity::Severity;
use crate::text::{pattern, words};

const SCHEMA: u32 = 1;

/// The errors and warnings of a build, and its numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baseline {
    #[serde(rename = "baseline")]
    schema: u32,
    findings: Vec<Known>,
    pub(crate) numbers: Snapshot,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Known {
    rule: String,
    identity: String,
    /// How to speak of it once it is fixed. It may hold a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    said: Option<String>,
    #[serde(skip)]
    is_error: bool,
}

/// How a report differs from that of an earlier build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Since {
    /// The errors and warnings that the earlier build did not have, as indices into the report's findings.
    pub new: Vec<usize>,
    /// Those that it had and this has not, in words.
    pub fixed: Vec<String>,
    /// How many both have.
    pub kept: usize,
}

impl Baseline {
    pub(crate) fn new(report: &Report, numbers: Snapshot) -> Baseline {
        let known = |finding: &Finding| Known {
            rule: finding.rule.clone(),
            identity: finding.identity(),
            said: Some(finding.in_one_line()),
            is_error: finding.severity == Severity::Error,
        };
        let findings = report
            .findings
            .iter()
            .filter(|finding| finding.severity != Severity::Note);
        Baseline {
            schema: SCHEMA,
            findings: findings.map(known).collect(),
            numbers,
        }
    }

    /// What `deskcheck accept` writes: no error, and no word of the paper.
    pub fn accepted(mut self) -> Baseline {
        self.findings.retain(|known| !known.is_error);
        self.findings.iter_mut().for_each(|known| known.said = None);
        self
    }

    /// How many findings it holds.
    pub fn findings(&self) -> usize {
        self.findings.len()
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a baseline is text or a number") + "\n"
    }

    pub(crate) fn from_json(text: &str) -> Result<Baseline, String> {
        let baseline: Baseline = serde_json::from_str(text)
            .map_err(|cause| format!("it is neither a PDF nor a baseline ({cause})"))?;
        if baseline.schema > SCHEMA {
            return Err("a later deskcheck wrote this baseline".into());
        }
        Ok(baseline)
    }

    /// For an earlier build whose supplements are not at hand: what is in today's counts as known.
    pub(crate) fn with_archives_of(mut self, report: &Report, papers: usize) -> Baseline {
        let mut in_archives = report.clone();
        in_archives
            .findings
            .retain(|finding| !report.files[..papers].contains(&finding.file));
        self.findings
            .extend(Baseline::new(&in_archives, Snapshot::default()).findings);
        self
    }

    pub(crate) fn compare(&self, report: &Report) -> Since {
        let mut unmatched: FxHashMap<&str, usize> = FxHashMap::default();
        self.findings
            .iter()
            .for_each(|known| *unmatched.entry(&known.identity).or_default() += 1);
        let mut take = |identity: &str| {
            unmatched
                .get_mut(identity)
                .filter(|left| **left > 0)
                .map(|left| *left -= 1)
                .is_some()
        };
        let counted =
            (0..report.findings.len()).filter(|&at| report.findings[at].severity != Severity::Note);
        let (kept, new): (Vec<usize>, _) =
            counted.partition(|&at| take(&report.findings[at].identity()));
        // What is waived, or has become a note, was not fixed.
        for finding in report
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Note)
            .chain(&report.waived)
        {
            take(&finding.identity());
        }
        let fixed = self.findings.iter().filter(|known| take(&known.identity));
        let fixed = fixed
            .map(|known| known.said.clone().unwrap_or_else(|| known.rule.clone()))
            .collect();
        Since {
            new,
            fixed,
            kept: kept.len(),
        }
    }
}

impl Since {
    /// "1 new, 2 fixed, 9 still there".
    pub(super) fn counts(&self) -> String {
        format!(
            "{} new, {} fixed, {} still there",
            self.new.len(),
            self.fixed.len(),
            self.kept
        )
    }
}

impl Finding {
    /// What it is known by in every build. Pages, numbers of figures, amounts and files' names may all change.
    pub(crate) fn identity(&self) -> String {
        let is_measured = self.source == Source::Layout || self.evidence.is_empty();
        let what = if is_measured {
            pattern!(r"[\d.]+ ?\w*")
                .replace_all(&self.message, "")
                .into_owned()
        } else {
            without_numbering(&self.evidence)
        };
        let hash = xxhash_rust::xxh3::xxh3_64(
            format!(
                "{} {} {}",
                self.rule,
                self.surface().unwrap_or_default(),
                words::fold(&what)
            )
            .as_bytes(),
        );
        format!("{hash:016x}")
    }

    pub(super) fn in_one_line(&self) -> String {
        const QUOTED: usize = 60;
        let is_quoted = self.source != Source::Layout && !self.evidence.is_empty();
        let quote = is_quoted.then(|| format!(": “{}”", words::shorten(&self.evidence, QUOTED)));
        format!("{}{}", self.message, quote.unwrap_or_default())
    }
}

/// "Figure 3: Latency" as "Figure: Latency".
pub fn without_numbering(text: &str) -> String {
    let label = pattern!(
        r"(?i)(\b(?:figure|fig\.|table|tab\.|section|appendix|algorithm)|§) ?[A-Z]?\.?\d+(?:\.\d+)*"
    );
    label.replace_all(text, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbering_is_no_part_of_a_quotation() {
        let plain = super::without_numbering;
        assert_eq!(
            plain("Figure 3: as in §4.2, 8 GPUs"),
            plain("Figure 12: as in §5, 8 GPUs")
        );
        assert_ne!(plain("Figure 3: 8 GPUs"), plain("Figure 3: 4 GPUs"));
    }
}
