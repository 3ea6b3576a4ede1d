//! The layout and constraints of a problem's input, written as a spec or inferred from examples.

pub(crate) mod generate;
pub(crate) mod infer;
pub(crate) mod spec;
pub(crate) mod structure;
mod tree;

pub(crate) use tree::*;
