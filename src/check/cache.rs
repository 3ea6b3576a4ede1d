//! What earlier runs found out, so that unchanged files are not judged again.
//!
//! An entry is a checksum and a JSON value. It is replaced in one step, and one that a crash of the
//! machine has torn counts as missing.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{IoContext, Result};
use crate::home::write_atomically;

const MAX_BYTES: u64 = 1 << 30;
/// What the smallest file takes on most disks.
const BLOCK_BYTES: u64 = 4096;
/// A draft this old was left by a run that was killed.
const DRAFT_LIFE: Duration = Duration::from_secs(3600);

/// A name for everything that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(blake3::Hash);

impl Key {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes))
    }

    pub(super) fn with(self, part: impl AsRef<[u8]>) -> Self {
        Self(blake3::keyed_hash(self.0.as_bytes(), part.as_ref()))
    }

    pub(super) fn hex(self) -> String {
        self.0.to_hex()[..32].to_owned()
    }
}

pub(super) struct Cache {
    folder: PathBuf,
    /// Off under `--no-cache`, which still stores what it finds.
    reads: bool,
    /// What this run has stored.
    stored: Mutex<HashSet<Key>>,
    first_error: OnceLock<String>,
}

impl Cache {
    pub(super) fn new(folder: PathBuf, reads: bool) -> Self {
        Self {
            folder,
            reads,
            stored: Mutex::default(),
            first_error: OnceLock::new(),
        }
    }

    pub(super) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let mut file = self
            .reads
            .then(|| File::open(self.folder.join(key.hex())))?
            .ok()?;
        let mut entry = Vec::new();
        file.read_to_end(&mut entry).ok()?;
        let (checksum, value) = entry.split_at_checked(32)?;
        // Marks it as lately used. A cache that cannot be written is still worth reading.
        let _ = file.set_modified(SystemTime::now());
        (checksum == key.with(value).hex().as_bytes())
            .then(|| serde_json::from_slice(value).ok())?
    }

    /// A result that cannot be stored is still a result, so an error is only noted.
    pub(super) fn put(&self, key: Key, value: &impl Serialize) {
        self.stored().insert(key);
        if let Err(error) = self.write(key, value) {
            self.first_error.get_or_init(|| {
                tr!(
                    "some results could not be cached: {error}",
                    "일부 결과를 캐시에 저장하지 못했습니다: {error}"
                )
            });
        }
    }

    pub(super) fn is_from_this_run(&self, key: Key) -> bool {
        self.stored().contains(&key)
    }

    fn stored(&self) -> MutexGuard<'_, HashSet<Key>> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, key: Key, value: &impl Serialize) -> Result<()> {
        let value = serde_json::to_vec(value).at(&self.folder)?;
        let entry = [key.with(&value).hex().as_bytes(), &value].concat();
        write_atomically(&self.folder.join(key.hex()), &entry)
    }

    /// Brings the cache back within its bound, and says what went wrong in this run, if anything.
    pub(super) fn close(&self) -> Option<String> {
        if !self.stored().is_empty() {
            self.trim(MAX_BYTES);
        }
        self.first_error.get().cloned()
    }

    fn trim(&self, max_bytes: u64) {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((
                metadata.modified().ok()?,
                metadata.len().max(BLOCK_BYTES),
                entry.file_name(),
            ))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(describe)
            .collect();
        entries.sort_unstable();
        let mut kept_bytes = 0;
        for (used, bytes, name) in entries.into_iter().rev() {
            let goes = if name.as_encoded_bytes().starts_with(b".") {
                used.elapsed().is_ok_and(|age| age > DRAFT_LIFE)
            } else {
                kept_bytes += bytes;
                kept_bytes > max_bytes
            };
            if goes {
                // Another run may have been quicker.
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_counts_as_missing() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::new(folder.path().into(), true), Key::of(b"key"));
        cache.put(key, &12345);
        assert_eq!(cache.get(key), Some(12345));
        let path = folder.path().join(key.hex());
        let whole = fs::read(&path).unwrap();
        for length in 0..whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            assert_eq!(cache.get::<u32>(key), None, "cut at {length}");
        }
    }

    #[test]
    fn trimming_drops_stale_drafts_and_what_was_used_longest_ago() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path().into(), true);
        let age = |name: &str, hours: u64| {
            let file = File::options()
                .append(true)
                .create(true)
                .open(folder.path().join(name))
                .unwrap();
            file.set_modified(SystemTime::now() - Duration::from_hours(hours))
                .unwrap();
        };
        let keys = [b"a", b"b", b"c"].map(|name| Key::of(name));
        for (hours, key) in (1..).zip(keys) {
            cache.put(key, &0);
            age(&key.hex(), hours);
        }
        age(".stale", 2);
        age(".in-use", 0);
        assert_eq!(cache.get(keys[2]), Some(0));
        cache.trim(2 * BLOCK_BYTES);
        assert_eq!(keys.map(|key| cache.get(key)), [Some(0), None, Some(0)]);
        assert_eq!(
            [".stale", ".in-use"].map(|name| folder.path().join(name).exists()),
            [false, true]
        );
    }
}
