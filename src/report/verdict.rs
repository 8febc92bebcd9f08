//! From findings to the verdict.

use super::{FamilyStatus, Finding, Report, RuleReport, RuleStatus, Unread, Verdict};
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::unread::{Cause, UnreadKind};

impl Report {
    /// Orders the findings, and draws the verdict and each family's status from them.
    pub(crate) fn conclude(&mut self) {
        self.findings
            .sort_by_key(|finding| (finding.severity, !finding.denied));
        self.families = rules::FAMILIES
            .iter()
            .map(|family| (family.id.to_owned(), self.status_of(family.id)))
            .collect();
        self.verdict = self.weigh();
    }

    fn weigh(&self) -> Verdict {
        if self.findings.iter().any(Finding::fails) {
            return Verdict::Fail;
        }
        let is_tolerated = |unread: &Unread| {
            !self.strict
                && !matches!(unread.cause, Some(Cause::Screenshot(_)))
                && UnreadKind::named(&unread.what).is_some_and(UnreadKind::is_tolerated)
        };
        if !self.unread.iter().all(is_tolerated)
            || self.is_budget_unchecked()
            || self.is_idle()
            || self.question.is_some()
        {
            return Verdict::Incomplete;
        }
        Verdict::Pass
    }

    fn status_of(&self, family: &str) -> FamilyStatus {
        if self.findings_of(family).any(Finding::fails) {
            return FamilyStatus::Fail;
        }
        if self
            .findings_of(family)
            .any(|finding| finding.severity == Severity::Warning)
        {
            return FamilyStatus::Warn;
        }
        // Beside a limit that is unknown, "pass" would mislead.
        let lacks_budget = self.is_budget_unchecked()
            && self
                .page_budget()
                .is_some_and(|rule| rules::is_named(&rule.id, family));
        if lacks_budget
            || self
                .rules_of(family)
                .all(|rule| rule.status == RuleStatus::Skipped)
        {
            return FamilyStatus::Skipped;
        }
        FamilyStatus::Pass
    }

    /// Whether no rule ran, and none has anything to show.
    pub(super) fn is_idle(&self) -> bool {
        self.rules
            .iter()
            .all(|rule| rule.status == RuleStatus::Skipped && rule.details.is_empty())
    }

    /// Whether a paper's page budget could not be checked, although nobody left it out.
    pub(super) fn is_budget_unchecked(&self) -> bool {
        let skip = self.page_budget().and_then(|rule| rule.skip.as_ref());
        !self.supplement_only && skip.is_some_and(|skip| !skip.is_chosen())
    }

    pub(crate) fn page_budget(&self) -> Option<&RuleReport> {
        self.rules
            .iter()
            .find(|rule| rules::is_tagged(&rule.id, Tag::PageBudget))
    }

    pub(super) fn rules_of<'a>(&'a self, family: &'a str) -> impl Iterator<Item = &'a RuleReport> {
        self.rules
            .iter()
            .filter(move |rule| rules::is_named(&rule.id, family))
    }

    pub(super) fn findings_of<'a>(
        &'a self,
        family: &'a str,
    ) -> impl Iterator<Item = &'a Finding> + Clone {
        self.findings
            .iter()
            .filter(move |finding| rules::is_named(&finding.rule, family))
    }
}
