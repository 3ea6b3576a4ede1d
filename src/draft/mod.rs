//! Drafts a spec from samples, from a statement, or from both. `docs/drafts.md` is the manual.
//!
//! A layout is chosen first (`layout`). The statement's constraints (`stated`, `keywords`) and then
//! guesses from the samples (`samples`) go on a `sheet`, which takes nothing that a sample breaks.

mod from_samples;
#[cfg(feature = "cli")]
mod from_statement;
mod keywords;
#[cfg(feature = "cli")]
mod layout;
mod matching;
mod prose;
mod samples;
mod sheet;
mod stated;
#[cfg(feature = "cli")]
mod statement;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;

pub(crate) use from_samples::{from_samples, from_samples_and_validator};
#[cfg(feature = "cli")]
pub(crate) use from_statement::from_statement;
