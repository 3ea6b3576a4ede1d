//! Reading a built-in problem's input as people post and save it.

#[cfg(test)]
mod answer_tests;
#[cfg(test)]
mod tests;

use super::BuiltIn;
use crate::input::InputError;
use crate::input::pasted::{self, Description, Reading};

pub(crate) fn read_pasted(problem: &BuiltIn, bytes: &[u8]) -> Result<Reading, InputError> {
    let info = problem.info;
    let description = Description {
        name: info.name,
        layout: info.layout,
        max_legal_bytes: info.max_bytes,
        validate: &|input| (problem.validate)(input),
        problem_with_cells,
    };
    pasted::read(&description, bytes)
}

/// [`read_pasted`] refuses a longer text.
pub(crate) fn max_pasted_bytes(problem: &BuiltIn) -> usize {
    pasted::max_text_bytes(problem.info.max_bytes)
}

/// Of the problems that have all these cells, the one with the fewest others.
fn problem_with_cells(cells: &[char]) -> Option<String> {
    let info = super::all()
        .map(|problem| problem.info)
        .filter(|info| cells.iter().all(|&cell| info.layout.cells().contains(cell)))
        .min_by_key(|info| info.layout.cells().len())?;
    Some(format!("{} ({})", info.name, info.number))
}
