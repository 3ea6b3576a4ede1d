//! Builds the stubs in runners/, and knows the command line of each.

use std::ffi::OsString;

use include_dir::Dir;

use super::RunnerKind;
use crate::run::build::Entry;
use crate::run::launch::Launch;
use crate::run::program::Artifact;
use crate::run::{Bounds, Program};

mod jvm;
mod native;
mod script;

/// A built stub that can serve one program.
pub(super) struct Stub {
    pub kind: RunnerKind,
    /// How many threads' worth of CPU time a request may use: a runtime that compiles in the
    /// background does so at no fault of the request's.
    pub busy_threads: u32,
    folder: Entry,
    /// What follows the runtime and its flags.
    words: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
}

impl Stub {
    /// The fastest of the allowed kinds that can be built. A failure only means a slower runner.
    pub(super) fn fastest(program: &Program, allowed: impl Fn(RunnerKind) -> bool) -> Option<Self> {
        let writes_files = !program.local_files().outputs.is_empty();
        if !cfg!(target_os = "linux") || program.is_sanitized() || writes_files {
            return None;
        }
        [RunnerKind::Resident, RunnerKind::ForkServer]
            .into_iter()
            .filter(|&kind| allowed(kind))
            .find_map(|kind| Self::build(program, kind))
    }

    fn build(program: &Program, kind: RunnerKind) -> Option<Self> {
        match (program.artifact(), kind) {
            (Artifact::Native { object, .. }, RunnerKind::Resident) => {
                native::resident(program, object.as_ref()?)
            }
            (Artifact::Native { executable, .. }, _) => native::fork_server(program, executable),
            (Artifact::Script { source }, _) => script::stub(program, source, kind),
            (
                Artifact::Classes {
                    class_path,
                    main_class,
                },
                RunnerKind::Resident,
            ) => jvm::resident(program, class_path, main_class),
            _ => None,
        }
    }

    fn new(kind: RunnerKind, folder: Entry, words: Vec<OsString>) -> Self {
        Self {
            kind,
            busy_threads: 1,
            folder,
            words,
            environment: Vec::new(),
        }
    }

    pub(super) fn launch(&self, program: &Program, bounds: Bounds) -> Launch {
        let mut launch = program.bare_launch(bounds);
        launch.words.extend_from_slice(&self.words);
        launch.environment.extend_from_slice(&self.environment);
        launch.readable.push(self.folder.path().to_owned());
        launch
    }
}

/// The cached folder in which `commands` have been run on `sources`.
fn derive(program: &Program, sources: &Dir<'_>, commands: &[Vec<OsString>]) -> Option<Entry> {
    let files: Option<Vec<_>> = sources
        .files()
        .map(|file| Some((file.path().to_str()?, file.contents())))
        .collect();
    program.derive(&files?, commands).ok()?.ok()
}

/// A tool followed by words that hold no spaces.
fn command(tool: impl Into<OsString>, words: &str) -> Vec<OsString> {
    let words = words.split_whitespace().map(OsString::from);
    [tool.into()].into_iter().chain(words).collect()
}
