//! Reading files that may be huge, or that someone else has put in a repository, and writing files
//! without losing any.

mod contained;
#[cfg(feature = "cli")]
mod identity;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tree;
mod write;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Error, IoContext, Result};
use crate::text;
pub(crate) use contained::Contained;
#[cfg(feature = "cli")]
pub(crate) use contained::Listing;
#[cfg(feature = "cli")]
pub(crate) use identity::{is_same_file, refuse_overwrite};
#[cfg(feature = "cli")]
pub(crate) use tree::repository_of;
pub(crate) use tree::{folder_of, is_hidden, located, resolved, top_of};
pub(crate) use write::{DRAFT_PREFIX, create_all, lock_folder};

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
