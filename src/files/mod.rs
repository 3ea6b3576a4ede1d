//! Reading files that may be huge, or that someone else has put in a repository, and writing files
//! without losing any.

mod contained;
#[cfg(feature = "cli")]
mod identity;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, IoContext, Result};
use crate::text;
pub(crate) use contained::Contained;
#[cfg(feature = "cli")]
pub(crate) use contained::Listing;
#[cfg(feature = "cli")]
pub(crate) use identity::{is_same_file, refuse_overwrite};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Opens an ordinary file of at most `max_bytes`. Never waits, as opening a FIFO would.
pub(crate) fn open(path: &Path, max_bytes: u64) -> Result<File> {
    // Checked before as well, since merely opening a device can have an effect.
    require_ordinary(path, &fs::metadata(path).at(path)?, max_bytes)?;
    let mut options = File::options();
    options.read(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.open(path).at(path)?;
    require_ordinary(path, &file.metadata().at(path)?, max_bytes)?;
    Ok(file)
}

/// The bytes of an ordinary file of at most `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // The file may still be growing.
    let mut file = open(path, max_bytes)?.take(max_bytes + 1);
    file.read_to_end(&mut bytes).at(path)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large(path, max_bytes));
    }
    Ok(bytes)
}

/// As [`read`], decoded from whatever encoding the file was saved in.
#[cfg(feature = "cli")]
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    decode(path, &read(path, max_bytes)?)
}

/// The text of the file at `path`, given its bytes.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let refused = |error| Error::Usage(format!("{}: {error}", path.display()));
    Ok(text::decode(bytes).map_err(refused)?.into_owned())
}

fn require_ordinary(path: &Path, metadata: &fs::Metadata, max_bytes: u64) -> Result<()> {
    if !metadata.is_file() {
        return Err(Error::Usage(tr!(
            "{} is not an ordinary file",
            "{}: 일반 파일이 아닙니다",
            path.display()
        )));
    }
    if metadata.len() > max_bytes {
        return Err(too_large(path, max_bytes));
    }
    Ok(())
}

fn too_large(path: &Path, max_bytes: u64) -> Error {
    let limit = match max_bytes {
        MEGABYTE.. => format!("{} MB", max_bytes / MEGABYTE),
        _ => format!("{} KB", max_bytes >> 10),
    };
    Error::Usage(tr!(
        "{} is larger than {limit}, the limit for such a file",
        "{}: 파일이 크기 제한({limit})보다 큽니다",
        path.display()
    ))
}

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
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // Opened like any new file, so that it does not keep a temporary file's private mode.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
