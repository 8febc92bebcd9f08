//! The people in a Git repository, whatever its folder is called.

use super::{Clue, Form};
use crate::identity::{Telltale, account, mailbox};
use crate::text::{Cue, pattern};

/// A repository's folder may have any name, so only the file's own tells.
pub fn could_be_config(member: &str) -> bool {
    member == "config" || member.ends_with("/config") || member.ends_with(".gitconfig")
}

pub fn tells_user(member: &str) -> bool {
    could_be_config(member) || member.ends_with("logs/HEAD")
}

/// Whether a committer is a service, as GitHub is for every edit in the browser.
pub fn is_robot(name: &str) -> bool {
    name.ends_with("[bot]")
        || account::words_of(&name.to_lowercase())
            .first()
            .is_some_and(|word| Cue::CommitRobot.holds(word))
}

/// The user of the repository on the authors' machine, from its config or its log of moves, with
/// the words that show it. The mailbox counts where the name is missing or masked.
pub fn local_user<'t>(member: &str, text: &'t str) -> Option<(Clue, &'t str)> {
    let shapes = match member {
        _ if could_be_config(member) => [
            pattern!(r"\[user\][^\[]*?\b(name ?= ?(.+))"),
            pattern!(r"\[user\][^\[]*?\b(email ?= ?(.+)@.+)"),
        ],
        _ if member.ends_with("logs/HEAD") => [
            pattern!(r"[\da-f]{40} [\da-f]{40} (([^<\n]+) <[^>]*>) \d"),
            pattern!(r"[\da-f]{40} [\da-f]{40} ([^<\n]+ <([^>@]+)@[^>]*>) \d"),
        ],
        _ => return None,
    };

    let mut found = shapes.iter().filter_map(|shape| shape.captures(text));
    let found =
        found.find(|found| !mailbox::names_nobody(found[2].trim()) && !is_robot(&found[2]))?;
    let clue = Clue::new(Form::History, found[2].trim(), Telltale::LocalGitUser);
    Some((clue, found.get(1)?.as_str()))
}
