//! `deskcheck accept`.

use anyhow::Result;
use deskcheck::{Verdict, words};

use super::args::CheckArgs;
use super::plan::Plan;
use crate::{files, output};

const BASELINE: &str = "deskcheck-baseline.json";

#[derive(Debug, clap::Args)]
#[command(mut_args = own_help)]
pub struct AcceptArgs {
    #[command(flatten)]
    check: CheckArgs,
}

pub fn run(AcceptArgs { check: args }: &AcceptArgs) -> Result<u8> {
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

/// It takes the flags of `check`, but writes no report.
fn own_help(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "output" => flag.help(format!("Where to write the baseline [default: {BASELINE}]")),
        "format" | "open" | "verbose" | "watch" => flag.hide(true),
        _ => flag,
    }
}
