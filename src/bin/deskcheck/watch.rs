//! `--watch`. It polls, which works the same on every system and on network and cloud folders.
//!
//! Each audit is a process of its own, so that no file can end the watch.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{files, output};

const POLL: Duration = Duration::from_millis(250);
/// The exit status of an audit whose files are not all there yet.
const WAITING: u8 = 3;

/// Audits now, and whenever the inputs have changed and then stayed the same for a moment.
pub fn forever(inputs: &[PathBuf]) -> Result<u8> {
    let state = || {
        let found = inputs.iter().map(|path| path.metadata().ok());
        found
            .map(|found| found.map(|found| (found.len(), found.modified().ok())))
            .collect::<Vec<_>>()
    };
    let program = std::env::current_exe()?;
    let memory = output::private_draft()
        .context("no temporary file can be made")?
        .into_temp_path();
    let (mut audited, mut last) = (None, state());
    loop {
        std::thread::sleep(POLL);
        let now = state();
        if now == last && audited.as_ref() != Some(&now) {
            if std::io::stdout().is_terminal() {
                _ = files::print("\x1b[2J\x1b[H");
            }
            let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
            let flag = arguments.iter().position(|argument| argument == "--watch");
            let at = flag.unwrap_or(arguments.len());
            arguments.splice(at..at, ["--round".into(), memory.as_os_str().to_owned()]);
            let status = Command::new(&program)
                .args(arguments)
                .status()
                .context("an audit cannot be started")?;
            if status.code() != Some(WAITING.into()) {
                files::tell("Watching for the next build. Ctrl-C stops.");
            }
            audited = Some(now.clone());
        }
        last = now;
    }
}

/// A file that is missing or half written is no error while a build runs.
pub fn unless_building(result: Result<u8>, inputs: &[PathBuf]) -> Result<u8> {
    let is_building = |error: &anyhow::Error| {
        inputs.iter().any(|path| !path.exists())
            || error
                .downcast_ref()
                .is_some_and(deskcheck::Error::is_unfinished)
    };
    match result {
        Err(error) if is_building(&error) => {
            files::tell(&format!("Waiting for the build ({error:#})"));
            Ok(WAITING)
        }
        result => result,
    }
}
