//! Everything that a problem is made of, before any program is built.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Sources;
use super::files::package::{self, PackageRules};
use super::files::{Content, Test, TestStore, folder};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Contained};
use crate::findings::folder_warning::FolderWarning;
use crate::findings::{StatementUsed, Trust};
use crate::format::{Format, Judging};
use crate::run::{
    BuildOptions, Language, OnlineJudge, PackageProgram, function_judge, read_source,
};
use crate::spec::{self, MAX_SPEC_BYTES};

/// The first line of a validator or a checker from `init`, until the user has written its test.
pub(crate) const UNFINISHED_MARK: &str =
    "# UNFINISHED: banrye does not use this program until you delete this line.";

/// Any part may be absent. The command decides what it needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Manifest {
    /// What the user gave. It outranks what the files say.
    pub flags: Sources,
    /// The name of the built-in problem that the flags add to.
    pub built_in: Option<String>,
    pub kind: Kind,
    /// Whose compiler flags, macros and bonuses apply.
    pub judge: OnlineJudge,
    /// The folder's name, or `custom`.
    pub name: String,
    pub title: Option<String>,
    pub link: Option<String>,
    /// As the files state it.
    pub time_limit: Option<Duration>,
    /// As the files state it.
    pub memory_limit_bytes: Option<u64>,
    /// As the files state it.
    pub tolerance: Option<f64>,
    /// Whether several outputs can be right, if the folder says.
    pub special_judge: Option<bool>,
    /// Those in C and C++ first.
    pub right_programs: Vec<ProgramFile>,
    pub generators: Vec<ProgramFile>,
    /// Each prints one fixed input, which may have an official answer.
    pub single_generators: Vec<(ProgramFile, Option<Content>)>,
    /// An input has to pass them all.
    pub validators: Vec<ProgramFile>,
    pub checker: Option<ProgramFile>,
    pub interactor: Option<ProgramFile>,
    pub spec: Option<SpecFile>,
    /// If the spec was read from one.
    pub statement: Option<StatementUsed>,
    /// The rules for outputs from a page that gave no spec.
    pub stated_judging: Judging,
    /// Contributed solutions that may vote on the answers, and how each is built.
    pub voters: Vec<(ProgramFile, BuildOptions)>,
    /// Samples first.
    pub tests: Vec<Test>,
    pub testlib: Option<PathBuf>,
    pub metadata: Option<PathBuf>,
    pub warnings: Vec<FolderWarning>,
}

/// Whose conventions a problem's files follow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    /// The user's own folder, or flags alone.
    #[default]
    Own,
    /// A folder of the testcase-ac collection, or a copy of one.
    Collection,
    /// An ICPC problem package.
    Package(PackageRules),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProgramFile {
    pub path: Contained,
    pub trust: Trust,
    /// In place of what the extension says.
    pub language: Option<Language>,
    pub protocol: Protocol,
    /// What it gets besides the arguments of its role.
    pub arguments: Vec<String>,
    pub in_package: Option<PackageProgram>,
}

/// How a validator or a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    /// That of ICPC problem packages.
    Package,
    /// A checker of the editor extension CPH, which gets only the input and the output.
    Cph,
}

impl Protocol {
    /// The exit status that means yes.
    pub(crate) fn acceptance(self) -> i32 {
        match self {
            Self::Testlib | Self::Cph => 0,
            Self::Package => PackageProgram::ACCEPTS,
        }
    }
}

/// A spec, and what it says.
#[derive(Clone, Debug)]
pub(crate) struct SpecFile {
    pub path: PathBuf,
    pub text: String,
    pub format: Format,
}

impl SpecFile {
    pub(crate) fn read(path: &Contained) -> Result<Self> {
        // UTF-16 takes twice the bytes.
        let text = path.read_text(2 * MAX_SPEC_BYTES as u64)?;
        let format = spec::parse(&text).map_err(|error| {
        let is_sentence = |line: &str| line.split_whitespace().count() > 4 && line.trim_end().ends_with('.');
        let path = path.display();
        Error::Usage(match text.lines().any(is_sentence) {
            true => tr!(
                "{path}: {error}\nA spec is strict. If this is a statement in prose, give it with --statement; `banrye spec --statement {path}` prints the spec that it reads there.",
                "{path}: {error}\n명세는 정해진 형식만 읽습니다. 글로 쓴 문제라면 --statement로 주세요. `banrye spec --statement {path}`은(는) 읽어 낸 명세를 출력합니다."
            ),
            false => format!("{path}: {error}"),
        })
    })?;
        let path = path.to_path_buf();
        Ok(Self { path, text, format })
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

impl ProgramFile {
    pub(crate) fn new(path: Contained, trust: Trust) -> Self {
        Self {
            path,
            trust,
            language: None,
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            in_package: None,
        }
    }

    pub(crate) fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }
}

impl Manifest {
    pub(crate) fn of(sources: &Sources) -> Result<Self> {
        let mut manifest = match sources.folder.as_deref().map(Contained::named) {
            Some(path) if package::is_package(&path) => package::read(&path)?,
            Some(path) => folder::read(&path, sources.spec.is_none())?,
            None => Self::default(),
        };
        let folder = sources.folder.as_deref().map(files::resolved);
        let name = folder.as_deref().and_then(Path::file_name);
        manifest.name = name.map_or("custom".into(), |name| name.to_string_lossy().into_owned());
        manifest.flags = sources.clone();
        manifest.add_named_programs();
        manifest.drop_unfinished_programs();
        if let Some(path) = sources.spec.as_deref().map(Contained::named) {
            manifest.spec = Some(SpecFile::read(&path)?);
        }
        manifest.add_kept_tests()?;
        if let Some(path) = &sources.statement {
            manifest.add_statement(path)?;
        }
        manifest.check_interactive_spec()?;
        let nearby = || (manifest.programs()).find_map(|program| testlib_near(&program.path));
        manifest.testlib = sources.testlib.clone().or_else(nearby);
        let in_spec = manifest.judging().judge.as_deref().map(OnlineJudge::named);
        manifest.judge = sources.judge.or(in_spec).unwrap_or(manifest.judge);
        if manifest.judge == OnlineJudge::Unknown {
            manifest.judge = sources.likely_judge.unwrap_or_default();
        }
        if !manifest.judge.rules().calls_function {
            manifest.judge = manifest.function_judge().unwrap_or(manifest.judge);
        }
        manifest.drop_warnings_about_files_in_use();
        Ok(manifest)
    }

    /// An interactive problem's page describes what the solution reads, and not the hidden input.
    fn check_interactive_spec(&self) -> Result<()> {
        let Some(spec) = self
            .spec
            .as_ref()
            .filter(|it| it.format.judging.is_interactive)
        else {
            return Ok(());
        };
        let page = self.statement.as_ref().filter(|it| !it.is_corrected);
        match (&self.interactor, page) {
            (None, _) => Err(super::files::interactive(
                page.map_or(&spec.path, |it| Path::new(&it.file)),
            )),
            (Some(_), None) => Ok(()),
            (Some(_), Some(StatementUsed { file, .. })) => Err(Error::Usage(tr!(
                "{file} does not say how your interactor reads the hidden input; describe that input with --spec",
                "{file}에는 인터랙터가 숨은 입력을 읽는 형식이 없습니다. 그 입력을 --spec으로 알려 주세요"
            ))),
        }
    }

    /// The site of a problem whose spec or right program shows that its solutions are functions.
    fn function_judge(&self) -> Option<OnlineJudge> {
        let of = |file: &ProgramFile| function_judge(&file.path, &read_source(&file.path).ok()?);
        let has_arguments = !self.judging().arguments.is_empty();
        (self.right_programs.first().and_then(of))
            .or(has_arguments.then_some(OnlineJudge::Leetcode))
    }

    fn add_named_programs(&mut self) {
        let flags = &self.flags;
        let named = |path: &Option<PathBuf>| {
            Some(ProgramFile::new(
                Contained::named(path.as_ref()?),
                Trust::User,
            ))
        };
        if let Some(brute) = named(&flags.brute) {
            self.right_programs = vec![brute];
        }
        if let Some(mut generator) = named(&flags.generator) {
            generator.arguments.clone_from(&flags.generator_arguments);
            self.generators = vec![generator];
        }
        if let Some(validator) = named(&flags.validator) {
            self.validators = vec![validator];
        }
        self.checker = named(&flags.checker).or(self.checker.take());
        self.interactor = named(&flags.interactor).or(self.interactor.take());
        if self.interactor.is_some() && self.checker.is_none() {
            // There is nothing that their outputs could be held to.
            self.right_programs.clear();
        }
    }

    fn drop_unfinished_programs(&mut self) {
        let mut is_finished = |program: &ProgramFile| {
            let is_marked =
                read_source(&program.path).is_ok_and(|text| text.starts_with(UNFINISHED_MARK));
            let file = program.path.display().to_string();
            self.warnings
                .extend(is_marked.then_some(FolderWarning::Unfinished { file }));
            !is_marked
        };
        self.validators.retain(&mut is_finished);
        self.checker = self.checker.take().filter(is_finished);
    }

    /// The tests that `--samples` names, or that lie beside the solution.
    fn add_kept_tests(&mut self) -> Result<()> {
        let (store, tests) = match (&self.flags.samples, &self.flags.kept) {
            (Some(path), _) => (TestStore::named(path), super::files::samples(path)?),
            (None, Some(store)) => (store.clone(), store.tests()?),
            (None, None) => return Ok(()),
        };
        let place = |test: &Test| files::located(&test.input.path);
        let places: HashSet<PathBuf> = tests.iter().map(place).collect();
        self.tests.retain(|test| !places.contains(&place(test)));
        self.tests.splice(..0, tests);
        store.add_rules(self)
    }

    /// A flag can put a file to use whatever its name.
    fn drop_warnings_about_files_in_use(&mut self) {
        let sources = &self.flags;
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

    pub(crate) fn programs(&self) -> impl Iterator<Item = &ProgramFile> {
        (self.right_programs.iter().chain(&self.generators))
            .chain(self.single_generators.iter().map(|(program, _)| program))
            .chain(&self.validators)
            .chain(&self.checker)
            .chain(&self.interactor)
    }

    /// Whether more than its tests says what the inputs are.
    pub(crate) fn describes_inputs(&self) -> bool {
        self.spec.is_some()
            || !self.generators.is_empty()
            || !self.validators.is_empty()
            || self.package().is_some()
    }

    /// Whether contributed solutions have a vote: there is no right program, or a folder's only one.
    pub(crate) fn takes_votes(&self) -> bool {
        let is_weak = match &self.right_programs[..] {
            [] => self.built_in.is_none(),
            [only] => only.trust != Trust::User,
            _ => false,
        };
        is_weak && self.checker.is_none() && self.interactor.is_none() && self.package().is_none()
    }

    pub(crate) fn package(&self) -> Option<&PackageRules> {
        match &self.kind {
            Kind::Package(rules) => Some(rules),
            Kind::Own | Kind::Collection => None,
        }
    }

    /// Every file that the problem is read from.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let spec = self.spec.iter().map(|spec| &*spec.path);
        self.hashed_paths()
            .chain(spec)
            .chain(self.metadata.as_deref())
    }

    fn hashed_paths(&self) -> impl Iterator<Item = &Path> {
        let answers = self.single_generators.iter().flat_map(|(_, answer)| answer);
        let data = self.tests.iter().flat_map(Test::contents).chain(answers);
        (self.programs().map(|program| &program.path))
            .chain(data.map(|content| &content.path))
            .map(|path| &**path)
            .chain(self.flags.statement.as_deref())
            .chain(self.testlib.as_deref())
    }

    /// A digest of the files and the rules, but not of what the programs include or import.
    pub(crate) fn digest(&self) -> Result<String> {
        let (flags, mut hasher) = (&self.flags, blake3::Hasher::new());
        let roles = [&self.right_programs, &self.generators, &self.validators].map(Vec::len);
        let arguments: Vec<_> = self.programs().map(|program| &program.arguments).collect();
        let time = (flags.time_limit, self.time_limit);
        let memory = (flags.memory_limit_bytes, self.memory_limit_bytes);
        let outputs = (
            self.special_judge,
            flags.tolerance,
            self.tolerance,
            flags.ignore_case,
            flags.any_order,
        );
        let rules = (
            &self.kind,
            self.judge,
            roles,
            self.checker.is_some(),
            arguments,
            time,
            memory,
            outputs,
        );
        hasher.update(format!("{rules:?} {:?}", self.spec.as_ref().map(|it| &it.text)).as_bytes());
        for path in self.hashed_paths() {
            let mut contents = blake3::Hasher::new();
            let file = files::open(path, super::files::MAX_ANSWER_BYTES)?;
            hasher.update(contents.update_reader(file).at(path)?.finalize().as_bytes());
        }
        Ok(hasher.finalize().to_hex()[..16].to_owned())
    }
}

/// `testlib.h` beside a program, or where the collection that holds the program keeps it.
fn testlib_near(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().ok()?;
    let above = program
        .ancestors()
        .map(|root| root.join("third_party/testlib/testlib.h"));
    let mut places = [program.with_file_name("testlib.h")]
        .into_iter()
        .chain(above);
    places.find(|path| path.is_file() && Contained::found_or_shared(path).is_ok())
}
