//! Which members go into the copy, and under what names. That takes all the headers: a repository
//! shows by the files that it has together, and a later member replaces an earlier one of its name.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use super::replace::Replacer;
use crate::archive::{self, Archive, Header, Kind};
use crate::supplement::{git, nature};

/// For each member in turn, what is written with its content: nothing, itself, or its hard links too.
pub type Plan = Vec<Vec<Header>>;

struct Member {
    header: Header,
    is_bundle: bool,
}

pub fn of(archive: &Archive, replacer: &Replacer<'_>, changes: &mut Changes) -> io::Result<Plan> {
    let members = archive.each(&archive.budget(), 1, |header, content| {
        let opening = content.ok().and_then(|content| archive::peek(content).ok());
        Ok(Member {
            header,
            is_bundle: opening.is_some_and(|opening| git::is_bundle(&opening)),
        })
    })?;
    let repositories = repositories(&members);
    let last: FxHashMap<String, usize> = members
        .iter()
        .enumerate()
        .map(|(index, member)| (inside(&member.header.path), index))
        .collect();

    let mut plan: Plan = vec![Vec::new(); members.len()];
    // For each path so far, the member that has its content; and for each new name, the old one.
    let (mut holders, mut taken) = (FxHashMap::default(), FxHashMap::default());
    for (index, member) in members.iter().enumerate() {
        let (header, path) = (&member.header, inside(&member.header.path));
        let holder = match &header.kind {
            Kind::HardLink(target) => holders.get(&inside(target)).copied(),
            _ => Some(index),
        };
        holders.extend(holder.map(|holder| (path.clone(), holder)));
        if !header.comment.is_empty() {
            changes.count("comments of the archive");
        }
        if path.is_empty() || header.kind == Kind::Comment {
            continue;
        }
        let is_replaced = last[&path] != index;
        let dropped = why_dropped(member, &path, &repositories)
            .or(is_replaced.then_some("earlier members of the same name"));
        let (None, Some(holder)) = (dropped, holder) else {
            if header.kind != Kind::Folder {
                changes.count(dropped.unwrap_or(LEADS_OUT));
            }
            continue;
        };
        let written = renamed(
            Header {
                kind: members[holder].header.kind.clone(),
                ..header.clone()
            },
            replacer,
            changes,
        );
        match taken.insert(written.path.clone(), header) {
            None => plan[holder].push(written),
            Some(other) if other.kind == Kind::Folder && header.kind == Kind::Folder => {}
            Some(other) => {
                return Err(io::Error::other(format!(
                    "{} and {} would both become {}, so nothing was written",
                    other.path, header.path, written.path
                )));
            }
        }
    }
    Ok(plan)
}

const LEADS_OUT: &str = "links to places outside the archive";

/// The folders that hold a Git repository, whatever they are called. Each ends in a slash.
fn repositories(members: &[Member]) -> FxHashSet<String> {
    let paths: Vec<String> = members
        .iter()
        .map(|member| format!("/{}", inside(&member.header.path)))
        .collect();
    let with_head: FxHashSet<&str> = paths
        .iter()
        .filter_map(|path| path.strip_suffix("/HEAD"))
        .collect();
    let with_objects = paths
        .iter()
        .filter_map(|path| Some(path.rsplit_once("/objects/")?.0));
    with_objects
        .filter(|folder| with_head.contains(folder))
        .map(|folder| format!("{folder}/"))
        .collect()
}

fn why_dropped(
    member: &Member,
    path: &str,
    repositories: &FxHashSet<String>,
) -> Option<&'static str> {
    let is_in_repository = repositories
        .iter()
        .any(|folder| format!("/{path}/").starts_with(folder));
    match &member.header.kind {
        _ if nature::is_history(path) || is_in_repository || member.is_bundle => {
            Some("files of version control")
        }
        _ if nature::is_litter(path) => Some("caches, and files of editors and systems"),
        _ if nature::file_name(path).eq_ignore_ascii_case("deskcheck.toml") => {
            Some("deskcheck's own settings")
        }
        Kind::Link(target) if leads_out(path, target) => Some(LEADS_OUT),
        _ => None,
    }
}

fn leads_out(link: &str, target: &str) -> bool {
    let has_drive = target.get(1..2) == Some(":");
    let step = |depth: usize, part| match part {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    };
    let end = target
        .split(['/', '\\'])
        .try_fold(link.matches('/').count(), step);
    target.starts_with(['/', '\\', '~']) || has_drive || end.is_none()
}

/// A path as it unpacks within a folder.
fn inside(path: &str) -> String {
    let parts = path
        .split('/')
        .filter(|part| !["", ".", ".."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}

fn renamed(mut header: Header, replacer: &Replacer<'_>, changes: &mut Changes) -> Header {
    if header.path.starts_with('/') || header.path.split('/').any(|part| part == "..") {
        changes.count("names that led outside the archive");
    }
    let old = (inside(&header.path), header.kind.clone());
    header.path = inside(&replacer.in_name(&old.0));
    if let Kind::Link(target) = &mut header.kind {
        *target = replacer.in_name(target);
    }
    if (&header.path, &header.kind) != (&old.0, &old.1) {
        changes.count("names changed by --replace");
    }
    header
}
