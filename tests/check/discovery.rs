//! Which files are judged, and the exit status.

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::json;

use crate::common::{self, repository};
use crate::tree::{RIGHT, Tree, but, wrong_from};

#[test]
fn solutions_are_found_and_the_rest_is_counted() {
    let Some(tree) = Tree::new() else { return };
    let decomposed = "kim/\u{1107}\u{116e}\u{11af}.c";
    for name in [
        "4179.c",
        "백준/Gold/4179.\u{2005}불！/불！.c",
        decomposed,
        "lee/my.c",
        "build/keep-4179.c",
    ] {
        tree.write(name, RIGHT);
    }
    for name in [
        "1697.c",
        "SWEA/4179.c",
        "util.c",
        "4179/gen.c",
        "4179/README.md",
        "build/4179.c",
        "drafts/4179.c",
    ] {
        tree.write(name, "#error must not be built");
    }
    tree.write(".gitignore", "build/*\n!keep-*");
    tree.write("banrye.toml", "exclude = ['drafts']");

    let report = tree.check(". 4179.c ./kim");
    let found = [
        "4179.c",
        "build/keep-4179.c",
        decomposed,
        "lee/my.c",
        "백준/Gold/4179.\u{2005}불！/불！.c",
    ];
    assert_eq!(
        report.each("problem"),
        found.map(|file| format!("{file}: fire"))
    );
    assert_eq!(
        report.json()["skipped"],
        json!({"other-problem": 2, "unrecognized": 1, "not-source": 2, "helper": 1, "ignored": 3})
    );
    assert_eq!(report.status, 0, "{report:?}");
    assert_eq!(
        tree.run("check lee 4179.c --list").stdout,
        "fire               4179.c\nfire, multi-fire?  lee/my.c\n"
    );
    assert_eq!(
        tree.check("build").each("problem"),
        ["build/keep-4179.c: fire"],
        "rules from above apply"
    );
}

#[test]
fn a_wrong_solution_without_a_name_is_recognized_and_a_stranger_is_not() {
    let Some(tree) = Tree::new() else { return };
    tree.write("a.c", but("answer = 99;"));
    tree.write(
        "b.c",
        "int main(void) { return __builtin_putchar('$') == '*'; }",
    );
    let report = tree.check(".");
    assert_eq!(report.each("verdict"), ["a.c: wrong-answer"]);
    assert_eq!(report.each("problem"), ["a.c: fire"]);
    assert!(
        report.stderr.contains("b.c: it is not certain"),
        "{report:?}"
    );

    let named = tree.check("b.c");
    assert_eq!(
        (named.status, named.each("verdict")),
        (2, vec!["b.c: error".to_owned()])
    );
    assert_eq!(
        tree.check("b.c --problem 4179").each("verdict"),
        ["b.c: wrong-answer"]
    );
    tree.write("banrye.toml", "[problems]\n'b.c' = 'fire'\n'a.c' = 'frie'");
    assert_eq!(
        tree.check(".").each("verdict"),
        ["a.c: error", "b.c: wrong-answer"]
    );
}

#[test]
fn a_file_that_cannot_be_judged_stops_nothing() {
    let Some(tree) = Tree::new() else { return };
    let outside = tempfile::tempdir().unwrap();
    std::fs::write(outside.path().join("private"), "private words").unwrap();
    tree.write(".env", "private words");
    tree.write("4179/right.c", RIGHT);
    tree.write("4179/huge.c", "#".repeat(2 << 20));
    let folder = tree.path().join("4179");
    symlink(outside.path().join("private"), folder.join("out.c")).unwrap();
    symlink("../.env", folder.join("hidden.c")).unwrap();
    symlink("nowhere", folder.join("dangling.c")).unwrap();
    symlink("right.c", folder.join("link.c")).unwrap();
    symlink(".", folder.join("loop")).unwrap();
    assert!(
        Command::new("mkfifo")
            .args([folder.join("pipe.c"), folder.join(".gitignore")])
            .status()
            .unwrap()
            .success()
    );

    let report = tree.check(". missing.c 4179/out.c");
    assert_eq!(
        report.each("verdict"),
        [
            "4179/dangling.c: error",
            "4179/hidden.c: error",
            "4179/huge.c: error",
            "4179/link.c: none-found",
            "4179/out.c: error",
            "4179/pipe.c: error",
            "4179/right.c: none-found",
            "missing.c: error",
        ]
    );
    assert_eq!(report.status, 2);
    assert_eq!(
        report.solution("4179/huge.c")["warnings"],
        json!(["4179/huge.c is larger than 1 MB, the limit for such a file"])
    );
    assert!(!report.stdout.contains("private words"));

    tree.write("4179/wrong.c", wrong_from(1));
    assert_eq!(
        tree.check(".").status,
        1,
        "a failure outranks a file that was not judged"
    );
}

#[test]
fn a_compile_error_fails_and_a_missing_compiler_does_not_judge() {
    let Some(tree) = Tree::new() else {
        return;
    };
    for name in ["kim-4179.c", "lee-4179.c"] {
        tree.write(name, "int main( {");
    }
    let report = tree.check(". --jobs 1");
    assert_eq!(report.status, 1);
    let solution = report.solution("lee-4179.c");
    assert_eq!(solution["verdict"], "compile-error");
    assert!(
        solution["detail"].as_str().unwrap().contains("lee-4179.c"),
        "the twin's words were reused: {solution}"
    );

    let output = tree
        .command("check . --format json")
        .env("BANRYE_CC", "missing-compiler")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(common::json(&output)["solutions"][0]["verdict"], "error");
}

#[test]
fn finding_nothing_to_check_is_an_error() {
    let Some(tree) = Tree::new() else { return };
    tree.write("1697.c", "");
    let report = tree.check(".");
    report.assert_refused("no solution");
    assert_eq!(report.json()["solutions"], json!([]));
}

#[test]
fn a_problem_of_the_users_own_applies_to_every_file() {
    let Some(tree) = Tree::new() else { return };
    let printing = |value: &str| {
        let start = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { int n; scanf(\"%d\", &n);";
        format!("{start} printf(\"%d\\n\", {value}); }}")
    };
    tree.write("slow.c", printing("(n * n + n) / 2"));
    tree.write("make.c", printing("atoi(words[1]) % 20 + 1"));
    tree.write("right.c", printing("n * (n + 1) / 2"));
    tree.write("wrong.c", printing("n / 2 * (n + 1)"));
    let report = tree.run("check . --brute slow.c --gen make.c --cases 40 --format json");
    assert_eq!(
        report.each("verdict"),
        ["right.c: none-found", "wrong.c: wrong-answer"]
    );
}

#[test]
fn the_collection_supplies_other_problems_by_number() {
    let Some(tree) = Tree::new() else { return };
    let printing =
        |text: &str| format!("#include <stdio.h>\nint main(void) {{ puts(\"{text}\"); }}");
    tree.write("banrye.toml", "collection = '.clone'");
    tree.write(".clone/testcase/boj/1000/correct_1.c", printing("3"));
    tree.write(".clone/testcase/boj/1000/metadata.yaml", "title: A+B");
    tree.write(".clone/testcase/boj/1000/sample_1.in", "1 2\n");
    tree.write(".clone/testcase/boj/1000/sample_1.out", "3\n");
    for (name, answer) in [
        ("kim/1000.c", "3"),
        ("lee/1000.c", "4"),
        ("lee/1000_A+B.c", "4"),
        ("1000_단어 수학.c", "4"),
        ("swea/1000.c", "4"),
        ("1001.c", "4"),
    ] {
        tree.write(name, printing(answer));
    }
    let report = tree.check(".");
    // Only a title makes it certain that a file which fails everything is meant for this problem.
    assert_eq!(
        report.each("verdict"),
        [
            "1000_단어 수학.c: error",
            "kim/1000.c: none-found",
            "lee/1000.c: error",
            "lee/1000_A+B.c: wrong-answer"
        ]
    );
    let reason = report.solution("1000_단어 수학.c")["warnings"].to_string();
    assert!(reason.contains("1000 (A+B)"), "{reason}");
    assert_eq!(report.json()["skipped"]["other-problem"], 2);
}

#[test]
fn the_settings_in_the_examples_are_read() {
    let Some(tree) = Tree::new() else { return };
    tree.write(
        "banrye.toml",
        std::fs::read(repository("examples/ci/banrye.toml")).unwrap(),
    );
    tree.write("solutions/4179.c", RIGHT);
    tree.write("elsewhere/4179.c", wrong_from(1));
    assert_eq!(
        tree.check("").each("verdict"),
        ["solutions/4179.c: none-found"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_run_in_a_partial_sandbox_unless_a_flag_says_so() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    let check = |flags: &[&str]| {
        let mut command = tree.process();
        command
            .args(["check", "--cases", "5", "--max-size", "3"])
            .args(flags);
        command
            .env("BANRYE_SANDBOX_WITHOUT", "landlock")
            .output()
            .unwrap()
    };
    let refused = check(&[]);
    assert_eq!(
        (refused.status.code(), common::stdout(&refused)),
        (Some(2), String::new())
    );
    assert!(
        common::stderr(&refused).contains("--allow-partial-sandbox")
            && !tree.home().join("results").exists()
    );
    let allowed = check(&["--allow-partial-sandbox"]);
    assert!(
        allowed.status.success() && common::stderr(&allowed).contains("warning"),
        "{allowed:?}"
    );
    assert!(check(&["--no-sandbox"]).status.success());
}
