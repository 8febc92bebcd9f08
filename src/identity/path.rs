//! Whose disk a path is on.

use super::{account, host};
use crate::text::{Cue, pattern};

/// A home folder lies no deeper than this: `/afs/cs.quoll.edu/u/kim`.
const DEEPEST_HOME: usize = 6;

pub fn is_cloud_drive(folder: &str) -> bool {
    pattern!(r"^(OneDrive ?- ?|Dropbox \(|GoogleDrive-|Box-)\S{3}").is_match(folder)
        && !folder.ends_with("Personal")
}

pub fn without_number(folder: &str) -> &str {
    folder.trim_end_matches(|c: char| c.is_ascii_digit())
}

pub fn is_common(folder: &str) -> bool {
    Cue::CommonFolder.holds(without_number(&folder.to_lowercase()))
}

/// The first folder below a home. Clusters nest their homes, as in `/scratch/users/k/kim`.
pub fn user_of<'p>(folders: &[&'p str]) -> Option<&'p str> {
    const SHORTEST_NAME: usize = 3;
    let is_login =
        |user: &&str| user.len() >= SHORTEST_NAME && pattern!(r"^[a-z][a-z\d._-]*$").is_match(user);
    if let Some(user) = folders[0].strip_prefix('~').filter(is_login) {
        return Some(user);
    }
    let is_home = |folder: &str| Cue::HomeFolder.holds(without_number(&folder.to_lowercase()));
    let home = 1 + folders[1..]
        .iter()
        .take(DEEPEST_HOME)
        .position(|folder| is_home(folder))?;
    // `~/home/x` and `/opt/app/users/x` are somebody's folders, and no homes.
    let is_below_other = folders[0] == "~"
        || home > 1 && Cue::SystemFolder.holds(folders[1]) && folders[home] != "home";
    let is_group = |folder: &str| {
        // In `/home/user/x`, "user" is the account.
        is_home(folder)
            && !(folder.starts_with("user")
                && folder != "users"
                && folders[home].eq_ignore_ascii_case("home"))
            && !(folder.eq_ignore_ascii_case("user") && folders[home].eq_ignore_ascii_case("users"))
            || folder.chars().count() <= 1
            || folder.bytes().all(|byte| byte.is_ascii_digit())
    };
    let at = home
        + 1
        + folders[home + 1..]
            .iter()
            .position(|folder| !is_group(folder))?;
    let is_file = at + 1 == folders.len() && folders[at].contains('.');
    (!is_below_other && !is_file).then_some(folders[at])
}

/// `/home/www/convert.org/tmp/a.pdf`.
pub fn is_converters(folders: &[&str]) -> bool {
    folders
        .windows(2)
        .any(|pair| pair[0].contains('.') && host::has_public_ending(pair[0]) && pair[1] == "tmp")
}

/// Whether a folder in a home is no person's.
pub fn is_nobodys(folder: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || " ._-@".contains(c);
    let is_shouted = !folder.contains(char::is_lowercase) && folder.contains('_');
    folder.chars().count() < 2
        || !folder.chars().all(is_name)
        || folder.starts_with('.')
        || is_shouted
        || folder == "All Users"
        || is_common(folder)
        || account::names_nobody(folder)
}

/// Lower-case letters, perhaps with a dot and a number: `akim3`, `ada.kim`.
pub fn could_be_account(folder: &str) -> bool {
    let letters = without_number(folder);
    let is_plain = letters
        .chars()
        .all(|c| c.is_ascii_lowercase() || c == '.' || c == '_')
        && letters.matches(['.', '_']).count() <= 1;
    let is_file = letters
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() <= 4);
    let is_thing = account::words_of(folder)
        .iter()
        .any(|word| Cue::PlainFolder.holds(word) || is_common(word));
    (3..=16).contains(&letters.len()) && is_plain && !is_file && !is_thing && !is_nobodys(folder)
}
