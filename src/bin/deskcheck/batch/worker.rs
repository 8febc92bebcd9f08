//! A worker process: reads a task on each line, does it, and answers with a line.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result};
use deskcheck::batch::Entry;
use deskcheck::{Audit, Audited, Document, Genre, Submission, Unread, UnreadKind};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::archive::{self, Member, MemberReader};
use super::job::{Job, Task, Upload};
use super::store::Store;
use super::{BatchArgs, STATE};
use crate::options::Toolbox;
use crate::output;
use crate::tesseract::Tesseract;

struct Worker<'a> {
    args: &'a BatchArgs,
    audit: &'a Audit,
    toolbox: &'a Toolbox,
    store: Store,
    reader: MemberReader,
}

pub fn serve(args: &BatchArgs, audit: &Audit, toolbox: &Toolbox) -> Result<u8> {
    let (store, reader) = (Store::create(&args.output)?, MemberReader::default());
    let mut worker = Worker {
        args,
        audit,
        toolbox,
        store,
        reader,
    };
    for line in std::io::stdin().lines() {
        let answer = match serde_json::from_str::<Task<Job, Member>>(&line?)? {
            Task::Audit(job) => worker.answer(&job)?,
            Task::Tell(member) => serde_json::to_string(&worker.tell(&member))? + "\n",
        };
        std::io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(0)
}

impl Worker<'_> {
    fn document(&mut self, member: &Member) -> Result<Document> {
        Ok(Document::new(&member.name, self.reader.read(member)?))
    }

    fn tell(&mut self, member: &Member) -> Option<Genre> {
        self.document(member).ok()?.genre().ok()
    }

    fn answer(&mut self, job: &Job) -> Result<String> {
        crate::take_in_hand(job.files().iter().map(String::as_str));
        let mut entry = catch_unwind(AssertUnwindSafe(|| self.entry(job)))
            .unwrap_or_else(|_| Err(crate::internal_error()))
            .unwrap_or_else(|error| {
                let mut entry = job.failed(format!("{error:#}"));
                entry.may_be_retried = error.root_cause().is::<std::io::Error>();
                entry
            });
        // The review page links to a copy, since a ZIP's member has no address, and a viewer may write to it.
        if let Some(upload) = job
            .upload
            .as_ref()
            .filter(|_| entry.record.may_need_a_look())
            && let Ok(bytes) = self.reader.read(&upload.paper)
        {
            output::write(&self.store.path("papers", &job.id, "pdf"), bytes)?;
        }
        self.store.save(&mut entry)?;
        Ok(entry.record.to_json_line(None)?)
    }

    fn entry(&mut self, job: &Job) -> Result<Entry> {
        let upload = job
            .upload
            .as_ref()
            .context("it is listed, but no file was found for it")?;
        let listing = job.listing.clone().unwrap_or_default();
        let mut audited =
            self.audit_what_opens(&listing.inform(self.audit.clone()), job, upload)?;
        let has_ocr_failed = self
            .toolbox
            .tesseract
            .iter()
            .flatten()
            .any(Tesseract::take_failure);
        if has_ocr_failed {
            audited.add_unread([Unread::new(
                &upload.paper.name,
                UnreadKind::Member,
                "the text recogniser failed on its images",
            )]);
        }
        let digest = xxh3_64(&self.reader.read(&upload.paper)?);
        let mut entry = Entry::new(
            job.id.clone(),
            job.files(),
            listing,
            audited,
            digest,
            self.args.pictures,
        );
        (entry.fingerprint, entry.may_be_retried) = (job.fingerprint(), has_ocr_failed);
        entry.record.version = self.version_of(upload);
        Ok(entry)
    }

    /// A hash of the content, which is the same in a co-chair's copy of the files.
    fn version_of(&mut self, upload: &Upload) -> u64 {
        let mut hash = Xxh3::new();
        for member in upload.members() {
            // What cannot be read is reported by the audit.
            _ = self
                .reader
                .content(member)
                .map(|mut content| std::io::copy(&mut content, &mut hash));
        }
        hash.digest()
    }

    /// A file beside the paper that cannot be used costs that file only.
    fn audit_what_opens(&mut self, audit: &Audit, job: &Job, upload: &Upload) -> Result<Audited> {
        let reviewed = job.submitted.iter().flat_map(|old| {
            let appendix = old.appendix.iter().map(Extra::ReviewedAppendix);
            [Extra::Reviewed(&old.paper)].into_iter().chain(appendix)
        });
        let appendix = upload.appendix.iter().map(Extra::Appendix);
        let extras: Vec<Extra<'_>> = appendix
            .chain(upload.supplements.iter().map(Extra::Supplement))
            .chain((!upload.loose.is_empty()).then_some(Extra::Loose(&upload.loose)))
            .chain(reviewed)
            .collect();
        let whole = self.audit_with(audit, &upload.paper, &extras);
        if whole.is_ok() || extras.is_empty() {
            return whole;
        }
        let mut audited = self.audit_with(audit, &upload.paper, &[])?;
        let (mut usable, mut unread) = (Vec::new(), Vec::new());
        for extra in extras {
            usable.push(extra);
            match self.audit_with(audit, &upload.paper, &usable) {
                Ok(fuller) => audited = fuller,
                Err(error) => {
                    usable.pop();
                    unread.push(extra.unread(&upload.paper, &error));
                }
            }
        }
        audited.add_unread(unread);
        Ok(audited)
    }

    fn audit_with(
        &mut self,
        audit: &Audit,
        paper: &Member,
        extras: &[Extra<'_>],
    ) -> Result<Audited> {
        let mut submission = Submission::new(self.document(paper)?);
        let scratch = self.store.folder.join(STATE);
        for extra in extras {
            submission = match *extra {
                Extra::Appendix(member) => submission.appendix(self.document(member)?),
                Extra::Supplement(member) => {
                    submission.supplement(self.reader.supplement(member, &scratch)?)
                }
                Extra::Loose(members) => {
                    submission.supplement(archive::folder_of(members, "unpacked files"))
                }
                Extra::Reviewed(member) => submission.reviewed(self.document(member)?),
                Extra::ReviewedAppendix(member) => {
                    submission.reviewed_appendix(self.document(member)?)
                }
            };
        }
        Ok(audit.check(submission, &self.toolbox.tools())?)
    }
}

/// A file beside the paper.
#[derive(Clone, Copy)]
enum Extra<'a> {
    Appendix(&'a Member),
    Supplement(&'a Member),
    Loose(&'a [Member]),
    Reviewed(&'a Member),
    ReviewedAppendix(&'a Member),
}

impl Extra<'_> {
    fn unread(self, paper: &Member, error: &anyhow::Error) -> Unread {
        let member = match self {
            Extra::Appendix(member)
            | Extra::Supplement(member)
            | Extra::Reviewed(member)
            | Extra::ReviewedAppendix(member) => member,
            Extra::Loose(members) => &members[0],
        };
        let of_audit: Option<&deskcheck::Error> = error.downcast_ref();
        if of_audit.is_some_and(deskcheck::Error::is_duplicate) {
            let reason = format!("it is a copy of {}", paper.name);
            return Unread::new(&member.name, UnreadKind::Supplement, &reason);
        }
        let reason =
            of_audit.map_or_else(|| error.root_cause().to_string(), deskcheck::Error::cause);
        Unread::new(&member.name, UnreadKind::Member, &reason)
    }
}
