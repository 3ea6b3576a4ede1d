//! For tests that spell out an input and what must become of it.

use std::fs;
use std::path::Path;

use super::BuiltIn;
pub(super) use super::quick::lines;
use crate::picture::{Label, Picture};

/// Asserts the output of every solver path and of the second opinion.
#[track_caller]
pub(super) fn assert_output(problem: &dyn BuiltIn, input: &str, expected: &str) {
    for (way, output) in problem.solve_every_way(input) {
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
        super::quick::skip(&format!("../shared/data/{name}.in is not there"));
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
pub(super) fn features(problem: &dyn BuiltIn, input: &str) -> Vec<&'static str> {
    let holding = problem
        .features()
        .iter()
        .filter(|feature| (feature.holds)(input));
    holding.map(|feature| feature.id).collect()
}
