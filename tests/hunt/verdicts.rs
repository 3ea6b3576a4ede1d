//! Every way in which a solution fails, and what must not count as one.

use crate::common::{Workspace, installed, repository};
use crate::fire_ending_in;

const QUICK: &str = "--problem fire --cases 200 --max-size 6 --seed 1";

#[test]
fn a_crash_shows_the_end_of_its_trace() {
    let workspace = Workspace::new();
    let file = fire_ending_in(&workspace, "print([answer][rows - 1])");
    let report = workspace.hunt(file, QUICK);
    assert_eq!(report["verdict"], "runtime-error");
    assert!(
        report["input"].as_str().unwrap().starts_with("2 1\n"),
        "{report:#}"
    );
    let detail = report["detail"].as_str().unwrap();
    assert!(
        detail.contains("4179.py") && detail.ends_with("IndexError: list index out of range"),
        "{detail}"
    );
}

#[test]
fn a_crash_in_c_shows_its_signal_and_its_line() {
    if !installed("gcc") {
        return;
    }
    let report = Workspace::new().hunt(repository("tests/programs/hunt/null_write.c"), QUICK);
    assert_eq!(report["verdict"], "runtime-error");
    assert!(
        report["detail"].as_str().unwrap().contains("SIGSEGV"),
        "{report:#}"
    );
    let diagnosis = report["diagnosis"]["text"].as_str().unwrap();
    assert!(
        diagnosis.contains("null_write.c:8") && diagnosis.contains("*nowhere = rows;"),
        "{diagnosis}"
    );
}

#[test]
fn an_endless_loop_is_a_time_limit_on_the_smallest_input() {
    if !installed("gcc") {
        return;
    }
    let report = Workspace::new().hunt(
        repository("tests/programs/hunt/endless_loop.c"),
        &format!("{QUICK} --time-limit 0.25"),
    );
    assert_eq!(report["verdict"], "time-limit");
    assert_eq!(report["input"], "1 1\nJ\n");
}

#[test]
fn endless_output_is_an_output_limit() {
    let workspace = Workspace::new();
    let report = workspace.hunt(
        fire_ending_in(&workspace, "while True: print('x' * 999)"),
        QUICK,
    );
    assert_eq!(report["verdict"], "output-limit");
    assert_eq!(report["input"], "1 1\nJ\n");
}

#[test]
fn endless_allocation_is_a_memory_limit() {
    let workspace = Workspace::new();
    let report = workspace.hunt(
        fire_ending_in(
            &workspace,
            "kept = []\nwhile True: kept.append(b'x' * 10**7)",
        ),
        &format!("{QUICK} --memory-limit 32"),
    );
    assert_eq!(report["verdict"], "memory-limit");
}

#[test]
fn a_run_over_the_allowance_but_under_three_times_it_is_undecided() {
    if !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let file = workspace.write(
        "slow.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < 1.3 * CLOCKS_PER_SEC) {} puts(\"1\"); }\n",
    );
    let report = workspace.hunt(file, "--problem fire --cases 1 --max-size 1");
    assert_eq!(report["suspected"], "time-limit");
    assert!(
        report["doubts"].to_string().contains("the limit is 1 s"),
        "{report:#}"
    );
}

#[test]
fn a_compile_error_has_the_compilers_words_and_exit_status_1() {
    if !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("4179.c", "int main(void) { return missing; }\n");
    let output = workspace
        .banrye()
        .args(["hunt", "4179.c"])
        .assert()
        .code(1)
        .get_output()
        .clone();
    let text = crate::common::stdout(&output);
    assert!(
        text.starts_with("Compile error in 4179.c") && text.contains("missing"),
        "{text}"
    );
    let report = workspace.hunt("4179.c", "");
    assert_eq!(
        (&report["verdict"], &report["problem"]),
        (&"compile-error".into(), &"fire".into())
    );
    assert!(report["input"].is_null() && report["oracle"].is_null());
}

#[test]
fn an_output_that_changes_is_reported_as_that() {
    let workspace = Workspace::new();
    let report = workspace.hunt(
        fire_ending_in(&workspace, "print(os.urandom(8).hex())"),
        QUICK,
    );
    assert_eq!(report["verdict"], "wrong-answer");
    assert_eq!(report["diagnosis"]["id"], "unstable-output");
}

#[test]
fn a_failure_that_only_the_fast_runner_shows_accuses_nobody() {
    let workspace = Workspace::new();
    // What is left in a built-in module outlives a run in a process that is used twice.
    let file = fire_ending_in(
        &workspace,
        "print(answer if os.getpid() != getattr(time, '__doc__') else 0)\ntime.__doc__ = os.getpid()",
    );
    let report = workspace.hunt(file, "--problem fire --cases 60 --max-size 4 --jobs 1");
    assert_eq!(report["verdict"], "none-found");
    assert_eq!(report["cases"], 60);
}
