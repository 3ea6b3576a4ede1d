//! The shrunk input that a failing fuzz target leaves beside libFuzzer's artifact.
//!
//! The artifact holds the bytes from before shrinking, and only the target has the function that
//! shrinking needs.

use std::path::{Path, PathBuf};

use crate::error::{IoContext, Result};
#[cfg(feature = "cli")]
use crate::files;

/// Writes `input` where libFuzzer is about to write `bytes`, if this process is one of its runs.
/// Returns the file.
pub(crate) fn leave_shrunk(bytes: &[u8], input: &str) -> Result<Option<PathBuf>> {
    let arguments: Vec<String> = std::env::args_os()
        .filter_map(|argument| argument.into_string().ok())
        .collect();
    let flag = |name| arguments.iter().rev().find_map(|it| it.strip_prefix(name));
    // `cargo fuzz tmin` would leave a file for each of its steps.
    let prefix = flag("-artifact_prefix=").filter(|_| flag("-minimize_crash").is_none());
    let Some(prefix) = prefix else {
        return Ok(None);
    };
    let path = shrunk_beside(Path::new(&format!("{prefix}crash")), bytes);
    std::fs::write(&path, input).at(&path)?;
    Ok(Some(path))
}

/// What [`leave_shrunk`] wrote for the artifact that holds `bytes`.
#[cfg(feature = "cli")]
pub(crate) fn shrunk_input(artifact: &Path, bytes: &[u8]) -> Result<Option<String>> {
    let path = shrunk_beside(artifact, bytes);
    let path = files::Contained::found(&path)?;
    (path.is_file())
        .then(|| files::read_text(&path, 64 * files::MEGABYTE))
        .transpose()
}

/// Whether this is itself a file that [`leave_shrunk`] wrote.
#[cfg(feature = "cli")]
pub(crate) fn is_shrunk(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.to_string_lossy().starts_with("shrunk-"))
}

/// Named by FNV-1a, which unlike the standard hasher is the same in every build.
fn shrunk_beside(artifact: &Path, bytes: &[u8]) -> PathBuf {
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    artifact.with_file_name(format!("shrunk-{hash:016x}"))
}
