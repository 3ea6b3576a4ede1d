//! Every way that a run can end.

use std::time::Duration;

use super::*;
use crate::executor::{Bounds, EndCause, Request};
use crate::run::fresh::FreshRunner;
use crate::run::launch::MEGABYTE;
use crate::run::testing::{build, builder_in, ready};
use crate::run::{BuildOptions, Sandbox};

const RUNAWAY: &str = include_str!("../../../tests/programs/runaway.c");
const SMALL: Bounds = Bounds {
    memory_bytes: 96 * MEGABYTE,
    ..BOUNDS
};
const BRIEF: Bounds = Bounds {
    time: Duration::from_millis(150),
    ..BOUNDS
};

/// Runs `check` with the sandbox on and off: the limits hold either way.
fn with_runaway(check: impl Fn(&mut dyn FnMut(&str, Bounds) -> Outcome)) {
    if !installed(Language::C) {
        return;
    }
    for sandbox in [Sandbox::strongest(), Sandbox::off()] {
        let program = ready(build(
            &builder_in(sandbox),
            "runaway.c",
            RUNAWAY,
            &BuildOptions::default(),
        ));
        let mut runner = FreshRunner::new(&program).unwrap();
        check(&mut |what, bounds| runner.run(Request::stdin(what), bounds).unwrap());
    }
}

#[test]
fn each_runaway_is_stopped_for_its_own_reason() {
    with_runaway(|run| {
        for what in ["loop", "sleep", "doze", "loop-in-child"] {
            assert_eq!(run(what, BRIEF).end, End::OutOfTime, "{what}");
        }
        for (what, cause) in [("allocate", None), ("recurse", Some(EndCause::Stack))] {
            let outcome = run(what, SMALL);
            assert_eq!(
                (outcome.end, outcome.end_cause),
                (End::OutOfMemory, cause),
                "{what}"
            );
        }
        let printed = run("print", BOUNDS);
        assert_eq!(
            (printed.end, printed.end_cause, printed.stdout.len()),
            (End::TooMuchOutput, None, BOUNDS.output_bytes)
        );
        assert_eq!(run("crash", BOUNDS).end, End::Signaled(libc::SIGSEGV));
        assert_eq!(run("fail", BOUNDS).end, End::Exited(3));
        assert_prints(&run("nothing", BOUNDS), "");
    });
}

#[test]
#[cfg(target_os = "linux")]
fn memory_counts_wherever_it_is_held() {
    with_runaway(|run| {
        for what in ["allocate-in-children", "fill-page-tables"] {
            assert_eq!(run(what, SMALL).end, End::OutOfMemory, "{what}");
        }
    });
}

#[test]
fn the_peak_is_the_childs_own() {
    let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
    with_runaway(|run| {
        assert!((40..50).contains(&(run("take-40", BOUNDS).peak_memory_bytes / MEGABYTE)));
        assert!(run("nothing", BOUNDS).peak_memory_bytes < 20 * MEGABYTE);
    });
    drop(ballast);
}

#[test]
fn long_error_output_keeps_its_start_and_end() {
    with_runaway(|run| {
        let outcome = run("complain", BOUNDS);
        let stderr = text(&outcome.stderr);
        assert_prints(&outcome, "");
        assert!(
            stderr.starts_with("line 0\n")
                && stderr.ends_with("line 49999")
                && stderr.len() < 40_000
        );
    });
}

#[test]
fn a_run_finds_nothing_of_the_last() {
    with_runaway(|run| (0..2).for_each(|_| assert_prints(&run("leave-file", BOUNDS), "new")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_daemon_ends_with_the_run() {
    with_runaway(|run| {
        let id: u32 = text(&run("daemon", BOUNDS).stdout).parse().unwrap();
        assert!(!std::fs::exists(format!("/proc/{id}")).unwrap());
    });
}

#[test]
fn a_runner_outlives_the_thread_that_made_it() {
    if installed(Language::C) {
        let made = std::thread::spawn(|| FreshRunner::new(&program("runaway.c", RUNAWAY)).unwrap());
        assert_eq!(
            made.join()
                .unwrap()
                .run(Request::stdin("fail"), BOUNDS)
                .unwrap()
                .end,
            End::Exited(3)
        );
    }
}

/// The program gives way to a busy sibling on one core, so it waits far longer than it runs.
#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_time() {
    use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
    use std::sync::atomic::{AtomicBool, Ordering};

    if !installed(Language::C) {
        return;
    }
    let source = "#include <sched.h>\n#include <time.h>\nint main() { time_t end = time(0) + 2; while (time(0) < end) sched_yield(); }";
    let (program, is_over) = (program("patient.c", source), AtomicBool::new(false));
    let mut one_core = CpuSet::new();
    one_core.set(sched_getcpu());
    sched_setaffinity(None, &one_core).unwrap();
    let outcome = std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let outcome = FreshRunner::new(&program).and_then(|mut runner| {
            runner.run(
                Request::default(),
                Bounds {
                    time: Duration::from_millis(800),
                    ..BOUNDS
                },
            )
        });
        is_over.store(true, Ordering::Relaxed);
        outcome
    });
    assert_prints(&outcome.unwrap(), "");
}

#[test]
fn a_runtime_that_gives_up_is_out_of_memory() {
    for (name, source) in [
        (
            "huge.cpp",
            "int main() { char *volatile p = new char[1ULL << 50]; }",
        ),
        ("huge.py", "a = [0] * 10**15"),
        (
            "huge.rs",
            "fn main() { std::hint::black_box(vec![1_u8; 1 << 50]); }",
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { long[] b = new long[1 << 30]; } }",
        ),
        (
            "grows.js",
            "for (const a = []; ; ) a.push(new Array(1e5).fill(1.5))",
        ),
    ] {
        if can_build(name) {
            assert_eq!(
                run(&program(name, source), "", SMALL).end,
                End::OutOfMemory,
                "{name}"
            );
        }
    }
}

#[test]
fn garbage_is_not_held_against_a_program() {
    let java =
        "class Main { static int[][] a = new int[64][]; public static void main(String[] x) {
        for (int i = 0; i < 1000; i++) a[i % 64] = new int[100000]; } }";
    let javascript =
        "const a = []; for (let i = 0; i < 800; i++) a[i % 64] = new Array(5e4).fill(1.5)";
    let python = "a = [0] * 64\nfor i in range(800): a[i % 64] = [1.5] * 50000";
    for (name, source) in [
        ("Main.java", java),
        ("garbage.js", javascript),
        ("garbage.pypy", python),
    ] {
        if can_build(name) {
            assert_prints(&run(&program(name, source), "", BOUNDS), "");
        }
    }
}

#[test]
fn the_disk_quota_is_told_from_too_much_output() {
    for source in [
        "f = open('A'.lower(), 'wb')\nfor _ in range(70): f.write(b'x' * (1 << 20))",
        "for name in range(1100): open(str(name), 'w').close()",
    ] {
        if installed(Language::Python) {
            let outcome = run(&program("files.py", source), "", BOUNDS);
            assert_eq!(
                (outcome.end, outcome.end_cause),
                (End::TooMuchOutput, Some(EndCause::DiskQuota))
            );
        }
    }
}

#[test]
fn the_longest_right_answers_fit_in_the_largest_bound() {
    if installed(Language::Python) {
        let program = program("long.py", "for _ in range(80): print('x' * 999_999)");
        let outcome = run(
            &program,
            "",
            Bounds {
                output_bytes: Bounds::MAX_OUTPUT_BYTES,
                ..BOUNDS
            },
        );
        assert_eq!(
            (outcome.end, outcome.stdout.len()),
            (End::Exited(0), 80_000_000)
        );
    }
}
