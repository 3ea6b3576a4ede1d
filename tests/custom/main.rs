//! Problems of the user's own, through the command line.

#[path = "../common/mod.rs"]
mod common;

mod cargo;
mod comparison;
mod diagnoses;
mod fixes;
mod folders;
mod functions;
mod helpers;
mod init;
mod interactive;
mod kept_tests;
mod oracle;
mod outcomes;
mod packages;
mod shrinking;
mod specs;
mod statements;
mod time;
mod validators;
mod without_oracle;

use serde_json::Value;

use common::Workspace;

/// Adding two numbers, as files that each test spoils in its own way.
fn sums() -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write("brute.py", "print(sum(map(int, input().split())))");
    workspace.write("right.py", "a, b = map(int, input().split())\nprint(a + b)");
    workspace.write("wrong.py", "a, b = map(int, input().split())\nprint(a | b)");
    workspace.write(
        "gen.py",
        "import sys\nseed = int(sys.argv[1])\nprint(seed % 9 + 1, seed // 9 % 9 + 1)",
    );
    common::installed("python3").then_some(workspace)
}

const QUICK: &str = "--seed 1 --jobs 1 --cases 60";

const OWN: &str = "--brute brute.py --gen gen.py";

fn hunt_own(workspace: &Workspace, file: &str, flags: &str) -> Value {
    workspace.hunt(file, &format!("{OWN} {QUICK} {flags}"))
}

fn warning_ids(report: &Value) -> Vec<&str> {
    report["warning_ids"]
        .as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect()
}

/// What `banrye hunt` says when it cannot do its job.
fn refusal(workspace: &Workspace, arguments: &str) -> String {
    let output = workspace
        .banrye()
        .arg("hunt")
        .args(format!("{arguments} {QUICK}").split(' '))
        .output()
        .unwrap();
    assert_eq!(
        output.status.code(),
        Some(2),
        "{}{}",
        common::stdout(&output),
        common::stderr(&output)
    );
    common::stderr(&output)
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(
        parts.iter().all(|part| text.contains(part)),
        "{parts:?} are not all in: {text}"
    );
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
