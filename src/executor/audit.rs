//! Checks a fast runner against fresh processes.
//!
//! A fast runner can invent failures through leaked state, and it can hide them. So every doubtful
//! run is repeated in a fresh process, and so are some of the others.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Bounds, End, Executor, Mode, Outcome, Request, RunnerKind};
use crate::error::Result;

/// Nominal time for repeating a solution's first runs.
const FIRST_RUNS_TIME: Duration = Duration::from_millis(100);
/// Later audits take one part in this many of the nominal time.
const TIME_SHARE: u32 = 50;

/// A fresh process can need this much more than a fast runner, to start and to warm up.
const SHORT_WAIT: Duration = Duration::from_secs(1);

/// Which runs are repeated, by their numbers: the first ones, then at growing gaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// Many of the first thousand are, too.
    is_frequent: bool,
    first_runs: u64,
    growth_bits: u32,
    /// Zero if no run is repeated.
    max_gap: u64,
}

impl Schedule {
    /// For a program whose output is checked again before anything rests on it.
    pub(crate) const SPARSE: Self = Self {
        is_frequent: false,
        first_runs: 0,
        growth_bits: 8,
        max_gap: 32_768,
    };

    pub(crate) const NEVER: Self = Self {
        is_frequent: false,
        first_runs: 0,
        growth_bits: 0,
        max_gap: 0,
    };

    /// For a solution, whose hidden failure would be a missed bug.
    pub(crate) fn dense(executor: &dyn Executor) -> Self {
        // Each fresh process costs as much as dozens of inputs, and the first ones have been run.
        if executor.has_changed_runtime() {
            return Self::SPARSE;
        }
        let fresh = executor.cost(RunnerKind::FreshProcess);
        let fast = executor.cost(executor.runner());
        Self {
            is_frequent: executor.needs_frequent_audits(),
            first_runs: fresh.runs_in(FIRST_RUNS_TIME).clamp(2, 24) as u64,
            growth_bits: 2,
            max_gap: fast.runs_in(fresh.per_run * TIME_SHARE).max(1) as u64,
        }
    }

    fn is_due(self, number: u64) -> bool {
        if self.is_frequent && (number < 32 || number < 1024 && number.is_multiple_of(16)) {
            return true;
        }
        if self.max_gap == 0 {
            return false;
        }
        if number >= self.max_gap.max(self.first_runs) {
            return number.is_multiple_of(self.max_gap);
        }
        number < self.first_runs
            || number.is_power_of_two() && number.trailing_zeros().is_multiple_of(self.growth_bits)
    }
}

pub(crate) struct Batch<'a> {
    pub requests: &'a [Request<'a>],
    /// The number of the first request in `schedule`.
    pub first_number: u64,
    pub schedule: Schedule,
    pub fast_bounds: Bounds,
    pub fresh_bounds: Bounds,
}

/// What the caller makes of an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Next,
    /// Show me this request's outcome in a fresh process. To a fresh outcome, the same as `Stop`.
    Doubt,
    Stop,
}

/// Gives `each` the outcomes in order. It sees a doubted one twice: fast, then fresh.
pub(crate) fn run(
    executor: &mut dyn Executor,
    batch: &Batch<'_>,
    mut each: impl FnMut(usize, &Outcome, Mode) -> Result<Reply>,
) -> Result<()> {
    let is_due = |index: usize| batch.schedule.is_due(batch.first_number + index as u64);
    let mut next = 0;
    while next < batch.requests.len() {
        let due = (next..batch.requests.len()).find(|&index| is_due(index));
        let end = due.map_or(batch.requests.len(), |due| due + 1);
        let was_fresh = executor.runner() == RunnerKind::FreshProcess;
        let (mut reply, mut doubted) = (Ok(Reply::Next), None);
        let requests = &batch.requests[next..end];
        executor.run_fast(requests, batch.fast_bounds, &mut |offset, outcome| {
            let index = next + offset;
            reply = match due {
                Some(due) if due == index => Ok(Reply::Doubt),
                _ => each(index, outcome, Mode::Fast),
            };
            match reply {
                Ok(Reply::Next) => return ControlFlow::Continue(()),
                Ok(Reply::Doubt) => doubted = Some((index, outcome.clone())),
                Ok(Reply::Stop) | Err(_) => {}
            }
            ControlFlow::Break(())
        })?;
        if reply? == Reply::Stop {
            break;
        }
        let Some((index, fast)) = doubted else {
            next = end;
            continue;
        };
        let fresh = repeat(executor, batch, index, fast, was_fresh)?;
        if each(index, &fresh, Mode::Fresh)? != Reply::Next {
            break;
        }
        next = index + 1;
    }
    Ok(())
}

/// The outcome in a fresh process. Steps down if the fast runner is why `fast` differs from it.
fn repeat(
    executor: &mut dyn Executor,
    batch: &Batch<'_>,
    index: usize,
    fast: Outcome,
    was_fresh: bool,
) -> Result<Outcome> {
    let (request, bounds) = (batch.requests[index], batch.fresh_bounds);
    let was_hurried = fast.end == End::OutOfTime && batch.fast_bounds.time < bounds.time;
    if was_fresh && !was_hurried {
        return Ok(fast);
    }
    let fresh = executor.run_fresh(request, bounds)?;
    let is_only_slower =
        fresh.end == End::OutOfTime && (bounds.time < SHORT_WAIT || executor.has_changed_runtime());
    if !was_hurried && !is_only_slower && !agree(&fast, &fresh) {
        // A program that differs from itself is no reason to give up the runner.
        let both_finished = fast.end == End::Exited(0) && fresh.end == End::Exited(0);
        if !both_finished || agree(&fresh, &executor.run_fresh(request, bounds)?) {
            executor.step_down();
        }
    }
    Ok(fresh)
}

fn agree(one: &Outcome, other: &Outcome) -> bool {
    match (one.end, other.end) {
        (End::Exited(0), End::Exited(0)) => one.stdout == other.stdout,
        (End::Exited(one), End::Exited(other)) => one == other,
        (End::Signaled(_), End::Signaled(_)) => true,
        (End::Exited(_) | End::Signaled(_), _) | (_, End::Exited(_) | End::Signaled(_)) => false,
        // Which limit an endless loop meets first is chance.
        _ => true,
    }
}
