//! Finds what the user's files say about a problem, and builds it.
//!
//! ```text
//! flags and a file's name -> ProblemRef -> Manifest -> Problem
//!            (assignment)        (files)     (programs)
//! ```

mod assignment;
pub(crate) mod files;
pub(crate) mod identify;
mod manifest;
pub(crate) mod programs;
mod reference;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

pub(crate) use assignment::Assignment;
pub(crate) use manifest::{Kind, Manifest, ProgramFile, Protocol};
pub(crate) use reference::{ProblemRef, Sources, Tolerance, portable};
