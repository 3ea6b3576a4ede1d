//! `--fix`: a tested edit of one line.

use serde_json::{Value, json};

use crate::common::{Workspace, installed, stdout};

const FLAGS: &str = "--brute brute.py --spec spec.txt --seed 1 --jobs 1 --cases 300 --fix";

/// The problem: how many of the numbers up to N divide K.
fn workspace(file: &str, source: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("spec.txt", "N K\n1 <= N, K <= 60");
    let brute = "n, k = map(int, input().split())\nprint(sum(k % d == 0 for d in range(1, n + 1)))";
    workspace.write("brute.py", brute);
    workspace.write(file, source);
    workspace
}

fn fix(file: &str, source: &str) -> Value {
    let report = workspace(file, source).hunt(file, &format!("{FLAGS} --fix-edits 150"));
    assert_eq!(report["verdict"], "wrong-answer");
    report["fix"].clone()
}

const PYTHON: &str = "n, k = map(int, input().split())\ncount, d = 0, 1\nwhile d < n:\n    \
                      count += k % d == 0\n    d += 1\nprint(count)\n";

/// Many edits of these loops never end, and some do not compile.
#[test]
fn each_language_gets_the_edit_that_a_person_would_make() {
    let body = "int count = 0, d = 1;\nwhile (d < n) {\nif (k % d == 0) count++;\nd++; }\n";
    let c = format!(
        "#include <stdio.h>\nint main() {{ int n, k; scanf(\"%d%d\", &n, &k); {body}printf(\"%d\", count); }}"
    );
    let java = format!(
        "public class Main {{ public static void main(String[] a) {{\n\
         java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(), k = in.nextInt(); \
         {body}System.out.println(count); }} }}"
    );
    for (tool, file, source) in [
        ("python3", "my.py", PYTHON),
        ("gcc", "my.c", &c),
        ("g++", "my.cpp", &c),
        ("javac", "Main.java", &java),
    ] {
        if installed("python3") && installed(tool) {
            let before = source.lines().nth(2).unwrap();
            let after = before.replace('<', "<=");
            assert_eq!(
                fix(file, source),
                json!({"line": 3, "before": before, "after": after, "cases": 300})
            );
        }
    }
}

#[test]
fn an_edit_that_mends_only_some_failures_is_no_fix() {
    if installed("python3") {
        let twice_wrong = PYTHON.replace("print(count)", "print(count + (n * k > 2000))");
        assert_eq!(fix("my.py", &twice_wrong), Value::Null);
    }
}

#[test]
fn the_report_shows_the_counterexample_first_and_leaves_the_file_alone() {
    if installed("python3") {
        let workspace = workspace("my.py", PYTHON);
        let hunt = |solution: &[&str]| {
            let flags = FLAGS.split(' ').chain(["--fix-edits", "20"]);
            let output = workspace
                .banrye()
                .arg("hunt")
                .args(solution)
                .args(flags)
                .output()
                .unwrap();
            assert_eq!(output.status.code(), Some(1));
            stdout(&output)
        };
        let report = hunt(&["my.py"]);
        let fix = "\nWith this change it passed 300 inputs, the counterexample included:\n  \
                   3 - while d < n:\n  3 + while d <= n:\nThat is a test, not a proof. Your file is unchanged.\n";
        assert!(
            report.starts_with("Wrong answer") && report.ends_with(fix),
            "{report}"
        );
        assert_eq!(
            std::fs::read_to_string(workspace.path().join("my.py")).unwrap(),
            PYTHON
        );
        assert!(
            hunt(&["--cmd", "echo 0"])
                .contains("edits only source files in Python, C, C++ and Java")
        );
    }
}

#[test]
fn a_program_with_a_local_debugging_mode_is_mended_as_the_judge_runs_it() {
    if installed("python3") {
        let debugging = "try:\n    input = open('input.txt').readline\n    print('debugging')\nexcept OSError:\n    pass\n";
        // The smallest input fails only with the debugging line.
        let source = PYTHON.replace("print(count)", "print(max(count, 1))");
        let fix = fix("my.py", &format!("{debugging}{source}"));
        assert_eq!(fix["after"], "while d <= n:");
    }
}

#[test]
fn an_edit_may_take_longer_than_a_run_that_failed_early() {
    if installed("python3") {
        let source = PYTHON.replace("d < n", "d <= n").replace(
            "print(count)",
            "assert count < 0\nfor _ in range(n * n * n * 8 * (n > 50)): pass\nprint(count)",
        );
        let report = workspace("my.py", &source).hunt("my.py", &format!("{FLAGS} --fix-edits 40"));
        assert_eq!(report["fix"]["line"], 6, "{report:#}");
    }
}

/// Edits of this reader break out of its endless loop, or drop an assignment to `b` or `in`.
#[test]
fn java_takes_a_build_whose_edits_upset_its_flow_analysis() {
    if installed("python3") && installed("javac") {
        let source = "public class Main { public static void main(String[] a) throws Exception {\n\
            int n = read(), k = read(), count = 0;\n\
            for (int d = 1; d <= n; d++) if (k % d == 0) count++;\n\
            System.out.println(count); }\n\
            static class In { final java.io.InputStream in; In() {\n in = System.in; } }\n\
            static int read() throws Exception { int value = 0, b;\n\
            while (true) {\n\
            if ((b = new In().in.read()) < '0') {\n return value; }\n\
            if (b > '9') {\n value = 0; }\n\
            value = (b - '0') + value * 9; } } }";
        let report = workspace("Main.java", source).hunt(
            "Main.java",
            &format!("{FLAGS} --fix-edits 900").replace("--jobs 1", "--jobs 3"),
        );
        assert_eq!(
            report["fix"]["after"],
            "value = (b - '0') + value * 10; } } }"
        );
    }
}
