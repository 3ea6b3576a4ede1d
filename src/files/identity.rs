//! Telling whether two paths are one file.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::error::{Error, Result};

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
