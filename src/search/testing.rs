//! Running a solution on a problem's tests, and on nothing else.

use super::confirm::{Judgement, judge_case};
use super::context::Context;
use super::outcome::{self, Finding};
use super::worker::Worker;
use super::{Observer, Options, Progress, faster_runtime, summary};
use crate::error::{Error, Result};
use crate::executor::{Executor, RunnerKind};
use crate::findings::{Findings, Origin, StopReason, TestRun, Verdict};
use crate::problem::{Input, LimitBasis, Problem};

/// Reports the failure that `is_enough`, which ends the run, or else the first that is
/// proved, or else the first suspect.
pub(crate) fn run_tests(
    problem: &Problem,
    executor: &mut dyn Executor,
    options: &Options,
    is_enough: &dyn Fn(&TestRun) -> bool,
    progress: Observer<'_>,
) -> Result<Findings> {
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let (mut findings, mut reported) = (Findings::default(), None::<Finding>);
    findings.facts.stopped = Some(StopReason::Exhausted);
    let mut has_timed_out = false;
    for (number, input) in (1..).zip(problem.tests()) {
        if context.is_interrupted() {
            findings.facts.stopped = Some(StopReason::Interrupted);
            break;
        }

        let Some((run, finding)) = run_one(&mut worker, input?, number, has_timed_out)? else {
            continue;
        };
        has_timed_out |= run.verdict == Verdict::TimeLimit;
        let is_last = run.verdict.is_failure() && is_enough(&run);
        let is_better = |old: &Finding| !old.is_proved() && run.verdict.is_failure();
        if is_last || reported.as_ref().is_none_or(is_better) {
            reported = finding;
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
    if findings.facts.tests.is_empty() && !context.is_interrupted() {
        return Err(no_tests());
    }
    if reported.is_none() {
        reported = outcome::narrow_pass(&mut worker)?;
        if let Some(Origin::Test { name, .. }) = reported.as_ref().map(|it| &it.origin) {
            let is_stated = problem.limits.time != LimitBasis::Default;
            let is_late =
                |run: &TestRun| is_stated && run.cpu_seconds > options.limits.time.as_secs_f64();
            let runs = findings.facts.tests.iter_mut();
            (runs.filter(|run| run.name == *name || is_late(run)))
                .for_each(|run| run.verdict = Verdict::Undecided);
        }
    }
    findings.facts.runner = Some(RunnerKind::FreshProcess);
    faster_runtime::yield_unless_proved(&worker, reported.as_ref())?;
    summary::conclude(&context, reported, &mut findings)?;
    Ok(findings)
}

/// `None` for a test that is not usable, which has earned a warning.
fn run_one(
    worker: &mut Worker<'_>,
    input: Input,
    number: usize,
    has_timed_out: bool,
) -> Result<Option<(TestRun, Option<Finding>)>> {
    let context = worker.context;
    let name = match &input.origin {
        Origin::Test { name, .. } | Origin::Stored(Some(name)) => name.clone(),
        _ => number.to_string(),
    };
    let Some(case) = context.stored_case(input)? else {
        return Ok(None);
    };
    let (checked, tried) = (context.problem.can_check(&case), case.clone());
    let Some(Judgement {
        execution: Some(execution),
        failure,
    }) = judge_case(worker, case, None, has_timed_out)?
    else {
        return Ok(None);
    };
    context.note_tried(&[tried]);
    let finding = failure.map(|failure| Finding::new(context, failure));
    let run = TestRun {
        name,
        verdict: match &finding {
            Some(finding) if finding.is_proved() => finding.failure.execution.verdict,
            Some(_) => Verdict::Undecided,
            None => Verdict::NoneFound,
        },
        checked,
        cpu_seconds: execution.outcome.cpu_time.as_secs_f64(),
        memory_bytes: execution.outcome.peak_memory_bytes,
    };
    Ok(Some((run, finding)))
}

pub(crate) fn no_tests() -> Error {
    Error::Usage(tr!(
        "there is no test to run. Save each input as test/NAME.in beside the file, with its answer in test/NAME.out, or give --samples or --problem. `banrye collection clone` gets the tests of Baekjoon's problems",
        "실행할 테스트가 없습니다. 풀이 옆에 입력을 test/이름.in으로, 정답을 test/이름.out으로 저장하거나 --samples나 --problem을 주세요. 백준 문제의 테스트는 `banrye collection clone`으로 받을 수 있습니다"
    ))
}
