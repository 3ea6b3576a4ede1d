//! Real solutions through the fastest runner and through fresh processes.

use std::path::PathBuf;
use std::{env, fs};

use super::*;
use crate::Problem;
use crate::run::Build;

const INPUTS: u64 = 12;

/// `BANRYE_SURVEY` names another table: a header, then a path and a problem on each line.
#[test]
#[ignore = "builds every solution, which takes minutes"]
fn every_solution_behaves_as_in_fresh_processes() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/expected.tsv");
    let table = env::var_os("BANRYE_SURVEY").map_or(own, PathBuf::from);
    let bounds = Bounds {
        time: Duration::from_secs(1),
        memory_bytes: 256 << 20,
        ..ROOMY
    };
    let (mut compared, mut differing) = (0, Vec::new());
    for line in fs::read_to_string(&table).unwrap().lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let (name, problem) = (fields[0], Problem::find(fields[1]).unwrap());
        let built = builder().build(
            &table.with_file_name("").join(name),
            &BuildOptions::default(),
        );
        let Ok(Build::Ready(program)) = built else {
            println!("not built\t{name}");
            continue;
        };
        compared += 1;
        let inputs: Vec<_> = (0..INPUTS).map(|seed| problem.generate(seed, 12)).collect();
        let requests: Vec<_> = inputs.iter().map(|input| Request::stdin(input)).collect();
        let [(expected, _), (actual, kind)] = [FreshProcess, Resident].map(|fastest| {
            let mut runner = ProcessExecutor::new(&program, fastest).unwrap();
            (run_all(&mut runner, &requests, bounds), runner.runner())
        });
        println!("{kind:?}\t{name}");
        let is_same = |(ours, theirs): &(&(End, String), &(End, String))| match ours.0 {
            End::Exited(_) | End::Signaled(_) => ours == theirs,
            limit => limit == theirs.0,
        };
        if let Some((ours, theirs)) = actual.iter().zip(&expected).find(|pair| !is_same(pair)) {
            println!("\t{ours:?}, but in a fresh process {theirs:?}");
            differing.push(name.to_owned());
        }
    }
    assert!(compared > 0, "no solution was built");
    assert_eq!(differing, Vec::<String>::new());
}
