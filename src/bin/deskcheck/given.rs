//! Which of the files on the command line is the paper, the appendix and a supplement.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use deskcheck::Supplement;
use deskcheck::sorting::{self, Candidate, Part};

use crate::config::ConfigFile;
use crate::files;

#[derive(Default)]
pub struct Given {
    pub paper: Option<PathBuf>,
    pub appendix: Option<PathBuf>,
    pub supplements: Vec<PathBuf>,
}

impl Given {
    /// With `may_be_missing`, a file that a build has yet to write is no error.
    pub fn sort(paths: &[PathBuf], config: &ConfigFile, may_be_missing: bool) -> Result<Given> {
        let (supplements, mut pdfs): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.iter().cloned().partition(|path| is_supplement(path));
        if let [paper, others @ ..] = &mut pdfs[..]
            && others.len() > 1
            && others.iter().all(|path| path.is_file())
        {
            appendix_first(paper, others);
        }
        let mut pdfs = pdfs.into_iter();
        let (paper, appendix) = (pdfs.next(), pdfs.next());
        let given = Given {
            paper,
            appendix,
            supplements: supplements.into_iter().chain(pdfs).collect(),
        };
        let given = given.completed_by(config, paths.is_empty());
        match (&given.paper, &given.supplements[..]) {
            (None, []) => bail!(
                "no paper was given. Try `deskcheck paper.pdf`, `deskcheck init` or `deskcheck --help`"
            ),
            (None, [folder]) if holds_only_pdfs(folder) => {
                bail!(
                    "{}: it is a folder of PDFs. To audit many papers, use `deskcheck batch`",
                    folder.display()
                )
            }
            (Some(paper), _) if !paper.exists() && !may_be_missing => {
                bail!(
                    "{}: there is no such file.{}",
                    paper.display(),
                    super::command_hint(paper)
                )
            }
            _ => Ok(given),
        }
    }

    /// The config's appendix and supplements belong to the config's paper.
    fn completed_by(self, config: &ConfigFile, is_empty: bool) -> Given {
        let stored = |path: &Option<PathBuf>| config.path_of(&None, path);
        let paper = stored(&config.values.paper);
        let same = |path: &PathBuf| dunce::canonicalize(path).ok();
        let is_configured = is_empty
            || paper.is_some() && paper.as_ref().map(same) == self.paper.as_ref().map(same);
        if !is_configured {
            return self;
        }
        let supplements = config
            .values
            .supplements
            .iter()
            .filter_map(|path| stored(&Some(path.clone())));
        Given {
            paper: self.paper.or(paper),
            appendix: self.appendix.or(stored(&config.values.appendix)),
            supplements: if self.supplements.is_empty() {
                supplements.collect()
            } else {
                self.supplements
            },
        }
    }
}

/// Whether it is a folder or an archive.
pub fn is_supplement(path: &Path) -> bool {
    path.is_dir() || Supplement::is_archive(&path.to_string_lossy(), &files::opening(path))
}

/// A PDF with what it is by its content, which takes as long to tell as an audit.
pub fn candidate(path: &Path, is_on_side: bool) -> Candidate {
    super::take_in_hand(path.to_str().into_iter());
    let genre = files::document(path)
        .ok()
        .and_then(|document| document.genre().ok());
    Candidate {
        name: path.display().to_string(),
        is_on_side,
        genre,
    }
}

/// Of several PDFs beside the paper, moves the appendix to the front.
fn appendix_first(paper: &Path, others: &mut [PathBuf]) {
    let paper = Candidate {
        name: paper.display().to_string(),
        is_on_side: false,
        genre: None,
    };
    let pdfs: Vec<Candidate> = [paper]
        .into_iter()
        .chain(others.iter().map(|path| candidate(path, true)))
        .collect();
    if let Some(at) = sorting::sort(&pdfs)[1..]
        .iter()
        .position(|part| *part == Part::Appendix)
    {
        others[..=at].rotate_right(1);
    }
}

fn holds_only_pdfs(folder: &Path) -> bool {
    let is_pdf = |entry: std::fs::DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    };
    folder
        .read_dir()
        .is_ok_and(|entries| entries.flatten().all(is_pdf))
}
