//! Compilers that are missing, broken or hidden behind a shim.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Output;

use crate::common::{Workspace, installed, repository, stderr};

fn hunt(
    workspace: &Workspace,
    solution: &str,
    variable: &str,
    value: impl Into<PathBuf>,
) -> Output {
    let mut command = workspace.process();
    command
        .arg("hunt")
        .arg(repository("tests/solutions/fire/right").join(solution));
    command.args("--problem fire --cases 2 --max-size 4 --fresh-process".split(' '));
    command.env(variable, value.into()).output().unwrap()
}

pub fn script(workspace: &Workspace, name: &str, body: &str) -> PathBuf {
    let path = workspace.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[track_caller]
pub fn assert_gave_up(output: &Output, cause: &str) {
    assert!(
        output.status.code() == Some(2) && stderr(output).contains(cause),
        "{output:?}"
    );
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let workspace = Workspace::new();
    assert_gave_up(
        &hunt(&workspace, "two_queues.cpp", "PATH", workspace.path()),
        "apt install g++",
    );
    assert_gave_up(
        &hunt(&workspace, "buffered_reader.java", "PATH", workspace.path()),
        "jdk",
    );
    assert_gave_up(
        &hunt(&workspace, "two_queues.cpp", "BANRYE_CXX", "g++-absent"),
        "BANRYE_CXX names g++-absent",
    );
}

#[test]
fn a_killed_compiler_is_no_compile_error() {
    let workspace = Workspace::new();
    for (death, cause) in [
        ("kill -9 $$", "signal 9"),
        (
            "echo 'fatal error: Killed signal terminated program cc1' >&2; exit 1",
            "Killed",
        ),
    ] {
        let compiler = script(
            &workspace,
            "cc",
            &format!("[ \"$1\" = --version ] && exit\n{death}"),
        );
        assert_gave_up(
            &hunt(&workspace, "global_arrays.c", "BANRYE_CC", compiler),
            cause,
        );
    }
}

#[test]
fn a_shim_is_asked_once() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    let calls = workspace.path().join("calls");
    let shim = script(
        &workspace,
        "shim",
        &format!("echo call >> {calls:?}\nexec python3 \"$@\""),
    );
    for _ in 0..2 {
        let output = hunt(&workspace, "readline_deque.py", "BANRYE_PYTHON", &shim);
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(fs::read_to_string(calls).unwrap(), "call\n");
}

#[test]
fn a_command_finds_its_files_from_the_current_folder() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write(
        "my fire.txt",
        fs::read(repository("tests/solutions/fire/right/readline_deque.py")).unwrap(),
    );
    for line in ["python3 'my fire.txt'", "cat | python3 './my fire.txt'"] {
        let mut command = workspace.process();
        command
            .args(["hunt", "--cmd", line])
            .args("--problem fire --cases 2 --max-size 4".split(' '));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
