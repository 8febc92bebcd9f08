//! The reasons for which a chair should look at a paper, in words.

use serde::Serialize;

use super::{Duplicates, MovedTiers, Record};
use crate::report::group::Item;
use crate::report::wording::Audience;
use crate::report::{Report, Verdict};
use crate::severity::Tier;
use crate::text::words;

/// How many characters of the evidence are kept.
const QUOTED: usize = 200;

/// Why a chair should look at a submission.
#[derive(Serialize)]
pub struct Reason {
    bbox: Option<[f32; 4]>,
    evidence: String,
    pub(super) file: Option<String>,
    /// "paper.pdf, page 3 (figure metadata)".
    location: String,
    message: String,
    pub(super) page: Option<usize>,
    pub(super) rule: String,
    pub(super) tier: Tier,
    #[serde(skip)]
    pub(super) fails: bool,
    /// What its authors are told, and advised. Empty if it is only for the chair.
    #[serde(skip)]
    pub(super) told: String,
    #[serde(skip)]
    pub(super) advice: String,
    /// Where it hides, unless it is in plain sight.
    #[serde(skip)]
    pub(super) hidden: Option<&'static str>,
    /// The part of the page that it should have kept to.
    #[serde(skip)]
    pub(super) allowed: Option<[f32; 4]>,
}

/// A submission as a chair sees it.
#[derive(Serialize)]
pub struct Triage {
    /// The worst first.
    pub reasons: Vec<Reason>,
    /// That of its worst reason.
    pub tier: Tier,
}

impl Reason {
    /// One that no finding stands behind.
    fn general(rule: &str, tier: Tier, message: &str) -> Reason {
        Reason {
            rule: rule.into(),
            tier,
            message: message.into(),
            evidence: String::new(),
            location: String::new(),
            file: None,
            page: None,
            bbox: None,
            fails: false,
            told: String::new(),
            advice: String::new(),
            hidden: None,
            allowed: None,
        }
    }

    fn of(item: &Item<'_>, for_authors: &Item<'_>, tier: Tier) -> Reason {
        let finding = item.first();
        Reason {
            evidence: words::shorten(item.evidence().unwrap_or_default(), QUOTED),
            location: item.location(),
            file: Some(finding.document()),
            page: finding.page,
            bbox: finding.bbox,
            fails: finding.fails(),
            told: told(for_authors),
            advice: for_authors.first().help.replace('`', ""),
            hidden: finding.surface(),
            allowed: finding.values.allowed,
            ..Reason::general(&finding.rule, tier, &finding.message)
        }
    }

    fn in_one_line(&self) -> String {
        const SHORT: usize = 80;
        let mut line = self.message.clone();
        if !self.evidence.is_empty() {
            line += &format!(": “{}”", words::shorten(&self.evidence, SHORT));
        }
        line + &self
            .page
            .map_or(String::new(), |page| format!(" (page {page})"))
    }
}

/// It stands in for a rule's id where the batch itself is the finder.
pub(super) const DUPLICATE: &str = "duplicate";

impl Triage {
    /// Sorts a submission into its tier.
    pub fn of(record: &Record, moved: &MovedTiers) -> Triage {
        let mut reasons = match &record.outcome {
            Ok(report) => reasons(report, moved),
            Err(cause) => vec![Reason::general("not read", Tier::Unread, cause)],
        };
        if let Some(found) = &record.duplicates {
            reasons.push(Reason::general(DUPLICATE, Tier::Look, &describe(found)));
        }
        for cell in &record.doubts {
            let text = format!("“{cell}” in the export is no name, and was not searched for");
            reasons.push(Reason::general("export", Tier::Look, &text));
        }
        reasons.sort_by_key(|reason| reason.tier.urgency());
        Triage {
            tier: reasons.first().map_or(Tier::Clean, |reason| reason.tier),
            reasons,
        }
    }

    /// "Figure metadata names “Ada Kim” (page 3). 14 lines over…"
    pub(super) fn why(&self) -> String {
        const SHOWN: usize = 4;
        let more = self.reasons.len().saturating_sub(SHOWN);
        let texts = self.reasons.iter().take(SHOWN).map(Reason::in_one_line);
        let more = (more > 0).then(|| format!("and {more} more"));
        texts.chain(more).collect::<Vec<_>>().join(" | ")
    }
}

pub(super) fn describe(found: &Duplicates) -> String {
    let kind = match (found.identical, found.count) {
        (true, 1) => "the same file as",
        (true, _) => "the same, or nearly, as",
        (false, _) => "nearly the same as",
    };
    let more =
        (found.count > found.of.len()).then(|| format!("{} more", found.count - found.of.len()));
    format!(
        "{kind} {}",
        words::list(found.of.iter().cloned().chain(more), "and")
    )
}

impl Record {
    /// Whether a chair may want to open its PDF, as far as that shows before the others are known.
    pub fn may_need_a_look(&self) -> bool {
        let is_clean = |report: &Report| {
            let is_slight =
                |finding| MovedTiers::default().tier_of(finding, report.stage) == Tier::Clean;
            report.verdict == Verdict::Pass && report.findings.iter().all(is_slight)
        };
        !self.outcome.as_ref().is_ok_and(is_clean)
    }
}

fn reasons(report: &Report, moved: &MovedTiers) -> Vec<Reason> {
    let groups = report.groups();
    let items = groups.iter().flat_map(|group| &group.items);
    let for_authors = report.worded_for(Audience::Authors);
    let their_groups = for_authors.groups();
    let pairs = items.zip(their_groups.iter().flat_map(|group| &group.items));
    let of_findings = pairs.filter_map(|(item, theirs)| {
        let tier = moved.tier_of(item.first(), report.stage);
        (tier != Tier::Clean).then(|| Reason::of(item, theirs, tier))
    });
    of_findings.chain(not_read(report)).collect()
}

/// It must show even if every finding is dismissed.
fn not_read(report: &Report) -> Option<Reason> {
    let mut unfailed = report.clone();
    unfailed.findings.clear();
    unfailed.conclude();
    (unfailed.verdict == Verdict::Incomplete).then(|| Reason {
        evidence: words::shorten(&report.unread_lines().join(". "), QUOTED),
        ..Reason::general("not read", Tier::Unread, &unfailed.caveats())
    })
}

/// One finding, for the authors.
fn told(item: &Item<'_>) -> String {
    let quote = item.evidence().map_or(String::new(), |evidence| {
        format!(": “{}”", words::shorten(evidence, QUOTED))
    });
    format!(
        "{}: {}{quote}.",
        item.short_location(),
        item.first().message
    )
}
