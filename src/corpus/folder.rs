//! A corpus on disk: `<problem>/NAME.in`, `NAME.out` and `NAME.why`.

use std::path::{Path, PathBuf};

use super::Entry;
use crate::error::Result;

pub(crate) struct Folder {
    root: PathBuf,
}

/// The name under which an input is stored.
pub(crate) enum Added {
    New(String),
    AlreadyThere(String),
}

impl Folder {
    /// Writes nothing; a missing folder is an empty corpus. Refuses a newer format.
    pub(crate) fn open(root: &Path) -> Result<Self> {
        Ok(Self {
            root: root.to_owned(),
        })
    }

    pub(crate) fn entries(&self, problem: &str) -> Result<Vec<Entry>> {
        Ok(Vec::new())
    }

    /// Atomic, safe from two runs at once, and free of duplicates. A taken name gets a suffix.
    pub(crate) fn add(&self, problem: &str, entry: &Entry) -> Result<Added> {
        unimplemented!()
    }
}
