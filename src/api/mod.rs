//! The public library.

mod closure;
mod definition;
mod functions;
#[doc(hidden)]
pub mod fuzzing;
mod legal;
mod panics;
mod problem;
mod regressions;
mod spec;
#[cfg(any(test, feature = "proptest"))]
mod strategy;
mod test;

pub use crate::corpus::Entry;
pub use crate::input::InputError;
pub use crate::pasted::Reading;
pub use legal::{Legal, ProblemType};
pub use problem::Problem;
pub use spec::SpecError;
pub use test::{Counterexample, Test};

pub(crate) use definition::DEFAULT_MAX_SIDE;
