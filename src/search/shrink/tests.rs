//! Holds the inputs that hunts report to exhaustive search.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::reducer::{Goal, Reducer, first_failing};
use crate::builtin;
use crate::executor::RunnerKind;
use crate::home::Home;
use crate::problem::Problem;
use crate::run::{Build, BuildOptions, Builder, OnlineJudge, ProcessExecutor, Sandbox};
use crate::search::context::Context;
use crate::search::worker::Worker;
use crate::search::{Options, hunt};
use crate::shrink::search::Predicate;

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
    let mut beaten = Vec::new();
    for row in fs::read_to_string(solutions.join("expected.tsv"))
        .unwrap()
        .lines()
    {
        let [file, problem, _, _, "small"] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let problem = Problem::built_in(builtin::find(problem).unwrap(), None);
        let Build::Ready(program) = builder
            .build(&solutions.join(file), &BuildOptions::default())
            .unwrap()
        else {
            panic!("{file} does not compile");
        };
        let mut options = Options {
            time: Some(Duration::from_secs(10)),
            ..Options::new(&problem, 1)
        };
        let limits = &mut options.limits;
        (limits.time, limits.memory_bytes) = program.language().unwrap().limits(
            OnlineJudge::Baekjoon,
            limits.time,
            limits.memory_bytes,
        );
        let executor = &mut ProcessExecutor::new(&program, RunnerKind::Resident).unwrap();
        let facts = hunt(&problem, executor, &options, &|_| ()).unwrap().facts;
        let size = problem.layout.size(facts.input.as_ref().expect(file));

        let context = Context::new(&problem, &options, &|_| ());
        let mut worker = Worker {
            context: &context,
            executor,
        };
        let mut reducer = Reducer::new(&mut worker, Goal::Exactly(facts.verdict), EFFORT);
        let mut tried = 0;
        let (smaller, _) = problem.space.as_ref().unwrap().enumerate_below(size);
        let smaller = smaller
            .inspect(|_| tried += 1)
            .map(|input| problem.made(input));
        let smaller = first_failing(&mut reducer, smaller).unwrap();
        let extent = if reducer.is_spent() {
            "the first"
        } else {
            "all"
        };
        println!(
            "{file}: size {:?} in {:.2} s; searched {extent} {tried} smaller inputs",
            size.bulk(),
            facts.seconds
        );
        beaten.extend(smaller.map(|case| (file.to_owned(), case.input.text)));
    }
    assert_eq!(beaten, []);
}
