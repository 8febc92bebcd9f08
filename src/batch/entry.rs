//! One submission's result, as a batch stores it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::duplicates::{Duplicates, Sketch};
use super::listing::Listing;
use super::migration;
use super::tier::MovedTiers;
use crate::audit::Audited;
use crate::report::scenery::{self, Scenery};
use crate::report::{Finding, FindingValues, Report, Unread, Verdict, html};
use crate::rules::Skip;
use crate::severity::Tier;
use crate::unread::{Cause, UnreadKind};

/// Which pages are drawn for a submission's report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pictures {
    /// No page is drawn.
    None,
    /// Only pages with errors, or with warnings that a chair should look at, are drawn.
    Errors,
    /// Every page is drawn.
    All,
}

/// A result as it is before the other submissions are known.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The caller's hash of all that the result was made from.
    pub fingerprint: u64,
    /// Whether it failed for a reason that may pass.
    pub may_be_retried: bool,
    /// The result itself.
    pub record: Record,
    /// What its duplicates are found by.
    pub sketch: Option<Sketch>,
    pub(super) scenery: Scenery,
    /// Older folders have none.
    #[serde(default)]
    values: Option<Values>,
}

/// What a report's strings were worded from, which its own JSON leaves out. Each list is in the
/// report's order.
#[derive(Serialize, Deserialize)]
struct Values {
    skips: Vec<Option<Skip>>,
    findings: Vec<FindingValues>,
    unread: Vec<Option<Cause>>,
}

/// A submission with its report.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// Its id in the conference system.
    pub id: String,
    /// The names of its files, the paper first.
    pub files: Vec<String>,
    /// The report, or why there is none.
    pub outcome: Result<Report, String>,
    /// The others that it is a copy of.
    pub duplicates: Option<Duplicates>,
    /// A hash of its files, by which a decision is known to be stale.
    #[serde(default)]
    pub version: u64,
    #[serde(default)]
    listed_title: Option<String>,
    /// Its authors, from the export.
    #[serde(default)]
    pub authors: Vec<String>,
    /// Their addresses.
    #[serde(default)]
    pub emails: Vec<String>,
    #[serde(default)]
    pub(super) doubts: Vec<String>,
}

impl Entry {
    /// A submission that has no report, for this reason.
    pub fn failed(id: String, files: Vec<String>, listing: Listing, cause: String) -> Entry {
        Entry {
            fingerprint: 0,
            may_be_retried: false,
            record: Record::new(id, files, listing, Err(cause)),
            sketch: None,
            scenery: Scenery::default(),
            values: None,
        }
    }

    /// A submission with its report. `digest` is a hash of the paper's bytes.
    pub fn new(
        id: String,
        files: Vec<String>,
        listing: Listing,
        mut audited: Audited,
        digest: u64,
        pictures: Pictures,
    ) -> Entry {
        if let Some(file) = files.first().filter(|_| audited.report.supplement_only) {
            let reason = "the file is a supplement, and no paper came with it";
            audited.add_unread([Unread::new(file, UnreadKind::Paper, reason)]);
        }
        Entry {
            fingerprint: 0,
            may_be_retried: false,
            sketch: audited.paper().map(|paper| Sketch::new(digest, paper)),
            scenery: scenery(&audited, pictures),
            values: Some(Values::of(&audited.report)),
            record: Record::new(id, files, listing, Ok(audited.report)),
        }
    }

    /// Its file in a batch's folder.
    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }

    /// Reads what this release or an earlier one wrote.
    pub fn from_json(bytes: &[u8]) -> serde_json::Result<Entry> {
        let mut entry: Entry = serde_json::from_slice(bytes)?;
        let Ok(report) = &mut entry.record.outcome else {
            return Ok(entry);
        };
        match &entry.values {
            Some(values) => values.restore(report),
            None => {
                migration::recover_values(report);
                entry.values = Some(Values::of(report));
            }
        }
        Ok(entry)
    }

    /// The indices of its pages that are drawn large. Each picture is kept in a file of its own.
    pub fn pictured_pages(&self) -> Vec<usize> {
        let pages = self.scenery.pages.iter().enumerate();
        pages
            .filter(|(_, page)| page.is_large)
            .map(|(index, _)| index)
            .collect()
    }

    /// Those of them whose pictures it does not hold.
    pub fn pictures_apart(&self) -> Vec<usize> {
        let mut pages = self.pictured_pages();
        pages.retain(|&index| self.scenery.pages[index].picture.is_none());
        pages
    }

    /// Takes out such a page's JPEG file, if the entry holds it.
    pub fn take_picture(&mut self, index: usize) -> Option<Vec<u8>> {
        BASE64
            .decode(self.scenery.pages.get_mut(index)?.picture.take()?)
            .ok()
    }

    /// Puts it back, for [`Entry::to_html`].
    pub fn put_picture(&mut self, index: usize, jpeg: &[u8]) {
        if let Some(page) = self.scenery.pages.get_mut(index) {
            page.picture = Some(BASE64.encode(jpeg));
        }
    }

    /// Its report for a browser, if it has one.
    pub fn to_html(&self) -> Option<String> {
        let report = self.record.outcome.as_ref().ok()?;
        Some(html::render(report, &self.scenery))
    }
}

fn scenery(audited: &Audited, pictures: Pictures) -> Scenery {
    let report = audited.report();
    let concerns_a_chair =
        |finding: &&Finding| MovedTiers::default().tier_of(finding, report.stage) != Tier::Clean;
    match pictures {
        Pictures::None => audited.scenery(&[], false),
        Pictures::Errors => audited.scenery(
            &scenery::first_of_each(report.findings.iter().filter(concerns_a_chair), 1),
            false,
        ),
        Pictures::All => audited.whole_scenery(),
    }
}

impl Values {
    fn of(report: &Report) -> Values {
        let findings = report.findings.iter().chain(&report.waived);
        Values {
            skips: report.rules.iter().map(|rule| rule.skip.clone()).collect(),
            findings: findings.map(|finding| finding.values.clone()).collect(),
            unread: report
                .unread
                .iter()
                .map(|unread| unread.cause.clone())
                .collect(),
        }
    }

    fn restore(&self, report: &mut Report) {
        for (rule, skip) in report.rules.iter_mut().zip(&self.skips) {
            rule.skip.clone_from(skip);
        }
        let findings = report.findings.iter_mut().chain(&mut report.waived);
        for (finding, values) in findings.zip(&self.findings) {
            finding.values.clone_from(values);
        }
        for (unread, cause) in report.unread.iter_mut().zip(&self.unread) {
            unread.cause.clone_from(cause);
        }
    }
}

impl Record {
    fn new(
        id: String,
        files: Vec<String>,
        listing: Listing,
        outcome: Result<Report, String>,
    ) -> Record {
        Record {
            id,
            files,
            outcome,
            duplicates: None,
            version: 0,
            listed_title: listing.title,
            authors: listing.people.authors,
            emails: listing.people.emails,
            doubts: listing.people.doubts,
        }
    }

    /// `incomplete` if it has no report.
    pub fn verdict(&self) -> Verdict {
        self.outcome
            .as_ref()
            .map_or(Verdict::Incomplete, |report| report.verdict)
    }

    /// The title that the authors entered, or else the printed one.
    pub fn listed_title(&self) -> &str {
        self.listed_title.as_deref().unwrap_or_else(|| self.title())
    }

    /// The title in the PDF, or else in the export.
    pub fn title(&self) -> &str {
        let printed = self
            .outcome
            .as_ref()
            .ok()
            .and_then(|report| report.title.as_deref());
        printed.or(self.listed_title.as_deref()).unwrap_or_default()
    }
}
