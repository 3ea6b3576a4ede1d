//! Running a solution on a problem's tests, and on nothing else.

use std::time::Instant;

use super::cases::Prepared;
use super::confirm::{Failure, confirm, cross_check};
use super::context::Context;
use super::worker::Worker;
use super::{Observer, Options, Progress, summary};
use crate::error::{Error, Result};
use crate::executor::{Executor, RunnerKind};
use crate::findings::{Findings, Origin, StopReason, TestRun, Verdict, Warning};
use crate::problem::{Input, Problem, Timeout};

/// Reports the failure whose verdict `is_enough`, which ends the run, or else the first.
pub(crate) fn run_tests(
    problem: &Problem,
    executor: &mut dyn Executor,
    options: &Options,
    is_enough: &dyn Fn(Verdict) -> bool,
    progress: Observer<'_>,
) -> Result<Findings> {
    let started = Instant::now();
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let (mut findings, mut reported) = (Findings::default(), None);
    findings.facts.stopped = Some(StopReason::Exhausted);
    for (number, input) in (1..).zip(problem.tests()) {
        let Some((run, failure)) = run_one(&mut worker, input?, number)? else {
            continue;
        };
        let is_last = run.verdict.is_failure() && is_enough(run.verdict);
        if reported.is_none() || is_last {
            reported = failure;
        }
        findings.facts.tests.push(run);
        findings.facts.tried.stored += 1;
        progress(Progress::Searching {
            cases: findings.facts.tried.stored,
        });
        if is_last {
            findings.facts.stopped = Some(StopReason::Failure);
            break;
        }
    }
    if findings.facts.tests.is_empty() {
        return Err(no_tests());
    }
    if let Some(failure) = reported {
        let origin = failure.case().input.origin.clone();
        summary::record_failure(&context, failure, origin, &mut findings);
    }
    findings.facts.runner = Some(RunnerKind::FreshProcess);
    summary::conclude(&context, started, &mut findings);
    Ok(findings)
}

/// `None` for a test that is not usable, which has earned a warning.
fn run_one(
    worker: &mut Worker<'_>,
    input: Input,
    number: usize,
) -> Result<Option<(TestRun, Option<Failure>)>> {
    let context = worker.context;
    let name = match &input.origin {
        Origin::Test { name, .. } | Origin::Stored(Some(name)) => name.clone(),
        _ => number.to_string(),
    };
    let case = match context.prepare([input], Timeout::Long)?.pop() {
        Some(Prepared::Ready(case)) => case,
        Some(Prepared::Fault(fault)) => return context.skip(*fault).map(|()| None),
        Some(Prepared::Dropped) | None => return Ok(None),
    };
    context.note_tried(std::slice::from_ref(&case));
    let execution = worker.execute(&case)?;
    let mut run = TestRun {
        name,
        verdict: Verdict::NoneFound,
        checked: context.problem.can_check(&case),
        cpu_seconds: execution.outcome.cpu_time.as_secs_f64(),
        memory_bytes: execution.outcome.peak_memory_bytes,
    };
    let first_verdict = execution.verdict;
    if !first_verdict.is_failure() {
        return Ok(Some((run, None)));
    }
    let Some(checked) = cross_check(context, case)? else {
        return Ok(None);
    };
    let failure = confirm(worker, checked, Some(execution))?;
    match &failure {
        Some(failure) => run.verdict = failure.execution.verdict,
        None => context.warn(Warning::FailedOnce(first_verdict)),
    }
    Ok(Some((run, failure)))
}

pub(crate) fn no_tests() -> Error {
    Error::Usage(tr!(
        "there is no test to run. Save each input as test/NAME.in beside the file, with its answer in test/NAME.out, or give --samples or --problem. `banrye collection clone` gets the tests of Baekjoon's problems",
        "실행할 테스트가 없습니다. 풀이 옆에 입력을 test/이름.in으로, 정답을 test/이름.out으로 저장하거나 --samples나 --problem을 주세요. 백준 문제의 테스트는 `banrye collection clone`으로 받을 수 있습니다"
    ))
}
