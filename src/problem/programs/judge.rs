//! Whether an output that differs from the expected one is right all the same.

use super::folder;
use super::inputs::on_input;
use super::task::OwnProblem;
use super::worker::{Care, Worker};
use crate::error::{Error, Result};
use crate::run::{End, Outcome, Request};
use crate::search::Case;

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
/// Decimals with so many places are taken to be approximate, to a millionth.
const APPROXIMATE_PLACES: usize = 6;

pub(super) enum Ruling {
    Right,
    Wrong(Option<Outcome>),
    /// The checker itself failed.
    Void(Error),
}

pub(super) struct Judge<'a> {
    problem: &'a OwnProblem,
    checker: Option<Worker<'a>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(problem: &'a OwnProblem) -> Self {
        Self {
            problem,
            checker: problem.checker.as_ref().map(Worker::new),
        }
    }

    pub(super) fn rule(&mut self, case: &Case, actual: &[u8], care: Care) -> Result<Ruling> {
        let Case { input, expected } = case;
        let actual = String::from_utf8_lossy(actual);
        if expected
            .split_ascii_whitespace()
            .eq(actual.split_ascii_whitespace())
        {
            return Ok(Ruling::Right);
        }
        if self.checker.is_some() {
            return self.check(input, expected, &actual, care);
        }
        let is_right = match self.problem.special_judge {
            Some(special) => special,
            None if are_close(expected, &actual) => {
                self.problem.warn(tr!(
                    "decimals within a millionth of the expected ones were taken as right; --checker sets another rule",
                    "오차가 백만분의 1 이내인 소수는 정답으로 보았습니다. 기준을 바꾸려면 --checker를 쓰세요"
                ));
                true
            }
            None => false,
        };
        Ok(if is_right {
            Ruling::Right
        } else {
            Ruling::Wrong(None)
        })
    }

    pub(super) fn step_down(&mut self) -> bool {
        self.checker.as_mut().is_some_and(Worker::step_down)
    }

    /// The checker's ruling, even on equal outputs.
    pub(super) fn check(
        &mut self,
        input: &str,
        expected: &str,
        actual: &str,
        care: Care,
    ) -> Result<Ruling> {
        let Some(checker) = &mut self.checker else {
            return Ok(Ruling::Right);
        };
        let (actual, expected) = (folder::tidy(actual), folder::tidy(expected));
        let files: Vec<(&str, &[u8])> = FILES
            .into_iter()
            .zip([input, &actual, &expected].map(str::as_bytes))
            .collect();
        let request = Request {
            stdin: &[],
            arguments: &FILES.map(str::to_owned),
            files: &files,
        };
        let has_ruled = |outcome: &Outcome| matches!(outcome.end, End::Exited(0..=2));
        let outcome = checker.run_with(care, request, has_ruled)?;
        let words = String::from_utf8_lossy(&outcome.stderr);
        Ok(match outcome.end {
            End::Exited(0) => Ruling::Right,
            End::Exited(status)
                if REJECTIONS.contains(&status)
                    && !CRASH_WORDS.iter().any(|crash| words.contains(crash)) =>
            {
                Ruling::Wrong(Some(outcome))
            }
            _ => Ruling::Void(checker.helper.failure(&outcome, &on_input(input))),
        })
    }
}

/// Whether the outputs differ only in how precisely they print decimals.
fn are_close(expected: &str, actual: &str) -> bool {
    let close = |(expected, actual): (&str, &str)| {
        let places = expected.split_once('.').map(|(_, places)| places.len());
        match (places, expected.parse::<f64>(), actual.parse::<f64>()) {
            _ if expected == actual => true,
            (Some(APPROXIMATE_PLACES..), Ok(expected), Ok(actual)) => {
                (expected - actual).abs() <= 1.000_001e-6 * expected.abs().max(1.0)
            }
            (Some(_), Ok(expected), Ok(actual)) => {
                (expected - actual).abs() <= 1e-12 * expected.abs().max(1.0)
            }
            _ => false,
        }
    };
    let [expected, actual] = [expected, actual].map(str::split_ascii_whitespace);
    expected.clone().count() == actual.clone().count() && expected.zip(actual).all(close)
}

#[cfg(test)]
mod tests {
    use super::are_close;

    #[test]
    fn only_long_decimals_are_approximate() {
        assert!(are_close("0.333333333 x", "0.3333333 x"));
        assert!(are_close("0.5", "0.500000"));
        assert!(!are_close("0.333333333", "0.3334"));
        assert!(!are_close("1000000.25", "1000000.26"));
        assert!(!are_close("1000000000001", "1000000000000"));
        assert!(!are_close("0.333333333", "nan"));
        assert!(!are_close("0.333333333", "0.333333333 1"));
    }
}
