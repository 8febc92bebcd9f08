//! `deskcheck scrub`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use deskcheck::{Audit, Changes, Replacement, Report, Submission, Tools, words};
use memchr::memmem;

use crate::config::ConfigFile;
use crate::files::{self, Links};
use crate::options::Options;
use crate::source_lines::SourceLines;
use crate::{latex, output};

/// In bytes. A shorter text stands in any archive by chance.
const SHORTEST_NAME: usize = 4;

#[derive(Debug, clap::Args)]
#[group(id = "scrub-args")]
pub struct ScrubArgs {
    /// A PDF, or a supplement: ZIP, tar or a folder; it is never changed
    input: PathBuf,
    /// Where to write the clean copy
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// In a supplement's text files and names, put NEW for OLD (repeatable)
    #[arg(long = "replace", value_name = "OLD=NEW", value_parser = replacement)]
    replacements: Vec<Replacement>,
    #[command(flatten)]
    options: Options,
}

fn replacement(text: &str) -> Result<Replacement, &'static str> {
    let (old, new) = text.split_once('=').ok_or("write it as OLD=NEW")?;
    Replacement::new(old, new).ok_or("OLD is empty")
}

pub fn run(args: &ScrubArgs) -> Result<u8> {
    let (name, output) = (
        args.input.display().to_string(),
        args.output.display().to_string(),
    );
    super::take_in_hand([name.as_str()].into_iter());
    output::refuse_to_overwrite(&args.output, [args.input.as_path()])?;
    let config = ConfigFile::read(
        args.options
            .at
            .config
            .clone()
            .or_else(|| ConfigFile::nearest(Some(&args.input)))
            .as_deref(),
    )?;
    let (audit, toolbox) = (
        args.options.audit(&config)?,
        args.options.toolbox(&config, None)?,
    );
    let (removed, report, remark) = if super::given::is_supplement(&args.input) {
        let (changes, report) = scrub_supplement(args, &audit, &toolbox.tools())?;
        let mut remark = "Every other file is byte for byte as before.".to_owned();
        if !changes.unproved.is_empty() {
            remark += "\n\nLeft as they are, since no clean copy could be shown to work the same:";
            remark.extend(
                changes
                    .unproved
                    .iter()
                    .map(|member| format!("\n       {}", words::printable(member))),
            );
        }
        (changes.removed, report, remark)
    } else {
        if !args.replacements.is_empty() {
            bail!("--replace is for supplements. Change a paper's text in its source");
        }
        output::refuse_unless_replaceable(&args.output, "scrubbed PDF", |opening| {
            is_scrubbed_pdf(opening, &args.output)
        })?;
        let source = latex::beside(&args.input, SourceLines::beside(&args.input).as_ref());
        let paper = Submission::new(files::document(&args.input)?).possible_source(source);
        let clean = audit.scrub(paper, &output, &toolbox.tools())?;
        output::write(&args.output, &clean.bytes)?;
        let remark = format!(
            "All {} render as before, comments aside.",
            words::count(clean.pages, "page")
        );
        (clean.removed, clean.report, remark)
    };

    let mut lines = vec![format!("Wrote {}. {remark}", words::printable(&output))];
    let removed: Vec<String> = removed
        .iter()
        .map(|(kind, count)| format!("{count:>5}  {kind}"))
        .collect();
    lines.push(if removed.is_empty() {
        "There was nothing to remove.".into()
    } else {
        format!("\nRemoved:\n{}", removed.join("\n"))
    });
    lines.push(report.text_after_scrub());
    files::print(&lines.join("\n"))?;
    Ok(report.verdict.exit_code())
}

fn scrub_supplement(
    args: &ScrubArgs,
    audit: &Audit,
    tools: &Tools<'_>,
) -> Result<(Changes, Report)> {
    if !args
        .output
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    {
        bail!(
            "{}: a supplement's clean copy is a ZIP. End its name with .zip",
            args.output.display()
        );
    }
    let folder = std::path::absolute(&args.output)?
        .parent()
        .and_then(|folder| folder.canonicalize().ok());
    if folder
        .zip(args.input.canonicalize().ok())
        .is_some_and(|(folder, input)| folder.starts_with(input))
    {
        bail!(
            "{}: that is inside the input, which deskcheck never changes",
            args.output.display()
        );
    }
    output::refuse_unless_replaceable(&args.output, "scrubbed ZIP file", is_scrubbed_zip)?;
    let (supplement, mut changes) = (
        files::supplement(&args.input, Links::Kept)?,
        Changes::default(),
    );
    output::write_with(&args.output, |out| {
        changes = audit.scrub_supplement(&supplement, &args.replacements, out)?;
        Ok(())
    })?;
    // What was to be replaced must be gone in any letter case, and from binary files too.
    let is_name = |old: &&str| {
        old.chars()
            .all(|c| c.is_alphanumeric() || " ._-@".contains(c))
    };
    let audit = args
        .replacements
        .iter()
        .map(Replacement::old)
        .filter(is_name)
        .filter(|old| old.len() >= SHORTEST_NAME)
        .fold(audit.clone(), Audit::identity);
    Ok((
        changes,
        audit.what_is_left(files::supplement(&args.output, Links::Kept)?, tools)?,
    ))
}

/// Programs that make a PDF name themselves in its trailer, or give it an id.
fn is_scrubbed_pdf(opening: &[u8], path: &Path) -> bool {
    let bytes = std::fs::read(path).unwrap_or_default();
    let trailer = memmem::rfind(&bytes, b"\ntrailer").map(|at| &bytes[at..]);
    let is_bare = |trailer: &[u8]| {
        [&b"/Info"[..], b"/ID"]
            .iter()
            .all(|key| memmem::find(trailer, key).is_none())
    };
    opening.starts_with(b"%PDF-") && trailer.is_some_and(is_bare)
}

/// Its first member is of midnight on 1 January 1980, if it has any.
fn is_scrubbed_zip(opening: &[u8]) -> bool {
    matches!(
        opening,
        [b'P', b'K', 3, 4, _, _, _, _, _, _, 0, 0, 0x21, 0, ..] | [b'P', b'K', 5, 6, ..]
    )
}
