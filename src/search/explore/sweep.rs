//! One phase of a search, shared among threads.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::problem::{Case, Input, InputSpace, Stage};
use crate::search::Progress;

use crate::search::context::Context;
use crate::search::worker::{Candidate, Worker};

/// Long enough to hide the cost of a batch, short enough to stop promptly.
const BATCH_TIME: Duration = Duration::from_millis(20);
const MAX_BATCH: u64 = 512;
/// The most that small inputs may nominally take, which matters where each needs a new process.
const SMALL_TIME: Duration = Duration::from_millis(1500);

/// Why a thread stopped early.
pub(super) struct Stop {
    pub number: u64,
    pub cause: Result<Candidate>,
}

/// One phase in progress: threads claim runs of numbers from `next` up to `end`.
pub(super) struct Sweep<'a> {
    pub context: &'a Context<'a>,
    pub stage: Stage,
    pub stored: &'a [Input],
    pub deadline: Option<Instant>,
    /// How long a run is waited for, if slow ones are set aside.
    pub patience: Option<Duration>,
    /// Of the shapes, so that the few runs of a slow program reach the limits.
    pub skips_middle_sizes: bool,
    /// Added to the numbers for the audits, so that only the very first runs are all repeated.
    pub runs_before: u64,
    pub next: AtomicU64,
    pub end: AtomicU64,
    pub cases: AtomicU64,
}

impl Sweep<'_> {
    pub(super) fn is_over(&self) -> bool {
        self.next.load(Relaxed) >= self.end.load(Relaxed) || self.is_late()
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end) || self.context.must_stop()
    }

    pub(super) fn work(&self, worker: &mut Worker<'_>) -> Option<Stop> {
        let mut size = 1;
        while !self.is_over() {
            let nominal_time = match self.stage {
                Stage::Small => Some(SMALL_TIME),
                Stage::Generated => self.context.options.nominal_time,
                Stage::Stored | Stage::Limits => None,
            };
            if let Some(time) = nominal_time {
                self.end
                    .fetch_min(worker.cost().runs_in(time) as u64, Relaxed);
            }
            let started = Instant::now();
            let first = self.next.fetch_add(size, Relaxed);
            let mut number = first;
            loop {
                let numbers = number..self.end.load(Relaxed).min(first + size);
                if numbers.is_empty() || number > first && self.is_late() {
                    break;
                }
                match self.try_some(worker, numbers) {
                    Ok((used, None)) => number += used,
                    Ok((used, Some(candidate))) => {
                        return Some(self.stop(number + used - 1, Ok(candidate)));
                    }
                    Err(error) => return Some(self.stop(number, Err(error))),
                }
            }
            if matches!(self.stage, Stage::Small | Stage::Generated) {
                size = if started.elapsed() < BATCH_TIME {
                    MAX_BATCH.min(size * 2)
                } else {
                    size.div_ceil(2)
                };
            }
        }
        None
    }

    fn skips(&self, case: &Case) -> bool {
        let problem = self.context.problem;
        let is_far_from_limits = |space: &Arc<dyn InputSpace>| {
            let max_side = problem.scale().max_side.min(*space.sides().end());
            problem.layout.side(case.text()) <= max_side / 4
        };
        self.skips_middle_sizes
            && case.input.shape.is_some()
            && !case.is_small()
            && problem.space.as_ref().is_some_and(is_far_from_limits)
    }

    fn stop(&self, number: u64, cause: Result<Candidate>) -> Stop {
        self.end.fetch_min(number + 1, Relaxed);
        Stop { number, cause }
    }

    /// Tries the first of these inputs, and says how many numbers that used up.
    fn try_some(
        &self,
        worker: &mut Worker<'_>,
        numbers: Range<u64>,
    ) -> Result<(u64, Option<Candidate>)> {
        let first = numbers.start;
        let mut cases = match self.stage {
            Stage::Stored => Vec::from_iter(
                self.context
                    .stored_case(self.stored[first as usize].clone())?,
            ),
            stage => self.context.draw_cases(stage, numbers)?,
        };
        let Some(case) = cases.first().filter(|case| !self.skips(case)) else {
            return Ok((1, None));
        };
        let is_heavy = match self.stage {
            Stage::Stored => !case.is_small(),
            Stage::Small | Stage::Generated => false,
            // Where no side measures an input, even a short text may stand for much work.
            Stage::Limits => !case.is_small() || self.context.problem.max_side.is_none(),
        };
        let (tried, candidate) = if self.stage == Stage::Stored && is_heavy {
            (1, worker.try_fresh(case)?)
        } else if is_heavy {
            let Some((case, candidate)) = worker.try_heavy(cases.swap_remove(0))? else {
                return Ok((1, None));
            };
            cases = vec![case];
            (
                1,
                candidate.map(|it| Candidate {
                    shape: Some(first),
                    ..it
                }),
            )
        } else {
            if self.stage == Stage::Limits {
                cases = Vec::from_iter(self.context.answered(cases.swap_remove(0))?);
            }
            worker.first_failure(&cases, self.runs_before + first, self.patience)?
        };
        self.context.note_tried(&cases[..tried]);
        let total = self.cases.fetch_add(tried as u64, Relaxed) + tried as u64;
        (self.context.progress)(Progress::Searching { cases: total });
        Ok((tried.max(1) as u64, candidate))
    }
}
