//! Inputs as people post and save them.
//!
//! The reader writes the input again in its strict form, and the problem's own parser has the last
//! word on that. Where a text has two readings, it takes neither.

mod cases;
mod decode;
mod margin;
mod notes;
mod rows;
#[cfg(test)]
mod tests;
mod words;

use super::{Field, InputError};
use crate::problem::builtin::BuiltIn;
use notes::Notes;

/// How a problem's input is laid out: all that the forgiving reader needs to know of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The case count on the first line, if the problem has one.
    pub cases: Option<Field>,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Grid {
        height: Field,
        width: Field,
        /// The size line is `w h`.
        width_first: bool,
        /// Every character that may be a cell.
        cells: &'static str,
        /// A line with the keys held, or `0`, follows the rows.
        key_line: bool,
    },
    /// `N M`, then M lines of four numbers from 1 to N.
    Switches { side: Field, count: Field },
}

impl Layout {
    fn cells(&self) -> &'static str {
        match self.body {
            Body::Grid { cells, .. } => cells,
            Body::Switches { .. } => "",
        }
    }

    /// The text of each case of a strictly legal input.
    #[cfg(feature = "cli")]
    pub(crate) fn cases_of<'a>(&self, input: &'a str) -> Vec<&'a str> {
        if self.cases.is_none() {
            return vec![input];
        }
        let is_size = |line: &&str| line.contains(' ');
        let sizes = input.lines().filter(is_size);
        let starts: Vec<usize> = sizes
            .map(|line| words::offset(input, line))
            .chain([input.len()])
            .collect();
        starts
            .windows(2)
            .map(|span| &input[span[0]..span[1]])
            .collect()
    }

    /// The input that holds just this one of [`Self::cases_of`].
    #[cfg(feature = "cli")]
    pub(crate) fn alone(&self, case: &str) -> String {
        let count = if self.cases.is_some() { "1\n" } else { "" };
        format!("{count}{case}")
    }
}

/// A pasted text, made strictly legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// One input, or several when a one-case problem was pasted with a case count.
    pub inputs: Vec<String>,
    /// What was forgiven, ready to show.
    pub notes: Vec<String>,
    /// An answer written under the input.
    pub claimed_answer: Option<String>,
}

/// The longest text worth reading: room for UTF-16, spaced cells and labels.
pub(crate) fn max_bytes(problem: &dyn BuiltIn) -> usize {
    let strict = problem.info().max_bytes;
    strict + (7 * strict).min(8 << 20) + (64 << 10)
}

pub(crate) fn read(problem: &dyn BuiltIn, bytes: &[u8]) -> Result<Reading, InputError> {
    if problem.validate(bytes).is_ok() {
        return Ok(Reading {
            inputs: vec![String::from_utf8_lossy(bytes).into_owned()],
            notes: Vec::new(),
            claimed_answer: None,
        });
    }
    let most = max_bytes(problem);
    if bytes.len() > most {
        let name = problem.info().name;
        let cause = tr!(
            "the text goes on past {most} bytes, far more than any input of {name}",
            "{most}바이트를 넘습니다. {name} 문제의 입력이라기에는 너무 깁니다"
        );
        return Err(InputError::at(bytes, most, cause));
    }
    let mut notes = Notes::default();
    let text = decode::text(bytes, &mut notes)?;
    cases::read(problem, &text, notes)
}
