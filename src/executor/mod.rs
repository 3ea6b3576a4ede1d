//! Running a program, whether it is a process or a closure.
//!
//! A budget read off a clock would make a finding depend on the machine and its load, so budgets
//! are counted in these costs. They need only be right to within a small factor.

pub(crate) mod audit;
mod outcome;

use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::Result;
pub(crate) use outcome::*;

/// Runs one program on one thread. Only `run_fresh` and `cost` have no default.
pub(crate) trait Executor {
    /// One run that inherits nothing from earlier ones. Only such a run proves a failure.
    fn run_fresh(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome>;

    /// Runs the requests in order, as fast as it can, until `each` breaks.
    fn run_fast(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        each: &mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        for (index, &request) in requests.iter().enumerate() {
            if each(index, &self.run_fresh(request, bounds)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The same program, built another way. `None` if that does not apply to it, or does not build.
    fn variant(&self, _variant: Variant) -> Option<Box<dyn Executor>> {
        None
    }

    /// The runner behind `run_fast`. It may fall during any run.
    fn runner(&self) -> RunnerKind {
        RunnerKind::FreshProcess
    }

    /// Gives up the runner in use for the next slower one.
    fn step_down(&mut self) {}

    fn step_down_to(&mut self, runner: RunnerKind) {
        while self.runner() > runner {
            self.step_down();
        }
    }

    fn cost(&self, runner: RunnerKind) -> Cost;

    /// Whether a busy machine can make a run crash or time out, so that one such run proves nothing.
    fn is_noisy(&self) -> bool {
        true
    }

    /// Whether the fast runner is known to hide a kind of failure that this program may have.
    fn needs_frequent_audits(&self) -> bool {
        false
    }

    /// Whether `run_fast` uses a faster runtime than a fresh process does, on all inputs.
    fn has_changed_runtime(&self) -> bool {
        false
    }

    /// An executor of the same program for another thread, if there can be one.
    fn duplicate(&self) -> Result<Option<Box<dyn Executor + Send>>> {
        Ok(None)
    }
}

/// Another build of a program, which tests for one cause of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    /// With the compiler's sanitizers. Sets [`Outcome::undefined`].
    Sanitized,
    /// Runs with several fillings of its unset local variables. Sets [`Outcome::undefined`].
    FilledLocals,
    Changed(Change),
    /// Under PyPy, for example, which its author may have chosen.
    FasterRuntime,
}

/// A change to the source that mends one kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Change {
    /// Constants that are named for infinity are raised to just over 10⁹.
    LargerInfinity,
    /// Integers of 32 bits get 64.
    WiderIntegers,
    /// Each line of output is flushed.
    FlushedOutput,
}

/// The undefined behaviour that a [`Variant`] finds. A run that fails only costs a hint,
/// so it is no error.
pub(crate) fn undefined_behaviour(
    variant: &mut dyn Executor,
    request: Request<'_>,
) -> Option<SanitizerReport> {
    // Sanitizers slow a program down and pad its memory.
    let bounds = Bounds {
        time: Duration::from_secs(10),
        memory_bytes: 2 << 30,
        output_bytes: 8 << 20,
    };
    variant.run_fresh(request, bounds).ok()?.undefined
}

/// How far a run can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Good enough to search and to shrink by.
    Fast,
    /// Good enough to report a failure.
    Fresh,
}

/// The first fault that the sanitizers found.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct SanitizerReport {
    /// In the sanitizer's own words, such as `heap-buffer-overflow`.
    pub fault: String,
    pub location: Option<SourceLine>,
}

impl SanitizerReport {
    /// How the fault of a local that is read before it is set begins. Its name follows.
    pub(crate) const UNSET_LOCAL: &str = "read of the unset local ";
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct SourceLine {
    pub file: String,
    pub number: usize,
    pub code: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub per_run: Duration,
    pub per_kilobyte: Duration,
}

impl Cost {
    pub(crate) fn of(self, input: &str) -> Duration {
        self.per_run + self.per_kilobyte * (input.len() >> 10) as u32
    }

    /// How many runs on small inputs fit into `time`.
    pub(crate) fn runs_in(self, time: Duration) -> usize {
        (time.as_nanos() / self.per_run.as_nanos().max(1)) as usize
    }
}
