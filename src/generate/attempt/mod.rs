//! An input in the making.

mod elements;
mod state;

pub(super) use state::{Attempt, Indices};
