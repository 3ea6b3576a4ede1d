//! The whole way from a program to its findings: explore, shrink, confirm, diagnose.

use std::time::Instant;

use super::confirm::{Conviction, convict};
use super::diagnose::diagnose;
use super::explore::Exploration;
use super::findings::Tried;
use super::rules::CONVICTING_ALLOWANCES;
use super::shrink::{Shrinking, Shrunk};
use super::worker::{Suspect, Worker};
use super::{Findings, Observer, Options, Progress, SCHEMA, Task, Verdict};
use crate::error::{Error, Result};
use crate::run::Program;

/// Leaves `file`, and the time of the ordinary build, to the caller.
pub(crate) fn hunt(
    task: &dyn Task,
    program: &Program,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let (lead, mut findings) = prepare(task, program, options)?;
    let mut exploration = Exploration::new(lead, program, options, progress);
    while let Some(suspect) = exploration.next_suspect()? {
        let shrinking = Shrinking {
            options,
            progress,
            may_generate: true,
        };
        if pursue(&mut exploration.lead, suspect, shrinking, &mut findings)? {
            break;
        }
    }
    findings.seconds = exploration.started.elapsed().as_secs_f64();
    conclude(
        &mut findings,
        exploration.tried,
        &exploration.workers().collect::<Vec<_>>(),
    );
    if findings.cases == 0 {
        return Err(Error::Usage(tr!(
            "there was no input to try: the problem has no usable sample, test case or generator",
            "시도할 입력이 없습니다. 이 문제에는 쓸 수 있는 예제, 테스트 케이스, 생성기가 없습니다"
        )));
    }
    Ok(findings)
}

/// As [`hunt`], but starts from the first of `inputs` that fails, and searches no further.
pub(crate) fn shrink_from(
    task: &dyn Task,
    program: &Program,
    inputs: Vec<String>,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let (mut worker, mut findings) = prepare(task, program, options)?;
    let started = Instant::now();
    let mut tried = Tried::default();
    for input in inputs {
        let case = worker.case(input)?.ok_or_else(|| {
            Error::Usage(tr!(
                "the input is not legal: the validator rejects it, or the brute force fails on it",
                "올바른 입력이 아닙니다. 검증기가 거부했거나 브루트 포스가 실패했습니다"
            ))
        })?;
        tried.stored += 1;
        let Some(suspect) = worker.measure(&case)? else {
            continue;
        };
        if pursue(
            &mut worker,
            suspect,
            Shrinking {
                options,
                progress,
                may_generate: false,
            },
            &mut findings,
        )? {
            break;
        }
    }
    findings.seconds = started.elapsed().as_secs_f64();
    conclude(&mut findings, tried, &[&worker]);
    Ok(findings)
}

fn prepare<'a>(
    task: &'a dyn Task,
    program: &Program,
    options: &Options,
) -> Result<(Worker<'a>, Findings)> {
    // Making a fast runner links or compiles, so it counts as building.
    let started = Instant::now();
    let worker = Worker::new(task, program, options.fastest_runner)?;
    let findings = Findings {
        schema: SCHEMA,
        problem: Some(task.name().to_owned()),
        seed: options.seed,
        build_seconds: started.elapsed().as_secs_f64(),
        warnings: program.warnings().to_vec(),
        language: program.language(),
        ..Findings::default()
    };
    Ok((worker, findings))
}

/// Whether the suspect led to a conviction, which is then in `findings`.
fn pursue(
    worker: &mut Worker<'_>,
    suspect: Suspect,
    shrinking: Shrinking<'_>,
    findings: &mut Findings,
) -> Result<bool> {
    if worker.examiner.vouch(&suspect.case)?.is_none() {
        return Ok(false);
    }
    let Shrunk {
        conviction,
        origin,
        cut_short,
    } = shrinking.run(worker, &suspect)?;
    let conviction = match conviction {
        Some(conviction) => conviction,
        None => {
            (shrinking.progress)(Progress::Confirming);
            let Some(conviction) = convict(worker, &suspect.case, Some(suspect.sighting.clone()))?
            else {
                warn_of_lone_failure(&suspect, findings);
                return Ok(false);
            };
            conviction
        }
    };
    if cut_short {
        findings.warnings.push(tr!(
            "shrinking reached the bound on its effort; a smaller failing input may exist",
            "축소가 작업량 한도에 닿아 멈췄습니다. 더 작은 반례가 있을 수 있습니다"
        ));
    }
    if !worker.task.validates() && origin != conviction.case.input {
        findings.warnings.push(tr!(
            "no validator vouches for the shrunk input; only the one that it was shrunk from is known to be legal",
            "검증기가 없어 축소된 입력이 올바른지는 보장되지 않습니다. 올바름이 보장되는 것은 축소 전의 입력뿐입니다"
        ));
        findings.generated_input = Some(origin);
    }
    (shrinking.progress)(Progress::Diagnosing);
    findings.diagnosis = diagnose(worker, &conviction, shrinking.options.seed)?;
    findings.detail = conviction.detail(worker.allowance);
    let Conviction {
        case,
        verdict,
        outcome,
        oracle,
        ..
    } = conviction;
    findings.verdict = verdict;
    findings.input = Some(case.input);
    findings.expected = Some(case.expected);
    findings.actual = Some(String::from_utf8_lossy(&outcome.stdout).into_owned());
    findings.oracle = Some(oracle);
    Ok(true)
}

fn warn_of_lone_failure(suspect: &Suspect, findings: &mut Findings) {
    // A run that was only slow gets its warning from the peaks.
    if suspect.sighting.verdict == Verdict::TimeLimit {
        return;
    }
    let verdict = suspect.sighting.verdict.id();
    let warning = tr!(
        "one run ended in {verdict}, but further runs on the same input did not",
        "한 번은 {verdict}(으)로 끝났지만, 같은 입력으로 다시 실행하니 그렇지 않았습니다"
    );
    if !findings.warnings.contains(&warning) {
        findings.warnings.push(warning);
    }
}

fn conclude(findings: &mut Findings, tried: Tried, workers: &[&Worker<'_>]) {
    findings.tried = tried;
    findings.cases = tried.total();
    findings.runner = workers.iter().map(|worker| worker.runner_kind()).min();
    findings.peak_memory_bytes = workers
        .iter()
        .map(|worker| worker.peaks.memory_bytes)
        .max()
        .filter(|&bytes| bytes > 0);
    let slowest = workers.iter().max_by_key(|worker| worker.peaks.cpu_time);
    let Some(Worker {
        peaks, allowance, ..
    }) = slowest.filter(|worker| !worker.peaks.cpu_time.is_zero())
    else {
        return;
    };
    let (took, allowed) = (peaks.cpu_time.as_secs_f64(), allowance.time.as_secs_f64());
    findings.peak_cpu_seconds = Some(took);
    if let Some(shape) = peaks
        .slow_on
        .as_ref()
        .filter(|_| !findings.verdict.is_runaway())
    {
        findings.warnings.push(tr!(
            "it took {took:.1} s on an input of {shape}, over the {allowed} s allowed; the judge may call that too slow (banrye does from {CONVICTING_ALLOWANCES} times the allowance)",
            "입력({shape})에서 {took:.1}초가 걸려 허용 시간 {allowed}초를 넘었습니다. 채점에서는 시간 초과일 수 있습니다(banrye는 {CONVICTING_ALLOWANCES}배부터 시간 초과로 판정합니다)"
        ));
    }
}
