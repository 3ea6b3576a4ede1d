//! The problem that a group of solutions is held to.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Judge;
use crate::error::{Error, Result};
use crate::problem::builtin::{self, BuiltIn};
use crate::problem::programs::{self, Sources};
use crate::search::{self, Task};

/// A problem as a report names it, so that `merge` can load it again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    BuiltIn(String),
    Own(Sources),
}

impl Subject {
    pub(crate) fn built_in(problem: &dyn BuiltIn) -> Self {
        Self::BuiltIn(problem.info().name.to_owned())
    }

    pub(crate) fn own(mut sources: Sources) -> Self {
        for path in [&mut sources.folder, &mut sources.testlib]
            .into_iter()
            .flatten()
        {
            *path = portable(path);
        }
        Self::Own(sources)
    }

    /// The programs that define the problem, which are no solutions to it.
    pub(super) fn helpers(&self) -> Vec<PathBuf> {
        let Self::Own(own) = self else {
            return Vec::new();
        };
        let given = [&own.brute, &own.generator, &own.validator, &own.checker];
        given
            .into_iter()
            .flatten()
            .filter_map(|file| file.canonicalize().ok())
            .collect()
    }
}

/// Relative to the working folder if it lies there, and so the same in every checkout.
pub(crate) fn portable(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path
        .strip_prefix(here)
        .or_else(|_| path.strip_prefix("."))
        .unwrap_or(path);
    if relative.as_os_str().is_empty() {
        ".".into()
    } else {
        relative.to_owned()
    }
}

pub(super) struct Loaded {
    pub subject: Subject,
    pub task: Box<dyn Task>,
    pub identity: String,
    pub warnings: Vec<String>,
}

impl Loaded {
    pub(super) fn new(subject: Subject, judge: &Judge<'_>) -> Result<Self> {
        let (task, warnings) = match &subject {
            Subject::Own(sources) => {
                programs::load(sources, &judge.builder, judge.fastest_runner())?
            }
            Subject::BuiltIn(name) => {
                let unknown = || {
                    Error::Usage(tr!(
                        "there is no problem `{name}`",
                        "`{name}` 문제가 없습니다"
                    ))
                };
                (
                    search::built_in(
                        builtin::find(name).ok_or_else(unknown)?,
                        judge.budget.max_size,
                    ),
                    Vec::new(),
                )
            }
        };
        Ok(Self {
            subject,
            identity: task.identity(),
            task,
            warnings,
        })
    }
}
