//! The files of a problem, by role.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::sources::Tolerance;
use super::test_files::{MAX_ANSWER_BYTES, TestFile};
use crate::error::{IoContext, Result};
use crate::files::{self, MEGABYTE};
use crate::findings::folder_warning::FolderWarning;
use crate::run::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProgramFile {
    pub path: PathBuf,
    /// In place of what the extension says.
    pub language: Option<Language>,
    /// False if a flag named it.
    pub in_folder: bool,
}

impl ProgramFile {
    pub(crate) fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }
}

/// A program that prints one fixed input, and the official answer to that.
#[derive(Clone, Debug)]
pub(crate) struct SingleGenerator {
    pub program: ProgramFile,
    pub answer: Option<PathBuf>,
}

/// Any part may be absent. The caller decides what its command needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProblemFiles {
    /// The folder's name, or `custom`.
    pub name: String,
    pub title: Option<String>,
    /// From a flag, or else from the metadata.
    pub time_limit: Option<Duration>,
    /// From a flag, or else from the metadata.
    pub memory_limit_bytes: Option<u64>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Whether the folder is one of the testcase-ac collection, or a copy of one. Baekjoon's rules
    /// hold there.
    pub in_collection: bool,
    /// Whether several outputs can be right, if the folder says.
    pub special_judge: Option<bool>,
    /// Those in C and C++ first.
    pub right_programs: Vec<ProgramFile>,
    pub generators: Vec<ProgramFile>,
    pub single_generators: Vec<SingleGenerator>,
    pub validator: Option<ProgramFile>,
    pub checker: Option<ProgramFile>,
    pub spec: Option<PathBuf>,
    /// Samples first.
    pub tests: Vec<TestFile>,
    pub testlib: Option<PathBuf>,
    pub include: Vec<PathBuf>,
    pub metadata: Option<PathBuf>,
    pub warnings: Vec<FolderWarning>,
}

impl ProblemFiles {
    pub(crate) fn programs(&self) -> impl Iterator<Item = &ProgramFile> {
        let singles = self.single_generators.iter().map(|single| &single.program);
        (self.right_programs.iter())
            .chain(&self.generators)
            .chain(singles)
            .chain(&self.validator)
            .chain(&self.checker)
    }

    /// Every file that the problem is read from.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.hashed_paths().chain(self.metadata.as_deref())
    }

    fn hashed_paths(&self) -> impl Iterator<Item = &Path> {
        let answers = (self.tests.iter().map(|test| &test.answer))
            .chain(self.single_generators.iter().map(|single| &single.answer));
        (self.programs().map(|program| &program.path))
            .chain(self.tests.iter().map(|test| &test.input))
            .chain(answers.flatten())
            .chain(&self.testlib)
            .chain(&self.spec)
            .map(PathBuf::as_path)
    }

    /// A digest of the files and the rules, but not of what the programs include or import.
    ///
    /// Saved reports and remembered failures are keyed by it, so the text that is hashed must stay
    /// as it is for every problem that an earlier release could load.
    pub(crate) fn digest(&self) -> Result<String> {
        let mut rules = format!(
            "[{}, {}, {}](Limits {{ time: {:?}, memory_bytes: {} }}, {:?}, {}, {})",
            self.right_programs.len(),
            self.generators.len(),
            self.single_generators.len(),
            self.time_limit.unwrap_or(Duration::from_secs(2)),
            self.memory_limit_bytes.unwrap_or(256 * MEGABYTE),
            self.special_judge,
            self.validator.is_some(),
            self.checker.is_some(),
        );
        if self.tolerance.is_some() || self.ignore_case || self.spec.is_some() {
            let stated = (self.time_limit, self.memory_limit_bytes);
            rules += &format!("{:?}", (self.tolerance, self.ignore_case, stated));
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update(rules.as_bytes());
        for path in self.hashed_paths() {
            let mut contents = blake3::Hasher::new();
            let file = files::open(path, MAX_ANSWER_BYTES)?;
            contents.update_reader(file).at(path)?;
            hasher.update(contents.finalize().as_bytes());
        }
        Ok(hasher.finalize().to_hex()[..16].to_owned())
    }
}
