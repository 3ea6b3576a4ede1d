//! A built stub from runners/, which feeds one program many inputs.

use std::ffi::OsString;

use include_dir::Dir;

use super::build::{Built, CacheEntry};
use super::launch::Launch;
use crate::executor::RunnerKind;

pub(super) struct Stub {
    pub kind: RunnerKind,
    /// How many threads' worth of CPU time a request may use: a runtime that compiles in the
    /// background uses more than the program does.
    pub busy_threads: u32,
    pub folder: CacheEntry,
    /// What follows the runtime and its flags.
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
}

impl Stub {
    pub(super) fn new(kind: RunnerKind, folder: CacheEntry, arguments: Vec<OsString>) -> Self {
        Self {
            kind,
            busy_threads: 1,
            folder,
            arguments,
            environment: Vec::new(),
        }
    }

    pub(super) fn add_to(&self, launch: &mut Launch) {
        launch.push(&self.arguments);
        launch.environment.extend_from_slice(&self.environment);
        launch.readable.push(self.folder.path().to_owned());
    }
}

/// The cached folder in which `commands` have been run on a stub's `sources`.
pub(super) fn compile(
    built: &Built,
    sources: &Dir<'_>,
    commands: &[Vec<OsString>],
) -> Option<CacheEntry> {
    let files: Option<Vec<_>> = sources
        .files()
        .map(|file| Some((file.path().to_str()?, file.contents())))
        .collect();
    built.derive(&files?, commands)
}
