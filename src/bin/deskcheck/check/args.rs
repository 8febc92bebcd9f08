//! The flags of `deskcheck check`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use deskcheck::Format;

use crate::options::Options;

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
    pub(super) files: Vec<PathBuf>,
    /// Use no deskcheck.toml
    #[arg(long, conflicts_with = "config")]
    pub(super) no_config: bool,
    #[command(flatten)]
    pub(super) options: Options,
    /// The paper's .tex file, its folder or Overleaf's ZIP: its authors must not show [default: the .tex file beside the PDF]
    #[arg(long, value_name = "PATH")]
    pub(super) source: Option<PathBuf>,
    /// An earlier build (once more for its appendix) or a baseline: say what is new, fixed and stale
    #[arg(long, value_name = "FILE")]
    pub(super) since: Vec<PathBuf>,
    /// The version that was reviewed; once more for its appendix
    #[arg(long, value_name = "OLD.pdf", help_heading = "Camera-ready")]
    pub(super) submitted: Vec<PathBuf>,
    /// The title in the conference system
    #[arg(long, value_name = "TEXT", help_heading = "Camera-ready")]
    pub(super) title: Option<String>,
    /// The abstract in the conference system
    #[arg(long, value_name = "FILE", help_heading = "Camera-ready")]
    pub(super) abstract_file: Option<PathBuf>,
    /// An author in the conference system (repeatable, in order)
    #[arg(long = "author", value_name = "NAME", help_heading = "Camera-ready")]
    pub(super) authors: Vec<String>,
    /// The ledger of edits promised to reviewers
    #[arg(long, value_name = "FILE", help_heading = "Camera-ready")]
    pub(super) promises: Option<PathBuf>,
    /// The report's format [default: by the ending of --output, else text]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    format: Option<FormatName>,
    /// Write the report to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// Show the HTML report in a browser
    #[arg(long, help_heading = "Output")]
    pub(super) open: bool,
    /// Show notes, and every repeat
    #[arg(short, long, help_heading = "Output")]
    pub(super) verbose: bool,
    /// Audit again after each build
    #[arg(long, help_heading = "Output")]
    pub(super) watch: bool,
    /// Be one audit of a watch, which keeps the last one's baseline in this file
    #[arg(long, hide = true)]
    pub(super) round: Option<PathBuf>,
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Output")]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl CheckArgs {
    pub(super) fn format(&self) -> Format {
        let CheckArgs {
            format,
            output,
            open,
            ..
        } = self;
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
}
