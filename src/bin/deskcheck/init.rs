//! `deskcheck init`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use deskcheck::sorting::{self, Candidate, Part};
use deskcheck::{Audit, Genre, Stage, Submission, Tools, words};
use toml::Value;

use crate::{config, files, given, options, output};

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
    let mut entries: Vec<PathBuf> = std::fs::read_dir(".")?
        .flatten()
        .map(|entry| PathBuf::from(entry.file_name()))
        .filter(|path| path.is_file())
        .collect();
    entries.sort();
    let (paper, appendix) = match &args.paper {
        Some(paper) => (Some(paper.clone()), args.appendix.clone()),
        None => paper_and_appendix(&entries),
    };
    let (archives, left_out) = archives(&entries);
    let venue = args
        .venue
        .clone()
        .or_else(|| recognised_venue(paper.as_deref()?));

    let found = [
        setting("paper", paper.as_deref().map(name), "main.pdf"),
        setting("appendix", appendix.as_deref().map(name), "appendix.pdf"),
        setting(
            "supplements",
            (!archives.is_empty()).then(|| names(&archives)),
            vec!["code.zip"],
        ),
        setting("venue", venue, "mlsys"),
        setting("stage", Some(args.stage.to_string()), ""),
    ]
    .join("\n");
    let user = git_user();
    let example = ["Ada Kim", "Quoll University", "akim"]
        .map(str::to_owned)
        .to_vec();
    let identities = Value::from(if user.is_empty() {
        example
    } else {
        user.clone()
    })
    .to_string()
    .replace('\n', " ");
    let template = include_str!("init.toml").replace("IDENTITIES", &identities);
    output::write(path, template.replace("# What init found.", &found))?;

    let remarks = remarks(&left_out, &user, paper.is_some());
    files::print(&format!(
        "Wrote {}:\n\n{found}\n\n{remarks}\n",
        path.display()
    ))?;
    Ok(0)
}

/// A line of the config, or a comment with an example.
fn setting(key: &str, value: Option<impl Into<Value>>, example: impl Into<Value>) -> String {
    match value {
        Some(value) => format!("{key} = {}", value.into()),
        None => format!("# {key} = {}", example.into()),
    }
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

fn names(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| name(path)).collect()
}

fn remarks(left_out: &[PathBuf], user: &[String], has_paper: bool) -> String {
    let mut remarks = Vec::new();
    if !left_out.is_empty() {
        remarks.push(format!(
            "Left out: {}. Add any that you upload to `supplements`.",
            names(left_out).join(", ")
        ));
    }
    if !user.is_empty() {
        remarks.push(format!(
            "Git knows you as {}. To look for that too, take the # off `identities`.",
            user.join(", ")
        ));
    }
    remarks.push(
        if has_paper {
            "Check it, then run `deskcheck`."
        } else {
            "No PDF was found here: name the paper in it."
        }
        .to_owned(),
    );
    remarks
        .iter()
        .map(|remark| words::printable(remark))
        .collect::<Vec<_>>()
        .join("\n")
}

fn recognised_venue(paper: &Path) -> Option<String> {
    super::take_in_hand(paper.to_str().into_iter());
    let submission = Submission::new(files::document(paper).ok()?);
    Audit::new()
        .inspect(submission, &Tools::new().threads(options::cores()))
        .ok()?
        .venue()
}

fn paper_and_appendix(entries: &[PathBuf]) -> (Option<PathBuf>, Option<PathBuf>) {
    /// The rest are figures.
    const MOST_READ: usize = 8;
    let is_pdf = |path: &&PathBuf| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    };
    let mut pdfs: Vec<&PathBuf> = entries.iter().filter(is_pdf).collect();
    pdfs.sort_by_key(|path| {
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        // A PDF with a source of the same name is a document.
        (
            !["main", "paper"].contains(&stem.as_str()),
            !path.with_extension("tex").exists(),
            !sorting::says_appendix(&stem),
            stem.len(),
        )
    });
    pdfs.truncate(MOST_READ);
    let candidates: Vec<Candidate> = pdfs
        .iter()
        .map(|path| given::candidate(path, false))
        .collect();
    let parts = sorting::sort(&candidates);
    let in_part = |part| parts.iter().position(|own| *own == part);
    // Unlike the files of an upload, these may have nothing to do with each other.
    let is_surely_appendix = |&at: &usize| {
        candidates[at].genre == Some(Genre::Appendix)
            || sorting::says_appendix(&candidates[at].name)
    };
    let [paper, appendix] = [
        in_part(Part::Paper),
        in_part(Part::Appendix).filter(is_surely_appendix),
    ]
    .map(|at| Some(pdfs[at?].clone()));
    (paper, appendix)
}

/// The archives that go with the paper, and the others. Among several, one may be the paper's source.
fn archives(entries: &[PathBuf]) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let is_archive = |path: &&PathBuf| {
        given::is_supplement(path) && !path.to_string_lossy().ends_with(".synctex.gz")
    };
    let all: Vec<PathBuf> = entries.iter().filter(is_archive).cloned().collect();
    let is_alone = all.len() == 1;
    all.into_iter().partition(|path| {
        let name = path.to_string_lossy().to_lowercase();
        is_alone || sorting::says_appendix(&name) || name.contains("code")
    })
}

/// The name and address in Git's settings, if it has any.
fn git_user() -> Vec<String> {
    let setting = |key| {
        let answer = Command::new(which::which_global("git").ok()?)
            .args(["config", "--get", key])
            .output()
            .ok()?;
        Some(String::from_utf8(answer.stdout).ok()?.trim().to_owned())
            .filter(|value| !value.is_empty())
    };
    ["user.name", "user.email"]
        .into_iter()
        .filter_map(setting)
        .collect()
}
