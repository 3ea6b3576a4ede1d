//! Causes that the runtime or the sanitizers name.

use super::probe::{Probe, Probes};
use crate::executor::{EndCause, Outcome, Variant, undefined_behaviour};
use crate::findings::{Diagnosis, Verdict};
use crate::problem::largest_number;
use crate::search::worker::{Execution, Worker};

/// The product of two smaller numbers fits 32 bits.
const MIN_OVERFLOWING: u64 = 30_000;
/// Arrays are seldom made too short for fewer.
const MIN_OVERRUNNING_WORDS: usize = 50;
/// How many passing inputs show that a fault does no harm.
const CONTROLS: usize = 3;
const DEEP_RECURSION: [&str; 4] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size exceeded",
    "has overflowed its stack",
];
const BAD_INDEX: [&str; 5] = [
    "IndexError",
    "IndexOutOfBoundsException",
    "index out of bounds",
    "index out of range",
    "std::out_of_range",
];

/// On a tiny input, only a recursion that never ends can fill the stack.
pub(super) fn full_stack(outcome: &Outcome, probes: &Probes) -> Option<Diagnosis> {
    let input = &probes.finding().input;
    let is_tiny = probes.finding().is_small && largest_number(input) < MIN_OVERFLOWING;
    (outcome.end_cause == Some(EndCause::Stack)).then_some(match is_tiny {
        true => Diagnosis::EndlessRecursion,
        false => Diagnosis::RecursionDepth,
    })
}

pub(super) fn exception(execution: &Execution) -> Option<Diagnosis> {
    let stderr = String::from_utf8_lossy(&execution.outcome.stderr);
    let says_any = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    match execution.verdict {
        Verdict::RuntimeError | Verdict::MemoryLimit if says_any(&DEEP_RECURSION) => {
            Some(Diagnosis::RecursionDepth)
        }
        Verdict::RuntimeError if says_any(&BAD_INDEX) => Some(Diagnosis::IndexOutOfRange),
        _ => None,
    }
}

pub(super) fn has_large_numbers(probe: &Probe) -> bool {
    let texts = [&probe.input, &probe.expected, &probe.output];
    texts.iter().any(|it| largest_number(it) >= MIN_OVERFLOWING)
}

/// Whether to build with sanitizers. `first` is the best diagnosis so far.
pub(super) fn may_be_undefined(finding: &Probe, first: Option<&Diagnosis>, is_known: bool) -> bool {
    let is_large = has_large_numbers(finding) || finding.input.len() >= 2 * MIN_OVERRUNNING_WORDS;
    match (finding.verdict, first) {
        (Verdict::RuntimeError, _) => true,
        (Verdict::WrongAnswer, Some(Diagnosis::Unstable(_) | Diagnosis::OnlyLarge { .. })) => true,
        // A stray write can keep a loop from ending.
        (Verdict::WrongAnswer | Verdict::MemoryLimit | Verdict::OutputLimit, _) => {
            is_large && !is_known
        }
        _ => false,
    }
}

/// A fault that also occurs where the output is right, as in a hash, is not the cause.
pub(super) fn undefined(
    worker: &Worker<'_>,
    variant: Variant,
    probes: &Probes,
) -> Option<Diagnosis> {
    let mut executor = worker.executor.variant(variant)?;
    let mut run = |probe: &Probe| {
        let request =
            (worker.context.problem).request(&probe.input, Some(probe.expected.as_bytes()));
        undefined_behaviour(&mut *executor, request)
    };
    let report = run(probes.finding())?;
    let passes = probes.all.iter().filter(|probe| !probe.fails());
    let controls: Vec<&Probe> = passes.take(CONTROLS).collect();
    // An unset local is only reported where it changes the output.
    let is_harmless = variant == Variant::Sanitized
        && probes.finding().verdict != Verdict::RuntimeError
        && !controls.is_empty()
        && (controls.into_iter())
            .all(|it| run(it).is_some_and(|it| it.location == report.location));
    (!is_harmless).then_some(Diagnosis::Sanitizer(report))
}
