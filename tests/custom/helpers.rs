//! A helper that goes wrong is reported as that, and the solution is not blamed.

use crate::common::{Workspace, installed, repository};
use crate::{OWN, assert_says, hunt_own as hunt, refusal, sums};

#[test]
fn a_right_solution_passes_and_a_wrong_one_is_shrunk() {
    let Some(workspace) = sums() else { return };
    let report = hunt(&workspace, "right.py", "");
    assert_eq!(
        (&report["verdict"], &report["cases"]),
        (&"none-found".into(), &60.into())
    );
    assert_eq!(report["warnings"], serde_json::json!([]));
    assert_eq!(hunt(&workspace, "wrong.py", "")["input"], "1 1\n");
}

#[test]
fn a_generator_that_crashes_is_named_with_its_seed_and_its_words() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "gen.py",
        "import sys\nif int(sys.argv[1]) % 5 == 0: raise KeyError('five')\nprint(sys.argv[1], 1)",
    );
    let said = refusal(&workspace, &format!("right.py {OWN}"));
    assert_says(&said, &["generator gen.py failed", "KeyError: 'five'"]);
    let seed: i32 = said
        .split("with seed ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(seed % 5, 0);
}

#[test]
fn a_brute_force_that_crashes_or_does_not_compile_is_named() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "brute.py",
        "a, b = map(int, input().split())\nprint(a + b + 0 // (a - 3))",
    );
    assert_says(
        refusal(&workspace, &format!("right.py {OWN}")),
        &[
            "brute force brute.py failed",
            "with seed",
            "\n  3 ",
            "ZeroDivisionError",
        ],
    );
    workspace.write("brute.py", "print(");
    assert_says(
        refusal(&workspace, &format!("right.py {OWN}")),
        &["brute force brute.py does not compile"],
    );
}

#[test]
fn a_missing_helper_is_named() {
    let Some(workspace) = sums() else { return };
    assert_says(
        refusal(&workspace, "right.py --brute brute.py"),
        &["no usable sample, test case or generator"],
    );
    assert_says(
        refusal(&workspace, "right.py --brute brute.py --gen lost.py"),
        &["lost.py"],
    );
}

#[test]
fn an_illegal_generated_input_is_the_generators_fault() {
    let Some(workspace) = sums() else { return };
    workspace.write("valid.py", "assert '9' not in input(), 'too large'");
    let said = refusal(&workspace, &format!("right.py {OWN} --validator valid.py"));
    assert_says(
        said,
        &[
            "validator valid.py",
            "generator gen.py with seed",
            "too large",
        ],
    );
}

#[test]
fn a_generator_that_ignores_its_seed_earns_a_warning() {
    let Some(workspace) = sums() else { return };
    workspace.write("gen.py", "print(1, 2)");
    assert_says(
        &hunt(&workspace, "right.py", "")["warnings"],
        &["the same input"],
    );
    workspace.write(
        "gen.py",
        "import os\nprint(int.from_bytes(os.urandom(7), 'big'), 2)",
    );
    assert_says(
        &hunt(&workspace, "right.py", "")["warnings"],
        &["different inputs for one seed"],
    );
}

#[test]
fn a_brute_force_that_differs_from_itself_accuses_nobody() {
    let Some(workspace) = sums() else { return };
    workspace.write("brute.py", "import os\nprint(os.urandom(8).hex())");
    assert_says(
        refusal(&workspace, &format!("right.py {OWN}")),
        &["brute.py disagrees with its own earlier run"],
    );
}

#[test]
fn a_checker_lets_another_right_answer_pass() {
    if !installed("python3") {
        return;
    }
    let (workspace, folder) = (Workspace::new(), repository("tests/problems/order"));
    for file in ["correct.py", "generator.py", "checker.py", "right.py"] {
        workspace.write(file, std::fs::read(folder.join(file)).unwrap());
    }
    let flags = "--brute correct.py --gen generator.py --seed 1 --jobs 1 --cases 20";
    assert_eq!(
        workspace.hunt("right.py", &format!("{flags} --checker checker.py"))["verdict"],
        "none-found"
    );
    assert_eq!(workspace.hunt("right.py", flags)["verdict"], "wrong-answer");
}

#[test]
fn a_checker_that_fails_accuses_nobody() {
    let Some(workspace) = sums() else { return };
    for (checker, words) in [
        (
            "raise KeyError('oops')",
            "checker check.py failed (exit status 1)",
        ),
        (
            "import sys\nsys.exit(3)",
            "checker check.py failed (exit status 3)",
        ),
        (
            "import sys\nsys.exit(1)",
            "rejects the answer of the brute force",
        ),
    ] {
        workspace.write("check.py", checker);
        assert_says(
            refusal(&workspace, &format!("wrong.py {OWN} --checker check.py")),
            &[words],
        );
    }
}

#[test]
fn long_decimals_need_not_match_to_the_last_place() {
    let Some(workspace) = sums() else { return };
    workspace.write(
        "brute.py",
        "a, b = map(int, input().split())\nprint(f'{a / b:.12f}')",
    );
    workspace.write("right.py", "a, b = map(int, input().split())\nprint(a / b)");
    workspace.write(
        "wrong.py",
        "a, b = map(int, input().split())\nprint(f'{a / b:.3f}')",
    );
    assert_eq!(hunt(&workspace, "right.py", "")["verdict"], "none-found");
    assert_eq!(hunt(&workspace, "wrong.py", "")["verdict"], "wrong-answer");
}

#[test]
fn an_input_of_the_users_shrinks_without_a_generator() {
    let Some(workspace) = sums() else { return };
    workspace.write("brute.py", "input()\nprint(max(map(int, input().split())))");
    workspace.write("wrong.py", "input()\nprint(max(input().split()))");
    workspace.write("long.txt", "12\n31 9 45 27 100 64 18 72 53 86 40 29\n");
    let arguments = "shrink wrong.py --brute brute.py --input long.txt --format json";
    let report = crate::common::json(
        &workspace
            .banrye()
            .args(arguments.split(' '))
            .output()
            .unwrap(),
    );
    assert_eq!(report["input"], "2\n9 10\n");
}
