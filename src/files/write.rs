//! Writing without destroying anything.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, IoContext, Result};

/// How the name of a file begins while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".banrye-draft-";

/// Creates all of the files or none, and replaces none. They appear in the order given, and only
/// after all have been written under hidden names, so a full disk leaves nothing behind.
pub(crate) fn create_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    if let Some((taken, _)) = files.iter().find(|file| file.0.symlink_metadata().is_ok()) {
        return Err(Error::Usage(tr!(
            "{} exists, so nothing was written",
            "{} 파일이 이미 있어서 아무것도 쓰지 않았습니다",
            taken.display()
        )));
    }
    let drafts: Vec<NamedTempFile> = files
        .iter()
        .map(|(path, contents)| draft(path, contents.as_ref()).at(path))
        .collect::<Result<_>>()?;
    for (done, (draft, (path, _))) in drafts.into_iter().zip(files).enumerate() {
        if let Err(failure) = draft.persist_noclobber(path) {
            for (created, _) in &files[..done] {
                // The first error is the one to report.
                let _ = fs::remove_file(created);
            }
            return Err(failure.error).at(path);
        }
    }
    Ok(())
}

/// Makes the folder, and keeps other runs of banrye waiting until the result is dropped. Locking
/// the folder itself leaves no file behind, and the kernel frees it after a kill.
pub(crate) fn lock_folder(folder: &Path) -> Result<fs::File> {
    let lock = fs::create_dir_all(folder).and_then(|()| fs::File::open(folder));
    lock.and_then(|lock| lock.lock().map(|()| lock)).at(folder)
}

fn draft(path: &Path, contents: &[u8]) -> std::io::Result<NamedTempFile> {
    let folder = super::folder_of(path);
    fs::create_dir_all(folder)?;
    // Opened like any new file, so that it does not keep a temporary file's private mode.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
