//! Running a program on given inputs, without searching or shrinking.

use std::ops::ControlFlow;
use std::slice;
use std::time::Duration;

use super::confirm::convict;
use super::cost::Cost;
use super::worker::{SMALL_INPUT_BYTES, Worker};
use super::{Case, Task, Verdict};
use crate::error::Result;
use crate::run::{Program, RunnerKind};

/// Up to this nominal cost, fresh processes are cheaper than starting a fast runner.
const FRESH_TIME: Duration = Duration::from_millis(250);

/// How a program fared on one input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trial {
    /// `NoneFound` if it passed.
    pub verdict: Verdict,
    /// Zero where a resident runner passed the input.
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scrutiny {
    /// A failure is confirmed as in a hunt.
    Confirm,
    /// One run decides. For a program that is already convicted, and may fail on most inputs.
    Glance,
}

/// `None` for an input that is not legal. Ends after the first input that is stopped at a limit,
/// since each such takes seconds.
pub(crate) fn try_inputs(
    task: &dyn Task,
    program: &Program,
    inputs: &[String],
    fastest_runner: RunnerKind,
    scrutiny: Scrutiny,
) -> Result<Vec<Option<Trial>>> {
    let few = inputs.len()
        <= Cost::nominal(program.language(), RunnerKind::FreshProcess).runs_in(FRESH_TIME);
    let mut worker = Worker::new(
        task,
        program,
        if few {
            RunnerKind::FreshProcess
        } else {
            fastest_runner
        },
    )?;
    let mut trials = Vec::new();
    for input in inputs {
        let trial = worker
            .case(input.clone())?
            .map(|case| match scrutiny {
                Scrutiny::Confirm => trial(&mut worker, &case),
                Scrutiny::Glance => glance(&mut worker, &case),
            })
            .transpose()?;
        let ran_away = trial
            .as_ref()
            .is_some_and(|trial| trial.verdict.is_runaway());
        trials.push(trial);
        if ran_away {
            break;
        }
    }
    Ok(trials)
}

fn glance(worker: &mut Worker<'_>, case: &Case) -> Result<Trial> {
    let cases = slice::from_ref(case);
    let bounds = worker.allowance.bounds(worker.allowance.time, cases);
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

fn trial(worker: &mut Worker<'_>, case: &Case) -> Result<Trial> {
    let sighting = if worker.runner_kind() == RunnerKind::FreshProcess
        || case.input.len() > SMALL_INPUT_BYTES
    {
        worker.sight(case, worker.allowance.convicting_time())?
    } else if let Some((_, suspect)) = worker.first_failure(slice::from_ref(case), |_| false)? {
        suspect.sighting
    } else {
        return Ok(Trial::default());
    };
    let (cpu_time, peak_memory_bytes) = (
        sighting.outcome.cpu_time,
        sighting.outcome.peak_memory_bytes,
    );
    let conviction = if sighting.verdict.is_failure() {
        convict(worker, case, Some(sighting))?
    } else {
        None
    };
    let verdict = conviction.map_or(Verdict::NoneFound, |conviction| conviction.verdict);
    Ok(Trial {
        verdict,
        cpu_time,
        peak_memory_bytes,
    })
}
