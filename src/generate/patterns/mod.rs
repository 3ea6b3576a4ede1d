//! The structures that both random inputs and shapes are made of.

pub(super) mod graphs;
pub(super) mod grids;
