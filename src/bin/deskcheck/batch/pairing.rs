//! The part that each file of a submission plays, by its name and, where that leaves a doubt, by
//! its content.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use deskcheck::{Genre, pattern};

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

struct Candidate {
    member: Member,
    /// Whether its name or folder makes it something else than the paper.
    is_on_side: bool,
    genre: Option<Genre>,
}

/// Every file gets a place, or a reason why it has none.
pub fn pair(members: Vec<Member>, tell: Tell<'_>) -> Result<Paired> {
    let counts = PdfCounts::of(&members);
    let mut groups: BTreeMap<String, Vec<Candidate>> = BTreeMap::new();
    let mut others = Vec::new();
    for member in members {
        let (id, is_on_side) = naming::identify(&member.name, &counts);
        if member.has_ending(".pdf") {
            let genre = None;
            groups.entry(id).or_default().push(Candidate {
                member,
                is_on_side,
                genre,
            });
        } else {
            others.push((id, member));
        }
    }
    let mut doubtful: Vec<&mut Candidate> = groups
        .values_mut()
        .filter(|group| !is_plain(group))
        .flatten()
        .collect();
    let genres = tell(&doubtful.iter().map(|one| &one.member).collect::<Vec<_>>())?;
    for (candidate, genre) in doubtful.iter_mut().zip(genres) {
        candidate.genre = genre;
    }

    let (mut paired, mut strays) = (Paired::default(), Vec::new());
    for (id, group) in groups {
        strays.extend(paired.settle(id, group));
    }
    paired.give_own_rows(strays);
    for (id, member) in others {
        paired.attach(&id, member);
    }
    Ok(paired)
}

/// One PDF, or a paper with one that calls itself its appendix.
fn is_plain(group: &[Candidate]) -> bool {
    let is_appendix = |one: &Candidate| one.is_on_side && naming::says_appendix(&one.member.name);
    match group {
        [_] => true,
        [a, b] => is_appendix(a) && !b.is_on_side || is_appendix(b) && !a.is_on_side,
        _ => false,
    }
}

fn is_paperwork(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or_default();
    pattern!(r"(?i)copyright|cover.?letter|consent|conflict|agreement|(^|[^a-z])forms?([^a-z]|$)")
        .is_match(file)
}

impl Paired {
    /// Returns the further papers of the group, each with its id.
    fn settle(&mut self, id: String, mut group: Vec<Candidate>) -> Vec<(String, Member)> {
        // A paper that cannot be read is still likelier to be the paper than a form is.
        let unlikelihood = |genre| match genre {
            Some(Genre::Paper) => 0,
            None => 1,

            Some(Genre::Appendix) => 3,
            Some(Genre::Paperwork) => 4,
            Some(_) => 2,
        };
        group.sort_by_key(|one| {
            let name = &one.member.name;
            let is_form = one.genre == Some(Genre::Paperwork) && is_paperwork(name);
            (is_form, one.is_on_side, unlikelihood(one.genre), name.len())
        });
        let first = group.remove(0);
        if first.is_on_side {
            let reason = "an appendix with no paper, so audited on its own";
            self.oddities
                .push(Unmatched::new(&first.member.name, reason));
        }
        let (mut upload, mut strays) = (Upload::of(first.member), Vec::new());
        group.sort_by_key(|one| {
            (
                one.genre != Some(Genre::Appendix),
                !naming::says_appendix(&one.member.name),
            )
        });
        for Candidate {
            member,
            is_on_side,
            genre,
        } in group
        {
            let file = member.name.rsplit('/').next().unwrap_or_default();
            let is_for_chairs = is_paperwork(file) || !naming::says_appendix(&member.name);
            match genre {
                Some(Genre::Paperwork) if is_for_chairs => {
                    let reason =
                        format!("a form or letter beside the paper of {id}, so not audited");
                    self.set_aside.push(Unmatched::new(member.name, reason));
                }
                Some(Genre::Paper) | None if !is_on_side => strays.push((id.clone(), member)),
                _ if upload.appendix.is_none() => upload.appendix = Some(member),
                _ => upload.supplements.push(member),
            }
        }
        self.uploads.insert(id, upload);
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
            Some(upload) if !is_paperwork(&member.name) => return upload.supplements.push(member),
            Some(_) => format!("a form or letter beside the paper of {id}, so not audited"),
            None => "not a PDF, and no paper goes with it, so not audited".to_owned(),
        };
        self.set_aside.push(Unmatched::new(member.name, reason));
    }
}
