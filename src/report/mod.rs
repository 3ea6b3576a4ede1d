//! Rendering results. Everything here returns text; `cli` prints it.

pub(crate) mod check;
mod columns;
pub(crate) mod hunt;
pub(crate) mod picture;
mod plain;
mod transcript;
pub(crate) mod wording;

pub(crate) use columns::{columns, megabytes, milliseconds};
pub(crate) use plain::{excerpt, one_line, printable};

use crate::findings::Facts;
use crate::text::same_words;

/// The expected output and the solution's, each empty if there is none.
fn outputs_of(facts: &Facts) -> [&str; 2] {
    [&facts.expected, &facts.actual].map(|it| it.as_deref().unwrap_or_default())
}

/// How many lines the outputs start with alike.
fn equal_lines(facts: &Facts) -> usize {
    let [expected, actual] = outputs_of(facts).map(str::lines);
    expected
        .zip(actual)
        .take_while(|it| same_words(it.0, it.1))
        .count()
}

/// The cases of a built-in problem that were answered wrongly, from 0, each with its right answer.
fn wrong_cases(facts: &Facts) -> impl Iterator<Item = (usize, &str)> {
    let [expected, mut actual] = outputs_of(facts).map(str::split_whitespace);
    (expected.enumerate()).filter(move |(_, answer)| actual.next() != Some(answer))
}
