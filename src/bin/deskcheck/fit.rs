//! `deskcheck fit`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use deskcheck::Tools;

use crate::config::ConfigFile;
use crate::files;
use crate::options::{self, ListFormat, Options, VenueOptions};
use crate::source_lines::SourceLines;

#[derive(Debug, clap::Args)]
pub struct FitArgs {
    /// The paper [default: the one in deskcheck.toml]
    paper: Option<PathBuf>,
    /// How many lines to win [default: as many as the body is over]
    #[arg(long, value_name = "N")]
    lines: Option<NonZeroUsize>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: ListFormat,
    /// Use no deskcheck.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    #[command(flatten)]
    venue: VenueOptions,
}

pub fn run(args: &FitArgs) -> Result<u8> {
    let found = args
        .venue
        .config
        .clone()
        .or_else(|| ConfigFile::nearest(args.paper.as_deref()).filter(|_| !args.no_config));
    let config = ConfigFile::read(found.as_deref())?;
    let paper = config
        .path_of(&args.paper, &config.values.paper)
        .context("no paper was given. Try `deskcheck fit paper.pdf`")?;
    super::take_in_hand(paper.to_str().into_iter());
    let audit = Options {
        at: args.venue.clone(),
        ..Options::default()
    }
    .audit(&config)?;
    let mut fit = audit.fit(
        files::document(&paper)?,
        args.lines.map(usize::from),
        &Tools::new().threads(options::cores()),
    )?;
    if let Some(sources) = SourceLines::beside(&paper) {
        fit.trace_to_source(&sources);
    }
    files::print(&match args.format {
        ListFormat::Text => fit.to_text(),
        ListFormat::Json => fit.to_json(),
    })?;
    Ok(0)
}
