//! Trying inputs in a fixed order, on all cores, up to the first that fails.
//!
//! Every input has a number, and the failure with the lowest number wins, so the finding does not
//! depend on how many threads there are.

mod inspect;
mod plan;
mod sweep;

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;
use std::{panic, thread};

use super::context::Context;
use super::worker::{Candidate, Worker};
use crate::error::Result;
use crate::executor::{Executor, Mode, RunnerKind};
use crate::findings::{StopReason, Tried};
use crate::problem::{Input, Stage};
use plan::{Phase, plan};
use sweep::{Stop, Sweep};

const CASES_PAST_SUSPECT: u64 = 1000;

pub(super) struct Exploration<'a> {
    context: &'a Context<'a>,
    stored: Vec<Input>,
    /// The other threads' executors, made when there is first work for them.
    others: Vec<Box<dyn Executor + Send>>,
    phases: VecDeque<Phase>,
    pub tried: Tried,
    started: Instant,
    phase_started: Instant,
    /// Whether the last phase ended by the clock.
    timed_out: bool,
    is_inspected: bool,
}

impl<'a> Exploration<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Result<Self> {
        let (problem, options) = (context.problem, context.options);
        let own = problem.stored();
        let (mut stored, mut seen) = (Vec::new(), HashSet::new());
        for text in &options.first_inputs {
            // The problem's own copy has its name and its official answer.
            let twin = own.iter().find(|input| input.text == *text);
            let mut input = twin.cloned().unwrap_or_else(|| problem.given(text.clone()));
            if seen.insert(text.as_str())
                && problem.validate(&mut input, Mode::Fast)?.is_none()
                && problem.fits(text)
            {
                stored.push(input);
            }
        }
        let first_inputs = stored.len() as u64;
        stored.extend(
            own.into_iter()
                .filter(|input| !seen.contains(input.text.as_str())),
        );
        let mut phases = plan(
            options,
            first_inputs,
            stored.len() as u64,
            problem.round_length(Stage::Limits),
        );
        phases
            .retain(|phase| phase.stage == Stage::Stored || problem.round_length(phase.stage) > 0);
        Ok(Self {
            context,
            stored,
            others: Vec::new(),
            phases,
            tried: Tried::default(),
            started: Instant::now(),
            phase_started: Instant::now(),
            timed_out: false,
            is_inspected: false,
        })
    }

    pub(super) fn runners(&self) -> impl Iterator<Item = RunnerKind> {
        self.others.iter().map(|executor| executor.runner())
    }

    /// Leaves only a few more generated inputs, since a suspect is in hand.
    pub(super) fn cut_short(&mut self) {
        self.phases.retain(|phase| phase.stage != Stage::Limits);
        self.is_inspected = true;
        for phase in self
            .phases
            .iter_mut()
            .filter(|it| it.stage == Stage::Generated)
        {
            phase.numbers.end = phase
                .numbers
                .end
                .min(phase.numbers.start + CASES_PAST_SUSPECT);
        }
    }

    pub(super) fn stop_reason(&self, has_failed: bool) -> StopReason {
        if has_failed {
            StopReason::Failure
        } else if self.context.is_interrupted() {
            StopReason::Interrupted
        } else if self.context.problem.round_length(Stage::Generated) == 0 {
            StopReason::Exhausted
        } else if self.timed_out {
            StopReason::Time
        } else {
            StopReason::Cases
        }
    }

    /// Goes on from where the last call stopped. `None` when the budget is spent.
    pub(super) fn next_candidate(&mut self, lead: &mut Worker<'_>) -> Result<Option<Candidate>> {
        while let Some(phase) = self.phases.front().cloned() {
            let (reached, candidate) = self.sweep(&phase, lead)?;
            for later in self
                .phases
                .iter_mut()
                .filter(|later| later.stage == phase.stage)
            {
                later.numbers.start = reached;
            }
            if candidate.is_some() {
                return Ok(candidate);
            }
            self.phases.pop_front();
            // Before the last phase, which takes whatever time is left.
            let mut candidate = None;
            if self.phases.len() <= 1 && !std::mem::replace(&mut self.is_inspected, true) {
                candidate = inspect::inspect(lead, &self.stored)?;
            }
            self.phase_started = Instant::now();
            if candidate.is_some() {
                return Ok(candidate);
            }
        }
        Ok(None)
    }

    /// Returns the number to go on from.
    fn sweep(&mut self, phase: &Phase, lead: &mut Worker<'_>) -> Result<(u64, Option<Candidate>)> {
        let context = self.context;
        let sweep = Sweep {
            context,
            stage: phase.stage,
            stored: &self.stored,
            deadline: phase.deadline(self.started, self.phase_started),
            next: AtomicU64::new(phase.numbers.start),
            end: AtomicU64::new(phase.numbers.end),
            cases: AtomicU64::new(self.tried.total()),
        };
        // Most wrong solutions fail on a stored input, before other threads would have started.
        let is_shared = phase.stage != Stage::Stored && !sweep.is_over();
        while is_shared && self.others.len() + 1 < context.options.jobs {
            let Some(executor) = lead.executor.duplicate()? else {
                break;
            };
            self.others.push(executor);
        }
        let others = if is_shared {
            &mut self.others[..]
        } else {
            &mut []
        };
        let stops: Vec<Stop> = thread::scope(|scope| {
            let sweep = &sweep;
            let threads: Vec<_> = (others.iter_mut())
                .map(|executor| {
                    scope.spawn(move || {
                        sweep.work(&mut Worker {
                            context,
                            executor: &mut **executor,
                        })
                    })
                })
                .collect();
            let own = sweep.work(lead);
            let others = (threads.into_iter()).map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            });
            others.chain([own]).flatten().collect()
        });
        let (next, end) = (sweep.next.load(Relaxed), sweep.end.load(Relaxed));
        self.timed_out = next < end;
        let reached = next.min(end).max(phase.numbers.start);
        let cases =
            (sweep.cases.load(Relaxed) - self.tried.total()).min(reached - phase.numbers.start);
        *match phase.stage {
            Stage::Stored => &mut self.tried.stored,
            Stage::Generated => &mut self.tried.generated,
            Stage::Limits => &mut self.tried.extreme,
        } += cases;
        let first = stops.into_iter().min_by_key(|stop| stop.number);
        Ok((reached, first.map(|stop| stop.cause).transpose()?))
    }
}
