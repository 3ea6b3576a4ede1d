//! Finished builds, one folder each, named by what went into them.
//!
//! An entry appears by one rename and leaves by one rename, so it is whole or absent. Whoever uses
//! one holds a shared lock on it, which keeps it from being evicted.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::error::{IoContext, Result};
use crate::run::scratch::{self, Scratch};

#[cfg(test)]
mod tests;

const MANIFEST: &str = "manifest.json";
/// The cache is measured again whenever it has grown by one part in this many of its limit.
const TRIM_STEPS: u64 = 16;
/// Each byte in the growth file stands for this much.
const GROWTH_UNIT: u64 = 16 * 1024;

/// Everything that decides a build's result.
pub(in crate::run) struct CacheKey(blake3::Hasher);

impl CacheKey {
    pub(in crate::run) fn new() -> Self {
        Self(blake3::Hasher::new())
    }

    pub(in crate::run) fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        self.0
            .update(&part.as_ref().len().to_le_bytes())
            .update(part.as_ref());
        self
    }

    pub(in crate::run) fn name(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// The index of the attempt that succeeded, or the compiler's message.
pub(in crate::run) type BuildResult = Result<usize, String>;

#[derive(Serialize, Deserialize)]
struct Manifest {
    result: BuildResult,
    /// With their lengths.
    files: Vec<(PathBuf, u64)>,
    /// Of all their contents, to notice damage by a power cut, a bad disk or a cleaner.
    checksum: String,
}

/// A finished build, which stays for as long as a clone of this does.
#[derive(Clone)]
pub(in crate::run) struct CacheEntry {
    path: PathBuf,
    pub(in crate::run) result: BuildResult,
    /// Of its files. A build that is made again may differ in it.
    pub(in crate::run) checksum: String,
    _lock: Arc<File>,
}

impl CacheEntry {
    pub(in crate::run) fn path(&self) -> &Path {
        &self.path
    }
}

pub(super) struct Cache {
    root: PathBuf,
    limit_bytes: u64,
}

impl Cache {
    pub(super) fn new(root: PathBuf, limit_bytes: u64) -> Self {
        Self { root, limit_bytes }
    }

    /// Where builds are made: on the same file system, so that they can be renamed into place.
    pub(super) fn staging(&self) -> PathBuf {
        self.root.join("staging")
    }

    pub(super) fn toolchains(&self) -> PathBuf {
        self.root.join("toolchains")
    }

    fn entries(&self) -> PathBuf {
        self.root.join("entries")
    }

    /// The entry for `key`. If there is none, `make` fills a folder; an error of its is not kept.
    pub(super) fn get_or_make<Folder: AsRef<Path>>(
        &self,
        key: &CacheKey,
        make: impl FnOnce() -> Result<(Folder, BuildResult)>,
    ) -> Result<CacheEntry> {
        let path = self.entries().join(key.name());
        if let Some(entry) = open(&path) {
            return Ok(entry);
        }
        let _lock = self.lock_for_building(key)?;
        if let Some(entry) = open(&path) {
            return Ok(entry);
        }
        let (folder, result) = make()?;
        let (entry, bytes) = self.publish(folder.as_ref(), result, path)?;
        if self.note_growth(bytes).unwrap_or(true) {
            self.trim();
        }
        Ok(entry)
    }

    /// Keeps several hunts from doing the same slow build at once.
    fn lock_for_building(&self, key: &CacheKey) -> Result<BuildLock> {
        let path = self.staging().join(key.name());
        fs::create_dir_all(self.staging()).at(&self.root)?;
        loop {
            let file = File::create(&path).at(&path)?;
            file.lock().at(&path)?;
            if is_still_at(&file, &path) {
                return Ok(BuildLock { path, _lock: file });
            }
        }
    }

    fn publish(
        &self,
        folder: &Path,
        result: BuildResult,
        path: PathBuf,
    ) -> Result<(CacheEntry, u64)> {
        let files = list_files(folder).at(folder)?;
        let manifest = Manifest {
            result,
            checksum: checksum(folder, &files).at(folder)?,
            files,
        };
        fs::write(
            folder.join(MANIFEST),
            serde_json::to_vec(&manifest).at(folder)?,
        )
        .at(folder)?;
        let lock = File::open(folder).at(folder)?;
        lock.lock_shared().at(folder)?;
        fs::create_dir_all(self.entries()).at(&self.root)?;
        if path.exists() {
            self.discard(&path)?;
        }
        fs::rename(folder, &path).at(&path)?;
        let bytes = manifest.bytes();
        Ok((manifest.into_entry(path, lock), bytes))
    }

    fn discard(&self, path: &Path) -> Result<()> {
        match Scratch::new(&self.staging()) {
            Ok(trash) => fs::rename(path, trash.work()).at(path),
            // A full disk has no room for the trash. What is left half removed fails its manifest.
            Err(_) => scratch::remove(path).at(path),
        }
    }

    /// Whether it is time to measure the cache again.
    fn note_growth(&self, bytes: u64) -> io::Result<bool> {
        let mut growth = File::options()
            .create(true)
            .append(true)
            .open(self.root.join("growth"))?;
        growth.write_all(&vec![b'.'; bytes.div_ceil(GROWTH_UNIT) as usize])?;
        let is_due = growth.metadata()?.len() * GROWTH_UNIT >= self.limit_bytes / TRIM_STEPS;
        if is_due {
            growth.set_len(0)?;
        }
        Ok(is_due)
    }

    /// Evicts what was used longest ago, leaving room to grow until the next time.
    fn trim(&self) {
        let mut entries: Vec<_> = (fs::read_dir(self.entries()).into_iter().flatten().flatten())
            .map(|entry| {
                (
                    entry.metadata().and_then(|folder| folder.modified()).ok(),
                    entry.path(),
                )
            })
            .collect();
        entries.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept_bytes = 0;
        for (_, path) in entries {
            let bytes = Manifest::read(&path).map_or(u64::MAX, |manifest| manifest.bytes());
            if bytes.saturating_add(kept_bytes) <= self.limit_bytes - self.limit_bytes / TRIM_STEPS
            {
                kept_bytes += bytes;
            } else if let Ok(folder) = File::open(&path)
                && folder.try_lock().is_ok()
                && is_still_at(&folder, &path)
            {
                let _ = self.discard(&path);
            }
        }
    }
}

struct BuildLock {
    path: PathBuf,
    _lock: File,
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Manifest {
    fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()
    }

    fn into_entry(self, path: PathBuf, lock: File) -> CacheEntry {
        CacheEntry {
            path,
            result: self.result,
            checksum: self.checksum,
            _lock: Arc::new(lock),
        }
    }

    fn bytes(&self) -> u64 {
        const BLOCK: u64 = 4096;
        self.files
            .iter()
            .map(|(_, length)| length.next_multiple_of(BLOCK))
            .sum::<u64>()
            + 2 * BLOCK
    }
}

fn open(path: &Path) -> Option<CacheEntry> {
    let lock = File::open(path).ok()?;
    lock.lock_shared().ok()?;
    let manifest = Manifest::read(path)?;
    if !is_still_at(&lock, path) || checksum(path, &manifest.files).ok()? != manifest.checksum {
        return None;
    }
    let _ = lock.set_modified(SystemTime::now());
    Some(manifest.into_entry(path.to_owned(), lock))
}

fn checksum(folder: &Path, files: &[(PathBuf, u64)]) -> io::Result<String> {
    let mut key = CacheKey::new();
    for (name, _) in files {
        let path = folder.join(name);
        // A compiler may leave a link to anything.
        if path.symlink_metadata()?.is_file() {
            let mut contents = blake3::Hasher::new();
            key.add(
                contents
                    .update_reader(File::open(path)?)?
                    .finalize()
                    .as_bytes(),
            );
        }
    }
    Ok(key.name())
}

/// Whether `path` still names the file that was opened, and then locked.
fn is_still_at(file: &File, path: &Path) -> bool {
    matches!((file.metadata(), path.metadata()), (Ok(held), Ok(named)) if held.ino() == named.ino())
}

/// Copies every file with its mode and its time, by which build tools tell what is up to date.
pub(in crate::run) fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    for (name, _) in list_files(from)? {
        let (file, copy) = (from.join(&name), to.join(&name));
        let metadata = file.symlink_metadata()?;
        // A build script may leave a link to anything.
        if metadata.is_file() {
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&file, &copy)?;
            File::open(&copy)?.set_modified(metadata.modified()?)?;
        }
    }
    Ok(())
}

/// The files under `root`, relative to it, with their lengths.
pub(in crate::run) fn list_files(root: &Path) -> io::Result<Vec<(PathBuf, u64)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root)? {
        let entry = entry?;
        let (name, metadata) = (PathBuf::from(entry.file_name()), entry.metadata()?);
        if metadata.is_dir() {
            let inner = list_files(&entry.path())?.into_iter();
            files.extend(inner.map(|(file, length)| (name.join(file), length)));
        } else {
            files.push((name, metadata.len()));
        }
    }
    Ok(files)
}
