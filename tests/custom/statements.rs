//! `--statement`: from a problem's page to a verdict.

use serde_json::Value;

use crate::common::{Workspace, json, stderr, stdout};
use crate::{QUICK, assert_says, refusal, sums, text, warning_ids};

const PAGE: &str = "## Constraints\n\n- $1 \\le a, b \\le 100$\n\n## Input\n\nThe input is given from Standard Input in the following format:\n\n```\na b\n```\n\n## Output\n\nPrint their sum.\n";

fn outcome(report: &Value) -> [&str; 2] {
    [&report["verdict"], &report["input"]].map(|it| it.as_str().unwrap_or_default())
}

#[test]
fn an_input_that_leaves_the_right_program_silent_is_in_doubt() {
    let Some(workspace) = sums() else { return };
    let page = "Input\nThe only line has an integer n (1 <= n <= 9).\nOutput\nHalf of n.\nExample\nInput\n4\nOutput\n2\n";
    workspace.write("page.txt", page);
    workspace.write("ac.py", "n = int(input())\nif n % 2 == 0: print(n // 2)");
    workspace.write("my.py", "print(int(input()) // 2)");
    let report = workspace.hunt(
        "my.py",
        &format!("--brute ac.py --statement page.txt {QUICK}"),
    );
    assert_eq!(outcome(&report), ["undecided", "1\n"]);
    assert_says(text(&report["doubts"][0]["text"]), &["prints nothing"]);
}

#[test]
fn a_page_gives_a_counterexample_and_a_corrected_spec_is_used_from_then_on() {
    let Some(workspace) = sums() else { return };
    workspace.write("page.md", PAGE);
    let arguments = format!("hunt wrong.py --brute brute.py --statement - {QUICK}");
    let mut command = workspace.banrye();
    let piped = command
        .args(arguments.split(' '))
        .write_stdin(PAGE)
        .assert()
        .code(1);

    let flags = format!("--brute brute.py --statement page.md {QUICK}");
    let report = workspace.hunt("wrong.py", &flags);
    assert_eq!(outcome(&report), ["wrong-answer", "1 1\n"]);
    let spec = text(&report["statement"]["spec"]);
    assert_says(
        stdout(piped.get_output()),
        &["To correct it", spec, "--statement /"],
    );

    let corrected = std::fs::read_to_string(spec).unwrap() + "a >= 2\ntime limit: 3 s\n";
    std::fs::write(spec, corrected).unwrap();
    let report = workspace.hunt("wrong.py", &flags);
    assert_eq!(outcome(&report), ["wrong-answer", "2 2\n"]);
    assert_eq!(report["statement"]["is_corrected"], true);
    assert_eq!(report["time_limit_seconds"], 3.0);

    workspace.write("spec.txt", "a b\n3 <= a, b <= 9");
    let report = workspace.hunt(
        "wrong.py",
        &format!("{flags} --spec spec.txt --time-limit 4"),
    );
    assert_eq!(outcome(&report), ["wrong-answer", "3 3\n"]);
    assert_eq!(
        (&report["statement"], &report["time_limit_seconds"]),
        (&Value::Null, &4.0.into())
    );
}

#[test]
fn a_readme_beside_the_solution_is_its_statement_only_if_it_reads_like_one() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "README.md",
        "# My solutions\n\nThe first line contains two integers.\n",
    );
    assert_says(
        refusal(&workspace, "wrong.py --brute brute.py"),
        &["no input to try"],
    );
    workspace.write("README.md", PAGE);
    let report = workspace.hunt("wrong.py", &format!("--brute brute.py {QUICK}"));
    assert_eq!(outcome(&report), ["wrong-answer", "1 1\n"]);
    assert_eq!(report["statement"]["file"], "README.md");
}

#[test]
fn prose_is_refused_as_a_spec_and_read_as_a_statement() {
    let workspace = Workspace::new();
    workspace.write(
        "page.md",
        format!("A farmer has two baskets of apples.\n\n{PAGE}"),
    );
    let generate = |arguments: &str| {
        workspace
            .banrye()
            .args(arguments.split(' '))
            .output()
            .unwrap()
    };
    assert_says(stderr(&generate("gen page.md")), &["--statement"]);
    let input = stdout(&generate("gen --statement page.md --seed 1"));
    let numbers: Vec<u32> = input.split_whitespace().flat_map(str::parse).collect();
    assert!(matches!(numbers[..], [1..=100, 1..=100]), "{input}");
}

#[test]
fn several_answers_are_undecided_until_the_checker_from_init_is_finished() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "spec.txt",
        "N\n3 <= N <= 9\nseveral answers: yes\nunchecked: N is lucky.\n",
    );
    workspace
        .banrye()
        .args("init p --spec spec.txt".split(' '))
        .assert()
        .success();
    let edit = |name: &str, from: &str, to: &str| {
        let path = workspace.path().join("p").join(name);
        let source = std::fs::read_to_string(&path).unwrap();
        assert_says(&source, &["N = source.integer()", from]);
        workspace.write(path, source.replace(from, to));
    };
    edit("correct_brute.py", "sys.exit(", "print(1, N - 1)  # ");
    workspace.write("my.py", "print(int(input()) - 1, 1)");
    let hunt = |flags: &str| {
        let arguments =
            format!("hunt my.py --problem p --format json --seed 1 --jobs 1 --cases 10{flags}");
        json(
            &workspace
                .banrye()
                .args(arguments.split(' '))
                .output()
                .unwrap(),
        )
    };
    let report = hunt("");
    assert_says(&report["doubts"], &["several-answers", "N is lucky"]);
    assert!(
        warning_ids(&report).contains(&"unfinished-program"),
        "{report}"
    );
    assert_eq!(hunt(" --any-order words")["verdict"], "none-found");

    edit("validator.py", "# Test here: N is lucky", "#");
    edit(
        "checker.py",
        "output.rest() != answer.rest()",
        "output.integer() + output.integer() != N",
    );
    for name in ["validator.py", "checker.py"] {
        edit(name, "# UNFINISHED", "#");
    }
    let report = hunt("");
    assert_eq!(
        [&report["verdict"], &report["comparison"]],
        ["none-found", "checker"]
    );
}

#[test]
fn an_interactive_problem_gets_no_spec_and_no_hunt() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "page.md",
        format!("This is an interactive problem.\n\n{PAGE}"),
    );
    let said = refusal(&workspace, "wrong.py --brute brute.py --statement page.md");
    assert_says(said, &["interactive"]);
    let mut command = workspace.banrye();
    let refused = command
        .args(["spec", "--statement", "page.md"])
        .assert()
        .code(2);
    assert_says(stderr(refused.get_output()), &["interactive"]);
}

#[test]
fn the_files_that_a_problem_names_are_supplied_without_a_warning() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "spec.txt",
        "a b\n1 <= a, b <= 9\ninput file: pots.in\noutput file: pots.out\n",
    );
    // No literal has the input's name.
    let source = "total = sum(map(int, open('ni.stop'[::-1]).read().split()))\nprint(total, file=open('pots.out', 'w'))";
    workspace.write("files.py", source);
    let report = workspace.hunt(
        "files.py",
        &format!("--brute brute.py --spec spec.txt {QUICK}"),
    );
    assert_eq!(report["verdict"], "none-found", "{report}");
    assert!(
        !report["warnings"].to_string().contains("pots.out"),
        "{report}"
    );
}

#[test]
fn check_finds_the_page_beside_a_solution() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "31001/README.md",
        format!("{PAGE}\n```input1\n2 3\n```\n\n```output1\n5\n```\n"),
    );
    workspace.write("31001/sum.py", "print(4)");
    let mut command = workspace.banrye();
    let checked = command
        .args("check 31001 --cases 5".split(' '))
        .assert()
        .code(1);
    assert_says(stdout(checked.get_output()), &["sum.py", "rong answer"]);
}

#[test]
fn watch_runs_again_when_the_spec_of_a_page_is_corrected() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let Some(workspace) = sums() else { return };
    workspace.write("page.md", PAGE);
    let arguments =
        format!("hunt wrong.py --brute brute.py --statement page.md --watch --lang en {QUICK}");
    let mut child = Command::new("timeout")
        .args(["60", env!("CARGO_BIN_EXE_banrye")])
        .args(arguments.split(' '))
        .current_dir(workspace.path())
        .env("BANRYE_HOME", workspace.path().join("home"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let spec = lines.find(|line| line.contains("/specs/")).unwrap();
    std::fs::write(spec.trim(), "a b\n7 <= a, b <= 9\n").unwrap();
    let is_used = lines.any(|line| line.trim() == "7 7");
    Command::new("kill")
        .arg(child.id().to_string())
        .status()
        .unwrap();
    child.wait().unwrap();
    assert!(is_used);
}
