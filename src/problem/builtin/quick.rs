//! Helpers for the `quick_tests` modules. Those need no more than a parser, a solver and a
//! reference, and take a fraction of a second, because `tools/mutants` runs them for each mutant.

use std::fmt::Debug;
use std::io::Write;
use std::ops::RangeInclusive;

use crate::input::InputError;

/// Says that a test is skipped, past the harness's capture of output.
pub(crate) fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    writeln!(std::io::stderr(), "skipped {test}: {reason}").unwrap();
}

/// An input written on one line, with `/` for each line break.
pub(super) fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

/// Asserts the error of the plain parser and of the solver, and that nothing was printed.
#[track_caller]
pub(super) fn assert_refusal(
    parsed: Result<impl Debug, InputError>,
    solve: impl FnOnce(&mut String) -> Result<(), InputError>,
    expected: &str,
) {
    let error = parsed.expect_err(expected);
    assert_eq!(error.to_string(), expected);
    let mut output = "kept".to_owned();
    assert_eq!(solve(&mut output), Err(error));
    assert_eq!(output, "kept");
}

/// A solver that has several ways to read its input, with the parser and reference it is held to.
pub(super) struct Solver<Way: 'static, Parsed> {
    pub ways: &'static [(&'static str, Way)],
    pub solve: fn(Way, &[u8], &mut String) -> Result<(), InputError>,
    pub parse: fn(&[u8]) -> Result<Parsed, InputError>,
    pub reference: fn(&str) -> String,
}

impl<Way: Copy, Parsed: Debug> Solver<Way, Parsed> {
    #[track_caller]
    pub(super) fn assert_every_way(&self, input: &str, expected: &str) {
        for &(name, way) in self.ways {
            let mut output = String::new();
            (self.solve)(way, input.as_bytes(), &mut output).unwrap();
            assert_eq!(output, expected, "{name}:\n{input:.400}");
        }
    }

    #[track_caller]
    pub(super) fn assert_output(&self, input: &str, expected: &str) {
        self.assert_every_way(input, expected);
        assert_eq!((self.reference)(input), expected, "{input:.400}");
    }

    #[track_caller]
    pub(super) fn assert_error(&self, input: &str, expected: &str) {
        for &(_, way) in self.ways {
            let solve = |output: &mut String| (self.solve)(way, input.as_bytes(), output);
            assert_refusal((self.parse)(input.as_bytes()), solve, expected);
        }
    }
}

/// A seeded generator that needs no library and is fast even when it is not optimized.
pub(super) struct Dice(pub u64);

impl Dice {
    pub(super) fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        range.start() + (self.0 >> 33) as usize % (range.end() - range.start() + 1)
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0..=items.len() - 1)]
    }
}
