//! A program that uses the whole library API, with every type written out.

use std::cell::Cell;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};
use std::rc::Rc;

use banrye::{Counterexample, Entry, InputError, Problem, Reading, Test};

const MAZE: &str = "4 4\n####\n#JF#\n#..#\n#..#\n";

fn fire() -> Problem {
    let found: Option<Problem> = Problem::find(&String::from("4179"));
    found.unwrap()
}

fn shareable<T: Send + Sync + Unpin + 'static>(value: T) -> T {
    value
}

fn comparable<T: Clone + Debug + Eq>(value: T) -> T {
    assert_eq!(value.clone(), value);
    value
}

fn unwind_safe<T: UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

fn copyable<T: Copy + Display>(value: T) -> T {
    value
}

#[test]
fn a_problem_is_a_small_handle() {
    let fire: Problem = copyable(comparable(shareable(fire())));
    let name: fn(Problem) -> &'static str = Problem::name;
    let number: fn(Problem) -> u32 = Problem::number;
    let max_side: fn(Problem) -> usize = Problem::max_side;
    assert_eq!(format!("{fire} {fire:?}"), "fire (4179) Problem(\"fire\")");
    assert_eq!(Problem::find("불!"), Some(fire));
    assert_eq!(Problem::find("tetris"), None);

    let all: Vec<(&'static str, u32, usize)> = shareable(Problem::all())
        .map(|problem| (name(problem), number(problem), max_side(problem)))
        .collect();
    for problem in [
        ("fire", 4179, 1000),
        ("building-fire", 5427, 1000),
        ("flood", 3055, 50),
        ("multi-fire", 11624, 1000),
        ("keys", 9328, 100),
        ("lights", 11967, 100),
    ] {
        assert!(all.contains(&problem), "{problem:?}");
    }
}

#[test]
fn inputs_are_validated_and_read() {
    let legal: Result<(), InputError> = fire().validate(Vec::from(MAZE));
    assert_eq!(legal, Ok(()));
    let error: InputError = fire().validate("2 2\n.J\nJ.\n").unwrap_err();
    let error = unwind_safe(comparable(shareable(error)));
    let InputError {
        line,
        column,
        cause,
        ..
    } = error.clone();
    let (line, column, cause): (usize, usize, String) = (line, column, cause);
    assert_eq!((line, column), (3, 1));
    let boxed: Box<dyn Error + Send + Sync> = error.into();
    assert_eq!(boxed.to_string(), format!("line 3, column 1: {cause}"));

    let read: Result<Reading, InputError> = fire().read_pasted(b"Input:\r\n1 3\r\n# j f\r\nans: 1");
    let Reading {
        inputs,
        notes,
        claimed_answer,
        ..
    } = unwind_safe(comparable(shareable(read.unwrap())));
    let (inputs, notes, claimed): (Vec<String>, Vec<String>, Option<String>) =
        (inputs, notes, claimed_answer);
    assert_eq!(inputs, ["1 3\n#JF\n"]);
    assert!(!notes.is_empty());
    assert_eq!(claimed.as_deref(), Some("1"));
}

#[test]
fn inputs_are_answered() {
    let solved: Result<String, InputError> = fire().solve(MAZE);
    let by_reference: Result<String, InputError> = fire().reference(MAZE);
    assert_eq!(solved.as_deref(), Ok("3\n"));
    assert_eq!(by_reference, solved);

    let mut output = String::from("overwritten");
    let written: Result<(), InputError> = fire().solve_into(MAZE.as_bytes(), &mut output);
    assert_eq!((written, output.as_str()), (Ok(()), "3\n"));

    let every_way: Result<Vec<(&'static str, String)>, InputError> = fire().solve_every_way(MAZE);
    let every_way = every_way.unwrap();
    assert!(!every_way.is_empty() && every_way.iter().all(|(_, output)| output == "3\n"));
}

#[test]
fn inputs_are_generated() {
    let generated: String = fire().generate(7_u64, 5_usize);
    let mut again = String::from("overwritten");
    let (): () = fire().generate_into(7_u64, 5_usize, &mut again);
    assert_eq!(again, generated);

    let from_bytes: fn(Problem, &[u8]) -> String = Problem::from_bytes;
    assert_eq!(from_bytes(fire(), MAZE.as_bytes()), MAZE);

    let extremes: Vec<(&'static str, String)> =
        shareable(fire().extremes(7_u64, 5_usize)).collect();
    assert!(extremes.iter().any(|(name, _)| *name == "longest-route"));
    let others = [generated, from_bytes(fire(), b"anything")];
    for input in extremes.into_iter().map(|(_, input)| input).chain(others) {
        assert_eq!(fire().validate(input), Ok(()));
    }
}

#[test]
fn the_corpus_is_a_list_of_entries() {
    let entries: Vec<Entry> = unwind_safe(comparable(shareable(fire().corpus())));
    let entry = entries
        .into_iter()
        .find(|entry| entry.name == "start-on-border");
    let Entry {
        name,
        why,
        input,
        output,
        ..
    } = entry.unwrap();
    let [_, why, input, output]: [String; 4] = [name, why, input, output];
    assert!(!why.is_empty());
    assert_eq!((input.as_str(), output.as_str()), ("1 1\nJ\n", "1\n"));
}

/// The closures borrow, mutate, and cannot be sent to another thread.
#[test]
fn closures_need_be_no_more_than_fn_mut() {
    let (not_send, mut calls) = (Rc::new(Cell::new(0_u64)), 0_u64);
    let shrunk: Result<String, InputError> = fire().shrink(MAZE, |input: &str| -> bool {
        calls += 1;
        not_send.set(calls);
        input.contains('F')
    });
    assert_eq!(shrunk.unwrap().matches(['#', '.', 'J', 'F']).count(), 2);

    calls = 0;
    let test: Test<_> = fire().test(|input: &str| -> String {
        calls += 1;
        not_send.set(calls);
        fire().solve(input).unwrap()
    });
    let passed: Result<u64, Counterexample> =
        test.seed(7_u64).cases(40_u64).max_side(5_usize).run();
    assert_eq!(passed, Ok(not_send.get()));
    assert!(calls >= 40);
}

#[test]
fn a_failure_is_a_counterexample() {
    type Solution = fn(&str) -> String;
    let test: Test<Solution> = shareable(fire().test(|_| "0".to_owned()));
    let failure: Counterexample = comparable(shareable(test.run().unwrap_err()));
    let Counterexample {
        problem,
        input,
        expected,
        actual,
        ..
    } = failure.clone();
    let fields: (Problem, String, String, Result<String, String>) =
        (problem, input, expected, actual);
    assert_eq!(
        fields,
        (fire(), "1 1\nJ\n".into(), "1\n".into(), Ok("0".into()))
    );
    let boxed: Box<dyn Error + Send + Sync> = failure.into();
    assert!(boxed.to_string().contains("1 1\nJ\n"));

    let panicked = fire().test(|_| panic!("no way")).run().unwrap_err();
    assert!(panicked.actual.unwrap_err().contains("no way"));
}

#[test]
fn a_fuzzer_learns_of_a_failure_by_a_panic() {
    let right = |input: &str| fire().solve(input).unwrap();
    let (): () = fire().test(right).fuzz(MAZE.as_bytes());
    let fuzzed = catch_unwind(|| fire().test(|_| String::new()).fuzz(MAZE.as_bytes()));
    let message = fuzzed.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("1 1\nJ\n"), "{message}");
}
