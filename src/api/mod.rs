//! The public library.

mod definition;
mod deserialize;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod inputs;
mod legal;
mod problem;
mod solution;
#[cfg(any(test, feature = "proptest"))]
mod strategy;
mod test;
#[cfg(test)]
mod tests;
mod typed;
mod watchdog;

pub use crate::corpus::Entry;
pub use crate::generate::SpecError;
pub use crate::input::InputError;
pub use crate::pasted::Reading;
pub use legal::{Legal, ProblemType};
pub use problem::Problem;
pub use solution::Solution;
pub use test::{Counterexample, Test};
pub use typed::Typed;

#[cfg(feature = "cli")]
pub(crate) use {definition::DEFAULT_MAX_SIDE, inputs::decode};
