//! What only the whole batch shows, and the files that sum it up. Results are read one at a time,
//! twice over.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use anyhow::Result;
use deskcheck::batch::{
    Csv, Duplicates, Entry, Record, ReviewPage, ReviewRow, SUMMARY_COLUMNS, Stamps, Tier, Triage,
};
use deskcheck::{Verdict, words};

use super::store::{self, Manifest, Store};
use crate::{files, output};

/// The outputs, as far as they are written.
struct Outputs<'a> {
    store: &'a Store,
    summary: Csv<File>,
    mail: Csv<File>,
    index_rows: BufWriter<File>,
    /// The files that belong to this run.
    kept: BTreeSet<PathBuf>,
    /// Passes, failures and incomplete ones, as the exit codes count.
    verdicts: [usize; 3],
    tiers: BTreeMap<Tier, usize>,
    duplicates: usize,
    edited_notes: usize,
}

pub fn run(store: &Store, manifest: &Manifest) -> Result<u8> {
    let (mut sketches, mut stamps) = (Vec::new(), Stamps::default());
    for id in &manifest.ids {
        let entry = store.load(id)?;
        stamps.count_in(&entry);
        sketches.push(entry.sketch);
    }
    let duplicates = Duplicates::find(&manifest.ids, &sketches);

    let mut outputs = Outputs::new(store)?;
    output::write_with(&store.results(), |results| {
        for (id, duplicates) in manifest.ids.iter().zip(duplicates) {
            let mut entry = store.load(id)?;
            entry.record.duplicates = duplicates;
            let outcome = entry.record.outcome.as_mut();
            let has_hidden_text = outcome.is_ok_and(|report| stamps.excuse(report));
            if has_hidden_text || !store.path("reports", id, "html").exists() {
                store.restore_pictures(&mut entry)?;
                store.save_report(&entry)?;
            }
            // An earlier release kept them in the entry.
            store.put_pictures_apart(&mut entry)?;
            let triage = Triage::of(&entry.record, &manifest.tiers);
            results.write_all(entry.record.to_json_line(Some(&triage))?.as_bytes())?;
            outputs.add(&entry, &triage)?;
        }
        Ok(())
    })?;
    store.remove_all_but(&outputs.kept, manifest);
    write_unmatched(store, manifest)?;

    let [pass, fail, incomplete] = outputs.verdicts;
    let by_tier = outputs.tiers.iter();
    let by_tier = by_tier.map(|(tier, count)| format!("{count:>7}  {}", tier.in_words()));
    let total = words::count(manifest.ids.len(), "submission");
    let mut lines = vec![format!(
        "{total}: {pass} pass, {fail} fail, {incomplete} incomplete."
    )];
    lines.extend(by_tier);
    let mut remarks = remarks(manifest, outputs.duplicates, &stamps);
    if outputs.edited_notes > 0 {
        let notes = words::count(outputs.edited_notes, "edited note");
        remarks.push(format!(
            "In notes/, {notes} stayed. notes.csv has the new drafts."
        ));
    }
    outputs.finish(&ReviewPage::new(manifest.ids.len(), &remarks))?;
    lines.extend(remarks);
    lines.push(format!(
        "Open {}",
        store.folder.join("index.html").display()
    ));
    let lines = lines.iter().map(|line| words::printable(line) + "\n");
    files::print(&lines.collect::<String>())?;

    let verdict = match (fail, incomplete) {
        (0, 0) => Verdict::Pass,
        (0, _) => Verdict::Incomplete,
        _ => Verdict::Fail,
    };
    Ok(verdict.exit_code())
}

impl<'a> Outputs<'a> {
    fn new(store: &'a Store) -> Result<Outputs<'a>> {
        let draft = || tempfile::tempfile_in(&store.folder);
        let mail_columns = ["id", "title", "emails", "authors", "tier", "note"];
        Ok(Outputs {
            store,
            summary: Csv::new(draft()?, &SUMMARY_COLUMNS)?,
            mail: Csv::new(draft()?, &mail_columns)?,
            index_rows: BufWriter::new(draft()?),
            kept: BTreeSet::new(),
            verdicts: [0; 3],
            tiers: BTreeMap::new(),
            duplicates: 0,
            edited_notes: 0,
        })
    }

    fn add(&mut self, entry: &Entry, triage: &Triage) -> Result<()> {
        let (record, id) = (&entry.record, entry.record.id.as_str());
        self.verdicts[usize::from(record.verdict().exit_code())] += 1;
        *self.tiers.entry(triage.tier).or_default() += 1;
        self.duplicates += usize::from(record.duplicates.is_some());
        let report = record
            .outcome
            .as_ref()
            .ok()
            .and_then(|_| self.link("reports", id, "html"));
        let cells = record.cells(triage, report.as_deref());
        self.summary.add(&cells.each_ref().map(String::as_str))?;
        self.add_note(record, triage)?;

        let pages = entry.pictured_pages().into_iter();
        self.kept
            .extend(pages.map(|index| self.store.picture(id, index)));
        let mut row = ReviewRow::new(entry, triage, |index| {
            self.link("pages", id, &store::picture_ending(index))
        });
        row.report = report;
        if record.may_need_a_look() {
            row.pdf = self.link("papers", id, "pdf");
        }
        Ok(self.index_rows.write_all(row.to_line().as_bytes())?)
    }

    fn add_note(&mut self, record: &Record, triage: &Triage) -> Result<()> {
        let path = self.store.path("notes", &record.id, "txt");
        let is_edited = self.store.has_edited_note(&record.id);
        if is_edited {
            self.edited_notes += 1;
            self.kept.insert(path.clone());
        }
        let Some(note) = record.note(triage) else {
            return Ok(());
        };
        if !is_edited {
            self.store.save_note(&record.id, &note)?;
            self.kept.insert(path);
        }

        let (emails, authors) = (record.emails.join(", "), record.authors.join(", "));
        let cells = [
            &record.id,
            record.listed_title(),
            &emails,
            &authors,
            triage.tier.in_words(),
        ];
        Ok(self.mail.add_with_text(&cells, &note)?)
    }

    /// The address of a file from the index, if it is there. It is kept from then on.
    fn link(&mut self, folder: &str, id: &str, ending: &str) -> Option<String> {
        let path = Some(self.store.path(folder, id, ending)).filter(|path| path.exists())?;
        self.kept.insert(path);
        Some(format!("{folder}/{}", store::file_name(id, ending)))
    }

    fn finish(self, page: &ReviewPage) -> Result<()> {
        let publish = |name: &str, head: &str, mut draft: File, tail: &str| {
            output::write_with(&self.store.folder.join(name), |out| {
                draft.rewind()?;
                out.write_all(head.as_bytes())?;
                io::copy(&mut draft, out)?;
                Ok(out.write_all(tail.as_bytes())?)
            })
        };
        publish("summary.csv", "", self.summary.finish()?, "")?;
        publish("notes.csv", "", self.mail.finish()?, "")?;

        let rows = self
            .index_rows
            .into_inner()
            .map_err(|error| error.into_error())?;
        publish("index.html", &page.head, rows, &page.tail)
    }
}

fn write_unmatched(store: &Store, manifest: &Manifest) -> Result<()> {
    output::write_with(&store.folder.join("unmatched.csv"), |out| {
        let mut sheet = Csv::new(out, &["name", "reason"])?;
        for item in &manifest.unmatched {
            sheet.add(&[&item.name, &item.reason])?;
        }
        Ok(sheet.finish().map(drop)?)
    })
}

fn remarks(manifest: &Manifest, duplicates: usize, stamps: &Stamps) -> Vec<String> {
    let mut remarks = manifest
        .balance
        .map(|balance| balance.lines())
        .unwrap_or_default();
    if let Some(((count, _), balance)) = manifest.scope.sample.zip(manifest.balance) {
        let all = balance.submissions;
        remarks.push(format!(
            "This is a sample of {} out of {all}.",
            count.min(all)
        ));
    }
    if let Some((part, of)) = manifest.shard {
        remarks.push(format!(
            "This is shard {part} of {of}: `deskcheck merge` looks for duplicates and stamps \
             across all of them."
        ));
    }
    if duplicates > 0 {
        remarks.push(format!(
            "{duplicates} submissions are identical or nearly so."
        ));
    }
    for (count, text) in stamps.excused() {
        remarks.push(format!("{count} files have this hidden text, which is taken for the venue's stamp and fails no paper: “{text}”"));
    }
    if !manifest.unmatched.is_empty() {
        let entries = words::count(manifest.unmatched.len(), "entry");
        remarks.push(format!("unmatched.csv has {entries} to look through."));
    }
    remarks
}
