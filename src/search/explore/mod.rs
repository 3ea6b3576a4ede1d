//! Trying inputs in a fixed order, on all cores, up to the first that fails.
//!
//! Every input has a number, and the failure with the lowest number wins, so the finding does not
//! depend on how many threads there are.

mod plan;
mod sweep;

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::findings::Tried;
use super::worker::{Suspect, Worker};
use super::{Observer, Options};
use crate::error::Result;
use crate::run::Program;
use plan::{Phase, Source, plan};
use sweep::{Setting, Stop, Sweep};

pub(super) struct Exploration<'a> {
    setting: Setting<'a>,
    pub lead: Worker<'a>,
    /// Started when there is first work for them.
    others: Vec<Option<Worker<'a>>>,
    phases: VecDeque<Phase>,
    pub tried: Tried,
    pub started: Instant,
    phase_started: Instant,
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
            phase_started: Instant::now(),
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
            self.phase_started = Instant::now();
        }
        Ok(None)
    }

    /// Returns the number to go on from.
    fn sweep(&mut self, phase: &Phase) -> Result<(u64, Option<Suspect>)> {
        let sweep = Sweep {
            setting: &self.setting,
            source: phase.source,
            deadline: phase.deadline(self.started, self.phase_started),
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
