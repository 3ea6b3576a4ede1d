//! The public library.

mod closure;
#[doc(hidden)]
pub mod fuzzing;
mod panics;
mod problem;
mod test;

pub use crate::corpus::Entry;
pub use crate::input::InputError;
pub use crate::input::pasted::Reading;
pub use problem::Problem;
pub use test::{Counterexample, Test};
