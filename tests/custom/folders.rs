//! Problem folders, whose programs are other people's.

use std::fs;

use crate::common::Workspace;
use crate::{QUICK, assert_says, refusal, sums};

fn folder(at: &str) -> Option<Workspace> {
    let workspace = sums()?;
    for (from, to) in [
        ("brute.py", "correct_a.py"),
        ("gen.py", "generator_small.py"),
    ] {
        workspace.write(
            format!("{at}/{to}"),
            fs::read(workspace.path().join(from)).unwrap(),
        );
    }
    Some(workspace)
}

fn hunt(workspace: &Workspace, file: &str) -> serde_json::Value {
    workspace.hunt(file, &format!("--problem ./p {QUICK}"))
}

/// Right but for inputs that start with 7.
const SLIPS_ON_SEVEN: &str = "a, b = map(int, input().split())\nprint(a + b + (a == 7))";

#[test]
fn a_number_finds_its_folder_in_the_collection_and_testlib_comes_from_there() {
    let Some(workspace) = folder("clone/testcase/boj/1000") else {
        return;
    };
    if !crate::common::installed("g++") {
        return;
    }
    workspace.write("banrye.toml", "collection = \"clone\"\n");
    workspace.write(
        "clone/third_party/testlib/testlib.h",
        "#include <stdio.h>\n#define LEAST 2\n",
    );
    let validator = "#include \"testlib.h\"\nint main() { int a, b; return scanf(\"%d %d\", &a, &b) != 2 || a < LEAST || b < 1; }";
    workspace.write("clone/testcase/boj/1000/validator.cpp", validator);
    workspace.write("wrong.py", "print(0)");
    let report = workspace.hunt("wrong.py", &format!("--problem 1000 {QUICK}"));
    assert_eq!(
        (&report["problem"], &report["input"]),
        (&"1000".into(), &"2 1\n".into())
    );
}

#[test]
fn nobody_is_accused_where_the_correct_programs_disagree() {
    let Some(workspace) = folder("p") else { return };
    workspace.write("p/correct_a.py", SLIPS_ON_SEVEN);
    assert_eq!(hunt(&workspace, "right.py")["verdict"], "wrong-answer");
    workspace.write("p/correct_b.py", "print(sum(map(int, input().split())))");
    let report = hunt(&workspace, "right.py");
    assert_eq!(report["verdict"], "none-found");
    assert_says(&report["warnings"], &["correct_b.py disagrees with"]);
}

#[test]
fn inputs_that_the_validator_rejects_are_skipped_unless_all_are() {
    let Some(workspace) = folder("p") else { return };
    workspace.write("slips.py", SLIPS_ON_SEVEN);
    workspace.write("p/testcase_seven.txt", "7 1\n");
    workspace.write("p/validator.py", "assert input()[0] != '7'");
    let report = hunt(&workspace, "slips.py");
    assert_eq!(report["verdict"], "none-found");
    assert_says(&report["warnings"], &["skipped"]);
    workspace.write("p/validator.py", "raise SystemExit('never')");
    assert_says(
        refusal(&workspace, "slips.py --problem ./p"),
        &["validator.py", "never"],
    );
}

#[test]
fn seeds_on_which_a_generator_crashes_are_skipped_unless_all_are() {
    let Some(workspace) = folder("p") else { return };
    workspace.write(
        "p/generator_small.py",
        "import sys\nprint(9 // (int(sys.argv[1]) % 4), sys.argv[1])",
    );
    let report = hunt(&workspace, "right.py");
    assert_eq!(
        (&report["verdict"], &report["cases"]),
        (&"none-found".into(), &60.into())
    );
    assert_says(&report["warnings"], &["ZeroDivisionError"]);
    workspace.write("p/generator_small.py", "raise SystemExit('never')");
    assert_says(
        refusal(&workspace, "right.py --problem ./p"),
        &["generator_small.py failed", "never"],
    );
}

#[test]
fn a_correct_program_has_to_give_the_official_outputs() {
    let Some(workspace) = folder("p") else { return };
    workspace.write("p/correct_a.py", SLIPS_ON_SEVEN);
    workspace.write("p/sample_1.in", "7 2 \r\n\r\n");
    workspace.write("p/sample_1.out", "9");
    assert_says(
        refusal(&workspace, "right.py --problem ./p"),
        &["correct_a.py disagrees with the official output"],
    );
    workspace.write("p/correct_b.py", "print(sum(map(int, input().split())))");
    let report = hunt(&workspace, "right.py");
    assert_eq!(report["verdict"], "none-found");
    assert_says(&report["warnings"], &["passed over"]);
}

#[test]
fn a_single_generator_reaches_what_the_random_one_does_not() {
    let Some(workspace) = folder("p") else { return };
    // A field with few different values would be kept to those.
    workspace.write(
        "p/generator_small.py",
        "import sys\nseed = int(sys.argv[1])\nprint(seed % 20 + 1, seed // 20 % 20 + 1)",
    );
    workspace.write("byte.py", "print(sum(map(int, input().split())) % 256)");
    assert_eq!(hunt(&workspace, "byte.py")["verdict"], "none-found");
    workspace.write("p/singlegen_large.py", "print(1000, 1000)");
    let report = hunt(&workspace, "byte.py");
    assert_eq!(report["verdict"], "wrong-answer");
    assert_eq!(
        (&report["input"], &report["legality"]),
        (&"1000 1000\n".into(), &"given".into())
    );
    let guessed = crate::text(&report["guessed_input"]).split_whitespace();
    assert_eq!(
        guessed
            .map(|word| word.parse::<u32>().unwrap())
            .sum::<u32>(),
        256
    );
}

#[test]
fn a_special_judge_without_a_checker_leaves_a_difference_undecided() {
    let Some(workspace) = folder("p") else { return };
    workspace.write("p/metadata.yaml", "isSpecialJudge: true\n");
    let report = hunt(&workspace, "wrong.py");
    assert_eq!(report["verdict"], "undecided");
    assert_eq!(report["doubts"][0]["id"], "several-answers");
}
