//! The oracles of banrye's own fuzz targets. Not part of the library's API.
//!
//! Each panics on a finding, with the input in the problem's own format.

use super::Problem;
use super::definition::Definition;
use super::solution::caught;
use crate::builtin::BuiltIn;
use crate::format::size;
use crate::input::InputError;

/// How many of a shrinker's candidates are checked at each step, and for how many steps.
const CANDIDATES: usize = 48;
const STEPS: usize = 4;

fn named(name: &str) -> Problem {
    Problem::find(name).expect("a fuzz target names a built-in problem")
}

pub(crate) fn built_in(problem: Problem) -> &'static BuiltIn {
    match problem.definition {
        Definition::BuiltIn(built_in) => built_in,
        Definition::Own(..) => unreachable!("the problem is built in"),
    }
}

/// Holds every path of the solver to the reference.
pub fn differential(name: &str, bytes: &[u8]) {
    let problem = named(name);
    if let Some((input, fault)) = shrunk_fault(problem, &problem.from_bytes(bytes)) {
        panic!(
            "{problem}: {fault} on\n\n{input}\nKeep it: cargo run -- corpus add {name} --corpus corpus --artifact FILE"
        );
    }
}

/// If the solver is at fault on `input`: the smallest input on which it is, and how.
pub(crate) fn shrunk_fault(problem: Problem, input: &str) -> Option<(String, String)> {
    let fault = |input: &str| solver_fault(problem, input, &(built_in(problem).reference)(input));
    let first = fault(input)?;
    let smallest = super::inputs::smallest(problem.definition, None, input, &mut |candidate| {
        fault(candidate).is_some()
    });
    Some(fault(&smallest).map_or((input.to_owned(), first), |fault| (smallest, fault)))
}

/// How some path of the solver fails to give `expected`, if one does.
pub(crate) fn solver_fault(problem: Problem, input: &str, expected: &str) -> Option<String> {
    let outputs = caught(|| {
        let chosen = problem.solve(input)?;
        let mut outputs = (built_in(problem).solve_every_way)(input);
        outputs.push(("default", chosen));
        Ok::<_, InputError>(outputs)
    });
    match outputs {
        Err(panic) => Some(format!("the solver {panic}")),
        Ok(Err(error)) => Some(format!("the solver refuses the input ({error})")),
        Ok(Ok(outputs)) => {
            let (path, output) = outputs.into_iter().find(|(_, output)| output != expected)?;
            let (output, expected) = (output.trim_end(), expected.trim_end());
            Some(tr!(
                "the solver's {path} path gives {output:?} where the reference gives {expected:?}",
                "풀이의 {path} 경로는 {output:?}, 기준 풀이는 {expected:?}을(를) 냅니다"
            ))
        }
    }
}

/// No picture and no model of a mistake may panic on a legal input, since reports use them.
///
/// `BANRYE_MODEL=fire:3` instead tests that one model as a user's target tests a function, so that
/// `fuzz/kill` can count the runs that it survives.
pub fn mistakes(bytes: &[u8]) {
    let models = |problem| {
        let mistakes = built_in(problem).mistakes.iter();
        mistakes.flat_map(|mistake| mistake.models.iter().map(|model| (mistake.id, model)))
    };
    let Ok(chosen) = std::env::var("BANRYE_MODEL") else {
        for problem in Problem::all() {
            let input = problem.decode(bytes, Some(9));
            models(problem).for_each(|(_, model)| drop(model(&input)));
            drop((built_in(problem).pictures)(&input));
        }
        return;
    };
    let (name, index) = chosen.split_once(':').expect("a problem and a number");
    let (problem, index) = (named(name), index.parse().expect("a number"));
    let (id, model) = models(problem).nth(index).expect("there is no such model");
    static NAMED: std::sync::Once = std::sync::Once::new();
    NAMED.call_once(|| eprintln!("model: {id}"));
    let solution = |input: &str| {
        let right = problem.solve(input).expect("the input is legal");
        // An input on which the model predicts nothing is no counterexample.
        if model(input).is_some_and(|it| !it.split_whitespace().eq(right.split_whitespace())) {
            // Shrinking would take far longer than the search did.
            eprintln!("killed");
            std::process::abort();
        }
        right
    };
    // Some models are slow on purpose.
    problem
        .test(solution)
        .timeout(std::time::Duration::MAX)
        .fuzz(bytes);
}

/// Gives raw bytes to the strict and the forgiving reader.
pub fn parser(name: &str, bytes: &[u8]) {
    let problem = named(name);
    if let Err(fault) = caught(|| check_readers(problem, bytes)) {
        panic!(
            "{problem}: {fault} on\n\n{}",
            String::from_utf8_lossy(bytes)
        );
    }
}

fn check_readers(problem: Problem, bytes: &[u8]) {
    let strict = problem.validate(bytes);
    assert_eq!(
        problem.solve(bytes).map(drop),
        strict,
        "the solver's reader differs"
    );
    match (strict, problem.read_pasted(bytes)) {
        (Ok(()), reading) => {
            let (input, spec) = (
                String::from_utf8_lossy(bytes),
                &built_in(problem).spec.schema,
            );
            let printed = spec.parse(&input).map(|parsed| spec.write(&parsed));
            assert_eq!(printed.as_deref(), Ok(&*input), "the spec differs");
            let reading = reading.expect("a legal input is refused");
            assert!(
                reading.notes.is_empty(),
                "something is forgiven in a legal input"
            );
            assert_eq!(reading.inputs, [&*input], "a legal input is changed");
            // Legal text takes a short cut, which this disguise closes.
            let disguised = problem.read_pasted(input.replace('\n', " \r\n"));
            assert_eq!(disguised.map(|reading| reading.inputs), Ok(reading.inputs));
        }
        (Err(_), Ok(reading)) => {
            assert!(
                !reading.notes.is_empty(),
                "something is forgiven in silence"
            );
            assert!(!reading.inputs.is_empty(), "a reading has no input");
            let length: usize = reading.inputs.iter().map(String::len).sum();
            assert!(length <= 2 * bytes.len() + 8, "a reading outgrows its text");
            for input in reading.inputs {
                assert_eq!(problem.validate(input), Ok(()), "a reading is not legal");
            }
        }
        (Err(strict), Err(forgiving)) => {
            for error in [strict, forgiving] {
                let is_inside = error.line.min(error.column) >= 1
                    && error.line + error.column <= bytes.len() + 2;
                assert!(
                    is_inside && !error.cause.is_empty(),
                    "a stray error: {error}"
                );
            }
        }
    }
}

/// Follows a shrinker for a few steps: every candidate must be legal and smaller.
pub fn shrinkers(bytes: &[u8]) {
    let problems: Vec<Problem> = Problem::all().collect();
    let choice = bytes.last().copied().unwrap_or(0);
    let of_text = problems
        .iter()
        .find(|problem| problem.validate(bytes).is_ok());
    let problem = *of_text.unwrap_or(&problems[usize::from(choice) % problems.len()]);
    let mut input = problem.from_bytes(bytes);
    for step in 0..STEPS {
        // The bytes choose where to look, so that late candidates get their turn.
        let turn = bytes
            .iter()
            .rev()
            .nth(step + 1)
            .map_or(0, |&byte| usize::from(byte));
        match caught(|| check_candidates(problem, &input, turn)) {
            Ok(Some(smaller)) => input = smaller,
            Ok(None) => return,
            Err(fault) => panic!("{problem}: {fault} when shrinking\n\n{input}"),
        }
    }
}

/// Returns one of the candidates to go on from.
fn check_candidates(problem: Problem, input: &str, turn: usize) -> Option<String> {
    let mut shrinker = built_in(problem)
        .shrinker(input)
        .expect("the spec refuses it");
    let proposed = std::iter::from_fn(|| shrinker.propose());
    let mut candidates: Vec<String> = proposed.take(CANDIDATES + turn).collect();
    for candidate in &candidates {
        assert_eq!(
            problem.validate(candidate),
            Ok(()),
            "{candidate:?} is not legal"
        );
        assert!(
            size(candidate) < size(input),
            "{candidate:?} is not smaller"
        );
    }
    Some(candidates.swap_remove(turn.checked_rem(candidates.len())?))
}

/// Reads the bytes as a spec. What it generates must validate, and so must what that shrinks to.
pub fn spec(bytes: &[u8]) {
    crate::spec::check_spec(bytes);
}
