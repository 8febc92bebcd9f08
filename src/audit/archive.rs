//! Has the supplements searched, and the PDFs in them audited.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::error::{Cause, Error};
use super::input::Opened;
use super::severity::Origin;
use super::{Audit, Document, Submission, Tools, sorting};
use crate::report::{Finding, Spot, Unread};
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::supplement::{self, Searched, Supplement, Wanted};
use crate::text::title::Title;
use crate::text::words;
use crate::unread::UnreadKind;

pub struct Archive {
    pub searched: Searched,
    /// What the rules found in its PDFs.
    pub in_pdfs: Vec<Finding>,
    unread_in_pdfs: Vec<Unread>,
}

/// What came of one PDF in an archive.
struct InnerPdf {
    member: String,
    findings: Vec<Finding>,
    unread: Vec<Unread>,
    /// Whether its images were passed over.
    is_pictured: bool,
    /// Its content, if it could be the paper's appendix.
    appendix: Option<Vec<u8>>,
}

impl Archive {
    pub fn unread(&self) -> Vec<Unread> {
        let name = &self.searched.name;
        let members = self.searched.unread.iter();
        let members = members.map(|(member, reason)| {
            Unread::new(&format!("{name}!{member}"), UnreadKind::Member, reason)
        });
        let pictured = unseen(
            name,
            "no text in a picture was read",
            &self.searched.pictured,
        );
        let compressed = unseen(
            name,
            "what is compressed within a data file was not read",
            &self.searched.compressed,
        );
        members
            .chain(self.unread_in_pdfs.iter().cloned())
            .chain(pictured)
            .chain(compressed)
            .collect()
    }

    /// Parts the name of a PDF that came out of this archive into file and member.
    pub fn claim(&self, finding: &mut Finding) {
        let name = &self.searched.name;
        if let Some(member) = finding
            .file
            .strip_prefix(name)
            .and_then(|rest| rest.strip_prefix('!'))
        {
            (finding.member, finding.file) = (Some(member.to_owned()), name.clone());
        }
    }
}

impl Audit {
    /// An appendix that is found becomes the submission's, unless it has one.
    pub(super) fn search_archives(
        &self,
        submission: &mut Submission,
        paper: Option<&Opened>,
        tools: &Tools<'_>,
    ) -> Result<Vec<Archive>, Error> {
        let supplements = std::mem::take(&mut submission.supplements);
        supplements
            .iter()
            .map(|supplement| self.search(supplement, submission, paper, tools))
            .collect()
    }

    fn search(
        &self,
        supplement: &Supplement,
        submission: &mut Submission,
        paper: Option<&Opened>,
        tools: &Tools<'_>,
    ) -> Result<Archive, Error> {
        let name = supplement.0.name.as_str();
        let title = paper
            .and_then(|paper| paper.paper.title())
            .map(|title| Title::new(title.as_str()));
        let wants_appendix = paper.is_some() && submission.appendix.is_none();
        // Authors often pack a copy of what they upload beside the archive.
        let uploads = [
            paper.map(|paper| paper.reader.bytes()),
            submission.appendix.as_ref().map(|file| &file.bytes[..]),
        ];
        let (inner, pdfs) = (self.for_inner_pdfs(), Mutex::new(Vec::new()));
        let audit_pdf = |member: &str, bytes: &[u8]| {
            if !uploads.contains(&Some(bytes)) {
                let pdf = inner.audit_inner(name, member, bytes, title.as_ref(), tools)?;
                let pdf = InnerPdf {
                    appendix: pdf.appendix.filter(|_| wants_appendix),
                    ..pdf
                };
                pdfs.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(pdf);
            }
            Ok(())
        };
        let wanted = Wanted {
            identities: &self.settings.identities,
            title: title.as_ref(),
            lexicon: &self.lexicon(),
        };
        let searched = supplement::search(&supplement.0, wanted, &audit_pdf, tools.threads);
        let mut searched = searched.map_err(|cause| Cause::Archive(name.to_owned(), cause))?;

        let mut pdfs = pdfs.into_inner().unwrap_or_else(PoisonError::into_inner);
        pdfs.sort_by_key(|pdf| (pdf.member.matches(['/', '!']).count(), pdf.member.clone()));
        if let Some(at) = pdfs.iter().position(|pdf| pdf.appendix.is_some()) {
            let InnerPdf {
                member, appendix, ..
            } = pdfs.remove(at);
            submission.appendix =
                appendix.map(|bytes| Document::new(format!("{name}!{member}"), bytes));
        }
        searched.pictured.extend(
            pdfs.iter()
                .filter(|pdf| pdf.is_pictured)
                .map(|pdf| pdf.member.as_str().into()),
        );
        Ok(Archive {
            searched,
            unread_in_pdfs: pdfs.iter().flat_map(|pdf| pdf.unread.clone()).collect(),
            in_pdfs: folded(pdfs),
        })
    }

    /// Only anonymity and integrity, as far as they were asked for.
    fn for_inner_pdfs(&self) -> Audit {
        let mut audit = self.clone();
        let others =
            rules::all().filter(|rule| !rule.is(Tag::AfterScrub) || rule.is(Tag::LastLook));
        for rule in others {
            audit.selection.select.retain(|name| name != rule.id);
            audit.selection.ignore.push(rule.id.to_owned());
        }
        audit.waivers.clear();
        audit
    }

    /// `title` is the paper's.
    fn audit_inner(
        &self,
        name: &str,
        member: &str,
        bytes: &[u8],
        title: Option<&Title>,
        tools: &Tools<'_>,
    ) -> Result<InnerPdf, String> {
        let audit_as = |origin| {
            // An archive has hundreds of other PDFs, and reading their images would take minutes.
            let tools = if origin == Origin::Own {
                tools.threads(1)
            } else {
                Tools::new()
            };
            let document = Document::new(format!("{name}!{member}"), bytes.to_vec());
            let audit = Audit {
                origin,
                ..self.clone()
            };
            audit
                .check(Submission::new(document), &tools)
                .map_err(|error| error.cause())
        };
        let is_named_appendix = sorting::is_named_appendix(member);
        let mut origin = match member {
            _ if is_named_appendix => Origin::Own,
            _ if supplement::is_vendored(member) => Origin::Vendored,
            _ => Origin::Unclaimed,
        };
        let mut audited = audit_as(origin)?;
        let own_title = audited.report.title.as_deref().map(Title::new);
        if origin != Origin::Own
            && own_title
                .zip(title)
                .is_some_and(|(own, title)| own.is_version_of(title))
        {
            origin = Origin::Own;
            audited = audit_as(origin)?;
        }

        let paper = &audited.files[0].paper;
        let has_abstract = paper.abstract_paragraphs().next().is_some();
        let is_appendix =
            is_named_appendix && !has_abstract || paper.is_supplement() && paper.title().is_some();
        let (mut findings, mut unread) = (audited.report.findings, audited.report.unread);
        let is_pictured =
            origin != Origin::Own && unread.iter().any(|unread| unread.is(UnreadKind::Image));
        if origin != Origin::Own {
            findings.retain(|finding| has_abstract || holds_in_a_figure(finding));
            unread.retain(|unread| !unread.is(UnreadKind::Image));
        }
        Ok(InnerPdf {
            member: member.to_owned(),
            findings,
            unread,
            is_pictured,
            appendix: is_appendix.then(|| bytes.to_vec()),
        })
    }
}

/// One entry for all the members of an archive that hide the same kind of content.
fn unseen(archive: &str, what: &str, members: &[Arc<str>]) -> Option<Unread> {
    const SHOWN: usize = 3;
    if members.is_empty() {
        return None;
    }
    let listed = words::list_some(BTreeSet::from_iter(members).into_iter(), SHOWN);
    let reason = format!("{what}: {listed}");
    Some(Unread::new(archive, UnreadKind::Contents, &reason))
}

/// One finding for what several PDFs say alike.
fn folded(pdfs: Vec<InnerPdf>) -> Vec<Finding> {
    let (mut all, mut known) = (Vec::<Finding>::new(), FxHashMap::default());
    for pdf in pdfs {
        for finding in pdf.findings {
            let at = *known
                .entry((finding.rule.clone(), finding.evidence.clone()))
                .or_insert(all.len());
            let spot = Spot {
                member: pdf.member.clone(),
                line: None,
            };
            match all.get_mut(at) {
                Some(first) if first.file != finding.file && !first.also.contains(&spot) => {
                    first.also.push(spot)
                }
                Some(_) => {}
                None => all.push(finding),
            }
        }
    }
    all
}

/// Whether a finding means anything in a PDF that is no paper.
fn holds_in_a_figure(finding: &Finding) -> bool {
    rules::by_id(&finding.rule).is_none_or(|rule| {
        // Plots are full of white and covered labels.
        let is_covered_label = rule.is(Tag::UnseenText) && rule.severity != Severity::Error;
        !rule.is(Tag::NeedsTitle) && !is_covered_label
    })
}
