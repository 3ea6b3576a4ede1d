//! The files of a problem, by role.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::package::PackageRules;
use super::sources::Tolerance;
use super::test_files::{MAX_ANSWER_BYTES, TestFile};
use crate::error::{IoContext, Result};
use crate::files::{self, MEGABYTE};
use crate::findings::folder_warning::FolderWarning;
use crate::run::Language;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProgramFile {
    pub path: PathBuf,
    /// In place of what the extension says.
    pub language: Option<Language>,
    /// False if a flag named it.
    pub in_folder: bool,
    pub protocol: Protocol,
    /// What it gets besides the arguments of its role.
    pub arguments: Vec<String>,
}

/// How a validator or a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    /// That of ICPC problem packages.
    Package,
}

impl Protocol {
    /// The exit status that means yes.
    pub(crate) fn acceptance(self) -> i32 {
        match self {
            Self::Testlib => 0,
            Self::Package => 42,
        }
    }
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
    pub link: Option<String>,
    /// From a flag, or else from the metadata.
    pub time_limit: Option<Duration>,
    /// From a flag, or else from the metadata.
    pub memory_limit_bytes: Option<u64>,
    /// The metadata's limits hold for every language alike.
    pub has_exact_limits: bool,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Whether the folder is one of the testcase-ac collection, or a copy of one. Baekjoon's rules
    /// hold there.
    pub in_collection: bool,
    /// The rules of an ICPC problem package, if it is one.
    pub package: Option<PackageRules>,
    /// Whether several outputs can be right, if the folder says.
    pub special_judge: Option<bool>,
    /// Those in C and C++ first.
    pub right_programs: Vec<ProgramFile>,
    pub generators: Vec<ProgramFile>,
    pub single_generators: Vec<SingleGenerator>,
    /// An input has to pass them all.
    pub validators: Vec<ProgramFile>,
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
            .chain(&self.validators)
            .chain(&self.checker)
    }

    /// Whether inputs lose the blanks at their ends. A judge's own validators may demand those.
    pub(crate) fn trims_inputs(&self) -> bool {
        !self.in_collection && self.package.is_none()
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
            !self.validators.is_empty(),
            self.checker.is_some(),
        );
        if self.tolerance.is_some() || self.ignore_case || self.spec.is_some() {
            let stated = (self.time_limit, self.memory_limit_bytes);
            rules += &format!("{:?}", (self.tolerance, self.ignore_case, stated));
        }
        for program in self.programs().filter(|it| !it.arguments.is_empty()) {
            rules += &format!("{:?}", program.arguments);
        }
        if let Some(package) = &self.package {
            rules += &format!("{package:?}");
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
