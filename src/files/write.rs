//! Writing without destroying anything.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, IoContext, Result};

/// How the name of a file begins while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".banrye-draft-";

/// Whether both paths lead to one existing file, by any spelling or link.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

/// Refuses an `output` that is one of the files that the command reads. `flag` is the flag that
/// named it.
pub(crate) fn refuse_overwrite(
    flag: &str,
    output: &Path,
    read_files: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Some(output_identity) = identity(output) else {
        return Ok(());
    };
    let is_output = |file: &Path| identity(file) == Some(output_identity);
    match read_files.into_iter().find(|file| is_output(file.as_ref())) {
        None => Ok(()),
        Some(file) => Err(Error::Usage(tr!(
            "{flag} would overwrite {}, which is one of your programs or inputs; name another file",
            "{flag}: 소스나 입력 파일인 {}을(를) 덮어쓰게 됩니다. 다른 파일을 지정하세요",
            file.as_ref().display()
        ))),
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}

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

fn draft(path: &Path, contents: &[u8]) -> std::io::Result<NamedTempFile> {
    let folder = super::folder_of(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
