//! Problems of the user's own: a brute force and a generator, or a problem folder.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::run::{Builder, RunnerKind};
use crate::search::Task;

/// Where a problem of the user's own comes from. Files given here replace the folder's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sources {
    pub folder: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub testlib: Option<PathBuf>,
}

/// The folder of this problem number in a clone of the testcase-ac collection.
pub(crate) fn folder_in_collection(collection: &Path, number: u32) -> Option<PathBuf> {
    unimplemented!()
}

/// Builds the programs. Also returns what the user should be warned of.
pub(crate) fn load(
    sources: &Sources,
    builder: &Builder,
    fastest_runner: RunnerKind,
) -> Result<(Box<dyn Task>, Vec<String>)> {
    unimplemented!()
}
