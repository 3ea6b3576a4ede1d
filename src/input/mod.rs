//! Reading inputs: strictly, as a judge's validator would, or as people paste them.

mod error;
pub(crate) mod pasted;
#[cfg(test)]
mod quick_tests;
mod scanner;

pub use error::InputError;
pub(crate) use scanner::{Field, Scanner, describe};
