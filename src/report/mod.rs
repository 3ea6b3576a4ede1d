//! Rendering results. Everything here returns text; `cli` prints it.

pub(crate) mod check;
mod columns;
pub(crate) mod hunt;
pub(crate) mod picture;
mod plain;
mod transcript;
pub(crate) mod wording;

pub(crate) use columns::{columns, megabytes, milliseconds};
pub(crate) use plain::{excerpt, one_line, printable};
