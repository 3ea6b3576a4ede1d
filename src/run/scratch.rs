//! Working folders that are removed after use, or by a later banrye after a crash.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{IoContext, Result};

/// A folder is locked just after it is made, so a young one may be unlocked and yet in use.
const GRACE: Duration = Duration::from_secs(60);

/// A locked folder that holds the working folder, which may be moved out of it.
pub(super) struct Scratch {
    root: PathBuf,
    work: PathBuf,
    _lock: File,
}

impl Scratch {
    pub(super) fn new(parent: &Path) -> Result<Self> {
        fs::create_dir_all(parent).at(parent)?;
        let root = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(10)
            .tempdir_in(parent)
            .at(parent)?;
        let lock = File::open(&root).at(&root)?;
        lock.lock().at(&root)?;
        let work = root.path().join("work");
        fs::create_dir(&work).at(&work)?;
        Ok(Self {
            root: root.keep(),
            work,
            _lock: lock,
        })
    }

    pub(super) fn work(&self) -> &Path {
        &self.work
    }

    pub(super) fn empty(&self) -> Result<()> {
        for entry in fs::read_dir(&self.work).at(&self.work)? {
            remove(&entry.at(&self.work)?.path()).at(&self.work)?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.root);
    }
}

/// Removes a file or a tree, even one whose folders deny access.
pub(super) fn remove(path: &Path) -> std::io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
        fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
        fs::remove_dir(path)
    })
}

/// Removes the folders in `parent` that no living banrye holds.
pub(super) fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > GRACE)
            && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            let _ = remove(&entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_sweep_takes_only_old_folders_that_nobody_holds() {
        let parent = tempfile::tempdir().unwrap();
        let held = Scratch::new(parent.path()).unwrap();
        let (stale, young) = (parent.path().join("stale"), parent.path().join("young"));
        fs::create_dir_all(stale.join("work")).unwrap();
        fs::create_dir(&young).unwrap();
        for folder in [&held.root, &stale] {
            File::open(folder)
                .unwrap()
                .set_modified(SystemTime::now() - 2 * GRACE)
                .unwrap();
        }
        sweep(parent.path());
        assert_eq!(
            [held.work().exists(), young.exists(), stale.exists()],
            [true, true, false]
        );
    }
}
