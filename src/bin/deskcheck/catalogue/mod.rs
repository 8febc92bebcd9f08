//! `deskcheck catalogue`, and opening the catalogues of an audit.

mod download;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deskcheck::{Catalogue, IndexWriter, ListWriter, words};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cache::Cache;
use crate::{files, output};

/// Enough for the keys of 20 million publications.
const MEMORY_TO_BUILD: usize = 1600 << 20;
/// A larger file takes so long to read that it should be indexed once.
const LARGEST_UNINDEXED: u64 = 200 << 20;

#[derive(Debug, clap::Subcommand)]
pub enum CatalogueCommand {
    /// Index BibTeX files, DBLP's XML dump or arXiv's metadata snapshot, gzipped or not
    Build {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Where to write the index
        #[arg(short, long, value_name = "INDEX")]
        output: PathBuf,
        /// Keep only the main series, in a small file such as the web page loads
        #[arg(long)]
        small: bool,
    },
    /// Download and index DBLP (about 1 GB) and the ACL Anthology. Every later check uses the index (about 2 GB)
    Fetch {
        /// Write the index here instead, for --catalogue
        #[arg(short, long, value_name = "INDEX")]
        output: Option<PathBuf>,
        /// Keep only the main series, in a small file such as the web page loads
        #[arg(long, requires = "output")]
        small: bool,
    },
}

/// Where `catalogue fetch` keeps its index.
pub fn users_index() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("deskcheck").join("catalogue.index"))
}

pub fn run(command: &CatalogueCommand) -> Result<u8> {
    crate::memory::raise_ceiling(MEMORY_TO_BUILD);
    match command {
        CatalogueCommand::Build {
            files,
            output,
            small,
        } => {
            output::refuse_to_overwrite(output, files.iter().map(PathBuf::as_path))?;
            refuse_unless_catalogue(output)?;
            let count = write(files, None, output, *small)?;
            tell_written(output, count, "Use it with --catalogue")
        }
        CatalogueCommand::Fetch { output, small } => fetch(output.as_deref(), *small),
    }
}

fn fetch(output: Option<&Path>, is_small: bool) -> Result<u8> {
    let usual = users_index().context("you have no data folder. Name a file with --output")?;
    let index = output.unwrap_or(&usual);
    refuse_unless_catalogue(index)?;
    let folder = usual.with_file_name("downloads");
    fs::create_dir_all(&folder).map_err(|error| files::explained(error, &folder))?;
    let (dump, day) = download::dblp(&folder)?;
    let anthology = download::anthology(&folder).inspect_err(|cause| {
        files::tell(&format!("note: the ACL Anthology is left out ({cause:#})"))
    });
    let sources: Vec<PathBuf> = [dump].into_iter().chain(anthology).collect();
    let count = write(&sources, Some(&day), index, is_small)?;
    _ = fs::remove_dir_all(folder);
    tell_written(
        index,
        count,
        if output.is_some() {
            "Use it with --catalogue"
        } else {
            "Every check now uses it"
        },
    )
}

fn refuse_unless_catalogue(output: &Path) -> Result<()> {
    output::refuse_unless_replaceable(output, "index of deskcheck", |opening| {
        let mut first = [0; 2];
        let is_list = flate2::read::GzDecoder::new(opening)
            .read_exact(&mut first)
            .is_ok()
            && &first == b"[\"";
        is_list || Catalogue::is_index(&mut std::io::Cursor::new(opening)).unwrap_or(false)
    })
}

/// Returns how many publications were written.
fn write(sources: &[PathBuf], day: Option<&str>, output: &Path, is_small: bool) -> Result<usize> {
    let mut count = 0;
    output::write_with(output, |out| {
        if is_small {
            let mut list = ListWriter::new(out);
            read_each(sources, |name, file| Ok(list.add_file(name, file)?))?;
            count = list.finish()?;
            return Ok(());
        }
        let mut index = IndexWriter::new(out)?;
        day.inspect(|day| index.date(day));
        read_each(sources, |name, file| Ok(index.add_file(name, file)?))?;
        count = index.publications();
        Ok(index.finish().map(drop)?)
    })?;
    Ok(count)
}

/// `add` returns the lines that it did not understand.
fn read_each(
    sources: &[PathBuf],
    mut add: impl FnMut(&str, &mut dyn Read) -> Result<Vec<usize>>,
) -> Result<()> {
    for path in sources {
        let (name, explained) = (path.display().to_string(), |error| {
            files::explained(error, path)
        });
        let mut file = File::open(path).map_err(explained)?;
        if Catalogue::is_index(&mut file).map_err(explained)? {
            bail!("{name}: it is an index already. Give --catalogue once for each index");
        }
        let bar = progress(&name)?;
        bar.set_length(file.metadata()?.len());
        let skipped = add(&name, &mut bar.wrap_read(file));
        bar.finish_and_clear();
        tell_skipped(&name, &skipped?);
    }
    Ok(())
}

fn progress(name: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {bar:30} {bytes}/{total_bytes}  {eta} left")?;
    Ok(ProgressBar::no_length()
        .with_style(style)
        .with_message(words::printable(name)))
}

fn tell_written(output: &Path, count: usize, next: &str) -> Result<u8> {
    let output = words::printable(&output.display().to_string());
    files::print(&format!(
        "Wrote {output}, with {}. {next}.\n",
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

/// A file that is no index is indexed once, into the cache.
pub fn open(path: &Path, cache: &Cache) -> Result<Catalogue> {
    /// An index in memory may be this many times its gzipped source, while it grows.
    const GROWTH: u64 = 16;
    let explained = |error| files::explained(error, path);
    let mut file = File::open(path).map_err(explained)?;
    let (name, length) = (path.display().to_string(), file.metadata()?.len());
    if Catalogue::is_index(&mut file).map_err(explained)? {
        return Ok(Catalogue::open(&name, file)?);
    }
    if length > LARGEST_UNINDEXED {
        bail!(
            "{name}: it is too large to keep in the cache. Index it once with `deskcheck catalogue build`"
        );
    }
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    std::io::copy(&mut file, &mut hash).map_err(explained)?;
    let key = format!(
        "catalogue {} {}",
        env!("CARGO_PKG_VERSION"),
        hash.digest128()
    );
    let kept = || Catalogue::open(&name, cache.file(key.as_bytes())?).ok();
    // Of a batch's workers, one makes the index and the others wait for it.
    let mut turn = None;
    if let Some(catalogue) = kept().or_else(|| {
        turn = cache.lock("catalogue");
        kept()
    }) {
        return Ok(catalogue);
    }
    crate::memory::raise_ceiling((length * GROWTH) as usize);
    let mut writer = IndexWriter::new(Vec::new())?;
    tell_skipped(
        &name,
        &writer.add_file(&name, File::open(path).map_err(explained)?)?,
    );
    let index = writer.finish()?;
    cache.put_bytes(key.as_bytes(), &index);
    drop(turn);
    Ok(Catalogue::open(&name, std::io::Cursor::new(index))?)
}
