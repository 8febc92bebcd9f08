//! `deskcheck inspect`.

use std::path::PathBuf;

use anyhow::Result;
use deskcheck::{Audit, Submission, Tools};

use crate::files;
use crate::options::{ListFormat, cores};

#[derive(Debug, clap::Args)]
pub struct InspectArgs {
    /// The paper
    file: PathBuf,
    /// Its appendix, for the claims map
    appendix: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: ListFormat,
    /// Add every passage of text, with its role
    #[arg(long)]
    text: bool,
}

pub fn run(args: &InspectArgs) -> Result<u8> {
    super::take_in_hand(
        [&args.file]
            .into_iter()
            .chain(&args.appendix)
            .filter_map(|path| path.to_str()),
    );
    let appendix = args.appendix.as_deref().map(files::document).transpose()?;
    let submission = Submission::new(files::document(&args.file)?).appendix(appendix);
    let inspection = Audit::new().inspect(submission, &Tools::new().threads(cores()))?;
    let inspection = if args.text {
        inspection.with_passages()
    } else {
        inspection
    };
    files::print(&match args.format {
        ListFormat::Text => inspection.to_text(),
        ListFormat::Json => inspection.to_json(),
    })?;
    Ok(0)
}
