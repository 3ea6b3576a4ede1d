//! Reading inputs: strictly, as a judge's validator would, or as people paste them.

mod error;
pub(crate) mod pasted;
mod scanner;
mod shrinker;
mod size;

pub use error::InputError;
pub(crate) use scanner::{Field, Scanner, describe};
pub(crate) use shrinker::Shrinker;
pub(crate) use size::{Size, describe_length};

/// A lazy sequence of inputs.
pub(crate) type Inputs = Box<dyn Iterator<Item = String> + Send>;
