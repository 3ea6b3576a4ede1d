#![doc = include_str!("api/crate.md")]

#[macro_use]
mod locale;

mod api;
mod builtin;
mod corpus;
mod error;
#[cfg(all(test, feature = "cli"))]
mod extension_tests;
mod files;
mod format;
mod generate;
mod input;
mod pasted;
mod random;
mod shrink;
#[cfg(test)]
#[path = "../tests/common/skip.rs"]
mod skip;
mod text;

// The library shares these with the command, and uses only a part of each.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod executor;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod findings;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod picture;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod problem;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod search;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod spec;

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod draft;
#[cfg(feature = "cli")]
mod edit;
#[cfg(feature = "cli")]
mod fix;
#[cfg(feature = "cli")]
mod home;
#[cfg(feature = "cli")]
mod infer;
#[cfg(feature = "cli")]
mod load;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod statement;

pub use api::*;
