//! Removing positions from an axis, and mending what refers to them.

mod axis;
mod gaps;
mod graphs;
mod mend;
mod rebuild;

pub(super) use axis::{Axis, AxisId, Family};
pub(super) use gaps::Gaps;
pub(super) use mend::{Mend, apply};
pub(super) use rebuild::{Removal, fit_lengths};
