//! What the releases promised: their flags, exit codes, JSON fields, stored files and library API.
//!
//! `second_build` is about commit 0686b76, and the other modules are about the first 0.1.0.
//! These tests pass against those releases. If one fails, mend the product, not the test.

#[path = "../common/mod.rs"]
mod common;

mod command_line;
mod library;
mod reports;
mod second_build;
mod stored_files;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use common::{Workspace, stderr, stdout};
use serde_json::Value;

fn fixture(path: &str) -> PathBuf {
    common::repository("tests/release/0.1.0").join(path)
}

fn stored_report(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(&format!("reports/{name}.json"))).unwrap()).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// A copy of the repository that the release checked, with its reports in `reports/`.
fn repository() -> Workspace {
    let workspace = Workspace::new();
    copy_folder(&fixture("repository"), workspace.path());
    copy_folder(&fixture("reports"), &workspace.path().join("reports"));
    workspace
}

/// Runs banrye and asserts its exit status.
#[track_caller]
fn run(workspace: &Workspace, arguments: &str, status: i32) -> Output {
    let mut command = workspace.banrye();
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    let printed = stdout(&output) + &stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{arguments}\n{printed}");
    output
}

#[track_caller]
fn run_json(workspace: &Workspace, arguments: &str, status: i32) -> Value {
    let arguments = format!("{arguments} --format json");
    common::json(&run(workspace, &arguments, status))
}
