//! Building and running other people's programs. Nothing here knows a problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Result;
use crate::home::Home;

mod outcome;
mod resident;

pub(crate) use outcome::{Bounds, End, Outcome, Request};
pub(crate) use resident::{Runner, RunnerKind};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Pypy,
    Java,
    Kotlin,
    Javascript,
    Rust,
    Go,
}

impl Language {
    /// By the file's extension.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        unimplemented!()
    }
    /// The time and memory that the judge allows this language, given the statement's.
    pub(crate) fn allowance(self, time: Duration, memory_bytes: u64) -> (Duration, u64) {
        unimplemented!()
    }
}

/// A source file's text, whatever its encoding.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    unimplemented!()
}

/// Call first in `main`: arranges that no child outlives banrye.
pub(crate) fn init() {}

#[derive(Clone, Debug)]
pub(crate) struct Sandbox;

impl Sandbox {
    /// Every protection that this machine offers.
    pub(crate) fn strongest() -> Self {
        Self
    }
    pub(crate) fn off() -> Self {
        Self
    }
    /// The promises that this machine cannot keep, each ready to show.
    pub(crate) fn gaps(&self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// In place of what the extension says.
    pub language: Option<Language>,
    /// Headers that the source may include by their file name, such as `testlib.h`.
    pub headers: Vec<PathBuf>,
    /// C and C++: build with the address and undefined-behaviour sanitizers and line numbers.
    pub sanitize: bool,
}

pub(crate) enum Build {
    Ready(Program),
    /// The compiler's words, with the user's file name in them.
    Rejected(String),
}

/// Shared by all threads.
pub(crate) struct Builder;

impl Builder {
    pub(crate) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        unimplemented!()
    }
    pub(crate) fn build(&self, source: &Path, options: &BuildOptions) -> Result<Build> {
        unimplemented!()
    }
    /// `--cmd`: a command line of the user's own.
    pub(crate) fn command(&self, command_line: &str) -> Result<Program> {
        unimplemented!()
    }
    /// Changes whenever the compiler, its version or the flags do.
    pub(crate) fn toolchain_id(&self, language: Language) -> Result<String> {
        unimplemented!()
    }
}

/// Something that can be run. Cheap to clone, `Send` and `Sync`.
#[derive(Clone)]
pub(crate) struct Program;

impl Program {
    /// `None` for a command.
    pub(crate) fn language(&self) -> Option<Language> {
        unimplemented!()
    }
    /// What was put right to make it run, and that the judge may not forgive.
    pub(crate) fn warnings(&self) -> &[String] {
        unimplemented!()
    }
}

/// Runs a program's ordinary build, in a new process each time. One per thread; `Send`.
pub(crate) struct FreshRunner;

impl FreshRunner {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        unimplemented!()
    }
    pub(crate) fn run(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        unimplemented!()
    }
}
