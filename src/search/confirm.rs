//! What it takes to accuse a solution: the failure again in fresh processes, and an oracle's word.

use std::time::Duration;

use super::rules::{Allowance, CONVICTING_ALLOWANCES};
use super::worker::{Sighting, Worker};
use super::{Case, Verdict, same_tokens};
use crate::error::Result;
use crate::problem::builtin::Oracle;
use crate::run::{End, Outcome};

/// Runs that must agree for an output to count as stable, unless each of them is slow.
const STEADY_RUNS: usize = 3;
const SLOW_RUN: Duration = Duration::from_secs(1);
/// Runs in which a crash that comes and goes may show a second time.
const MAX_RUNS: usize = 10;
const TRACE_LINES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Conviction {
    pub case: Case,
    pub verdict: Verdict,
    pub outcome: Outcome,
    pub oracle: Oracle,
    /// A run on the same input that went otherwise.
    pub other_outcome: Option<Outcome>,
}

/// `seen` is a run of `case` in a fresh process, if there has been one.
pub(super) fn convict(
    worker: &mut Worker<'_>,
    case: &Case,
    seen: Option<Sighting>,
) -> Result<Option<Conviction>> {
    let Some(oracle) = worker.examiner.vouch(case)? else {
        return Ok(None);
    };
    let time = worker.allowance.convicting_time();
    let first = match seen {
        Some(seen) if seen.verdict != Verdict::TimeLimit || seen.time_bound >= time => seen,
        _ => worker.sight(case, time)?,
    };
    let mut runs = vec![first];
    while needs_another(&runs) {
        runs.push(worker.sight(case, time)?);
    }
    Ok(telling_run(&runs).map(|run| Conviction {
        case: case.clone(),
        verdict: run.verdict,
        outcome: run.outcome.clone(),
        oracle,
        other_outcome: runs
            .iter()
            .find(|other| went_otherwise(run, other))
            .map(|other| other.outcome.clone()),
    }))
}

fn needs_another(runs: &[Sighting]) -> bool {
    if runs.iter().any(|run| run.verdict.is_runaway()) {
        return runs.len() < 2;
    }
    let least = if runs[0].outcome.cpu_time > SLOW_RUN {
        2
    } else {
        STEADY_RUNS
    };
    let undecided = telling_run(runs).is_none() && runs.iter().any(|run| run.verdict.is_failure());
    runs.len() < least || undecided && runs.len() < MAX_RUNS
}

/// The run to report. A wrong output is the program's own doing, but the machine can cause a crash
/// or a timeout, so those must show twice.
fn telling_run(runs: &[Sighting]) -> Option<&Sighting> {
    let seen_twice =
        |kind: fn(Verdict) -> bool| runs.iter().filter(|run| kind(run.verdict)).count() >= 2;
    runs.iter().find(|run| match run.verdict {
        Verdict::WrongAnswer => true,
        Verdict::TimeLimit => seen_twice(|verdict| verdict == Verdict::TimeLimit),
        verdict => verdict.is_failure() && seen_twice(Verdict::is_failure),
    })
}

fn went_otherwise(run: &Sighting, other: &Sighting) -> bool {
    let finished = !run.verdict.is_runaway() && !other.verdict.is_runaway();
    finished
        && (run.verdict != other.verdict
            || !same_tokens(&run.outcome.stdout, &other.outcome.stdout))
}

impl Conviction {
    /// How the run ended, where the verdict does not say it all.
    pub(super) fn detail(&self, allowance: Allowance) -> Option<String> {
        let ending = match (self.verdict, self.outcome.end) {
            (Verdict::TimeLimit, _) => {
                let (allowed, waited) = (
                    allowance.time.as_secs_f64(),
                    allowance.convicting_time().as_secs_f64(),
                );
                return Some(tr!(
                    "Stopped twice after {waited} s, which is {CONVICTING_ALLOWANCES} times the {allowed} s allowed.",
                    "허용 시간 {allowed}초의 {CONVICTING_ALLOWANCES}배인 {waited}초가 지나도 끝나지 않았습니다(두 번 확인)."
                ));
            }
            (Verdict::MemoryLimit, _) => {
                let megabytes = allowance.memory_bytes >> 20;
                tr!(
                    "Needed more than the {megabytes} MB allowed.",
                    "허용된 {megabytes} MB보다 많은 메모리를 썼습니다."
                )
            }
            (Verdict::OutputLimit, _) => {
                return Some(tr!(
                    "Stopped after megabytes of output.",
                    "출력이 수 MB를 넘어 중단했습니다."
                ));
            }
            (Verdict::RuntimeError, End::Signaled(signal)) => {
                let signal = describe_signal(signal);
                tr!("Killed by {signal}.", "{signal} 시그널로 종료되었습니다.")
            }
            (Verdict::RuntimeError, End::Exited(status)) => {
                tr!(
                    "Exited with status {status}.",
                    "종료 코드 {status}(으)로 끝났습니다."
                )
            }
            _ => return None,
        };
        let trace = String::from_utf8_lossy(&self.outcome.stderr);
        Some(
            std::iter::once(ending.as_str())
                .chain(trace_lines(&trace))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

fn describe_signal(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| signal.to_string(), str::to_owned);
    match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            tr!("{name} (a bad memory access)", "{name}(잘못된 메모리 접근)")
        }
        libc::SIGFPE => tr!("{name} (a division by zero)", "{name}(0으로 나눔)"),
        libc::SIGABRT => tr!("{name} (an abort)", "{name}(비정상 중단)"),
        _ => name,
    }
}

/// The last lines of a trace, or those from the error on: Java and Node name it above a long list
/// of frames and fields.
fn trace_lines(trace: &str) -> Vec<&str> {
    let mut frames = 0;
    let mut lines: Vec<&str> = trace
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    lines.retain(|line| {
        frames = if line.trim_start().starts_with("at ") {
            frames + 1
        } else {
            0
        };
        frames <= 3
    });
    let names_error = |line: &&str| {
        !line.starts_with(' ') && (line.contains("Error") || line.contains("Exception"))
    };
    let last_lines = lines.len().saturating_sub(TRACE_LINES);
    let start = lines
        .iter()
        .rposition(names_error)
        .map_or(last_lines, |error| error.min(last_lines));
    lines.into_iter().skip(start).take(TRACE_LINES).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{MemoryLimit, NoneFound, RuntimeError, TimeLimit, WrongAnswer};

    fn verdict_of(verdicts: &[Verdict]) -> Option<Verdict> {
        let outcome = Outcome {
            end: End::Exited(0),
            limit_cause: None,
            stdout: Vec::new(),
            stderr: Vec::new(),
            cpu_time: Duration::ZERO,
            peak_memory_bytes: 0,
        };
        let sighting = |&verdict| Sighting {
            verdict,
            outcome: outcome.clone(),
            time_bound: Duration::ZERO,
        };
        telling_run(&verdicts.iter().map(sighting).collect::<Vec<_>>()).map(|run| run.verdict)
    }

    #[test]
    fn what_the_machine_can_cause_must_show_twice() {
        for verdict in [TimeLimit, MemoryLimit, RuntimeError] {
            assert_eq!(verdict_of(&[verdict, NoneFound]), None);
            assert_eq!(verdict_of(&[verdict, verdict]), Some(verdict));
        }
        assert_eq!(verdict_of(&[TimeLimit, MemoryLimit]), Some(MemoryLimit));
        assert_eq!(
            verdict_of(&[NoneFound, WrongAnswer, NoneFound]),
            Some(WrongAnswer)
        );
    }

    #[test]
    fn a_long_list_of_frames_does_not_push_out_the_error() {
        let trace = format!(
            "java.lang.StackOverflowError\n{}",
            "\tat Main.walk(Main.java:9)\n".repeat(50)
        );
        assert_eq!(trace_lines(&trace)[0], "java.lang.StackOverflowError");
        assert_eq!(trace_lines(&trace).len(), 4);
        let trace = format!(
            "throw err;\nError: no module\n{}Node.js v20\n",
            "  field: 1,\n".repeat(9)
        );
        assert_eq!(trace_lines(&trace)[0], "Error: no module");
    }
}
