//! `deskcheck check`.

pub mod accept;
mod args;
mod plan;
mod report;

pub use args::CheckArgs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::watch;
use plan::Plan;

pub fn run(args: &CheckArgs) -> Result<u8> {
    let plan = Plan::new(args)?;
    if !args.watch {
        return report::run(&plan, args.open);
    }
    let inputs: Vec<PathBuf> = plan.inputs().map(Path::to_owned).collect();
    match args.round {
        None => watch::forever(&inputs),
        Some(_) => watch::unless_building(
            report::run(&plan, args.open && plan.last_round().is_none()),
            &inputs,
        ),
    }
}
