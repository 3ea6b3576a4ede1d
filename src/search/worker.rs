//! Running the solution on cases, on one thread, and judging what it does.

use std::ops::ControlFlow;
use std::slice;
use std::time::Duration;

use super::context::Context;
use crate::error::Result;
use crate::executor::audit::{self, Batch, Reply, Schedule};
use crate::executor::{Bounds, Cost, End, Executor, Mode, Outcome, Request, RunnerKind};
use crate::findings::{Doubt, Verdict};
use crate::problem::{Case, Check};

/// Output beyond twice the right one's length that is still compared rather than cut off.
const SPARE_OUTPUT_BYTES: usize = 4 << 20;
/// What the right output's length is taken to be where it is not known.
const UNKNOWN_OUTPUT_BYTES: usize = 48 << 20;

/// One run in a fresh process.
#[derive(Clone, Debug)]
pub(super) struct Execution {
    pub verdict: Verdict,
    pub outcome: Outcome,
    /// Why the checker rejected the output.
    pub reason: Option<String>,
    /// Why the output may be right after all.
    pub doubt: Option<Doubt>,
    pub timeout: Duration,
}

/// A case on which a fresh process failed once.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub case: Case,
    pub execution: Execution,
    /// Its number, if it is an input at the limits.
    pub shape: Option<u64>,
}

pub(super) struct Worker<'w> {
    pub context: &'w Context<'w>,
    pub executor: &'w mut dyn Executor,
}

impl Candidate {
    /// `None` if the run passed.
    fn of(case: &Case, execution: Execution) -> Option<Self> {
        execution.verdict.is_failure().then(|| Self {
            case: case.clone(),
            execution,
            shape: None,
        })
    }
}

impl Worker<'_> {
    pub(super) fn cost(&self) -> Cost {
        self.executor.cost(self.executor.runner())
    }

    pub(super) fn has_fast_runner(&self) -> bool {
        self.executor.runner() != RunnerKind::FreshProcess
    }

    /// How long a run on a small input is waited for, before it is taken to hang.
    pub(super) fn short_timeout(&self) -> Duration {
        self.context.state().timeout + self.cost().per_run * 4
    }

    pub(super) fn bounds(&self, time: Duration, cases: &[Case]) -> Bounds {
        let length = |case: &Case| {
            case.expected
                .as_ref()
                .map_or(UNKNOWN_OUTPUT_BYTES, Vec::len)
        };
        Bounds {
            time,
            memory_bytes: self.context.options.limits.memory_bytes,
            output_bytes: (self.context.problem.output_limit_bytes)
                .unwrap_or(SPARE_OUTPUT_BYTES + 2 * cases.iter().map(length).max().unwrap_or(0)),
        }
    }

    /// Runs the cases fast and unaudited, until `each` breaks. An output on which the checker fails
    /// passes.
    pub(super) fn screen(
        &mut self,
        cases: &[Case],
        bounds: Bounds,
        mut each: impl FnMut(usize, Verdict, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let context = self.context;
        let mut judged = Ok(());
        self.executor.run_fast(
            &requests(context, cases),
            bounds,
            &mut |index, outcome| match judge(context, &cases[index], outcome, bounds, Mode::Fast) {
                Ok((verdict, _)) => each(index, verdict, outcome),
                Err(error) => {
                    judged = Err(error);
                    ControlFlow::Break(())
                }
            },
        )?;
        judged
    }

    /// Runs one case in a fresh process, with all the time that a verdict takes.
    pub(super) fn execute(&mut self, case: &Case) -> Result<Execution> {
        self.execute_within(case, self.context.options.full_timeout())
    }

    pub(super) fn execute_within(&mut self, case: &Case, time: Duration) -> Result<Execution> {
        let bounds = self.bounds(time, slice::from_ref(case));
        let outcome = self
            .executor
            .run_fresh(request(self.context, case), bounds)?;
        note_pace(self.context, case, &outcome);
        execution(self.context, case, outcome, bounds)
    }

    pub(super) fn try_fresh(&mut self, case: &Case) -> Result<Option<Candidate>> {
        Ok(Candidate::of(case, self.execute(case)?))
    }

    /// A case that may rightly take long. It is stopped at the limit itself, unless the solution is
    /// known to be near that, and the oracle is asked only if the solution finishes. `None` if the
    /// case is not usable.
    pub(super) fn try_heavy(&mut self, case: Case) -> Result<Option<(Case, Option<Candidate>)>> {
        let (context, options) = (self.context, self.context.options);
        let is_near_limit = context.state().slowest.is_some() && context.time_left().is_none();
        let time = if is_near_limit {
            options.full_timeout()
        } else {
            options.limits.time
        };
        let bounds = self.bounds(time, slice::from_ref(&case));
        let mut outcome = (self.executor).run_fresh(request(context, &case), bounds)?;
        // An accepted program's answer also shows that the input is like the judge's.
        let needs_answer = case.input.is_guessed() || context.problem.has_accepted_oracle();
        let is_asked = needs_answer || outcome.end != End::OutOfTime && !context.must_stop();
        let Some(case) = (if is_asked {
            context.answered(case)?
        } else {
            Some(case)
        }) else {
            return Ok(None);
        };
        if outcome.stdout.len() > self.bounds(time, slice::from_ref(&case)).output_bytes {
            outcome.end = End::TooMuchOutput;
        }
        let candidate = Candidate::of(&case, execution(context, &case, outcome, bounds)?);
        Ok(Some((case, candidate)))
    }

    /// Runs the cases up to the first that fails in a fresh process, or is slow. Says how many it
    /// ran. They are numbered from `first_number`, which decides the audits.
    ///
    /// With `patience`, a run that takes longer is a candidate at once, to be set aside.
    pub(super) fn first_failure(
        &mut self,
        cases: &[Case],
        first_number: u64,
        patience: Option<Duration>,
    ) -> Result<(usize, Option<Candidate>)> {
        let (context, limit) = (self.context, self.context.options.limits.time);
        let fast_time = patience.unwrap_or(self.short_timeout());
        let fresh_time = patience.map_or(limit.max(fast_time), |time| 2 * time);
        let batch = Batch {
            requests: &requests(context, cases),
            first_number,
            schedule: Schedule::dense(self.executor),
            fast_bounds: self.bounds(fast_time, cases),
            fresh_bounds: self.bounds(fresh_time, cases),
        };
        let (mut timed_out, mut result) = (None, (cases.len(), None));
        audit::run(self.executor, &batch, |index, outcome, mode| {
            let case = &cases[index];
            let is_late = outcome.end == End::OutOfTime;
            if mode == Mode::Fast && !(is_late && patience.is_some()) {
                timed_out = is_late.then_some(index);
                return screened(context, case, outcome, batch.fast_bounds);
            }
            let bounds = if mode == Mode::Fast {
                batch.fast_bounds
            } else {
                batch.fresh_bounds
            };
            if patience.is_none() {
                note_pace(context, case, outcome);
            }
            let candidate = Candidate::of(case, execution(context, case, outcome.clone(), bounds)?);
            if candidate.is_none() {
                if timed_out != Some(index) {
                    return Ok(Reply::Next);
                }
                // It was only slow, so the rest get longer.
                let timeout = &mut context.state().timeout;
                *timeout = (*timeout * 4).min(limit);
            }
            result = (index + 1, candidate);
            Ok(Reply::Stop)
        })?;
        Ok(result)
    }
}

/// Whether a fast run has to be repeated in a fresh process.
fn screened(
    context: &Context<'_>,
    case: &Case,
    outcome: &Outcome,
    bounds: Bounds,
) -> Result<Reply> {
    let (verdict, check) = judge(context, case, outcome, bounds, Mode::Fast)?;
    if verdict.is_failure() {
        return Ok(Reply::Doubt);
    }
    if outcome.peak_memory_bytes > 0 {
        context.note_fresh_run(case.text(), outcome);
    }
    match check {
        Check::Forgiven(warning) => context.warn(warning),
        Check::Tolerated(error) => context.note_tolerated(error, case),
        Check::Right => {}
        _ => return Ok(Reply::Doubt),
    }
    Ok(Reply::Next)
}

/// Or a program that is slow on any input would seem to hang on each step of shrinking.
fn note_pace(context: &Context<'_>, case: &Case, outcome: &Outcome) {
    if case.is_small() && matches!(outcome.end, End::Exited(_) | End::Signaled(_)) {
        let timeout = &mut context.state().timeout;
        *timeout = (*timeout).max((2 * outcome.cpu_time).min(context.options.limits.time));
    }
}

pub(super) fn request<'a>(context: &Context<'a>, case: &'a Case) -> Request<'a> {
    context
        .problem
        .request(case.text(), case.expected.as_deref())
}

fn requests<'a>(context: &Context<'a>, cases: &'a [Case]) -> Vec<Request<'a>> {
    cases.iter().map(|case| request(context, case)).collect()
}

fn execution(
    context: &Context<'_>,
    case: &Case,
    outcome: Outcome,
    bounds: Bounds,
) -> Result<Execution> {
    context.note_fresh_run(case.text(), &outcome);
    let (verdict, check) = judge(context, case, &outcome, bounds, Mode::Fresh)?;
    let (mut reason, mut doubt) = (None, None);
    match check {
        Check::Wrong(why) => reason = why,
        Check::Suspect(why) => doubt = Some(why),
        Check::Tolerated(error) => context.note_tolerated(error, case),
        Check::Forgiven(warning) => context.warn(warning),
        Check::Failed(fault) if !case.input.is_guessed() => context.skip(*fault)?,
        Check::LeftToChecker => context.state().comparisons.lacks_checker = true,
        Check::Failed(_) | Check::Right => {}
    }
    let execution = Execution {
        verdict,
        outcome,
        reason,
        doubt,
        timeout: bounds.time,
    };
    let time = execution.outcome.cpu_time;
    if !verdict.is_failure() && time > context.options.limits.time {
        let slowest = &mut context.state().slowest;
        if (slowest.as_ref()).is_none_or(|it| time > it.execution.outcome.cpu_time) {
            let (case, execution) = (case.clone(), execution.clone());
            *slowest = Some(Candidate {
                case,
                execution,
                shape: None,
            });
        }
    }
    Ok(execution)
}

/// The check is `Right` where the output was not looked at.
pub(super) fn judge(
    context: &Context<'_>,
    case: &Case,
    outcome: &Outcome,
    bounds: Bounds,
    mode: Mode,
) -> Result<(Verdict, Check)> {
    if let Some((interactor, run)) = context.problem.interactor.as_ref().zip(outcome.ruling()) {
        match interactor.ruling(&case.input, run) {
            Check::Right => {}
            check @ Check::Wrong(_) => return Ok((Verdict::WrongAnswer, check)),
            check => return Ok((Verdict::NoneFound, check)),
        }
    }
    let verdict = match outcome.end {
        End::OutOfMemory => Verdict::MemoryLimit,
        _ if outcome.peak_memory_bytes > bounds.memory_bytes => Verdict::MemoryLimit,
        End::OutOfTime => Verdict::TimeLimit,
        End::TooMuchOutput => Verdict::OutputLimit,
        End::Exited(0)
            if outcome.crashed_in_a_thread()
                && (case.expected.as_ref())
                    .is_none_or(|answer| !answer.trim_ascii().is_empty()) =>
        {
            Verdict::RuntimeError
        }
        End::Exited(0) if !context.problem.can_check(case) => Verdict::NoneFound,
        End::Exited(0) => {
            let (problem, expected) = (context.problem, case.expected.as_deref().unwrap_or(&[]));
            let check =
                problem
                    .checker
                    .check(problem, &case.input, expected, &outcome.stdout, mode)?;
            return Ok(match check {
                Check::Suspect(_) if context.state().needs_proved_outputs => {
                    (Verdict::NoneFound, Check::Right)
                }
                Check::Wrong(_) | Check::Suspect(_) => (Verdict::WrongAnswer, check),
                _ => (Verdict::NoneFound, check),
            });
        }
        End::Exited(_) | End::Signaled(_) => Verdict::RuntimeError,
    };
    Ok((verdict, Check::Right))
}
