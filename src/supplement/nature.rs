//! What kind of file a member is, as far as its path says.

use crate::identity::account;
use crate::text::Cue;

/// Who put the words into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Nature {
    /// A program did, on the machine where it ran.
    Generated,
    /// A person did, perhaps the one whose code was borrowed.
    Written,
    /// They were collected from the world.
    Data,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '!']).next().unwrap_or(path)
}

pub fn ending(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending)
        .to_ascii_lowercase()
}

fn has_folder(path: &str, list: Cue) -> bool {
    path.split(['/', '!'])
        .rev()
        .skip(1)
        .any(|folder| list.holds(&folder.to_ascii_lowercase()))
}

impl Nature {
    pub fn of(path: &str, is_binary: bool) -> Nature {
        let (name, ending) = (file_name(path).to_ascii_lowercase(), ending(path));
        let is_code = Cue::SourceEnding.holds(&ending);
        if Cue::BinaryDataEnding.holds(&ending) && !is_litter(path) {
            return Nature::Data;
        }
        let is_output = !is_code
            && (has_folder(path, Cue::OutputFolder)
                || name
                    .split(['_', '.', '-'])
                    .any(|word| Cue::OutputName.holds(word)));
        if is_binary || is_output || is_litter(path) || is_history(path) {
            return Nature::Generated;
        }
        let is_table = Cue::TableEnding.holds(&ending);
        if is_table || !is_code && has_folder(path, Cue::DataFolder) {
            Nature::Data
        } else {
            Nature::Written
        }
    }
}

pub fn is_vendored(path: &str) -> bool {
    has_folder(path, Cue::VendorFolder)
}

pub fn is_history(path: &str) -> bool {
    path.split(['/', '!'])
        .any(|part| [".git", ".hg", ".svn", ".bzr"].contains(&part))
}

/// Caches, and the files of editors and systems.
pub fn is_litter(path: &str) -> bool {
    let name = file_name(path);
    let is_stray = name.starts_with("._")
        || name.starts_with(".nfs")
        || name.starts_with("~$")
        || name.ends_with('~');
    is_stray
        || Cue::LitterEnding.holds(&ending(path))
        || path.split(['/', '!']).any(|part| {
            Cue::LitterName.holds(&part.to_ascii_lowercase()) || part.ends_with(".egg-info")
        })
}

pub fn is_in_data_folder(path: &str) -> bool {
    has_folder(path, Cue::DataFolder)
}

/// By whole words: `latest.yaml` is no test.
pub fn is_test(path: &str) -> bool {
    account::words_of(path)
        .iter()
        .any(|word| Cue::TestWord.holds(word))
}

/// How many inner archives and folders lie around a member.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth {
    pub archives: usize,
    pub folders: usize,
}

impl Depth {
    pub fn of(path: &str) -> Depth {
        let folders_in = |part: &str| part.trim_start_matches("./").matches('/').count();
        Depth {
            archives: path.matches('!').count(),
            folders: path.split('!').map(folders_in).sum(),
        }
    }

    pub fn is_within(self, deepest: Depth) -> bool {
        self.archives <= deepest.archives && self.folders <= deepest.folders
    }
}
