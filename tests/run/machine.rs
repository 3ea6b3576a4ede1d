//! What this machine or a runtime does, and that must not change a verdict.

use std::process::{Command, Output};

use crate::common::{Workspace, installed, json, stderr};
use crate::toolchains::assert_gave_up;

/// Runs `banrye test FILE` on one test, after a shell command.
fn test_after(setup: &str, workspace: &Workspace, file: &str) -> Output {
    workspace.write("test/1.in", "1\n");
    workspace.write("test/1.out", "1\n");
    let banrye = workspace.process();
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("{setup} && exec \"$0\" test {file} --format json"));
    shell
        .arg(banrye.get_program())
        .current_dir(workspace.path());
    shell.envs(
        banrye
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell.output().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_under_the_shells_limits_is_no_verdict() {
    if !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let source = r#"#include <stdio.h>
#include <stdlib.h>
int deep(int n) { volatile char frame[1000] = {1}; return n ? deep(n - 1) * frame[0] : 1; }
int main() { void *volatile room = malloc(8L << 30); if (!room) { perror(""); return 1; } printf("%d\n", deep(40000)); }"#;
    workspace.write("a.c", source.replace("8L << 30", "1"));
    assert_gave_up(
        &test_after("ulimit -s 8192", &workspace, "a.c"),
        "ulimit -s 8192",
    );
    let passed = test_after("ulimit -v 4000000", &workspace, "a.c");
    assert_eq!(
        json(&passed)["verdict"],
        "none-found",
        "{}",
        stderr(&passed)
    );
    assert_eq!(json(&passed)["warning_ids"][0], "no-address-sanitizer");
    workspace.write("a.c", source);
    assert_gave_up(
        &test_after("ulimit -v 4000000", &workspace, "a.c"),
        "ulimit -v 4000000",
    );
}

#[test]
fn a_thread_that_dies_before_any_output_is_a_crash() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("spec.txt", "N\n1 <= N <= 9\n");
    let in_thread = |body: &str| {
        let source = format!("import threading\nthreading.Thread(target=lambda: {body}).start()");
        workspace.write("a.py", source);
        workspace.hunt("a.py", "--spec spec.txt --cases 40 --seed 1")
    };
    let report = in_thread("print(1 // (int(input()) - 2))");
    assert_eq!(
        [&report["verdict"], &report["input"]],
        ["runtime-error", "2\n"]
    );
    // A judge accepts a program that reads past the end after it has answered.
    assert_eq!(
        in_thread("(print(input()), input())")["input"],
        serde_json::Value::Null
    );
}
