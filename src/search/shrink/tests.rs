//! Holds the inputs that hunts report to exhaustive search.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::below::first_failing;
use super::shrinker::{Goal, Shrinker};
use crate::home::Home;
use crate::problem::builtin;
use crate::run::{Build, BuildOptions, Builder, RunnerKind, Sandbox};
use crate::search::cost::Effort;
use crate::search::worker::Worker;
use crate::search::{Options, built_in, hunt};

/// The nominal time that each solution's exhaustive search may take.
const EFFORT: Duration = Duration::from_secs(15);

#[test]
#[ignore = "takes minutes"]
fn exhaustive_search_finds_no_smaller_failing_input() {
    let solutions = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    let home = std::env::current_exe()
        .unwrap()
        .with_file_name("banrye-home");
    let builder = Builder::new(&Home::at(&home).unwrap(), Sandbox::strongest()).unwrap();
    let options = Options {
        seed: 1,
        jobs: 1,
        time: Some(Duration::from_secs(10)),
        cases: None,
        nominal_time: None,
        fastest_runner: RunnerKind::Resident,
        first_inputs: Vec::new(),
    };
    let mut beaten = Vec::new();
    for row in fs::read_to_string(solutions.join("expected.tsv"))
        .unwrap()
        .lines()
    {
        let [file, problem, _, _, "small"] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let problem = builtin::find(problem).unwrap();
        let task = built_in(problem, None);
        let Build::Ready(program) = builder
            .build(&solutions.join(file), &BuildOptions::default())
            .unwrap()
        else {
            panic!("{file} does not compile");
        };
        let started = Instant::now();
        let findings = hunt(&*task, &program, &options, &|_| ()).unwrap();
        let seconds = started.elapsed().as_secs_f64() - findings.build_seconds;
        let bulk = problem.size(findings.input.as_ref().expect(file)).bulk();

        let mut worker = Worker::new(&*task, &program, RunnerKind::Resident).unwrap();
        let mut shrinker = Shrinker::new(
            &mut worker,
            Goal::Exactly(findings.verdict),
            Effort::new(EFFORT, false),
            &|_| (),
        );
        let mut tried = 0;
        let lesser = problem
            .enumerate()
            .take_while(|input| problem.size(input).bulk() < bulk);
        let smaller = first_failing(&mut shrinker, lesser.inspect(|_| tried += 1)).unwrap();
        let extent = if shrinker.effort.is_spent() {
            "the first"
        } else {
            "all"
        };
        println!(
            "{file}: size {bulk:?} in {seconds:.2} s; searched {extent} {tried} smaller inputs"
        );
        beaten.extend(smaller.map(|case| (file.to_owned(), case.input)));
    }
    assert_eq!(beaten, []);
}
