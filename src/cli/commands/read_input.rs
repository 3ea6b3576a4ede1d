//! The `INPUT` argument of a command.

use std::path::Path;

use crate::error::Result;
use crate::input::pasted::Reading;
use crate::problems::Problem;

/// A file, or standard input for `-` or none. Refuses more than `most_bytes` without holding it.
pub(super) fn bytes(path: Option<&Path>, most_bytes: usize) -> Result<Vec<u8>> {
    unimplemented!()
}

/// Reads forgivingly, and tells the user what was forgiven and whether a claimed answer is wrong.
pub(super) fn pasted(problem: &dyn Problem, path: Option<&Path>) -> Result<Reading> {
    unimplemented!()
}
