//! `shrink`, and how small a hunt's inputs are.

use crate::common::{Workspace, json, repository, stderr};
use crate::{RIGHT_FIRE, TIE_IS_SAFE, fire_ending_in};

fn open_maze(side: usize) -> String {
    format!(
        "{side} {side}\nJ{}\n{}",
        ".".repeat(side - 1),
        format!("{}\n", ".".repeat(side)).repeat(side - 1)
    )
}

#[test]
fn a_large_input_shrinks_to_the_least_that_fails() {
    let workspace = Workspace::new();
    let file = fire_ending_in(
        &workspace,
        "print(answer if rows < 13 or columns < 2 else 0)",
    );
    let mut command = workspace.banrye();
    let output = command
        .arg("shrink")
        .arg(file)
        .args(["--format", "json"])
        .write_stdin(open_maze(200))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        json(&output)["input"]
            .as_str()
            .unwrap()
            .starts_with("13 2\n")
    );
}

#[test]
fn the_kind_of_failure_is_kept() {
    let workspace = Workspace::new();
    let file = fire_ending_in(&workspace, "assert rows < 4\nprint(0)");
    let mut command = workspace.banrye();
    let output = command
        .arg("shrink")
        .arg(file)
        .args(["--format", "json"])
        .write_stdin(open_maze(9))
        .output()
        .unwrap();
    let report = json(&output);
    assert_eq!(report["verdict"], "runtime-error");
    assert!(report["input"].as_str().unwrap().starts_with("4 1\n"));
}

#[test]
fn a_pasted_input_is_forgiven_and_left_as_it_is() {
    let workspace = Workspace::new();
    let pasted = "\u{feff}5 5\r\n#####\r\n#...#\r\n#.J..\r\n#....\r\n####F";
    let input = workspace.write("pasted.txt", pasted);
    let mut command = workspace.banrye();
    command.arg("shrink").arg(repository(TIE_IS_SAFE)).args([
        "--input",
        "pasted.txt",
        "--format",
        "json",
    ]);
    let output = command.output().unwrap();
    assert!(
        json(&output)["input"]
            .as_str()
            .unwrap()
            .starts_with("3 3\n")
    );
    assert!(stderr(&output).contains("note:"));
    command.args(["--output", "./pasted.txt"]).assert().code(2);
    assert_eq!(std::fs::read_to_string(input).unwrap(), pasted);
}

#[test]
fn an_input_that_does_not_fail_is_no_finding() {
    let workspace = Workspace::new();
    let mut command = workspace.banrye();
    command
        .arg("shrink")
        .arg(repository(RIGHT_FIRE))
        .args(["--format", "json"])
        .write_stdin("1 1\nJ\n");
    let output = command.assert().code(0).get_output().clone();
    assert_eq!(
        (&json(&output)["verdict"], &json(&output)["cases"]),
        (&"none-found".into(), &1.into())
    );
}

#[test]
fn an_illegal_input_accuses_nobody() {
    let workspace = Workspace::new();
    let mut command = workspace.banrye();
    let output = command
        .arg("shrink")
        .arg(repository(TIE_IS_SAFE))
        .write_stdin("1 2\nJJ\n")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        stderr(&output).contains("line 2, column 2"),
        "{}",
        stderr(&output)
    );
}
