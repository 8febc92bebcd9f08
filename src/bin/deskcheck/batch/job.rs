//! One submission's work, and what could not be made into any.

use deskcheck::batch::{Entry, Listing};
use serde::{Deserialize, Serialize};

use super::archive::Member;

/// What a worker is asked to do.
#[derive(Serialize, Deserialize)]
pub enum Task<J, M> {
    Audit(J),
    /// Say what kind of document a PDF is.
    Tell(M),
}

/// The files of one submission.
#[derive(Debug, Serialize, Deserialize)]
pub struct Upload {
    pub paper: Member,
    pub appendix: Option<Member>,
    pub supplements: Vec<Member>,
    /// What lies unpacked in the submission's folder. It is audited as one supplement.
    pub loose: Vec<Member>,
    /// For a second paper under one id: that id.
    pub listed_as: Option<String>,
}

impl Upload {
    pub fn of(paper: Member) -> Upload {
        Upload {
            paper,
            appendix: None,
            supplements: Vec::new(),
            loose: Vec::new(),
            listed_as: None,
        }
    }

    /// The paper first.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        [&self.paper]
            .into_iter()
            .chain(&self.appendix)
            .chain(&self.supplements)
            .chain(&self.loose)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub id: String,
    /// None for a listed submission that has no file.
    pub upload: Option<Upload>,
    pub submitted: Option<Upload>,
    /// None for a file that the export lacks.
    pub listing: Option<Listing>,
    /// A hash of the batch's settings, and of the program.
    pub settings: u64,
}

impl Job {
    /// Changes when anything changes that the result depends on.
    pub fn fingerprint(&self) -> u64 {
        let versions = |upload: &'_ Option<Upload>| {
            let members = upload.iter().flat_map(Upload::members);
            members
                .map(|member| (member.name.clone(), member.version))
                .collect::<Vec<_>>()
        };
        let all = (
            self.settings,
            versions(&self.upload),
            versions(&self.submitted),
            &self.listing,
        );
        xxhash_rust::xxh3::xxh3_64(format!("{all:?}").as_bytes())
    }

    pub fn files(&self) -> Vec<String> {
        let members = self.upload.iter().flat_map(Upload::members);
        members.map(|member| member.name.clone()).collect()
    }

    /// Its result if it gets no report.
    pub fn failed(&self, cause: String) -> Entry {
        let listing = self.listing.clone().unwrap_or_default();
        let mut entry = Entry::failed(self.id.clone(), self.files(), listing, cause);
        entry.fingerprint = self.fingerprint();
        entry.record.version = self
            .upload
            .as_ref()
            .map_or(0, |upload| upload.paper.version.0);
        entry
    }
}

/// A file, listing, cell or track that could not be given its place.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unmatched {
    pub name: String,
    pub reason: String,
}

impl Unmatched {
    pub fn new(name: impl Into<String>, reason: impl Into<String>) -> Unmatched {
        Unmatched {
            name: name.into(),
            reason: reason.into(),
        }
    }
}

/// What went in and what became of it, before any sample or shard is drawn.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Balance {
    pub files: usize,
    pub set_aside: usize,
    pub submissions: usize,
    /// The export's submissions: with a file, without one, and not expected to have one.
    pub matched: usize,
    pub missing: usize,
    pub inactive: usize,
}

impl Balance {
    pub fn plus(self, other: Balance) -> Balance {
        Balance {
            files: self.files + other.files,
            set_aside: self.set_aside + other.set_aside,
            submissions: self.submissions + other.submissions,
            matched: self.matched + other.matched,
            missing: self.missing + other.missing,
            inactive: self.inactive + other.inactive,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let Balance {
            files,
            set_aside,
            matched,
            missing,
            inactive,
            ..
        } = *self;
        let listed = matched + missing + inactive;
        let why = if set_aside > 0 {
            " (unmatched.csv says why)"
        } else {
            ""
        };
        let of_files = format!(
            "Files: {files} found, {} part of a submission, {set_aside} set aside{why}.",
            files - set_aside
        );
        let of_rows = format!(
            "Export: {listed} listed, {matched} matched with a file, {missing} missing, \
             {inactive} withdrawn or rejected with no file."
        );
        [of_files]
            .into_iter()
            .chain((listed > 0).then_some(of_rows))
            .collect()
    }
}
