//! From files to a report: reads them, settles the venue, and has the rules run.

use std::borrow::Cow;

use super::error::{Cause, Error};
use super::input::{Document, Opened, Submission, Tools};
use super::{Audit, Audited};
use crate::numbers::trace::{self, Trace};
use crate::ocr;
use crate::paper::{Paper, read};
use crate::report::Report;
use crate::report::inspect::Inspection;
use crate::report::wording::Audience;
use crate::rules::{self, Check, File, Fit, NameSource, Tag};
use crate::severity::Severity;
use crate::text::Lexicon;
use crate::text::title::Title;
use crate::venue::{self, Template, Venue};

impl Audit {
    /// Audits a paper and its appendix on the calling thread. Images are listed as unread, and no
    /// link is followed.
    pub fn run(&self, paper: Document, appendix: Option<Document>) -> Result<Report, Error> {
        Ok(self
            .check(Submission::new(paper).appendix(appendix), &Tools::new())?
            .report)
    }

    /// Audits a submission, as `deskcheck check` does.
    pub fn check(&self, mut submission: Submission, tools: &Tools<'_>) -> Result<Audited, Error> {
        let mut earlier = std::mem::take(&mut submission.earlier).into_iter();
        let is_of_papers_only = earlier.len() > 0;
        if let Some(paper) = earlier.next() {
            // Its links are not followed again.
            let old = self.check(
                Submission::new(paper).appendix(earlier.next()),
                &Tools {
                    links: None,
                    ..*tools
                },
            )?;
            submission.baseline = Some(old.baseline());
        }
        let Some(baseline) = submission.baseline.clone() else {
            return self.check_build(submission, tools);
        };
        let mut audited = self.check_build(submission, tools)?;
        let baseline = if is_of_papers_only {
            baseline.with_archives_of(&audited.report, audited.files.len())
        } else {
            baseline
        };
        audited.report.since = Some(baseline.compare(&audited.report));
        let is_stale = audited.report.findings.iter().any(|finding| {
            rules::is_tagged(&finding.rule, Tag::AcrossBuilds) && finding.severity != Severity::Note
        });
        audited.unsettled = is_stale.then_some(baseline.numbers);
        Ok(audited)
    }

    fn check_build(&self, mut submission: Submission, tools: &Tools<'_>) -> Result<Audited, Error> {
        let Some(paper) = submission.paper.take() else {
            let audit = self.knowing_authors(&submission, None)?;
            let archives = audit.search_archives(&mut submission, None, tools)?;
            let report = audit.judge(None, &archives, self.given_venue()?.as_ref(), tools.threads);
            return Ok(self.audited(report, Vec::new(), tools));
        };
        if let Some(twin) = submission
            .appendix
            .as_ref()
            .filter(|appendix| appendix.bytes == paper.bytes)
        {
            return Err(Cause::Identical(paper.name, twin.name.clone()).into());
        }
        let paper = self.open(paper, tools)?;
        let audit = self.knowing_authors(&submission, Some(&paper.paper))?;
        let archives = audit.search_archives(&mut submission, Some(&paper), tools)?;
        let leaked: Vec<String> = archives
            .iter()
            .flat_map(|archive| archive.searched.leaked_names())
            .collect();
        let (report, files) = audit.with_papers(paper, submission, tools, |on| {
            let on = Check {
                leaked: &leaked,
                ..*on
            };
            audit.judge_asking(&on, &archives, threads_for(on.paper, tools))
        })?;
        Ok(self.audited(report, files, tools))
    }

    fn audited(&self, report: Report, files: Vec<Opened>, tools: &Tools<'_>) -> Audited {
        Audited {
            report,
            files,
            is_verbose: self.selection.is_verbose,
            threads: tools.threads,
            unsettled: None,
        }
    }

    /// Reads a file with the text in its images, if a rule wants that.
    fn open(&self, document: Document, tools: &Tools<'_>) -> Result<Opened, Error> {
        let lexicon = self.lexicon();
        document.open(read::Options {
            ocr: self.ocr_setup(tools)?,
            ..read::Options::text_only(&lexicon, tools.threads)
        })
    }

    /// This audit, told of the authors in the submission's source.
    fn knowing_authors(
        &self,
        submission: &Submission,
        paper: Option<&Paper>,
    ) -> Result<Cow<'_, Audit>, Cause> {
        let Some(source) = &submission.source else {
            return Ok(Cow::Borrowed(self));
        };
        let title = paper
            .and_then(Paper::title)
            .map(|title| Title::new(title.as_str()));
        let authors = source.authors(
            paper.map_or("", |paper| &paper.name),
            title.as_ref(),
            &self.lexicon(),
        );
        let mut audit = self.clone();
        if let Some((people, file)) =
            authors.map_err(|cause| Cause::Archive(source.files.name.clone(), cause))?
        {
            audit.settings.look_for(&people, NameSource::Source(file));
        }
        Ok(Cow::Owned(audit))
    }

    /// The cheapest places to win `lines` lines, or else those that the body is over, as `deskcheck
    /// fit` lists them.
    pub fn fit(
        &self,
        paper: Document,
        lines: Option<usize>,
        tools: &Tools<'_>,
    ) -> Result<Fit, Error> {
        let name = paper.name.clone();
        let tools = tools.without_ocr("not needed");
        let (fit, _) = self.with_papers(
            self.open(paper, &tools)?,
            Submission::empty(),
            &tools,
            |on| Fit::wanted(on, lines),
        )?;
        Ok(fit.map_err(|skip| {
            Cause::Setting(format!(
                "{name}: {}, or say how many lines to win with --lines",
                Audience::Command.skip(&skip)
            ))
        })?)
    }

    /// Reads the other files, and hands all to `work` as rules see them.
    fn with_papers<T>(
        &self,
        paper: Opened,
        submission: Submission,
        tools: &Tools<'_>,
        work: impl FnOnce(&Check<'_>) -> T,
    ) -> Result<(T, Vec<Opened>), Error> {
        let Submission {
            appendix,
            reviewed,
            reviewed_appendix,
            baseline,
            ..
        } = submission;
        let lexicon = self.lexicon();
        let appendix = appendix
            .map(|document| self.open(document, tools))
            .transpose()?;
        let files: Vec<Opened> = [Some(paper), appendix].into_iter().flatten().collect();
        let reviewed = open_reviewed([reviewed, reviewed_appendix], &lexicon, tools)?;

        let submitted: Vec<&Paper> = reviewed.iter().map(|file| &file.paper).collect();
        refuse_if_swapped(&files)?;

        let (venue, template) = self.settle_venue(&files[0].paper)?;

        let (main, appendix) = self.examine(&files, venue.as_ref(), template, tools)?;
        let as_reviewed = || {
            (!submitted.is_empty()).then(|| trace::of_papers(&submitted, |trace| trace.snapshot()))
        };
        let earlier_numbers = baseline
            .map(|baseline| baseline.numbers)
            .or_else(as_reviewed);
        let trace = Trace::new(
            [Some(&main), appendix.as_ref()]
                .into_iter()
                .flatten()
                .map(|file| (file.paper, &file.floats[..]))
                .collect(),
        );
        let on = Check {
            trace: &trace,
            earlier_numbers: earlier_numbers.as_ref(),
            file: &main,
            paper: main.paper,
            main: &main,
            appendix: appendix.as_ref(),
            submitted: &submitted,
            venue: venue.as_ref(),
            settings: &self.settings,
            lexicon: &lexicon,
            links: tools.links,
            leaked: &[],
        };
        let result = work(&on);
        Ok((result, files))
    }

    /// The paper and its appendix, with what several rules need of them.
    fn examine<'a>(
        &self,
        files: &'a [Opened],
        venue: Option<&Venue>,
        template: Option<Template>,
        tools: &Tools<'_>,
    ) -> Result<(File<'a>, Option<File<'a>>), Cause> {
        let main = &files[0].paper;
        let examine = |opened: &'a Opened, template| {
            let mut file = File::new(
                &opened.paper,
                &opened.reader,
                main,
                template,
                threads_for(main, tools),
            );
            if self.needs(Tag::NeedsCatalogue, venue) {
                file.verify(tools.catalogues, tools.lookup)
                    .map_err(Cause::Catalogue)?;
            }
            Ok(file)
        };
        let appendix =
            |opened: &'a Opened| examine(opened, venue::template_of(&opened.paper, venue));
        Ok((
            examine(&files[0], template)?,
            files.get(1).map(appendix).transpose()?,
        ))
    }

    /// What deskcheck believes it read, as `deskcheck inspect` shows it.
    pub fn inspect(&self, submission: Submission, tools: &Tools<'_>) -> Result<Inspection, Error> {
        let lexicon = self.lexicon();
        let read = |document: Document| {
            document
                .open(read::Options::text_only(&lexicon, tools.threads))
                .map(|file| file.paper)
        };
        Ok(Inspection::new(
            &read(submission.paper.ok_or_else(no_paper)?)?,
            submission.appendix.map(read).transpose()?.as_ref(),
        ))
    }

    /// `None` if no rule that will run searches images.
    fn ocr_setup<'a>(&self, tools: &Tools<'a>) -> Result<Option<ocr::Setup<'a>>, Cause> {
        let is_needed = self.needs(Tag::NeedsOcr, self.given_venue()?.as_ref());
        Ok(is_needed.then_some(ocr::Setup {
            recogniser: tools.ocr,
            is_thorough: tools.reads_labels || self.selection.is_strict,
        }))
    }

    pub(super) fn given_venue(&self) -> Result<Option<Venue>, Cause> {
        let given = self
            .choice
            .as_ref()
            .map(|choice| choice.load(self.track.as_deref()));
        given.transpose().map_err(Cause::Venue)
    }

    fn settle_venue(&self, paper: &Paper) -> Result<(Option<Venue>, Option<Template>), Cause> {
        let track = self.track.as_deref();
        let given = self.given_venue()?;
        let template = venue::template_of(paper, given.as_ref());
        let venue = match (given, &template) {
            (None, Some(template)) => Some(Venue::guess(template, track).map_err(Cause::Venue)?),
            (given, _) => given,
        };
        Ok((venue, template))
    }

    /// Whether a rule with this tag will run.
    pub(super) fn needs(&self, tag: Tag, venue: Option<&Venue>) -> bool {
        let will_run = |rule| {
            self.selection
                .level(rule, self.settings.stage, venue)
                .is_ok()
        };
        rules::all().any(|rule| rule.is(tag) && will_run(rule))
    }
}

/// The version that was reviewed, and its appendix.
fn open_reviewed(
    documents: [Option<Document>; 2],
    lexicon: &Lexicon,
    tools: &Tools<'_>,
) -> Result<Vec<Opened>, Error> {
    let open = |document: Document| document.open(read::Options::text_only(lexicon, tools.threads));
    let files: Vec<Opened> = documents
        .into_iter()
        .flatten()
        .map(open)
        .collect::<Result<_, _>>()?;
    refuse_if_swapped(&files)?;
    Ok(files)
}

pub(super) fn no_paper() -> Cause {
    Cause::Setting("this needs a paper, and only a supplement was given".into())
}

fn refuse_if_swapped(files: &[Opened]) -> Result<(), Cause> {
    let [Opened { paper: first, .. }, Opened { paper: second, .. }] = files else {
        return Ok(());
    };
    if first.is_supplement() && second.abstract_paragraphs().next().is_some() {
        return Err(Cause::Swapped(first.name.clone(), second.name.clone()));
    }
    Ok(())
}

/// For judging a paper that has been read. On one of the usual length, a second thread costs more
/// than it saves.
fn threads_for(paper: &Paper, tools: &Tools<'_>) -> usize {
    const PAGES_PER_THREAD: usize = 40;
    tools
        .threads
        .min(paper.page_count().div_ceil(PAGES_PER_THREAD))
        .max(1)
}
