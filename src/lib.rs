#![doc = include_str!("api/crate.md")]

#[macro_use]
mod locale;

mod api;
mod builtin;
mod corpus;
mod effort;
mod error;
#[cfg(all(test, feature = "cli"))]
mod extension_tests;
mod files;
mod format;
mod generate;
mod input;
mod pasted;
#[cfg(any(test, feature = "fuzzing"))]
mod picture;
mod random;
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
mod draft;
#[cfg(feature = "cli")]
mod edit;
#[cfg(feature = "cli")]
mod executor;
#[cfg(feature = "cli")]
mod findings;
#[cfg(feature = "cli")]
mod fix;
#[cfg(feature = "cli")]
mod home;
#[cfg(feature = "cli")]
mod infer;
#[cfg(feature = "cli")]
mod load;
#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod search;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod statement;
#[cfg(feature = "cli")]
mod threads;

pub use api::*;
