//! Writing down what a hunt found, and how much it has shown where it found nothing.

use super::confirm::Failure;
use super::context::Context;
use super::growth::Growth;
use super::outcome::{self, Finding};
use super::worker::Execution;
use crate::error::{Error, Result};
use crate::executor::{End, EndCause};
use crate::findings::{
    Comparison, Detail, Doubt, Findings, Origin, StopReason, Verdict, Warning, excerpt,
};
use crate::problem::compare::{first_wrong_word, same_words};
use crate::problem::{LimitBasis, Stage};

/// Fewer distinct inputs than this make a thin search.
const THIN_CASES: u64 = 200;
/// How much of standard error a finding keeps. `report` picks the lines to show.
const STDERR_BYTES: usize = 16 << 10;

/// Returns what [`outcome::decide`] needs.
fn record(
    context: &Context<'_>,
    finding: Finding,
    findings: &mut Findings,
) -> (Verdict, Vec<Doubt>) {
    let Finding {
        failure,
        doubts,
        origin,
    } = finding;
    let Failure {
        checked, execution, ..
    } = failure;
    // An interactor's answer file is no output.
    let has_outputs = context.problem.checker.comparison() != Comparison::Interactor;
    let expected = checked.case.expected.as_deref().filter(|_| has_outputs);
    let actual = &execution.outcome.stdout;
    // Bytes that are not UTF-8 are written out where they are all that differs.
    let look_alike = expected.is_some_and(|expected| {
        !same_words(expected, actual)
            && same_words(
                &*String::from_utf8_lossy(expected),
                &*String::from_utf8_lossy(actual),
            )
    });
    let text = |bytes: &[u8]| {
        if look_alike {
            escape_invalid(bytes)
        } else {
            String::from_utf8_lossy(bytes).into_owned()
        }
    };
    // A run near the limit came to its end.
    if !matches!(doubts.first(), Some(Doubt::NearLimit { .. })) {
        findings.details = details(context, &execution);
    }
    let shape = checked
        .case
        .input
        .shape
        .clone()
        .filter(|_| execution.verdict.is_limit());
    findings.details.extend(shape.map(Detail::Shape));
    if let Origin::Test { name, is_sample } = origin
        && doubts.is_empty()
    {
        findings
            .details
            .push(Detail::FailedTest { name, is_sample });
    }
    let facts = &mut findings.facts;

    facts.transcript = execution
        .outcome
        .dialogue
        .as_ref()
        .map(|it| it.turns.clone());
    facts.actual = has_outputs.then(|| text(actual));
    facts.expected = expected.map(text);
    facts.first_wrong_word = expected
        .filter(|_| execution.verdict == Verdict::WrongAnswer)
        .and_then(|expected| {
            first_wrong_word(context.problem, &checked.case.input, expected, actual)
        });
    facts.legality = Some(checked.case.input.legality);
    facts.input = Some(checked.case.input.text);
    if let Some(provenance) = checked.provenance.filter(|_| has_outputs) {
        if provenance.is_lone && execution.verdict == Verdict::WrongAnswer {
            context.warn(Warning::LoneOracle(provenance.files.concat()));
        }
        (facts.oracle, facts.oracle_files) = (Some(provenance.kind), provenance.files);
    }
    (execution.verdict, doubts)
}

fn escape_invalid(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

fn details(context: &Context<'_>, execution: &Execution) -> Vec<Detail> {
    let (stated, limits) = (context.problem.limits, context.options.limits);
    let stderr = &execution.outcome.stderr;
    let stderr = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(STDERR_BYTES)..]);
    let stderr = Some(stderr.into_owned()).filter(|stderr| !stderr.trim().is_empty());
    let is_interactors = execution
        .outcome
        .ruling()
        .is_some_and(|it| it.end != End::Exited(0));
    let details = match (execution.verdict, execution.outcome.end) {
        _ if execution.outcome.is_deadlock() => [Some(Detail::Deadlock), None, None],
        (Verdict::TimeLimit, _) => [
            Some(Detail::TimeLimit {
                limit_seconds: limits.time.as_secs_f64(),
                waited_seconds: execution.timeout.as_secs_f64(),
            }),
            (context.state().growth.as_ref())
                .filter(|_| execution.timeout < context.options.full_timeout())
                .and_then(Growth::projected)
                .map(|time| Detail::Projected {
                    seconds: time.as_secs_f64(),
                }),
            (stated.time == LimitBasis::Default).then_some(Detail::DefaultTimeLimit),
        ],
        (Verdict::MemoryLimit, _) => [
            Some(Detail::MemoryLimit {
                bytes: limits.memory_bytes,
            }),
            (stated.memory == LimitBasis::Default).then_some(Detail::DefaultMemoryLimit),
            stderr.map(Detail::Trace),
        ],
        (Verdict::OutputLimit, _) if execution.outcome.end_cause == Some(EndCause::DiskQuota) => {
            [Some(Detail::DiskQuota), None, None]
        }
        (Verdict::OutputLimit, _) => [Some(Detail::OutputLimit), None, None],
        (Verdict::RuntimeError, End::Signaled(signal)) => [
            Some(Detail::Signal(signal)),
            stderr.map(Detail::Trace),
            None,
        ],
        (Verdict::RuntimeError, End::Exited(status)) => [
            Some(Detail::ExitStatus(status)),
            stderr.map(Detail::Trace),
            None,
        ],
        _ => [
            execution.reason.clone().map(if is_interactors {
                Detail::Interactor
            } else {
                Detail::Checker
            }),
            stderr.map(Detail::Stderr),
            None,
        ],
    };
    details.into_iter().flatten().collect()
}

/// Writes down the finding, the outcome and the figures of the search.
pub(super) fn conclude(
    context: &Context<'_>,
    finding: Option<Finding>,
    findings: &mut Findings,
) -> Result<()> {
    if let Some(Finding { failure, .. }) = &finding
        && failure.execution.outcome.end_cause == Some(EndCause::MisfitInput)
    {
        let input = excerpt(failure.case().text());
        return Err(Error::Usage(tr!(
            "this input does not fit the function's parameters. It needs one JSON value on a line for each of them, within that parameter's type:\n{input}\nThe solution is run as a function because it reads no input. If the problem gives its input on standard input, that is the mistake.",
            "이 입력은 함수의 매개변수와 맞지 않습니다. 매개변수마다 그 타입에 맞는 JSON 값이 한 줄에 하나씩 있어야 합니다:\n{input}\n이 풀이는 입력을 읽지 않으므로 함수로 실행됩니다. 표준 입력으로 입력을 주는 문제라면 그것이 틀린 이유입니다."
        )));
    }
    let found = finding.map(|finding| record(context, finding, findings));
    outcome::decide(context, found, findings);
    let (problem, state) = (context.problem, &mut *context.state());
    let (facts, peaks) = (&mut findings.facts, &state.peaks);
    facts.problem = Some(problem.label.name.clone());
    facts.seed = context.options.seed;
    facts.seconds = context.started.elapsed().as_secs_f64();
    facts.cases = facts.tried.total();
    facts.distinct_cases = state
        .distinct_cases()
        .map(|distinct| distinct.min(facts.cases));
    facts.comparison = Some(problem.checker.comparison());
    facts.draft.clone_from(&problem.draft);
    facts.statement.clone_from(&problem.statement);
    facts.peak_memory_bytes = Some(peaks.memory_bytes).filter(|&bytes| bytes > 0);
    facts.peak_cpu_seconds = Some(peaks.cpu_time.as_secs_f64()).filter(|&seconds| seconds > 0.0);
    let limit = context.options.limits.time;
    facts.time_limit_seconds = Some(limit.as_secs_f64());
    facts.memory_limit_bytes = Some(context.options.limits.memory_bytes);
    if peaks.cpu_time > limit && !facts.shown_verdict().is_limit() {
        let (lines, words) = peaks.slowest_input;
        state.warnings.push(Warning::OverTimeLimit {
            seconds: peaks.cpu_time.as_secs_f64(),
            limit_seconds: limit.as_secs_f64(),
            lines,
            words,
        });
    }
    facts.needs_faster_runtime = state.needs_faster_runtime;
    if facts.tests.is_empty() && problem.draft.is_none() {
        facts.spec_notes = problem.layout.notes(facts.input.as_deref());
    }
    if facts.verdict == Verdict::NoneFound
        && facts.tests.is_empty()
        && !state.largest_compared.is_empty()
    {
        facts.exhausted = state.exhausted;
        facts.largest_compared = Some(problem.layout.describe(&state.largest_compared));
    }
    let count = state.comparisons.unanswered;
    if count > 0 && problem.oracle.is_some() && facts.input.is_none() {
        state.warnings.push(Warning::Unanswered { count });
    }
    // Where nothing at all was compared, a doubt says so.
    if problem.oracle.is_none() && count > 0 && state.comparisons.compared > 0 {
        state.warnings.push(Warning::NoOracle);
    }
    if facts.input.is_some() {
        // It says that the fault did no harm.
        (state.warnings).retain(|warning| !matches!(warning, Warning::Sanitizer { .. }));
    }
    findings.warnings.append(&mut state.warnings);
    Ok(())
}

/// A search that tried nothing is an error, and one that tried little gets a warning.
pub(super) fn judge_the_search(context: &Context<'_>, findings: &mut Findings) -> Result<()> {
    let (problem, facts) = (context.problem, &findings.facts);
    if facts.input.is_some() || context.is_interrupted() || facts.cases == 0 && context.must_stop()
    {
        return Ok(());
    }
    let skipped = findings.warnings.iter().find_map(|warning| match warning {
        Warning::InputsSkipped(fault) => Some(fault.clone().into()),
        _ => None,
    });
    let cases = facts.cases;
    if cases == 0 {
        return Err(skipped.unwrap_or_else(|| Error::Usage(tr!(
            "there was no input to try: the problem has no usable sample, test case or generator. Give --spec, --gen or --samples",
            "시도할 입력이 없습니다. 이 문제에는 쓸 수 있는 예제, 테스트 케이스, 생성기가 없습니다. --spec, --gen, --samples 중 하나를 주세요"
        ))));
    }
    if problem.oracle.is_some() && context.state().comparisons.unanswered >= cases {
        return Err(skipped.unwrap_or_else(|| Error::Helper(tr!(
            "the brute force was still running, or out of memory, on every input tried, so no answer was checked",
            "정답 코드가 시도한 모든 입력에서 제때 끝나지 않거나 메모리가 부족해 답을 하나도 확인하지 못했습니다"
))));
    }
    let distinct = facts.distinct_cases.unwrap_or(u64::MAX);
    let thin = if problem.round_length(Stage::Generated) == 0 {
        Some(Warning::OnlyStoredInputs { cases })
    } else if distinct < THIN_CASES && distinct * 4 < cases && problem.space.is_none() {
        Some(Warning::FewDistinctInputs { cases, distinct })
    } else {
        (cases < THIN_CASES && facts.stopped == Some(StopReason::Time))
            .then_some(Warning::FewInputsInTime { cases })
    };
    findings.warnings.extend(thin);
    Ok(())
}
