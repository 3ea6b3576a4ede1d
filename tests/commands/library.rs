//! The public library, and the oracles of the fuzz targets.

use std::panic::catch_unwind;

use banrye::{Problem, fuzzing};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::assert_has;

fn fire() -> Problem {
    Problem::find("fire").unwrap()
}

/// Right, except that it keeps only the first fire.
fn one_fire(input: &str) -> String {
    let rest = input.find('F').map_or(0, |first| first + 1);
    let input = format!("{}{}", &input[..rest], input[rest..].replace('F', "."));
    fire().solve(input).unwrap()
}

#[test]
fn a_right_function_passes_however_it_spaces_its_output() {
    for problem in Problem::all() {
        let solution = |input: &str| problem.solve(input).unwrap().replace('\n', "  ");
        let passed = problem.test(solution).cases(100).max_side(6).run().unwrap();
        assert!(passed > 100 + problem.extremes(0, 6).count() as u64);
        let fixed = problem.test(solution).cases(0).run().unwrap();
        assert!(fixed > problem.corpus().len() as u64);
    }
}

#[test]
fn no_input_has_a_side_over_the_one_asked_for() {
    let solution = |input: &str| {
        let mut sides = input.split_whitespace().take(2);
        assert!(sides.all(|side| side.parse::<usize>().unwrap() <= 2));
        fire().solve(input).unwrap()
    };
    fire().test(solution).max_side(2).run().unwrap();
}

#[test]
fn a_wrong_function_gets_a_smallest_counterexample() {
    let failure = fire().test(one_fire).run().unwrap_err();
    assert!(failure.input.starts_with("3 3\n"), "{failure}");
    assert_eq!(failure.expected, fire().reference(&failure.input).unwrap());
    assert_eq!(failure.actual, Ok(one_fire(&failure.input)));
    assert_has(&format!("{failure:?}"), &failure.input);
}

#[test]
fn a_panic_does_not_shrink_into_a_wrong_answer() {
    let solution = |input: &str| {
        assert!(input.lines().count() < 4, "three rows");
        "0".to_owned()
    };
    let fuzzed = catch_unwind(|| fire().test(solution).fuzz(crate::MAZE.as_bytes()));
    let message = fuzzed.unwrap_err().downcast::<String>().unwrap();
    assert_has(
        &message,
        "Panic on fire (4179), smallest failing input:\n\n3 1\n",
    );
    assert_has(&message, "library.rs");
    assert_has(&message, "three rows");
}

#[test]
fn an_illegal_input_is_an_error_and_never_a_panic() {
    for problem in Problem::all() {
        let error = problem.validate("1\n").unwrap_err();
        assert_eq!(problem.solve("1\n"), Err(error.clone()));
        assert_eq!(problem.reference("1\n"), Err(error.clone()));
        assert_eq!(problem.solve_every_way("1\n"), Err(error.clone()));
        assert_eq!(problem.shrink("1\n", |_| true), Err(error));
    }
}

#[test]
fn the_fuzz_oracles_hold_on_legal_damaged_and_random_bytes() {
    let slips: [&[u8]; 10] = [
        b" ",
        b"\n",
        b"\r\n",
        b"#",
        b"// ",
        b"0",
        b"ans: 1",
        b"\xA0",
        b"\xFF",
        "…".as_bytes(),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for problem in Problem::all() {
        for seed in 0..300 {
            let mut bytes = problem.generate(seed, 4).into_bytes();
            for _ in 0..seed % 4 {
                let start = random.random_range(0..bytes.len());
                let slip = slips[random.random_range(0..slips.len())];
                bytes.splice(
                    start..start + random.random_range(0..2),
                    slip.iter().copied(),
                );
            }
            fuzzing::parser(problem.name(), &bytes);
            if seed % 4 == 0 {
                fuzzing::differential(problem.name(), &bytes);
            }
        }
        for _ in 0..10 {
            let bytes: Vec<u8> = (0..60).map(|_| random.random_range(0..12)).collect();
            fuzzing::parser(problem.name(), &bytes);
            fuzzing::differential(problem.name(), &bytes);
            fuzzing::shrinkers(&bytes);
        }
    }
}
