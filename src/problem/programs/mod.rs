//! Problems of the user's own: a brute force and a generator, or a problem folder.

mod answers;
mod examiner;
mod folder;
mod helper;
mod inputs;
mod judge;
mod plan;
mod shrinker;
mod task;
mod template;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::run::{Builder, RunnerKind};
use crate::search::Task;
pub(crate) use template::write_template;

/// Where a problem of the user's own comes from. Files given here replace the folder's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    let folders =
        ["testcase/boj", "boj", ""].map(|inside| collection.join(inside).join(number.to_string()));
    folders.into_iter().find(|folder| folder.is_dir())
}

/// Builds the programs. Also returns what the user should be warned of.
pub(crate) fn load(
    sources: &Sources,
    builder: &Builder,
    fastest_runner: RunnerKind,
) -> Result<(Box<dyn Task>, Vec<String>)> {
    let task = task::OwnProblem::load(plan::Plan::of(sources)?, builder, fastest_runner)?;
    let warnings = task.take_warnings();
    Ok((Box::new(task), warnings))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
