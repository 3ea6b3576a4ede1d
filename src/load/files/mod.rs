//! Which file has which role in a user's problem, before anything is built.

pub(crate) mod collection;
mod compete;
mod cph;
mod folder;
mod listing;
mod metadata;
pub(crate) mod package;
mod parts;
mod role;
mod sources;
mod store;
mod test_files;
#[cfg(test)]
mod tests;
mod unused;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files;
use crate::findings::folder_warning::FolderWarning;
pub(crate) use folder::is_problem_folder;
pub(crate) use metadata::title_of;
pub(crate) use parts::{ProblemFiles, ProgramFile, Protocol};
pub(crate) use sources::{Sources, Tolerance};
pub(crate) use store::TestStore;
pub(crate) use test_files::{TestFile, read_answer, samples};

impl ProblemFiles {
    pub(crate) fn of(sources: &Sources) -> Result<Self> {
        let mut problem = match &sources.folder {
            Some(folder) => folder::read(folder)?,
            None => Self::default(),
        };
        if problem.name.is_empty() {
            problem.name = "custom".to_owned();
        }
        problem.apply_flags(sources)?;
        let nearby = || (problem.programs()).find_map(|program| testlib_near(&program.path));
        problem.testlib = sources.testlib.clone().or_else(nearby);
        problem.drop_warnings_about_files_in_use(sources);
        Ok(problem)
    }

    fn apply_flags(&mut self, sources: &Sources) -> Result<()> {
        let given = |path: &Option<PathBuf>| {
            path.clone().map(|path| ProgramFile {
                path,
                ..ProgramFile::default()
            })
        };
        if let Some(brute) = given(&sources.brute) {
            self.right_programs = vec![brute];
        }
        if let Some(generator) = given(&sources.generator) {
            let arguments = sources.generator_arguments.clone();
            self.generators = vec![ProgramFile {
                arguments,
                ..generator
            }];
        }
        if let Some(validator) = given(&sources.validator) {
            self.validators = vec![validator];
        }
        self.checker = given(&sources.checker).or(self.checker.take());
        self.spec = sources.spec.clone().or(self.spec.take());
        self.time_limit = sources.time_limit.or(self.time_limit);
        self.memory_limit_bytes = sources.memory_limit_bytes.or(self.memory_limit_bytes);
        self.tolerance = sources.tolerance;
        self.ignore_case = sources.ignore_case;
        self.include = sources.include.clone();
        let (store, samples) = match (&sources.samples, &sources.kept) {
            (Some(path), _) => (TestStore::named(path), samples(path)?),
            (None, Some(store)) => (store.clone(), store.tests()?),
            (None, None) => return Ok(()),
        };
        let given: std::collections::HashSet<PathBuf> =
            (samples.iter().map(|test| files::located(&test.input))).collect();
        (self.tests).retain(|test| !given.contains(&files::located(&test.input)));
        self.tests.splice(..0, samples);
        if let TestStore::Compete(path) = &store {
            let suite = compete::Suite::read(path)?;
            self.time_limit = self.time_limit.or(suite.time_limit());
            self.tolerance = self.tolerance.or(suite.tolerance());
            self.has_exact_limits = true;
        }
        if let (TestStore::Cph(path), None) = (store, &self.metadata) {
            let record = cph::Record::read(&path)?;
            self.time_limit = self.time_limit.or(record.time_limit());
            self.memory_limit_bytes = self.memory_limit_bytes.or(record.memory_limit_bytes());
            self.has_exact_limits = !record.is_baekjoons();
        }
        Ok(())
    }

    /// A flag can put a file to use whatever its name.
    fn drop_warnings_about_files_in_use(&mut self, sources: &Sources) {
        let others = [&sources.spec, &sources.samples].map(Option::as_deref);
        let given: Vec<&Path> = sources
            .programs()
            .chain(others.into_iter().flatten())
            .collect();
        self.warnings.retain(|warning| match warning {
            FolderWarning::ShadowedFile { file, .. }
            | FolderWarning::MisnamedFile { file, .. }
            | FolderWarning::TestsInSubfolder { folder: file } => {
                !(given.iter()).any(|given| files::is_same_file(given, Path::new(file)))
            }
            FolderWarning::UnusableValidator { .. } => sources.validator.is_none(),
            _ => true,
        });
    }
}

/// A time limit from a file. Anything but a plausible one counts as not stated.
fn stated_seconds(seconds: f64) -> Option<Duration> {
    (seconds > 0.0 && seconds <= 3600.0).then(|| Duration::from_secs_f64(seconds))
}

fn interactive(problem: &Path) -> Error {
    let problem = problem.display();
    Error::Usage(tr!(
        "{problem} is an interactive problem, which banrye does not run",
        "{problem}: 인터랙티브 문제는 지원하지 않습니다"
    ))
}

/// `testlib.h` beside a program, or where the collection that holds the program keeps it.
fn testlib_near(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().ok()?;
    let in_collection = program
        .ancestors()
        .map(|root| root.join("third_party/testlib/testlib.h"));
    // Under its own name a link cannot stand for some other file of the user's.
    let is_testlib = |path: &PathBuf| {
        path.is_file()
            && (files::refuse_link_out(path).is_ok()
                || files::resolved(path).ends_with("testlib.h"))
    };
    std::iter::once(program.with_file_name("testlib.h"))
        .chain(in_collection)
        .find(is_testlib)
}
