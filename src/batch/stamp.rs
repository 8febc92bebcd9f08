//! Hidden text that the venue put into every file, and that is no author's doing.

use std::collections::{BTreeMap, BTreeSet};

use super::Entry;
use crate::audit::Audit;
use crate::report::{Finding, Report};
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::text::{Cue, Text, words};

/// The same hidden text in more than half of the files, and in at least this many, is the venue's
/// own.
const FEWEST_STAMPED: usize = 10;

/// The hidden texts of a batch, each with the number of files that have it.
#[derive(Default)]
pub struct Stamps {
    /// With one file's wording of it.
    files_with: BTreeMap<String, (usize, String)>,
    files: BTreeSet<u64>,
}

impl Stamps {
    /// Notes the hidden texts of one submission.
    pub fn count_in(&mut self, entry: &Entry) {
        // Copies of one file count once, or an author could make a stamp by uploading many.
        if !entry
            .sketch
            .as_ref()
            .is_some_and(|sketch| self.files.insert(sketch.digest))
        {
            return;
        }
        let findings = entry
            .record
            .outcome
            .iter()
            .flat_map(|report| &report.findings);
        let texts: BTreeMap<_, _> = findings
            .filter_map(|finding| Some((hidden_text(finding)?, &finding.evidence)))
            .collect();
        for (text, wording) in texts {
            self.files_with
                .entry(text)
                .or_insert_with(|| (0, wording.clone()))
                .0 += 1;
        }
    }

    fn is_widespread(&self, files: usize) -> bool {
        files >= FEWEST_STAMPED && files * 2 > self.files.len()
    }

    /// Each text that is taken for a stamp, with the number of files that have it.
    pub fn excused(&self) -> impl Iterator<Item = &(usize, String)> {
        self.files_with
            .values()
            .filter(|(files, _)| self.is_widespread(*files))
    }

    /// Lowers the findings on the venue's own text to notes. Returns whether the report has any
    /// hidden text.
    pub fn excuse(&self, report: &mut Report) -> bool {
        let mut has_hidden_text = false;
        for finding in &mut report.findings {
            let Some(text) = hidden_text(finding) else {
                continue;
            };
            has_hidden_text = true;
            if self
                .files_with
                .get(&text)
                .is_some_and(|(files, _)| self.is_widespread(*files))
            {
                (finding.severity, finding.denied) = (Severity::Note, false);
                finding.message = "most files of the batch have this hidden text, so it is the \
                                   venue's and not the authors'"
                    .into();
                finding.help = "Nothing for the authors to do.".into();
                finding.values = Default::default();
            }
        }
        report.conclude();
        has_hidden_text
    }
}

/// A venue's stamp asks for different phrases in each file, so what stands in quotes and all
/// numbers are left out.
fn hidden_text(finding: &Finding) -> Option<String> {
    /// In letters. Less than this is no text of its own.
    const SHORTEST: usize = 20;
    if !rules::is_tagged(&finding.rule, Tag::UnseenText) {
        return None;
    }
    // No venue asks for a good review.
    if Text::unplaced(&finding.evidence, &Audit::new().lexicon())
        .all()
        .has(Cue::DemandsPraise)
    {
        return None;
    }
    let unquoted: String = finding.evidence.split(['"', '“', '”']).step_by(2).collect();
    let text = words::fold(&unquoted).replace(char::is_numeric, "");
    Some(if text.len() < SHORTEST {
        words::fold(&finding.evidence)
    } else {
        text
    })
}
