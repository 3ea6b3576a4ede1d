//! Reading a built-in problem's input as people post and save it.

use super::BuiltIn;
use crate::input::InputError;
use crate::input::pasted::{self, Reading};

pub(crate) fn read_pasted(problem: &dyn BuiltIn, bytes: &[u8]) -> Result<Reading, InputError> {
    pasted::read(problem, bytes)
}

/// [`read_pasted`] refuses a longer text.
pub(crate) fn max_pasted_bytes(problem: &dyn BuiltIn) -> usize {
    pasted::max_bytes(problem)
}
