//! Where banrye keeps caches, remembered findings and the user's own settings.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;

use crate::error::{Error, IoContext, Result};

#[derive(Clone, Debug)]
pub(crate) struct Home {
    root: PathBuf,
}

#[derive(Clone, Copy)]
pub(crate) enum Contents {
    Caches,
    Settings,
    Data,
}

/// `BANRYE_HOME`, or `banrye` in the platform's folder for such contents. It may not exist.
pub(crate) fn folder_for(contents: Contents) -> Result<PathBuf> {
    if let Some(root) = env::var_os("BANRYE_HOME").filter(|root| !root.is_empty()) {
        return Ok(root.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
        Error::Unavailable(tr!(
            "there is no home folder for caches; set BANRYE_HOME",
            "캐시를 둘 홈 폴더가 없습니다. BANRYE_HOME을 지정하세요"
        ))
    })?;
    let above = match contents {
        Contents::Caches => platform.cache_dir(),
        Contents::Settings => platform.config_dir(),
        Contents::Data => platform.data_dir(),
    };
    Ok(above.join("banrye"))
}

impl Home {
    /// `BANRYE_HOME`, or `banrye` in the platform's cache folder.
    pub(crate) fn locate() -> Result<Self> {
        Self::at(&folder_for(Contents::Caches)?)
    }

    pub(crate) fn at(root: &Path) -> Result<Self> {
        let subject = format!("BANRYE_HOME ({})", root.display());
        fs::create_dir_all(root).doing(&subject)?;
        Ok(Self {
            root: root.canonicalize().doing(&subject)?,
        })
    }

    /// A subfolder, made if it is missing.
    pub(crate) fn folder(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).at(&folder)?;
        Ok(folder)
    }
}

/// Replaces `path` in one step, so that a crash or a full disk leaves the old file or the new one.
/// The file keeps its mode.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mut draft = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(crate::files::folder_of(path))
        .at(path)?;
    draft.write_all(contents).at(path)?;
    if let Ok(old) = path.metadata() {
        draft
            .as_file()
            .set_permissions(old.permissions())
            .at(path)?;
    }
    draft
        .persist(path)
        .map_err(|failure| failure.error)
        .at(path)?;
    Ok(())
}

/// Removes the files or folders in `folder` that were changed longest ago, so that `count` are left
/// of those that `may_go`. Another run may be doing the same, so errors are passed over.
pub(crate) fn keep_newest(folder: &Path, count: usize, may_go: impl Fn(&Path) -> bool) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    if paths.len() <= count {
        return;
    }
    paths.retain(|path| may_go(path));
    paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    for old in paths.iter().rev().skip(count) {
        let _ = fs::remove_file(old).or_else(|_| fs::remove_dir_all(old));
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn the_oldest_entries_go_unless_they_must_stay() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["new", "old", "older", "precious"].map(|name| folder.path().join(name));
        for (hours, path) in (1..).zip(&paths) {
            fs::create_dir_all(path.join("inner")).unwrap();
            let time = SystemTime::now() - Duration::from_hours(hours);
            fs::File::open(path).unwrap().set_modified(time).unwrap();
        }
        keep_newest(folder.path(), 2, |path| !path.ends_with("precious"));
        assert_eq!(paths.map(|path| path.exists()), [true, true, false, true]);
    }
}
