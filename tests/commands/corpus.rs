//! `corpus`, and the folder under it.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{Workspace, stderr, stdout};
use crate::{MAZE, assert_has, run};

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

/// Distinct for each length, and in no built-in corpus.
fn corridor(length: usize) -> String {
    format!("1 {}\nFFFJ{}\n", length + 4, ".".repeat(length))
}

fn start_adding(workspace: &Workspace, length: usize, file: usize) -> Child {
    let input = workspace.write(format!("{file}.txt"), corridor(length));
    let mut command = workspace.process();
    command
        .args(["corpus", "add", "fire", "--corpus", "c", "--name", "same"])
        .arg(input);
    command.stdout(Stdio::null()).spawn().unwrap()
}

#[test]
fn the_built_in_corpus_verifies() {
    let total: usize = banrye::Problem::all()
        .map(|problem| problem.corpus().len())
        .sum();
    let output = run(&Workspace::new(), "corpus verify", "", 0);
    assert_has(&stdout(&output), &format!(": {total}. Bad: 0."));
}

#[test]
fn add_stores_the_clean_input_once_and_overwrites_nothing() {
    let workspace = Workspace::new();
    let add = "corpus add fire --corpus c --name ../My/Tie --why ties";
    let read = |name: &str| fs::read_to_string(workspace.path().join("c").join(name)).unwrap();
    run(&workspace, add, MAZE.replace('\n', "\r\n"), 0);
    assert_has(
        &stdout(&run(&workspace, add, MAZE, 0)),
        "Already there: c/fire/my-tie.in",
    );
    assert_has(
        &stdout(&run(&workspace, add, corridor(1), 0)),
        "Added c/fire/my-tie-2.in",
    );
    run(&workspace, add, "1 1\n.\n", 2);
    let stored = [
        "FORMAT",
        "fire/my-tie.in",
        "fire/my-tie.out",
        "fire/my-tie.why",
    ]
    .map(read);
    assert_eq!(stored, ["1\n", MAZE, "3\n", "ties\n"]);
    let list = stdout(&run(&workspace, "corpus list --corpus c", "", 0));
    assert_eq!(list, "fire (c/fire)\n  my-tie    ties\n  my-tie-2  ties\n");
}

#[test]
fn the_default_folder_is_that_of_the_settings_or_else_in_the_home() {
    let workspace = Workspace::new();
    run(&workspace, "corpus add fire --name at-home", corridor(9), 0);
    assert!(workspace.home().join("corpus/fire/at-home.in").exists());
    assert_has(
        &stdout(&run(&workspace, "corpus list fire", "", 0)),
        "at-home",
    );
    workspace.write("banrye.toml", "corpus = \"ours\"\n");
    run(&workspace, "corpus add fire --name shared", corridor(9), 0);
    assert!(workspace.path().join("ours/fire/shared.in").exists());
}

#[test]
fn verify_names_each_bad_entry_and_takes_inputs_put_there_by_hand() {
    let workspace = Workspace::new();
    workspace.write("c/fire/by hand.in", MAZE.replace('\n', "\r\n"));
    let verify = |status| stdout(&run(&workspace, "corpus verify --corpus c", "", status));
    assert_has(&verify(0), ": 1. Bad: 0.");
    assert_has(
        &stdout(&run(&workspace, "corpus add fire --corpus c", MAZE, 0)),
        "Already there",
    );
    workspace.write("c/fire/by hand.out", "4\n");
    workspace.write("c/keys/short.in", "1\n2 2\n**\n");
    let report = verify(1);
    assert_has(
        &report,
        "fire/by hand (c/fire): the stored output is `4`, the right one is `3`",
    );
    assert_has(&report, "keys/short (c/keys): not a legal input: line 4");
    assert_has(
        &stderr(&run(&workspace, "corpus verify --corpus typo", "", 2)),
        "typo",
    );
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let workspace = Workspace::new();
    workspace.write("c/FORMAT", "2\n");
    for action in ["list", "verify", "add fire"] {
        let output = run(&workspace, &format!("corpus {action} --corpus c"), MAZE, 2);
        assert_has(&stderr(&output), "has format `2`");
    }
    assert_eq!(files(&workspace.path().join("c")), ["FORMAT"]);
}

#[test]
fn runs_at_once_lose_nothing_and_store_nothing_twice() {
    let workspace = Workspace::new();
    let children: Vec<Child> = (0..12)
        .map(|index| start_adding(&workspace, index % 6, index))
        .collect();
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(files(&workspace.path().join("c/fire")).len(), 3 * 6);
    assert_has(
        &stdout(&run(&workspace, "corpus verify --corpus c", "", 0)),
        ": 6. Bad: 0.",
    );
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_corpus() {
    let workspace = Workspace::new();
    for index in 0..20 {
        let mut child = start_adding(&workspace, index, index);
        std::thread::sleep(Duration::from_micros(500 * index as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(
            start_adding(&workspace, index, index)
                .wait()
                .unwrap()
                .success()
        );
    }
    assert_eq!(files(&workspace.path().join("c/fire")).len(), 3 * 20);
    assert_has(
        &stdout(&run(&workspace, "corpus verify --corpus c", "", 0)),
        ": 20. Bad: 0.",
    );
}

#[test]
fn what_a_killed_run_left_is_finished_or_swept() {
    let workspace = Workspace::new();
    workspace.write("c/fire/tie.out", "3\n");
    workspace.write("c/fire/.banrye-draft-abc", "4 5\n##");
    run(&workspace, "corpus add fire --corpus c --name tie", MAZE, 0);
    assert_eq!(
        files(&workspace.path().join("c/fire")),
        ["tie.in", "tie.out", "tie.why"]
    );
}

#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let workspace = Workspace::new();
    workspace.write(
        "long.txt",
        format!("2 1000\nJ{}\n{}\n", ".".repeat(999), "#".repeat(1000)),
    );
    // A limit on file size stands in for a full disk: only the input is over it.
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" corpus add fire long.txt --corpus c"#;
    let mut command = Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_banrye")])
        .current_dir(workspace.path());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&stderr(&output), "c/fire/long.in");
    assert!(files(&workspace.path().join("c/fire")).is_empty());
}

#[test]
fn an_artifact_becomes_an_entry() {
    let workspace = Workspace::new();
    let bytes = [1, 200, 3, 0, 255, 77, 130];
    workspace.write("crash-1", bytes);
    run(
        &workspace,
        "corpus add keys --corpus c --artifact crash-1",
        "",
        0,
    );
    let stored = fs::read_to_string(workspace.path().join("c/keys/found-by-fuzzing.in")).unwrap();
    assert_eq!(
        stored,
        banrye::Problem::find("keys").unwrap().from_bytes(&bytes)
    );
    run(&workspace, "corpus verify --corpus c", "", 0);
}
