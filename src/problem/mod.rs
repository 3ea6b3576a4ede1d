//! Problems.

pub(crate) mod builtin;
#[cfg(feature = "cli")]
pub(crate) mod files;
#[cfg(feature = "cli")]
pub(crate) mod programs;
