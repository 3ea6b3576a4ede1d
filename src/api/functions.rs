//! The parts of a problem that are the user's own functions.

use super::panics::caught;
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::{Comparison, OracleKind};
use crate::problem::{
    Answer, Check, Checker, CrossCheck, Input, Oracle, Problem, Provenance, Timeout,
};

#[derive(Clone, Copy)]
pub(super) struct Naive(pub fn(&str) -> String);

/// Takes the input, the expected output and the one to judge.
#[derive(Clone, Copy)]
pub(super) struct Accepts(pub fn(&str, &str, &str) -> bool);

/// A fault of the problem's own functions, which must not count against a solution.
fn fault(message: String, input: &Input) -> Error {
    let input = input.text.clone();
    Error::Disagreement { message, input }
}

impl Naive {
    fn output(self, input: &Input) -> Result<Vec<u8>> {
        let output = caught(|| self.0(&input.text).into_bytes());
        output.map_err(|panic| fault(format!("the naive function {panic}"), input))
    }
}

impl Oracle for Naive {
    fn answer(&self, _: &Problem, inputs: &[&Input], _: Timeout) -> Result<Vec<Answer>> {
        let answer = |input: &&Input| self.output(input).map(Answer::Known);
        inputs.iter().map(answer).collect()
    }

    fn cross_check(&self, problem: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        let again = self.output(input)?;
        let check = (problem.checker).check(problem, input, expected, &again, Mode::Fresh)?;
        if matches!(check, Check::Wrong(_)) {
            let message = if again == expected {
                "the checker rejects the naive function's own output"
            } else {
                "the naive function gives two different outputs"
            };
            return Err(fault(message.to_owned(), input));
        }
        Ok(CrossCheck::Confirmed(Provenance {
            kind: OracleKind::User,
            files: Vec::new(),
            is_lone: false,
            doubts: Vec::new(),
        }))
    }
}

impl Checker for Accepts {
    fn comparison(&self) -> Comparison {
        Comparison::Checker
    }

    /// A panic rejects the output, as when it does not parse. One on the expected output too is
    /// caught by the cross-check.
    fn check(
        &self,
        _: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        _: Mode,
    ) -> Result<Check> {
        let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
        Ok(match caught(|| self.0(&input.text, &expected, &actual)) {
            Ok(true) => Check::Right,
            Ok(false) => Check::Wrong(None),
            Err(panic) => Check::Wrong(Some(panic)),
        })
    }
}
