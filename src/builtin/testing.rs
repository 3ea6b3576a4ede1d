//! What the tests of the problems share.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;

use super::{BuiltIn, Random};
use crate::input::InputError;
use crate::picture::{Label, Picture};
use crate::skip::{Missing, skip_without};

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
pub(super) struct SolverPaths<Way: 'static, Parsed> {
    pub ways: &'static [(&'static str, Way)],
    pub solve: fn(Way, &[u8], &mut String) -> Result<(), InputError>,
    pub parse: fn(&[u8]) -> Result<Parsed, InputError>,
    pub reference: fn(&str) -> String,
}

impl<Way: Copy, Parsed: Debug> SolverPaths<Way, Parsed> {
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

pub(super) fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    *items.choose(random).unwrap()
}

/// Asserts the output of every solver path and of the second opinion.
#[track_caller]
pub(super) fn assert_output(problem: &BuiltIn, input: &str, expected: &str) {
    for (way, output) in (problem.solve_every_way)(input) {
        assert_eq!(output, expected, "{way}:\n{input:.400}");
    }
    assert_eq!(
        problem.second_opinion(input).1,
        expected,
        "second opinion:\n{input:.400}"
    );
}

/// A contest's input and output under `../shared/data`, if they are there.
pub(super) fn official(name: &str) -> Option<(String, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/data")
        .join(name);
    let read = |extension| fs::read_to_string(path.with_extension(extension)).ok();
    let files = read("in").zip(read("out"));
    if files.is_none() {
        skip_without(Missing::SharedData);
    }
    files
}

/// The labels of one panel, with spaces between cells and `/` between rows.
pub(super) fn labels(picture: &Picture, panel: usize) -> String {
    let cells = picture.panels[panel]
        .cells
        .iter()
        .map(|cell| match cell.label {
            Label::Symbol(symbol) => symbol.to_string(),
            Label::Number(number) => number.to_string(),
            Label::Marked(symbol, number) => format!("{symbol}{number}"),
        });
    let cells: Vec<String> = cells.collect();
    let rows: Vec<String> = cells
        .chunks(picture.width)
        .map(|row| row.join(" "))
        .collect();
    rows.join("/")
}

/// The ids of the features that hold of an input.
pub(super) fn features(problem: &BuiltIn, input: &str) -> Vec<&'static str> {
    let holding = problem
        .features
        .iter()
        .filter(|feature| (feature.holds)(input));
    holding.map(|feature| feature.id).collect()
}
