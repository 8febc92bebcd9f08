//! The `deskcheck` command: a client of the library, with a file for each subcommand. Files, processes
//! and the network are touched here and nowhere else.

mod batch;
mod cache;
mod catalogue;
mod check;
mod choices;
mod config;
mod files;
mod fit;
mod given;
mod init;
mod inspect;
mod latex;
mod links;
mod lookup;
mod manual;
mod memory;
mod network;
mod options;
mod output;
mod scrub;
mod source_lines;
mod tesseract;
mod venues;
mod watch;

use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use deskcheck::words;

const EXAMPLES: &str = "\
Examples:
  deskcheck paper.pdf appendix.pdf code.zip         Audit a submission
  deskcheck paper.pdf --identity \"Ada Kim\" --open   Look for a name too, and show the pages
  deskcheck fit paper.pdf                           Find lines to cut
  deskcheck final.pdf --stage camera-ready --submitted paper.pdf
  deskcheck scrub paper.pdf -o clean.pdf            Write a copy without hidden identity
  deskcheck batch papers.zip -o results             Audit a whole conference

Exit status: 0 pass, 1 fail, 2 incomplete or a wrong call.";

/// Audits the PDF of an ML conference paper. Nothing leaves your machine unless you ask.
#[derive(Parser)]
#[command(name = "deskcheck", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: check::CheckArgs,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Audit a paper, its appendix and its supplements (the default)
    #[command(after_help = EXAMPLES)]
    Check(Box<check::CheckArgs>),
    /// Write a baseline of today's warnings and numbers, for --since
    Accept(Box<check::accept::AcceptArgs>),
    /// Show what deskcheck believes it read
    Inspect(inspect::InspectArgs),
    /// List the cheapest places to win lines
    Fit(fit::FitArgs),
    /// Write a copy of a PDF or supplement without its hidden identity
    Scrub(scrub::ScrubArgs),
    /// Audit a folder or ZIP of submissions
    Batch(Box<batch::BatchArgs>),
    /// Join the results of a batch's shards
    Merge(batch::merge::MergeArgs),
    /// Make an index of publications to check references against
    #[command(subcommand)]
    Catalogue(catalogue::CatalogueCommand),
    /// List the rules
    Rules {
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: options::ListFormat,
    },
    /// Say what a rule or family finds, why, and how to fix it
    Explain { rule: String },
    /// List the venues, or show one's rules with their sources
    Venues(venues::VenuesArgs),
    /// Write a deskcheck.toml for the paper in this folder
    Init(init::InitArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

static FILE_IN_HAND: Mutex<String> = Mutex::new(String::new());
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// The files being worked on, for a message from where nothing else is known.
fn file_in_hand() -> String {
    FILE_IN_HAND
        .try_lock()
        .map(|name| name.clone())
        .unwrap_or_default()
}

fn take_in_hand<'a>(names: impl Iterator<Item = &'a str>) {
    let names = words::printable(&words::list(names, "or"));
    _ = FILE_IN_HAND.lock().map(|mut held| *held = names);
}

fn main() -> ExitCode {
    // The reader catches its parsers' panics and reports a damaged page; they must not reach the
    // terminal.
    std::panic::set_hook(Box::new(|panic| {
        _ = LAST_PANIC.lock().map(|mut last| *last = panic.to_string())
    }));
    let cli = Cli::parse();
    let worker = std::thread::Builder::new()
        .stack_size(deskcheck::parallel::STACK_BYTES)
        .spawn(move || run(cli));
    let result = worker
        .map_err(anyhow::Error::from)
        .and_then(|worker| worker.join().unwrap_or_else(|_| Err(internal_error())));
    ExitCode::from(result.unwrap_or_else(|error| {
        complain(&error);
        2
    }))
}

fn internal_error() -> anyhow::Error {
    let cause = LAST_PANIC
        .lock()
        .map(|last| last.clone())
        .unwrap_or_default();
    anyhow::anyhow!(
        "{}: deskcheck failed on this file, which is a bug worth reporting: {cause}",
        file_in_hand()
    )
}

fn complain(error: &anyhow::Error) {
    use std::io::Write;
    let red = anstyle::AnsiColor::Red.on_default().bold();
    _ = writeln!(
        anstream::stderr(),
        "{red}error:{red:#} {}",
        words::printable(&format!("{error:#}"))
    );
}

fn run(cli: Cli) -> Result<u8> {
    match cli.command {
        None => check::run(&cli.check),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Accept(args)) => check::accept::run(&args),
        Some(Command::Inspect(args)) => inspect::run(&args),
        Some(Command::Fit(args)) => fit::run(&args),
        Some(Command::Scrub(args)) => scrub::run(&args),
        Some(Command::Batch(args)) => batch::run(&args),
        Some(Command::Merge(args)) => batch::merge::run(&args),
        Some(Command::Catalogue(command)) => catalogue::run(&command),
        Some(Command::Rules { format }) => manual::list(format),
        Some(Command::Explain { rule }) => manual::explain(&rule),
        Some(Command::Venues(args)) => venues::run(&args),
        Some(Command::Init(args)) => init::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "deskcheck", &mut script);
            files::print(&String::from_utf8_lossy(&script)).map(|()| 0)
        }
    }
}

/// For a missing file that is nearly the name of a command.
fn command_hint(path: &std::path::Path) -> String {
    let command = Cli::command();
    let is_word = path.extension().is_none() && path.components().count() == 1;
    if is_word {
        words::suggestion(
            &path.to_string_lossy(),
            command.get_subcommands().map(|command| command.get_name()),
        )
    } else {
        String::new()
    }
}
