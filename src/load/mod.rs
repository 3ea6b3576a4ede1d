//! Finds what the user's files say about a problem, and builds it.

pub(crate) mod files;
pub(crate) mod identify;
pub(crate) mod programs;
pub(crate) mod settings;
