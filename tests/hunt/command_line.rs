//! The contract of `hunt`: flags, exit statuses, JSON and the text report.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Workspace, repository, stderr, stdout};
use crate::{RIGHT_FIRE, TIE_IS_SAFE, fire_ending_in};

/// Fails on about one generated input in a few hundred, and on nothing in the corpus.
const RARE: &str = "print(answer if (rows, columns, answer) != (6, 5, 3) else 0)";

#[test]
fn the_json_report_has_every_field_of_the_contract() {
    let workspace = Workspace::new();
    fs::copy(repository(TIE_IS_SAFE), workspace.path().join("my.py")).unwrap();
    let report = workspace.hunt("my.py", "--seed 7 --output found.txt");
    assert_eq!(report["schema"], 1);
    assert_eq!(report["file"], "my.py");
    assert_eq!(report["problem"], "fire");
    assert_eq!(report["seed"], 7);
    assert_eq!(report["verdict"], "wrong-answer");
    assert_eq!(report["expected"], "IMPOSSIBLE\n");
    assert_eq!(report["actual"], "2\n");
    assert_eq!(report["oracle"], "reference");
    assert_eq!(report["diagnosis"]["id"], "tie-is-safe");
    assert!(
        report["cases"].as_u64().unwrap() > 0
            && report["seconds"].is_f64()
            && report["build_seconds"].is_f64()
    );
    assert_eq!(report["warnings"], serde_json::json!([]));
    assert_eq!(
        report["input"],
        fs::read_to_string(workspace.path().join("found.txt")).unwrap()
    );
    workspace
        .banrye()
        .args(["validate", "fire", "found.txt"])
        .assert()
        .success();
    assert_eq!(
        fs::read_dir(workspace.path()).unwrap().count(),
        2,
        "nothing else is written beside the source"
    );
}

#[test]
fn the_text_report_ends_with_a_command_that_repeats_it() {
    let workspace = Workspace::new();
    fs::copy(repository(TIE_IS_SAFE), workspace.path().join("내 풀이.py")).unwrap();
    let output = workspace
        .banrye()
        .args(["hunt", "내 풀이.py", "--seed", "7"])
        .assert()
        .code(1)
        .get_output()
        .clone();
    let text = stdout(&output);
    assert!(
        text.starts_with("Wrong answer on fire (4179), smallest failing input found:\n\n  3 3\n"),
        "{text}"
    );
    assert!(
        text.contains("\n  expected  IMPOSSIBLE\n  yours     2\n\nLikely mistake: "),
        "{text}"
    );
    assert!(text.contains("Why the answer is IMPOSSIBLE:"), "{text}");
    assert!(
        text.ends_with("Again: banrye hunt '내 풀이.py' --seed 7\n"),
        "{text}"
    );
    assert!(!text.contains('\x1b') && stderr(&output).is_empty());
}

#[test]
fn a_right_solution_is_told_what_was_tried_and_never_that_it_is_correct() {
    let workspace = Workspace::new();
    let mut command = workspace.banrye();
    command
        .arg("hunt")
        .arg(repository(RIGHT_FIRE))
        .args(["--cases", "1500", "--max-size", "8"]);
    let text = stdout(command.assert().code(0).get_output());
    assert!(
        text.starts_with("Nothing found on fire (4179): it passed 1,500 inputs"),
        "{text}"
    );
    assert!(
        text.contains("at the limits") && !text.to_lowercase().contains("correct"),
        "{text}"
    );
}

#[test]
fn reports_follow_the_locale_and_the_flag_but_ids_stay() {
    let workspace = Workspace::new();
    let hunt = |arguments: &[&str]| {
        let mut command = workspace.banrye();
        command
            .env_remove("BANRYE_LANG")
            .env("LC_ALL", "ko_KR.UTF-8");
        stdout(
            &command
                .arg("hunt")
                .arg(repository(TIE_IS_SAFE))
                .args(arguments)
                .output()
                .unwrap(),
        )
    };
    assert!(hunt(&[]).starts_with("틀렸습니다: fire (4179)"));
    assert!(hunt(&["--lang", "en"]).starts_with("Wrong answer"));
    let json = hunt(&["--format", "json"]);
    assert!(
        json.contains("\"wrong-answer\"")
            && json.contains("\"tie-is-safe\"")
            && json.contains("지훈"),
        "{json}"
    );
}

#[test]
fn the_same_seed_gives_the_same_finding_at_any_number_of_jobs() {
    let finding = |jobs: usize| {
        let workspace = Workspace::new();
        let flags = format!("--seed 3 --cases 200000 --max-size 8 --jobs {jobs}");
        let report = workspace.hunt(fire_ending_in(&workspace, RARE), &flags);
        assert!(
            report["tried"]["generated"].as_u64().unwrap() > 1,
            "{report:#}"
        );
        ["verdict", "input", "cases", "diagnosis"].map(|field| report[field].clone())
    };
    let alone = finding(1);
    assert_eq!(alone[0], "wrong-answer");
    assert_eq!(alone, finding(3));
}

#[test]
fn a_finding_is_remembered_and_tried_first() {
    let workspace = Workspace::new();
    let file = fire_ending_in(&workspace, RARE);
    assert_eq!(workspace.hunt(&file, "--cases 1")["verdict"], "none-found");
    assert_eq!(
        workspace.hunt(&file, "--seed 3 --cases 200000 --max-size 8")["verdict"],
        "wrong-answer"
    );
    assert_eq!(
        workspace.hunt(&file, "--cases 1")["verdict"],
        "wrong-answer"
    );
    assert_eq!(
        workspace.hunt(&file, "--cases 1 --max-size 4")["verdict"],
        "none-found"
    );
}

#[test]
fn a_large_counterexample_goes_to_a_file() {
    let workspace = Workspace::new();
    let file = fire_ending_in(&workspace, "print(answer if rows < 50 else 0)");
    let output = workspace
        .banrye()
        .arg("hunt")
        .arg(file)
        .args(["--max-size", "60", "--cases", "100"])
        .output()
        .unwrap();
    let text = stdout(&output);
    let (shape, path) = text
        .lines()
        .find_map(|line| line.split_once(", saved as "))
        .unwrap_or_else(|| panic!("{text}"));
    assert_eq!(shape.trim(), "50 × 1");
    assert!(fs::read_to_string(path).unwrap().starts_with("50 1\n"));
}

#[test]
fn a_solutions_output_cannot_act_on_the_terminal() {
    let workspace = Workspace::new();
    let file = fire_ending_in(
        &workspace,
        "sys.stdout.buffer.write(b'\\x1b]0;title\\x07\\xff')",
    );
    let text = stdout(&workspace.banrye().arg("hunt").arg(file).output().unwrap());
    assert!(text.contains("\\u{1b}]0;title\\u{7}\u{fffd}"), "{text}");
}

#[test]
fn cmd_runs_anything_else() {
    let workspace = Workspace::new();
    workspace.write("always one.sh", "echo 1\n");
    let mut command = workspace.banrye();
    command.args([
        "hunt",
        "always one.sh",
        "--cmd",
        "sh {}",
        "--problem",
        "불!",
        "--format",
        "json",
    ]);
    let report = crate::common::json(command.assert().code(1).get_output());
    assert_eq!(
        (&report["verdict"], &report["actual"]),
        (&"wrong-answer".into(), &"1\n".into())
    );
}

#[test]
fn what_banrye_cannot_do_is_exit_status_2_with_the_cause() {
    let workspace = Workspace::new();
    workspace.write("my.py", "print(7)\n");
    workspace.write("1697.py", "print(7)\n");
    for (arguments, cause) in [
        ("missing.py", "missing.py"),
        ("my.py", "--problem"),
        ("1697.py", "BOJ 1697"),
        ("my.py --problem nope", "nope"),
        ("my.py --problem keys --max-size 1", "least side"),
        ("my.py --problem fire --brute my.py", "one or the other"),
        ("my.py --problem fire --output my.py", "overwrite"),
        (
            "my.py --problem fire --output no/such/folder.txt",
            "folder that exists",
        ),
        ("my.py --problem fire --time -1", "-1"),
        ("my.py --problem fire --time nan", "above 0"),
        ("my.py --problem fire --jobs 0", "--jobs"),
        ("my.py --problem fire --cases 0", "--cases"),
    ] {
        let output = workspace
            .banrye()
            .arg("hunt")
            .args(arguments.split(' '))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            stdout(&output).is_empty() && stderr(&output).contains(cause),
            "{arguments}: {}",
            stderr(&output)
        );
    }
    assert_eq!(
        fs::read_to_string(workspace.path().join("my.py")).unwrap(),
        "print(7)\n"
    );
}

#[test]
fn watch_hunts_again_when_the_file_changes() {
    let workspace = Workspace::new();
    let file = fire_ending_in(&workspace, "print(0)");
    let mut process = workspace.process();
    process
        .arg("hunt")
        .arg(&file)
        .args(["--watch", "--cases", "50", "--max-size", "4"]);
    let mut child = process
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut headings = lines.filter(|line| line.contains(" on fire (4179)"));
    let before = headings.next();
    fire_ending_in(&workspace, "print(answer)");
    let after = headings.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(before.unwrap().starts_with("Wrong answer"));
    assert!(after.unwrap().starts_with("Nothing found"));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = stdout(
        Workspace::new()
            .banrye()
            .args(["completions", "bash"])
            .assert()
            .success()
            .get_output(),
    );
    assert!(script.contains("hunt") && script.contains("--fresh-process"));
}
