//! Failures first seen at 50 elements or more shrink to within twice the smallest there is.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use crate::common::{Workspace, installed, repository};
use crate::text;

/// Numbers, and the characters of strings.
fn elements(input: &str) -> usize {
    input
        .split_whitespace()
        .map(|word| {
            if word.parse::<i64>().is_ok() {
                1
            } else {
                word.len()
            }
        })
        .sum()
}

fn assert_legal(folder: &Path, input: &str) {
    let output = Command::new("python3")
        .arg(folder.join("validator.py"))
        .write_stdin(input)
        .output()
        .unwrap();
    assert!(output.status.success(), "illegal:\n{input}");
}

fn shrinks(name: &str) {
    if !installed("python3") {
        return;
    }
    let folder = repository("tests/problems").join(name);
    let smallest = elements(&fs::read_to_string(folder.join("smallest.txt")).unwrap());
    for validates in [true, false] {
        let workspace = Workspace::new();
        for file in ["correct.py", "generator.py", "checker.py", "validator.py"] {
            if let Ok(source) = fs::read(folder.join(file))
                && (validates || file != "validator.py")
            {
                workspace.write(Path::new("own").join(file), source);
            }
        }
        let report = workspace.hunt(
            folder.join("wrong.py"),
            "--problem ./own --seed 1 --jobs 1 --cases 200",
        );
        assert_eq!(report["verdict"], "wrong-answer", "{report}");
        assert_eq!(report["oracle"], "user");
        let input = text(&report["input"]);
        assert!(
            (smallest..=2 * smallest).contains(&elements(input)),
            "validator: {validates}\n{input}"
        );
        assert_legal(&folder, input);
        match report["generated_input"].as_str() {
            Some(generated) => assert!(!validates && elements(generated) >= 50),
            None => assert!(validates),
        }
    }
}

macro_rules! problems {
    ($($test:ident: $folder:literal,)*) => {
        $(#[test] fn $test() { shrinks($folder) })*
    };
}

problems! {
    an_array: "increasing",
    a_connected_graph: "distances",
    a_tree: "diameter",
    two_strings: "common",
    a_grid: "maze",
    queries: "sums",
    many_cases: "coins",
    several_right_answers: "order",
    a_permutation: "swaps",
    matching_brackets: "brackets",
}
