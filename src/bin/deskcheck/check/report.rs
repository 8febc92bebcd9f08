//! Runs the audit, and prints, writes or opens its report.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::{Audit, Audited, Format, Report};

use super::plan::Plan;
use crate::options::Toolbox;
use crate::tesseract::Postponing;
use crate::{files, output};

pub fn run(plan: &Plan<'_>, opens: bool) -> Result<u8> {
    let (args, audit, format) = (plan.args, plan.audit()?, plan.args.format());

    let toolbox = args.options.toolbox(&plan.config, args.jobs)?;
    refuse_bad_output(plan)?;
    let is_watched =
        format == Format::Terminal && std::io::IsTerminal::is_terminal(&std::io::stdout());
    let (audited, shown) = if is_watched {
        audit_showing_early(plan, &audit, &toolbox)?
    } else {
        (plan.audited(&audit, &toolbox.tools())?, None)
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

fn refuse_bad_output(plan: &Plan<'_>) -> Result<()> {
    let Some(output) = &plan.args.output else {
        return Ok(());
    };
    let profile = plan.args.options.at.venue.as_deref().map(Path::new);
    let catalogues = plan.args.options.catalogue_paths(&plan.config);
    let others = catalogues.iter().map(PathBuf::as_path).chain(profile);
    output::refuse_to_overwrite(output, plan.inputs().chain(others))?;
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

/// If images must be read, the other findings are printed first. Their report is returned too.
fn audit_showing_early(
    plan: &Plan<'_>,
    audit: &Audit,
    toolbox: &Toolbox,
) -> Result<(Audited, Option<Report>)> {
    // A second pass would ask the network again, read an archive again, or find a pipe empty.
    let options = &plan.args.options;
    let is_repeatable = !options.online
        && plan.args.since.is_empty()
        && plan.last_round().is_none()
        && !options.lookup
        && plan.files.supplements.is_empty()
        && plan.inputs().all(Path::is_file);
    let Some(Ok(tesseract)) = toolbox.tesseract.as_ref().filter(|_| is_repeatable) else {
        return Ok((plan.audited(audit, &toolbox.tools())?, None));
    };
    let postponing = Postponing::new(tesseract);
    let early = plan.audited(audit, &toolbox.tools().ocr(&postponing))?;
    if !postponing.has_put_off() {
        return Ok((early, None));
    }
    files::print(&early.report().text_so_far(plan.args.verbose))?;
    Ok((
        plan.audited(audit, &toolbox.tools())?,
        Some(early.into_report()),
    ))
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
