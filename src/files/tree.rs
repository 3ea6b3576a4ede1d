//! Where a path really leads.

use std::path::{self, Path, PathBuf};

/// `path` made absolute, with the links followed in as much of it as exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let existing = path.ancestors().find_map(|start| {
        let mut full = start.canonicalize().ok()?;
        full.extend(path.strip_prefix(start).ok()?);
        Some(full)
    });
    existing.unwrap_or(path)
}

/// As [`resolved`], but a link keeps its own name.
pub(crate) fn located(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(folder).join(name),
        _ => resolved(path),
    }
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

/// The root of the Git repository that holds `folder`, which must be resolved.
pub(crate) fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

/// The top of the tree that a resolved `folder` is in: its Git repository, or else the working
/// folder if that holds it, or else itself.
pub(crate) fn top_of(folder: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    repository_of(folder)
        .or_else(|| folder.ancestors().find(|&above| above == here))
        .unwrap_or(folder)
}

/// Whether a name in this relative path starts with a dot.
pub(crate) fn is_hidden(relative: &Path) -> bool {
    (relative.iter()).any(|name| name.as_encoded_bytes().starts_with(b"."))
}
