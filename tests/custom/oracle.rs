//! The expected output is questioned, and the report says what it rests on.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{installed, json, stderr, stdout};
use crate::{OWN, QUICK, assert_says, hunt_own, refusal, sums, text, warning_ids};

#[test]
fn a_brute_force_that_is_wrong_by_chance_is_blamed() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "brute.py",
        "import os\nprint(sum(map(int, input().split())) + os.urandom(1)[0] % 2)",
    );
    assert_says(
        refusal(&workspace, &format!("right.py {OWN}")),
        &["brute.py disagrees with its own"],
    );
}

#[test]
fn an_answer_that_overflowed_in_the_brute_force_is_no_proof() {
    let Some(workspace) = sums().filter(|_| installed("gcc")) else {
        return;
    };
    workspace.write("spec.txt", "N\n1 <= N <= 100000");
    workspace.write(
        "brute.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", n * n); }",
    );
    let hunt = |square: &str| {
        workspace.write("my.py", format!("n = int(input())\nprint({square})"));
        workspace.hunt("my.py", &format!("--brute brute.c --spec spec.txt {QUICK}"))
    };
    let right = hunt("n * n");
    assert_eq!(right["verdict"], "undecided");
    assert_eq!(right["doubts"][0]["id"], "right-program");
    assert_says(
        text(&right["doubts"][0]["text"]),
        &["brute.c:3", "overflow"],
    );
    assert_eq!(hunt("n * n + (n == 1)")["verdict"], "wrong-answer");
}

#[test]
fn a_brute_force_that_was_written_for_windows_prints_its_64_bits() {
    let Some(workspace) = sums().filter(|_| installed("gcc")) else {
        return;
    };
    workspace.write("spec.txt", "a b\n2^40 <= a, b <= 2^50");
    workspace.write(
        "brute.c",
        "#include <stdio.h>\nint main(void) { long long a, b; scanf(\"%lld %lld\", &a, &b); printf(\"%I64d\", a + b); }",
    );
    let report = workspace.hunt(
        "right.py",
        &format!("--brute brute.c --spec spec.txt {QUICK}"),
    );
    assert_eq!(report["verdict"], "none-found");
}

#[test]
fn a_brute_force_keeps_its_meaning_whatever_files_it_mentions() {
    let Some(workspace) = sums() else { return };
    let answer = "print(sum(map(int, input().split())))";
    for start in [
        "open('output.txt', 'w').write('log')",
        "import sys\nsys.stdin = open('input.txt')",
    ] {
        workspace.write("brute.py", format!("{start}\n{answer}"));
        assert_eq!(
            hunt_own(&workspace, "right.py", "")["verdict"],
            "none-found",
            "{start}"
        );
    }
}

#[test]
fn a_checker_that_accepts_anything_is_blamed() {
    let Some(workspace) = sums() else { return };
    workspace.write("check.py", "print('WA')");
    assert_says(
        refusal(&workspace, &format!("wrong.py {OWN} --checker check.py")),
        &["check.py exits with 0 even for"],
    );
}

#[test]
fn the_checker_decides_even_where_the_words_match_and_gives_its_reason() {
    let Some(workspace) = sums() else { return };
    workspace.write("brute.py", "print(*input().split(), sep='\\n')");
    workspace.write(
        "one_line.py",
        "import sys\nprint(input())\nprint('note', file=sys.stderr)",
    );
    workspace.write(
        "check.py",
        "import sys\nif len(open(sys.argv[2]).readlines()) != 2: sys.exit('two lines wanted')",
    );
    let report = hunt_own(&workspace, "one_line.py", "--checker check.py");
    assert_eq!(report["comparison"], "checker");
    assert_says(
        &report["detail"],
        &["two lines wanted", "standard error", "note"],
    );
}

#[test]
fn a_checker_that_chokes_on_the_solutions_output_shows_it() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "check.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))",
    );
    workspace.write("words.py", "print('banana')");
    assert_says(
        refusal(&workspace, &format!("words.py {OWN} --checker check.py")),
        &["your solution printed", "banana"],
    );
}

#[test]
fn a_checker_gets_outputs_in_the_form_that_it_accepts() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read().strip())",
    );
    assert_eq!(
        hunt_own(&workspace, "right.py", "--checker check.py")["verdict"],
        "none-found"
    );
    assert_eq!(
        hunt_own(&workspace, "wrong.py", "--checker check.py")["verdict"],
        "wrong-answer"
    );
}

#[test]
fn the_report_names_the_program_behind_the_answer_and_the_failed_sample() {
    let Some(workspace) = sums() else { return };
    let folder = "c/testcase/boj/1077";
    workspace.write(
        format!("{folder}/correct_a.py"),
        "print(sum(map(int, input().split())))",
    );
    workspace.write(format!("{folder}/sample_1.in"), "1 2\n");
    workspace.write(format!("{folder}/testcase_b.txt"), "2 2\n");
    workspace.write("1077.py", "print(3)");
    let report = workspace.hunt("1077.py", &format!("--collection c {QUICK}"));
    assert_says(&report["oracle_files"], &["correct_a.py"]);
    assert_says(&report["detail"], &["fails the test testcase_b.txt"]);
    assert_eq!(warning_ids(&report), ["lone-oracle"]);

    // The number in the name finds the folder's inputs for a brute force of one's own.
    let mut command = workspace.banrye();
    let output = command
        .args("hunt 1077.py --collection c --brute brute.py".split(' '))
        .output()
        .unwrap();
    assert_says(
        stdout(&output),
        &["Wrong answer on 1077", "that of brute.py alone"],
    );

    workspace.write("1077.py", "print('another problem')");
    assert_says(
        refusal(&workspace, "1077.py --collection c"),
        &["only guessed from its name"],
    );
    let named = workspace.hunt("1077.py", &format!("--collection c --problem 1077 {QUICK}"));
    assert_eq!(named["verdict"], "wrong-answer");
}

#[test]
fn every_bad_test_is_named_at_once() {
    let Some(workspace) = sums() else { return };
    workspace.write("p/correct_a.py", "print(sum(map(int, input().split())))");
    workspace.write("p/validator.py", "assert '0' not in input()");
    for (name, text) in [("1.in", "1 2"), ("1.ans", "99"), ("2.in", "0 2")] {
        workspace.write(format!("p/{name}"), text);
    }
    assert_says(
        refusal(&workspace, "right.py --problem ./p"),
        &["on 1.in", "99", "on 2.in"],
    );
}

#[test]
fn a_small_legal_input_leads_and_a_smaller_guess_follows() {
    let Some(workspace) = sums() else { return };
    workspace.write("gen.py", "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(6, 8)\nprint(n)\nprint(*random.choices(range(1, 30), k=n))");
    workspace.write("brute.py", "input()\nprint(sum(map(int, input().split())))");
    workspace.write(
        "wrong.py",
        "input()\nprint(sum(set(map(int, input().split()))))",
    );
    let report = hunt_own(&workspace, "wrong.py", "");
    assert!(
        crate::text(&report["input"]).starts_with("6\n"),
        "{report:#}"
    );
    assert_eq!(
        (&report["legality"], &report["guessed_input"]),
        (&"given".into(), &"2\n1 1\n".into())
    );
}

#[test]
fn a_thin_search_says_what_would_help() {
    let Some(workspace) = sums() else { return };
    workspace.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 5, 1)");
    let report = hunt_own(&workspace, "right.py", "");
    assert_eq!(
        (&report["distinct_cases"], warning_ids(&report)),
        (&5.into(), vec!["thin-search"])
    );
    workspace.write("p/correct_a.py", "print(3)");
    workspace.write("p/1.in", "1 2");
    let output = workspace
        .banrye()
        .args("hunt right.py --problem ./p".split(' '))
        .output()
        .unwrap();
    assert_says(stderr(&output), &["thin search", "--spec"]);
    assert!(!stdout(&output).contains("--time"));
}

#[test]
fn a_refused_input_is_refused_in_the_validators_words() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "valid.py",
        "assert len(input().split()) == 2, 'two numbers wanted'",
    );
    let shrink = |input: &str| {
        let arguments = "shrink wrong.py --brute brute.py --validator valid.py --format json";
        workspace
            .banrye()
            .args(arguments.split(' '))
            .write_stdin(input)
            .output()
            .unwrap()
    };
    assert_says(
        stderr(&shrink("1 2 3\n")),
        &["valid.py", "two numbers wanted"],
    );
    assert_eq!(json(&shrink("입력:\n7 5\n답: 12\n"))["input"], "1 1\n");
}

#[test]
fn ctrl_c_reports_and_remembers_the_best_failure_so_far() {
    let Some(workspace) = sums() else { return };
    // Every smaller input is slow, so shrinking is still under way when the signal comes.
    workspace.write(
        "brute.py",
        "import time\nline = input()\nif len(line) < 99: time.sleep(0.5)\nprint(1)",
    );
    workspace.write("zero.py", "print(0)");
    workspace.write("long.txt", format!("Input:\n{}7\n", "7 ".repeat(49)));
    let mut process = workspace.process();
    process.args(
        "shrink zero.py --brute brute.py --input long.txt --format json --verbose".split(' '),
    );
    let mut child = process
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(notes.any(|line| line.contains("shrinking")));
    Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(warning_ids(&json(&output)).contains(&"interrupted"));
    let folders = std::fs::read_dir(workspace.home().join("findings")).unwrap();
    assert_eq!(
        folders
            .map(|folder| folder.unwrap().path().read_dir().unwrap().count())
            .sum::<usize>(),
        1
    );
}
