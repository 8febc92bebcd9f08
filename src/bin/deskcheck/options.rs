//! The options that `check` and `batch` share, laid over the config.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use deskcheck::{Audit, Catalogue, OcrMode, Stage, Tools};

use crate::cache::Cache;
use crate::config::ConfigFile;
use crate::links::Web;
use crate::lookup::Services;
use crate::tesseract::{Missing, NOT_INSTALLED, Tesseract};
use crate::{choices, files};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ListFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct VenueOptions {
    /// The venue, such as mlsys or icml-2026, or your own profile [default: recognised from the template]
    #[arg(long, value_name = "ID|FILE.toml")]
    pub venue: Option<String>,
    /// The stage; it is never guessed [default: submission]
    #[arg(
        long,
        value_parser = choices::stage(),
        ignore_case = true,
        hide_possible_values = true,
        value_name = "submission|rebuttal|camera-ready"
    )]
    pub stage: Option<Stage>,
    /// The venue's track, such as industrial or short
    #[arg(long, value_name = "NAME")]
    pub track: Option<String>,
    /// The body's page limit, in place of the venue's
    #[arg(long, value_name = "N")]
    pub page_limit: Option<NonZeroUsize>,
    /// Use this config rather than the nearest deskcheck.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub at: VenueOptions,

    /// A name, affiliation, handle, host or codename that must not show (repeatable)
    #[arg(long = "identity", value_name = "TERM")]
    pub identities: Vec<String>,
    /// Read text in screenshots with tesseract [default: auto]
    #[arg(
        long,
        value_parser = choices::ocr(),
        ignore_case = true,
        hide_possible_values = true,
        value_name = "auto|on|off"
    )]
    pub ocr: Option<OcrMode>,

    /// Keep nothing in the user's cache folder
    #[arg(long)]
    pub no_cache: bool,

    /// Publications to check references against: BibTeX, DBLP's XML or an index (repeatable)
    #[arg(
        long = "catalogue",
        alias = "catalog",
        value_name = "FILE",
        help_heading = "References"
    )]
    pub catalogues: Vec<PathBuf>,
    /// Ask arXiv, Crossref and DBLP about references; only cited titles and ids are sent
    #[arg(long, help_heading = "References")]
    pub lookup: bool,

    /// Run only these rules or families
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "RULE,…",
        help_heading = "Rules"
    )]
    pub select: Vec<String>,
    /// Leave these out
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "RULE,…",
        help_heading = "Rules"
    )]
    pub ignore: Vec<String>,
    /// Let the warnings of these fail the paper
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "RULE,…",
        help_heading = "Rules"
    )]
    pub deny: Vec<String>,
    /// Let every warning fail the paper, and an unread image keep it from passing
    #[arg(long, help_heading = "Rules")]
    pub strict: bool,
    /// Follow every link as a logged-out reader
    #[arg(long, help_heading = "Camera-ready")]
    pub online: bool,
    /// With --online, follow links to loopback and private addresses too
    #[arg(long, requires = "online", help_heading = "Camera-ready")]
    pub allow_private_links: bool,
}

impl VenueOptions {
    fn apply(&self, audit: Audit, config: &ConfigFile) -> Result<Audit> {
        let mut audit = match (&self.venue, &config.values.venue) {
            (Some(venue), _) => at_venue(audit, venue, Path::new(""))?,
            (None, Some(venue)) => at_venue(audit, venue, config.folder())?,
            (None, None) => audit,
        };
        if let Some(track) = &self.track {
            audit = audit.track(track);
        }
        if let Some(stage) = self.stage {
            audit = audit.stage(stage);
        }
        if let Some(pages) = self.page_limit {
            audit = audit.page_limit(pages.get());
        }
        // A wrong track is a wrong call, and is reported before any file is read.
        audit.venue_facts()?;
        Ok(audit)
    }
}

impl Options {
    pub fn audit(&self, config: &ConfigFile) -> Result<Audit> {
        // A selection replaces the config's; the other lists add to it.
        let mut values = config.values.clone();
        if !self.select.is_empty() {
            values.select.clear();
        }
        let name = config.path.as_deref().map(files::shown);
        let mut audit = self
            .at
            .apply(Audit::new().configured(&values, name), config)?;
        if self.strict {
            audit = audit.strict();
        }
        audit = self.identities.iter().fold(audit, Audit::identity);
        audit = typed(&self.select).try_fold(audit, Audit::select)?;
        audit = typed(&self.ignore).try_fold(audit, Audit::ignore)?;
        Ok(typed(&self.deny).try_fold(audit, Audit::deny)?)
    }

    pub fn catalogue_paths(&self, config: &ConfigFile) -> Vec<PathBuf> {
        let stored = config.values.catalogues.iter();
        let stored = stored.map(|path| config.folder().join(path));
        let fetched = super::catalogue::users_index().filter(|path| path.is_file());
        self.catalogues
            .iter()
            .cloned()
            .chain(stored)
            .chain(fetched)
            .collect()
    }

    fn cache(&self) -> Cache {
        if self.no_cache {
            Cache::none()
        } else {
            Cache::users()
        }
    }

    /// `threads` may come from a flag; without one, every core is used.
    pub fn toolbox(&self, config: &ConfigFile, threads: Option<NonZeroUsize>) -> Result<Toolbox> {
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let mode = self.ocr.or(config.values.ocr).unwrap_or_default();
        let find = || Tesseract::find(self.cache(), threads);
        let tesseract = match mode {
            OcrMode::Off => None,
            OcrMode::Auto => Some(find()),
            OcrMode::On => Some(Ok(find().map_err(|_| anyhow!("--ocr on: {NOT_INSTALLED}"))?)),
        };
        let paths = self.catalogue_paths(config);
        Ok(Toolbox {
            catalogues: paths
                .iter()
                .map(|path| super::catalogue::open(path, &self.cache()))
                .collect::<Result<_>>()?,
            services: self.lookup.then(|| Services::new(self.cache())),
            threads,
            is_thorough: mode == OcrMode::On,
            tesseract,
            web: self.online.then(|| Web::new(self.allow_private_links)),
        })
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// A list may end in a comma.
fn typed(names: &[String]) -> impl Iterator<Item = &str> {
    names
        .iter()
        .map(String::as_str)
        .filter(|name| !name.trim().is_empty())
}

/// Sets a built-in venue, or a profile in a file whose path starts from `folder`.
pub fn at_venue(audit: Audit, venue: &str, folder: &Path) -> Result<Audit> {
    if !Audit::names_a_profile(venue) {
        return Ok(audit.venue(venue)?);
    }
    let path = folder.join(venue);
    Ok(audit.profile(&files::shown(&path), &files::read_text(&path)?)?)
}

/// Owns what [`Tools`] lends to an audit.
pub struct Toolbox {
    pub threads: usize,
    pub is_thorough: bool,
    /// `None` if OCR is off.
    pub tesseract: Option<Result<Tesseract, Missing>>,
    web: Option<Web>,
    pub catalogues: Vec<Catalogue>,
    services: Option<Services>,
}

impl Toolbox {
    pub fn tools(&self) -> Tools<'_> {
        let tools = Tools::new()
            .threads(self.threads)
            .thorough_ocr(self.is_thorough)
            .catalogues(&self.catalogues);
        let tools = self
            .services
            .as_ref()
            .map_or(tools, |services| tools.lookup(services));
        let tools = match &self.tesseract {
            Some(Ok(tesseract)) => tools.ocr(tesseract),
            Some(Err(missing)) => tools.ocr(missing),
            None => tools.without_ocr("OCR is off"),
        };
        self.web.as_ref().map_or(tools, |web| tools.links(web))
    }
}
