//! Running a program on given inputs, without searching or shrinking.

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
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// `NoneFound` if it passed. A failure is confirmed as in a hunt.
    pub verdict: Verdict,
    /// Zero where a resident runner passed the input.
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

/// `None` for an input that is not legal. Ends after the first input that is stopped at a limit,
/// since each such takes seconds.
pub(crate) fn try_inputs(
    task: &dyn Task,
    program: &Program,
    inputs: &[String],
    fastest_runner: RunnerKind,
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
            .map(|case| trial(&mut worker, &case))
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

fn trial(worker: &mut Worker<'_>, case: &Case) -> Result<Trial> {
    let sighting = if worker.runner_kind() == RunnerKind::FreshProcess
        || case.input.len() > SMALL_INPUT_BYTES
    {
        worker.sight(case, worker.allowance.convicting_time())?
    } else if let Some((_, suspect)) = worker.first_failure(slice::from_ref(case), |_| false)? {
        suspect.sighting
    } else {
        return Ok(Trial {
            verdict: Verdict::NoneFound,
            cpu_time: Duration::ZERO,
            peak_memory_bytes: 0,
        });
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
