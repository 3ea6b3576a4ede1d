//! The layout and constraints of a problem's input, written as a spec or inferred from examples.

mod arithmetic;
mod column;
mod evaluate;
pub(crate) mod generate;
mod indices;
pub(crate) mod infer;
mod int;
mod parsed;
mod position;
mod read;
mod schema;
pub(crate) mod spec;
pub(crate) mod structure;
mod tree;
mod value;
mod write;

pub(crate) use column::Column;
pub(crate) use evaluate::{At, Evaluator, Slot, Undefined};
pub(crate) use int::Int;
pub(crate) use parsed::Parsed;
pub(crate) use schema::{ChoiceId, Facts, Node, RepeatNode, Schema, Scope, ScopeId};
pub(crate) use tree::*;
pub(crate) use value::Value;
