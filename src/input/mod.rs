//! Reading inputs strictly, as a judge's validator would, and the order in which they shrink.

mod error;
mod scanner;
mod shrinker;
mod size;

pub use error::InputError;
pub(crate) use scanner::{Field, Scanner, describe};
pub(crate) use shrinker::Shrinker;
pub(crate) use size::*;

/// A lazy sequence of inputs.
pub(crate) type Inputs = Box<dyn Iterator<Item = String> + Send>;
