//! What is true of fire and its relatives in particular; `conformance` has the rest.

mod answers;
mod laws;
mod parser;
mod pictures;
mod shrinking;
mod solver;

use super::Escape;
use crate::problems::Problem;

/// An input written on one line, with `/` for each line break.
fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

/// Asserts the output of every solver path and of the second opinion.
#[track_caller]
fn assert_output(problem: &Escape, input: &str, expected: &str) {
    let shape = problem.describe(input);
    for (way, output) in problem.solve_every_way(input) {
        assert_eq!(output, expected, "{way} on {shape}:\n{input:.400}");
    }
    let (_, output) = problem.second_opinion(input);
    assert_eq!(output, expected, "second opinion on {shape}:\n{input:.400}");
}
