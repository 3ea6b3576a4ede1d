//! What is true of fire and its relatives in particular; `conformance` has the rest.

mod answers;
mod laws;
mod parser;
mod pictures;
mod shrinking;
mod solver;
