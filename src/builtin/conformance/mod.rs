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
mod specs;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{BuiltIn, random_at};

fn problems() -> Vec<&'static BuiltIn> {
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
    problem: &BuiltIn,
    seed: u64,
    max_side: usize,
) -> impl Iterator<Item = String> {
    (0..).map(move |index| {
        let mut input = String::new();
        (problem.random)(&mut random_at(seed, index), max_side, &mut input);
        input
    })
}

pub(super) fn extremes(
    problem: &BuiltIn,
    max_side: usize,
) -> impl Iterator<Item = (&'static str, String)> {
    let side = problem.info.clamp(max_side);
    (problem.extremes.iter()).map(move |(name, build)| (*name, build(&mut random_at(1, 0), side)))
}

#[track_caller]
pub(super) fn solved(problem: &BuiltIn, input: &str) -> String {
    let mut output = String::new();
    if let Err(error) = (problem.solve)(input.as_bytes(), &mut output) {
        panic!("{}: {error}\n{input:.400}", problem.info.name);
    }
    output
}

/// What the shrinker proposes while nothing fails.
pub(super) fn candidates(problem: &'static BuiltIn, input: &str) -> impl Iterator<Item = String> {
    let mut shrinker = problem.shrinker(input).unwrap();
    std::iter::from_fn(move || shrinker.propose())
}

/// Takes every smaller input that still `fails`. Also gives the number of candidates tried.
pub(super) fn shrunk(
    problem: &'static BuiltIn,
    mut input: String,
    fails: impl Fn(&str) -> bool,
) -> (String, usize) {
    let (mut shrinker, mut tried) = (problem.shrinker(&input).unwrap(), 0);
    while let Some(candidate) = shrinker.propose() {
        tried += 1;
        if problem.size(&candidate) < problem.size(&input) && fails(&candidate) {
            shrinker.accept();
            input = candidate;
        }
    }
    (input, tried)
}

#[test]
fn a_problem_is_found_by_name_number_and_official_title() {
    for problem in problems() {
        let info = problem.info;
        for name in [
            info.name.to_uppercase(),
            info.number.to_string(),
            format!(" {} ", info.titles[0]),
        ] {
            assert_eq!(
                super::find(&name).map(|found| found.info.name),
                Some(info.name)
            );
        }
        assert!(info.titles.iter().all(|title| super::find(title).is_some()));
    }
    assert!(super::find("no-such-problem").is_none());
}
