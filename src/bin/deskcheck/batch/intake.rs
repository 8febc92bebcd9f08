//! All the files of the inputs, with those in ZIP files of papers among them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::archive::{self, Member, MemberReader};
use super::naming::{self, PdfCounts};

/// How many ZIP files deep papers are looked for.
const DEEPEST: usize = 3;

pub struct Intake {
    pub members: Vec<Member>,
    /// The copies that nested members are read from, for as long as the run lasts.
    pub copies: Vec<NamedTempFile>,
}

pub fn of(inputs: &[PathBuf], output: &Path) -> Result<Intake> {
    let listed = inputs.iter().map(|input| archive::list(input, output));
    let mut intake = Intake {
        members: listed.collect::<Result<Vec<_>>>()?.concat(),
        copies: Vec::new(),
    };
    for _ in 0..DEEPEST {
        if !intake.open_ownerless_zips(&output.join(super::STATE)) {
            break;
        }
    }
    Ok(intake)
}

impl Intake {
    /// A ZIP that is no paper's supplement, and has PDFs in it, is more of the batch. Returns
    /// whether there was one.
    fn open_ownerless_zips(&mut self, folder: &Path) -> bool {
        let counts = PdfCounts::of(&self.members);
        let pdfs = self
            .members
            .iter()
            .filter(|member| member.has_ending(".pdf"));
        let ids: HashSet<String> = pdfs
            .map(|pdf| naming::identify(&pdf.name, &counts).0)
            .collect();
        let (mut reader, mut has_opened) = (MemberReader::default(), false);
        for member in std::mem::take(&mut self.members) {
            let is_ownerless = || {
                let (id, is_on_side) = naming::identify(&member.name, &counts);
                !is_on_side && !ids.contains(&id)
            };
            // One that does not open stays in the list, and is reported as set aside.
            let opened = (member.has_ending(".zip") && is_ownerless())
                .then(|| reader.open_nested(&member, folder).ok())
                .flatten()
                .filter(|(inner, _)| {
                    inner
                        .iter()
                        .any(|file| file.has_ending(".pdf") || file.has_ending(".zip"))
                });
            let Some((inner, copy)) = opened else {
                self.members.push(member);
                continue;
            };
            has_opened = true;
            self.members.extend(inner);
            self.copies.extend(copy);
        }
        has_opened
    }
}
