//! What the user gave to define a problem.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::store::TestStore;

/// A problem folder, files and limits from flags, or both. A flag replaces the folder's part.
///
/// Saved reports hold this, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sources {
    pub folder: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// With `{seed}` where the seed goes, unless it comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub generator_arguments: Vec<String>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub testlib: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    /// A `.in` file or a folder of them. These add to the problem folder's tests.
    pub samples: Option<PathBuf>,
    /// The tests that were found beside the solution, in place of `samples`.
    #[serde(skip)]
    pub kept: Option<TestStore>,
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Folders of headers and modules.
    pub include: Vec<PathBuf>,
}

impl Sources {
    /// The programs that flags name.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &Path> {
        [&self.brute, &self.generator, &self.validator, &self.checker]
            .into_iter()
            .filter_map(Option::as_deref)
    }
}

/// The absolute or relative error that a number in an output may have. Unlike `f64` it is totally
/// ordered, so that solutions can be grouped by their [`Sources`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tolerance(pub f64);

impl Ord for Tolerance {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Tolerance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tolerance {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tolerance {}
