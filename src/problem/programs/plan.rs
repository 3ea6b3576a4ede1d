//! Which file plays which part, before anything is built.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Sources, folder};
use crate::error::{Error, IoContext, Result};
use crate::problem::builtin::Limits;
use crate::run::Language;

pub(super) const DEFAULT_LIMITS: Limits = Limits::new(2, 256);

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub path: PathBuf,
    /// In place of what the extension says.
    pub language: Option<Language>,
    /// One of a folder's programs, whose odd bad input is skipped; a program named by a flag has
    /// to be right.
    pub in_folder: bool,
}

/// An input that a file holds or that a program prints, and its official output.
#[derive(Clone, Debug)]
pub(super) struct Fixed<T> {
    pub input: T,
    pub output: Option<PathBuf>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub name: String,
    pub limits: Limits,
    /// Whether several outputs can be right, if the folder says.
    pub special_judge: Option<bool>,
    pub brutes: Vec<Source>,
    pub generators: Vec<Source>,
    pub single_generators: Vec<Fixed<Source>>,
    /// Samples first.
    pub testcases: Vec<Fixed<PathBuf>>,
    pub validator: Option<Source>,
    pub checker: Option<Source>,
    pub testlib: Option<PathBuf>,
    /// Programs in a language that banrye does not run.
    pub unsupported: Vec<PathBuf>,
}

impl Plan {
    pub(super) fn empty(name: String) -> Self {
        Self {
            name,
            limits: DEFAULT_LIMITS,
            special_judge: None,
            brutes: Vec::new(),
            generators: Vec::new(),
            single_generators: Vec::new(),
            testcases: Vec::new(),
            validator: None,
            checker: None,
            testlib: None,
            unsupported: Vec::new(),
        }
    }

    pub(super) fn of(sources: &Sources) -> Result<Self> {
        let mut plan = match &sources.folder {
            Some(folder) => folder::read(folder)?,
            None => Self::empty("custom".to_owned()),
        };
        let given = |path: &Option<PathBuf>| {
            path.clone().map(|path| Source {
                path,
                language: None,
                in_folder: false,
            })
        };
        if let Some(brute) = given(&sources.brute) {
            plan.brutes = vec![brute];
        }
        if let Some(generator) = given(&sources.generator) {
            plan.generators = vec![generator];
        }
        plan.validator = given(&sources.validator).or(plan.validator);
        plan.checker = given(&sources.checker).or(plan.checker);
        let nearby = plan
            .programs()
            .find_map(|source| testlib_near(&source.path));
        plan.testlib = sources.testlib.clone().or(nearby);
        if plan.brutes.is_empty() {
            return Err(Error::Usage(
                plan.lack_of_answers(sources.folder.as_deref()),
            ));
        }
        Ok(plan)
    }

    fn programs(&self) -> impl Iterator<Item = &Source> {
        let singles = self.single_generators.iter().map(|fixed| &fixed.input);
        self.brutes
            .iter()
            .chain(&self.generators)
            .chain(singles)
            .chain(&self.validator)
            .chain(&self.checker)
    }

    fn lack_of_answers(&self, folder: Option<&Path>) -> String {
        let Some(folder) = folder.map(Path::display) else {
            return tr!(
                "a problem of your own needs --brute, a program that gives the right answers",
                "직접 만든 문제에는 정답을 출력하는 프로그램(--brute)이 필요합니다"
            );
        };
        match self
            .unsupported
            .iter()
            .find(|path| folder::plays(path, "correct"))
            .map(|path| path.display())
        {
            Some(file) => tr!(
                "{file} is in a language that banrye does not run; give another with --brute",
                "{file}: banrye가 실행할 수 없는 언어입니다. --brute로 다른 정답 코드를 지정하세요"
            ),
            None => tr!(
                "{folder} has no correct_* program to give the right answers; add one, or use --brute",
                "{folder}에 정답 코드(correct_*)가 없습니다. 파일을 추가하거나 --brute를 쓰세요"
            ),
        }
    }

    /// A digest of all that the inputs and answers depend on. Fails if a file cannot be read.
    pub(super) fn digest(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        let parts = [
            self.brutes.len(),
            self.generators.len(),
            self.single_generators.len(),
        ];
        let judged = (
            self.limits,
            self.special_judge,
            self.validator.is_some(),
            self.checker.is_some(),
        );
        hasher.update(format!("{parts:?}{judged:?}").as_bytes());
        let outputs = self.testcases.iter().map(|fixed| &fixed.output);
        let outputs = outputs
            .chain(self.single_generators.iter().map(|fixed| &fixed.output))
            .flatten();
        let inputs = self.testcases.iter().map(|fixed| &fixed.input);
        for path in self
            .programs()
            .map(|source| &source.path)
            .chain(inputs)
            .chain(outputs)
            .chain(&self.testlib)
        {
            hasher.update(blake3::hash(&fs::read(path).at(path)?).as_bytes());
        }
        Ok(hasher.finalize().to_hex()[..16].to_owned())
    }
}

/// `testlib.h` beside a program, or where the collection that holds the program keeps it.
fn testlib_near(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().ok()?;
    let in_collection = program
        .ancestors()
        .map(|root| root.join("third_party/testlib/testlib.h"));
    std::iter::once(program.with_file_name("testlib.h"))
        .chain(in_collection)
        .find(|path| path.is_file())
}
