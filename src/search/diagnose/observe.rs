//! Patterns in the failures, for when no cause is known.

use super::probe::{PROBE_SIDE, Probe, Probes};
use crate::findings::{Diagnosis, Verdict};
use crate::problem::Problem;

const MIN_FAILURES: usize = 5;
/// A pattern is reported only if chance would produce it less often than this.
const MAX_CHANCE: f64 = 0.001;

pub(super) fn patterns(probes: &Probes, problem: &Problem) -> Vec<Diagnosis> {
    let failures: Vec<&Probe> = probes.failures().collect();
    if let Some(diagnosis) = only_large(probes, problem) {
        return vec![diagnosis];
    }
    let count = failures.len();
    if count < MIN_FAILURES {
        return Vec::new();
    }
    let always = (count == probes.all.len()).then_some(Diagnosis::AlwaysFails { count });
    [
        always,
        offset(&failures),
        feature(probes, &failures, problem),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn only_large(probes: &Probes, problem: &Problem) -> Option<Diagnosis> {
    let is_small =
        |probe: &&Probe| probe.is_small && problem.layout.side(&probe.input) <= PROBE_SIDE;
    let small: Vec<&Probe> = probes.all.iter().filter(is_small).collect();
    let count = small.len();
    // Only a space is sure to have given small inputs of every kind.
    (problem.space.is_some()
        && count >= 4 * MIN_FAILURES
        && !small.iter().any(|probe| probe.fails()))
    .then_some(Diagnosis::OnlyLarge {
        count,
        max_side: PROBE_SIDE,
    })
}

/// Every wrong number is off by the same amount.
fn offset(failures: &[&Probe]) -> Option<Diagnosis> {
    let mut offsets = Vec::new();
    for probe in failures {
        let [output, expected] =
            [&probe.output, &probe.expected].map(|text| text.split_whitespace());
        if probe.verdict != Verdict::WrongAnswer
            || output.clone().count() != expected.clone().count()
        {
            return None;
        }
        for (yours, right) in output.zip(expected).filter(|(yours, right)| yours != right) {
            offsets.push(
                yours
                    .parse::<i64>()
                    .ok()?
                    .checked_sub(right.parse().ok()?)?,
            );
        }
    }
    let &offset = (offsets.first())
        .filter(|&&first| first != 0 && offsets.iter().all(|&other| other == first))?;
    Some(Diagnosis::Offset {
        count: failures.len(),
        offset,
    })
}

/// The rarest property that all failing inputs have.
fn feature(probes: &Probes, failures: &[&Probe], problem: &Problem) -> Option<Diagnosis> {
    let (feature, with) = (problem.features.iter())
        .filter(|feature| failures.iter().all(|probe| (feature.holds)(&probe.input)))
        .map(|feature| {
            (
                feature,
                probes
                    .all
                    .iter()
                    .filter(|probe| (feature.holds)(&probe.input))
                    .count(),
            )
        })
        .min_by_key(|&(_, with)| with)?;
    let independent = failures.iter().filter(|probe| !probes.is_mutant(probe));
    let chance = (with as f64 / probes.all.len() as f64).powi(independent.count() as i32);
    (chance < MAX_CHANCE).then(|| Diagnosis::Feature {
        id: feature.id.to_owned(),
        failing: failures.len(),
        with,
        without: probes.all.len() - with,
    })
}
