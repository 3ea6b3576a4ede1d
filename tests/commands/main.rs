//! The commands that take no solution, and the library.

#[path = "../common/browser.rs"]
mod browser;
#[path = "../common/mod.rs"]
mod common;

mod corpus;
mod explain;
mod inputs;
mod layers;
mod library;
mod manual;
mod own_problems;
mod recipes;
mod references;
mod skips;
mod spec_command;
mod whole_reports;

use std::process::Output;

use common::{Workspace, stderr, stdout};

const MAZE: &str = "4 5\n#####\n#.J.F\n#..##\n##.##\n";

/// Runs banrye on `input`, and holds it to an exit status.
#[track_caller]
fn run(workspace: &Workspace, arguments: &str, input: impl Into<Vec<u8>>, status: i32) -> Output {
    let mut command = workspace.banrye();
    let output = command
        .args(arguments.split(' '))
        .write_stdin(input)
        .output()
        .unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{arguments}\n{}{}",
        stdout(&output),
        stderr(&output)
    );
    output
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
