//! One phase of a search, shared among threads.

use std::slice;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::plan::Source;
use crate::error::Result;
use crate::run::Program;
use crate::search::worker::{SMALL_INPUT_BYTES, Suspect, Worker};
use crate::search::{Case, Observer, Options, Progress, Task};

/// Long enough to hide the cost of a batch, short enough to stop promptly.
const BATCH_TIME: Duration = Duration::from_millis(20);
const MAX_IN_BATCH: u64 = 512;
/// Nominal time for running stored inputs in fresh processes as well.
const DOUBLE_CHECK_TIME: Duration = Duration::from_millis(200);
/// Among generated inputs, double checks take one part in this many of the nominal time.
const DOUBLE_CHECK_SHARE: u32 = 30;

/// What all threads read.
pub(super) struct Setting<'a> {
    pub task: &'a dyn Task,
    pub program: &'a Program,
    pub options: &'a Options,
    pub progress: Observer<'a>,
    pub stored: Vec<String>,
}

/// Why a thread stopped early.
pub(super) struct Stop {
    pub number: u64,
    pub cause: Result<Suspect>,
}

/// One phase in progress: threads claim runs of numbers from `next` up to `end`.
pub(super) struct Sweep<'s, 'a> {
    pub setting: &'s Setting<'a>,
    pub source: Source,
    pub deadline: Option<Instant>,
    pub next: AtomicU64,
    pub end: AtomicU64,
    pub cases: AtomicU64,
}

impl<'a> Sweep<'_, 'a> {
    pub(super) fn is_over(&self) -> bool {
        self.next.load(Relaxed) >= self.end.load(Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(super) fn join(&self, slot: &mut Option<Worker<'a>>) -> Option<Stop> {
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

    pub(super) fn work(&self, worker: &mut Worker<'a>) -> Option<Stop> {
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
                    MAX_IN_BATCH.min(size * 2)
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
        let nominal_time = self.setting.options.nominal_time;
        let affordable = nominal_time.map_or(usize::MAX, |time| worker.cost().runs_in(time));
        let most = most.min(affordable.saturating_sub(first as usize));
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
