//! Problems with no right program, or with one that is in doubt.

use serde_json::Value;

use crate::common::{Workspace, installed, json};
use crate::{QUICK, assert_says, sums, warning_ids};

const READ: &str = "a, b = map(int, input().split())\n";

#[test]
fn crashes_and_unstable_output_are_found_and_answers_are_said_to_be_unchecked() {
    let Some(workspace) = sums() else { return };
    let hunt = |source: &str| {
        workspace.write("my.py", format!("{READ}{source}"));
        workspace.hunt("my.py", &format!("--gen gen.py {QUICK}"))
    };
    let unchecked = hunt("print(0)");
    assert_eq!(unchecked["verdict"], "undecided");
    assert_eq!(unchecked["doubts"][0]["id"], "nothing-compared");
    let unstable = hunt("import os\nprint(os.urandom(8).hex())");
    assert!(warning_ids(&unstable).contains(&"unstable-output"));
    let crash = hunt("print(1 // (a - b))");
    assert_eq!(crash["verdict"], "runtime-error");
    assert_eq!(crash["expected"], Value::Null);
}

#[test]
fn a_checker_that_needs_no_answer_judges_alone() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "checker.py",
        "import sys\ngiven, output = (open(it).read().split() for it in sys.argv[1:3])\n\
         sys.exit(output != [str(sum(map(int, given)))])",
    );
    let flags = format!("--gen gen.py --checker checker.py {QUICK}");
    assert_eq!(warning_ids(&workspace.hunt("right.py", &flags)), [""; 0]);
    assert_eq!(
        workspace.hunt("wrong.py", &flags)["verdict"],
        "wrong-answer"
    );
}

/// The reports on solutions that print these.
fn check(workspace: &Workspace, answers: &[&str]) -> Vec<Value> {
    workspace.write("p/spec.txt", "A B\n1 <= A, B <= 9");
    workspace.write("p/sample_1.in", "1 2\n");
    workspace.write("p/sample_1.out", "3\n");
    for (number, answer) in answers.iter().enumerate() {
        workspace.write(format!("s/{number}.py"), format!("{READ}print({answer})"));
    }
    let arguments = "check s --problem p --cases 80 --format json --allow-partial-sandbox";
    let output = workspace
        .banrye()
        .args(arguments.split(' '))
        .output()
        .unwrap();
    json(&output)["solutions"].as_array().unwrap().clone()
}

fn verdicts(solutions: &[Value]) -> Vec<&str> {
    let verdicts = solutions.iter().map(|it| crate::text(&it["verdict"]));
    verdicts.collect()
}

#[test]
fn a_vote_makes_a_suspect_of_the_minority_and_of_both_sides_of_a_tie() {
    let Some(workspace) = sums() else { return };
    let solutions = check(&workspace, &["a + b", "b + a", "a | b"]);
    assert_eq!(
        verdicts(&solutions),
        ["none-found", "none-found", "undecided"]
    );
    assert_eq!(solutions[2]["suspected"], "wrong-answer");
    assert_eq!(solutions[2]["oracle"], "majority");
    assert_eq!(solutions[2]["input"], "1 1\n");
    assert_says(&solutions[2]["oracle_files"], &["s/0.py", "s/1.py"]);

    let solutions = check(&workspace, &["a + b", "b + a", "a | b", "b | a"]);
    assert_eq!(verdicts(&solutions), ["undecided"; 4]);
    assert_says(
        &solutions[0]["doubts"],
        &["vote", "s/0.py, s/1.py printed", "s/2.py, s/3.py printed"],
    );
}

#[test]
fn two_solutions_that_outvote_the_only_right_program_are_undecided_but_two_copies_fail() {
    let Some(workspace) = sums() else { return };
    workspace.write("p/correct.py", format!("{READ}print(a | b)"));
    let solutions = check(&workspace, &["a + b", "b + a"]);
    assert_eq!(verdicts(&solutions), ["undecided"; 2]);
    assert_says(&solutions[0]["doubts"], &["vote", "p/correct.py printed"]);
    let solutions = check(&workspace, &["a + b", "a+b"]);
    assert_eq!(verdicts(&solutions), ["wrong-answer"; 2]);
}

#[test]
fn a_collections_lone_right_program_is_not_believed_where_it_overflows() {
    if !installed("python3") || !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let folder = "clone/testcase/boj/1000";
    workspace.write("clone/third_party/testlib/testlib.h", "");
    workspace.write(
        format!("{folder}/correct.c"),
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }",
    );
    workspace.write(format!("{folder}/testcase_1.txt"), "50000\n");
    workspace.write("my.py", "print(int(input()) ** 2)");
    let report = workspace.hunt("my.py", &format!("--problem {folder} {QUICK}"));
    assert_eq!(report["verdict"], "none-found");
    assert_says(&report["warnings"], &["correct.c:2", "in doubt"]);
}
