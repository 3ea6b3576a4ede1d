//! Comparing outputs where more than one is right, and there is no checker program.

use std::cmp::Ordering;

use crate::error::Result;
use crate::executor::Mode;
use crate::findings::{Comparison, Doubt};
use crate::format::{AnyOrder, Judging};
use crate::problem::compare::words;
use crate::problem::{Check, Checker, Input, Problem};

/// Compares outputs as multisets of words or of lines.
pub(super) struct Unordered {
    pub inner: Box<dyn Checker>,
    pub parts: AnyOrder,
}

impl Checker for Unordered {
    fn comparison(&self) -> Comparison {
        Comparison::AnyOrder
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        let [expected, actual] = [expected, actual].map(|output| sorted(output, self.parts));
        self.inner.check(problem, input, &expected, &actual, mode)
    }
}

/// Numbers go by value and letters in any case, so that words that may match end up in one place.
fn sorted(output: &[u8], parts: AnyOrder) -> Vec<u8> {
    let key = |word: &[u8]| {
        let number = str::from_utf8(word)
            .ok()
            .and_then(|it| it.parse::<f64>().ok());
        (
            number.filter(|it| it.is_finite()),
            word.to_ascii_lowercase(),
            word.to_vec(),
        )
    };
    let is_gap = |byte: &u8| match parts {
        AnyOrder::Words => byte.is_ascii_whitespace(),
        AnyOrder::Lines => *byte == b'\n',
    };
    let mut parts: Vec<Vec<_>> = output
        .split(is_gap)
        .map(|part| words(part).map(key).collect())
        .collect();
    parts.retain(|part| !part.is_empty());
    parts.sort_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
    // A word of its own ends each part, since the comparison takes a line break for a blank.
    let words =
        (parts.iter()).flat_map(|part| part.iter().map(|key| &key.2[..]).chain([&b"\0"[..]]));
    words.collect::<Vec<_>>().join(&b' ')
}

/// A difference is only a suspect, unless the statement's rules show that it cannot be right.
pub(super) struct SeveralAnswers {
    pub inner: Box<dyn Checker>,
    pub rules: Judging,
    /// An output holds the answers to several test cases.
    pub has_cases: bool,
}

impl Checker for SeveralAnswers {
    fn comparison(&self) -> Comparison {
        Comparison::Unchecked
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        let check = self.inner.check(problem, input, expected, actual, mode)?;
        if !matches!(check, Check::Wrong(_)) {
            return Ok(check);
        }
        if self.differ_on_existence(expected, actual) {
            return Ok(Check::Wrong(Some(tr!(
                "several answers may be right, but the outputs differ on whether there is one",
                "정답은 여러 개일 수 있지만, 답이 있는지에 대해 두 출력이 다릅니다"
            ))));
        }
        let [first, other] =
            [expected, actual].map(|output| words(output).next().unwrap_or_default());
        if self.rules.has_unique_first_number
            && matches!(
                self.inner.check(problem, input, first, other, mode)?,
                Check::Wrong(_)
            )
        {
            return Ok(Check::Wrong(Some(tr!(
                "several answers may be right, but all start with the same number",
                "정답은 여러 개일 수 있지만 첫 번째 수는 모두 같습니다"
            ))));
        }
        if self.rules.has_unique_word_count && words(expected).count() != words(actual).count() {
            return Ok(Check::Wrong(Some(tr!(
                "several answers may be right, but all have the same number of words",
                "정답은 여러 개일 수 있지만 단어의 개수는 모두 같습니다"
            ))));
        }
        Ok(Check::Suspect(Doubt::SeveralAnswers))
    }
}

impl SeveralAnswers {
    /// Whether one output says that there is no answer where the other does not.
    fn differ_on_existence(&self, expected: &[u8], actual: &[u8]) -> bool {
        let is_none = |line: &[u8]| {
            self.rules
                .no_answer
                .iter()
                .any(|it| line.eq_ignore_ascii_case(it.as_bytes()))
        };
        // Answers take any number of lines, so only YES and NO show which case a line belongs to.
        let is_yes = |line: &[u8]| is_none(b"no") && line.eq_ignore_ascii_case(b"yes");
        let claims = |output: &[u8]| -> Vec<bool> {
            let lines = output
                .trim_ascii()
                .split(|&byte| byte == b'\n')
                .map(<[u8]>::trim_ascii);
            let lines = lines.take(if self.has_cases { usize::MAX } else { 1 });
            lines
                .filter(|line| is_none(line) || is_yes(line))
                .map(is_none)
                .collect()
        };
        let [one, other] = [expected, actual].map(claims);
        let count = |claims: &[bool]| claims.iter().filter(|&&is_none| is_none).count();
        is_none(expected.trim_ascii())
            || count(&one) != count(&other)
            || one.len() == other.len() && one != other
    }
}
