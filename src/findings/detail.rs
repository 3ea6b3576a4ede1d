//! How the failing run ended, where the verdict does not say it all.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Compiler(String),
    TimeLimit {
        limit_seconds: f64,
        waited_seconds: f64,
    },
    /// The solution and the interactor each waited for the other.
    Deadlock,
    /// What the run would take, by the steady growth on smaller inputs of its shape.
    Projected {
        seconds: f64,
    },
    /// The name of the shape that passed a limit.
    Shape(String),
    MemoryLimit {
        bytes: u64,
    },
    /// The problem states no time limit, so banrye's own was applied.
    DefaultTimeLimit,
    DefaultMemoryLimit,
    OutputLimit,
    DiskQuota,
    Signal(i32),
    ExitStatus(i32),
    /// The end of a crash's standard error.
    Trace(String),
    /// The end of what a program that did not crash wrote to standard error.
    Stderr(String),
    /// The checker's reason.
    Checker(String),
    Interactor(String),
    /// The input is this sample or test, or was shrunk from it.
    FailedTest {
        name: String,
        is_sample: bool,
    },
    /// Python's, where the output may depend on it.
    HashSeed(u32),
    /// From a saved report.
    Saved(String),
}
