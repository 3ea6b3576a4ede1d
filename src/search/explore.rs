//! Trying inputs in a fixed order, on all cores, up to the first that fails.
//!
//! Every input has a number, and the failure with the lowest number wins, so the finding does not
//! depend on how many threads there are.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::findings::Tried;
use super::worker::{SMALL_INPUT_BYTES, Suspect, Worker};
use super::{Case, Observer, Options, Progress, Task};
use crate::error::Result;
use crate::run::Program;

/// Generated inputs that come before those at the limits: a small failure is the better one.
const EARLY_CASES: u64 = 2_000;
/// Long enough to hide the cost of a batch, short enough to stop promptly.
const BATCH_TIME: Duration = Duration::from_millis(20);
const MOST_IN_BATCH: u64 = 512;
/// Nominal time for running stored inputs in fresh processes as well.
const DOUBLE_CHECK_TIME: Duration = Duration::from_millis(200);
/// Among generated inputs, double checks take one part in this many of the nominal time.
const DOUBLE_CHECK_SHARE: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Stored,
    Generated,
    Extreme,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Phase {
    source: Source,
    numbers: Range<u64>,
    /// Counted from the start of the search.
    ends_after: Option<Duration>,
}

/// Shares out the budget. Half of a very small one goes to the inputs at the limits.
fn plan(options: &Options, first_inputs: u64, stored: u64, extremes: u64) -> VecDeque<Phase> {
    let budget = options.cases.unwrap_or(u64::MAX / 2);
    let extremes = extremes.min(budget.saturating_sub(stored).max(budget / 2));
    let stored = stored.min(budget - extremes).max(first_inputs);
    let generated = budget.saturating_sub(stored + extremes);
    let phase = |source, numbers, ends_after| Phase {
        source,
        numbers,
        ends_after,
    };
    VecDeque::from([
        phase(Source::Stored, 0..stored, None),
        phase(
            Source::Generated,
            0..generated.min(EARLY_CASES),
            options.time.map(|time| time / 5),
        ),
        phase(Source::Extreme, 0..extremes, None),
        phase(Source::Generated, 0..generated, options.time),
    ])
}

pub(super) struct Exploration<'a> {
    setting: Setting<'a>,
    pub lead: Worker<'a>,
    /// Started when there is first work for them.
    others: Vec<Option<Worker<'a>>>,
    phases: VecDeque<Phase>,
    pub tried: Tried,
    pub started: Instant,
}

/// What all threads read.
struct Setting<'a> {
    task: &'a dyn Task,
    program: &'a Program,
    options: &'a Options,
    progress: Observer<'a>,
    stored: Vec<String>,
}

impl<'a> Exploration<'a> {
    pub(super) fn new(
        lead: Worker<'a>,
        program: &'a Program,
        options: &'a Options,
        progress: Observer<'a>,
    ) -> Self {
        let task = lead.task;
        let mut seen = HashSet::new();
        let mut stored = options.first_inputs.clone();
        stored.retain(|input| task.admits(input) && seen.insert(input.clone()));
        let first_inputs = stored.len() as u64;
        stored.extend(
            task.stored_inputs()
                .into_iter()
                .filter(|input| !seen.contains(input)),
        );
        Self {
            phases: plan(
                options,
                first_inputs,
                stored.len() as u64,
                task.extreme_count() as u64,
            ),
            setting: Setting {
                task,
                program,
                options,
                progress,
                stored,
            },
            lead,
            others: (1..options.jobs).map(|_| None).collect(),
            tried: Tried::default(),
            started: Instant::now(),
        }
    }

    pub(super) fn workers(&self) -> impl Iterator<Item = &Worker<'a>> {
        std::iter::once(&self.lead).chain(self.others.iter().flatten())
    }

    /// Goes on from where the last call stopped. `None` when the budget is spent.
    pub(super) fn next_suspect(&mut self) -> Result<Option<Suspect>> {
        while let Some(phase) = self.phases.front().cloned() {
            let (reached, suspect) = self.sweep(&phase)?;
            for later in self
                .phases
                .iter_mut()
                .filter(|later| later.source == phase.source)
            {
                later.numbers.start = reached;
            }
            if suspect.is_some() {
                return Ok(suspect);
            }
            self.phases.pop_front();
        }
        Ok(None)
    }

    /// Returns the number to go on from.
    fn sweep(&mut self, phase: &Phase) -> Result<(u64, Option<Suspect>)> {
        let sweep = Sweep {
            setting: &self.setting,
            source: phase.source,
            deadline: phase
                .ends_after
                .and_then(|time| self.started.checked_add(time)),
            next: AtomicU64::new(phase.numbers.start),
            end: AtomicU64::new(phase.numbers.end),
            cases: AtomicU64::new(self.tried.total()),
        };
        // Most wrong solutions fall to a stored input, before other workers would have started.
        let helping = if phase.source == Source::Stored || sweep.is_over() {
            0
        } else {
            self.others.len()
        };
        let stops: Vec<Stop> = std::thread::scope(|scope| {
            let threads: Vec<_> = self.others[..helping]
                .iter_mut()
                .map(|slot| scope.spawn(|| sweep.join(slot)))
                .collect();
            let own = sweep.work(&mut self.lead);
            let others = threads.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            others.chain([own]).flatten().collect()
        });
        let reached = sweep
            .next
            .load(Relaxed)
            .min(sweep.end.load(Relaxed))
            .max(phase.numbers.start);
        let cases =
            (sweep.cases.load(Relaxed) - self.tried.total()).min(reached - phase.numbers.start);
        *match phase.source {
            Source::Stored => &mut self.tried.stored,
            Source::Generated => &mut self.tried.generated,
            Source::Extreme => &mut self.tried.extreme,
        } += cases;
        let first = stops.into_iter().min_by_key(|stop| stop.number);
        Ok((reached, first.map(|stop| stop.cause).transpose()?))
    }
}

/// Why a thread stopped early.
struct Stop {
    number: u64,
    cause: Result<Suspect>,
}

/// One phase in progress: threads claim runs of numbers from `next` up to `end`.
struct Sweep<'s, 'a> {
    setting: &'s Setting<'a>,
    source: Source,
    deadline: Option<Instant>,
    next: AtomicU64,
    end: AtomicU64,
    cases: AtomicU64,
}

impl<'a> Sweep<'_, 'a> {
    fn is_over(&self) -> bool {
        self.next.load(Relaxed) >= self.end.load(Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    fn join(&self, slot: &mut Option<Worker<'a>>) -> Option<Stop> {
        let Setting {
            task,
            program,
            options,
            ..
        } = *self.setting;
        let worker = match slot {
            Some(worker) => worker,
            None => match Worker::new(task, program, options.fastest_runner) {
                Ok(worker) => slot.insert(worker),
                Err(error) => return Some(self.stop(self.next.load(Relaxed), Err(error))),
            },
        };
        self.work(worker)
    }

    fn work(&self, worker: &mut Worker<'a>) -> Option<Stop> {
        let mut batch = Vec::new();
        let mut size = 1;
        while !self.is_over() {
            let started = Instant::now();
            let first = self.next.fetch_add(size, Relaxed);
            let mut number = first;
            while let Some(count) = self
                .end
                .load(Relaxed)
                .min(first + size)
                .checked_sub(number)
                .filter(|&count| count > 0)
            {
                match self.try_some(worker, number, count as usize, &mut batch) {
                    Ok((tried, None)) => number += tried,
                    Ok((tried, Some(suspect))) => {
                        return Some(self.stop(number + tried - 1, Ok(suspect)));
                    }
                    Err(error) => return Some(self.stop(number, Err(error))),
                }
            }
            if self.source == Source::Generated {
                size = if started.elapsed() < BATCH_TIME {
                    MOST_IN_BATCH.min(size * 2)
                } else {
                    size.div_ceil(2)
                };
            }
        }
        None
    }

    fn stop(&self, number: u64, cause: Result<Suspect>) -> Stop {
        self.end.fetch_min(number + 1, Relaxed);
        Stop { number, cause }
    }

    /// Tries up to `most` inputs from number `first`, and says how many numbers that used up.
    fn try_some(
        &self,
        worker: &mut Worker<'a>,
        first: u64,
        most: usize,
        batch: &mut Vec<Case>,
    ) -> Result<(u64, Option<Suspect>)> {
        let seed = self.setting.options.seed;
        let case = match self.source {
            Source::Generated => return self.try_generated(worker, first, most, batch),
            Source::Stored => worker.case(self.setting.stored[first as usize].clone())?,
            Source::Extreme => worker.examiner.extreme(seed, first as usize)?,
        };
        let Some(case) = case else {
            return Ok((1, None));
        };
        self.count(1);
        // Without a model, a short text may still stand for a large problem.
        let heavy = self.source == Source::Extreme && self.setting.task.model().is_none();
        if heavy || case.input.len() > SMALL_INPUT_BYTES {
            return Ok((1, worker.measure(&case)?));
        }
        let double_check = self.source == Source::Stored
            && (first as usize) < worker.fresh_cost().runs_in(DOUBLE_CHECK_TIME);
        Ok((
            1,
            worker
                .first_failure(slice::from_ref(&case), |_| double_check)?
                .map(|(_, suspect)| suspect),
        ))
    }

    fn try_generated(
        &self,
        worker: &mut Worker<'a>,
        first: u64,
        most: usize,
        batch: &mut Vec<Case>,
    ) -> Result<(u64, Option<Suspect>)> {
        batch.resize_with(batch.len().max(most), Case::default);
        let filled =
            worker
                .examiner
                .generate(self.setting.options.seed, first, &mut batch[..most])?;
        if filled == 0 {
            self.end.fetch_min(first, Relaxed);
            return Ok((0, None));
        }
        let stride = worker
            .cost()
            .runs_in(worker.fresh_cost().per_run() * DOUBLE_CHECK_SHARE)
            as u64;
        let failure = worker.first_failure(&batch[..filled], |index| {
            (first + index as u64 + 1).is_multiple_of(stride)
        })?;
        let tried = failure.as_ref().map_or(filled, |(index, _)| index + 1) as u64;
        self.count(tried);
        // One long input must not keep its buffer for the rest of the hunt.
        for case in batch
            .iter_mut()
            .filter(|case| case.input.capacity() + case.expected.capacity() > 8 * SMALL_INPUT_BYTES)
        {
            *case = Case::default();
        }
        Ok((tried, failure.map(|(_, suspect)| suspect)))
    }

    fn count(&self, cases: u64) {
        (self.setting.progress)(Progress::Searching {
            cases: self.cases.fetch_add(cases, Relaxed) + cases,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::RunnerKind;

    fn shares(cases: u64, first_inputs: u64) -> Vec<u64> {
        let options = Options {
            seed: 0,
            jobs: 1,
            time: None,
            cases: Some(cases),
            fastest_runner: RunnerKind::Resident,
            first_inputs: Vec::new(),
        };
        plan(&options, first_inputs, 30, 8)
            .iter()
            .map(|phase| phase.numbers.end)
            .collect()
    }

    #[test]
    fn a_short_budget_still_reaches_the_limits() {
        assert_eq!(shares(10_000, 0), [30, 2_000, 8, 9_962]);
        assert_eq!(shares(50, 0), [30, 12, 8, 12]);
        assert_eq!(shares(10, 0), [5, 0, 5, 0]);
        assert_eq!(shares(1, 0), [1, 0, 0, 0]);
    }

    #[test]
    fn no_budget_drops_a_known_counterexample() {
        assert_eq!(shares(2, 20), [20, 0, 1, 0]);
    }
}
