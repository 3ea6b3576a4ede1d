//! The causes that are named on any problem.

use serde_json::Value;

use crate::common::{Workspace, installed};
use crate::{assert_says, warning_ids};

const LIST: &str = "N\nA_1 ... A_N\n1 <= N <= 30\n1 <= A_i <= 10^9";
const READ_LIST: &str = "input()\na = list(map(int, input().split()))\n";

fn hunt(spec: &str, brute: &str, (file, source): (&str, &str), flags: &str) -> Value {
    let workspace = Workspace::new();
    workspace.write("spec.txt", spec);
    workspace.write("brute.py", brute);
    workspace.write(file, source);
    let flags = format!("--brute brute.py --spec spec.txt --seed 1 --jobs 1 {flags}");
    workspace.hunt(file, &flags)
}

#[test]
fn mistakes_on_a_list_get_their_own_names_and_others_none() {
    if !installed("python3") {
        return;
    }
    let cases = [
        (
            "sum(a)",
            "(sum(a) + 2**31) % 2**32 - 2**31",
            "integer-overflow",
        ),
        (
            "sum(a)",
            "sum(sum(a) & 1 << bit for bit in range(32))",
            "none",
        ),
        ("min(a)", "min(a + [99999])", "small-infinity"),
        ("sum(a)", "7", "constant-output"),
        ("sum(a) % 998244353", "sum(a)", "missing-modulus"),
        ("sum(a)", "sum(a[:29])", "at-bound"),
        ("a[-1]", "a[max(1, len(a) - 1)]", "index-out-of-range"),
        ("'%.9f' % (a[0] / 7)", "'%.4f' % (a[0] / 7)", "precision"),
        ("sum(a)", "sum(set(a))", "none"),
    ];
    for (right, wrong, id) in cases {
        let [right, wrong] = [right, wrong].map(|it| format!("{READ_LIST}print({it})"));
        let report = hunt(LIST, &right, ("my.py", &wrong), "--cases 400");
        assert_ne!(report["verdict"], "none-found", "{wrong}");
        let named = report["diagnosis"]["id"].as_str();
        let cause = named.filter(|id| !id.starts_with("observed-"));
        assert_eq!(cause.unwrap_or("none"), id, "{report}");
    }
}

#[test]
fn state_from_an_earlier_case_is_told_from_a_mistake_within_one() {
    if !installed("python3") {
        return;
    }
    let spec = "T\nA_1\n...\nA_T\n1 <= T <= 9\n1 <= A_i <= 9";
    let program =
        |step: &str| format!("m = 0\nfor _ in range(int(input())):\n  m = {step}\n  print(m)");
    let id = |step| {
        let (right, wrong) = (program("int(input())"), program(step));
        hunt(spec, &right, ("my.py", &wrong), "--cases 200")["diagnosis"]["id"].clone()
    };
    assert_eq!(id("max(m, int(input()))"), "leftover-state");
    assert_ne!(id("min(5, int(input()))"), "leftover-state");

    // These lines are no test cases, although the different ones are each answered alone.
    let right = "print(*sorted({input() for _ in range(int(input()))}), sep='\\n')";
    let wrong = "a = sorted({input() for _ in range(int(input()))})\nfor x in a: print(a[0])";
    let report = hunt(spec, right, ("my.py", wrong), "--cases 200");
    assert_eq!(report["verdict"], "wrong-answer");
    assert_ne!(report["diagnosis"]["id"], "leftover-state");
}

#[test]
fn overflow_is_named_with_its_line_and_is_a_warning_where_the_output_is_right() {
    if !installed("python3") || !installed("gcc") {
        return;
    }
    let program = |printed: &str| {
        format!(
            "#include <stdio.h>\nint main() {{\nint n, x; volatile int s = 0; scanf(\"%d\", &n);\n\
             for (int i = 0; i < n; i++) scanf(\"%d\", &x), s += x;\nprintf(\"%d\", {printed});\n}}"
        )
    };
    let sum = format!("{READ_LIST}print(sum(a))");
    let wrong = hunt(LIST, &sum, ("my.c", &program("s")), "--cases 400");
    assert_says(&wrong["diagnosis"]["text"], &["Integer overflow", "my.c:4"]);
    let count = "print(input())";
    let right = hunt(LIST, count, ("my.c", &program("n")), "--cases 5000");
    assert_eq!(right["verdict"], "none-found");
    assert_eq!(warning_ids(&right), ["undefined-behaviour"]);
}

#[test]
fn a_local_that_is_read_before_it_is_set_is_named_even_where_it_happens_to_be_zero() {
    if !installed("python3") || !installed("gcc") {
        return;
    }
    // The far end of so large an array lies in memory that nothing has used.
    let source = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n\
                  volatile int seen[99999];\nprintf(\"%d\", ++seen[n]); }";
    let report = hunt(
        "N\n1 <= N <= 9",
        "print(1)",
        ("my.c", source),
        "--cases 5000",
    );
    assert_eq!(warning_ids(&report), ["undefined-behaviour"]);
    assert_says(
        &report["warnings"][0],
        &["`seen` is read before it is set", "my.c:3"],
    );
}

#[test]
fn a_test_that_passes_only_by_the_judges_zeroed_locals_gets_a_warning() {
    if !installed("gcc") {
        return;
    }
    let workspace = crate::common::Workspace::new();
    workspace.write("my.c", "#include <stdio.h>\nint main(void) {\nvolatile int seen[99999];\nprintf(\"%d\", ++seen[1]); }");
    workspace.write("test/1.in", "1\n");
    workspace.write("test/1.out", "1\n");
    let mut test = workspace.banrye();
    let passed = test
        .args(["test", "my.c", "--judge", "atcoder"])
        .assert()
        .success();
    assert_says(
        crate::common::stderr(passed.get_output()),
        &["at zero", "`seen`", "my.c:3"],
    );
}

#[test]
fn an_overflow_that_makes_a_loop_endless_is_named_without_a_right_program() {
    if installed("gcc") {
        let workspace = Workspace::new();
        workspace.write("spec.txt", "N\nN = 4294967295");
        let endless = "#include <stdio.h>\nint main(void) { unsigned n; scanf(\"%u\", &n);\n\
                       for (volatile unsigned i = n - 5; i <= n; i++); }";
        workspace.write("my.c", endless);
        let report = workspace.hunt("my.c", "--spec spec.txt --time-limit 0.1 --cases 1");
        assert_eq!(report["diagnosis"]["id"], "integer-overflow", "{report}");
    }
}

#[test]
fn the_hash_seed_is_mentioned_only_where_it_changes_the_output() {
    if installed("python3") {
        let is_mentioned = |printed: &str| {
            let wrong = format!("print({printed}(set('abcdefgh')))");
            let report = hunt("N\nN = 1", "print(0)", ("my.py", &wrong), "--cases 1");
            report["detail"]
                .as_str()
                .is_some_and(|it| it.contains("PYTHONHASHSEED"))
        };
        assert!(is_mentioned("list") && !is_mentioned("sorted"));
    }
}

#[test]
fn strict_time_convicts_at_the_limit() {
    if !installed("python3") {
        return;
    }
    let slow = "import time\nwhile time.process_time() < 0.6: pass\nprint(input())";
    let verdict = |flag: &str| {
        let flags = format!("--cases 1 --fresh-process --time-limit 0.4 {flag}");
        hunt("N\nN = 1", "print(input())", ("my.py", slow), &flags)["verdict"].clone()
    };
    assert_eq!(verdict(""), "undecided");
    assert_eq!(verdict("--strict-time"), "time-limit");
}

#[test]
fn a_change_to_the_source_that_mends_the_failures_names_their_cause() {
    if !installed("python3") || !installed("gcc") {
        return;
    }
    let program = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    for (right, body, id) in [
        (
            "n % 7",
            r#"int n; scanf("%d", &n); printf("%d\n", n % 7);"#,
            "integer-overflow",
        ),
        (
            "n % 10**6 % 7",
            r#"long n, inf = 50000; scanf("%ld", &n); n %= 1000000; printf("%ld\n", (n < inf ? n : inf) % 7);"#,
            "small-infinity",
        ),
        (
            "n % 7",
            r#"long n; int m = 7; scanf("%ld", &n); printf("%ld\n", n % 1000000 % m);"#,
            "none",
        ),
    ] {
        let right = format!("n = int(input())\nprint({right})");
        let report = hunt(
            "N\n1 <= N <= 10^12",
            &right,
            ("my.c", &program(body)),
            "--cases 200",
        );
        assert_eq!(report["verdict"], "wrong-answer", "{body}");
        let cause = report["diagnosis"]["id"]
            .as_str()
            .filter(|id| !id.starts_with("observed-"));
        assert_eq!(cause.unwrap_or("none"), id, "{report}");
    }
}
