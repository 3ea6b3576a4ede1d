//! Running a solution on given inputs, without searching or shrinking.

use std::ops::ControlFlow;
use std::slice;
use std::time::Duration;

use super::Options;
use super::confirm::{Judgement, judge_case};
use super::context::Context;
use super::worker::Worker;
use crate::error::Result;
use crate::executor::{Executor, RunnerKind};
use crate::findings::Verdict;
use crate::problem::{Case, Problem, Timeout};

/// Up to this nominal cost, fresh processes are cheaper than starting a fast runner.
const FRESH_TIME: Duration = Duration::from_millis(250);

/// How a solution fared on one input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trial {
    /// `NoneFound` if it passed.
    pub verdict: Verdict,
    /// Zero where a resident runner passed the input.
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

/// How many runs decide a trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runs {
    /// A failure is confirmed as in a hunt.
    Confirmed,
    /// For a solution that has already failed, and may fail on most inputs.
    One,
}

/// `None` for an input that is not usable. Ends after the first input that is stopped at a limit,
/// since each such takes seconds.
pub(crate) fn try_inputs(
    problem: &Problem,
    executor: &mut dyn Executor,
    options: &Options,
    inputs: &[String],
    runs: Runs,
) -> Result<Vec<Option<Trial>>> {
    if inputs.len() <= executor.cost(RunnerKind::FreshProcess).runs_in(FRESH_TIME) {
        executor.step_down_to(RunnerKind::FreshProcess);
    }
    let context = Context::new(problem, options, &|_| {});
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let mut trials = Vec::new();
    for (number, input) in (0..).zip(inputs) {
        let case = context
            .usable([problem.given(input.clone())], Timeout::Long)?
            .pop();
        let trial = case.map(|case| match runs {
            Runs::Confirmed => confirmed(&mut worker, case, number),
            Runs::One => once(&mut worker, &case),
        });
        let trial = trial.transpose()?;
        let met_a_limit = trial.as_ref().is_some_and(|trial| trial.verdict.is_limit());
        trials.push(trial);
        if met_a_limit {
            break;
        }
    }
    Ok(trials)
}

fn once(worker: &mut Worker<'_>, case: &Case) -> Result<Trial> {
    let cases = slice::from_ref(case);
    let bounds = worker.bounds(worker.context.options.limits.time, cases);
    let mut trial = Trial::default();
    worker.screen(cases, bounds, |_, verdict, outcome| {
        trial = Trial {
            verdict,
            cpu_time: outcome.cpu_time,
            peak_memory_bytes: outcome.peak_memory_bytes,
        };
        ControlFlow::Continue(())
    })?;
    Ok(trial)
}

fn confirmed(worker: &mut Worker<'_>, case: Case, number: u64) -> Result<Trial> {
    let Some(Judgement {
        execution: Some(execution),
        failure,
    }) = judge_case(worker, case, Some(number), false)?
    else {
        return Ok(Trial::default());
    };
    Ok(Trial {
        verdict: failure.map_or(Verdict::NoneFound, |it| it.execution.verdict),
        cpu_time: execution.outcome.cpu_time,
        peak_memory_bytes: execution.outcome.peak_memory_bytes,
    })
}
