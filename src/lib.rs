#![doc = include_str!("api/crate.md")]
// Pictures, drafts and much of what a hunt finds are read only by the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod locale;

mod api;
mod corpus;
mod error;
mod executor;
#[cfg(test)]
mod extension_tests;
mod files;
mod findings;
mod format;
mod input;
mod picture;
mod problem;
mod random;
mod search;
#[cfg(test)]
#[path = "../tests/common/skip.rs"]
mod skip;
mod text;

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod home;
#[cfg(feature = "cli")]
mod identify;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod settings;

pub use api::*;
