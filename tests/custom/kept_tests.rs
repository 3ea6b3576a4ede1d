//! `test`, and the tests that lie beside a solution.

use serde_json::{Value, json};

use crate::common::{self, Workspace, stderr, stdout};
use crate::{OWN, QUICK, assert_says, hunt_own, refusal, sums, warning_ids};

const SPEC: &str = "A B\n\n1 ≤ A, B ≤ 100\n";
const PROB: &str = ".cph/.wrong.py_0cc175b9c0f1b6a831c399e269772661.prob";

fn run(workspace: &Workspace, arguments: &str, status: i32) -> std::process::Output {
    let output = workspace
        .banrye()
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{}{}",
        stdout(&output),
        stderr(&output)
    );
    output
}

/// Each test's name and verdict.
fn tested(workspace: &Workspace, file: &str, status: i32) -> Vec<String> {
    let report = common::json(&run(
        workspace,
        &format!("test {file} --format json"),
        status,
    ));
    let line = |test: &Value| {
        format!(
            "{} {}",
            crate::text(&test["name"]),
            crate::text(&test["verdict"])
        )
    };
    report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

fn read(workspace: &Workspace, name: &str) -> String {
    std::fs::read_to_string(workspace.path().join(name)).unwrap()
}

fn sample(workspace: &Workspace, stem: &str, input: &str, answer: &str) {
    workspace.write(format!("{stem}.in"), input);
    workspace.write(format!("{stem}.out"), answer);
}

#[test]
fn from_a_folder_of_oj_to_a_saved_counterexample_is_one_paste_and_one_command() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "test/sample-1", "1 2\n", "3\n");
    workspace.write("test/counterexample-1.out", "mine\n");
    assert_eq!(
        tested(&workspace, "wrong.py", 0),
        ["sample-1.in none-found"]
    );

    workspace.write("spec.txt", SPEC);
    let hunt = format!("hunt wrong.py --brute brute.py --spec spec.txt --save {QUICK}");
    for _ in 0..2 {
        assert_says(
            stderr(&run(&workspace, &hunt, 1)),
            &["test/counterexample-2.in"],
        );
    }
    let saved = ["1.out", "2.in", "2.out"]
        .map(|end| read(&workspace, &format!("test/counterexample-{end}")));
    assert_eq!(saved, ["mine\n", "1 1\n", "2\n"]);
    assert_eq!(
        tested(&workspace, "wrong.py", 1),
        ["sample-1.in none-found", "counterexample-2.in wrong-answer"]
    );
    assert_eq!(tested(&workspace, "right.py", 0).len(), 2);
}

#[test]
fn a_cph_problem_gives_its_tests_and_limits_and_takes_the_counterexample() {
    let Some(workspace) = sums() else { return };
    let record = json!({
        "name": "A. Sum", "timeLimit": 1500, "memoryLimit": 64, "srcPath": "d:\\cf\\wrong.py", "batch": {"size": 1},
        "tests": [{"id": 7, "input": "1 2\r\n", "output": "3"}, {"id": 8, "input": "", "output": ""}],
    });
    workspace.write(PROB, record.to_string());
    let report = common::json(&run(&workspace, "test wrong.py --format json", 0));
    let seen =
        ["cases", "time_limit_seconds", "memory_limit_bytes"].map(|field| report[field].clone());
    assert_eq!(seen, [json!(1), json!(1.5), json!(64 << 20)]);
    assert_says(
        stderr(&run(&workspace, "test right.py", 2)),
        &["no test to run"],
    );

    workspace.write("spec.txt", SPEC);
    run(
        &workspace,
        &format!("hunt wrong.py --brute brute.py --spec spec.txt --save {QUICK}"),
        1,
    );
    let mut expected = record;
    (expected["tests"].as_array_mut().unwrap())
        .push(json!({"id": 9, "input": "1 1\n", "output": "2\n", "savedByBanrye": true}));
    assert_eq!(
        serde_json::from_str::<Value>(&read(&workspace, PROB)).unwrap(),
        expected
    );
    assert_eq!(
        tested(&workspace, "wrong.py", 1),
        ["TC 1 none-found", "TC 3 wrong-answer"]
    );

    workspace.write(PROB, r#"{"interactive": true}"#);
    assert_says(
        stderr(&run(&workspace, "test wrong.py", 2)),
        &["interactive"],
    );
}

#[test]
fn a_source_gets_the_loose_tests_that_are_named_after_it() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "right1", "1 1\n", "2\n");
    sample(&workspace, "other", "1 2\n", "3\n");
    workspace.write("scratch.in", "anything\n");
    assert_eq!(tested(&workspace, "right.py", 0), ["right1.in none-found"]);
    assert_eq!(tested(&workspace, "wrong.py", 0), ["other.in none-found"]);
}

#[test]
fn the_report_has_a_line_for_each_test_and_the_first_word_that_is_wrong() {
    let Some(workspace) = sums() else { return };
    workspace.write("echo.py", "print(open(0).read(), end='')");
    sample(&workspace, "tests/1", "YES\n0.5001 7 8\n", "yes\n0.5 7 9\n");
    sample(&workspace, "tests/2", "1\n", "1\n");
    workspace.write("tests/3.in", "1\n");
    workspace.write("tests/4.in", "2\n");
    let text = stdout(&run(
        &workspace,
        "test echo.py --ignore-case --tolerance 0.01",
        1,
    ));
    let starts: Vec<&str> = text
        .lines()
        .take(3)
        .map(|line| line.split("  ").next().unwrap())
        .collect();
    assert_eq!(
        starts,
        ["Wrong answer", "Passed", "Ran (no answer)"],
        "{text}"
    );
    assert_says(
        text,
        &["line 2, word 3: expected `9`, got `8`", "Failed 1 of 3."],
    );
}

#[test]
fn shared_tests_are_left_out_of_a_hunt_only_if_they_have_another_format() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "test/1", "word\n", "12\n");
    let report = hunt_own(&workspace, "right.py", "");
    assert_eq!(report["verdict"], "none-found");
    assert!(warning_ids(&report).contains(&"foreign-tests"), "{report}");

    workspace.write("spec.txt", "A B\n0 <= A, B <= 9");
    workspace.write(
        "divide.py",
        "a, b = map(int, input().split())\nprint(a // b)",
    );
    sample(&workspace, "test/1", "3 0\n", "12\n");
    assert_says(
        refusal(&workspace, "divide.py --brute brute.py --spec spec.txt"),
        &["1.in"],
    );

    // The brute force may share the solution's mistake.
    sample(&workspace, "test/1", "3 4\n", "12\n");
    let hunt = format!("right.py {OWN}");
    assert_says(
        refusal(&workspace, &hunt),
        &["brute.py", "1.in", "--checker", "move them"],
    );
    sample(&workspace, "test/right/own", "word\n", "12\n");
    assert_says(refusal(&workspace, &hunt), &["brute.py", "own.in"]);
}

#[test]
fn a_saved_answer_gives_way_to_a_mended_brute_force() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "test/counterexample-1", "1 1\n", "1\n");
    let report = hunt_own(&workspace, "right.py", "");
    assert_eq!(report["verdict"], "none-found");
    assert!(
        warning_ids(&report).contains(&"outdated-answer"),
        "{report}"
    );
}

#[test]
fn a_command_without_a_file_gets_the_tests_of_the_working_folder() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "test/1", "1\n", "2\n");
    assert_eq!(tested(&workspace, "--cmd cat", 1), ["1.in wrong-answer"]);
}

#[test]
fn a_program_that_is_always_off_by_one_is_not_taken_for_another_problems() {
    let Some(workspace) = sums() else { return };
    for (name, source) in [("correct.py", "brute.py"), ("generator.py", "gen.py")] {
        workspace.write(
            format!("clone/testcase/boj/31001/{name}"),
            read(&workspace, source),
        );
    }
    workspace.write("31001.py", "print(sum(map(int, input().split())) + 1)");
    let report = workspace.hunt("31001.py", &format!("--collection clone {QUICK}"));
    assert_eq!(report["verdict"], "wrong-answer");
}

#[test]
fn watch_runs_a_test_that_changed_during_the_last_run() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let workspace = Workspace::new();
    sample(&workspace, "test/1", "1\n", "1\n");
    // The solution itself edits the answer, once, so the edit falls within the first run.
    let answer = workspace.path().join("test/1.out");
    let edit = format!("grep -q 7 {0} || echo 7 > {0}; cat", answer.display());
    workspace.write("run.sh", edit);
    let mut child = Command::new("timeout")
        .args([
            "60",
            env!("CARGO_BIN_EXE_banrye"),
            "test",
            "run.sh",
            "--cmd",
            "sh {}",
        ])
        .args(["--watch", "--no-sandbox", "--lang", "en"])
        .current_dir(workspace.path())
        .env("BANRYE_HOME", workspace.path().join("home"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let totals: Vec<String> = lines
        .filter(|line| line.contains(" of 1."))
        .take(2)
        .collect();
    Command::new("kill")
        .arg(child.id().to_string())
        .status()
        .unwrap();
    child.wait().unwrap();
    assert_says(totals.concat(), &["Passed 1 of 1", "Failed 1 of 1"]);
}

#[test]
fn the_users_settings_keep_their_comments_and_a_damaged_file_is_set_aside() {
    let workspace = Workspace::new();
    for clone in ["one", "two"] {
        workspace.write(format!("{clone}/1000/1.in"), "");
    }
    workspace.write("home/settings.toml", "# mine\ncollection = 'old' # why\n");
    let run = |arguments: &str, status| {
        let mut command = workspace.banrye();
        command.env("BANRYE_HOME", workspace.path().join("home"));
        stderr(
            command
                .args(arguments.split(' '))
                .assert()
                .code(status)
                .get_output(),
        )
    };
    run("collection use one", 0);
    run("test --cmd cat --collection two", 2);
    assert_says(
        read(&workspace, "home/settings.toml"),
        &["# mine\n", "one\" # why"],
    );
    workspace.write("home/settings.toml", "collection = [");
    assert_says(
        run("collection", 2),
        &["settings.toml", "collection forget"],
    );
    run("collection forget", 0);
    assert_eq!(
        read(&workspace, "home/settings.damaged-1.toml"),
        "collection = ["
    );
    run("collection", 0);
}

#[test]
fn an_input_that_may_be_illegal_is_not_saved() {
    let Some(workspace) = sums() else { return };
    sample(&workspace, "test/1", "1 2\n", "3\n");
    let output = run(
        &workspace,
        &format!("hunt wrong.py --brute brute.py --save {QUICK}"),
        3,
    );
    assert_says(stderr(&output), &["not saved"]);
    assert_eq!(workspace.path().join("test").read_dir().unwrap().count(), 2);
}

#[test]
fn a_generator_gets_its_arguments_after_the_seed_or_around_it() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "gen.py",
        "import sys\nassert sys.argv[1].isdigit()\nprint(sys.argv[2], 6)",
    );
    assert_eq!(
        hunt_own(&workspace, "wrong.py", "--gen-args 6")["input"],
        "6 6\n"
    );
    workspace.write("gen.py", "import sys\nassert len(sys.argv) == 2\nint(sys.argv[1].removeprefix('--seed='))\nprint(1, 1)");
    assert_eq!(
        hunt_own(&workspace, "wrong.py", "--gen-args --seed={seed}")["input"],
        "1 1\n"
    );
}

#[test]
fn the_collection_is_cloned_once_and_then_needs_no_flag() {
    let Some(workspace) = sums().filter(|_| common::installed("git")) else {
        return;
    };
    let git = |arguments: &str| {
        let mut command = std::process::Command::new("git");
        command.args("-C origin -c user.name=test -c user.email=test@example.com".split(' '));
        let output = command
            .current_dir(workspace.path())
            .args(arguments.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
    };
    let publish = |number: u32| {
        sample(
            &workspace,
            &format!("origin/testcase/boj/{number}/sample_1"),
            "1 1\n",
            "2\n",
        );
        ["init", "add .", "commit -m problem"]
            .into_iter()
            .for_each(git);
    };
    publish(1000);
    workspace.write("1000.py", read(&workspace, "wrong.py"));
    assert_says(refusal(&workspace, "1000.py"), &["banrye collection clone"]);

    let clone = format!(
        "collection clone --url file://{}/origin",
        workspace.path().display()
    );
    assert_says(stdout(&run(&workspace, &clone, 0)), &["Problems: 1."]);
    assert_eq!(
        tested(&workspace, "1000.py --problem 1000", 1),
        ["sample_1.in wrong-answer"]
    );
    let other = run(&workspace, "collection clone --url file:///nowhere/fork", 2);
    assert_says(stderr(&other), &["is a clone of", "/origin"]);
    publish(1001);
    assert_says(
        stdout(&run(&workspace, "collection clone", 0)),
        &["Problems: 2."],
    );

    run(&workspace, "collection forget", 0);
    assert_says(
        stderr(&run(&workspace, "test 1000.py", 2)),
        &["banrye collection clone"],
    );
    assert_says(
        stderr(&run(&workspace, "test 1000.py --collection origin", 1)),
        &["remembered"],
    );
    assert_eq!(
        tested(&workspace, "1000.py", 1),
        ["sample_1.in wrong-answer"]
    );
    assert_says(
        stderr(&run(&workspace, "collection use .", 2)),
        &["no collection"],
    );
}

#[test]
fn help_is_in_the_language_of_reports() {
    let workspace = Workspace::new();
    assert_says(
        stdout(&run(&workspace, "test --help --lang ko", 0)),
        &["사용법: banrye test", "--watch", "저장할 때마다"],
    );
    assert_says(
        stdout(&run(&workspace, "--help", 0)),
        &["Usage:", "banrye collection clone"],
    );
}

/// The exit status of `banrye test a.py` on a CPH record with one test, whose answer is `YES 4`.
fn status_on_record(
    fields: &str,
    printed: &str,
    files: &[(&str, &str)],
    flags: &str,
) -> Option<i32> {
    let workspace = Workspace::new();
    let record = format!(r#"{{{fields} "tests": [{{"input": "4", "output": "YES 4"}}]}}"#);
    workspace.write("kept/.a.py_0c.prob", record);
    workspace.write(
        ".vscode/settings.json",
        "{ // Mine\n\"cph.general.saveLocation\": \"kept\",\n}",
    );
    workspace.write("a.py", format!("print('{printed}')"));
    for (name, text) in files {
        workspace.write(name, text);
    }
    let mut command = workspace.banrye();
    command
        .args(["test", "a.py"])
        .args(flags.split_whitespace());
    command.output().unwrap().status.code()
}

#[test]
fn a_record_names_the_judge_and_the_checker() {
    if !crate::common::installed("python3") {
        return;
    }
    let on_codeforces = r#""url": "https://codeforces.com/contest/1/problem/A","#;
    assert_eq!(status_on_record(on_codeforces, "Yes 4", &[], ""), Some(3));
    assert_eq!(
        status_on_record(on_codeforces, "Yes 4", &[], "--judge atcoder"),
        Some(1)
    );
    let script = "import sys\n_, given, output = sys.argv\nsys.exit(open(given).read().strip() not in open(output).read().split())";
    let checked = |printed| {
        status_on_record(
            r#""customCheckerPath": "c.py","#,
            printed,
            &[("c.py", script)],
            "",
        )
    };
    assert_eq!([checked("4"), checked("5")], [Some(0), Some(1)]);
}

#[test]
fn a_score_is_right_only_if_it_is_that_of_the_right_output() {
    if !crate::common::installed("python3") {
        return;
    }
    for (words, status) in [("points {}.0", 7), ("partially correct ({}) ", 0)] {
        let script = format!(
            "import sys\nscore = 10 * ('4' in open(sys.argv[2]).read().split()) + 1\nprint({words:?}.format(score), file=sys.stderr)\nsys.exit({status})"
        );
        let scored =
            |printed| status_on_record("", printed, &[("c.py", &script)], "--checker c.py");
        assert_eq!([scored("4"), scored("5")], [Some(0), Some(1)], "{words}");
    }
}

#[test]
fn the_line_of_a_last_list_that_is_empty_reaches_the_solution() {
    let Some(workspace) = sums() else { return };
    let (layout, bounds) = ("N M\nA_1 ... A_M\n", "1 <= N, A_i <= 9\n0 <= M <= 3\n");
    workspace.write(
        "list.py",
        "n, m = input().split()\nprint(int(n) + len(input().split()))",
    );
    workspace.write("lines.py", "import sys\nprint(len(sys.stdin.readlines()))");
    workspace.write("spec.txt", format!("{layout}\n{bounds}"));
    workspace.write("s/1.in", "5 3\n1 3 4\n\n");
    workspace.write("s/1.out", "8\n");
    workspace.write("s/2.out", "5\n");
    workspace.write("s/3.in", "7 2\n6 9\n");
    workspace.write("s/3.out", "9\n");
    // As the judge has it, and as it is left by a copy.
    for empty in ["5 0\n\n", "5 0"] {
        workspace.write("s/2.in", empty);
        run(&workspace, "test list.py --samples s", 0);
        run(
            &workspace,
            &format!("hunt list.py --brute list.py --samples s --spec spec.txt {QUICK}"),
            0,
        );
    }

    // A validator may want no line for an empty list.
    workspace.write(
        "strict.py",
        "import sys\nassert not sys.stdin.read().endswith('\\n\\n')",
    );
    workspace.write(
        "words.py",
        "w = open(0).read().split()\nprint(int(w[0]) + int(w[1]))",
    );
    let flags = format!("--brute words.py --samples s --validator strict.py {QUICK}");
    let report = workspace.hunt("words.py", &flags);
    assert_eq!(report["tried"]["stored"], 3, "{report}");

    let page = format!(
        "## Constraints\n{bounds}## Input\n```\n{layout}```\n## Output\nA number.\n```input1\n5 0\n```\n```output1\n5\n```\n"
    );
    workspace.write("page.md", page);
    run(&workspace, "test list.py --statement page.md", 0);

    // Each has two lines: an empty line that is no list is still dropped.
    workspace.write("folder/spec.txt", format!("{layout}\n{bounds}"));
    workspace.write("folder/correct_two.py", "print(2)");
    workspace.write(
        "folder/generator_a.py",
        "import sys\nprint(['5 0\\n', '5 1\\n3\\n'][int(sys.argv[1]) % 2])",
    );
    let report = workspace.hunt("lines.py", &format!("--problem ./folder {QUICK}"));
    assert_eq!(report["verdict"], "none-found");
    assert_eq!(warning_ids(&report), ["constant-generator"]);
}
