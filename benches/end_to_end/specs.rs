//! Hunts from a spec: against a generator and a validator, and at two sizes.

use std::path::PathBuf;
use std::process::Command;

use crate::Table;
use crate::bench::{self, Bench, repository};
use crate::plain::Plain;

const SIDES: [&str; 2] = ["100000", "1000000"];

fn program(name: &str) -> PathBuf {
    repository("benches/end_to_end/programs").join(name)
}

fn hunt(bench: &Bench, files: &[(&str, &str)], flags: &[&str]) -> Command {
    let mut hunt = bench.hunt(&program("solution.cpp"));
    for (flag, file) in files {
        hunt.arg(flag).arg(program(file));
    }
    hunt.args(["--jobs", "1"]).args(flags);
    hunt
}

pub fn rows(table: &Table, bench: &Bench) {
    table.row(
        "spec against a C++ generator and validator",
        Some(1.0),
        || {
            Plain::build(&program("solution.cpp"))?;
            let brute = ("--brute", "brute.cpp");
            let from_spec = hunt(
                bench,
                &[brute, ("--spec", "spec.txt")],
                &["--max-size", "8"],
            );
            let by_programs = hunt(
                bench,
                &[
                    brute,
                    ("--gen", "generator.cpp"),
                    ("--validator", "validator.cpp"),
                ],
                &[],
            );
            Some(
                [from_spec, by_programs]
                    .map(bench::inputs_per_second)
                    .into(),
            )
        },
    );
    let mut costs = None;
    for (index, what) in ["CPU time", "memory"].into_iter().enumerate() {
        // As a rate per byte of input, so twelve times the cost is ten twelfths.
        table.row(
            &format!("spec at ten times the size, bytes by {what}"),
            Some(0.83),
            || {
                let [small, large] = (*costs.get_or_insert_with(|| costs_at_both_sizes(bench)))?;
                Some((10.0 / large[index], 1.0 / small[index]))
            },
        );
    }
}

/// CPU seconds and peak megabytes of a hunt that tries every shape, at each size.
fn costs_at_both_sizes(bench: &Bench) -> Option<[[f64; 2]; 2]> {
    let time = which::which("time").ok()?;
    Plain::build(&program("solution.cpp"))?;
    let files = [("--brute", "solution.cpp"), ("--spec", "spec.txt")];
    bench::output(
        &mut hunt(bench, &files, &["--cases", "2", "--max-size", "2"]),
        0,
    );
    Some(SIDES.map(|side| {
        let hunt = hunt(bench, &files, &["--cases", "80", "--max-size", side]);
        let mut timed = Command::new(&time);
        timed
            .args(["-f", "%U %S %M"])
            .arg(hunt.get_program())
            .args(hunt.get_args());
        timed.envs(
            hunt.get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        let stderr = String::from_utf8(bench::output(&mut timed, 0).stderr).unwrap();
        let figures: Vec<f64> = stderr
            .lines()
            .last()
            .unwrap()
            .split(' ')
            .map(|figure| figure.parse().unwrap())
            .collect();
        [figures[0] + figures[1], figures[2] / 1024.0]
    }))
}
