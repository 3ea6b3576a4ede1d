//! Trying inputs in a fixed order, on all cores, up to the first that fails.
//!
//! Every input has a number, and the failure with the lowest number wins, so the finding does not
//! depend on how many threads there are.

mod exhaust;
mod inspect;
mod plan;
mod sweep;

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::context::Context;
use super::reach::Reach;
use super::worker::{Candidate, Worker};
use crate::error::Result;
use crate::executor::{Executor, Mode, RunnerKind};
use crate::findings::{Origin, StopReason, Tried, Verdict, Warning};
use crate::problem::{Case, Input, Stage, Timeout};
use crate::threads;
use plan::{Phase, Supply, adapt_to_slow_runs, plan};
use sweep::{Stop, Sweep};

/// Trying all inputs up to a size is left out of a smaller budget.
const MIN_EXHAUSTIVE: u64 = 200;
const MAX_EXHAUSTIVE: u64 = 5000;
/// Nominal, so it matters where each input needs a new process.
const EXHAUSTIVE_TIME: Duration = Duration::from_secs(1);
/// Its pace is judged after this part of its time.
const MIN_SHARE_TIMED: f64 = 0.25;
const CASES_PAST_SUSPECT: u64 = 1000;
/// A phase ends when so many slow inputs wait.
const MAX_SET_ASIDE: usize = 6;
/// Further slow stored inputs are waited for in their turn.
const MAX_STORED_SET_ASIDE: usize = 2;

pub(super) struct Exploration<'a> {
    context: &'a Context<'a>,
    stored: Vec<Input>,
    /// The other threads' executors, made when there is first work for them.
    others: Vec<Box<dyn Executor + Send>>,
    phases: VecDeque<Phase>,
    pub tried: Tried,
    /// How many small inputs the plan has before the other generated ones.
    small: u64,
    /// The slow inputs that wait for the end of the cheap phases. The last is the lightest.
    set_aside: Vec<Case>,
    /// How long a run on a generated input is waited for in those phases. Fixed when the first begins.
    patience: Option<Duration>,
    /// How many stored inputs, and how many at the limits, the time did not reach.
    untried: (u64, u64),
    phase_started: Instant,
    /// Whether the last phase ended by the clock.
    timed_out: bool,
    /// Whether the clock ended even the small inputs.
    are_runs_slow: bool,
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
        let supply = Supply {
            first_inputs,
            stored: stored.len() as u64,
            extremes: problem.round_length(Stage::Limits),
            has_small: problem.round_length(Stage::Small) > 0,
        };
        let mut phases = plan(options, supply);
        phases
            .retain(|phase| phase.stage == Stage::Stored || problem.round_length(phase.stage) > 0);
        Ok(Self {
            context,
            stored,
            others: Vec::new(),
            small: (phases.iter().find(|phase| phase.stage == Stage::Small))
                .map_or(0, |phase| phase.numbers.end),
            phases,
            tried: Tried::default(),
            set_aside: Vec::new(),
            patience: None,
            untried: (0, 0),
            phase_started: Instant::now(),
            timed_out: false,
            are_runs_slow: false,
            is_inspected: false,
        })
    }

    pub(super) fn runners(&self) -> impl Iterator<Item = RunnerKind> {
        self.others.iter().map(|executor| executor.runner())
    }

    /// Leaves only a few more generated inputs, since a suspect is in hand.
    pub(super) fn cut_short(&mut self) {
        self.phases
            .retain(|phase| phase.stage != Stage::Limits && !phase.is_for_costly_inputs);
        self.set_aside.retain(is_stored);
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
        let context = self.context;
        while let Some(phase) = self.phases.front().cloned() {
            if !phase.sets_aside
                && phase.stage != Stage::Small
                && let Some(candidate) = self.return_to_slow_inputs(lead, phase.stage)?
            {
                return Ok(Some(candidate));
            }
            if self.phases.len() == 1 && !std::mem::replace(&mut self.is_inspected, true) {
                // Before the last phase, which takes whatever time is left.
                let mut candidate = inspect::inspect(lead, &self.stored)?;
                if candidate.is_none() {
                    candidate = self.exhaust(lead)?;
                }
                self.phase_started = Instant::now();
                if candidate.is_some() {
                    return Ok(candidate);
                }
                continue;
            }
            if !phase.is_for_costly_inputs || self.timed_out {
                match self.sweep(&phase, lead)? {
                    Some(slow)
                        if phase.sets_aside
                            && slow.execution.verdict == Verdict::TimeLimit
                            && slow.execution.timeout < context.options.limits.time =>
                    {
                        // The sweep stopped here as at a failure, so what is drawn after this input
                        // does not depend on the threads.
                        (context.state().set_aside).note_too_slow(slow.case.text(), Timeout::Short);
                        self.set_aside.push(slow.case);
                        if self.set_aside.len() < MAX_SET_ASIDE {
                            continue;
                        }
                        self.timed_out = true;
                    }
                    Some(candidate) => return Ok(Some(candidate)),
                    None => {}
                }
            }
            let left = self
                .phases
                .pop_front()
                .map_or(0, |it| it.numbers.end.saturating_sub(it.numbers.start));
            match phase.stage {
                Stage::Stored => self.untried.0 = left,
                Stage::Limits => self.untried.1 = left,
                Stage::Small if self.timed_out && !phase.is_for_costly_inputs => {
                    self.are_runs_slow = true;
                    adapt_to_slow_runs(&mut self.phases);
                }
                Stage::Small | Stage::Generated => {}
            }
            self.phase_started = Instant::now();
        }
        let ((stored, extreme), slow) = (self.untried, self.set_aside.len() as u64);
        if stored + extreme + slow > 0 && !context.is_interrupted() {
            context.warn(Warning::Untried {
                stored,
                extreme,
                slow,
            });
        }
        Ok(None)
    }

    /// Takes up to half of the last phase's inputs, and a fifth of the time.
    fn exhaust(&mut self, lead: &mut Worker<'_>) -> Result<Option<Candidate>> {
        let (context, began, last) = (self.context, Instant::now(), &mut self.phases[0]);
        let left = last.numbers.end.saturating_sub(last.numbers.start);
        let limit = (left / 2)
            .min(lead.cost().runs_in(EXHAUSTIVE_TIME) as u64)
            .min(MAX_EXHAUSTIVE);
        // Only all of the inputs prove anything, so it is given up once its pace is too slow for that.
        let has_time = |share_done: f64| {
            let allowed = |time: Duration| (time / 5).mul_f64(share_done.max(MIN_SHARE_TIMED));
            !context.must_stop()
                && (context.options.time).is_none_or(|it| began.elapsed() < allowed(it))
        };
        if last.stage != Stage::Generated || limit < MIN_EXHAUSTIVE || !has_time(1.0) {
            return Ok(None);
        }
        let (tried, candidate) = exhaust::exhaust(lead, limit, has_time)?;
        last.numbers.end -= tried;
        self.tried.generated += tried;
        Ok(candidate)
    }

    /// Long ones wait for the inputs at the limits, which show slowness sooner.
    fn return_to_slow_inputs(
        &mut self,
        lead: &mut Worker<'_>,
        next: Stage,
    ) -> Result<Option<Candidate>> {
        let context = self.context;
        context.state().set_aside = Reach::default();
        let deadline = (context.options.time).and_then(|time| context.started.checked_add(time));
        let is_due = |case: &Case| {
            let has_time = is_stored(case) || deadline.is_none_or(|it| Instant::now() < it);
            has_time && (case.is_small() || next != Stage::Limits)
        };
        while !context.must_stop()
            && let Some(index) = self.set_aside.iter().rposition(is_due)
        {
            let case = self.set_aside.remove(index);
            let candidate = lead.try_heavy(case)?.and_then(|(_, candidate)| candidate);
            self.phase_started = Instant::now();
            if candidate.is_some() {
                return Ok(candidate);
            }
        }
        Ok(None)
    }

    /// Runs a phase up to its first candidate, and moves its stage on.
    fn sweep(&mut self, phase: &Phase, lead: &mut Worker<'_>) -> Result<Option<Candidate>> {
        let context = self.context;
        let patience = match phase.stage {
            _ if !phase.sets_aside => None,
            Stage::Stored => {
                (self.set_aside.len() < MAX_STORED_SET_ASIDE).then(|| lead.short_timeout())
            }
            _ => Some(*self.patience.get_or_insert(lead.short_timeout())),
        };
        let patience = patience.filter(|&time| 2 * time <= context.options.limits.time);
        let sweep = Sweep {
            context,
            stage: phase.stage,
            stored: &self.stored,
            deadline: phase.deadline(context.started, self.phase_started),
            patience,
            skips_middle_sizes: self.are_runs_slow,
            runs_before: match phase.stage {
                Stage::Stored => 0,
                Stage::Small => self.stored.len() as u64,
                Stage::Generated | Stage::Limits => self.stored.len() as u64 + self.small,
            },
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
            let spawned: Vec<_> = (others.iter_mut())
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
            let others = spawned.into_iter().map(threads::join);
            others.chain([own]).flatten().collect()
        });
        let (next, end) = (sweep.next.load(Relaxed), sweep.end.load(Relaxed));
        self.timed_out = next < end;
        let reached = next.min(end).max(phase.numbers.start);
        let cases =
            (sweep.cases.load(Relaxed) - self.tried.total()).min(reached - phase.numbers.start);
        *match phase.stage {
            Stage::Stored => &mut self.tried.stored,
            Stage::Small | Stage::Generated => &mut self.tried.generated,
            Stage::Limits => &mut self.tried.extreme,
        } += cases;
        let first = stops.into_iter().min_by_key(|stop| stop.number);
        for later in self.phases.iter_mut().filter(|it| it.stage == phase.stage) {
            later.numbers.start = reached;
        }
        first.map(|stop| stop.cause).transpose()
    }
}

/// A stored input is tried however late it is.
fn is_stored(case: &Case) -> bool {
    matches!(case.input.origin, Origin::Stored(_) | Origin::Test { .. })
}
