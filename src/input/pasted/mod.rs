//! Inputs as people post and save them.

use super::{Field, InputError};
use crate::problems::Problem;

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

/// A pasted text, made strictly legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    /// One input, or several when a one-case problem was pasted with a case count.
    pub inputs: Vec<String>,
    /// What was forgiven, ready to show.
    pub notes: Vec<String>,
    /// An answer written under the input.
    pub claimed_answer: Option<String>,
}

pub(crate) fn read(problem: &dyn Problem, bytes: &[u8]) -> Result<Reading, InputError> {
    problem.validate(bytes)?;
    let inputs = vec![String::from_utf8_lossy(bytes).into_owned()];
    Ok(Reading {
        inputs,
        notes: Vec::new(),
        claimed_answer: None,
    })
}
