//! Runs every rule, and writes up the report.

use super::archive::Archive;
use super::finding::Judging;
use super::{Audit, waiver};
use crate::parallel;
use crate::report::wording::Audience;
use crate::report::{Finding, Report, RuleReport, RuleStatus, Unread, Verdict};
use crate::rules::{self, ArchiveCheck, Check, File, Outcome, Rule, Scope, Skip};
use crate::text::words;
use crate::venue::Venue;

impl Audit {
    /// `on` is `None` for a supplement with no paper.
    pub(super) fn judge(
        &self,
        on: Option<&Check<'_>>,
        archives: &[Archive],
        venue: Option<&Venue>,
        threads: usize,
    ) -> Report {
        let all: Vec<&Rule> = rules::all().collect();
        let results = parallel::map(
            all.len(),
            threads,
            || (),
            |(), index| self.apply(all[index], on, archives, venue),
        );
        let (rules, findings): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let sorted = waiver::sort(&self.waivers, findings.concat(), &rules);
        let files = || on.into_iter().flat_map(Check::files);
        let unread = files().flat_map(|file| {
            file.paper
                .gaps
                .iter()
                .map(|gap| Unread::of(&file.paper.name, gap))
        });
        let mut report = Report {
            schema: 1,
            verdict: Verdict::Incomplete,
            venue: venue.map(|venue| venue.id.clone()),
            venue_note: describe(venue),
            question: None,
            track: venue.and_then(|venue| venue.track.clone()),
            stage: self.settings.stage,
            page_limit: self.settings.limit_at(venue).map(|limit| limit.pages),
            title: on
                .and_then(|on| on.paper.title())
                .map(|title| title.as_str().to_owned()),
            files: files()
                .map(|file| file.paper.name.clone())
                .chain(archives.iter().map(|archive| archive.searched.name.clone()))
                .collect(),
            supplement_only: on.is_none_or(|on| on.paper.is_supplement()),
            config: self.config.clone(),
            strict: self.selection.is_strict,
            families: Default::default(),
            unread: unread
                .chain(archives.iter().flat_map(Archive::unread))
                .collect(),
            rules,
            findings: sorted.standing,
            waived: sorted.waived,
            unused_waivers: sorted.unused,
            since: None,
        };
        report.conclude();
        report
    }

    fn apply(
        &self,
        rule: &Rule,
        on: Option<&Check<'_>>,
        archives: &[Archive],
        venue: Option<&Venue>,
    ) -> (RuleReport, Vec<Finding>) {
        let skipped = |skip| (RuleReport::skipped(rule.id, skip, Vec::new()), Vec::new());
        let level = match self.selection.level(rule, self.settings.stage, venue) {
            Ok(level) => level,
            Err(skip) => return skipped(skip),
        };
        let judging = Judging {
            rule,
            level,
            selection: &self.selection,
            origin: self.origin,
        };
        let (mut findings, mut outcomes) = (Vec::new(), Vec::new());
        for on in on.into_iter().flat_map(|on| in_scope(rule, on)) {
            let mut outcome = (rule.check)(&on).unwrap_or_else(Outcome::skipped);
            findings.extend(judging.in_paper(std::mem::take(&mut outcome.flags), &on));
            outcomes.push(outcome);
        }
        let lexicon = self.lexicon();
        for archive in archives {
            findings.extend(
                archive
                    .in_pdfs
                    .iter()
                    .filter(|finding| finding.rule == rule.id)
                    .cloned(),
            );
            let Some(check) = rule.on_archive else {
                continue;
            };
            let on = ArchiveCheck {
                archive: &archive.searched,
                venue,
                settings: &self.settings,
                lexicon: &lexicon,
            };
            let mut outcome = check(&on).unwrap_or_else(Outcome::skipped);
            findings.extend(
                judging.in_archive(std::mem::take(&mut outcome.flags), &archive.searched.name),
            );
            outcomes.push(outcome);
        }
        if outcomes.is_empty() && findings.is_empty() {
            return skipped(if rule.scope == Scope::Archives {
                Skip::NoArchive
            } else {
                Skip::NoPaper
            });
        }
        for finding in &mut findings {
            archives.iter().for_each(|archive| archive.claim(finding));
        }
        (sum_up(rule, outcomes, !findings.is_empty()), findings)
    }

    /// A venue that was told by its measures alone fails no paper. If it would, the user is asked whether it is the one.
    pub(super) fn judge_asking(
        &self,
        on: &Check<'_>,
        archives: &[Archive],
        threads: usize,
    ) -> Report {
        let mut report = self.judge(Some(on), archives, on.venue, threads);
        let confirmed = on
            .venue
            .and_then(Venue::confirmed)
            .filter(|_| report.verdict != Verdict::Fail);
        let Some(venue) = confirmed.as_ref() else {
            return report;
        };
        let strictly = self.judge(
            Some(&Check {
                venue: Some(venue),
                ..*on
            }),
            archives,
            Some(venue),
            threads,
        );
        let errors = strictly
            .findings
            .iter()
            .filter(|finding| finding.fails())
            .count();
        if errors > 0 {
            let (name, errors) = (&venue.profile.name, words::count(errors, "error"));
            report.question = Some(format!(
                "is it for {name}? Then it fails, with {errors}. Name the venue to be sure"
            ));
            report.conclude();
        }
        report
    }
}

/// The files that a rule is run on, each in turn.
fn in_scope<'a>(rule: &Rule, on: &Check<'a>) -> Vec<Check<'a>> {
    let is_read = |file: &&File<'_>| match rule.scope {
        Scope::Paper => std::ptr::eq(*file, on.main) && !file.paper.is_supplement(),
        Scope::EachFile | Scope::EachFileLeniently => true,
        Scope::Archives => false,
    };
    on.files()
        .filter(is_read)
        .map(|file| Check {
            file,
            paper: file.paper,
            ..*on
        })
        .collect()
}

/// A rule is skipped only if it ran on none of the files.
fn sum_up(rule: &Rule, mut outcomes: Vec<Outcome>, has_findings: bool) -> RuleReport {
    let details = outcomes
        .iter_mut()
        .flat_map(|outcome| std::mem::take(&mut outcome.details))
        .collect();
    if !has_findings
        && outcomes.iter().all(|outcome| outcome.skip.is_some())
        && let Some(skip) = outcomes[0].skip.take()
    {
        return RuleReport::skipped(rule.id, skip, details);
    }
    RuleReport {
        id: rule.id.into(),
        status: if has_findings {
            RuleStatus::Found
        } else {
            RuleStatus::Passed
        },
        reason: outcomes.into_iter().find_map(|outcome| outcome.reason),
        details,
        skip: None,
    }
}

/// The venue assumed, and how sure that is.
fn describe(venue: Option<&Venue>) -> String {
    let Some(venue) = venue else {
        return Audience::Command.unknown_venue();
    };
    let track = venue
        .track
        .as_ref()
        .map_or(String::new(), |track| format!(", {track} track"));
    let guessed = venue
        .is_guessed
        .then(|| "told from the template".to_owned());
    let doubt = venue
        .doubt
        .as_ref()
        .map(|doubt| format!("{doubt}, so its rules only warn"));
    let remarks = guessed
        .into_iter()
        .chain(doubt)
        .collect::<Vec<_>>()
        .join("; ");
    let remarks = if remarks.is_empty() {
        remarks
    } else {
        format!(" ({remarks})")
    };
    format!("{}{track}{remarks}", venue.profile.name)
}
