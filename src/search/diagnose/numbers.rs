//! Causes that show in the wrong numbers themselves.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::probe::{Probe, Probes};
use crate::findings::{Diagnosis, Verdict};
use crate::problem::largest_number;

/// A smaller constant is no infinity.
const MIN_INFINITY: i64 = 999;
/// Shrinking stops at the first answer past an infinity, which is this near it.
const INFINITY_SLACK: i64 = 2;
const MAX_ROUNDING_ERROR: f64 = 1e-3;
/// A double holds every integer up to this.
const EXACT_DOUBLES: f64 = (1_u64 << 53) as f64;
const USUAL_MODULI: [i64; 3] = [998_244_353, 1_000_000_007, 1_000_000_009];
const MIN_LARGE_MODULUS: i64 = 10_000;
/// So many different wrong numbers do not fit a rule by chance.
const MIN_WRONG_NUMBERS: usize = 3;
/// Reading a longer number takes too long.
const MAX_DIGITS: usize = 20_000;
const MIN_CONSTANT_PROBES: usize = 12;
const MIN_DIFFERENT_ANSWERS: usize = 4;

/// `constants` are those of the solution's source.
pub(super) fn diagnose(probes: &Probes, constants: &[i64]) -> Option<Diagnosis> {
    if probes.finding().verdict != Verdict::WrongAnswer {
        return None;
    }
    constant_output(probes)
        .or_else(|| missing_modulus(probes, constants))
        .or_else(|| wraparound(probes))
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

/// The right and the printed integers that differ. `None` if anything else differs.
fn wrong_integers(probe: &Probe) -> Option<Vec<(BigInt, BigInt)>> {
    let parse = |(right, yours): (&str, &str)| {
        let is_short = right.len().max(yours.len()) <= MAX_DIGITS;
        let pair = is_short.then(|| right.parse().ok().zip(yours.parse().ok()))?;
        pair.filter(|(right, yours)| right != yours)
    };
    differences(probe)?.into_iter().map(parse).collect()
}

/// The same for all failures together, each pair once.
fn all_wrong_integers(probes: &Probes) -> Option<BTreeSet<(BigInt, BigInt)>> {
    let each: Option<Vec<_>> = probes.failures().map(wrong_integers).collect();
    Some(each?.into_iter().flatten().collect())
}

/// Every right number is the remainder of the printed one.
fn missing_modulus(probes: &Probes, constants: &[i64]) -> Option<Diagnosis> {
    let pairs = all_wrong_integers(probes)?;
    let answers = probes
        .all
        .iter()
        .map(|probe| largest_number(&probe.expected));
    let largest_answer = answers.max()?;
    let fits = |&modulus: &i64| {
        // A few numbers can have the right remainder by a small modulus by chance.
        (modulus >= MIN_LARGE_MODULUS || pairs.len() >= MIN_WRONG_NUMBERS)
            && largest_answer < modulus.unsigned_abs()
            && (pairs.iter())
                .all(|(right, yours)| !right.is_negative() && ((yours - right) % modulus).is_zero())
    };
    let modulus = USUAL_MODULI.iter().chain(constants).copied().find(fits)?;
    Some(Diagnosis::MissingModulus { modulus })
}

/// Every wrong number is the right one cut to so many bits, and one has changed its sign by that.
/// High bits that are merely missing prove nothing: a mask or a loop may be too short.
fn wraparound(probes: &Probes) -> Option<Diagnosis> {
    let own = wrong_integers(probes.finding())?;
    let all = BTreeSet::from_iter(probes.failures().filter_map(wrong_integers).flatten());
    let are_all_integers = all_wrong_integers(probes).is_some();
    let wraps_at = |&bits: &u32| {
        let just_past = BigInt::from(1) << (bits - 1);
        let fits = |number: &BigInt| (-&just_past..just_past.clone()).contains(number);
        let is_cut = |(right, yours): &(BigInt, BigInt)| {
            (right - yours).trailing_zeros() >= Some(bits.into())
        };
        let has_wrapped = |pair: &(BigInt, BigInt)| is_cut(pair) && fits(&pair.1);
        // Few bits agree by chance, so every failure must show it.
        let is_sure = bits >= 32
            || (all.len() >= MIN_WRONG_NUMBERS || own[0] == (just_past.clone(), -&just_past))
                && are_all_integers
                && all.iter().all(has_wrapped);
        is_sure
            && own.iter().all(is_cut)
            && (all.iter())
                .any(|pair| has_wrapped(pair) && pair.0.is_negative() != pair.1.is_negative())
    };
    let bits = [64, 32, 16, 8].into_iter().find(wraps_at)?;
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
            // An integer that no double holds was not computed in one.
            false if exact.abs() >= EXACT_DOUBLES && format!("{printed:.0}") == yours => {
                4.0 * f64::EPSILON
            }
            false => return None,
        };
        // The same value in other digits is a matter of format.
        (error <= most && (error > 0.0 || exact.abs() >= EXACT_DOUBLES)).then_some(error)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_named_only_where_chance_cannot_explain_the_numbers() {
        let rows: [(&[(&str, &str)], &str); 15] = [
            (&[("5", "998244358")], "missing-modulus"),
            (&[("1000000006", "-1")], "missing-modulus"),
            (&[("5", "998244358"), ("7", "8")], "none"),
            (&[("0", "24"), ("1", "25"), ("3", "51")], "missing-modulus"),
            (&[("0", "24")], "none"),
            (
                &[("0", "24"), ("1", "25"), ("3", "51"), ("30", "30")],
                "none",
            ),
            (&[("128", "-128")], "integer-overflow"),
            (
                &[("65536", "0"), ("65537", "1"), ("40000", "-25536")],
                "integer-overflow",
            ),
            (&[("65536", "0"), ("65537", "1"), ("70000", "4464")], "none"),
            (
                &[("576460752303423488", "0"), ("576460752303423495", "7")],
                "none",
            ),
            (
                &[("4294967301", "5"), ("2147483648", "-2147483648")],
                "integer-overflow",
            ),
            (&[("256", "0")], "none"),
            (&[("128", "-128"), ("5", "-5")], "none"),
            (&[("9007199254740993", "9007199254740992")], "precision"),
            (
                &[("100000000000000000042", "100000000000000000041")],
                "none",
            ),
        ];
        for (outputs, id) in rows {
            let named = diagnose(&Probes::of_outputs(outputs), &[24]).map(|it| it.id());
            assert_eq!(named.as_deref().unwrap_or("none"), id, "{outputs:?}");
        }
    }
}
