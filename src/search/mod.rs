//! Finding, shrinking and confirming a failure. Nothing here knows a problem or a language.

use std::time::Duration;

use crate::error::Result;
use crate::problems::Problem;
use crate::run::{Program, RunnerKind};

mod findings;
mod task;

pub(crate) use findings::{Diagnosis, Findings, SCHEMA, Verdict};
pub(crate) use task::{Case, Examiner, Task};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    pub jobs: usize,
    /// The search ends at whichever of `time` and `cases` comes first. Stored inputs and those at
    /// the limits are tried however short the time.
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub fastest_runner: RunnerKind,
    /// Tried before all else: remembered findings, a repository's corpus.
    pub first_inputs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Searching { cases: u64 },
    Shrinking { elements: usize },
    Confirming,
    Diagnosing,
}

/// A built-in problem as a task.
pub(crate) fn built_in(problem: &'static dyn Problem, max_side: Option<usize>) -> Box<dyn Task> {
    unimplemented!()
}

/// Searches, shrinks, confirms and diagnoses. Leaves `file` and `build_seconds` to the caller.
pub(crate) fn hunt(
    task: &dyn Task,
    program: &Program,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Findings> {
    unimplemented!()
}

/// How a program fared on one input.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// `NoneFound` if it passed. A failure is confirmed as in a hunt.
    pub verdict: Verdict,
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

/// Runs each input once, without shrinking. `None` for an input that is not legal.
pub(crate) fn try_inputs(
    task: &dyn Task,
    program: &Program,
    inputs: &[String],
    fastest_runner: RunnerKind,
) -> Result<Vec<Option<Trial>>> {
    unimplemented!()
}
