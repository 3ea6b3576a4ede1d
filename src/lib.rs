#![doc = include_str!("api/crate.md")]
// Pictures, drafts and much of what a hunt finds are read only by the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod locale;

mod api;
mod builtin;
mod corpus;
mod draft;
mod error;
mod executor;
#[cfg(test)]
mod extension_tests;
mod files;
mod findings;
mod format;
mod generate;
mod infer;
mod input;
mod pasted;
mod picture;
mod problem;
mod random;
mod search;
mod shrink;
#[cfg(test)]
#[path = "../tests/common/skip.rs"]
mod skip;
mod spec;
mod text;

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod edit;
#[cfg(feature = "cli")]
mod fix;
#[cfg(feature = "cli")]
mod home;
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
