//! The names in a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{IoContext, Result};
use crate::files;

/// Without hidden files and editors' backups.
pub(super) struct Listing<'a> {
    pub folder: &'a Path,
    /// Everything but folders, so that a FIFO or a broken link is refused and not overlooked.
    pub files: BTreeSet<String>,
    pub subfolders: BTreeSet<String>,
}

impl<'a> Listing<'a> {
    pub(super) fn of(folder: &'a Path) -> Result<Self> {
        let (mut files, mut subfolders) = (BTreeSet::new(), BTreeSet::new());
        for entry in fs::read_dir(folder).at(folder)? {
            let entry = entry.at(folder)?;
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            if name.starts_with('.') || name.ends_with('~') {
                continue;
            }
            if entry.file_type().at(entry.path())?.is_dir() {
                subfolders.insert(name);
            } else {
                files.insert(name);
            }
        }
        Ok(Self {
            folder,
            files,
            subfolders,
        })
    }

    /// The path of a file that is going to be read, unless it is a link out of the tree.
    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        files::refuse_link_out(&path)?;
        Ok(path)
    }

    /// How a warning names a file.
    pub(super) fn shown(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }
}
