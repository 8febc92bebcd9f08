//! What one call audits, and how.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::{Audit, Audited, Baseline, Format, Stage, Submission, Tools};

use super::args::CheckArgs;
use crate::config::ConfigFile;
use crate::files::{self, Links};
use crate::given::Given;
use crate::latex;
use crate::source_lines::SourceLines;

/// One call with its config applied.
pub struct Plan<'a> {
    pub args: &'a CheckArgs,
    pub config: ConfigFile,
    pub files: Given,
    submitted: Option<PathBuf>,
    submitted_appendix: Option<PathBuf>,
    abstract_file: Option<PathBuf>,
    promises: Option<PathBuf>,
}

impl<'a> Plan<'a> {
    pub fn new(args: &'a CheckArgs) -> Result<Plan<'a>> {
        let found = args.options.at.config.clone().or_else(|| {
            ConfigFile::nearest(args.files.first().map(PathBuf::as_path))
                .filter(|_| !args.no_config)
        });
        let mut config = ConfigFile::read(found.as_deref())?;
        if !args.authors.is_empty() {
            config.values.authors.clone_from(&args.authors);
        }
        let files = Given::sort(&args.files, &config, args.watch)?;
        let is_final = args.options.at.stage.or(config.values.stage) == Some(Stage::CameraReady);
        let final_only = [
            ("--submitted", !args.submitted.is_empty()),
            ("--title", args.title.is_some()),
            ("--abstract-file", args.abstract_file.is_some()),
            ("--author", !args.authors.is_empty()),
            ("--promises", args.promises.is_some()),
            ("--online", args.options.online),
        ];
        if let Some((flag, _)) = final_only
            .iter()
            .find(|(_, is_given)| *is_given && !is_final)
        {
            files::tell(&format!(
                "note: {flag} has no effect on a submission. Add --stage camera-ready"
            ));
        }
        let [submitted, submitted_appendix] = match &args.submitted[..] {
            [] => [&config.values.submitted, &config.values.submitted_appendix]
                .map(|path| config.path_of(&None, path)),
            [paper] => [Some(paper.clone()), None],
            [paper, appendix] => [Some(paper.clone()), Some(appendix.clone())],
            [_, _, extra, ..] => bail!(
                "{}: --submitted takes a paper and one appendix",
                extra.display()
            ),
        }
        .map(|path| path.filter(|_| is_final));
        Ok(Plan {
            args,
            files,
            submitted,
            submitted_appendix,
            abstract_file: config
                .path_of(&args.abstract_file, &config.values.abstract_file)
                .filter(|_| is_final),
            promises: config
                .path_of(&args.promises, &config.values.promises)
                .filter(|_| is_final),
            config,
        })
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let others = [
            &self.files.paper,
            &self.files.appendix,
            &self.submitted,
            &self.submitted_appendix,
            &self.abstract_file,
            &self.promises,
            &self.args.source,
            &self.config.path,
        ];
        self.files
            .supplements
            .iter()
            .chain(&self.args.since)
            .map(PathBuf::as_path)
            .chain(others.into_iter().filter_map(Option::as_deref))
    }

    pub fn audit(&self) -> Result<Audit> {
        let args = self.args;
        let mut audit = args.options.audit(&self.config)?;
        // The page folds the lists for a last look away, so it can always have them.
        if args.verbose || self.args.format() == Format::Html {
            audit = audit.verbose();
        }
        if let Some(title) = &args.title {
            audit = audit.title(title);
        }

        if let Some(path) = &self.abstract_file {
            let text = files::read_text(path)?;
            if text.trim().is_empty() {
                bail!("{}: the file is empty", path.display());
            }
            audit = audit.abstract_text(text);
        }
        if let Some(path) = &self.promises {
            audit = audit.promises(&path.display().to_string(), &files::read_text(path)?)?;
        }
        Ok(audit)
    }

    fn submission(&self) -> Result<Submission> {
        let Given {
            paper,
            appendix,
            supplements,
        } = &self.files;
        let all = [paper, appendix, &self.submitted, &self.submitted_appendix]
            .into_iter()
            .flatten()
            .chain(supplements);
        crate::take_in_hand(all.filter_map(|path| path.to_str()));
        let open = |path: &Option<PathBuf>| path.as_deref().map(files::document).transpose();
        let mut supplements = supplements
            .iter()
            .map(|path| files::supplement(path, Links::Followed));
        let first = match open(paper)? {
            Some(paper) => Submission::new(paper),
            None => Submission::of_supplement(supplements.next().context("no file was given")??),
        };
        let papers = first
            .appendix(open(appendix)?)
            .reviewed(open(&self.submitted)?)
            .reviewed_appendix(open(&self.submitted_appendix)?);
        let papers = self.with_earlier(papers)?;
        supplements.try_fold(papers, |all, next| Ok(all.supplement(next?)))
    }

    pub fn last_round(&self) -> Option<Baseline> {
        Baseline::parse(
            "",
            &std::fs::read_to_string(self.args.round.as_ref()?).ok()?,
        )
        .ok()
    }

    fn with_earlier(&self, submission: Submission) -> Result<Submission> {
        if let Some(baseline) = self.last_round() {
            return Ok(submission.since(baseline));
        }
        let is_pdf = |path: &Path| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
                || files::opening(path).starts_with(b"%PDF")
        };
        match &self.args.since[..] {
            [path] if !is_pdf(path) => Ok(submission.since(Baseline::parse(
                &files::shown(path),
                &files::read_text(path)?,
            )?)),
            [_, _, extra, ..] => bail!(
                "{}: --since takes a paper and one appendix",
                extra.display()
            ),
            builds => builds.iter().try_fold(submission, |all, path| {
                Ok(all.earlier(files::document(path)?))
            }),
        }
    }

    pub fn audited(&self, audit: &Audit, tools: &Tools<'_>) -> Result<Audited> {
        let pdfs = [&self.files.paper, &self.files.appendix];
        let lines = pdfs.map(|pdf| SourceLines::beside(pdf.as_deref()?));
        let submission = self.submission()?;
        let submission = match (&self.args.source, &self.files.paper) {
            _ if audit.current_stage() == Stage::CameraReady => submission,
            (Some(source), _) => submission.source(latex::given(source)?),
            (None, Some(paper)) => {
                submission.possible_source(latex::beside(paper, lines[0].as_ref()))
            }
            (None, None) => submission,
        };
        let mut audited = audit.check(submission, tools)?;
        for (pdf, lines) in pdfs.into_iter().zip(lines) {
            if let Some((pdf, lines)) = pdf.as_ref().zip(lines) {
                audited.trace_to_source(&pdf.display().to_string(), &lines);
            }
        }
        Ok(audited)
    }
}
