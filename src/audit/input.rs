//! What an audit is given: files, and the parts of the outside world that it may use.

use super::authors::LatexSource;
use super::error::{Cause, Error};
use crate::catalogue::{Catalogue, Lookup};
use crate::ocr::Ocr;
use crate::paper::{Paper, read};
use crate::pdf::{Reader, limits};
use crate::report::baseline::Baseline;
use crate::rules::LinkChecker;
use crate::supplement::Supplement;

/// A PDF file, with the name that the report should call it by.
pub struct Document {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

impl Document {
    /// The largest PDF that is read.
    pub const MOST_BYTES: u64 = limits::FILE_BYTES as u64;

    /// Takes the file's whole content.
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Document {
        Document {
            name: name.into(),
            bytes,
        }
    }

    /// Refuses a file that is too large, before it is read.
    pub fn check_size(name: &str, bytes: u64) -> Result<(), Error> {
        if bytes > Document::MOST_BYTES {
            return Err(Cause::File(name.to_owned(), limits::Limit::FileSize.into()).into());
        }
        Ok(())
    }

    pub(super) fn open(self, options: read::Options<'_>) -> Result<Opened, Error> {
        let Document { name, bytes } = self;
        let opened = Reader::open(bytes).and_then(|reader| {
            Ok(Opened {
                paper: read::paper(&name, &reader, options)?,
                reader,
            })
        });
        Ok(opened.map_err(|cause| Cause::File(name, cause))?)
    }
}

/// A paper, with the reader that can still draw its pages and decode its images.
pub(super) struct Opened {
    pub paper: Paper,
    pub reader: Reader,
}

/// The files of one submission.
pub struct Submission {
    pub(super) paper: Option<Document>,
    pub(super) supplements: Vec<Supplement>,
    pub(super) appendix: Option<Document>,
    pub(super) reviewed: Option<Document>,
    pub(super) reviewed_appendix: Option<Document>,
    pub(super) source: Option<LatexSource>,
    pub(super) earlier: Vec<Document>,
    pub(super) baseline: Option<Baseline>,
}

impl From<Document> for Submission {
    fn from(paper: Document) -> Submission {
        Submission::new(paper)
    }
}

impl Submission {
    /// A paper alone.
    pub fn new(paper: Document) -> Submission {
        Submission {
            paper: Some(paper),
            ..Submission::empty()
        }
    }

    pub(super) fn empty() -> Submission {
        Submission {
            paper: None,
            supplements: Vec::new(),
            appendix: None,
            reviewed: None,
            reviewed_appendix: None,
            source: None,
            earlier: Vec::new(),
            baseline: None,
        }
    }

    /// A supplement with no paper. The rules for papers are skipped.
    pub fn of_supplement(supplement: Supplement) -> Submission {
        Submission::empty().supplement(supplement)
    }

    /// Adds a supplement.
    pub fn supplement(mut self, supplement: Supplement) -> Submission {
        self.supplements.push(supplement);
        self
    }

    /// Adds the appendix, if that is a file of its own.
    pub fn appendix(self, appendix: impl Into<Option<Document>>) -> Submission {
        Submission {
            appendix: appendix.into(),
            ..self
        }
    }

    /// Adds the version that was reviewed, which a camera-ready is compared with.
    pub fn reviewed(self, reviewed: impl Into<Option<Document>>) -> Submission {
        Submission {
            reviewed: reviewed.into(),
            ..self
        }
    }

    /// Adds the reviewed version's appendix, if that was a file of its own.
    pub fn reviewed_appendix(self, appendix: impl Into<Option<Document>>) -> Submission {
        Submission {
            reviewed_appendix: appendix.into(),
            ..self
        }
    }

    /// Adds the LaTeX source: a `.tex` file, a folder or a ZIP. The authors that it names must not show.
    pub fn source(self, files: Supplement) -> Submission {
        Submission {
            source: Some(LatexSource {
                files: files.0,
                is_given: true,
                built: None,
            }),
            ..self
        }
    }

    /// The same for files that only lie near the paper. A document among them counts if it has the
    /// paper's title or its file's name.
    pub fn possible_source(self, files: Supplement) -> Submission {
        Submission {
            source: Some(LatexSource {
                files: files.0,
                is_given: false,
                built: None,
            }),
            ..self
        }
    }

    /// Has the report say what is new, fixed and stale since a build that is remembered.
    pub fn since(self, baseline: Baseline) -> Submission {
        Submission {
            baseline: Some(baseline),
            ..self
        }
    }

    /// Adds an earlier build of the paper, and if called again that of its appendix. It is audited
    /// too, and then serves as the baseline.
    pub fn earlier(mut self, build: Document) -> Submission {
        self.earlier.push(build);
        self
    }
}

/// What the library cannot do by itself, since it starts no process and opens no socket.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub(super) threads: usize,
    /// The recogniser, or why there is none.
    pub(super) ocr: Result<&'a dyn Ocr, &'a str>,
    pub(super) reads_labels: bool,
    pub(super) links: Option<&'a dyn LinkChecker>,
    pub(super) catalogues: &'a [Catalogue],
    pub(super) lookup: Option<&'a dyn Lookup>,
}

impl Default for Tools<'_> {
    fn default() -> Self {
        Tools {
            threads: 1,
            ocr: Err("no text recogniser was given"),
            reads_labels: false,
            links: None,
            catalogues: &[],
            lookup: None,
        }
    }
}

impl<'a> Tools<'a> {
    /// The calling thread only. Images are listed as unread, and no link is followed.
    pub fn new() -> Tools<'a> {
        Tools::default()
    }

    /// Works on up to this many threads. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Tools<'a> {
        Tools {
            threads: threads.max(1),
            ..self
        }
    }

    /// Searches the text in screenshots too.
    pub fn ocr(self, ocr: &'a dyn Ocr) -> Tools<'a> {
        Tools {
            ocr: Ok(ocr),
            ..self
        }
    }

    /// Has even plots with only short labels read, as `--ocr on` does. Otherwise they are listed as
    /// unread.
    pub fn thorough_ocr(self, is_thorough: bool) -> Tools<'a> {
        Tools {
            reads_labels: is_thorough,
            ..self
        }
    }

    /// Lists images as unread, for this reason.
    pub fn without_ocr(self, reason: &'a str) -> Tools<'a> {
        Tools {
            ocr: Err(reason),
            ..self
        }
    }

    /// Checks the references against these publications.
    pub fn catalogues(self, catalogues: &'a [Catalogue]) -> Tools<'a> {
        Tools { catalogues, ..self }
    }

    /// Asks about the references that no catalogue settles.
    pub fn lookup(self, lookup: &'a dyn Lookup) -> Tools<'a> {
        Tools {
            lookup: Some(lookup),
            ..self
        }
    }

    /// Follows a camera-ready's links.
    pub fn links(self, links: &'a dyn LinkChecker) -> Tools<'a> {
        Tools {
            links: Some(links),
            ..self
        }
    }
}

impl Baseline {
    /// Reads what [`Baseline::to_json`] wrote. `name` is the file's, for the error.
    pub fn parse(name: &str, json: &str) -> Result<Baseline, Error> {
        Ok(
            Baseline::from_json(json)
                .map_err(|cause| Cause::Setting(format!("{name}: {cause}")))?,
        )
    }
}
