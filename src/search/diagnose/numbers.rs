//! Causes that show in the wrong numbers themselves.

use super::probe::{Probe, Probes};
use crate::findings::{Diagnosis, Verdict};

/// A smaller constant is no infinity.
const MIN_INFINITY: i64 = 999;
/// Shrinking stops at the first answer past an infinity, which is this near it.
const INFINITY_SLACK: i64 = 2;
const MAX_ROUNDING_ERROR: f64 = 1e-3;
/// A double holds every integer up to this.
const EXACT_DOUBLES: f64 = (1_u64 << 53) as f64;
const MIN_CONSTANT_PROBES: usize = 12;
const MIN_DIFFERENT_ANSWERS: usize = 4;

/// `constants` are those of the solution's source.
pub(super) fn diagnose(probes: &Probes, constants: &[i64]) -> Option<Diagnosis> {
    if probes.finding().verdict != Verdict::WrongAnswer {
        return None;
    }
    constant_output(probes)
        .or_else(|| wraparound(probes.finding()))
        .or_else(|| small_infinity(probes, constants))
        .or_else(|| precision(probes))
}

/// The words that differ, each after the right one. `None` if there are more or fewer words.
fn differences(probe: &Probe) -> Option<Vec<(&str, &str)>> {
    let [expected, output] = [&probe.expected, &probe.output].map(|it| it.split_whitespace());
    (probe.verdict == Verdict::WrongAnswer && expected.clone().count() == output.clone().count())
        .then(|| {
            expected
                .zip(output)
                .filter(|(right, yours)| right != yours)
                .collect()
        })
        .filter(|differences: &Vec<_>| !differences.is_empty())
}

fn constant_output(probes: &Probes) -> Option<Diagnosis> {
    let mut answers: Vec<&str> = probes.all.iter().map(|it| it.expected.trim()).collect();
    answers.sort_unstable();
    answers.dedup();
    let (count, first) = (probes.all.len(), probes.finding());
    let is_same = |probe: &Probe| probe.output == first.output && probe.has_finished();
    (count >= MIN_CONSTANT_PROBES
        && answers.len() >= MIN_DIFFERENT_ANSWERS
        && probes.all.iter().all(is_same))
    .then_some(Diagnosis::ConstantOutput { count })
}

/// Every wrong number is the right one, cut to so many bits.
fn wraparound(finding: &Probe) -> Option<Diagnosis> {
    let differences = differences(finding)?;
    let bits = [64, 32].into_iter().find(|&bits| {
        differences.iter().all(|(right, yours)| {
            let numbers = right.parse::<i128>().ok().zip(yours.parse::<i128>().ok());
            numbers.is_some_and(|(right, yours)| {
                right != yours && right.abs_diff(yours).trailing_zeros() >= bits
            })
        })
    })?;
    Some(Diagnosis::Wraparound { bits })
}

/// The answer has just passed a constant, or the constant is printed in its place; and no smaller
/// answer is wrong.
fn small_infinity(probes: &Probes, constants: &[i64]) -> Option<Diagnosis> {
    let magnitude = |word: &str| word.parse::<i64>().ok()?.checked_abs();
    let &(right, yours) = differences(probes.finding())?.first()?;
    let (answer, printed) = (magnitude(right)?, magnitude(yours));
    let reaches = |&constant: &i64| {
        (0..=INFINITY_SLACK).contains(&(answer - constant)) && printed.is_none_or(|it| it < answer)
            || printed == Some(constant) && constant < answer
    };
    let constant = (constants.iter().copied())
        .filter(|&it| it >= MIN_INFINITY)
        .find(reaches)?;
    let is_past = |probe: &Probe| {
        let past = |&(right, _): &(&str, &str)| magnitude(right).is_some_and(|it| it >= constant);
        differences(probe).is_some_and(|all| all.iter().all(past))
    };
    (probes.failures().all(is_past)).then_some(Diagnosis::SmallInfinity { constant })
}

/// On every failing input, every wrong number is nearly right.
fn precision(probes: &Probes) -> Option<Diagnosis> {
    let error = |&(right, yours): &(&str, &str)| {
        let (exact, printed) = (right.parse::<f64>().ok()?, yours.parse::<f64>().ok()?);
        let error = (exact - printed).abs() / exact.abs().max(1.0);
        let most = match right.contains('.') || yours.contains(['.', 'e']) {
            true => MAX_ROUNDING_ERROR,
            false if exact.abs() > EXACT_DOUBLES => 4.0 * f64::EPSILON,
            false => return None,
        };
        // The same value in other digits is a matter of format.
        (error <= most && (error > 0.0 || exact.abs() > EXACT_DOUBLES)).then_some(error)
    };
    let mut count = 0;
    for probe in probes.failures() {
        differences(probe)?
            .iter()
            .try_for_each(|pair| error(pair).map(drop))?;
        count += 1;
    }
    Some(Diagnosis::Precision { count })
}
