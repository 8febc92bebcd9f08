//! Finding and reading `deskcheck.toml`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use deskcheck::Config;

use crate::files;

pub const FILE_NAME: &str = "deskcheck.toml";

/// A config and where it lies. Without a file, it says nothing.
#[derive(Default)]
pub struct ConfigFile {
    pub values: Config,
    pub path: Option<PathBuf>,
}

impl ConfigFile {
    /// The nearest config in the paper's folder or above; with no paper, in the current folder or
    /// above.
    pub fn nearest(paper: Option<&Path>) -> Option<PathBuf> {
        let folder = paper
            .and_then(Path::parent)
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        dunce::canonicalize(folder)
            .ok()?
            .ancestors()
            .map(|folder| folder.join(FILE_NAME))
            .find(|path| path.is_file())
    }

    pub fn read(path: Option<&Path>) -> Result<ConfigFile> {
        let Some(path) = path else {
            return Ok(ConfigFile::default());
        };
        let values = Config::parse(&files::shown(path), &files::read_text(path)?)?;
        Ok(ConfigFile {
            values,
            path: Some(path.to_owned()),
        })
    }

    pub fn folder(&self) -> &Path {
        self.path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""))
    }

    /// A path given on the command line, else the config's, which starts from the config's folder.
    pub fn path_of(&self, given: &Option<PathBuf>, stored: &Option<PathBuf>) -> Option<PathBuf> {
        given
            .clone()
            .or_else(|| Some(files::shown(&self.folder().join(stored.as_ref()?)).into()))
    }
}
