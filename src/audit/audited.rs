//! A finished audit, in each format.

use super::input::Opened;
use crate::numbers::trace;
use crate::numbers::trace::stale::Snapshot;
use crate::report::baseline::Baseline;
use crate::report::scenery::{self, Scenery};
use crate::report::wording::Audience;
use crate::report::{self, Finding, Report, Unread, concise, html, markdown, sarif, text};
use crate::severity::Severity;
use crate::text::pattern;

/// A format of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text.
    Text,
    /// Text with colours for a terminal.
    Terminal,
    /// The JSON of `docs/json.md`.
    Json,
    /// One file for a browser, with pictures of the pages.
    Html,
    /// For a pull request or a chat.
    Markdown,
    /// SARIF 2.1.0, for code-scanning tools.
    Sarif,
    /// A line for each finding, for editors.
    Concise,
}

impl Format {
    /// Whether a file that opens with these bytes is a report in any format.
    pub fn is_report(opening: &[u8]) -> bool {
        let any = pattern!(
            r#"(?x)^(?: [^\n]*,\ [\w-]+\ stage\r?\n | \#\#\ deskcheck | \{\s*"schema":\ \d+,\s*"verdict" | \{\s*"\$schema":\ "[^"]*sarif
            | [^\n]*:\d+:\ (?:error|warning|note):\ [^\n]*\]\r?\n | <!doctype\ html>(?s:.*)<title>(?:pass|fail|incomplete):\  )"#
        );
        any.is_match(&String::from_utf8_lossy(opening))
    }
}

/// A report with the papers that it was made from, which pictures of pages need.
pub struct Audited {
    pub(crate) report: Report,
    /// The paper, then its appendix.
    pub(super) files: Vec<Opened>,
    pub(super) is_verbose: bool,
    pub(super) threads: usize,
    /// The earlier build's numbers, while the text still has one of them. They stay the ones to compare with.
    pub(super) unsettled: Option<Snapshot>,
}

impl Audited {
    /// The verdict and the findings.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The report, without the papers.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// Adds files of the submission that could not be opened, which may keep it from passing.
    pub fn add_unread(&mut self, unread: impl IntoIterator<Item = Unread>) {
        self.report.unread.extend(unread);
        self.report.conclude();
    }

    /// What [`Submission::since`](crate::Submission::since) compares the next build with.
    pub fn baseline(&self) -> Baseline {
        let papers: Vec<_> = self.files.iter().map(|file| &file.paper).collect();
        Baseline::new(
            &self.report,
            self.unsettled
                .clone()
                .unwrap_or_else(|| trace::of_papers(&papers, |trace| trace.snapshot())),
        )
    }

    /// The report as the command writes it.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::plain(&self.render(Format::Terminal)),
            Format::Terminal => text::render(&self.report, self.is_verbose),
            Format::Concise => concise::render(&self.report, self.is_verbose),
            Format::Json => report::json(&self.report),
            Format::Html => html::render(&self.report, &self.whole_scenery()),
            Format::Markdown => markdown::render(&self.report, self.is_verbose),
            Format::Sarif => report::json(&sarif::render(&self.report)),
        }
    }

    /// The content of the HTML report, for a page that brings the style sheet. Each finding has a
    /// button whose `data-waivers` would cover it. Drawing the pages takes longer than the audit.
    pub fn embedded(&self, draws_pages: bool) -> String {
        let scenery = if draws_pages {
            self.whole_scenery()
        } else {
            self.scenery(&[], false)
        };
        html::embedded(&self.report.worded_for(Audience::Page), &scenery)
    }

    pub(crate) fn whole_scenery(&self) -> Scenery {
        const ERRORS_DRAWN: usize = 6;
        let of = |severity| {
            self.report
                .findings
                .iter()
                .filter(move |finding| finding.severity == severity)
        };
        let marked = [
            scenery::first_of_each(of(Severity::Error), ERRORS_DRAWN),
            scenery::first_of_each(of(Severity::Warning), 1),
        ];
        self.scenery(&marked.concat(), true)
    }

    /// `marked` are the findings whose pages are drawn large.
    pub(crate) fn scenery(&self, marked: &[&Finding], has_thumbnails: bool) -> Scenery {
        let files: Vec<_> = self
            .files
            .iter()
            .map(|file| (&file.paper, &file.reader))
            .collect();
        Scenery::new(&files, marked, has_thumbnails, self.threads)
    }

    pub(crate) fn paper(&self) -> Option<&crate::paper::Paper> {
        self.files.first().map(|file| &file.paper)
    }
}
