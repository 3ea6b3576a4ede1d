//! Finding, shrinking and confirming a failure. Nothing here knows a problem or a language.

use std::time::Duration;

mod built_in;
mod confirm;
mod cost;
mod diagnose;
mod explore;
mod findings;
mod hunt;
mod rules;
mod shrink;
mod task;
mod trials;
mod worker;

pub(crate) use built_in::built_in;
pub(crate) use diagnose::with_sanitizers;
pub(crate) use findings::{Diagnosis, Findings, SCHEMA, Verdict};
pub(crate) use hunt::{hunt, shrink_from};
pub(crate) use rules::same_tokens;
pub(crate) use task::{Case, Examiner, Task};
pub(crate) use trials::{Scrutiny, try_inputs};

use crate::run::RunnerKind;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    pub jobs: usize,
    /// The search ends at whichever of `time` and `cases` comes first. Stored inputs and those at
    /// the limits are tried however short the time.
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// No more generated inputs than nominally take this long on the runner in use. Unlike `time`,
    /// it is the same on a busy machine.
    pub nominal_time: Option<Duration>,
    pub fastest_runner: RunnerKind,
    /// Tried before all else, whatever the budget: remembered findings, a repository's corpus.
    pub first_inputs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Searching { cases: u64 },
    Shrinking { elements: usize },
    Confirming,
    Diagnosing,
}

type Observer<'a> = &'a (dyn Fn(Progress) + Sync);
