//! How outputs are compared, and which limits apply.

use crate::{QUICK, assert_says, hunt_own, sums, warning_ids};

const READ: &str = "import sys\na, b = map(int, input().split())\n";

/// The report on a solution, where both programs go on from `a` and `b`.
fn compare(brute: &str, solution: &str, flags: &str) -> Option<serde_json::Value> {
    let workspace = sums()?;
    workspace.write("brute.py", format!("{READ}{brute}"));
    workspace.write("my.py", format!("{READ}{solution}"));
    Some(hunt_own(&workspace, "my.py", flags))
}

#[test]
fn a_tolerance_holds_for_the_whole_problem_or_not_at_all() {
    let Some(report) = compare("print(a ** 0.5)", "print('%.10f' % (a ** 0.5 - 9e-10))", "") else {
        return;
    };
    assert_eq!(
        (&report["verdict"], &report["doubts"][0]["id"]),
        (&"undecided".into(), &"tolerance".into())
    );
    let report = compare(
        "print(f'{10**17 + a}.0')",
        "print('%.1f' % (10**17 + a))",
        "",
    )
    .unwrap();
    assert_eq!(report["verdict"], "wrong-answer");
}

#[test]
fn flags_set_the_tolerance_and_the_letter_case() {
    let (brute, solution) = ("print('Yes', a / b)", "print('YES', round(a / b, 2))");
    for (flags, verdict) in [
        ("--tolerance 0.01 --ignore-case", "none-found"),
        ("--tolerance 0.01", "wrong-answer"),
        ("--tolerance 1e-4 --ignore-case", "wrong-answer"),
    ] {
        let Some(report) = compare(brute, solution, flags) else {
            return;
        };
        assert_eq!(report["verdict"], verdict, "{flags}");
    }
}

#[test]
fn bytes_are_compared_and_not_their_decoding() {
    let print = |first: u8| format!("sys.stdout.buffer.write(bytes([{first} + a, 10]))");
    let Some(report) = compare(&print(128), &print(129), "") else {
        return;
    };
    assert_eq!(
        (&report["expected"], &report["actual"]),
        (&"\\x81\n".into(), &"\\x82\n".into())
    );
}

#[test]
fn an_invisible_character_is_named() {
    let Some(report) = compare("print(a, b)", "print(f'{a}\\u00a0{b}')", "") else {
        return;
    };
    assert_eq!(report["diagnosis"]["id"], "invisible-character");
    assert_says(&report["diagnosis"]["text"], &["U+00A0"]);
}

#[test]
fn indentation_is_wrong_on_baekjoon_and_a_warning_elsewhere() {
    let Some(report) = compare("print(' ' * a + '*')", "print('*')", "") else {
        return;
    };
    assert_eq!(
        (&report["verdict"], warning_ids(&report)),
        (&"none-found".into(), vec!["whitespace-differs"])
    );
    let workspace = sums().unwrap();
    workspace.write("testcase/boj/7/correct_a.py", "print(' *')");
    workspace.write("testcase/boj/7/sample_1.in", "1\n");
    workspace.write("my.py", "print('* ')");
    let report = workspace.hunt("my.py", &format!("--problem testcase/boj/7 {QUICK}"));
    assert_eq!(
        (&report["verdict"], &report["diagnosis"]["id"]),
        (&"wrong-answer".into(), &"whitespace".into())
    );
}

#[test]
fn a_stated_limit_has_no_bonus_and_a_default_one_names_its_flag() {
    let hog = |megabytes: u32| format!("kept = b'x' * ({megabytes} << 20)\nprint(a + b)");
    let Some(report) = compare("print(a + b)", &hog(80), "--memory-limit 64") else {
        return;
    };
    assert_eq!(report["verdict"], "memory-limit");
    assert!(
        !report["detail"].to_string().contains("default"),
        "{report:#}"
    );
    let report = compare("print(a + b)", &hog(2200), "").unwrap();
    assert_says(&report["detail"], &["default", "--memory-limit"]);
}
