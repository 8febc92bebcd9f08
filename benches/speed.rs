//! Times each thing that people call beside `pdftotext`, which only extracts the text:
//! `cargo bench --profile dist --bench speed -- FOLDER`.
//!
//! It measures the time that passes, with each program on one thread, so a ratio is that of their work.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 3;

/// What is timed, and the arguments for it. `PDF` stands for a paper, and `IN` for a folder with only that.
const CALLS: [(&str, &str); 8] = [
    ("--ocr off", "PDF --ocr off -j 1 --format json"),
    ("on all cores", "PDF --ocr off --format json"),
    ("images, no cache", "PDF --no-cache -j 1 --format json"),
    ("HTML", "PDF --ocr off -j 1 --format html"),
    ("--since PDF", "PDF --ocr off -j 1 --since PDF"),
    ("inspect", "inspect PDF"),
    ("scrub", "scrub PDF --ocr off -o out/clean.pdf"),
    ("batch", "batch IN --ocr off -j 1 -o out/batch"),
];

/// The fastest of a few runs, in milliseconds. Each starts with an empty folder `out`.
fn time(program: &str, arguments: &[&OsStr], scratch: &Path) -> f64 {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(scratch)
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let run = |_| {
        _ = std::fs::remove_dir_all(scratch.join("out"));
        std::fs::create_dir(scratch.join("out")).expect("the folder is ours");
        let start = Instant::now();
        let ended = command
            .output()
            .unwrap_or_else(|error| panic!("{command:?} cannot be started: {error}"));
        // Status 2 is that of an incomplete audit, and of a refusal too.
        let said = String::from_utf8_lossy(&ended.stderr);
        let is_refused = said.lines().any(|line| line.starts_with("error:"));
        assert!(
            !is_refused && ended.status.code().is_some_and(|code| code <= 2),
            "{command:?} gave no verdict: {said}"
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(run).fold(f64::MAX, f64::min)
}

/// For each call, its time and that as a multiple of `pdftotext`'s.
fn measure(pdf: &Path) -> [(f64, f64); CALLS.len()] {
    let scratch = tempfile::tempdir().expect("there is a folder for temporary files");
    let (folder, copy) = (scratch.path().join("in"), scratch.path().join("in/1.pdf"));
    std::fs::create_dir(&folder)
        .and_then(|()| std::fs::copy(pdf, &copy))
        .unwrap_or_else(|error| panic!("{}: {error}", pdf.display()));
    let plain = time("pdftotext", &[copy.as_ref(), "-".as_ref()], scratch.path());
    CALLS.map(|(_, call)| {
        let argument = |word| match word {
            "PDF" => copy.as_os_str(),
            "IN" => folder.as_os_str(),
            word => OsStr::new(word),
        };
        let own = time(
            env!("CARGO_BIN_EXE_deskcheck"),
            &Vec::from_iter(call.split(' ').map(argument)),
            scratch.path(),
        );
        (own, own / plain)
    })
}

fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

fn main() {
    let folder = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or("sample_pdfs".into());
    let entries = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let paths = entries.flatten().map(|entry| entry.path());
    let pdfs: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "pdf"))
        .collect();
    assert!(!pdfs.is_empty(), "{folder} holds no PDF");
    let rows: Vec<_> = pdfs.iter().map(|pdf| measure(pdf)).collect();
    println!(
        "{:<18}{:>10}{:>14}{:>18}",
        format!("{} papers", rows.len()),
        "median",
        "÷ pdftotext",
        "90th percentile"
    );
    for (at, (name, _)) in CALLS.iter().enumerate() {
        let ratio = |percent| percentile(rows.iter().map(|row| row[at].1), percent);
        let typical = percentile(rows.iter().map(|row| row[at].0), 50);
        println!(
            "{name:<18}{typical:>7.0} ms{:>14.2}{:>18.2}",
            ratio(50),
            ratio(90)
        );
    }
}
