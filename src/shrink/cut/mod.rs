//! Removing positions from an axis, and updating what refers to them.

mod axis;
mod gaps;
mod graphs;
mod rebuild;
mod styles;

pub(super) use axis::{Axis, AxisId, Family};
pub(super) use gaps::Gaps;
pub(super) use rebuild::{Removal, fit_lengths};
pub(super) use styles::{CutStyle, apply};
