//! Every solution in `tests/solutions` gets the verdict that `expected.tsv` gives it.

use std::fs;
use std::sync::Mutex;

use serde_json::Value;

use crate::common::{Workspace, installed, repository};

struct Row {
    file: String,
    problem: String,
    verdicts: Vec<String>,
    mistakes: Vec<String>,
    scale: String,
}

/// The rows that this machine has the compilers for.
fn rows() -> Vec<Row> {
    let table = fs::read_to_string(repository("tests/solutions/expected.tsv")).unwrap();
    let alternatives = |field: &str| field.split('|').map(str::to_owned).collect();
    let rows = table.lines().skip(1).map(|line| {
        let [file, problem, verdicts, mistakes, scale] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        Row {
            file: file.into(),
            problem: problem.into(),
            verdicts: alternatives(verdicts),
            mistakes: alternatives(mistakes),
            scale: scale.into(),
        }
    });
    rows.filter(|row| installed(compiler(&row.file))).collect()
}

fn compiler(file: &str) -> &'static str {
    match file.rsplit('.').next().unwrap() {
        "c" => "gcc",
        "cpp" => "g++",
        "go" => "go",
        "java" => "javac",
        "js" => "node",
        "kt" => "kotlinc",
        "py" => "python3",
        "rs" => "rustc",
        other => panic!("no compiler is known for .{other}"),
    }
}

/// Hunts each row, with nothing remembered from the others, and checks its verdict.
fn hunt_all(keep: impl Fn(&Row) -> bool, flags: &str) -> Vec<(Row, Value)> {
    let waiting = Mutex::new(rows().into_iter().filter(keep).collect::<Vec<_>>());
    let reports = Mutex::new(Vec::new());
    let take = || waiting.lock().unwrap().pop();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while let Some(row) = take() {
                    let file = repository("tests/solutions").join(&row.file);
                    let report = Workspace::new().hunt(
                        file,
                        &format!("--problem {} --seed 1 --jobs 1 {flags}", row.problem),
                    );
                    reports.lock().unwrap().push((row, report));
                }
            });
        }
    });
    let reports = reports.into_inner().unwrap();
    let misjudged = reports.iter().filter(|(row, report)| {
        !row.verdicts
            .iter()
            .any(|verdict| report["verdict"] == **verdict)
    });
    let misjudged: Vec<String> = misjudged
        .map(|(row, report)| format!("{}: {}", row.file, report["verdict"]))
        .collect();
    assert!(
        !reports.is_empty() && misjudged.is_empty(),
        "{misjudged:#?}"
    );
    reports
}

/// Causes that any problem can have, and words in the names of the files of which they are true.
const GENERAL_CAUSES: [(&str, &str); 8] = [
    (
        "undefined-behaviour",
        "too-small swapped index-wraps queue-slot",
    ),
    (
        "index-out-of-range",
        "too-small swapped index-wraps queue-slot",
    ),
    ("unstable-output", "array-too-small"),
    ("integer-overflow", "distance-type-too-small"),
    ("letter-case", "wrong-word"),
    ("leftover-state", "stale-state"),
    ("too-slow", "slow. popped restart"),
    ("too-much-memory", "slow. popped"),
];

/// The cause that a report names. An observation claims none.
fn named_cause(report: &Value) -> Option<&str> {
    let id = report["diagnosis"]["id"].as_str()?;
    (!id.starts_with("observed-") && id != "at-bound").then_some(id)
}

impl Row {
    fn has_mistake(&self, id: &str) -> bool {
        self.mistakes.iter().any(|mistake| mistake == id)
    }

    fn has_cause(&self, id: &str) -> bool {
        let general = GENERAL_CAUSES.iter().filter(|(cause, _)| *cause == id);
        let mut words = general.flat_map(|(_, words)| words.split(' '));
        self.has_mistake(id) || words.any(|word| self.file.contains(word))
    }
}

/// Fails on a false diagnosis, and returns how many of the known mistakes were named.
fn diagnosed(reports: &[(Row, Value)]) -> (usize, usize) {
    let named = (reports.iter()).filter_map(|(row, report)| Some((row, named_cause(report)?)));
    let false_ones: Vec<_> = named
        .filter(|(row, id)| !row.has_cause(id))
        .map(|(row, id)| (&row.file, id))
        .collect();
    assert!(false_ones.is_empty(), "{false_ones:#?}");
    let known: Vec<_> = reports
        .iter()
        .filter(|(row, _)| matches!(&row.mistakes[..], [one] if one != "-"))
        .collect();
    let unnamed: Vec<_> = known
        .iter()
        .filter(|(row, report)| named_cause(report).is_none_or(|id| !row.has_mistake(id)))
        .map(|(row, _)| &row.file)
        .collect();
    println!(
        "{} of {} named; not named: {unnamed:#?}",
        known.len() - unnamed.len(),
        known.len()
    );
    (known.len() - unnamed.len(), known.len())
}

#[test]
fn no_right_solution_is_accused() {
    assert_none_accused("--cases 600 --max-size 40");
}

#[test]
#[ignore = "takes minutes"]
fn no_right_solution_is_accused_at_the_limits() {
    assert_none_accused("--cases 600");
}

fn assert_none_accused(flags: &str) {
    for (row, report) in hunt_all(|row| row.scale == "-", flags) {
        assert_eq!(report["cases"], 600, "{}", row.file);
        assert!(
            report["tried"]["extreme"].as_u64().unwrap() > 0,
            "{}",
            row.file
        );
    }
}

#[test]
fn every_small_mistake_is_caught_and_most_are_named() {
    let (named, known) = diagnosed(&hunt_all(|row| row.scale == "small", "--cases 3000"));
    assert!(named * 100 >= known * 80, "{named} of {known}");
}

#[test]
fn wrong_answers_and_crashes_at_the_limits_of_keys_and_lights_are_caught() {
    let is_quick = |row: &Row| row.problem != "fire" && row.verdicts != ["time-limit"];
    diagnosed(&hunt_all(|row| row.scale == "limits" && is_quick(row), ""));
}

#[test]
#[ignore = "takes minutes"]
fn every_mistake_that_shows_only_at_the_limits_is_caught() {
    diagnosed(&hunt_all(|row| row.scale == "limits", ""));
}

#[test]
#[ignore = "takes minutes"]
fn fresh_processes_give_the_same_verdicts() {
    let verdicts = |flags| {
        let mut verdicts: Vec<_> = hunt_all(|_| true, flags)
            .into_iter()
            .map(|(row, report)| (row.file, report["verdict"].to_string()))
            .collect();
        verdicts.sort();
        verdicts
    };
    assert_eq!(
        verdicts("--cases 150"),
        verdicts("--cases 150 --fresh-process")
    );
}
