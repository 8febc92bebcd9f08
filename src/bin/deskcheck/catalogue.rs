//! `deskcheck catalogue`, and opening the catalogues of an audit.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use deskcheck::{Catalogue, IndexWriter, words};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{files, lookup, output};

/// Enough for the keys of 20 million publications.
const MEMORY_TO_BUILD: usize = 1600 << 20;
/// A larger file takes so long to read that it should be indexed once.
const LARGEST_UNINDEXED: u64 = 200 << 20;
const DUMP: (&str, &str) = ("dblp.org", "/xml/dblp.xml.gz");

#[derive(Debug, clap::Subcommand)]
pub enum CatalogueCommand {
    /// Index BibTeX files, DBLP's XML dump or arXiv's metadata snapshot, gzipped or not
    Build {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Where to write the index
        #[arg(short, long, value_name = "INDEX")]
        output: PathBuf,
    },
    /// Download DBLP's dump (about 1 GB) and index it (about 2 GB)
    Fetch {
        /// Where to write the index
        #[arg(short, long, value_name = "INDEX")]
        output: PathBuf,
    },
}

/// A file's name, its length if that is known, and its content.
type Feed = (String, Option<u64>, Box<dyn Read>);

pub fn run(command: &CatalogueCommand) -> Result<u8> {
    crate::memory::raise_ceiling(MEMORY_TO_BUILD);
    match command {
        CatalogueCommand::Build {
            files: paths,
            output,
        } => {
            output::refuse_to_overwrite(output, paths.iter().map(PathBuf::as_path))?;
            build(
                paths.iter().map(|path| feed(path)).collect::<Result<_>>()?,
                output,
            )
        }
        CatalogueCommand::Fetch { output } => build(vec![download()?], output),
    }
}

fn feed(path: &Path) -> Result<Feed> {
    let mut file = File::open(path).map_err(|error| files::explained(error, path))?;
    if Catalogue::is_index(&mut file).map_err(|error| files::explained(error, path))? {
        bail!(
            "{}: it is an index already. Give --catalogue once for each index",
            path.display()
        );
    }
    Ok((
        path.display().to_string(),
        Some(file.metadata()?.len()),
        Box::new(file),
    ))
}

fn download() -> Result<Feed> {
    const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));
    let address = lookup::address(DUMP.0, DUMP.1);
    let config = crate::network::config()
        .user_agent(lookup::AGENT)
        .timeout_connect(PATIENCE)
        .timeout_recv_response(PATIENCE);
    let response = config.build().new_agent().get(&address).call();
    let body = response
        .with_context(|| format!("{address}: it cannot be downloaded"))?
        .into_body();
    Ok((address, body.content_length(), Box::new(body.into_reader())))
}

fn build(feeds: Vec<Feed>, output: &Path) -> Result<u8> {
    let style = ProgressStyle::with_template("{msg} {bar:30} {bytes}/{total_bytes}  {eta} left")?;
    output::refuse_unless_replaceable(output, "index of deskcheck", |opening| {
        Catalogue::is_index(&mut std::io::Cursor::new(opening)).unwrap_or(false)
    })?;
    let mut count = 0;
    output::write_with(output, |out| {
        let mut writer = IndexWriter::new(out)?;
        for (name, length, content) in feeds {
            let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
            let bar = bar
                .with_style(style.clone())
                .with_message(words::printable(&name));
            let skipped = writer.add_file(&name, bar.wrap_read(content));
            bar.finish_and_clear();
            tell_skipped(&name, &skipped?);
        }
        count = writer.publications();
        Ok(writer.finish().map(drop)?)
    })?;
    let output = words::printable(&output.display().to_string());
    files::print(&format!(
        "Wrote {output}, with {}. Use it with --catalogue.\n",
        words::count(count, "publication")
    ))?;
    Ok(0)
}

fn tell_skipped(name: &str, lines: &[usize]) {
    if let Some(first) = lines.first() {
        files::tell(&format!(
            "note: {name}: {} could not be understood, the first at line {first}",
            words::count(lines.len(), "entry")
        ));
    }
}

pub fn open(path: &Path) -> Result<Catalogue> {
    /// An index in memory may be this many times its gzipped source, while it grows.
    const GROWTH: u64 = 16;
    let explained = |error| files::explained(error, path);
    let mut file = File::open(path).map_err(explained)?;
    let (name, length) = (path.display().to_string(), file.metadata()?.len());
    if !Catalogue::is_index(&mut file).map_err(explained)? {
        if length > LARGEST_UNINDEXED {
            bail!(
                "{name}: it is too large to read for each audit. Index it once with `deskcheck catalogue build`"
            );
        }
        crate::memory::raise_ceiling((length * GROWTH) as usize);
    }
    let catalogue = Catalogue::open(&name, file)?;
    tell_skipped(&name, catalogue.skipped_lines());
    Ok(catalogue)
}
