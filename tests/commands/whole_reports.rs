//! Whole reports, as users see them. They are kept in `snapshots/`.
//!
//! After a change of wording, run these tests with `INSTA_UPDATE=always` and read the diff.

use insta::assert_snapshot;
use regex_lite::Regex;

use crate::common::{Workspace, repository, stderr, stdout};

const HUNT: &str = "--spec spec.txt --seed 1 --cases 60 --jobs 1";

/// The problem is to print the largest number.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    let spec = "N\nA_1 ... A_N\n\n1 <= N <= 20\n-9 <= A_i <= 9\n";
    workspace.write("spec.txt", spec);
    for (name, last_line) in [
        ("right.py", "print(max(a))"),
        ("copy.py", "print(sorted(a)[-1])"),
        ("wrong.py", "print(max(a + [0]))"),
        ("chatty.py", "print('The answer is', max(a))"),
        ("exits.py", "raise SystemExit(3)"),
    ] {
        let start = "input()\na = list(map(int, input().split()))";
        workspace.write(name, format!("{start}\n{last_line}\n"));
    }
    workspace
}

/// The command, its two streams and its exit status, without what differs from run to run.
fn transcript(workspace: &Workspace, arguments: &str) -> String {
    let mut command = workspace.banrye();
    let output = command.args(arguments.split(' ')).output().unwrap();
    let mut text = format!("$ banrye {arguments}\n{}", stdout(&output));
    // Progress is printed only when the machine is slow.
    let notes = stderr(&output);
    let notes = notes.lines().filter(|line| !line.contains(", after "));
    text.extend(notes.map(|line| format!("stderr: {line}\n")));
    text += &format!("exit status {}", output.status.code().unwrap());
    let measured = r#"( +[\d.]+ ?(ms|s|초|MB)\b)+|("(build_|peak_cpu_)?seconds"|"peak_memory_bytes"): [\d.e-]+"#;
    let measured = Regex::new(measured).unwrap();
    measured.replace_all(&text, "$3 [measured]").into_owned()
}

#[test]
fn of_a_hunt_from_a_spec() {
    let workspace = workspace();
    for (name, arguments) in [
        ("wrong_answer", "wrong.py --brute right.py"),
        (
            "wrong_answer_json",
            "wrong.py --brute right.py --format json",
        ),
        ("wrong_answer_korean", "wrong.py --brute right.py --lang ko"),
        ("extra_output", "chatty.py --brute right.py"),
        ("runtime_error", "exits.py"),
        ("pass", "copy.py --brute right.py"),
        ("nothing_compared", "copy.py"),
    ] {
        // An earlier finding would be tried first.
        std::fs::remove_dir_all(workspace.home().join("findings")).ok();
        let arguments = format!("hunt {arguments} {HUNT}");
        assert_snapshot!(name, transcript(&workspace, &arguments));
    }
}

#[test]
fn of_a_hunt_on_a_built_in_problem() {
    let workspace = Workspace::new();
    let source = repository("tests/release/0.1.0/repository/solutions/week3/tie.py");
    workspace.write("4179.py", std::fs::read(source).unwrap());
    let arguments = "hunt 4179.py --seed 1 --cases 150 --jobs 1";
    assert_snapshot!("known_mistake", transcript(&workspace, arguments));
}

#[test]
fn of_tests_and_errors() {
    let workspace = workspace();
    for (name, input, output) in [("1", "2\n3 5\n", "5\n"), ("2", "2\n-3 -5\n", "-3\n")] {
        workspace.write(format!("test/sample-{name}.in"), input);
        workspace.write(format!("test/sample-{name}.out"), output);
    }
    workspace.write("unbounded.txt", "N M\n1 <= N <= 9\n");
    for (name, arguments) in [
        ("test_fails", "test wrong.py"),
        ("test_passes", "test right.py"),
        ("bad_spec", "hunt right.py --spec unbounded.txt"),
        ("illegal_input", "validate spec.txt test/sample-1.out"),
    ] {
        assert_snapshot!(name, transcript(&workspace, arguments));
    }
}

#[test]
fn of_a_check() {
    let workspace = Workspace::new();
    let stored = repository("tests/release/0.1.0-0686b76/reports/whole.json");
    workspace.write("report.json", std::fs::read(stored).unwrap());
    for format in ["text", "markdown", "junit", "github"] {
        let mut command = workspace.banrye();
        command.args(["merge", "report.json", "--format", format]);
        assert_snapshot!(
            format!("check_{format}"),
            stdout(&command.output().unwrap())
        );
    }
}
