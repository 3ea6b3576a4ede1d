//! Building and running other people's programs. Nothing here knows a problem.
//!
//! A [`Builder`] turns a source file into a [`Program`], and a runner feeds it inputs. Every
//! compiler and every program is started by a warden, which confines it, bounds it and ends it.

mod build;
mod child;
mod executor;
mod fresh;
mod judge;
mod language;
mod launch;
mod options;
mod program;
mod resident;
mod runtime;
mod sandbox;
mod sanitizer;
mod scratch;
mod source;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod toolchain;
mod warden;

pub(crate) use crate::executor::{Bounds, End, Outcome, Request, RunnerKind};
pub(crate) use build::{Build, Builder, lacks_a_header};
pub(crate) use executor::ProcessExecutor;
pub(crate) use fresh::FreshRunner;
pub(crate) use judge::OnlineJudge;
pub(crate) use language::Language;
pub(crate) use options::{BuildOptions, CompilerFlags};
pub(crate) use program::Program;
pub(crate) use resident::Runner;
pub(crate) use sandbox::Sandbox;
pub(crate) use source::read_source;
pub(crate) use warden::init;
