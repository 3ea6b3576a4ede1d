//! What it takes to report a failure: a legal input, an answer that holds up, and the failure
//! again in fresh processes.

use std::slice;
use std::time::{Duration, Instant};

use super::context::Context;
use super::worker::{Execution, Worker};
use crate::error::Result;
use crate::executor::{Mode, Outcome};
use crate::findings::{Origin, Verdict, Warning};
use crate::problem::compare::same_words;
use crate::problem::{Case, CrossCheck, Provenance};

/// Runs that must agree for an output to count as stable, unless each of them is slow.
const STEADY_RUNS: usize = 3;
const SLOW_RUN: Duration = Duration::from_secs(1);
/// Runs in which a crash that comes and goes may show a second time.
const MAX_RUNS: usize = 10;

/// A case whose input and answer have been checked again, in fresh processes.
#[derive(Clone, Debug)]
pub(super) struct Checked {
    pub case: Case,
    /// `None` if the case has no answer.
    pub provenance: Option<Provenance>,
}

/// A confirmed failure.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub checked: Checked,
    pub execution: Execution,
    /// A run on the same input that went otherwise.
    pub other_outcome: Option<Outcome>,
}

impl Failure {
    pub(super) fn new(checked: Checked, execution: Execution) -> Self {
        Self {
            checked,
            execution,
            other_outcome: None,
        }
    }

    pub(super) fn case(&self) -> &Case {
        &self.checked.case
    }
}

/// How one case went.
pub(super) struct Judgement {
    /// The first run, unless a fast runner passed the case.
    pub execution: Option<Execution>,
    pub failure: Option<Failure>,
}

/// Runs a case once, and confirms it if it fails. With a `number`, which decides the audits, a small
/// case goes to the fast runner first. `None` if the case does not hold up.
///
/// `has_timed_out` says that a time limit has been confirmed on another case.
pub(super) fn judge_case(
    worker: &mut Worker<'_>,
    case: Case,
    number: Option<u64>,
    has_timed_out: bool,
) -> Result<Option<Judgement>> {
    let execution = match number.filter(|_| worker.has_fast_runner() && case.is_small()) {
        Some(number) => (worker
            .first_failure(slice::from_ref(&case), number, None)?
            .1)
            .map(|candidate| candidate.execution),
        None => Some(worker.execute(&case)?),
    };
    let mut failure = None;
    if let Some(first) = execution.as_ref().filter(|it| it.verdict.is_failure()) {
        let Some(checked) = cross_check(worker.context, case)? else {
            return Ok(None);
        };
        // Each takes seconds, and the machine has been ruled out as their cause.
        let is_known = first.verdict == Verdict::TimeLimit && has_timed_out;
        failure = match is_known {
            true => Some(Failure::new(checked, first.clone())),
            false => confirm(worker, checked, Some(first.clone()))?,
        };
        if failure.is_none() && first.verdict != Verdict::TimeLimit {
            worker.context.warn(Warning::FailedOnce(first.verdict));
        }
    }
    Ok(Some(Judgement { execution, failure }))
}

/// `None` if the case does not hold up.
pub(super) fn cross_check(context: &Context<'_>, mut case: Case) -> Result<Option<Checked>> {
    let problem = context.problem;
    if let Some(fault) = problem.validate(&mut case.input, Mode::Fresh)? {
        return match case.input.origin {
            Origin::Made => Ok(None),
            _ => context.skip(fault).map(|()| None),
        };
    }
    let provenance = match (&case.expected, &problem.oracle) {
        (None, _) => None,
        (Some(expected), Some(oracle)) => {
            match oracle.cross_check(problem, &case.input, expected)? {
                CrossCheck::Confirmed(provenance) => Some(provenance),
                CrossCheck::Refuted(fault) if !case.input.is_guessed() => {
                    return context.skip(*fault).map(|()| None);
                }
                CrossCheck::Refuted(_) | CrossCheck::Stale => return Ok(None),
            }
        }
        (Some(_), None) => Some(Provenance::official(&case.input)),
    };
    Ok(Some(Checked { case, provenance }))
}

/// `seen` is a run of the case in a fresh process, if there has been one.
pub(super) fn confirm(
    worker: &mut Worker<'_>,
    checked: Checked,
    seen: Option<Execution>,
) -> Result<Option<Failure>> {
    let is_noisy = worker.executor.is_noisy();
    let (limit, full) = (
        worker.context.options.limits.time,
        worker.context.options.full_timeout(),
    );
    let is_stopped_before =
        |run: &Execution, time| run.verdict == Verdict::TimeLimit && run.timeout < time;
    let mut runs = Vec::from_iter(seen.filter(|seen| !is_stopped_before(seen, limit)));
    // A run that was stopped at the limit itself is one sighting. The one to report gets all the time.
    if runs
        .first()
        .is_none_or(|seen| is_stopped_before(seen, full))
    {
        let run = worker.execute(&checked.case)?;
        if run.verdict != Verdict::TimeLimit {
            // It was only slow, and more runs would take as long to show the same.
            if !runs.is_empty() && !run.verdict.is_failure() {
                return Ok(None);
            }
            runs.clear();
        }
        runs.insert(0, run);
    }
    let mut is_slow = false;
    while is_noisy && needs_another(&runs, is_slow) {
        let (started, has_timed_out) = (Instant::now(), runs[0].verdict == Verdict::TimeLimit);
        let time = if has_timed_out { limit } else { full };
        runs.push(worker.execute_within(&checked.case, time)?);
        is_slow = started.elapsed() > SLOW_RUN;
    }
    let run = if is_noisy {
        run_to_report(&runs)
    } else {
        runs.iter().find(|run| run.verdict.is_failure())
    };
    Ok(run.map(|run| Failure {
        checked,
        execution: run.clone(),
        other_outcome: (runs.iter())
            .find(|other| went_otherwise(run, other))
            .map(|other| other.outcome.clone()),
    }))
}

fn needs_another(runs: &[Execution], is_slow: bool) -> bool {
    if runs.iter().any(|run| run.verdict.is_limit()) {
        return runs.len() < 2;
    }
    let min_runs = if is_slow { 2 } else { STEADY_RUNS };
    let undecided =
        run_to_report(runs).is_none() && runs.iter().any(|run| run.verdict.is_failure());
    runs.len() < min_runs || undecided && runs.len() < MAX_RUNS
}

/// A wrong output is the program's own doing, but the machine can cause a crash or a timeout, so
/// those must show twice.
fn run_to_report(runs: &[Execution]) -> Option<&Execution> {
    let seen_twice =
        |kind: fn(Verdict) -> bool| runs.iter().filter(|run| kind(run.verdict)).count() >= 2;
    runs.iter().find(|run| match run.verdict {
        Verdict::WrongAnswer => true,
        Verdict::TimeLimit => seen_twice(|verdict| verdict == Verdict::TimeLimit),
        verdict => verdict.is_failure() && seen_twice(Verdict::is_failure),
    })
}

fn went_otherwise(run: &Execution, other: &Execution) -> bool {
    let finished = !run.verdict.is_limit() && !other.verdict.is_limit();
    finished
        && (run.verdict != other.verdict || !same_words(&run.outcome.stdout, &other.outcome.stdout))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{MemoryLimit, NoneFound, RuntimeError, TimeLimit, WrongAnswer};

    fn verdict_of(verdicts: &[Verdict]) -> Option<Verdict> {
        let execution = |&verdict| Execution {
            verdict,
            outcome: crate::executor::End::Exited(0).into(),
            reason: None,
            doubt: None,
            timeout: Duration::ZERO,
        };
        run_to_report(&verdicts.iter().map(execution).collect::<Vec<_>>()).map(|run| run.verdict)
    }

    #[test]
    fn what_the_machine_can_cause_must_show_twice() {
        for verdict in [TimeLimit, MemoryLimit, RuntimeError] {
            assert_eq!(verdict_of(&[verdict, NoneFound]), None);
            assert_eq!(verdict_of(&[verdict, verdict]), Some(verdict));
        }
        assert_eq!(verdict_of(&[TimeLimit, MemoryLimit]), Some(MemoryLimit));
        assert_eq!(
            verdict_of(&[NoneFound, WrongAnswer, NoneFound]),
            Some(WrongAnswer)
        );
    }
}
