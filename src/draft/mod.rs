//! Guesses from samples: a whole spec, or the bounds that a statement leaves out.
//!
//! The guesses go on a `sheet`, which takes nothing that a sample breaks.

mod from_samples;
mod gaps;
mod samples;
mod sheet;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use from_samples::{accepts, from_samples, from_samples_and_validator, normalized};
pub(crate) use gaps::{complete, lacks_bounds, layout_with_names};
