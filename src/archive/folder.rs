//! A folder, as the caller lists it.

use super::{Header, Kind};

/// A file, link or empty folder within a folder.
#[derive(Clone, Debug)]
pub struct FolderEntry {
    pub(super) header: Header,
    pub(super) size: u64,
}

impl FolderEntry {
    /// A file of `size` bytes. Its path starts from the folder, and has forward slashes.
    pub fn file(path: &str, size: u64) -> FolderEntry {
        FolderEntry {
            header: Header::new(path, Kind::File),
            size,
        }
    }

    /// A folder.
    pub fn folder(path: &str) -> FolderEntry {
        FolderEntry {
            header: Header::new(path, Kind::Folder),
            size: 0,
        }
    }

    /// A symbolic link, which is never followed.
    pub fn link(path: &str, target: String) -> FolderEntry {
        FolderEntry {
            header: Header::new(path, Kind::Link(target)),
            size: 0,
        }
    }

    /// Sets its Unix permissions.
    pub fn mode(mut self, mode: u32) -> FolderEntry {
        self.header.mode = Some(mode);
        self
    }
}
