//! What every problem must satisfy. A problem that is added to the list is tested here at once.
//!
//! `BANRYE_ONLY=keys,lights` limits these tests to some problems. The ignored ones are meant for
//! `--release`.

mod agreement;
mod corpus;
mod detection;
mod inputs;
mod models;
mod pictures;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{BuiltIn, random_at};

fn problems() -> Vec<&'static dyn BuiltIn> {
    match std::env::var("BANRYE_ONLY") {
        Ok(names) => (names.split(','))
            .map(|name| super::find(name).expect("BANRYE_ONLY names problems"))
            .collect(),
        Err(_) => super::all().collect(),
    }
}

pub(super) fn seeded_runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

/// The endless random inputs of one seed.
pub(super) fn randoms(
    problem: &dyn BuiltIn,
    seed: u64,
    max_side: usize,
) -> impl Iterator<Item = String> {
    (0..).map(move |index| {
        let mut input = String::new();
        problem.random(&mut random_at(seed, index), max_side, &mut input);
        input
    })
}

pub(super) fn extremes(
    problem: &dyn BuiltIn,
    max_side: usize,
) -> impl Iterator<Item = (&'static str, String)> {
    problem.extremes().iter().map(move |extreme| {
        let mut input = String::new();
        (extreme.build)(&mut random_at(1, 0), max_side, &mut input);
        (extreme.name, input)
    })
}

#[track_caller]
pub(super) fn solved(problem: &dyn BuiltIn, input: &str) -> String {
    let mut output = String::new();
    if let Err(error) = problem.solve(input.as_bytes(), &mut output) {
        panic!("{}: {error}\n{input:.400}", problem.info().name);
    }
    output
}

/// Takes the first smaller input that still `fails`, until there is none. Also gives the number
/// of candidates tried.
pub(super) fn shrunk(
    problem: &dyn BuiltIn,
    mut input: String,
    fails: impl Fn(&str) -> bool,
) -> (String, usize) {
    let mut tried = 0;
    while let Some(smaller) = problem
        .smaller(&input)
        .inspect(|_| tried += 1)
        .find(|smaller| fails(smaller))
    {
        input = smaller;
    }
    (input, tried)
}

#[test]
fn a_problem_is_found_by_name_number_and_official_title() {
    for problem in problems() {
        let info = problem.info();
        for name in [
            info.name.to_uppercase(),
            info.number.to_string(),
            format!(" {} ", info.titles[0]),
        ] {
            assert_eq!(
                super::find(&name).map(|found| found.info().name),
                Some(info.name)
            );
        }
        assert!(info.titles.iter().all(|title| super::find(title).is_some()));
    }
    assert!(super::find("no-such-problem").is_none());
}
