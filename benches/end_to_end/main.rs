//! The `banrye` command against plain loops and other stress testers, as ratios within one run.
//!
//! `cargo bench --bench end_to_end [FILTER]` prints a Markdown table of the rows whose name
//! contains FILTER. With `BANRYE_BASELINE` set to another `banrye`, it compares the two as well.
//! `BANRYE_BINARY` names a `banrye` to measure in place of the one that Cargo built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bench::{Bench, median_rate, repository, seconds};
use plain::Plain;

mod bench;
mod functions;
mod latency;
mod peers;
mod plain;
mod specs;
mod statements;

/// Each language's extension, and its target against one process per input.
const LANGUAGES: [(&str, Option<f64>); 7] = [
    ("c", Some(25.0)),
    ("cpp", Some(25.0)),
    ("py", Some(400.0)),
    ("java", Some(100.0)),
    ("js", Some(100.0)),
    ("rs", Some(50.0)),
    ("go", None),
];
const CPP_SOLUTION: &str = "tests/solutions/fire/right/two_queues.cpp";
const WRONG_CPP_SOLUTION: &str = "tests/solutions/fire/wrong/tie-is-safe.cpp";

struct Table {
    filter: String,
}

impl Table {
    /// `measure` gives banrye's rate and the other side's, or `None` if a tool is missing.
    fn row(&self, name: &str, target: Option<f64>, measure: impl FnOnce() -> Option<(f64, f64)>) {
        if !name.contains(&self.filter) {
            return;
        }
        let Some((ours, theirs)) = measure() else {
            eprintln!("skipped {name}: a tool is not installed");
            return;
        };
        let ratio = ours / theirs;
        let target = target.map_or(String::new(), |target| {
            let verdict = if ratio >= target { "met" } else { "MISSED" };
            format!("{}× {verdict}", (target * 100.0).round() / 100.0)
        });
        let [ours, theirs, ratio] = [ours, theirs, ratio].map(|figure| {
            let decimals = if figure < 10.0 { 2 } else { 0 };
            format!("{figure:.decimals$}")
        });
        println!("| {name} | {ours} | {theirs} | {ratio}× | {target} |");
    }
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let table = Table {
        filter: filter.unwrap_or_default(),
    };
    let bench = Bench::new();
    println!("| Comparison | banrye, per second | Other side, per second | Ratio | Target |");
    println!("|---|--:|--:|--:|---|");
    against_bare_loops(&table, &bench);
    against_itself(&table, &bench);
    table.row("edited C++ file against g++ -O2", Some(1.0), || {
        edited_file(&bench)
    });
    with_three_programs(&table, &bench);
    specs::rows(&table, &bench);
    functions::rows(&table, &bench);
    latency::rows(&table, &bench);
    statements::rows(&table, &bench);
    against_another_build(&table, &bench);
}

fn right_solution(problem: &str, extension: &str) -> Option<PathBuf> {
    let folder = repository("tests/solutions").join(problem).join("right");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .min()
}

fn against_bare_loops(table: &Table, bench: &Bench) {
    for (extension, target) in LANGUAGES {
        for problem in ["fire", "keys", "lights"] {
            let Some(solution) = right_solution(problem, extension) else {
                continue;
            };
            let name = solution.file_name().unwrap().display();
            table.row(&format!("bare loop: {problem}/{name}"), target, || {
                let baseline = Plain::build(&solution)?.starts_per_second(&bench.inputs(problem));
                Some((
                    tiny_inputs_per_second(bench, &solution, problem, "--jobs 1"),
                    baseline,
                ))
            });
        }
    }
}

fn tiny_inputs_per_second(bench: &Bench, solution: &Path, problem: &str, flags: &str) -> f64 {
    let mut hunt = bench.hunt(solution);
    hunt.args(["--problem", problem, "--max-size", "6"])
        .args(flags.split(' '));
    bench::inputs_per_second(hunt)
}

fn against_itself(table: &Table, bench: &Bench) {
    let compare = |name: &str, target, extension, flags: [&str; 2]| {
        table.row(&format!("{name}: {extension}"), Some(target), || {
            let solution = right_solution("fire", extension)?;
            Plain::build(&solution)?;
            Some(
                flags
                    .map(|flags| tiny_inputs_per_second(bench, &solution, "fire", flags))
                    .into(),
            )
        });
    };
    for extension in ["cpp", "py"] {
        compare(
            "two jobs against one",
            1.7,
            extension,
            ["--jobs 2", "--jobs 1"],
        );
    }
    for extension in ["cpp", "py", "java", "js"] {
        compare(
            "sandbox against none",
            0.9,
            extension,
            ["--jobs 1", "--jobs 1 --no-sandbox"],
        );
    }
}

/// The two take turns, and each gets its best rate.
fn against_another_build(table: &Table, bench: &Bench) {
    let Some(baseline) = std::env::var_os("BANRYE_BASELINE") else {
        return;
    };
    let benches = [bench, &Bench::of(baseline.into())];
    let best_rates = |rate: &dyn Fn(&Bench) -> f64| {
        let rounds = [(); 2].map(|()| benches.map(rate));
        Some(
            [0, 1]
                .map(|side| rounds[0][side].max(rounds[1][side]))
                .into(),
        )
    };
    for (extension, _) in LANGUAGES {
        table.row(
            &format!("against the baseline: fire.{extension}"),
            Some(0.9),
            || {
                let solution = right_solution("fire", extension)?;
                best_rates(&|bench| tiny_inputs_per_second(bench, &solution, "fire", "--jobs 1"))
            },
        );
    }
    for extension in ["cpp", "py"] {
        table.row(
            &format!("against the baseline: three programs.{extension}"),
            Some(0.9),
            || best_rates(&|bench| three_programs_per_second(bench, &three_programs(extension))),
        );
    }
}

fn three_programs(extension: &str) -> [PathBuf; 3] {
    ["solution", "brute", "generator"]
        .map(|name| repository(&format!("benches/end_to_end/programs/{name}.{extension}")))
}

fn three_programs_per_second(bench: &Bench, [solution, brute, generator]: &[PathBuf; 3]) -> f64 {
    let mut hunt = bench.hunt(solution);
    hunt.arg("--brute")
        .arg(brute)
        .arg("--gen")
        .arg(generator)
        .args(["--jobs", "1"]);
    bench::inputs_per_second(hunt)
}

/// Hunts, from command to report, against compilations: the median of three edits.
fn edited_file(bench: &Bench) -> Option<(f64, f64)> {
    Plain::build(&repository(CPP_SOLUTION))?;
    let original = fs::read_to_string(repository(WRONG_CPP_SOLUTION)).unwrap();
    let file = bench.folder().join("edited.cpp");
    let (mut hunts, mut compilations) = (Vec::new(), Vec::new());
    // The first round fills the cache with what does not depend on the file.
    for edit in 0..4 {
        let source = format!("#include <bits/stdc++.h>\n{original}\nint edit = {edit};\n");
        fs::write(&file, source).unwrap();
        hunts.push(seconds(bench.hunt(&file).args(["--problem", "fire"]), 1));
        let mut compile = Command::new("g++");
        compilations.push(seconds(
            compile.arg("-O2").arg(&file).current_dir(bench.folder()),
            0,
        ));
    }
    Some((
        median_rate(&mut hunts[1..]),
        median_rate(&mut compilations[1..]),
    ))
}

fn with_three_programs(table: &Table, bench: &Bench) {
    for (extension, target) in [("cpp", 15.0), ("py", 100.0)] {
        let sources = three_programs(extension);
        let mut ours = None;
        for peer in &peers::ALL {
            let name = format!("three programs against {}: {extension}", peer.name);
            table.row(&name, peer.is_baseline().then_some(target), || {
                let theirs = peer.inputs_per_second(&sources)?;
                let ours = ours.get_or_insert_with(|| three_programs_per_second(bench, &sources));
                Some((*ours, theirs))
            });
        }
    }
}
