//! `--statement`: from a problem's page to a verdict.

use serde_json::Value;

use crate::common::{Workspace, json, stderr, stdout};
use crate::{QUICK, assert_says, refusal, sums, text, warning_ids};

const PAGE: &str = "## Constraints\n\n- $1 \\le a, b \\le 100$\n\n## Input\n\nThe input is given from Standard Input in the following format:\n\n```\na b\n```\n\n## Output\n\nPrint their sum.\n";

fn outcome(report: &Value) -> [&str; 2] {
    [&report["verdict"], &report["input"]].map(|it| it.as_str().unwrap_or_default())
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
