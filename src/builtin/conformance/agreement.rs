//! Every path of the solver, and the second opinion, agree with the naive reference.

use proptest::collection::vec;
use proptest::prelude::any;

use super::{extremes, problems, randoms, seeded_runner, solved};
use crate::builtin::{BuiltIn, Opinion};

#[track_caller]
fn assert_agreement(problem: &BuiltIn, input: &str) -> String {
    let (name, expected) = (problem.info.name, (problem.reference)(input));
    let ways = (problem.solve_every_way)(input);
    assert!(!ways.is_empty(), "{name}");
    for (way, output) in ways.into_iter().chain([("solve", solved(problem, input))]) {
        assert_eq!(output, expected, "{name}, {way}:\n{input}");
    }
    expected
}

#[test]
fn on_samples_and_small_extremes() {
    for problem in problems() {
        let samples = problem.info.samples.iter().map(|&sample| sample.to_owned());
        let extremes = [6, 17].into_iter().flat_map(|side| extremes(problem, side));
        for input in samples.chain(extremes.map(|(_, input)| input)) {
            let expected = assert_agreement(problem, &input);
            assert_eq!(
                problem.second_opinion(&input),
                (Opinion::Reference, expected)
            );
        }
    }
}

#[test]
fn on_random_inputs() {
    for problem in problems() {
        let agree = |(seed, max_side)| {
            assert_agreement(problem, &randoms(problem, seed, max_side).next().unwrap());
            Ok(())
        };
        seeded_runner(400)
            .run(&(any::<u64>(), 2..40_usize), agree)
            .unwrap();
    }
}

/// These have sides on both sides of 8 and of 64, where words end.
#[test]
fn on_a_fuzzers_inputs() {
    for problem in problems() {
        let agree = |bytes: Vec<u8>| {
            assert_agreement(
                problem,
                &crate::Problem::built_in(problem).from_bytes(&bytes),
            );
            Ok(())
        };
        seeded_runner(25)
            .run(&vec(any::<u8>(), 0..40), agree)
            .unwrap();
    }
}

#[test]
fn on_the_tiniest_inputs() {
    for problem in problems() {
        for input in (problem.enumerate)().take(2000) {
            assert_agreement(problem, &input);
        }
    }
}

#[test]
fn solving_appends_and_an_illegal_input_is_an_error() {
    for problem in problems() {
        let sample = problem.info.samples[0];
        let mut output = "before\n".to_owned();
        (problem.solve)(sample.as_bytes(), &mut output).unwrap();
        assert_eq!(output, format!("before\n{}", (problem.reference)(sample)));

        let cut = (0..sample.len()).map(|length| sample[..length].to_owned());
        let spoilt = (0..sample.len()).map(|at| format!("{}?{}", &sample[..at], &sample[at + 1..]));
        for illegal in cut.chain(spoilt).chain([format!("{sample}\n")]) {
            let error = (problem.validate)(illegal.as_bytes()).expect_err(&illegal);
            assert_eq!((problem.solve)(illegal.as_bytes(), &mut output), Err(error));
        }
    }
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn exhaustively() {
    println!("| Problem | Every input of up to | Inputs |\n|---|---|---|");
    for problem in problems() {
        let name = problem.info.name;
        // Fire has 15 million mazes of up to 12 cells.
        let budget = if name == "fire" {
            16_000_000
        } else {
            4_000_000
        };
        let (mut elements, mut complete) = (0, (0, 0));
        for (count, input) in (problem.enumerate)().take(budget).enumerate() {
            assert_agreement(problem, &input);
            let now = problem.size(&input).elements;
            if now > elements {
                (complete, elements) = ((elements, count), now);
            }
        }
        assert!(name != "fire" || complete.0 == 12);
        println!(
            "| {name} | {} cells or switches | {} |",
            complete.0, complete.1
        );
    }
}
