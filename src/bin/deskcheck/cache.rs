//! The user's cache folder. It is only ever a saving: whatever fails here is a miss.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::{Arc, Once};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use crate::output;

/// Past this many bytes the oldest entries go, each counted as at least one block of the disk.
const MOST_BYTES: u64 = 256 << 20;
const BLOCK: u64 = 4096;

#[derive(Clone)]
pub struct Cache {
    folder: Option<PathBuf>,
    trimming: Arc<Once>,
}

impl Cache {
    pub fn users() -> Cache {
        Cache {
            folder: dirs::cache_dir().map(|folder| folder.join("deskcheck")),
            ..Cache::none()
        }
    }

    pub fn none() -> Cache {
        Cache {
            folder: None,
            trimming: Arc::new(Once::new()),
        }
    }

    fn path(&self, key: &[u8]) -> Option<PathBuf> {
        Some(
            self.folder
                .as_ref()?
                .join(format!("{:032x}", xxh3_128(key))),
        )
    }

    /// The value, and how long ago it was put.
    pub fn get<T: DeserializeOwned>(&self, key: &[u8]) -> Option<(T, Duration)> {
        let path = self.path(key)?;
        let age = fs::metadata(&path)
            .ok()?
            .modified()
            .ok()?
            .elapsed()
            .unwrap_or_default();
        Some((serde_json::from_slice(&fs::read(path).ok()?).ok()?, age))
    }

    pub fn put(&self, key: &[u8], value: &impl Serialize) {
        if let Ok(bytes) = serde_json::to_vec(value) {
            self.put_bytes(key, &bytes);
        }
    }

    pub fn file(&self, key: &[u8]) -> Option<File> {
        File::open(self.path(key)?).ok()
    }

    pub fn put_bytes(&self, key: &[u8], bytes: &[u8]) {
        if let Some(path) = self.make_folder().and_then(|_| self.path(key)) {
            self.trimming.call_once(|| _ = self.trim());
            _ = output::write(&path, bytes);
        }
    }

    /// Waits until no other process holds the lock of this name, and holds it until dropped.
    pub fn lock(&self, name: &str) -> Option<File> {
        let file = File::create(self.make_folder()?.join(format!("{name}.lock"))).ok()?;
        file.lock().ok().map(|()| file)
    }

    /// What it keeps comes from unpublished papers, so only its owner may look.
    fn make_folder(&self) -> Option<&PathBuf> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        self.folder
            .as_ref()
            .filter(|folder| builder.recursive(true).create(folder).is_ok())
    }

    fn trim(&self) -> Option<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((
                metadata.modified().ok()?,
                metadata.len().next_multiple_of(BLOCK),
                entry.path(),
            ))
        };
        let listed = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = listed
            .filter_map(describe)
            .filter(|(.., path)| path.extension() != Some("lock".as_ref()))
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, bytes, path) in entries.into_iter().rev() {
            kept += bytes;
            if kept > MOST_BYTES {
                _ = fs::remove_file(path);
            }
        }
        Some(())
    }
}
