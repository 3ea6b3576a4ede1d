//! What the unit tests of building and running share.

use std::path::PathBuf;
use std::time::Duration;

use super::{Build, BuildOptions, Builder, Language, OnlineJudge, Program, Sandbox};
use crate::error::Result;
use crate::executor::{Bounds, Outcome, Request};
use crate::home::Home;
use crate::run::fresh::FreshRunner;
use crate::skip::{Missing, skip_without};

pub(super) const BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(10),
    memory_bytes: 256 << 20,
    output_bytes: 1 << 20,
};

/// Beside the test binary, so that builds are kept from one run of the tests to the next.
fn home() -> Home {
    let binary: PathBuf = std::env::current_exe().unwrap();
    Home::at(&binary.with_file_name("banrye-home")).unwrap()
}

pub(super) fn builder() -> Builder {
    builder_in(Sandbox::strongest())
}

pub(super) fn builder_in(sandbox: Sandbox) -> Builder {
    Builder::new(&home(), sandbox).unwrap()
}

pub(super) fn build(
    builder: &Builder,
    name: &str,
    source: impl AsRef<[u8]>,
    options: &BuildOptions,
) -> Result<Build> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), source).unwrap();
    builder.build(&folder.path().join(name), options)
}

pub(super) fn ready(build: Result<Build>) -> Program {
    match build.unwrap() {
        Build::Ready(program) => program,
        Build::Rejected(message) => panic!("rejected: {message}"),
    }
}

pub(super) fn program(name: &str, source: impl AsRef<[u8]>) -> Program {
    program_for(OnlineJudge::Baekjoon, name, source)
}

pub(super) fn program_for(judge: OnlineJudge, name: &str, source: impl AsRef<[u8]>) -> Program {
    let options = BuildOptions {
        judge,
        ..BuildOptions::default()
    };
    ready(build(&builder(), name, source, &options))
}

pub(super) fn run(program: &Program, input: &str, bounds: Bounds) -> Outcome {
    FreshRunner::new(program)
        .unwrap()
        .run(Request::stdin(input), bounds)
        .unwrap()
}

/// Whether the language's tools are there; says that the test is skipped if not.
pub(super) fn installed(language: Language) -> bool {
    let tool = language.description().tool;
    let is_installed = tool.locate().is_ok();
    if !is_installed {
        skip_without(Missing::Program(tool.programs[0]));
    }
    is_installed
}
