//! The layout and constraints of a problem's input, written as a spec or inferred from examples.
//!
//! A [`Format`] is the tree that `spec` parses and `infer` learns. A [`Schema`] prepares one for use:
//! it reads text into a [`Parsed`] input, checks it, and writes it back. `generate` and `shrink`
//! make new inputs from it.
//!
//! A *turn* is one iteration of a repeat, such as one element of a list or one test case.

mod bounds;
pub(crate) mod check;
#[cfg(any(test, feature = "cli"))]
mod describe;
mod evaluate;
mod int;
mod parsed;
mod positions;
mod property;
mod read;
mod schema;
pub(crate) mod size;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod union_find;
mod value;
mod write;

pub(crate) use bounds::Side;
pub(crate) use evaluate::{At, Evaluator, Slot};
pub(crate) use int::Int;
pub(crate) use parsed::{Parsed, Position};
pub(crate) use positions::Pointer;
pub(crate) use property::Property;
pub(crate) use schema::Schema;
pub(crate) use size::size;
pub(crate) use tree::*;
pub(crate) use union_find::UnionFind;
pub(crate) use value::Value;
