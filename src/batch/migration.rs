//! Folders from before a report's values were stored hold only its words. These are the words of
//! those releases, and so never change.

use crate::report::{Report, RuleStatus};
use crate::rules::{Remedy, Skip};
use crate::text::pattern;
use crate::venue::Stage;

pub fn recover_values(report: &mut Report) {
    for rule in &mut report.rules {
        if rule.status == RuleStatus::Skipped {
            rule.skip = rule.reason.as_deref().map(skip);
        }
    }
    for finding in &mut report.findings {
        finding.values.remedy = Some(Remedy::Plain(without_commands(&finding.help)));
    }
}

fn skip(reason: &str) -> Skip {
    match reason {
        "not for the submission stage" => Skip::OtherStage(Stage::Submission),
        "not for the rebuttal stage" => Skip::OtherStage(Stage::Rebuttal),
        "not for the camera-ready stage" => Skip::OtherStage(Stage::CameraReady),
        "not selected" => Skip::NotSelected,
        "switched off at this venue" => Skip::OffAtVenue,
        "runs only when asked for" => Skip::NotAskedFor,
        "the file is a supplement, not a paper" => Skip::NoPaper,
        "no supplementary archive was given" => Skip::NoArchive,
        other => other.into(),
    }
}

/// What is left of the advice for a reader who does not run the command.
fn without_commands(help: &str) -> String {
    let is_about_tool =
        |sentence: &&str| pattern!(r"deskcheck|(^|[ `(])--[a-z]|(?i:waive)").is_match(sentence);
    let sentences = help.split_inclusive(". ");
    let kept: String = sentences
        .filter(|sentence| !is_about_tool(sentence))
        .collect();
    kept.trim().to_owned()
}
