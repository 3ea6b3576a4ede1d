//! Comparing outputs, as bytes.

use std::sync::OnceLock;

use super::{Answer, Check, Checker, Input, Problem, Timeout};
use crate::error::Result;
use crate::executor::Mode;
use crate::findings::{Comparison, Doubt, Warning};
pub(crate) use crate::text::{same_words, words};

/// A right program that prints so many places is taken to be approximate, to a millionth.
const APPROXIMATE_PLACES: usize = 6;
const INFERRED_TOLERANCE: f64 = 1e-6;
/// How many examples' answers are looked at for such decimals.
const TOLERANCE_EXAMPLES: usize = 48;

/// Compares word by word.
#[derive(Default)]
pub(crate) struct Words {
    pub whitespace: Whitespace,
    pub ignore_case: bool,
    /// Only the case of `A` to `Z` is ignored.
    pub is_case_ascii: bool,
    /// The judge often takes `Yes` for `YES`, so that difference proves nothing.
    pub doubts_yes_no: bool,
    pub decimals: Decimals,
    /// The problem is known to have one right answer.
    pub is_unique: bool,
}

/// What comes of a difference in whitespace alone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Whitespace {
    /// What Baekjoon does not forgive earns a warning.
    #[default]
    Warned,
    /// What Baekjoon does not forgive can make an answer wrong.
    AsOnBaekjoon,
    Ignored,
    Exact,
}

/// A number passes if it is within either.
#[derive(Clone, Copy)]
pub(crate) struct Margin {
    pub absolute: f64,
    pub relative: f64,
}

#[derive(Default)]
pub(crate) enum Decimals {
    /// They are words like any other.
    #[default]
    AsText,
    /// The error that the problem allows.
    Within(Margin),
    /// As `Within`, but a right program may be off by as much as the solution, the other way.
    AroundOfficial(Margin),
    /// Equal values match. Holds whether the right answers show that the problem has a tolerance.
    Inferred(OnceLock<bool>),
}

impl Checker for Words {
    fn comparison(&self) -> Comparison {
        if self.is_unique {
            Comparison::Unique
        } else {
            Comparison::Words
        }
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        _: Mode,
    ) -> Result<Check> {
        if self.whitespace == Whitespace::Exact && !gaps(expected).eq(gaps(actual)) {
            return Ok(Check::Wrong(None));
        }
        if same_on_baekjoon(expected, actual) {
            return Ok(Check::Right);
        }
        if self.whitespace != Whitespace::Ignored && same_words(expected, actual) {
            // A right program's empty lines and double blanks are only one way that was accepted.
            let is_wrong = self.whitespace == Whitespace::AsOnBaekjoon
                && !same_on_baekjoon(&trim_output(expected), &trim_output(actual))
                && (input.official.is_some() || !same_indentation(expected, actual));
            return Ok(if is_wrong {
                Check::Wrong(None)
            } else {
                Check::Forgiven(Warning::WhitespaceDiffers)
            });
        }
        let all_match = |same_number: &dyn Fn(&str, &str) -> bool| {
            words(expected).count() == words(actual).count()
                && words(expected)
                    .zip(words(actual))
                    .all(|(expected, actual)| {
                        expected == actual
                            || self.ignore_case && expected.eq_ignore_ascii_case(actual)
                            || self.ignore_case
                                && !self.is_case_ascii
                                && same_but_for_case(expected, actual)
                            || (str::from_utf8(expected)
                                .ok()
                                .zip(str::from_utf8(actual).ok()))
                            .is_some_and(|(expected, actual)| same_number(expected, actual))
                    })
        };
        let all_within = |margin: Margin| all_match(&|one, other| margin.covers(one, other));
        Ok(match &self.decimals {
            Decimals::AsText if all_match(&|_, _| false) => Check::Right,
            _ if input.official.is_none() && all_match(&drops_sign_of_zero) => Check::Right,
            &(Decimals::Within(margin) | Decimals::AroundOfficial(margin))
                if all_within(margin) =>
            {
                Check::Right
            }
            Decimals::AroundOfficial(margin)
                if input.official.is_none() && all_within(margin.doubled()) =>
            {
                Check::Right
            }
            Decimals::Inferred(_) if all_match(&same_decimal) => Check::Right,
            Decimals::Inferred(is_approximate)
                if all_match(&is_close_decimal)
                    && (has_long_decimal(expected)
                        || *is_approximate.get_or_init(|| answers_are_approximate(problem))) =>
            {
                Check::Tolerated(largest_error(expected, actual))
            }
            _ if self.doubts_yes_no && all_match(&same_yes_or_no) => {
                Check::Suspect(Doubt::LetterCase)
            }
            _ => Check::Wrong(None),
        })
    }
}

fn same_yes_or_no(expected: &str, actual: &str) -> bool {
    let is = |word| expected.eq_ignore_ascii_case(word) && actual.eq_ignore_ascii_case(word);
    is("yes") || is("no")
}

/// A right program's `-0.00` comes from its arithmetic, and no statement asks for it.
fn drops_sign_of_zero(expected: &str, actual: &str) -> bool {
    expected.strip_prefix('-') == Some(actual) && actual.parse() == Ok(0.0)
}

/// Where two outputs part, by the problem's own rules for a word. `None` if only whitespace
/// differs, or a program judges.
pub(crate) fn first_wrong_word(
    problem: &Problem,
    input: &Input,
    expected: &[u8],
    actual: &[u8],
) -> Option<usize> {
    let checker = &problem.checker;
    matches!(checker.comparison(), Comparison::Words | Comparison::Unique).then_some(())?;
    let is_wrong = |(expected, actual)| {
        matches!(
            checker.check(problem, input, expected, actual, Mode::Fast),
            Ok(Check::Wrong(_))
        )
    };
    let [expected_count, actual_count] = [expected, actual].map(|text| words(text).count());
    let at_the_end = (expected_count != actual_count).then_some(expected_count.min(actual_count));
    words(expected)
        .zip(words(actual))
        .position(is_wrong)
        .or(at_the_end)
}

/// The runs of whitespace, with `None` for each word.
fn gaps(text: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    let runs = text.chunk_by(|one, other| one.is_ascii_whitespace() == other.is_ascii_whitespace());
    runs.map(|run| run[0].is_ascii_whitespace().then_some(run))
}

/// An output as the collection's checkers expect it: no blanks at the end of a line, and no
/// whitespace at the end of the text, not even one line break.
pub(crate) fn trim_output(output: &[u8]) -> Vec<u8> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines: Vec<&[u8]> = lines.map(<[u8]>::trim_ascii_end).collect();
    lines.join(&b'\n')
}

/// Whether Baekjoon takes two outputs for the same. It forgives whitespace at the end of the text,
/// one blank at the end of a line, and a line break in place of a blank or the reverse.
///
/// Where it is unclear whether the judge forgives a mix of these, this does.
fn same_on_baekjoon(left: &[u8], right: &[u8]) -> bool {
    let (left, right) = (left.trim_ascii_end(), right.trim_ascii_end());
    let as_blank = |byte| if byte == b'\n' { b' ' } else { byte };
    let joined = |text| lines_as_read(text, false).map(as_blank);
    let trimmed = |text| lines_as_read(text, true).map(as_blank);
    left == right || joined(left).eq(joined(right)) || trimmed(left).eq(trimmed(right))
}

/// The bytes without the `\r` of each `\r\n`, and optionally without one blank before a line break.
fn lines_as_read(text: &[u8], drop_blank: bool) -> impl Iterator<Item = u8> {
    let is_kept = move |&at: &usize| match text[at..] {
        [b'\r', b'\n', ..] => false,
        [b' ', b'\n', ..] | [b' ', b'\r', b'\n', ..] => !drop_blank,
        _ => true,
    };
    (0..text.len()).filter(is_kept).map(|at| text[at])
}

fn same_indentation(one: &[u8], other: &[u8]) -> bool {
    fn indents(text: &[u8]) -> impl Iterator<Item = usize> {
        let lines = text
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.trim_ascii().is_empty());
        lines
            .map(|line| line.len() - line.trim_ascii_start().len())
            .filter(|&indent| indent > 0)
    }
    indents(one).eq(indents(other))
}

pub(crate) fn same_but_for_case(one: &[u8], other: &[u8]) -> bool {
    match (str::from_utf8(one), str::from_utf8(other)) {
        (Ok(one), Ok(other)) => same_words(one.to_lowercase(), other.to_lowercase()),
        _ => false,
    }
}

/// It looks like a blank or like nothing, and is not ASCII whitespace.
pub(crate) fn is_invisible(character: char) -> bool {
    !character.is_ascii_whitespace()
        && (character.is_whitespace() || character == '\0' || crate::text::is_zero_width(character))
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Margin {
    pub(crate) fn either(error: f64) -> Self {
        Self {
            absolute: error,
            relative: error,
        }
    }

    fn doubled(self) -> Self {
        Self {
            absolute: 2.0 * self.absolute,
            relative: 2.0 * self.relative,
        }
    }

    fn covers(self, expected: &str, actual: &str) -> bool {
        // The error itself is rounded, and an output right at it should pass.
        let allowed = |expected: f64| 1.000_001 * self.absolute.max(self.relative * expected.abs());
        (number(expected).zip(number(actual)))
            .is_some_and(|(expected, actual)| (expected - actual).abs() <= allowed(expected))
    }
}

/// Of each pair of numbers, the absolute or the relative error, whichever is less.
fn largest_error(expected: &[u8], actual: &[u8]) -> f64 {
    let value = |word| number(str::from_utf8(word).ok()?);
    let error = |(expected, actual)| {
        let (expected, actual) = (value(expected)?, value(actual)?);
        Some((expected - actual).abs() / expected.abs().max(1.0))
    };
    let errors = words(expected).zip(words(actual)).filter_map(error);
    errors.fold(0.0, f64::max)
}

fn is_close_decimal(expected: &str, actual: &str) -> bool {
    expected.contains('.') && Margin::either(INFERRED_TOLERANCE).covers(expected, actual)
}

/// The same value, but for trailing zeros and for the last digits of a small floating-point number.
fn same_decimal(expected: &str, actual: &str) -> bool {
    fn trimmed(word: &str) -> &str {
        if word.contains('.') {
            word.trim_end_matches('0').trim_end_matches('.')
        } else {
            word
        }
    }
    let is_small = |number: f64| number.abs() < 1e6;
    expected.contains('.')
        && number(expected).is_some_and(|value| {
            trimmed(expected) == trimmed(actual)
                || is_small(value) && Margin::either(1e-12).covers(expected, actual)
        })
}

fn has_long_decimal(output: &[u8]) -> bool {
    words(output).flat_map(str::from_utf8).any(|word| {
        let places = word.split_once('.').map_or(0, |(_, places)| places.len());
        places >= APPROXIMATE_PLACES && number(word).is_some()
    })
}

fn answers_are_approximate(problem: &Problem) -> bool {
    problem.examples().iter().take(TOLERANCE_EXAMPLES).any(|input| {
        matches!(problem.answer(input, Timeout::Short), Ok(Answer::Known(answer)) if has_long_decimal(&answer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_compared_word_by_word() {
        assert!(same_words("1\n2\n", " 1 \t2\r\n\r\n"));
        assert!(!same_words("1\n2\n", "12\n"));
        assert!(!same_words("1\n", "1\n1\n"));
        assert!(!same_words("1\n", ""));
        assert!(!same_words("IMPOSSIBLE\n", "Impossible\n"));
        assert!(!same_words(b"\x81", b"\x82"));
    }

    #[test]
    fn baekjoon_forgives_line_ends_but_not_alignment() {
        for (expected, actual, is_same) in [
            ("1 2\n3\n", "1 2 \n3 \n\n\t", true),
            ("1 2\n3\n", "1\n2 3", true),
            ("1 2\n3\n", "1 2\r\n3\r\n", true),
            ("1\n\n2\n", "1  2", true),
            (" *\n**\n", "*\n**\n", false),
            ("1\n2\n", "1  \n2\n", false),
            ("1\n2\n", "1\n\n2\n", false),
            ("1 2\n", "1\t2\n", false),
        ] {
            let [expected, actual] = [expected, actual].map(str::as_bytes);
            assert_eq!(same_on_baekjoon(expected, actual), is_same, "{actual:?}");
            assert_eq!(same_on_baekjoon(actual, expected), is_same, "{actual:?}");
        }
    }

    #[test]
    fn a_checker_gets_outputs_without_blanks_at_the_ends() {
        assert_eq!(trim_output(b" a \r\n\r\n\xff\t\n\n"), b" a\n\n\xff");
    }

    #[test]
    fn without_a_tolerance_only_equal_values_match() {
        assert!(same_decimal("0.5", "0.500000") && same_decimal("20.0", "20"));
        assert!(same_decimal("0.3", "0.30000000000000004"));
        assert!(!same_decimal("1000000.25", "1000000.26"));
        assert!(!same_decimal(
            "791598011937590890.0",
            "791598011937590912.0"
        ));
        assert!(!same_decimal("20", "2") && !same_decimal("a.0", "a"));
    }

    #[test]
    fn only_a_right_programs_negative_zero_is_forgiven() {
        assert!(drops_sign_of_zero("-0.00", "0.00"));
        assert!(!drops_sign_of_zero("0.00", "-0.00") && !drops_sign_of_zero("-0.01", "0.01"));
    }

    #[test]
    fn an_inferred_tolerance_is_for_decimals_alone() {
        assert!(is_close_decimal("0.333333333", "0.3333333"));
        assert!(!is_close_decimal("0.333333333", "0.3334"));
        assert!(!is_close_decimal("0.333333333", "nan"));
        assert!(!is_close_decimal("1000000000001", "1000000000000"));
        assert!(has_long_decimal(b"x 0.333333") && !has_long_decimal(b"0.33333 www.example"));
    }
}
