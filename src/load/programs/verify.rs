//! Making sure that a problem's files agree with each other, before any solution is blamed.

use std::sync::Arc;
use std::time::Duration;

use super::checker::ProgramChecker;
use super::helper::{BOUNDS, Helper, succeeded};
use super::oracle::{Opinion, disagreement, opinion, rejection_of_answer};
use super::validator::rejection;
use crate::error::{Error, Result};
use crate::executor::{Bounds, Mode, Request};
use crate::findings::{Fault, FaultKind, Origin, Role, Trust, Warning};
use crate::problem::{Check, Input, Problem};

/// A brute force may be too slow for a sample, and is not waited for long.
const SAMPLE_BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(3),
    ..BOUNDS
};
/// On how many inputs a checker or a validator is tried.
const TRIALS: usize = 3;
const NONSENSE: [&[u8]; 2] = [b"", b"banrye -987654321 nonsense\n"];

/// Leaves out the tests that are not legal, with a warning for each. A sample that the spec rejects
/// is an error, since it shows that the spec is wrong.
pub(super) fn legal_tests(problem: &mut Problem, tests: Vec<Input>) -> Result<Vec<Input>> {
    if problem
        .validator
        .as_ref()
        .is_some_and(|validator| validator.is_lazy())
        && problem.space.is_none()
    {
        return Ok(tests);
    }
    let mut legal = Vec::new();
    for mut test in tests {
        let mut fault = problem.validate(&mut test, Mode::Fast)?;
        if fault.is_some() {
            fault = problem.validate(&mut test, Mode::Fresh)?;
        }
        match fault {
            None => legal.push(test),
            Some(fault)
                if fault.program.role == Role::Spec
                    && matches!(
                        fault.origin,
                        Origin::Test {
                            is_sample: true,
                            ..
                        }
                    ) =>
            {
                return Err(fault.into());
            }
            Some(fault) => problem.warnings.push(Warning::TestSkipped(fault)),
        }
    }
    Ok(legal)
}

/// Whether a package's validator runs here, as its accepting the first tests shows.
pub(super) fn accepts_tests(validator: &Helper, tests: &[Input]) -> bool {
    let accepts = |test| matches!(rejection(validator, test, Mode::Fresh), Ok(None));
    validator.program().is_ok() && tests.iter().take(TRIALS).all(accepts)
}

/// Drops programs from the front until one builds and gives the official outputs.
pub(super) fn choose_right_program(
    problem: &mut Problem,
    programs: &mut Vec<Arc<Helper>>,
    tests: &[Input],
) -> Result<()> {
    loop {
        let mut faults = faults_of(problem, &programs[0], tests)?;
        if faults.is_empty() {
            return Ok(());
        }
        if programs.len() == 1 {
            // All that is wrong with the tests is told at once.
            faults.extend(problem.warnings.iter().filter_map(|warning| match warning {
                Warning::TestSkipped(fault) => Some(fault.clone()),
                _ => None,
            }));
            return Err(Error::Helper(
                faults
                    .iter()
                    .map(Fault::to_string)
                    .collect::<Vec<_>>()
                    .join("\n"),
            ));
        }
        problem
            .warnings
            .push(Warning::ProgramLeftOut(faults.swap_remove(0)));
        programs.remove(0);
    }
}

fn faults_of(problem: &Problem, program: &Helper, tests: &[Input]) -> Result<Vec<Fault>> {
    const MAX_FAULTS: usize = 5;
    if let Err(fault) = program.program() {
        return Ok(vec![*fault]);
    }
    let mut faults = Vec::new();
    for (test, expected) in tests
        .iter()
        .filter_map(|test| Some((test, test.official.as_ref()?)))
    {
        match opinion(problem, program, test, expected, SAMPLE_BOUNDS)? {
            Opinion::Agrees => {}
            Opinion::None => break,
            Opinion::Prints(actual) => {
                faults.push(disagreement(program, test, None, expected, &actual))
            }
            Opinion::Fails(fault) => faults.push(*fault),
        }
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    Ok(faults)
}

/// Leaves out the generators that do not build, unless none does.
pub(super) fn choose_generators(
    problem: &mut Problem,
    generators: &mut Vec<Arc<Helper>>,
) -> Result<()> {
    let faults: Vec<Fault> = generators
        .iter()
        .filter_map(|generator| Some(*generator.program().err()?))
        .collect();
    generators.retain(|generator| generator.program().is_ok());
    match faults.first() {
        Some(fault) if generators.is_empty() => return Err(fault.clone().into()),
        _ => problem
            .warnings
            .extend(faults.into_iter().map(Warning::ProgramLeftOut)),
    }
    Ok(())
}

/// The checker has to take right answers, with a final line break or without, and to reject nonsense.
pub(super) fn try_checker(
    problem: &Problem,
    checker: &mut ProgramChecker,
    right: Option<&Helper>,
    tests: &[Input],
) -> Result<()> {
    let cases = answered_examples(problem, right, tests)?;
    let first_fault = |checker: &ProgramChecker| {
        let faults = cases.iter().map(|(input, expected)| {
            rejection_of_answer(checker, right, input, expected, Mode::Fresh)
        });
        faults.filter_map(Result::transpose).next().transpose()
    };
    if let Some(fault) = first_fault(checker)? {
        checker.final_newline = !checker.final_newline;
        if first_fault(checker)?.is_some() {
            return Err(fault.into());
        }
    }
    let mut trials = cases
        .iter()
        .filter(|(_, expected)| !expected.trim_ascii().is_empty())
        .peekable();
    if trials.peek().is_none() {
        return Ok(());
    }
    for (input, expected) in trials {
        for nonsense in NONSENSE {
            if !matches!(
                checker.ask(input, expected, nonsense, Mode::Fresh)?,
                Check::Right
            ) {
                return Ok(());
            }
        }
    }
    Err(checker
        .helper
        .fault(FaultKind::AcceptsAnything, String::new())
        .into())
}

/// Whether the checker takes the official answers when it is not told them. Without any, one that a
/// flag names is taken to be meant so.
pub(super) fn judges_alone(checker: &ProgramChecker, tests: &[Input]) -> Result<bool> {
    let mut is_shown = checker.helper.name.trust == Trust::User;
    for test in tests {
        if let Some(official) = &test.official {
            let accepts = |output| checker.ask(test, b"", output, Mode::Fresh);
            is_shown = matches!(accepts(official)?, Check::Right)
                && matches!(accepts(NONSENSE[1])?, Check::Wrong(_));
            if !is_shown {
                break;
            }
        }
    }
    Ok(is_shown)
}

/// The tests with official answers, or else a few inputs with the right program's.
fn answered_examples(
    problem: &Problem,
    right: Option<&Helper>,
    tests: &[Input],
) -> Result<Vec<(Input, Vec<u8>)>> {
    let official = tests
        .iter()
        .filter_map(|test| Some((test.clone(), test.official.as_ref()?.to_vec())));
    let mut cases: Vec<_> = official.collect();
    let Some(right) = right.filter(|right| cases.is_empty() && right.program().is_ok()) else {
        return Ok(cases);
    };
    let generated = problem.first_generated(TRIALS as u64);
    for mut input in tests.iter().cloned().chain(generated).take(TRIALS) {
        if problem.validate(&mut input, Mode::Fresh)?.is_none() && !input.is_guessed() {
            let outcome = right.run_fresh(Request::stdin(&input.text), SAMPLE_BOUNDS)?;
            cases.extend(succeeded(&outcome).then_some((input, outcome.stdout)));
        }
    }
    Ok(cases)
}
