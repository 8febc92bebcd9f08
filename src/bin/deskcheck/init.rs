//! `deskcheck init`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use deskcheck::{Audit, Stage, Submission, Tools};

use crate::{config, files, options};

#[derive(Debug, clap::Args)]
pub struct InitArgs {
    /// The paper [default: the likeliest PDF in this folder]
    paper: Option<PathBuf>,
    /// Its appendix, if that is a separate file
    appendix: Option<PathBuf>,
    /// The venue [default: recognised from the template]
    #[arg(long, value_name = "ID")]
    venue: Option<String>,
    #[arg(long, value_parser = crate::choices::stage(), default_value_t, ignore_case = true)]
    stage: Stage,
}

pub fn run(args: &InitArgs) -> Result<u8> {
    let path = Path::new(config::FILE_NAME);
    if path.exists() {
        bail!(
            "{}: it exists already, and was left as it is",
            path.display()
        );
    }
    args.venue
        .iter()
        .try_for_each(|venue| options::at_venue(Audit::new(), venue, Path::new("")).map(drop))?;
    let mut pdfs: Vec<PathBuf> = std::fs::read_dir(".")?
        .flatten()
        .map(|entry| PathBuf::from(entry.file_name()))
        .filter(|path| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
        })
        .collect();
    let stem = |path: &PathBuf| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    // A PDF with a source of the same name is a document, and the others may be figures.
    pdfs.sort_by_key(|path| {
        (
            !["main", "paper"].contains(&stem(path).as_str()),
            !path.with_extension("tex").exists(),
            stem(path).len(),
            path.clone(),
        )
    });
    let (appendices, papers): (Vec<_>, Vec<_>) = pdfs
        .into_iter()
        .partition(|path| stem(path).contains("appendix") || stem(path).contains("supp"));
    let paper = args.paper.clone().or(papers.into_iter().next());
    let appendix = args.appendix.clone().or(appendices
        .into_iter()
        .next()
        .filter(|_| args.paper.is_none()));
    let venue = args
        .venue
        .clone()
        .or_else(|| recognised_venue(paper.as_deref()?));

    let quoted = |text: &str| toml::Value::from(text).to_string();
    let line = |key: &str, value: Option<String>, example: &str| {
        value.map_or(format!("# {key} = \"{example}\""), |value| {
            format!("{key} = {}", quoted(&value))
        })
    };
    let name = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let found = [
        line("paper", name(&paper), "main.pdf"),
        line("appendix", name(&appendix), "appendix.pdf"),
        line("venue", venue, "mlsys"),
        line("stage", Some(args.stage.to_string()), ""),
    ]
    .join("\n");
    files::write(
        path,
        include_str!("init.toml").replace("# What init found.", &found),
    )?;
    let next = if paper.is_some() {
        "Check it, then run `deskcheck`."
    } else {
        "No PDF was found here: name the paper in it."
    };
    files::print(&format!("Wrote {}:\n\n{found}\n\n{next}\n", path.display()))?;
    Ok(0)
}

fn recognised_venue(paper: &Path) -> Option<String> {
    super::take_in_hand(paper.to_str().into_iter());
    let submission = Submission::new(files::document(paper).ok()?);
    Audit::new()
        .inspect(submission, &Tools::new().threads(options::cores()))
        .ok()?
        .venue()
}
