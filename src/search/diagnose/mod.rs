//! Saying what went wrong. A wrong diagnosis is worse than none, so every claim is tested.

mod mistakes;
mod observe;
mod presentation;
mod probe;

use super::confirm::Failure;
use super::worker::Worker;
use crate::error::Result;
use crate::executor::{End, LimitCause, Outcome, Request};
use crate::findings::{Diagnosis, Findings, Verdict};
use probe::Probes;

pub(super) fn diagnose(
    worker: &mut Worker<'_>,
    failure: &Failure,
    findings: &mut Findings,
) -> Result<()> {
    let mut probes = Probes::take(worker, failure)?;
    let mut diagnoses = match cause(worker, failure, &mut probes)? {
        Some(cause) => vec![cause],
        None => observe::patterns(&probes, worker.context.problem),
    };
    let hints_at_memory = match failure.execution.verdict {
        Verdict::RuntimeError => true,
        Verdict::WrongAnswer => matches!(
            diagnoses.first(),
            Some(Diagnosis::Unstable(_) | Diagnosis::OnlyLarge { .. })
        ),
        _ => false,
    };
    if hints_at_memory
        && let Some(report) = worker
            .executor
            .run_sanitized(Request::stdin(failure.case().text()))
    {
        let causes = diagnoses
            .iter()
            .take_while(|diagnosis| !diagnosis.is_observation())
            .count();
        diagnoses.insert(causes, Diagnosis::Sanitizer(report));
    }
    findings.diagnoses = diagnoses;
    Ok(())
}

fn cause(
    worker: &mut Worker<'_>,
    failure: &Failure,
    probes: &mut Probes,
) -> Result<Option<Diagnosis>> {
    let outcome = &failure.execution.outcome;
    if let Some(other) = &failure.other_outcome {
        return Ok(Some(Diagnosis::Unstable(
            [outcome, other].map(start_of_output),
        )));
    }
    if outcome.limit_cause == Some(LimitCause::Stack) {
        return Ok(Some(Diagnosis::EndlessRecursion));
    }
    match presentation::diagnose(probes) {
        Some(diagnosis) => Ok(Some(diagnosis)),
        None => mistakes::diagnose(worker, probes),
    }
}

fn start_of_output(outcome: &Outcome) -> Option<String> {
    let output = String::from_utf8_lossy(&outcome.stdout);
    let words: Vec<&str> = output.split_whitespace().take(20).collect();
    (outcome.end == End::Exited(0)).then(|| words.join(" ").chars().take(60).collect())
}
