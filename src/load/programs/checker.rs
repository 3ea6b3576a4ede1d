//! The user's checker, with testlib's arguments and exit codes or those of a problem package.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, ending, last_words};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::findings::{Comparison, FaultKind, excerpt};
use crate::load::Protocol;
use crate::problem::compare::trim_output;
use crate::problem::{Check, Checker, Input, Problem};

/// In testlib's order: the input, the output to judge, the right output.
const FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's wrong answer, wrong format, extra output, partial points and early end of file.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
const PACKAGE_REJECTION: i32 = 43;
/// Interpreters exit with 1 on a crash too, which only their words tell from a rejection.
const CRASH_WORDS: [&str; 4] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "\n    at ",
    "\ngoroutine ",
];

#[derive(Clone)]
pub(super) struct ProgramChecker {
    pub helper: Arc<Helper>,
    /// Whether outputs end in a line break. The collection's do not, and its checkers mind.
    pub final_newline: bool,
    pub needs_answer: bool,
}

impl ProgramChecker {
    /// The checker's own word, even on equal outputs.
    pub(super) fn ask(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        let protocol = self.helper.protocol;
        let (outcome, rejections) = match protocol {
            Protocol::Testlib => (
                self.run_testlib(input, expected, actual, mode)?,
                &REJECTIONS[..],
            ),
            Protocol::Package => (
                self.run_packaged(input, expected, actual, mode)?,
                &[PACKAGE_REJECTION][..],
            ),
        };
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let has_crashed = CRASH_WORDS.iter().any(|words| stderr.contains(words));
        Ok(match outcome.end {
            End::Exited(status) if status == protocol.acceptance() => Check::Right,
            End::Exited(status) if rejections.contains(&status) && !has_crashed => {
                Check::Wrong(Some(last_words(&outcome)).filter(|reason| !reason.is_empty()))
            }
            _ => {
                let kind = FaultKind::Failed(ending(&outcome));
                Check::Failed(Box::new(input.fault(
                    self.helper.name.clone(),
                    kind,
                    last_words(&outcome),
                )))
            }
        })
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
        let request = Request {
            stdin: &[],
            arguments: &FILES.map(str::to_owned),
            files: &files,
        };
        let has_ruled = |outcome: &Outcome| matches!(outcome.end, End::Exited(0..=2));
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
        };
        let has_ruled =
            |outcome: &Outcome| matches!(outcome.end, End::Exited(42..=PACKAGE_REJECTION));
        self.helper.run(request, BOUNDS, mode, has_ruled)
    }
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
