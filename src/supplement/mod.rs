//! A supplementary archive or folder, read as a stream and never unpacked, run or unpickled.
//!
//! `content` opens what each member really is, `sieve` picks the few lines that may name somebody,
//! `scanner` has `clue` read them, and `weighing` settles whose each name is.

mod clue;
mod code_words;
mod content;
mod front_matter;
mod git;
mod media;
mod nature;
mod readme;
mod reviews;
mod scanner;
mod scrub;
mod search;
mod secret;
mod sieve;
mod trace;
mod weighing;

pub use clue::{Form, Identity, Sighting};
pub use nature::{Nature, is_in_data_folder, is_test, is_vendored};
pub use scanner::Wanted;
pub use scrub::{Changes, Replacement, scrub};
pub use search::{Searched, search};

use std::io::{self, Read, Seek};

use crate::archive::{self, Archive, FolderEntry, Packing};

/// A ZIP, a tar archive, a folder or a single file that is uploaded with a paper.
pub struct Supplement(pub(crate) Archive);

impl Supplement {
    /// Takes a file's whole content.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Supplement {
        Supplement(Archive::of_bytes(name.into(), bytes))
    }

    /// A file of `size` bytes that is read where it lies. `open` is called once for each thread.
    pub fn from_file<R: Read + Seek + 'static>(
        name: impl Into<String>,
        size: u64,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Supplement {
        Supplement(Archive::of_file(name.into(), size, open))
    }

    /// A folder, by its files' paths and sizes. `open` is given a file's place in that list.
    pub fn from_folder<R: Read + Seek + 'static>(
        name: impl Into<String>,
        files: Vec<(String, u64)>,
        open: impl Fn(usize) -> io::Result<R> + Send + Sync + 'static,
    ) -> Supplement {
        let entries = files
            .iter()
            .map(|(path, size)| FolderEntry::file(path, *size));
        Supplement::from_entries(name, entries.collect(), open)
    }

    /// The same with its links, empty folders and permissions, which a scrubbed copy keeps.
    pub fn from_entries<R: Read + Seek + 'static>(
        name: impl Into<String>,
        entries: Vec<FolderEntry>,
        open: impl Fn(usize) -> io::Result<R> + Send + Sync + 'static,
    ) -> Supplement {
        Supplement(Archive::of_folder(name.into(), entries, open))
    }

    /// Whether a file with this name and these first bytes is an archive. A Word file is a ZIP
    /// too, but is meant as the paper.
    pub fn is_archive(name: &str, opening: &[u8]) -> bool {
        let is_misnamed = name.to_lowercase().ends_with(".pdf") || archive::is_office_file(name);
        Packing::of(opening).is_some() && !is_misnamed
    }

    /// Whether a ZIP holds a LaTeX project and little else, as Overleaf's does.
    pub fn is_latex_source(zip: &[u8]) -> bool {
        const OF_LATEX: [&str; 14] = [
            "tex", "bib", "sty", "bst", "cls", "bbl", "pdf", "png", "jpg", "jpeg", "eps", "svg",
            "md", "txt",
        ];
        let Ok(zip) = zip::ZipArchive::new(std::io::Cursor::new(zip)) else {
            return false;
        };
        let ending = |name: &str| Some(name.rsplit_once('.')?.1.to_lowercase());
        let endings: Vec<String> = (0..zip.len())
            .filter_map(|at| ending(&zip.name_for_index(at)?.ok()?))
            .collect();
        let others = endings
            .iter()
            .filter(|ending| !OF_LATEX.contains(&ending.as_str()))
            .count();
        endings.iter().any(|ending| ending == "tex") && 10 * others <= endings.len()
    }
}
