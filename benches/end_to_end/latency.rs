//! How soon a finding comes: for a slow solution, and for a small mistake in Java.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Table;
use crate::bench::{Bench, median_rate, output, repository, seconds};

pub fn rows(table: &Table, bench: &Bench) {
    for extension in ["cpp", "py"] {
        let name = format!("latency: quadratic .{extension} against its time limit");
        table.row(&name, Some(1.0 / 4.0), || {
            Some(slow_solution(bench, extension))
        });
    }
    table.row(
        "latency: wrong .java against javac",
        Some(1.0 / 1.5),
        || {
            which::which("javac").ok()?;
            Some(java_mistake(bench))
        },
    );
}

fn program(name: &str) -> PathBuf {
    repository("benches/end_to_end/programs/inversions").join(name)
}

fn hunt(bench: &Bench, solution: &Path, brute: &Path) -> Command {
    let mut hunt = bench.hunt(solution);
    hunt.arg("--brute")
        .arg(brute)
        .arg("--spec")
        .arg(program("spec.txt"));
    hunt
}

fn slow_solution(bench: &Bench, extension: &str) -> (f64, f64) {
    let mut hunt = hunt(
        bench,
        &program(&format!("quadratic.{extension}")),
        &program("fast.py"),
    );
    // The first hunt fills the cache of builds.
    output(&mut hunt, 1);
    let limit = 2.0;
    (1.0 / seconds(&mut hunt, 1), 1.0 / limit)
}

/// Both programs are edited each time, so that only the runner's own build is cached.
fn java_mistake(bench: &Bench) -> (f64, f64) {
    let right = fs::read_to_string(program("Pairs.java")).unwrap();
    let sources = [
        ("wrong", right.replace("] > v", "] >= v")),
        ("right", right),
    ];
    let (mut hunts, mut compilations) = (Vec::new(), Vec::new());
    for edit in 0..4 {
        let [wrong, right] = sources.each_ref().map(|(folder, source)| {
            let file = bench.folder().join(folder).join("Pairs.java");
            fs::create_dir_all(bench.folder().join(folder)).unwrap();
            fs::write(&file, format!("{source}class Edit{edit} {{ }}\n")).unwrap();
            file
        });
        hunts.push(seconds(&mut hunt(bench, &wrong, &right), 1));
        let compile = |file| seconds(Command::new("javac").arg(file), 0);
        compilations.push(compile(wrong) + compile(right));
    }
    (
        median_rate(&mut hunts[1..]),
        median_rate(&mut compilations[1..]),
    )
}
