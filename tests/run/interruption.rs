//! However banrye ends, its children and its scratch folders go with it.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Missing, Workspace, installed, repository, skip_without, stderr, stdout};

/// The processes that work in a folder under `root`.
fn processes_in(root: &Path) -> Vec<PathBuf> {
    let processes = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    processes
        .filter(|process| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(root))
        })
        .collect()
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "never happened: {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn no_process_or_scratch_folder_outlives_a_signal() {
    if !installed("gcc") {
        return;
    }
    for (signal, flags) in [
        ("INT", ""),
        ("TERM", "--fresh-process"),
        ("KILL", ""),
        ("KILL", "--no-sandbox --fresh-process"),
    ] {
        let workspace = Workspace::new();
        let scratch = workspace.home().canonicalize().unwrap().join("scratch");
        let mut hunt = workspace.process();
        hunt.arg("hunt")
            .arg(repository("tests/programs/never_ends.c"));
        hunt.args(["--problem", "fire", "--jobs", "1"])
            .args(flags.split_whitespace());
        let mut hunt = hunt
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        eventually("the solution forks", || processes_in(&scratch).len() >= 2);

        // To the whole group, as a terminal does.
        let kill = format!("kill -s {signal} -- -{}", hunt.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert!(!hunt.wait().unwrap().success());
        eventually("all is gone", || {
            processes_in(&scratch).is_empty() && fs::read_dir(&scratch).unwrap().count() == 0
        });
    }
}

#[test]
fn the_cache_is_whole_after_kill_9_during_builds() {
    if !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    fs::remove_file(workspace.home().join("builds")).unwrap();
    let solution = repository("tests/solutions/fire/right/global_arrays.c");
    let flags = "--problem fire --cases 3 --max-size 4 --fresh-process";
    for milliseconds in (10..200).step_by(23) {
        let mut hunt = workspace.process();
        hunt.arg("hunt")
            .arg(&solution)
            .args(flags.split_whitespace());
        let mut hunt = hunt.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        hunt.kill().unwrap();
        hunt.wait().unwrap();
    }
    assert_eq!(workspace.hunt(&solution, flags)["verdict"], "none-found");
}

#[test]
fn a_full_disk_is_no_compile_error_and_is_not_remembered() {
    let can_mount = Command::new("unshare")
        .args(["-rm", "mount", "-t", "tmpfs", "none", "/mnt"])
        .output();
    if !can_mount.is_ok_and(|output| output.status.success()) || !installed("gcc") {
        return skip_without(Missing::KernelFeature("a mount in a user namespace"));
    }
    let workspace = Workspace::new();
    let script = r#"
        mount -t tmpfs -o size=4k none "$BANRYE_HOME" || exit
        for size in 4k 8k 12k 16k 24k 16m; do
            mount -o remount,size=$size "$BANRYE_HOME"
            "$0" hunt "$1" --problem fire --cases 3 --max-size 4 --fresh-process >/dev/null
            echo $?
        done"#;
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", script, env!("CARGO_BIN_EXE_banrye")]);
    command.arg(repository("tests/solutions/fire/right/global_arrays.c"));
    let output = command
        .env("BANRYE_HOME", workspace.path())
        .env("BANRYE_LANG", "en")
        .output()
        .unwrap();
    assert_eq!(stdout(&output), "2\n2\n2\n2\n2\n0\n", "{}", stderr(&output));
    assert!(
        stderr(&output).contains("the disk is full"),
        "{}",
        stderr(&output)
    );
}

#[test]
fn a_compiler_that_spins_on_a_full_disk_is_stopped() {
    let can_mount = Command::new("unshare")
        .args(["-rm", "mount", "-t", "tmpfs", "none", "/mnt"])
        .output();
    if !can_mount.is_ok_and(|output| output.status.success()) {
        return skip_without(Missing::KernelFeature("a mount in a user namespace"));
    }
    let workspace = Workspace::new();
    let body = "[ \"$1\" = --version ] && exec echo 1.0\ncat /dev/zero >fill\nsleep 100";
    let compiler = crate::toolchains::script(&workspace, "cc", body);
    workspace.write("a.c", "int main() {}");
    let script = r#"mkdir small && mount -t tmpfs -o size=64k none small &&
        BANRYE_HOME=small BANRYE_LANG=en exec "$0" hunt a.c --problem fire"#;
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", script, env!("CARGO_BIN_EXE_banrye")]);
    command
        .current_dir(workspace.path())
        .env("BANRYE_CC", compiler);
    crate::toolchains::assert_gave_up(&command.output().unwrap(), "No space left");
}

#[test]
fn ctrl_c_while_tests_are_written_leaves_no_hidden_file() {
    let workspace = Workspace::new();
    workspace.write("spec.txt", "N\n1 <= N <= 1000000");
    let mut command = workspace.process();
    command.args("gen spec.txt --count 200 --output made".split(' '));
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let names = || {
        let entries = fs::read_dir(workspace.path().join("made"))
            .into_iter()
            .flatten();
        Vec::from_iter(
            entries
                .flatten()
                .map(|entry| entry.file_name().into_string().unwrap()),
        )
    };
    while names().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let id = rustix::process::Pid::from_child(&child);
    let _ = rustix::process::kill_process(id, rustix::process::Signal::INT);
    child.wait().unwrap();
    assert_eq!(
        names().iter().filter(|name| name.ends_with(".in")).count(),
        names().len()
    );
    assert!(!names().is_empty());
}
