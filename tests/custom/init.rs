//! `banrye init`.

use std::fs;

use crate::common::{Workspace, installed, json, stderr, stdout};

#[test]
fn the_printed_command_finds_the_planted_bug() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    let printed = stdout(&workspace.banrye().args(["init", "fire"]).output().unwrap());
    let command = printed
        .lines()
        .find_map(|line| line.trim().strip_prefix("banrye "))
        .unwrap();
    let report = json(
        &workspace
            .banrye()
            .args(command.split(' '))
            .args(["--format", "json", "--seed", "1", "--cases", "200"])
            .output()
            .unwrap(),
    );
    assert_eq!(report["input"], "1\n-1\n");
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn a_folder_starts_from_a_spec_and_can_have_a_checker() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("mine.txt", "A B\n1 <= A, B <= 9\n");
    workspace
        .banrye()
        .args("init p --spec mine.txt --checker".split(' '))
        .assert()
        .success();
    workspace.write(
        "p/correct_brute.py",
        "print(sum(map(int, input().split())))",
    );
    workspace.write("two.py", "print(2)");
    let report = workspace.hunt("two.py", "--problem ./p --seed 1 --cases 20");
    assert_eq!(
        (&report["legality"], &report["comparison"]),
        (&"spec".into(), &"checker".into())
    );

    workspace
        .banrye()
        .args("init q --gen".split(' '))
        .assert()
        .success();
    let report = workspace.hunt("q/solution.py", "--problem ./q --seed 1 --cases 100");
    assert_eq!(
        (&report["input"], &report["legality"]),
        (&"1\n-1\n".into(), &"validator".into())
    );
}

#[test]
fn one_file_in_the_way_stops_it_from_writing_any() {
    let workspace = Workspace::new();
    let mine = workspace.write("problem/solution.py", "mine");
    let output = workspace.banrye().arg("init").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains("solution.py exists"));
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
    assert_eq!(fs::read_dir(mine.parent().unwrap()).unwrap().count(), 1);
}
