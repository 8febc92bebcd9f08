//! Times a whole audit beside `pdftotext`, which only extracts the text: `cargo bench --bench speed -- FOLDER`.
//!
//! Both run on one thread, so the ratio of their times is that of their work. `-j` is measured
//! apart.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;

/// The fastest of a few runs, in milliseconds.
fn time(command: &mut Command) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let run = |_| {
        let start = Instant::now();
        let status = command
            .status()
            .unwrap_or_else(|error| panic!("{command:?} cannot be started: {error}"));
        assert!(
            status.code().is_some_and(|code| code < 2),
            "{command:?} gave no verdict"
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(run).fold(f64::MAX, f64::min)
}

fn audit(pdf: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deskcheck"));
    command.arg(pdf).args([
        "--ocr",
        "off",
        "--page-limit",
        "9999",
        "--no-config",
        "--format",
        "json",
    ]);
    command
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let folder = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or("sample_pdfs".into());
    let entries = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut pdfs: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "pdf"))
        .collect();
    assert!(!pdfs.is_empty(), "{folder} holds no PDF");
    pdfs.sort();
    println!(
        "{:>12} {:>12} {:>12}",
        "one thread", "all cores", "pdftotext"
    );
    let measure = |pdf: &PathBuf| {
        let times = [
            time(audit(pdf).args(["-j", "1"])),
            time(&mut audit(pdf)),
            time(Command::new("pdftotext").arg(pdf).arg("-")),
        ];
        println!(
            "{:>9.1} ms {:>9.1} ms {:>9.1} ms  {}",
            times[0],
            times[1],
            times[2],
            pdf.display()
        );
        times
    };
    let times: Vec<[f64; 3]> = pdfs.iter().map(measure).collect();
    let ratio = |column: usize| median(times.iter().map(|row| row[column] / row[2]).collect());
    let typical = median(times.iter().map(|row| row[1]).collect());
    println!(
        "median: {:.2} of pdftotext's time on one thread, {:.2} on all cores ({typical:.0} ms)",
        ratio(0),
        ratio(1)
    );
}
