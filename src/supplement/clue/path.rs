//! Whose disk a path is on.

use super::{Clue, Form};
use crate::identity::path::{
    could_be_account, is_cloud_drive, is_common, is_nobodys, user_of, without_number,
};
use crate::identity::{Telltale, account};
use crate::text::Cue;

/// An owner's folder lies no deeper.
const DEEPEST: usize = 7;

pub fn read(before: &str, after: &str) -> Vec<Clue> {
    // `pip freeze` shows where others built each package.
    let is_packagers = before.ends_with("@ file://")
        && ["/work", "conda-bld", "/croot/", "build_artifacts"]
            .iter()
            .any(|part| after.contains(part));
    let plain = whole_path(after).replace('\\', "/");
    let mut parts = plain.split('/');
    let folders: Vec<&str> = parts
        .next()
        .into_iter()
        .chain(parts.filter(|part| !part.is_empty()))
        .take(DEEPEST)
        .collect();
    // Old Windows cuts folders short, as in `DOCUME~1`.
    // In binary data the sieve cannot tell where a path starts.
    let is_on_the_web = before
        .rsplit(' ')
        .next()
        .is_some_and(|start| start.contains("http://") || start.contains("https://"))
        && before.ends_with(char::is_alphanumeric);
    if is_packagers || is_on_the_web || folders.len() < 3 || folders[1].contains('~') {
        return Vec::new();
    }
    let drive = folders.iter().find(|folder| is_cloud_drive(folder));
    let drive = drive.map(|drive| Clue::new(Form::Home, drive, Telltale::CloudDrive));
    let with_next = |clue: Clue| {
        let mut rest = folders[..folders.len() - 1]
            .iter()
            .skip_while(|folder| **folder != clue.name);
        let below = rest
            .nth(1)
            .filter(|folder| could_be_account(folder))
            .map(|folder| folder.to_string());
        Clue { below, ..clue }
    };
    drive
        .into_iter()
        .chain(owner(&folders).map(with_next))
        .collect()
}

/// Up to its end. A folder may have a space in it, if more of the path follows.
fn whole_path(text: &str) -> &str {
    let is_end = |c: char| c.is_control() || "\"'`<>|,;)]*?".contains(c);
    let text = text.split(is_end).next().unwrap_or_default();
    let text = text.split("\\n\\").next().unwrap_or_default();
    let text = text.strip_suffix("\\n").unwrap_or(text);
    let mut words = text.split(' ');
    let mut end = words.next().map_or(0, str::len);
    let may_have_spaces = text.contains("Users");
    for word in words.take_while(|word| {
        may_have_spaces
            && !word.starts_with(['/', '\\'])
            && (word.contains(['/', '\\']) || *word == "-")
    }) {
        end += 1 + word.len();
    }
    &text[..end]
}

fn owner(folders: &[&str]) -> Option<Clue> {
    // A web service has `/users/42/posts` and `/api/user/login`.
    let is_route = ["user", "users", "u", "people", "staff", "students"].contains(&folders[1])
        && folders.len() < 5;
    let Some(user) = user_of(folders) else {
        return on_shared_disk(folders);
    };
    if !is_nobodys(user) {
        let sign = if is_route {
            Telltale::HomeOrWebPage
        } else {
            Telltale::HomeFolder
        };
        return (!Cue::PackagerAccount.holds(user)).then(|| Clue::new(Form::Home, user, sign));
    }
    if account::is_masked(user) {
        return None;
    }
    // On a machine that many share under one account, each makes a folder.
    let at = folders.iter().position(|folder| *folder == user)?;
    let below = folders[..folders.len() - 1]
        .get(at + 1)
        .filter(|folder| could_be_account(folder))?;
    Some(Clue::new(Form::Disk, below, Telltale::BelowSharedAccount))
}

fn on_shared_disk(folders: &[&str]) -> Option<Clue> {
    let root = folders[1].to_lowercase();
    let is_disk = Cue::SharedDisk.holds(without_number(&root))
        || [
            "scratch", "data", "fs", "ssd", "disk", "nas", "home", "store",
        ]
        .iter()
        .any(|part| root.contains(part));
    if !is_disk || !folders[0].is_empty() {
        return None;
    }
    let is_volume = |folder: &&&str| {
        folder.len() < 3
            || is_nobodys(folder)
            || account::words_of(folder).iter().all(|word| {
                Cue::SharedDisk.holds(word)
                    || Cue::PlainFolder.holds(word)
                    || is_common(word)
                    || word.len() < 2
            })
    };
    let (at, folder) = folders
        .iter()
        .enumerate()
        .skip(2)
        .take(3)
        .find(|(_, folder)| !is_volume(folder))?;

    // Below `datasets` or `models` stand the names of those.
    let is_below_things = folders[2..at].iter().any(|folder| {
        [
            "dataset",
            "model",
            "checkpoint",
            "pretrain",
            "cache",
            "weights",
            "llm",
        ]
        .iter()
        .any(|word| folder.to_lowercase().contains(word))
    });

    (could_be_account(folder) && !is_below_things)
        .then(|| Clue::new(Form::Disk, folder, Telltale::SharedDiskFolder))
}
