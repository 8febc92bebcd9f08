//! What a finding means to a chair.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::Audit;
use crate::paper::Source;
use crate::report::Finding;
use crate::rules::{self, Tag};
use crate::severity::{Severity, Tier};
use crate::venue::Stage;

/// The rules and families that a venue's profile moves to another tier than their usual one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MovedTiers(BTreeMap<String, Tier>);

impl MovedTiers {
    /// Those of the venue that an audit was given.
    pub fn of(audit: &Audit) -> MovedTiers {
        let facts = audit.venue_facts().ok().flatten();
        MovedTiers(
            facts
                .map(|facts| facts.venue.profile.tiers)
                .unwrap_or_default(),
        )
    }

    pub(super) fn tier_of(&self, finding: &Finding, stage: Stage) -> Tier {
        if finding.severity == Severity::Note {
            return Tier::Clean;
        }
        let of_family = || self.0.get(rules::family_of(&finding.rule));
        let Some(&moved) = self.0.get(&finding.rule).or_else(of_family) else {
            return usual(finding, stage);
        };
        // A rule's weaker findings stay what they are: something to look at.
        let can_fail =
            rules::by_id(&finding.rule).is_some_and(|rule| rule.severity == Severity::Error);
        if matches!(moved, Tier::Reject | Tier::Fix) && can_fail && !finding.fails() {
            return Tier::Look;
        }
        moved
    }
}

fn usual(finding: &Finding, stage: Stage) -> Tier {
    let tiers = rules::by_id(&finding.rule).map_or(rules::Tiers::ROUTINE, |rule| rule.tiers);
    if !finding.fails() {
        return tiers.warning;
    }
    // An accepted paper is sent back, and a denied warning is no hard evidence.
    if stage == Stage::CameraReady || finding.denied {
        return Tier::Fix;
    }
    // What is only broken breaks no rule of a venue.
    if rules::is_tagged(&finding.rule, Tag::Broken) {
        return Tier::Look;
    }
    let is_printed = matches!(
        finding.source,
        Source::Text | Source::Layout | Source::Link | Source::Image
    );
    if is_printed && finding.member.is_none() {
        tiers.seen_error
    } else {
        tiers.hidden_error
    }
}
