//! Telling the problem by how a program answers the samples.

use std::time::Duration;

use super::{Candidates, Identity, distinct};
use crate::builtin::{self, BuiltIn};
use crate::error::Result;
use crate::executor::{Bounds, End, Executor, Request, RunnerKind};
use crate::run::{Language, OnlineJudge, ProcessExecutor, Program};

/// Before a language's bonus. Another problem's sample can send a program into an endless loop.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// It ends well and prints as many tokens as it should.
    Shaped,
    /// The right tokens are there, among others.
    Noisy,
    Right,
}

/// Runs the program on the samples of the candidates, and unless those are exhaustive, on the
/// samples of every other built-in problem. Gives `BuiltIn` or `Uncertain`.
pub(crate) fn by_running(program: &Program, candidates: &Candidates) -> Result<Identity> {
    let mut runner = ProcessExecutor::new(program, RunnerKind::FreshProcess)?;
    decide(candidates, |problem, sample| {
        fit(&mut runner, program, problem, sample)
    })
}

fn decide(
    candidates: &Candidates,
    mut fit: impl FnMut(&BuiltIn, &str) -> Result<Fit>,
) -> Result<Identity> {
    let others = builtin::all().filter(|_| !candidates.exhaustive);
    let tried = distinct(candidates.problems.iter().copied().chain(others).collect());
    let mut nearest: Option<(Vec<Fit>, &'static BuiltIn)> = None;
    for (rank, &problem) in tried.iter().enumerate() {
        let hinted = rank < candidates.problems.len();
        let mut fits = Vec::new();
        for sample in problem.info.samples {
            fits.push(fit(problem, sample)?);
            if fits[0] == Fit::None || !hinted && fits[0] < Fit::Noisy {
                break;
            }
        }
        let count = |least: Fit| fits.iter().filter(|&&fit| fit >= least).count();
        let all = problem.info.samples.len();
        // Where there is much noise, a short answer may be in it by chance.
        let is_decisive = fits.first() == Some(&Fit::Right) && 2 * count(Fit::Right) >= all;
        let mostly = hinted && 2 * count(Fit::Right) > all && count(Fit::Right) > 1;
        if is_decisive || mostly || count(Fit::Noisy) == all && (hinted || all > 2) {
            return Ok(Identity::BuiltIn(problem));
        }
        if nearest
            .as_ref()
            .is_none_or(|(best, _)| fits.first() > best.first())
        {
            nearest = Some((fits, problem));
        }
    }
    Ok(match nearest {
        Some((_, problem)) if candidates.exhaustive => Identity::BuiltIn(problem),
        _ if candidates.problems.is_empty() => Identity::among(tried, false),
        _ => Identity::Uncertain(candidates.clone()),
    })
}

fn fit(
    runner: &mut ProcessExecutor,
    program: &Program,
    problem: &BuiltIn,
    sample: &str,
) -> Result<Fit> {
    // A command of unknown language gets the most lenient limits.
    let language = program.language().unwrap_or(Language::Python);
    let stated_memory = problem.info.limits.memory_bytes;
    let (time, memory_bytes) = language.limits(OnlineJudge::Baekjoon, SAMPLE_TIME, stated_memory);
    let outcome = runner.run_fresh(
        Request::stdin(sample),
        Bounds {
            time,
            memory_bytes,
            output_bytes: 1 << 16,
        },
    )?;
    let expected = (problem.reference)(sample);
    let actual = String::from_utf8_lossy(&outcome.stdout);
    let expected: Vec<&str> = expected.split_whitespace().collect();
    let actual: Vec<&str> = actual.split_whitespace().collect();
    let mut rest = actual.iter();
    Ok(if actual == expected {
        Fit::Right
    } else if outcome.end != End::Exited(0) {
        Fit::None
    } else if actual.len() == expected.len() {
        Fit::Shaped
    } else if expected
        .iter()
        .all(|token| rest.any(|printed| printed == token))
    {
        Fit::Noisy
    } else {
        Fit::None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a program that fits the samples of `solved` as `fits` says, the last for all the rest.
    fn decided(
        hints: &[&str],
        exhaustive: bool,
        solved: &str,
        fits: &[Fit],
    ) -> Option<&'static str> {
        let problems = hints
            .iter()
            .map(|name| builtin::find(name).unwrap())
            .collect();
        let fit = |problem: &BuiltIn, sample: &str| {
            let index = problem
                .info
                .samples
                .iter()
                .position(|&other| other == sample)
                .unwrap();
            Ok(if problem.info.name == solved {
                fits[index.min(fits.len() - 1)]
            } else {
                Fit::None
            })
        };
        match decide(
            &Candidates {
                problems,
                exhaustive,
            },
            fit,
        )
        .unwrap()
        {
            Identity::BuiltIn(problem) => Some(problem.info.name),
            _ => None,
        }
    }

    #[test]
    fn without_a_hint_it_takes_the_first_sample_and_half_of_all() {
        assert_eq!(decided(&[], false, "lights", &[Fit::Right]), Some("lights"));
        assert_eq!(
            decided(&["keys"], false, "lights", &[Fit::Right]),
            Some("lights")
        );
        assert_eq!(
            decided(&[], false, "lights", &[Fit::Right, Fit::Shaped]),
            None
        );
        assert_eq!(
            decided(&[], false, "lights", &[Fit::Shaped, Fit::Right]),
            None
        );
    }

    #[test]
    fn a_hint_forgives_the_first_sample_but_not_all() {
        assert_eq!(
            decided(&["keys"], false, "keys", &[Fit::Shaped, Fit::Right]),
            Some("keys")
        );
        assert_eq!(
            decided(&["keys"], false, "keys", &[Fit::Noisy]),
            Some("keys")
        );
        assert_eq!(decided(&["keys"], false, "keys", &[Fit::Shaped]), None);
    }

    #[test]
    fn among_exhaustive_candidates_the_shape_of_the_output_decides() {
        let both = ["fire", "multi-fire"];
        assert_eq!(
            decided(&both, true, "multi-fire", &[Fit::Shaped]),
            Some("multi-fire")
        );
        assert_eq!(
            decided(&both, true, "multi-fire", &[Fit::None]),
            Some("fire")
        );
    }
}
