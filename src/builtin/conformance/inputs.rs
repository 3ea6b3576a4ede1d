//! Every input that a problem makes is legal and keeps to its bounds.

use std::collections::HashSet;

use super::{candidates, extremes, problems, randoms};
use crate::builtin::{BuiltIn, random_at};
use crate::generate::{InputSpace, Scale};

#[track_caller]
fn assert_legal(problem: &BuiltIn, input: &str, max_side: usize) {
    let info = problem.info;
    let name = info.name;
    assert_eq!((problem.validate)(input.as_bytes()), Ok(()), "{name}");
    assert_eq!((problem.normalize)(input), input, "{name}");
    assert!(input.len() <= info.max_bytes, "{name}");
    let max_side = max_side.clamp(info.min_side, info.max_side);
    assert!(
        problem.size(input).side <= max_side,
        "{name}: a side over {max_side}\n{input:.400}"
    );
}

#[test]
fn random_inputs_and_their_mutations_are_legal() {
    for problem in problems() {
        for max_side in [0, 1, 2, 3, 6, 20, usize::MAX] {
            let mut changed = 0;
            for (input, index) in randoms(problem, 1, max_side).zip(0..80) {
                assert_legal(problem, &input, max_side);
                assert_eq!(problem.spec.schema.validate(input.as_bytes()), Ok(()));
                let mutated =
                    problem.mutate(&input, &mut random_at(2, index), Scale::up_to(max_side));
                let mutated = mutated.unwrap_or(input.clone());
                assert_legal(problem, &mutated, max_side);
                changed += usize::from(mutated != input);
            }
            assert!(
                max_side < 3 || changed > 40,
                "{}: mutation does little",
                problem.info.name
            );
        }
    }
}

#[test]
fn enumeration_is_legal_ordered_and_free_of_repeats() {
    for problem in problems() {
        let (mut seen, mut last) = (HashSet::new(), (1, 0));
        for input in (problem.enumerate)().take(2000) {
            assert_legal(problem, &input, usize::MAX);
            let bulk = problem.size(&input).bulk();
            assert!(bulk.0 == 1 && bulk >= last, "out of order:\n{input}");
            last = bulk;
            assert!(seen.insert(input.clone()), "twice:\n{input}");
        }
        assert_eq!(seen.len(), 2000);
    }
}

#[test]
fn extremes_are_legal_at_every_scale_and_reach_the_limit() {
    for problem in problems() {
        for max_side in (0..12).chain([33]) {
            for (_, input) in extremes(problem, max_side) {
                assert_legal(problem, &input, max_side);
            }
        }
        let mut largest = extremes(problem, usize::MAX).map(|(_, input)| problem.size(&input).side);
        assert!(largest.any(|side| side == problem.info.max_side));
    }
}

#[test]
fn smaller_inputs_are_legal_and_strictly_smaller() {
    for problem in problems() {
        let mut checked = 0;
        let large = extremes(problem, 12).map(|(_, input)| (input, 10));
        for (input, count) in randoms(problem, 3, 7)
            .take(25)
            .map(|input| (input, 150))
            .chain(large)
        {
            for smaller in candidates(problem, &input).take(count) {
                assert_legal(problem, &smaller, usize::MAX);
                assert!(
                    crate::format::size(&smaller) < crate::format::size(&input),
                    "not smaller:\n{input}\n{smaller}"
                );
                checked += 1;
            }
        }
        assert!(checked > 200, "{}", problem.info.name);
    }
}

#[test]
fn a_failure_on_every_input_shrinks_to_the_least_bulk() {
    for problem in problems() {
        let smallest_bulk = problem.size(&(problem.enumerate)().next().unwrap()).bulk();
        for input in randoms(problem, 4, 20).take(10) {
            let (smallest, _) = super::shrunk(problem, input, |_| true);
            assert_eq!(
                problem.size(&smallest).bulk(),
                smallest_bulk,
                "stuck at\n{smallest}"
            );
        }
    }
}

#[test]
fn every_feature_holds_of_some_inputs_and_not_of_others() {
    for problem in problems() {
        for feature in problem.features {
            let inputs = || {
                randoms(problem, 5, usize::MAX)
                    .take(500)
                    .chain(extremes(problem, usize::MAX).map(|(_, input)| input))
            };
            for wanted in [true, false] {
                let found = inputs().any(|input| (feature.holds)(&input) == wanted);
                assert!(
                    found,
                    "{}: {} is never {wanted}",
                    problem.info.name, feature.id
                );
            }
        }
    }
}

/// A report's seed must name the same input in the next release, unless that is changed on purpose.
#[test]
fn a_seeds_first_inputs_are_pinned() {
    let pinned = include_str!("first_inputs.tsv");
    let unpinned: Vec<_> = (problems().into_iter())
        .map(|problem| {
            let text: String = randoms(problem, 1, usize::MAX).take(100).collect();
            let fnv = text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            });
            format!("{}\t{fnv:016x}", problem.info.name)
        })
        .filter(|line| !pinned.lines().any(|pin| pin == line))
        .collect();
    assert!(
        unpinned.is_empty(),
        "not in first_inputs.tsv:\n{}",
        unpinned.join("\n")
    );
}
