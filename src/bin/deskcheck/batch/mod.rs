//! `deskcheck batch` and `deskcheck merge`. docs/batch.md describes the output folder.

mod archive;
mod export;
mod intake;
mod job;
mod last_pass;
pub mod merge;
mod naming;
mod pairing;
mod plan;
mod pool;
mod store;
mod worker;

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use deskcheck::batch::{Entry, Pictures};
use deskcheck::{Audit, Catalogue, words};
use indicatif::{ProgressBar, ProgressStyle};

use crate::config::ConfigFile;
use crate::options::{self, Options, Toolbox};
use crate::{files, output};
use job::Job;
use pool::Pool;
use store::Store;

/// The folder within the output that holds each submission's result.
const STATE: &str = ".deskcheck";

#[derive(Debug, clap::Args)]
#[group(id = "batch-args")]
#[command(after_help = "Examples:
  deskcheck batch papers.zip -o results --venue mlsys --submissions data.json
  deskcheck batch papers/ -o shard-2 --shard 2/8 && deskcheck merge shard-* -o results

Run the same command again to go on after an interruption.
Exit status: 0 when all pass, 1 when any fails, else 2 when any is incomplete.")]
pub struct BatchArgs {
    /// Folders or ZIP files of submissions
    #[arg(required = true, value_name = "DIR|ZIP")]
    inputs: Vec<PathBuf>,
    /// The folder for the results
    #[arg(short, long, value_name = "OUTDIR")]
    output: PathBuf,
    /// The export of HotCRP, OpenReview, CMT or EasyChair, or a sheet with an id column; may be repeated
    #[arg(long, value_name = "EXPORT")]
    submissions: Vec<PathBuf>,
    /// At camera-ready: the folder or ZIP of the reviewed versions
    #[arg(long, value_name = "DIR|ZIP")]
    submitted: Option<PathBuf>,
    /// Worker processes [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Give a submission up after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    timeout: NonZeroUsize,
    /// Which pages to draw in the reports
    #[arg(long, value_parser = crate::choices::pictures(), default_value = "errors", ignore_case = true)]
    pictures: Pictures,
    /// Audit only N submissions, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// The seed of the draw
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Audit only part I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Take jobs on standard input, as a worker of another batch command
    #[arg(long, hide = true)]
    worker: bool,
    #[command(flatten)]
    options: Options,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let parsed = text
        .split_once('/')
        .and_then(|(part, of)| Some((part.trim().parse().ok()?, of.trim().parse().ok()?)));
    parsed
        .filter(|(part, of)| (1..=*of).contains(part))
        .ok_or("write it as 2/8, with the first number from 1 to the second".into())
}

pub fn run(args: &BatchArgs) -> Result<u8> {
    // A config among the submissions is an author's, so only one that is named is used.
    let config = ConfigFile::read(args.options.at.config.as_deref())?;
    let audit = args.options.audit(&config)?;
    let toolbox = args.options.toolbox(&config, Some(NonZeroUsize::MIN))?;
    if args.worker {
        return worker::serve(args, &audit, &toolbox);
    }
    if args.options.lookup && args.options.no_cache {
        bail!("a batch's workers share their look-ups through the cache. Leave out --no-cache");
    }
    let store = Store::create(&args.output)?;
    let exports = args.submissions.iter().map(PathBuf::as_path);
    for name in store::TABLES {
        output::refuse_to_overwrite(&args.output.join(name), exports.clone())?;
    }
    let _lock = store.lock()?;
    let pool = pool_for(args);
    let tell = |members: &[&_]| pool.tell(members);
    let schedule = plan::make(args, &audit, settings_hash(args, &audit, &toolbox), &tell)?;
    store.save_manifest(&schedule.manifest)?;
    audit_what_is_left(&schedule.jobs, &pool, &store)?;
    last_pass::run(&store, &schedule.manifest)
}

/// Changes with whatever can change every submission's result.
fn settings_hash(args: &BatchArgs, audit: &Audit, toolbox: &Toolbox) -> u64 {
    let catalogues: Vec<u64> = toolbox
        .catalogues
        .iter()
        .map(Catalogue::fingerprint)
        .collect();
    let Options {
        online,
        allow_private_links,
        lookup,
        ..
    } = args.options;
    let network = (online, allow_private_links, lookup);
    let tools = (
        matches!(toolbox.tesseract, Some(Ok(_))),
        toolbox.is_thorough,
        catalogues,
        network,
    );
    let all = (env!("CARGO_PKG_VERSION"), audit, args.pictures, tools);
    xxhash_rust::xxh3::xxh3_64(format!("{all:?}").as_bytes())
}

fn pool_for(args: &BatchArgs) -> Pool {
    // Waiting for a service's turn is not the paper's doing.
    let waiting = if args.options.lookup {
        2 * super::lookup::TOTAL_TIME
    } else {
        Duration::ZERO
    };
    Pool {
        workers: args.jobs.map_or_else(options::cores, NonZeroUsize::get),
        limit: Duration::from_secs(args.timeout.get() as u64) + waiting,
    }
}

/// Results go to `results.jsonl` as they come, so that a long run can be watched.
fn audit_what_is_left(jobs: &[Job], pool: &Pool, store: &Store) -> Result<()> {
    let path = store.results();
    let mut journal =
        std::fs::File::create(&path).map_err(|error| files::explained(error, &path))?;
    let mut note = |line: String| {
        let written = journal.write_all(line.as_bytes());
        written.with_context(|| format!("{}: it cannot be written", path.display()))
    };
    let mut pending = Vec::new();
    for job in jobs {
        let is_current = |entry: &Entry| {
            entry.fingerprint == job.fingerprint()
                && !entry.may_be_retried
                && store.has_files_of(entry, job.upload.is_some())
        };
        match store.load(&job.id).ok().filter(is_current) {
            Some(entry) => note(entry.record.to_json_line(None)?)?,
            None => pending.push(job),
        }
    }
    if pending.len() < jobs.len() {
        let (done, all) = (
            jobs.len() - pending.len(),
            words::count(jobs.len(), "submission"),
        );
        files::tell(&format!("{done} of {all} are done already."));
    }
    let mut progress = Progress::new(pending.len());
    pool.audit(&pending, store, |line| {
        note(line).map(|()| progress.advance())
    })?;
    progress.bar.finish_and_clear();
    Ok(())
}

/// A bar on a terminal, and a line now and then in a log.
struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    fn new(count: usize) -> Progress {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {per_sec:1}  {eta} left")
            .expect("the template is valid");
        Progress {
            bar: ProgressBar::new(count as u64).with_style(style),
            last_line: Instant::now(),
        }
    }

    fn advance(&mut self) {
        self.bar.inc(1);
        if !std::io::stderr().is_terminal() && self.last_line.elapsed().as_secs() >= 15 {
            self.last_line = Instant::now();
            files::tell(&format!(
                "{}/{}, {:.1} a second, {} s left",
                self.bar.position(),
                self.bar.length().unwrap_or(0),
                self.bar.per_sec(),
                self.bar.eta().as_secs()
            ));
        }
    }
}
