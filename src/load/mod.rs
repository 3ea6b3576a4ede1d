//! Finds what the user's files say about a problem, and builds it.
//!
//! ```text
//! flags and a file's name -> ProblemRef -> Manifest -> Problem
//!            (assignment)        (files)     (build)
//! ```

mod assignment;
mod build;
mod empty_lists;
pub(crate) mod files;
mod function;
pub(crate) mod identify;
mod manifest;
mod programs;
mod reference;
mod rules;
pub(crate) mod settings;
mod several;
mod statement;
#[cfg(test)]
mod tests;

pub(crate) use assignment::Assignment;
pub(crate) use build::{Purpose, no_such_problem};
pub(crate) use manifest::{Kind, Manifest, ProgramFile, Protocol, SpecFile, UNFINISHED_MARK};
pub(crate) use programs::{Toolbox, illegal_tests};
pub(crate) use reference::{ProblemRef, Sources, Tolerance, portable};
pub(crate) use statement::{PagesBeside, keep_pasted_statement, refuse_unsupported};
