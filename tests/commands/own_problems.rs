//! The library on a problem that is a spec and a function.

use std::fs;
use std::panic::catch_unwind;

use banrye::Problem;

use crate::common::Workspace;
use crate::{assert_has, run};

const SPEC: &str = "
    N
    A_1 ... A_N
    1 <= N <= 1000
    -100 <= A_i <= 100";

fn numbers(input: &str) -> impl Iterator<Item = i64> {
    input
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse().unwrap())
}

fn largest(input: &str) -> String {
    numbers(input).max().unwrap().to_string()
}

fn from_zero(input: &str) -> String {
    numbers(input).fold(0, i64::max).to_string()
}

fn problem() -> Problem {
    Problem::new("largest", SPEC, largest).unwrap()
}

fn panic_of(work: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *catch_unwind(work).unwrap_err().downcast().unwrap()
}

#[test]
fn a_test_and_a_fuzz_target_both_shrink() {
    assert!(problem().test(largest).cases(200).run().unwrap() >= 200);
    assert_eq!(
        problem().test(from_zero).run().unwrap_err().input,
        "1\n-1\n"
    );
    let fuzz = || (0..=255).for_each(|byte| problem().test(from_zero).fuzz(&[byte]));
    assert_has(
        &panic_of(fuzz),
        "largest, smallest failing input:\n\n1\n-1\n",
    );
}

#[test]
fn no_input_is_longer_than_a_naive_function_is_promised() {
    let short = |input: &str| {
        assert!(numbers(input).count() <= 5);
        largest(input)
    };
    problem().test(short).max_side(5).cases(200).run().unwrap();
    (0..100).for_each(|byte| {
        problem()
            .test(short)
            .max_side(5)
            .fuzz(&[byte, 1, 2, 3, byte, 7])
    });
}

#[test]
fn a_bad_spec_is_an_error_with_its_line() {
    for (spec, line) in [
        ("N\n\n1 <= N <= what?", 3),
        ("N\n1 <= N <= 9\nN > 20", 3),
        ("", 0),
    ] {
        let error = Problem::new("bad", spec, largest).unwrap_err();
        assert_eq!(error.line, line, "{error}");
    }
}

#[test]
fn a_fault_of_the_problems_own_functions_accuses_nobody() {
    let panicking = || {
        drop(
            Problem::new("largest", SPEC, |_| panic!("oops"))
                .unwrap()
                .test(largest)
                .run(),
        )
    };
    assert_has(&panic_of(panicking), "the naive function panicked");
    let strict = || drop(problem().checker(|_, _, _| false).test(largest).run());
    assert_has(
        &panic_of(strict),
        "the checker rejects the naive function's own output",
    );
}

#[test]
fn a_failure_is_stored_once_and_replayed_first() {
    let workspace = Workspace::new();
    let folder = workspace.path().join("c");
    let failure = problem().test(from_zero).corpus(&folder).run().unwrap_err();
    let stored = folder.join("largest/wrong-answer.in");
    assert_eq!(failure.stored(), Some(&*stored));
    assert_eq!(fs::read_to_string(&stored).unwrap(), "1\n-1\n");

    let mut first = None;
    let noting = |input: &str| {
        first.get_or_insert(input.to_owned());
        largest(input)
    };
    problem()
        .test(noting)
        .corpus(&folder)
        .cases(1)
        .run()
        .unwrap();
    assert_eq!(first.unwrap(), "1\n-1\n");
    let passing_bytes = || problem().test(from_zero).corpus(&folder).fuzz(b"1\n5\n");
    assert_has(&panic_of(passing_bytes), "wrong-answer.in");
    assert_eq!(fs::read_dir(folder.join("largest")).unwrap().count(), 3);
    run(&workspace, "corpus list --corpus c", "", 0);

    workspace.write("c/largest/old.in", "1\n500\n");
    let outdated = || drop(problem().test(largest).corpus(&folder).run());
    assert_has(&panic_of(outdated), "old.in: line 2");
}

#[test]
fn exported_seeds_stand_for_themselves() {
    let workspace = Workspace::new();
    workspace.write("spec.txt", SPEC);
    for (name, problem) in [
        ("spec.txt", problem()),
        ("keys", Problem::find("keys").unwrap()),
    ] {
        let export = format!("corpus export {name} {name}-seeds");
        run(&workspace, &export, "", 0);
        let again = run(&workspace, &export, "", 0);
        assert_has(&crate::stdout(&again), ": 0.");
        let seeds = workspace.path().join(format!("{name}-seeds"));
        let seeds = Vec::from_iter(
            seeds
                .read_dir()
                .unwrap()
                .map(|it| fs::read(it.unwrap().path()).unwrap()),
        );
        assert!(seeds.len() > 30, "{}", seeds.len());
        for seed in seeds {
            assert_eq!(problem.from_bytes(&seed).as_bytes(), seed);
        }
    }
}
