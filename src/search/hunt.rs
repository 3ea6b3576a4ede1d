//! The whole way from a solution to its findings: explore, shrink, confirm, diagnose.

use std::time::Instant;

use super::cases::Prepared;
use super::confirm::{Failure, confirm, cross_check};
use super::context::Context;
use super::diagnose::diagnose;
use super::explore::Exploration;
use super::shrink::{self, Shrunk, Start};
use super::worker::{Candidate, Worker};
use super::{Observer, Options, Progress, summary};
use crate::error::{Error, Result};
use crate::executor::Executor;
use crate::findings::{Findings, StopReason, Verdict, Warning};
use crate::problem::{Case, Problem, Timeout};

/// A legal input of up to this many numbers or characters is easily read, and leads the report in
/// place of a smaller one that may be illegal.
const READABLE_ELEMENTS: usize = 20;

/// Leaves `file`, `language` and `build_seconds` to the caller.
pub(crate) fn hunt(
    problem: &Problem,
    executor: &mut dyn Executor,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let started = Instant::now();
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let mut findings = Findings::default();
    let mut exploration = Exploration::new(&context)?;
    while let Some(candidate) = exploration.next_candidate(&mut worker)? {
        if follow(&mut worker, candidate, Start::Anywhere, &mut findings)? {
            break;
        }
    }
    let facts = &mut findings.facts;
    facts.tried = exploration.tried;
    facts.runner = exploration
        .runners()
        .chain([worker.executor.runner()])
        .min();
    facts.stopped = Some(exploration.stop_reason(facts.verdict.is_failure()));
    summary::conclude(&context, started, &mut findings);
    summary::judge_the_search(&context, &mut findings)?;
    Ok(findings)
}

/// As [`hunt`], but starts from the first of `inputs` that fails, and searches no further.
pub(crate) fn shrink_from(
    problem: &Problem,
    executor: &mut dyn Executor,
    inputs: Vec<String>,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let started = Instant::now();
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let mut findings = Findings::default();
    findings.facts.stopped = Some(StopReason::Exhausted);
    for input in inputs {
        let case = given_case(&context, input)?;
        findings.facts.tried.stored += 1;
        context.note_tried(std::slice::from_ref(&case));
        if let Some(candidate) = worker.try_fresh(&case)?
            && follow(&mut worker, candidate, Start::Here, &mut findings)?
        {
            findings.facts.stopped = Some(StopReason::Failure);
            break;
        }
    }
    findings.facts.runner = Some(worker.executor.runner());
    summary::conclude(&context, started, &mut findings);
    Ok(findings)
}

/// The smallest input found on which the executor fails with `verdict`, as it must on `input`.
/// Nothing is confirmed.
pub(crate) fn minimize(
    problem: &Problem,
    executor: &mut dyn Executor,
    input: &str,
    verdict: Verdict,
) -> Result<String> {
    let options = Options::new(problem, 0);
    let context = Context::new(problem, &options, &|_| {});
    let case = Case {
        input: problem.made(input.to_owned()),
        expected: None,
    };
    let best = shrink::unconfirmed(
        &mut Worker {
            context: &context,
            executor,
        },
        case,
        verdict,
    )?;
    Ok(best.input.text)
}

fn given_case(context: &Context<'_>, input: String) -> Result<Case> {
    match context
        .prepare([context.problem.given(input)], Timeout::Long)?
        .pop()
    {
        Some(Prepared::Ready(case)) => Ok(case),
        Some(Prepared::Fault(fault)) => Err(fault.into()),
        Some(Prepared::Dropped) | None => Err(Error::Usage(tr!(
            "the input is not legal",
            "올바른 입력이 아닙니다"
        ))),
    }
}

/// Whether the candidate led to a confirmed failure, which is then in `findings`.
fn follow(
    worker: &mut Worker<'_>,
    candidate: Candidate,
    start: Start,
    findings: &mut Findings,
) -> Result<bool> {
    let context = worker.context;
    let Candidate { case, execution } = candidate;
    let (verdict, origin) = (execution.verdict, case.input.origin.clone());
    if context.options.legal_only && case.input.is_guessed() {
        context.warn(Warning::GuessedFailure(verdict));
        return Ok(false);
    }
    let Some(checked) = cross_check(context, case)? else {
        return Ok(false);
    };
    let Some(shrunk) = shrink::shrink(worker, checked, execution, start)? else {
        // A run that was only slow gets its warning from the peaks.
        if verdict != Verdict::TimeLimit {
            context.warn(Warning::FailedOnce(verdict));
        }
        return Ok(false);
    };
    let is_shrunk = shrunk.is_finished;
    let Some(failure) = choose_lead(worker, shrunk, start, findings)? else {
        return Ok(false);
    };
    if context.options.diagnoses && !context.is_interrupted() {
        (context.progress)(Progress::Diagnosing);
        diagnose(worker, &failure, is_shrunk, findings)?;
    }
    summary::record_failure(context, failure, origin, findings);
    Ok(true)
}

/// The failure to report. The other one, if the smallest may be illegal, is noted beside it.
fn choose_lead(
    worker: &mut Worker<'_>,
    shrunk: Shrunk,
    start: Start,
    findings: &mut Findings,
) -> Result<Option<Failure>> {
    let context = worker.context;
    let Shrunk {
        failure,
        from,
        is_finished,
        is_smallest,
    } = shrunk;
    let is_guessed = failure.case().input.is_guessed();
    if is_guessed && !from.case.input.is_guessed() {
        let is_readable =
            context.problem.layout.size(from.case.text()).elements <= READABLE_ELEMENTS;
        let legal_input = from.case.text().to_owned();
        // Who asks for an input to be shrunk has that input already.
        if context.options.legal_only || is_readable && start == Start::Anywhere {
            let legal = confirm(worker, from, None)?;
            findings.facts.guessed_input =
                legal.is_some().then(|| failure.case().text().to_owned());
            return Ok(legal);
        }
        findings.facts.generated_input = Some(legal_input);
    }
    if is_guessed {
        context.warn(Warning::GuessedInput);
    }
    if !is_finished {
        let interrupted = context.is_interrupted();
        context.warn(if interrupted {
            Warning::Interrupted
        } else {
            Warning::ShrinkingUnfinished
        });
    }
    findings.facts.smallest = is_smallest;
    Ok(Some(failure))
}
