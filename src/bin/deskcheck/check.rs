//! `deskcheck check`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use deskcheck::{
    Audit, Audited, Baseline, Format, Report, Stage, Submission, Tools, Verdict, words,
};

use crate::config::ConfigFile;
use crate::files::{self, Links};
use crate::given::Given;
use crate::options::{Options, Toolbox};
use crate::source_lines::SourceLines;
use crate::tesseract::Postponing;
use crate::{latex, output, watch};

const BASELINE: &str = "deskcheck-baseline.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Text,
    Json,
    Html,
    #[value(alias = "md")]
    Markdown,
    Sarif,
    Concise,
}

impl FormatName {
    fn format(self, is_for_terminal: bool) -> Format {
        match self {
            FormatName::Text if is_for_terminal => Format::Terminal,
            FormatName::Text => Format::Text,
            FormatName::Json => Format::Json,
            FormatName::Html => Format::Html,
            FormatName::Markdown => Format::Markdown,
            FormatName::Sarif => Format::Sarif,
            FormatName::Concise => Format::Concise,
        }
    }
}

#[derive(Debug, clap::Args)]
#[group(id = "check-args")]
pub struct CheckArgs {
    /// The paper, its appendix, and supplements: ZIP, tar or a folder [default: those in deskcheck.toml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use no deskcheck.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    #[command(flatten)]
    options: Options,
    /// The paper's .tex file, its folder or Overleaf's ZIP: its authors must not show [default: the .tex file beside the PDF]
    #[arg(long, value_name = "PATH")]
    source: Option<PathBuf>,
    /// An earlier build (once more for its appendix) or a baseline: say what is new, fixed and stale
    #[arg(long, value_name = "FILE")]
    since: Vec<PathBuf>,
    /// The version that was reviewed; once more for its appendix
    #[arg(long, value_name = "OLD.pdf", help_heading = "Camera-ready")]
    submitted: Vec<PathBuf>,
    /// The title in the conference system
    #[arg(long, value_name = "TEXT", help_heading = "Camera-ready")]
    title: Option<String>,
    /// The abstract in the conference system
    #[arg(long, value_name = "FILE", help_heading = "Camera-ready")]
    abstract_file: Option<PathBuf>,
    /// An author in the conference system (repeatable, in order)
    #[arg(long = "author", value_name = "NAME", help_heading = "Camera-ready")]
    authors: Vec<String>,
    /// The ledger of edits promised to reviewers
    #[arg(long, value_name = "FILE", help_heading = "Camera-ready")]
    promises: Option<PathBuf>,
    /// The report's format [default: by the ending of --output, else text]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    format: Option<FormatName>,
    /// Write the report to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Show the HTML report in a browser
    #[arg(long, help_heading = "Output")]
    open: bool,
    /// Show notes, and every repeat
    #[arg(short, long, help_heading = "Output")]
    verbose: bool,
    /// Audit again after each build
    #[arg(long, help_heading = "Output")]
    watch: bool,
    /// Be one audit of a watch, which keeps the last one's baseline in this file
    #[arg(long, hide = true)]
    round: Option<PathBuf>,
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Output")]
    jobs: Option<NonZeroUsize>,
}

/// One call with its config applied.
struct Plan<'a> {
    args: &'a CheckArgs,
    config: ConfigFile,
    files: Given,
    submitted: Option<PathBuf>,
    submitted_appendix: Option<PathBuf>,
    abstract_file: Option<PathBuf>,
    promises: Option<PathBuf>,
}

pub fn run(args: &CheckArgs) -> Result<u8> {
    let plan = Plan::new(args)?;
    if !args.watch {
        return plan.run(args.open);
    }
    let inputs: Vec<PathBuf> = plan.inputs().map(Path::to_owned).collect();
    match args.round {
        None => watch::forever(&inputs),
        Some(_) => {
            watch::unless_building(plan.run(args.open && plan.last_round().is_none()), &inputs)
        }
    }
}

/// `deskcheck accept`.
pub fn accept(args: &CheckArgs) -> Result<u8> {
    let plan = Plan::new(args)?;
    let path = args
        .output
        .clone()
        .unwrap_or_else(|| plan.config.folder().join(BASELINE));
    output::refuse_unless_replaceable(&path, "baseline", |opening| {
        opening.starts_with(b"{\"baseline\"")
    })?;
    let toolbox = args.options.toolbox(&plan.config, args.jobs)?;
    let audited = plan.audited(&plan.audit()?, &toolbox.tools())?;
    let baseline = audited.baseline().accepted();
    output::write(&path, baseline.to_json())?;
    let (name, accepted) = (
        words::printable(&files::shown(&path)),
        words::count(baseline.findings(), "warning"),
    );
    let errors = if audited.report().verdict == Verdict::Fail {
        " Errors cannot be accepted."
    } else {
        ""
    };
    files::print(&format!(
        "Accepted {accepted}.{errors} `--since {name}` now shows only what is new.\n"
    ))?;
    Ok(0)
}

impl<'a> Plan<'a> {
    fn new(args: &'a CheckArgs) -> Result<Plan<'a>> {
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

    fn inputs(&self) -> impl Iterator<Item = &Path> {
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

    fn audit(&self) -> Result<Audit> {
        let args = self.args;
        let mut audit = args.options.audit(&self.config)?;
        // The page folds the lists for a last look away, so it can always have them.
        if args.verbose || self.format() == Format::Html {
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
        super::take_in_hand(all.filter_map(|path| path.to_str()));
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

    fn last_round(&self) -> Option<Baseline> {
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

    fn refuse_bad_output(&self) -> Result<()> {
        let Some(output) = &self.args.output else {
            return Ok(());
        };
        let profile = self.args.options.at.venue.as_deref().map(Path::new);
        let catalogues = self.args.options.catalogue_paths(&self.config);
        let others = catalogues.iter().map(PathBuf::as_path).chain(profile);
        output::refuse_to_overwrite(output, self.inputs().chain(others))?;
        if output
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
        {
            bail!(
                "{}: a report is no PDF. For a clean copy of the paper, use `deskcheck scrub`",
                output.display()
            );
        }
        output::refuse_unless_replaceable(output, "report of deskcheck", Format::is_report)
    }

    fn format(&self) -> Format {
        let CheckArgs {
            format,
            output,
            open,
            ..
        } = self.args;
        let ending = output
            .as_deref()
            .and_then(Path::extension)
            .and_then(|ending| ending.to_str());
        let by_ending = ending.and_then(|ending| FormatName::from_str(ending, true).ok());
        let usual = if *open && output.is_some() {
            FormatName::Html
        } else {
            FormatName::Text
        };
        format
            .or(by_ending)
            .unwrap_or(usual)
            .format(output.is_none())
    }

    fn audited(&self, audit: &Audit, tools: &Tools<'_>) -> Result<Audited> {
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

    /// If images must be read, the other findings are printed first. Their report is returned too.
    fn audit_showing_early(
        &self,
        audit: &Audit,
        toolbox: &Toolbox,
    ) -> Result<(Audited, Option<Report>)> {
        // A second pass would ask the network again, read an archive again, or find a pipe empty.
        let options = &self.args.options;
        let is_repeatable = !options.online
            && self.args.since.is_empty()
            && self.last_round().is_none()
            && !options.lookup
            && self.files.supplements.is_empty()
            && self.inputs().all(Path::is_file);
        let Some(Ok(tesseract)) = toolbox.tesseract.as_ref().filter(|_| is_repeatable) else {
            return Ok((self.audited(audit, &toolbox.tools())?, None));
        };
        let postponing = Postponing::new(tesseract);
        let early = self.audited(audit, &toolbox.tools().ocr(&postponing))?;
        if !postponing.has_put_off() {
            return Ok((early, None));
        }
        files::print(&early.report().text_so_far(self.args.verbose))?;
        Ok((
            self.audited(audit, &toolbox.tools())?,
            Some(early.into_report()),
        ))
    }

    fn run(&self, opens: bool) -> Result<u8> {
        let (args, audit, format) = (self.args, self.audit()?, self.format());

        let toolbox = args.options.toolbox(&self.config, args.jobs)?;
        self.refuse_bad_output()?;
        let is_watched =
            format == Format::Terminal && std::io::IsTerminal::is_terminal(&std::io::stdout());
        let (audited, shown) = if is_watched {
            self.audit_showing_early(&audit, &toolbox)?
        } else {
            (self.audited(&audit, &toolbox.tools())?, None)
        };
        let report = audited.report();
        match &args.output {
            Some(path) => {
                output::write(path, audited.render(format))?;
                files::tell(&format!(
                    "{}. The report is in {}",
                    report.headline(),
                    path.display()
                ));
            }
            None if format == Format::Html && args.open => {}
            None => files::print(&match &shown {
                Some(earlier) => report.text_since(earlier),
                None => audited.render(format),
            })?,
        }
        if opens {
            show(
                args.output.clone().filter(|_| format == Format::Html),
                || Ok(audited.render(Format::Html)),
            )?;
        }
        if let Some(path) = &args.round {
            std::fs::write(path, audited.baseline().to_json())?;
        }
        let code = report.verdict.exit_code();
        // Freeing a large paper piece by piece takes longer than ending the process.
        std::mem::forget((audited, toolbox));
        Ok(code)
    }
}

/// Opens the report that was written, or else one in a temporary file.
fn show(written: Option<PathBuf>, html: impl Fn() -> Result<String>) -> Result<()> {
    let temporary = || -> Result<PathBuf> {
        let mut file = tempfile::Builder::new()
            .prefix("deskcheck-")
            .suffix(".html")
            .tempfile()?;
        std::io::Write::write_all(&mut file, html()?.as_bytes())?;
        Ok(file.keep()?.1)
    };
    let path = std::path::absolute(
        written
            .map_or_else(temporary, Ok)
            .context("the report cannot be written to a temporary file")?,
    )?;
    if open::that_detached(&path).is_err() {
        files::tell(&format!(
            "No browser could be started. The report is in {}",
            path.display()
        ));
    }
    Ok(())
}
