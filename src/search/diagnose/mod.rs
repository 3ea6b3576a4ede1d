//! Saying what went wrong. A wrong diagnosis is worse than none, so every claim is tested.

mod changes;
mod inputs;
mod mistakes;
mod numbers;
mod observe;
mod presentation;
mod probe;
mod runtime;

use super::confirm::Failure;
use super::growth;
use super::worker::Worker;
use crate::error::Result;
use crate::executor::{Change, End, Outcome, Speaker, Variant};
use crate::findings::{Diagnosis, Findings};
use probe::Probes;

/// `is_shrunk` says that no pass could make the input smaller.
pub(super) fn diagnose(
    worker: &mut Worker<'_>,
    failure: &Failure,
    is_shrunk: bool,
    findings: &mut Findings,
) -> Result<()> {
    let mut probes = Probes::take(worker, failure, is_shrunk)?;
    if failure.execution.outcome.is_deadlock() {
        let cause = changes::mended_by(worker, failure.case(), &probes, &[Change::FlushedOutput])?;
        findings.diagnoses.extend(cause);
        return Ok(());
    }
    let mut causes = Vec::from_iter(known_cause(worker, failure, &mut probes)?);
    let is_known = !causes.is_empty();
    let mut patterns = match is_known {
        true => Vec::new(),
        false => observe::patterns(&probes, worker.context.problem),
    };
    let first = causes.iter().chain(&patterns).next();
    if runtime::may_be_undefined(probes.finding(), first, is_known) {
        causes.extend(runtime::undefined(worker, Variant::Sanitized, &probes));
    }
    let is_unstable = matches!(causes[..], [Diagnosis::Unstable(_)]);
    if (causes.is_empty() || is_unstable) && !probes.finding().verdict.is_limit() {
        causes.splice(
            ..0,
            runtime::undefined(worker, Variant::FilledLocals, &probes),
        );
    }
    if causes.is_empty() {
        causes.extend(general_cause(worker, failure, &probes)?);
    }
    // Its advice, to check the format, is wrong once a cause is known.
    patterns.retain(|it| causes.is_empty() || !matches!(it, Diagnosis::AlwaysFails { .. }));
    findings.diagnoses = [causes, patterns].concat();
    Ok(())
}

fn known_cause(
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
    // In a dialogue, the outputs are the interactor's.
    let presented = || presentation::diagnose(probes).filter(|_| outcome.dialogue.is_none());
    match runtime::full_stack(outcome, probes).or_else(presented) {
        Some(diagnosis) => Ok(Some(diagnosis)),
        None => mistakes::diagnose(worker, probes),
    }
}

/// A cause that any problem can have.
fn general_cause(
    worker: &mut Worker<'_>,
    failure: &Failure,
    probes: &Probes,
) -> Result<Option<Diagnosis>> {
    let execution = &failure.execution;
    let mut cause = numbers::diagnose(probes, &worker.context.options.constants.numbers)
        .filter(|_| execution.outcome.dialogue.is_none());
    if cause.is_none() {
        cause = changes::diagnose(worker, failure.case(), probes)?;
    }
    if cause.is_none() {
        cause = inputs::diagnose(worker, probes)?;
    }
    if cause.is_none() {
        cause = growth::diagnose(worker, failure.case(), execution.verdict)?;
    }
    Ok(runtime::exception(execution).or(cause))
}

fn start_of_output(outcome: &Outcome) -> Option<String> {
    let output = match &outcome.dialogue {
        Some(dialogue) => {
            let own = dialogue
                .turns
                .iter()
                .filter(|turn| turn.from == Speaker::Solution);
            own.map(|turn| &*turn.text).collect()
        }
        None => String::from_utf8_lossy(&outcome.stdout),
    };
    let words: Vec<&str> = output.split_whitespace().take(20).collect();
    (outcome.end == End::Exited(0)).then(|| words.join(" ").chars().take(60).collect())
}
