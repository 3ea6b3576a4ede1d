//! Finding, shrinking, confirming and diagnosing a failure, for any [`Problem`] and any
//! [`Executor`](crate::executor::Executor).

mod cases;
mod confirm;
mod context;
mod diagnose;
mod explore;
mod faster_runtime;
mod growth;
mod hunt;
mod outcome;
mod reach;
mod screen;
mod shrink;
mod summary;
mod testing;
mod trials;
mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::problem::{Constants, Limits, Problem};

pub(crate) use hunt::{hunt, shrink_from};
pub(crate) use screen::Screen;
pub(crate) use testing::{no_tests, run_tests};
pub(crate) use trials::{Runs, Trial, try_inputs};

/// A slow or busy machine must not fail a solution, so `time-limit` takes this many times the limit.
pub(crate) const TIME_LIMIT_FACTOR: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    pub jobs: usize,
    /// The search ends at whichever of `time` and `cases` comes first.
    pub time: Option<Duration>,
    /// No run starts after `time`, but for a failure in hand. Otherwise stored inputs are all tried,
    /// and those at the limits get half as long again.
    pub is_time_binding: bool,
    /// Shrinking and other work beside the search end by then, or get a small part of their time.
    pub hurry_after: Option<Duration>,
    pub cases: Option<u64>,
    /// No more generated inputs than nominally take this long on the runner in use. Unlike `time`,
    /// it is the same on a busy machine.
    pub nominal_time: Option<Duration>,
    /// What the judge allows this solution, in its language.
    pub limits: Limits,
    /// `time-limit` takes the limit itself, not [`TIME_LIMIT_FACTOR`] times it.
    pub strict_time: bool,
    /// Tried before all else, whatever the budget: remembered findings, a repository's corpus.
    pub first_inputs: Vec<String>,
    /// The numbers in the solution's source.
    pub constants: Constants,
    /// A legal failing input leads the report, however much smaller a guessed one is.
    pub legal_only: bool,
    /// The search is given up at a slow run that is in time under a faster runtime.
    pub yields_to_faster_runtime: bool,
    /// The effort for shrinking and for other work beside the search is divided by this.
    pub effort_divisor: u32,
    pub diagnoses: bool,
    /// The problem's tests have been run already.
    pub skips_tests: bool,
    /// Once set, the search ends, and the best failure so far is confirmed and reported.
    pub interrupted: Arc<AtomicBool>,
}

impl Options {
    /// One thread, no budget, and the problem's own limits.
    pub(crate) fn new(problem: &Problem, seed: u64) -> Self {
        Self {
            seed,
            jobs: 1,
            time: None,
            is_time_binding: false,
            hurry_after: None,
            cases: None,
            nominal_time: None,
            limits: problem.limits.limits,
            strict_time: false,
            first_inputs: Vec::new(),
            constants: Constants::default(),
            legal_only: false,
            yields_to_faster_runtime: true,
            effort_divisor: 1,
            diagnoses: true,
            skips_tests: false,
            interrupted: Arc::default(),
        }
    }

    /// How long a run is waited for, before it counts as too slow.
    fn full_timeout(&self) -> Duration {
        self.limits.time
            * if self.strict_time {
                1
            } else {
                TIME_LIMIT_FACTOR
            }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress<'a> {
    Searching {
        cases: u64,
    },
    /// With the smallest failing input so far.
    Shrinking(&'a str),
    Confirming,
    Diagnosing,
}

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress<'_>) + Sync);
