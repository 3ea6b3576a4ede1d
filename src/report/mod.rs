//! Rendering results. Everything here returns text; `cli` prints it.

pub(crate) mod check;
pub(crate) mod hunt;
pub(crate) mod picture;
mod columns;
mod plain;

pub(crate) use columns::columns;
pub(crate) use plain::printable;
