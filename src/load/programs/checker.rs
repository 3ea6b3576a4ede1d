//! The user's checker, with testlib's arguments and exit codes or those of a problem package.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, SAMPLE_BOUNDS, last_words, succeeded};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::findings::{Comparison, Fault, FaultKind, Trust, excerpt};
use crate::load::Protocol;
use crate::problem::compare::trim_output;
use crate::problem::{Check, Checker, Input, Problem};
use crate::run::PackageProgram;

/// In testlib's order: the input, the output to judge, the right output.
pub(super) const FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's wrong answer, wrong format, extra output, partial points and early end of file.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
/// Interpreters exit with 1 on a crash too, which only their words tell from a rejection.
const CRASH_WORDS: [&str; 4] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "\n    at ",
    "\ngoroutine ",
];

/// On how many inputs a checker is tried where no test has an answer.
const TRIALS: usize = 3;
const NONSENSE: [&[u8]; 2] = [b"", b"banrye -987654321 nonsense\n"];

#[derive(Clone)]
pub(crate) struct ProgramChecker {
    helper: Arc<Helper>,
    /// Whether outputs end in a line break. The collection's do not, and its checkers mind.
    final_newline: bool,
    needs_answer: bool,
}

impl ProgramChecker {
    /// Tries the checker before any solution depends on it. `right` is the first right program.
    pub(crate) fn new(
        problem: &Problem,
        helper: Arc<Helper>,
        right: Option<&Helper>,
    ) -> Result<Self> {
        let final_newline = helper.name.trust != Trust::ThirdParty;
        let mut checker = Self {
            helper,
            final_newline,
            needs_answer: true,
        };
        // A package's answer files need not be outputs, so they cannot try its validator.
        if checker.helper.protocol != Protocol::Package {
            checker.try_on(&answered_examples(problem, right)?, right)?;
            checker.needs_answer = checker.helper.protocol == Protocol::Testlib
                && (right.is_some() || !checker.judges_alone(&problem.stored())?);
        }
        Ok(checker)
    }

    /// Whether it takes the first tests' answer files as outputs. If not, they are hints for it, and
    /// no program's output can stand in for one.
    pub(crate) fn takes_outputs_as_answers(&self, tests: &[Input]) -> Result<bool> {
        for test in tests.iter().take(TRIALS) {
            let answer = test.official.as_deref().unwrap_or_default();
            if !matches!(self.ask(test, answer, answer, Mode::Fresh)?, Check::Right) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// It has to take right answers, with a final line break or without, and to reject nonsense.
    fn try_on(&mut self, cases: &[(Input, Vec<u8>)], right: Option<&Helper>) -> Result<()> {
        let first_fault = |checker: &Self| {
            let fault = |(input, expected): &(Input, Vec<u8>)| {
                checker
                    .rejection_of_answer(right, input, expected, Mode::Fresh)
                    .transpose()
            };
            cases.iter().find_map(fault).transpose()
        };
        if let Some(fault) = first_fault(self)? {
            self.final_newline = !self.final_newline;
            if first_fault(self)?.is_some() {
                return Err(fault.into());
            }
        }
        let mut verdict = Ok(());
        for (input, expected) in cases.iter().filter(|case| !case.1.trim_ascii().is_empty()) {
            for nonsense in NONSENSE {
                if !matches!(
                    self.ask(input, expected, nonsense, Mode::Fresh)?,
                    Check::Right
                ) {
                    return Ok(());
                }
            }
            verdict = Err(self
                .helper
                .fault(FaultKind::AcceptsAnything, String::new())
                .into());
        }
        verdict
    }

    /// Whether it takes the official answers when it is not told them. Without any, one that a flag
    /// names is taken to be meant so.
    fn judges_alone(&self, tests: &[Input]) -> Result<bool> {
        let mut is_shown = self.helper.name.trust == Trust::User;
        for test in tests {
            let Some(official) = &test.official else {
                continue;
            };
            let ask = |output| self.ask(test, b"", output, Mode::Fresh);
            is_shown = matches!(ask(official)?, Check::Right)
                && matches!(ask(NONSENSE[1])?, Check::Wrong(_));
            if !is_shown {
                break;
            }
        }
        Ok(is_shown)
    }

    /// Why it does not take the right answer, which is official or else `author`'s.
    pub(super) fn rejection_of_answer(
        &self,
        author: Option<&Helper>,
        input: &Input,
        expected: &[u8],
        mode: Mode,
    ) -> Result<Option<Fault>> {
        Ok(match self.ask(input, expected, expected, mode)? {
            Check::Failed(fault) => Some(*fault),
            Check::Wrong(reason) => {
                let author = author.filter(|_| input.official.is_none());
                let kind = FaultKind::RejectsAnswer {
                    author: author.map(|author| author.name.path.clone()),
                };
                Some(input.fault(self.helper.name.clone(), kind, reason.unwrap_or_default()))
            }
            _ => None,
        })
    }

    /// The checker's own verdict, even on equal outputs.
    fn ask(&self, input: &Input, expected: &[u8], actual: &[u8], mode: Mode) -> Result<Check> {
        let protocol = self.helper.protocol;
        let outcome = match protocol {
            Protocol::Testlib | Protocol::Cph => self.run_testlib(input, expected, actual, mode)?,
            Protocol::Package => self.run_packaged(input, expected, actual, mode)?,
        };
        if let Some(points) = score(&outcome).filter(|_| protocol == Protocol::Testlib) {
            // Full marks are what the right output gets.
            let best =
                (actual != expected).then(|| self.run_testlib(input, expected, expected, mode));
            let best = best.transpose()?.map_or(Some(points), |best| score(&best));
            return Ok(
                match best.is_some_and(|best| points > 0.0 && points >= best) {
                    true => Check::Right,
                    false => Check::Wrong(Some(last_words(&outcome))),
                },
            );
        }
        Ok(verdict_of(&self.helper, input, &outcome))
    }

    fn run_testlib(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Outcome> {
        let [actual, expected] = [actual, expected].map(|output| {
            let mut output = trim_output(output);
            output.extend(self.final_newline.then_some(b'\n'));
            output
        });
        let files: Vec<(&str, &[u8])> = FILES
            .into_iter()
            .zip([input.text.as_bytes(), &actual, &expected])
            .collect();
        let count = FILES.len() - usize::from(self.helper.protocol == Protocol::Cph);
        let request = Request {
            arguments: &FILES.map(str::to_owned)[..count],
            files: &files,
            ..Request::default()
        };
        let has_ruled = |outcome: &Outcome| {
            matches!(outcome.end, End::Exited(0..=2)) || score(outcome).is_some()
        };
        self.helper.run(request, BOUNDS, mode, has_ruled)
    }

    /// The working folder is the one for feedback.
    fn run_packaged(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Outcome> {
        let [input_file, _, answer_file] = FILES;
        let arguments = [input_file, answer_file, "./"].map(str::to_owned);
        let request = Request {
            stdin: actual,
            arguments: &[&arguments[..], &self.helper.arguments].concat(),
            files: &[(input_file, input.text.as_bytes()), (answer_file, expected)],
            ..Request::default()
        };
        let has_ruled = |outcome: &Outcome| PackageProgram::VERDICTS.contains(&outcome.end);
        self.helper.run(request, BOUNDS, mode, has_ruled)
    }
}

/// What the exit status of a checker or an interactor means.
pub(super) fn verdict_of(helper: &Helper, input: &Input, outcome: &Outcome) -> Check {
    let rejections = match helper.protocol {
        Protocol::Testlib | Protocol::Cph => &REJECTIONS[..],
        Protocol::Package => &[PackageProgram::REJECTS],
    };
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let has_crashed = CRASH_WORDS.iter().any(|words| stderr.contains(words));
    match outcome.end {
        End::Exited(status) if status == helper.protocol.acceptance() => Check::Right,
        End::Exited(status) if rejections.contains(&status) && !has_crashed => {
            Check::Wrong(Some(last_words(outcome)).filter(|reason| !reason.is_empty()))
        }
        _ => Check::Failed(helper.failure(input, outcome)),
    }
}

/// The number in testlib's `quitp` or `_pc`. Only its message tells, since `_pc(0)` exits with 0.
pub(super) fn score(outcome: &Outcome) -> Option<f64> {
    let said = String::from_utf8_lossy(&outcome.stderr);
    let mut starts = ["points ", "partially correct ("].into_iter();
    let rest = starts.find_map(|start| said.lines().find_map(|line| line.strip_prefix(start)))?;
    rest.split([' ', ')']).next()?.parse().ok()
}

impl Checker for ProgramChecker {
    fn comparison(&self) -> Comparison {
        Comparison::Checker
    }

    fn needs_answer(&self) -> bool {
        self.needs_answer
    }

    /// Equal outputs are put to the checker only in fresh runs: the first ones, then at growing gaps.
    fn check(
        &self,
        _: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        let is_equal = expected == actual || trim_output(expected) == trim_output(actual);
        if is_equal && mode == Mode::Fast && self.needs_answer {
            return Ok(Check::Right);
        }
        let mut check = self.ask(input, expected, actual, mode)?;
        if let Check::Failed(fault) = &mut check
            && let FaultKind::Failed(ending) = &fault.kind
            && mode == Mode::Fresh
            && matches!(self.ask(input, expected, expected, mode)?, Check::Right)
        {
            fault.kind =
                FaultKind::FailsOnOutput(ending.clone(), excerpt(&String::from_utf8_lossy(actual)));
        }
        Ok(check)
    }
}

/// The tests with official answers, or else a few inputs with the right program's.
fn answered_examples(problem: &Problem, right: Option<&Helper>) -> Result<Vec<(Input, Vec<u8>)>> {
    let tests = problem.stored();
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
            let outcome = right.run_fresh(problem.request(&input.text, None), SAMPLE_BOUNDS)?;
            cases.extend(succeeded(&outcome).then_some((input, outcome.stdout)));
        }
    }
    Ok(cases)
}
