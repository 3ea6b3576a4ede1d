//! The user's checker, with testlib's arguments and exit codes.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, ending, last_words};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::findings::{Comparison, FaultKind, excerpt};
use crate::problem::compare::trim_output;
use crate::problem::{Check, Checker, Input, Problem};

/// In testlib's order: the input, the output to judge, the right output.
const FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's wrong answer, wrong format, extra output, partial points and early end of file.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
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
        let outcome = self.helper.run(request, BOUNDS, mode, has_ruled)?;
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let has_crashed = CRASH_WORDS.iter().any(|words| stderr.contains(words));
        Ok(match outcome.end {
            End::Exited(0) => Check::Right,
            End::Exited(status) if REJECTIONS.contains(&status) && !has_crashed => {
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
