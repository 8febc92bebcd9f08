//! The part that each file of a submission plays, by its name and, where that leaves a doubt, by
//! its content.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use deskcheck::Genre;
use deskcheck::sorting::{self, Candidate, Part};

use super::archive::Member;
use super::job::{Unmatched, Upload};
use super::naming::{self, PdfCounts};

/// Reads PDFs to tell what each is; `None` for one that cannot be read.
pub type Tell<'a> = &'a dyn Fn(&[&Member]) -> Result<Vec<Option<Genre>>>;

#[derive(Default)]
pub struct Paired {
    pub uploads: BTreeMap<String, Upload>,
    /// What is audited, but not as its name suggests.
    pub oddities: Vec<Unmatched>,
    /// What is not audited.
    pub set_aside: Vec<Unmatched>,
}

/// The PDFs of one submission, each with what is known of it.
#[derive(Default)]
struct Group {
    members: Vec<Member>,
    pdfs: Vec<Candidate>,
}

/// Every file gets a place, or a reason why it has none.
pub fn pair(members: Vec<Member>, tell: Tell<'_>) -> Result<Paired> {
    let counts = PdfCounts::of(&members);
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let (mut pdfs, others): (Vec<Member>, Vec<Member>) = members
        .into_iter()
        .partition(|member| member.has_ending(".pdf"));
    // Of two that are alike, the longer name is a copy's.
    pdfs.sort_by_key(|member| member.name.len());
    for member in pdfs {
        let (id, is_on_side) = naming::identify(&member.name, &counts);
        let group = groups.entry(id).or_default();
        group.pdfs.push(Candidate {
            name: member.name.clone(),
            is_on_side,
            genre: None,
        });
        group.members.push(member);
    }
    let doubtful = groups
        .values_mut()
        .filter(|group| !sorting::names_settle(&group.pdfs));
    let (members, pdfs): (Vec<&Member>, Vec<&mut Candidate>) = doubtful
        .flat_map(|group| group.members.iter().zip(&mut group.pdfs))
        .unzip();
    for (pdf, genre) in pdfs.into_iter().zip(tell(&members)?) {
        pdf.genre = genre;
    }

    let (mut paired, mut strays) = (Paired::default(), Vec::new());
    for (id, group) in groups {
        strays.extend(paired.settle(id, group));
    }
    paired.give_own_rows(strays);
    let homes: HashMap<String, String> = paired
        .uploads
        .iter()
        .filter_map(|(id, upload)| {
            Some((
                naming::own_folder(&upload.paper.name, id)?.to_owned(),
                id.clone(),
            ))
        })
        .collect();
    for member in others {
        // A file directly beside the paper may be a form, or an archive of its own.
        let parent = member
            .name
            .rsplit_once('/')
            .map_or("", |(parent, _)| parent);
        let owner = parent
            .match_indices('/')
            .find_map(|(at, _)| homes.get(&parent[..at]));
        let id = naming::identify(&member.name, &counts).0;
        match owner
            .filter(|owner| **owner != id)
            .and_then(|id| paired.uploads.get_mut(id))
        {
            Some(upload) => upload.loose.push(member),
            None => paired.attach(&id, member),
        }
    }
    Ok(paired)
}

impl Paired {
    /// Returns the further papers of the group, each with its id.
    fn settle(&mut self, id: String, group: Group) -> Vec<(String, Member)> {
        let (mut paper, mut appendix, mut supplements, mut strays) =
            (None, None, Vec::new(), Vec::new());
        let parts = sorting::sort(&group.pdfs);
        for ((member, pdf), part) in group.members.into_iter().zip(&group.pdfs).zip(parts) {
            if part == Part::Paper && pdf.is_on_side {
                self.oddities.push(Unmatched::new(
                    &member.name,
                    "an appendix with no paper, so audited on its own",
                ));
            }
            match part {
                Part::Paper => paper = Some(member),
                Part::Appendix => appendix = Some(member),
                Part::Supplement => supplements.push(member),
                Part::OtherPaper => strays.push((id.clone(), member)),
                Part::Paperwork => self
                    .set_aside
                    .push(Unmatched::new(member.name, paperwork_of(&id))),
            }
        }
        self.uploads.extend(paper.map(|paper| {
            (
                id,
                Upload {
                    appendix,
                    supplements,
                    ..Upload::of(paper)
                },
            )
        }));
        strays
    }

    fn give_own_rows(&mut self, strays: Vec<(String, Member)>) {
        let mut copies: HashMap<String, usize> = HashMap::new();
        for (id, member) in strays {
            let reason = format!("a second paper for {id}, so audited on its own");
            self.oddities.push(Unmatched::new(&member.name, reason));
            let copy = copies.entry(member.name.clone()).or_default();
            *copy += 1;
            let own_id = match *copy {
                1 => member.name.clone(),
                copy => format!("{} ({copy})", member.name),
            };
            let upload = Upload {
                listed_as: Some(id),
                ..Upload::of(member)
            };
            self.uploads.insert(own_id, upload);
        }
    }

    fn attach(&mut self, id: &str, member: Member) {
        let reason = match self.uploads.get_mut(id) {
            Some(upload) if !sorting::says_paperwork(&member.name) => {
                return upload.supplements.push(member);
            }
            Some(_) => paperwork_of(id),
            None => "not a PDF, and no paper goes with it, so not audited".to_owned(),
        };
        self.set_aside.push(Unmatched::new(member.name, reason));
    }
}

fn paperwork_of(id: &str) -> String {
    format!("a form or letter beside the paper of {id}, so not audited")
}
