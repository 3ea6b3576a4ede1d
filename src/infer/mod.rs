//! Works out a format from example inputs.
//!
//! The examples give a layout (`outline`) and a role for each variable (`profile`). Their bounds
//! (`bounds`) and the other rules that none of them breaks (`relations`) become constraints. Rules
//! without a notation (`invariants`) stay beside the format, as a filter.

pub(super) mod bounds;
pub(super) mod build;
pub(super) mod examples;
mod invariants;
pub(super) mod outline;
pub(super) mod profile;
pub(super) mod relations;
mod shrink;
pub(super) mod survey;
#[cfg(test)]
mod tests;
pub(super) mod words;

pub(crate) use shrink::{Strictness, shrinker};
