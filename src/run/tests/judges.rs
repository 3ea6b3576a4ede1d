//! Running a program as its judge would.

use std::collections::HashSet;

use super::*;
use crate::executor::{Bounds, Request};
use crate::run::testing::{build, builder, ready};
use crate::run::{BuildOptions, OnlineJudge};

fn program_for(judge: OnlineJudge, name: &str, source: &str) -> Program {
    let options = BuildOptions {
        judge,
        ..BuildOptions::default()
    };
    ready(build(&builder(), name, source, &options))
}

const JAVA: &str = r#"class Main { public static void main(String[] a) {
    System.out.print(System.getProperty("ONLINE_JUDGE") + " " + System.getProperty("BOJ")); } }"#;

#[test]
fn only_baekjoon_defines_boj() {
    let c = "#include <stdio.h>\n#ifndef BOJ\n#define BOJ 0\n#endif\nint main() { printf(\"%d %d\", ONLINE_JUDGE, BOJ); }";
    for (name, source, elsewhere) in [("a.c", c, "1 0"), ("Main.java", JAVA, "true null")] {
        if can_build(name) {
            let printed = |judge| run(&program_for(judge, name, source), "", BOUNDS);
            assert_prints(&printed(OnlineJudge::Baekjoon), "1 1");
            assert_prints(&printed(OnlineJudge::Other), elsewhere);
        }
    }
}

#[test]
fn baekjoon_compiles_for_java_11() {
    if installed(Language::Java) {
        let record = format!("record Cell(int row) {{ }}\n{JAVA}");
        let warnings = |judge, source| warnings_of(&program_for(judge, "Main.java", source));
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
    for (name, source) in [
        ("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }"),
        ("a.py", "print(1)"),
        ("a.pypy", "print(1)"),
        ("a.js", "console.log(1)"),
        ("Main.java", JAVA),
    ] {
        if can_build(name) {
            let program = program(name, source);
            let (_, memory_bytes) =
                program
                    .language()
                    .unwrap()
                    .limits(OnlineJudge::Other, BOUNDS.time, 1 << 20);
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
    let seed = sets.hash_seed(Request::stdin("1")).unwrap();
    assert_eq!(printed("1"), format!("{seed} {}", order("1")));
    assert!(!program("a.py", "print({1: 2}, {}, f'{3}')").may_depend_on_hash_seed());
}
