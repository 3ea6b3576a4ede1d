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
}

pub(super) struct Worker<'w> {
    pub context: &'w Context<'w>,
    pub executor: &'w mut dyn Executor,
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
            output_bytes: SPARE_OUTPUT_BYTES + 2 * cases.iter().map(length).max().unwrap_or(0),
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
        self.executor
            .run_fast(&requests(cases), bounds, &mut |index, outcome| match judge(
                context,
                &cases[index],
                outcome,
                bounds,
                Mode::Fast,
            ) {
                Ok((verdict, _)) => each(index, verdict, outcome),
                Err(error) => {
                    judged = Err(error);
                    ControlFlow::Break(())
                }
            })?;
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
            .run_fresh(Request::stdin(case.text()), bounds)?;
        execution(self.context, case, outcome, bounds)
    }

    pub(super) fn try_fresh(&mut self, case: &Case) -> Result<Option<Candidate>> {
        let execution = self.execute(case)?;
        Ok(execution.verdict.is_failure().then(|| Candidate {
            case: case.clone(),
            execution,
        }))
    }

    /// The first case that fails in a fresh process. The cases are numbered from `first_number`,
    /// which decides the audits.
    pub(super) fn first_failure(
        &mut self,
        cases: &[Case],
        first_number: u64,
    ) -> Result<Option<(usize, Candidate)>> {
        let (context, requests) = (self.context, requests(cases));
        let limit = context.options.limits.time;
        let mut next = 0;
        while next < cases.len() {
            let batch = Batch {
                requests: &requests[next..],
                first_number: first_number + next as u64,
                schedule: Schedule::dense(self.executor),
                fast_bounds: self.bounds(self.short_timeout(), cases),
                fresh_bounds: self.bounds(limit.max(self.short_timeout()), cases),
            };
            let (start, mut timed_out, mut found) = (next, None, None);
            next = cases.len();
            audit::run(self.executor, &batch, |offset, outcome, mode| {
                let (index, case) = (start + offset, &cases[start + offset]);
                if mode == Mode::Fast {
                    let (verdict, check) = judge(context, case, outcome, batch.fast_bounds, mode)?;
                    timed_out = (verdict == Verdict::TimeLimit).then_some(index);
                    if outcome.peak_memory_bytes > 0 && !verdict.is_failure() {
                        context.note_fresh_run(case.text(), outcome);
                    }
                    return Ok(match check {
                        Check::Forgiven(warning) => {
                            context.warn(warning);
                            Reply::Next
                        }
                        Check::Tolerated(error) => {
                            context.note_tolerated(error, case);
                            Reply::Next
                        }
                        Check::Right if !verdict.is_failure() => Reply::Next,
                        _ => Reply::Doubt,
                    });
                }
                let execution = execution(context, case, outcome.clone(), batch.fresh_bounds)?;
                if execution.verdict.is_failure() {
                    found = Some((
                        index,
                        Candidate {
                            case: case.clone(),
                            execution,
                        },
                    ));
                } else if timed_out == Some(index) {
                    // It was only slow, so the rest get longer.
                    let timeout = &mut context.state().timeout;
                    *timeout = (*timeout * 4).min(limit);
                    next = index + 1;
                } else {
                    return Ok(Reply::Next);
                }
                Ok(Reply::Stop)
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

fn requests(cases: &[Case]) -> Vec<Request<'_>> {
    cases
        .iter()
        .map(|case| Request::stdin(case.text()))
        .collect()
}

fn execution(
    context: &Context<'_>,
    case: &Case,
    outcome: Outcome,
    bounds: Bounds,
) -> Result<Execution> {
    context.note_fresh_run(case.text(), &outcome);
    let (verdict, check) = judge(context, case, &outcome, bounds, Mode::Fresh)?;
    if case.is_small() && !verdict.is_limit() {
        // Or a program that is slow on any input would seem to hang on each step of shrinking.
        let timeout = &mut context.state().timeout;
        *timeout = (*timeout).max((2 * outcome.cpu_time).min(context.options.limits.time));
    }
    let (mut reason, mut doubt) = (None, None);
    match check {
        Check::Wrong(why) => reason = why,
        Check::Suspect(why) => doubt = Some(why),
        Check::Tolerated(error) => context.note_tolerated(error, case),
        Check::Forgiven(warning) => context.warn(warning),
        Check::Failed(fault) if !case.input.is_guessed() => context.skip(*fault)?,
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
            *slowest = Some(Candidate { case, execution });
        }
    }
    Ok(execution)
}

/// The check is `Right` where the output was not looked at.
fn judge(
    context: &Context<'_>,
    case: &Case,
    outcome: &Outcome,
    bounds: Bounds,
    mode: Mode,
) -> Result<(Verdict, Check)> {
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
