//! Causes that show when the counterexample is changed: its test cases run alone, or a value moved.

use super::probe::{Probe, Probes};
use crate::error::Result;
use crate::executor::Mode;
use crate::findings::{Diagnosis, Legality, Verdict};
use crate::problem::{Case, Input, Timeout};
use crate::search::context::Context;
use crate::search::worker::Worker;

const MAX_CASES: usize = 8;
const SEPARATED_PROBES: usize = 24;
const MAX_WORDS: usize = 24;
/// Shrinking leaves smaller values at their bounds for no reason.
const MIN_UPPER_BOUND: i64 = 10;
const SMALLER_VALUES: i64 = 3;
const MIN_PASSES: usize = 30;

pub(super) fn diagnose(worker: &mut Worker<'_>, probes: &Probes) -> Result<Option<Diagnosis>> {
    let finding = probes.finding();
    if finding.verdict.is_limit() {
        return Ok(None);
    }
    if has_leftover_state(worker, finding)? && has_separate_cases(worker, probes)? {
        return Ok(Some(Diagnosis::LeftoverState));
    }
    Ok(value_at_most(worker, probes)?.or_else(|| size_at_bound(worker, probes)))
}

/// The cases of these inputs, if each is legal and has an answer.
fn answered(context: &Context<'_>, inputs: Vec<String>) -> Result<Option<Vec<Case>>> {
    let count = inputs.len();
    let inputs = inputs
        .into_iter()
        .map(|it| Input::made(it, Legality::Guessed));
    let mut cases = context.usable(inputs, Timeout::Short)?;
    cases.retain(|case| case.expected.is_some());
    Ok((cases.len() == count).then_some(cases))
}

fn passes_all(worker: &mut Worker<'_>, cases: &[Case]) -> Result<bool> {
    for case in cases {
        if worker.execute(case)?.verdict.is_failure() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// The words of the answers, one case after another.
fn answer_words(cases: &[Case]) -> Vec<String> {
    let answers = cases.iter().flat_map(|case| &case.expected);
    answers
        .flat_map(|it| words(&String::from_utf8_lossy(it)))
        .collect()
}

/// Each test case passes alone, and has the same answer alone as among the others.
fn has_leftover_state(worker: &mut Worker<'_>, finding: &Probe) -> Result<bool> {
    let (expected, output) = (words(&finding.expected), words(&finding.output));
    let has_crashed = finding.verdict == Verdict::RuntimeError;
    // Fewer words are a missing line break, or a loop that ends early.
    if !finding.is_small || !has_crashed && expected.len() != output.len() {
        return Ok(false);
    }
    let cases = worker.context.problem.layout.split_cases(&finding.input);
    if !(2..=MAX_CASES).contains(&cases.len()) {
        return Ok(false);
    }
    let Some(cases) = answered(worker.context, cases)? else {
        return Ok(false);
    };
    // A label such as `Case 2:` differs when its case is alone, and a wrong label is another mistake.
    let alone = answer_words(&cases);
    let is_wrong_answer = |at: usize| alone[at] == expected[at] && output[at] != expected[at];
    Ok(alone.len() == expected.len()
        && alone.last() == expected.last()
        && (has_crashed
            || output.starts_with(&answer_words(&cases[..1]))
                && (0..alone.len()).any(is_wrong_answer))
        && passes_all(worker, &cases)?)
}

/// Whether the parts of other inputs are answered one by one too. Disjoint intervals can look like
/// test cases in a problem about their union.
fn has_separate_cases(worker: &Worker<'_>, probes: &Probes) -> Result<bool> {
    let context = worker.context;
    let split = |probe: &'_ Probe| context.problem.layout.split_cases(&probe.input);
    let others = probes
        .all
        .iter()
        .skip(1)
        .filter(|it| it.is_small && !probes.is_mutant(it));
    let others = others
        .map(|it| (it, split(it)))
        .filter(|(_, cases)| cases.len() > 1);
    for (probe, cases) in others.take(SEPARATED_PROBES) {
        if let Some(cases) = answered(context, cases)?
            && answer_words(&cases).len() != words(&probe.expected).len()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Every failing input has this value, one more is illegal, and several smaller ones pass.
fn value_at_most(worker: &mut Worker<'_>, probes: &Probes) -> Result<Option<Diagnosis>> {
    let (problem, finding) = (worker.context.problem, probes.finding());
    let pieces: Vec<&str> = finding
        .input
        .split_inclusive([' ', '\n'])
        .take(MAX_WORDS + 1)
        .collect();
    if pieces.len() > MAX_WORDS {
        return Ok(None);
    }
    for (index, piece) in pieces.iter().enumerate() {
        let word = piece.trim_end();
        let Some(value) = word
            .parse()
            .ok()
            .filter(|it| (MIN_UPPER_BOUND..i64::MAX).contains(it))
        else {
            continue;
        };
        let with = |value: i64| {
            let (before, after) = (pieces[..index].concat(), pieces[index + 1..].concat());
            format!("{before}{value}{}{after}", &piece[word.len()..])
        };
        let has_value = |probe: &Probe| probe.input.split_whitespace().any(|it| it == word);
        let smaller = (1..=SMALLER_VALUES).map(|less| with(value - less));
        if probes.failures().all(has_value)
            && (problem.validate(&mut problem.made(with(value + 1)), Mode::Fast)?).is_some()
            && let Some(smaller) = answered(worker.context, smaller.collect())?
            && passes_all(worker, &smaller)?
        {
            return Ok(Some(Diagnosis::AtBound {
                value,
                is_most: true,
            }));
        }
    }
    Ok(None)
}

/// All failures have the least or the most side that the problem allows, and many others pass.
fn size_at_bound(worker: &Worker<'_>, probes: &Probes) -> Option<Diagnosis> {
    let problem = worker.context.problem;
    let sides = problem.space.as_ref()?.sides();
    let side_of = |probe: &Probe| problem.layout.side(&probe.input);
    let side = side_of(probes.finding());
    let (at, off): (Vec<&Probe>, Vec<&Probe>) =
        probes.all.iter().partition(|it| side_of(it) == side);
    let is_most = side == *sides.end() && probes.is_shrunk;
    let is_least = side == *sides.start() && *sides.end() < usize::MAX && at.len() >= 3;
    ((is_most || is_least)
        && at.iter().all(|probe| probe.fails())
        && off.len() >= MIN_PASSES
        && !off.iter().any(|probe| probe.fails()))
    .then_some(Diagnosis::AtBound {
        value: side as i64,
        is_most,
    })
}
