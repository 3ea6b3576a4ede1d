//! ICPC problem packages.

use serde_json::Value;

use crate::common::{self, Workspace};
use crate::{QUICK, assert_says, refusal, text, warning_ids};

const READ: &str = "a, b = map(int, input().split())\n";
const VALIDATOR: &str = "import re, sys\nline = sys.stdin.read()\nassert re.fullmatch(r'[1-9]\\d* [1-9]\\d*\\n', line)\nassert max(map(int, line.split())) <= 1000\nsys.exit(42)";

fn submit(workspace: &Workspace, name: &str, body: &str) {
    workspace.write(
        format!("sum/submissions/{name}.py"),
        format!("{READ}{body}"),
    );
}

fn package(config: &str) -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write("sum/problem.yaml", config);
    for (name, a, b) in [
        ("sample/1", 1, 2),
        ("sample/2", 8, 5),
        ("secret/deep/1", 3, 3),
        ("secret/deep/2", 900, 1),
    ] {
        workspace.write(format!("sum/data/{name}.in"), format!("{a} {b}\n"));
        workspace.write(format!("sum/data/{name}.ans"), format!("Sum {}\n", a + b));
    }
    workspace.write("sum/input_validators/validate.py", VALIDATOR);
    submit(&workspace, "accepted/plain", "print('Sum', a + b)");
    common::installed("python3").then_some(workspace)
}

fn check(workspace: &Workspace, status: i32) -> (Vec<String>, Value) {
    let output = workspace
        .banrye()
        .args("check sum --cases 200 --format json".split(' '))
        .output()
        .unwrap();
    let report = common::json(&output);
    assert_eq!(output.status.code(), Some(status), "{report}");
    let line = |it: &Value| {
        let file = text(&it["file"]).trim_start_matches("sum/submissions/");
        format!("{file} {} {}", text(&it["verdict"]), text(&it["standing"]))
    };
    (
        report["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect(),
        report,
    )
}

#[test]
fn each_submission_is_held_to_its_folder() {
    let Some(workspace) = package("name: Sums\nlimits:\n  time_limit: 0.5") else {
        return;
    };
    submit(&workspace, "accepted/loud", "print(' SUM\\n\\n', a + b)");
    submit(
        &workspace,
        "run_time_error/late",
        "assert a < 900\nprint('Sum', a | b)",
    );
    submit(
        &workspace,
        "time_limit_exceeded/loop",
        "while a == 900: pass\nprint('Sum', a + b)",
    );
    submit(&workspace, "wrong_answer/or", "print('Sum', a | b)");
    workspace.write("sum/generators/make.py", "print(1, 2)");
    let (lines, report) = check(&workspace, 0);
    assert_eq!(
        lines,
        [
            "accepted/loud.py none-found passes",
            "accepted/plain.py none-found passes",
            "run_time_error/late.py runtime-error fails-as-expected",
            "time_limit_exceeded/loop.py time-limit fails-as-expected",
            "wrong_answer/or.py wrong-answer fails-as-expected",
        ]
    );
    assert_says(&report["problems"], &["\"Sums\""]);
    assert_eq!(
        (report["notes"].to_string(), report["skipped"].to_string()),
        ("[]".into(), "{}".into())
    );
}

#[test]
fn the_hunt_finds_what_the_tests_miss_and_accuses_no_accepted_submission() {
    let Some(workspace) = package("") else { return };
    submit(
        &workspace,
        "accepted/unlucky",
        "print('Sum', a + b + (a == b == 2))",
    );
    submit(
        &workspace,
        "wrong_answer/ones",
        "print('Sum', a + b - (b == 1 and a < 900))",
    );
    let (lines, report) = check(&workspace, 1);
    assert_eq!(
        lines[1..],
        [
            "accepted/unlucky.py none-found passes",
            "wrong_answer/ones.py wrong-answer unexpected"
        ]
    );
    let missed = &report["solutions"][2];
    assert_eq!(
        (text(&missed["input"]), &missed["missed_by_tests"]),
        ("1 1\n", &true.into())
    );
    assert_says(
        text(&report["notes"][0]),
        &[
            "accepted submissions disagree",
            "2 2",
            "unlucky.py",
            "Sum 5",
        ],
    );
}

#[test]
fn a_hunt_uses_the_output_validator_with_its_flags() {
    let Some(workspace) = package("validation: custom\nvalidator_flags: slack 1") else {
        return;
    };
    workspace.write(
        "sum/output_validators/near/check.py",
        "import os, sys\n_, given, answer, feedback, _, slack = sys.argv\nassert os.path.isdir(feedback) and feedback[-1] == '/'\n\
         error = int(sys.stdin.read().split()[1]) - int(open(answer).read().split()[1])\nsys.exit(42 if abs(error) <= int(slack) else 43)",
    );
    workspace.write("near.py", format!("{READ}print('Sum', a + b + 1)"));
    workspace.write(
        "far.py",
        format!("{READ}print('Sum', a + b + 2 * (b == 1))"),
    );
    let flags = format!("--problem sum {QUICK}");
    assert_eq!(workspace.hunt("near.py", &flags)["verdict"], "none-found");
    let report = workspace.hunt("far.py", &flags);
    assert_eq!(
        ["verdict", "input", "legality"].map(|it| text(&report[it])),
        ["wrong-answer", "1 1\n", "validator"]
    );
}

#[test]
fn the_default_validator_takes_its_flags() {
    let Some(workspace) = package("") else { return };
    let verdict = |flags: &str, body: &str| {
        workspace.write(
            "sum/data/testdata.yaml",
            format!("output_validator_flags: {flags}"),
        );
        workspace.write("my.py", format!("{READ}{body}"));
        let output = workspace
            .banrye()
            .args("test my.py --problem sum".split(' '))
            .output()
            .unwrap();
        output.status.code().unwrap()
    };
    assert_eq!(verdict("case_sensitive", "print('sum', a + b)"), 1);
    assert_eq!(
        verdict("space_change_sensitive", "print('sum', a + b, '')"),
        1
    );
    assert_eq!(
        verdict(
            "float_relative_tolerance 0.01",
            "print('Sum', (a + b) * 1.005)"
        ),
        0
    );
    assert_eq!(
        verdict(
            "float_absolute_tolerance 0.01",
            "print('Sum', (a + b) * 1.005)"
        ),
        1
    );
    assert_eq!(verdict("float_tolerance", "print('Sum', a + b)"), 2);
}

#[test]
fn without_a_validator_that_runs_it_is_judged_on_its_tests() {
    for (name, contents) in [("format.ctd", "INT(1, 1000)"), ("old.py", "print 'ok'")] {
        let Some(workspace) = package("") else { return };
        workspace.write(format!("sum/input_validators/{name}"), contents);
        workspace.write(
            "my.py",
            format!("{READ}print('Sum', a + b - (a == b == 1))"),
        );
        let report = workspace.hunt("my.py", &format!("--problem sum {QUICK}"));
        assert_eq!(
            (text(&report["verdict"]), &report["cases"]),
            ("none-found", &4.into())
        );
        assert!(
            warning_ids(&report).contains(&"unusable-validator"),
            "{report}"
        );
    }
}

#[test]
fn requirements_hold_on_every_test() {
    let Some(workspace) = package("problem_format_version: 2025-09\nconstants: {word: Sum}") else {
        return;
    };
    workspace.write(
        "sum/submissions/submissions.yaml",
        "run_time_error: {permitted: [AC, WA, RTE]}\nmixed/{early, late}.py:\n  sample: {permitted: [AC]}\n  secret/*/2: {required: [WA]}",
    );
    let (crashes_late, wrong_late) = (
        "assert a < 900\nprint('Sum', a | b)",
        "print('{{word}}', a + b + a // 900)",
    );
    submit(&workspace, "run_time_error/late", crashes_late);
    submit(&workspace, "wrong_answer/late", crashes_late);
    submit(&workspace, "mixed/early", "print(0)");
    submit(&workspace, "mixed/late", wrong_late);
    submit(
        &workspace,
        "other/tagged",
        "# @EXPECTED_RESULTS@: RUN-ERROR, TIMELIMIT\nprint(0)",
    );
    submit(&workspace, "Accepted/misfiled", "");
    workspace.write(
        "sum/submissions/accepted/old.py",
        "#!/usr/bin/env python2\nprint 1",
    );
    workspace.write(
        "sum/submissions/accepted/parts/__main__.py",
        "import word\nprint(word.WORD)",
    );
    workspace.write("sum/submissions/accepted/parts/word.py", "WORD = 0");
    workspace.write("sum/submissions/accepted/sum.hs", "");
    let (lines, report) = check(&workspace, 1);
    assert_eq!(
        lines,
        [
            "Accepted/misfiled.py error not-judged",
            "accepted/old.py error not-judged",
            "accepted/parts/__main__.py wrong-answer fails",
            "accepted/plain.py none-found passes",
            "accepted/sum.hs error not-judged",
            "mixed/early.py wrong-answer unexpected",
            "mixed/late.py wrong-answer fails-as-expected",
            "other/tagged.py wrong-answer unexpected",
            "run_time_error/late.py runtime-error fails-as-expected",
            "wrong_answer/late.py runtime-error unexpected",
        ]
    );
    assert_says(&report["solutions"][5]["unmet_requirement"], &["sample/1"]);
    assert_says(&report["solutions"][7]["unmet_requirement"], &["RTE/TLE"]);
}

#[test]
fn an_illegal_test_fails_the_check_and_is_still_run() {
    let Some(workspace) = package("") else { return };
    workspace.write("sum/data/secret/0.in", "5000 1\n");
    workspace.write("sum/data/secret/0.ans", "Sum 5001\n");
    let (lines, report) = check(&workspace, 1);
    assert_eq!(lines, ["accepted/plain.py none-found passes"]);
    assert_says(&report["notes"], &["illegal", "secret/0"]);
    submit(
        &workspace,
        "accepted/plain",
        "print('Sum', min(a + b, 2000))",
    );
    assert_eq!(
        check(&workspace, 1).0,
        ["accepted/plain.py wrong-answer fails"]
    );
}

#[test]
fn data_goes_to_programs_byte_for_byte() {
    let workspace = Workspace::new();
    workspace.write("sum/problem.yaml", "");
    workspace.write("sum/data/secret/1.in", "");
    workspace.write("sum/data/secret/1.ans", "0 é\u{a0}a");
    let program = |word| format!("import sys\nprint(len(sys.stdin.read()), '{word}')");
    workspace.write("sum/submissions/accepted/a.py", program("é\u{a0}A"));
    workspace.write("sum/submissions/wrong_answer/a.py", program("É\u{a0}a"));
    if common::installed("python3") {
        assert_eq!(check(&workspace, 0).0.len(), 2);
    }
}

#[test]
fn the_c_files_of_a_folder_are_built_together() {
    let Some(workspace) = package("").filter(|_| common::installed("gcc")) else {
        return;
    };
    let folder = workspace.path().join("sum/submissions/accepted/two");
    let main = "#include \"add.h\"\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"Sum %d\", add(a, b)); }";
    workspace.write(folder.join("start.c"), main);
    workspace.write(
        folder.join("add.c"),
        "int add(int a, int b) { return a + b; }",
    );
    workspace.write("sum/add.h", "#include <stdio.h>\nint add(int, int);");
    std::os::unix::fs::symlink("../../../add.h", folder.join("add.h")).unwrap();
    assert_eq!(
        check(&workspace, 0).0[1],
        "accepted/two/start.c none-found passes"
    );
}

#[test]
fn scoring_and_multi_pass_problems_are_refused() {
    for (config, cause) in [
        ("type: scoring", "scoring"),
        (
            "problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]",
            "multi-pass",
        ),
    ] {
        let Some(workspace) = package(config) else {
            return;
        };
        assert_says(
            refusal(&workspace, "sum/submissions/accepted/plain.py"),
            &[cause],
        );
    }
}

#[test]
fn a_validators_feedback_file_is_not_taken_for_its_input() {
    let Some(workspace) = package("validation: custom") else {
        return;
    };
    let validator = "import sys\nname = 'judgemessage.txt'\nopen(sys.argv[3] + name, 'w')\nsys.exit(42 if sys.stdin.read().split()[-1:] == open(sys.argv[2]).read().split()[-1:] else 43)";
    workspace.write("sum/output_validators/validate.py", validator);
    submit(&workspace, "accepted/terse", "print(a + b)");
    assert_eq!(check(&workspace, 0).0.len(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_writes_files_only_where_the_package_allows_it() {
    let tries = "try:\n    open('notes', 'w')\n    print('Sum', a + b)\nexcept OSError:\n    print('refused')";
    for (config, folder) in [
        ("allow_file_writing: true", "accepted"),
        ("", "wrong_answer"),
    ] {
        let Some(workspace) = package(config) else {
            return;
        };
        submit(&workspace, &format!("{folder}/writes"), tries);
        check(&workspace, 0);
    }
}

#[test]
fn an_accepted_submission_gives_answers_as_it_is_judged() {
    let Some(workspace) = package("") else { return };
    submit(
        &workspace,
        "accepted/local",
        "import os\nprint('Sum', a + b + ('ONLINE_JUDGE' in os.environ))",
    );
    let mut check = workspace.banrye();
    let passed = check
        .args(["check", "sum", "--cases", "20"])
        .assert()
        .success();
    let output = passed.get_output();
    let said = common::stdout(output) + &common::stderr(output);
    assert!(!said.contains("passed over"), "{said}");
}
