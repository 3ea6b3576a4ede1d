//! Running a program as its judge would.

use std::collections::HashSet;

use super::*;
use crate::executor::{Bounds, Request};
use crate::run::testing::{build, builder, program_for};
use crate::run::{BuildOptions, OnlineJudge};

const JAVA: &str = r#"class Main { public static void main(String[] a) {
    System.out.print(System.getProperty("ONLINE_JUDGE") + " " + System.getProperty("BOJ")); } }"#;

#[test]
fn only_baekjoon_defines_boj() {
    let c = "#include <stdio.h>\n#ifndef BOJ\n#define BOJ 0\n#endif\nint main() { printf(\"%d %d\", ONLINE_JUDGE, BOJ); }";
    for (name, source, elsewhere) in [("a.c", c, "1 0"), ("Main.java", JAVA, "true null")] {
        if can_build(name) {
            let printed = |judge| run(&program_for(judge, name, source), "", BOUNDS);
            assert_prints(&printed(OnlineJudge::Baekjoon), "1 1");
            assert_prints(&printed(OnlineJudge::Unknown), elsewhere);
        }
    }
}

#[test]
fn c_is_built_as_each_judge_builds_it() {
    let source = r#"#include <stdio.h>
#ifdef ATCODER
__attribute__((noinline)) int use_stack(int fill) { int a[64], *volatile p = a; if (fill) p[9] = fill; return p[9]; }
#define EXTRA (use_stack(7), use_stack(0) + 1)
#elif defined(ONLINE_JUDGE)
#define EXTRA 2
#else
#define EXTRA 3
#endif
int main() { long long n; scanf("%I64d", &n); long m = n; printf("%I64d %ld %d", n, m, EXTRA); }"#;
    if !installed(Language::C) {
        return;
    }
    for (judge, printed, warning) in [
        (
            OnlineJudge::Atcoder,
            "4294967301 4294967301 1",
            "WindowsFormat { line: 10 }",
        ),
        (
            OnlineJudge::Codeforces,
            "4294967301 5 2",
            "NarrowLong { line: 10 }",
        ),
        (
            OnlineJudge::Icpc,
            "4294967301 4294967301 3",
            "WindowsFormat { line: 10 }",
        ),
    ] {
        let program = program_for(judge, "a.c", source);
        assert_prints(&run(&program, "4294967301", BOUNDS), printed);
        assert_eq!(warnings_of(&program), [warning]);
    }
}

#[test]
fn a_standard_header_that_is_too_new_is_no_verdict() {
    if installed(Language::Cpp) {
        let source = "#include <flat_map>\nint main() {}";
        let built = build(&builder(), "a.cpp", source, &BuildOptions::default());
        if !matches!(built, Ok(crate::run::Build::Ready(_))) {
            assert!(unavailable(built).contains("needs GCC 15 or later"));
        }
    }
}

#[test]
fn only_baekjoon_limits_the_digits_of_python() {
    if installed(Language::Python) {
        let source = "import os\nprint(os.getenv('PYTHONINTMAXSTRDIGITS'), os.getenv('ATCODER'))";
        let printed = |judge| run(&program_for(judge, "a.py", source), "", BOUNDS);
        assert_prints(&printed(OnlineJudge::Atcoder), "0 1");
        assert_prints(&printed(OnlineJudge::Unknown), "0 None");
        assert_prints(&printed(OnlineJudge::Baekjoon), "None None");
    }
}

#[test]
fn a_judge_with_named_files_gives_no_warning_about_them() {
    if installed(Language::Python) {
        let source =
            "def read(name):\n    return open(name + '.in', 'r').read()\nprint(read('pots'))";
        let warnings = |judge| warnings_of(&program_for(judge, "a.py", source));
        assert_eq!(
            warnings(OnlineJudge::Unknown),
            [r#"ReadsFile { path: "pots.in", line: 2 }"#]
        );
        assert!(warnings(OnlineJudge::Usaco).is_empty());
    }
}

#[test]
fn baekjoon_compiles_for_java_11() {
    if installed(Language::Java) {
        let record = format!("record Cell(int row) {{ }}\n{JAVA}");
        let warnings = |judge, source: &str| warnings_of(&program_for(judge, "Main.java", source));
        assert_eq!(
            warnings(OnlineJudge::Baekjoon, &record),
            ["NewerJava { judge_version: 11 }"]
        );
        assert!(warnings(OnlineJudge::Baekjoon, JAVA).is_empty());
        assert!(warnings(OnlineJudge::Unknown, &record).is_empty());
    }
}

#[test]
fn no_memory_limit_is_below_what_the_runtime_needs() {
    // A child's peak starts at its supervisor's size, and here that is the whole test binary.
    // How much of that is resident varies by megabytes.
    let inherited = run(&builder().command("true").unwrap(), "", BOUNDS).peak_memory_bytes;
    for (name, source) in [
        ("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }"),
        ("a.py", "print(1)"),
        ("a.pypy", "print(1)"),
        ("a.js", "console.log(1)"),
        ("Main.java", JAVA),
    ] {
        if can_build(name) {
            let program = program(name, source);
            let (_, memory_bytes) = program.language().unwrap().limits(
                OnlineJudge::Other,
                BOUNDS.time,
                inherited + (8 << 20),
            );
            assert_eq!(
                run(
                    &program,
                    "",
                    Bounds {
                        memory_bytes,
                        ..BOUNDS
                    }
                )
                .end,
                End::Exited(0),
                "{name}"
            );
        }
    }
}

#[test]
fn python_can_be_tried_under_pypy() {
    if installed(Language::Python) && installed(Language::Pypy) {
        let python = program("a.py", "import sys\nprint(sys.implementation.name)");
        let pypy = python.under_faster_runtime().unwrap().unwrap();
        assert_prints(&run(&pypy, "", BOUNDS), "pypy");
        assert!(pypy.under_faster_runtime().unwrap().is_none());
    }
}

#[test]
fn the_hash_seed_varies_between_inputs_and_repeats_with_each() {
    if !installed(Language::Python) {
        return;
    }
    let sets = program(
        "a.py",
        "import os\nprint(os.environ['PYTHONHASHSEED'], *{'a', 'b', 'c', 'd'})",
    );
    let printed = |input| text(&run(&sets, input, BOUNDS).stdout);
    let order = |input| printed(input).split_once(' ').unwrap().1.to_owned();
    assert!(HashSet::from(["1", "2", "3", "4"].map(order)).len() > 1);
    let seed = sets
        .hash_seed_that_matters(Request::stdin("1"), BOUNDS)
        .unwrap()
        .unwrap();
    assert_eq!(printed("1"), format!("{seed} {}", order("1")));
    assert!(!program("a.py", "print({1: 2}, {}, f'{3}')").may_depend_on_hash_seed());
}
