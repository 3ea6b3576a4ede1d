//! Each program in tests/programs/resident does one awkward thing, and must behave as in
//! fresh processes.

use std::path::Path;
use std::time::Duration;

use super::RunnerKind::{ForkServer, FreshProcess, Resident};
use super::*;
use crate::run::testing::{builder, installed, ready};
use crate::run::{BuildOptions, Language};

mod portable;
mod survey;

const ROOMY: Bounds = Bounds {
    time: Duration::from_secs(20),
    memory_bytes: 128 << 20,
    output_bytes: 1 << 20,
};

/// `None`, with a note, if its language is not installed.
fn fixture(name: &str) -> Option<Program> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/resident");
    let path = folder.join(name);
    installed(Language::of(&path)?).then(|| ready(builder().build(&path, &BuildOptions::default())))
}

fn seen(outcome: &Outcome) -> (End, String) {
    (outcome.end, String::from_utf8_lossy(&outcome.stdout).into())
}

fn run_all(
    runner: &mut ProcessExecutor,
    requests: &[Request<'_>],
    bounds: Bounds,
) -> Vec<(End, String)> {
    let mut outcomes = Vec::new();
    let mut collect = |index, outcome: &Outcome| {
        assert_eq!(index, outcomes.len());
        outcomes.push(seen(outcome));
        ControlFlow::Continue(())
    };
    runner.run_fast(requests, bounds, &mut collect).unwrap();
    outcomes
}

/// Holds every runner from `fastest` down to fresh processes, and returns what they all gave.
fn agreed(program: &Program, fastest: RunnerKind, requests: &[Request<'_>]) -> Vec<(End, String)> {
    let mut fresh = FreshRunner::new(program).unwrap();
    let run_fresh = |&request| seen(&fresh.run(request, ROOMY).unwrap());
    let expected: Vec<_> = requests.iter().map(run_fresh).collect();
    let mut runner = ProcessExecutor::new(program, Resident).unwrap();
    assert_eq!(run_all(&mut runner, requests, ROOMY), expected);
    assert_eq!(runner.runner(), fastest);
    assert_eq!(run_all(&mut runner, requests, ROOMY), expected);
    runner.step_down();
    if runner.runner() == ForkServer {
        assert_eq!(run_all(&mut runner, requests, ROOMY), expected);
        assert_eq!(runner.runner(), ForkServer);
    }
    expected
}

fn check_inputs(name: &str, fastest: RunnerKind) {
    let Some(program) = fixture(name) else { return };
    let numbers: Vec<_> = (1..=20_000).map(|number| number.to_string()).collect();
    let large = format!("20000\n{}\n", numbers.join(" "));
    let inputs = ["3\n1 7 3\n", &large, "1\n7\n", "2\n5 6"].map(Request::stdin);
    for (end, _) in agreed(&program, fastest, &inputs) {
        assert_eq!(end, End::Exited(0));
    }
}

fn check_extras(name: &str, fastest: RunnerKind) {
    let Some(program) = fixture(name) else { return };
    let arguments = ["41", "two words", "jury.ans"].map(String::from);
    let long: &[(&str, &[u8])] = &[("jury.ans", b"a long answer")];
    let requests = [
        (&arguments[..], long),
        (&arguments[..1], &[]),
        (&arguments[2..], &[("jury.ans", b"short")]),
    ]
    .map(|(arguments, files)| Request {
        stdin: b"1\n",
        arguments,
        files,
        ..Request::default()
    });
    let outcomes = agreed(&program, fastest, &requests);
    assert!(outcomes[0].1.contains("two words"), "{outcomes:?}");
}

fn check_endings(name: &str) {
    let Some(program) = fixture(name) else { return };
    let words = ["exit", "quit", "crash", "throw", "fine"].map(Request::stdin);
    let fine = agreed(&program, Resident, &words).pop().unwrap();
    let brief = Bounds {
        time: Duration::from_millis(100),
        ..ROOMY
    };
    let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
    while let kind @ (Resident | ForkServer) = runner.runner() {
        for (word, bounds, end) in [
            ("hang", brief, End::OutOfTime),
            ("sleep", brief, End::OutOfTime),
            ("flood", ROOMY, End::TooMuchOutput),
            ("hoard", ROOMY, End::OutOfMemory),
        ] {
            let outcomes = run_all(&mut runner, &[word, "fine"].map(Request::stdin), bounds);
            assert_eq!(
                (outcomes[0].0, &outcomes[1]),
                (end, &fine),
                "{word}, {kind:?}"
            );
            assert_eq!(runner.runner(), kind, "{word}");
        }
        runner.step_down();
    }
}

macro_rules! fixtures {
    ($($test:ident: $check:expr;)*) => {
        $(#[test] fn $test() { $check })*
    };
}

fixtures! {
    c_memory_is_restored: check_inputs("state.c", Resident);
    c_reads_and_maps_raw_descriptors: check_inputs("raw_descriptors.c", Resident);
    c_reopens_a_local_file: check_inputs("local_file.c", Resident);
    c_threads_need_a_fork: check_inputs("thread.c", ForkServer);
    cpp_static_objects_live_and_die_each_time: check_inputs("static_objects.cpp", Resident);
    c_gets_arguments_and_files: check_extras("extras.c", Resident);
    c_ends_in_every_way: check_endings("endings.c");

    rust_memory_is_restored: check_inputs("state.rs", Resident);
    rust_reads_raw_descriptors: check_inputs("raw_descriptors.rs", Resident);
    rust_solves_in_a_thread: check_inputs("thread.rs", Resident);
    two_rust_threads_need_a_fork: check_inputs("two_threads.rs", ForkServer);
    rust_gets_arguments_and_files: check_extras("arguments.rs", Resident);
    rust_ends_in_every_way: check_endings("endings.rs");

    go_variables_are_set_anew_in_their_order: check_inputs("state.go", Resident);
    go_goroutines_need_a_process: check_inputs("goroutine.go", FreshProcess);
    go_gets_arguments_and_files: check_extras("extras.go", Resident);

    python_interpreter_is_restored: check_inputs("state.py", Resident);
    python_uses_buffers: check_inputs("buffers.py", Resident);
    python_opens_descriptors: check_inputs("open_zero.py", Resident);
    python_reads_raw_descriptors: check_inputs("raw_descriptors.py", Resident);
    python_rewraps_its_streams: check_inputs("rewrapped.py", Resident);
    python_opens_a_local_file: check_inputs("local_file.py", Resident);
    python_recurses_in_a_thread: check_inputs("thread.py", Resident);
    python_threads_that_wait_need_a_fork: check_inputs("two_threads.py", ForkServer);
    python_mmap_needs_a_fork: check_inputs("mapped.py", ForkServer);
    python_losing_its_buffer_needs_a_fork: check_inputs("unflushed.py", ForkServer);
    python_gets_arguments_and_files: check_extras("extras.py", Resident);
    python_ends_in_every_way: check_endings("endings.py");

    java_statics_are_reset: check_inputs("State.java", Resident);
    java_initializers_stay_lazy: check_inputs("LateInitializer.java", Resident);
    java_gets_arguments_and_files: check_extras("Extras.java", Resident);
    java_ends_in_every_way: check_endings("Endings.java");

    node_globals_are_restored: check_inputs("state.js", Resident);
    node_gets_line_events: check_inputs("line_events.js", Resident);
    node_awaits_lines: check_inputs("for_await.js", Resident);
    node_gets_data_events: check_inputs("data_events.js", Resident);
    node_reads_raw_descriptors: check_inputs("raw_descriptors.js", Resident);
    node_gets_arguments_and_files: check_extras("extras.js", Resident);
    node_ends_in_every_way: check_endings("endings.js");
}

#[test]
fn go_runs_deferred_calls_after_a_panic_but_not_after_an_exit() {
    let Some(program) = fixture("endings.go") else {
        return;
    };
    let words = ["exit", "quit", "crash", "throw", "fine"].map(Request::stdin);
    let outcomes = agreed(&program, Resident, &words);
    assert_eq!(outcomes[0], (End::Exited(3), "exit\n".to_owned()));
    assert_eq!(
        outcomes[3],
        (End::Exited(2), "throw\ndeferred\n".to_owned())
    );
}

#[test]
fn clocks_start_anew_for_each_input() {
    for (name, fastest) in [
        ("clock.c", Resident),
        ("cpu_time.c", ForkServer),
        ("clock.py", ForkServer),
        ("clock.js", FreshProcess),
    ] {
        if let Some(program) = fixture(name) {
            let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
            let outcomes = run_all(&mut runner, &[Request::default(); 2], ROOMY);
            assert_eq!(
                outcomes[1],
                (End::Exited(0), "worked\n".to_owned()),
                "{name}"
            );
            assert_eq!(runner.runner(), fastest, "{name}");
        }
    }
}

#[test]
fn a_leak_into_the_runner_is_not_blamed_on_a_request() {
    let Some(program) = fixture("leak.py") else {
        return;
    };
    let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
    let outcomes = run_all(&mut runner, &[Request::stdin("a"); 40], ROOMY);
    assert_eq!(outcomes, vec![(End::Exited(0), "a\n".to_owned()); 40]);
    assert_eq!(runner.runner(), Resident);
}

#[test]
fn many_batches_come_back_in_order_and_a_break_discards_the_rest() {
    let Some(program) = fixture("local_file.c") else {
        return;
    };
    let inputs: Vec<_> = (0..3000).map(|number| format!("{number:200}")).collect();
    let requests: Vec<_> = inputs.iter().map(|input| Request::stdin(input)).collect();
    let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
    let mut calls = 0;
    let mut stop_at_once = |_, _: &Outcome| {
        calls += 1;
        ControlFlow::Break(())
    };
    runner
        .run_fast(&requests, ROOMY, &mut stop_at_once)
        .unwrap();
    assert_eq!(calls, 1);
    let doubled = (0..3000).map(|number| (End::Exited(0), format!("{}\n", number * 2)));
    assert_eq!(
        run_all(&mut runner, &requests, ROOMY),
        doubled.collect::<Vec<_>>()
    );
}

#[test]
fn each_call_has_its_own_output_limit() {
    let Some(program) = fixture("local_file.c") else {
        return;
    };
    let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
    let printed = (End::Exited(0), "2468\n".to_owned());
    let refused = (End::TooMuchOutput, String::new());
    for (output_bytes, expected) in [(1, &refused), (5, &printed), (4, &refused)] {
        let bounds = Bounds {
            output_bytes,
            ..ROOMY
        };
        assert_eq!(
            &run_all(&mut runner, &[Request::stdin("1234")], bounds)[0],
            expected
        );
    }
}

#[test]
fn a_program_that_is_always_slow_gets_pypy_for_its_fast_runs_alone() {
    let Some(program) = fixture("slow_to_start.py").filter(|_| installed(Language::Pypy)) else {
        return;
    };
    let request = Request::stdin("");
    let runtime = |runner: &mut ProcessExecutor| run_all(runner, &[request], ROOMY).remove(0).1;
    let executor = |when| {
        let executor = ProcessExecutor::new(&program, Resident).unwrap();
        executor.with_faster_runtime(when)
    };
    let mut runner = executor(FasterRuntime::IfAlwaysSlow);
    program.pace().note_fresh(Duration::from_secs(1));
    assert_eq!(runtime(&mut runner), "pypy\n");
    assert_eq!(
        runner.run_fresh(request, ROOMY).unwrap().stdout,
        b"cpython\n"
    );
    assert_eq!(runtime(&mut executor(FasterRuntime::Never)), "cpython\n");
    runner.step_down();
    assert_eq!(
        runtime(&mut executor(FasterRuntime::IfAlwaysSlow)),
        "cpython\n"
    );
    assert_eq!(runner.runner(), Resident);
}

#[test]
fn no_runner_is_faster_than_asked_for() {
    let Some(program) = fixture("extras.c") else {
        return;
    };
    for kind in [FreshProcess, ForkServer, Resident] {
        assert_eq!(ProcessExecutor::new(&program, kind).unwrap().runner(), kind);
    }
}
