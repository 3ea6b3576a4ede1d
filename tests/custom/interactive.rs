//! Interactive problems.

use serde_json::{Value, json};

use crate::common::{self, Workspace};
use crate::{assert_says, refusal, text};

const FLAGS: &str = "--seed 1 --jobs 1 --cases 12";
const SEARCH: &str = "import os, sys, time
low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print('?', middle, flush=True)
    low, high = (middle + 1, high) if input() == '>' else (low, middle)
print('!', low, flush=True)
";

/// The example that `init` writes, in `guess`.
fn guessing() -> Option<Workspace> {
    let workspace = Workspace::new();
    let mut init = workspace.banrye();
    init.args(["init", "guess", "--interactor"])
        .assert()
        .success();
    workspace.write("right.py", SEARCH);
    workspace.write("hidden/1.in", "9 4\n");
    common::installed("python3").then_some(workspace)
}

fn hunt(workspace: &Workspace, file: &str) -> Value {
    workspace.hunt(file, &format!("--problem ./guess {FLAGS}"))
}

/// On the one hidden input.
fn test(workspace: &Workspace, flags: &str) -> Value {
    let arguments = format!("test --samples hidden --time-limit 0.5 --format json {flags}");
    common::json(
        &workspace
            .banrye()
            .args(arguments.split(' '))
            .output()
            .unwrap(),
    )
}

#[test]
fn the_hidden_input_shrinks_and_the_report_has_the_dialogue() {
    let Some(workspace) = guessing() else { return };
    let report = hunt(&workspace, "guess/solution.py");
    assert_eq!(
        [&report["verdict"], &report["input"]],
        ["wrong-answer", "2 2\n"]
    );
    assert_eq!(
        report["transcript"],
        json!([{"from": "judge", "text": "2\n"}, {"from": "solution", "text": "! 1\n"}])
    );
    assert_says(text(&report["detail"]), &["the number is 2, not 1"]);

    let report = hunt(&workspace, "right.py");
    assert_eq!(
        [&report["verdict"], &report["transcript"]],
        [&json!("none-found"), &Value::Null]
    );
}

#[test]
fn blame_follows_the_judges_order() {
    let Some(workspace) = guessing() else { return };
    let after_search = |end: &str| format!("{SEARCH}{end}");
    for (source, verdict) in [
        (
            "print('! 0', flush=True)\nwhile True: pass".to_owned(),
            "wrong-answer",
        ),
        ("print('! 0', flush=True)\n1 / 0".to_owned(), "wrong-answer"),
        ("pass".to_owned(), "wrong-answer"),
        ("1 / 0".to_owned(), "runtime-error"),
        (
            "import os, time\nos.close(1)\ntime.sleep(0.1)\nos.abort()".to_owned(),
            "runtime-error",
        ),
        (after_search("sys.exit(3)"), "runtime-error"),
        (after_search("time.sleep(60)"), "time-limit"),
        (after_search("sys.stdin.read()"), "none-found"),
    ] {
        workspace.write("my.py", &source);
        let report = test(&workspace, "my.py --interactor guess/interactor.py");
        assert_eq!(report["verdict"], verdict, "{source}");
    }
}

#[test]
fn waiting_for_the_interactor_is_not_the_solutions_time() {
    let Some(workspace) = guessing() else { return };
    workspace.write(
        "slow.py",
        "import time\ntime.sleep(1.7)\nprint(1)\nassert input() == '! 1'",
    );
    assert_eq!(
        test(&workspace, "right.py --interactor slow.py")["verdict"],
        "none-found"
    );
}

#[test]
fn a_dialogue_without_end_is_a_time_limit() {
    let Some(workspace) = guessing() else { return };
    workspace.write(
        "echo.py",
        "import time\nwhile True:\n    time.sleep(0.003)\n    print(input())",
    );
    workspace.write("my.py", "while True:\n    print(1)\n    input()");
    assert_eq!(
        test(&workspace, "my.py --interactor echo.py --strict-time")["verdict"],
        "time-limit"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_deadlock_is_called_a_missing_flush_only_if_flushing_ends_it() {
    let Some(workspace) = guessing() else { return };
    let unflushed = SEARCH
        .replace(", flush=True", "")
        .replace("input()", "sys.stdin.readline().strip()");
    for (source, cause) in [
        (unflushed, json!("missing-flush")),
        (format!("input()\n{SEARCH}"), Value::Null),
    ] {
        workspace.write("my.py", source);
        let report = hunt(&workspace, "my.py");
        assert_eq!(
            [&report["verdict"], &report["diagnosis"]["id"]],
            [&json!("time-limit"), &cause]
        );
        assert_says(text(&report["detail"]), &["Deadlock"]);
    }
}

#[test]
fn what_the_interactor_leaves_to_a_checker_is_checked_or_undecided() {
    let Some(workspace) = guessing() else { return };
    workspace.write("pass_on.py", "import sys\nprint(open(sys.argv[1]).read(), end='')\nopen(sys.argv[2], 'w').write(input())");
    workspace.write("same.py", "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())");
    workspace.write("sum.py", "print(sum(map(int, input().split())))");
    workspace.write("or.py", "a, b = map(int, input().split())\nprint(a | b)");
    let flags = format!("--interactor pass_on.py --spec guess/spec.txt {FLAGS}");
    let report = workspace.hunt("or.py", &flags);
    assert_eq!(
        [&report["verdict"], &report["doubts"][0]["id"]],
        ["undecided", "nothing-compared"]
    );

    let report = workspace.hunt(
        "or.py",
        &format!("{flags} --checker same.py --brute sum.py"),
    );
    let shown = ["verdict", "input", "expected", "actual"].map(|it| text(&report[it]));
    assert_eq!(shown, ["wrong-answer", "1 1\n", "2", "1"]);
}

#[test]
fn a_broken_or_missing_interactor_is_no_verdict() {
    let Some(workspace) = guessing() else { return };
    workspace.write("broken.py", "print(1 / 0)");
    let said = refusal(
        &workspace,
        "right.py --spec guess/spec.txt --interactor broken.py",
    );
    assert_says(
        said,
        &["the interactor broken.py failed", "ZeroDivisionError"],
    );
    assert_says(
        refusal(&workspace, "right.py --spec guess/spec.txt"),
        &["--interactor"],
    );
}

#[test]
fn a_package_is_judged_by_an_interactive_validator_with_scripts_of_its_own() {
    let Some(workspace) = guessing() else { return };
    let validator = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('no square')\nsys.exit(42 if sys.stdin.read().split() == ['4'] else 43)";
    for (name, contents) in [
        ("problem.yaml", "validation: custom interactive"),
        ("data/secret/1.in", "2\n"),
        ("data/secret/1.ans", ""),
        ("output_validators/square/main.txt", validator),
        (
            "output_validators/square/build",
            "#!/bin/sh\ncp main.txt built.py",
        ),
        (
            "output_validators/square/run",
            "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/built.py\" \"$@\"",
        ),
        (
            "submissions/other/square.py",
            "# @EXPECTED_SCORE@: CORRECT\nprint(int(input()) ** 2)",
        ),
        (
            "submissions/wrong_answer/cube.py",
            "print(int(input()) ** 3)",
        ),
        (
            "submissions/run_time_error/late.py",
            "print(int(input()) ** 2)\n1 / 0",
        ),
    ] {
        workspace.write(format!("square/{name}"), contents);
    }
    let mut check = workspace.banrye();
    let output = check
        .args(["check", "square", "--format", "json"])
        .assert()
        .success();
    let report = common::json(output.get_output());
    let verdicts = report["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| text(&it["verdict"]));
    assert_eq!(
        Vec::from_iter(verdicts),
        ["none-found", "runtime-error", "wrong-answer"]
    );
    assert_says(text(&report["solutions"][2]["detail"]), &["no square"]);
}

#[test]
fn a_page_without_a_layout_asks_for_an_interactor_and_gives_its_limits() {
    let Some(workspace) = guessing() else { return };
    let page =
        "time limit: 3 s\nThis is an interactive task.\n## Input and Output\nAsk, then answer.\n";
    workspace.write("page.md", page);
    assert_says(
        refusal(&workspace, "right.py --statement page.md"),
        &["page.md is an interactive problem", "--interactor"],
    );
    workspace.write("hidden.txt", "N X\n1 <= X <= N <= 9");
    let flags =
        format!("--statement page.md --interactor guess/interactor.py --spec hidden.txt {FLAGS}");
    let report = workspace.hunt("right.py", &flags);
    assert_eq!(report["verdict"], "none-found");
    assert_eq!(report["time_limit_seconds"], 3.0);
}
