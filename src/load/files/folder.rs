//! Problem folders, laid out as in the testcase-ac collection.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::strict::Strict;
use super::test_files::{self, ANSWER_EXTENSIONS, Content, is_answer, test_names};
use super::{collection, package};
use crate::error::{Error, Result};
use crate::files::{self, Contained, Listing, MEGABYTE};
use crate::findings::Trust;
use crate::findings::folder_warning::FolderWarning;
use crate::load::{Kind, Manifest, ProgramFile, SpecFile};
use crate::run::{Language, OnlineJudge};

/// Its spec is read only if `needs_spec`.
pub(crate) fn read(folder: &Contained, needs_spec: bool) -> Result<Manifest> {
    let listing = folder.list()?;
    let (metadata, metadata_file, mut warnings) = read_metadata(&listing)?;
    if metadata.output_only {
        let folder = folder.display();
        return Err(Error::Usage(tr!(
            "{folder} is an output-only problem, so there is no input to search for",
            "{folder}: 입력이 없는 문제라서 찾을 반례도 없습니다"
        )));
    }
    let (kind, trust, special_judge) =
        match collection::holds(&files::resolved(folder)) || metadata.links_to_baekjoon() {
            true => (Kind::Collection, Trust::ThirdParty, Some(false)),
            false => (Kind::Own, Trust::Folder, None),
        };

    let programs = |role| programs(&listing, &metadata, role, trust);
    let mut right_programs = programs(Role::Correct)?;
    sort_fastest_first(&mut right_programs);
    let single_generators = (programs(Role::SingleGenerator)?.into_iter())
        .map(|program| {
            let names =
                ANSWER_EXTENSIONS.map(|extension| format!("{}.{extension}", program.name()));
            Ok((program, listing.first_of(names)?.map(Content::file)))
        })
        .collect::<Result<_>>()?;
    let validator = only_one(programs(Role::Validator)?, Role::Validator, &mut warnings);
    let checker = only_one(programs(Role::Checker)?, Role::Checker, &mut warnings);
    let interactor = only_one(programs(Role::Interactor)?, Role::Interactor, &mut warnings);
    let is_interactor = |name: &String| Role::of(name) == Some(Role::Interactor);
    if interactor.is_none() && listing.files.iter().any(is_interactor) {
        return Err(super::interactive(folder));
    }
    warnings.extend(unused_files(&listing));

    let spec = listing.first_of(needs_spec.then_some(SPEC_NAME))?;
    let linked = metadata.link().and_then(OnlineJudge::named_in);
    let stated = |value: u32| (value > 0).then_some(u64::from(value));
    Ok(Manifest {
        judge: match kind {
            Kind::Collection => OnlineJudge::Baekjoon,
            _ => linked.unwrap_or_default(),
        },
        kind,
        title: metadata.title(),
        link: metadata.link().map(str::to_owned),
        time_limit: stated(metadata.time_limit_ms).map(Duration::from_millis),
        memory_limit_bytes: stated(metadata.memory_limit_mb).map(|limit| limit * MEGABYTE),
        special_judge: metadata.is_special_judge.or(special_judge),
        right_programs,
        generators: programs(Role::Generator)?,
        single_generators,
        validators: Vec::from_iter(validator),
        checker,
        interactor,
        spec: spec.as_ref().map(SpecFile::read).transpose()?,
        tests: test_files::tests_in(&listing, |_, _| true)?,
        metadata: metadata_file.map(|name| folder.to_path_buf().join(name)),
        warnings,
        ..Manifest::default()
    })
}

/// The first right program answers every input of the search, so it should be a fast one.
pub(super) fn sort_fastest_first(programs: &mut [ProgramFile]) {
    programs.sort_by_key(|it| !matches!(Language::of(&it.path), Some(Language::C | Language::Cpp)));
}

/// Whether a folder was evidently made to define a problem.
pub(crate) fn is_problem_folder(folder: &Path) -> bool {
    let is_evidence = |name: &String| {
        matches!(Role::of(name), Some(Role::Correct | Role::Interactor))
            || FILE_NAMES.contains(&name.as_str())
    };
    package::is_package(folder)
        || Contained::named(folder)
            .list()
            .is_ok_and(|listing| listing.files.iter().any(is_evidence))
}

fn read_metadata(
    listing: &Listing,
) -> Result<(Metadata, Option<&'static str>, Vec<FolderWarning>)> {
    let mut names = (FILE_NAMES.into_iter()).filter(|&name| listing.files.contains(name));
    let Some(name) = names.next() else {
        return Ok(Default::default());
    };
    let (metadata, mut warnings) = Metadata::read(&listing.folder.join(name)?)?;
    warnings.extend(names.map(|other| FolderWarning::ShadowedFile {
        file: listing.shown(other),
        used: name.to_owned(),
    }));
    let missing = (metadata.codes.keys()).filter(|&program| !listing.files.contains(program));
    warnings.extend(missing.map(|program| FolderWarning::LanguageOfMissingFile {
        file: listing.shown(name),
        name: program.clone(),
    }));
    Ok((metadata, Some(name), warnings))
}

fn programs(
    listing: &Listing,
    metadata: &Metadata,
    role: Role,
    trust: Trust,
) -> Result<Vec<ProgramFile>> {
    let has_role = |name: &&String| Role::of(name) == Some(role);
    let is_runnable = |name: &&String| Language::of(Path::new(name)).is_some();
    let program = |name: &String| {
        let wants_pypy = metadata.codes.get(name).is_some_and(|tag| tag == "pypy3");
        Ok(ProgramFile {
            language: (wants_pypy && which::which("pypy3").is_ok()).then_some(Language::Pypy),
            ..ProgramFile::new(listing.folder.join(name)?, trust)
        })
    };
    let names = listing.files.iter().filter(has_role).filter(is_runnable);
    names.map(program).collect()
}

/// `checker.py` rather than `checker_old.py`. Among equals, the last by name.
fn only_one(
    mut programs: Vec<ProgramFile>,
    role: Role,
    warnings: &mut Vec<FolderWarning>,
) -> Option<ProgramFile> {
    programs.sort_by_key(|program| program.path.file_stem() == Some(role.name().as_ref()));
    let used = programs.pop()?;
    warnings.extend(programs.iter().map(|other| FolderWarning::ShadowedFile {
        file: other.path.display().to_string(),
        used: used.name(),
    }));
    Some(used)
}

/// What a program is for, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Correct,
    Generator,
    SingleGenerator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    const ALL: [Self; 6] = [
        Self::Correct,
        Self::Generator,
        Self::SingleGenerator,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Generator => "generator",
            Self::SingleGenerator => "singlegen",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// Of a file named `ROLE.ext` or `ROLE_anything.ext`.
    pub(super) fn of(file_name: &str) -> Option<Self> {
        let first_word = stem(file_name).split('_').next()?;
        Self::ALL.into_iter().find(|role| role.name() == first_word)
    }

    /// The role that someone who chose this name probably meant.
    pub(super) fn suggested_by(file_name: &str) -> Option<Self> {
        let stem = stem(file_name).to_lowercase();
        let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next()?;
        match first_word {
            "brute" | "bruteforce" => Some(Self::Correct),
            "gen" => Some(Self::Generator),
            "val" => Some(Self::Validator),
            "chk" => Some(Self::Checker),
            _ => (Self::ALL.into_iter())
                .find(|role| strsim::damerau_levenshtein(first_word, role.name()) <= 2),
        }
    }
}

pub(super) fn stem(file_name: &str) -> &str {
    let stem = Path::new(file_name).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or(file_name)
}

/// In order of preference.
pub(super) const FILE_NAMES: [&str; 2] = ["metadata.yaml", "metadata.yml"];
const KEYS: [&str; 8] = [
    "title",
    "externalLink",
    "authors",
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
    "codes",
];
pub(super) const MAX_YAML_BYTES: u64 = 256 << 10;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    title: Option<serde_norway::Value>,
    external_link: Option<serde_norway::Value>,
    /// 0 if not stated.
    pub time_limit_ms: u32,
    /// 0 if not stated.
    pub memory_limit_mb: u32,
    pub is_special_judge: Option<bool>,
    pub output_only: bool,
    /// Language tags by file name.
    pub codes: BTreeMap<String, String>,
}

impl Metadata {
    pub(super) fn read(path: &Contained) -> Result<(Self, Vec<FolderWarning>)> {
        let Strict { value, unread } = path.read_yaml(MAX_YAML_BYTES)?;
        let warning = |key: String| FolderWarning::UnknownKey {
            file: path.display().to_string(),
            suggestion: nearest_key(&key).map(str::to_owned),
            key,
        };
        let unknown = BTreeSet::from_iter(unread)
            .into_iter()
            .filter(|key| key != "authors");
        Ok((value, unknown.map(warning).collect()))
    }

    pub(super) fn title(&self) -> Option<String> {
        match self.title.as_ref()? {
            serde_norway::Value::String(title) => Some(title.clone()),
            serde_norway::Value::Number(title) => Some(title.to_string()),
            _ => None,
        }
    }

    pub(super) fn link(&self) -> Option<&str> {
        self.external_link.as_ref()?.as_str()
    }

    pub(super) fn links_to_baekjoon(&self) -> bool {
        self.link()
            .is_some_and(|link| link.contains("acmicpc.net/"))
    }
}

fn nearest_key(key: &str) -> Option<&'static str> {
    let key = key.to_lowercase();
    let similarity = |known: &str| strsim::jaro_winkler(&key, &known.to_lowercase());
    KEYS.into_iter()
        .max_by(|left, right| similarity(left).total_cmp(&similarity(right)))
        .filter(|nearest| similarity(nearest) > 0.8)
}

/// The title of the problem in a folder, if its metadata can be read and has one.
pub(crate) fn title_of(folder: &Path) -> Option<String> {
    let folder = Contained::named(folder);
    let mut paths = FILE_NAMES.iter().flat_map(|name| folder.join(name));
    let (metadata, _) = Metadata::read(&paths.find(|path| path.exists())?).ok()?;
    metadata.title()
}

pub(super) const SPEC_NAME: &str = "spec.txt";

/// Files that look as if they had an effect, and have none. Solutions, notes and headers may lie in
/// the folder too, and get no warning.
fn unused_files(listing: &Listing) -> Vec<FolderWarning> {
    let tests = test_names(listing);
    let mut warnings = unused_answers(listing, &tests);
    let programs = listing.files.iter().filter(|name| is_program(name));
    let program_stems: BTreeSet<&str> = programs.map(|name| stem(name)).collect();
    for name in
        (listing.files.iter()).filter(|name| !tests.contains_key(name.as_str()) && !is_answer(name))
    {
        let file = listing.shown(name);
        if let Some(suggestion) = intended_name(name) {
            if !listing.files.contains(&suggestion) {
                warnings.push(FolderWarning::MisnamedFile { file, suggestion });
            }
        } else if Role::of(name).is_some() {
            // `checker` or `checker.exe` beside `checker.cpp` is only what a compiler left.
            let is_header = name.ends_with(".h") || name.ends_with(".hpp");
            if !is_header && !program_stems.contains(stem(name)) {
                warnings.push(FolderWarning::UnsupportedLanguage { file });
            }
        }
    }
    let has_tests = |name: &&String| {
        (listing.folder.join(name).and_then(|inner| inner.list()))
            .is_ok_and(|inner| !test_names(&inner).is_empty())
    };
    let subfolders = listing.subfolders.iter().filter(has_tests);
    warnings.extend(subfolders.map(|name| FolderWarning::TestsInSubfolder {
        folder: listing.shown(name),
    }));
    warnings
}

fn is_program(name: &str) -> bool {
    Language::of(Path::new(name)).is_some()
}

/// The name with an effect that `name` narrowly misses.
fn intended_name(name: &str) -> Option<String> {
    if is_program(name) {
        let role = Role::suggested_by(name).filter(|_| Role::of(name).is_none())?;
        return Some(format!("{}{}", role.name(), &name[stem(name).len()..]));
    }
    let is_near = |exact: &&str| {
        let name = name.to_lowercase();
        name.starts_with(&format!("{}.", stem(exact))) || strsim::osa_distance(&name, exact) <= 1
    };
    let exact = [FILE_NAMES[0], SPEC_NAME].into_iter().find(is_near)?;
    (name != exact && !FILE_NAMES.contains(&name)).then(|| exact.to_owned())
}

fn unused_answers(listing: &Listing, tests: &BTreeMap<&str, Vec<&str>>) -> Vec<FolderWarning> {
    // For each answer that has an input, the answer that is read for that input.
    let read_instead: BTreeMap<&str, &str> = (tests.values())
        .flat_map(|answers| answers.iter().map(|&answer| (answer, answers[0])))
        .collect();
    let warning = |name: &String| {
        let file = listing.shown(name);
        match read_instead.get(name.as_str()) {
            Some(used) if used == name => None,
            Some(used) => Some(FolderWarning::ShadowedFile {
                file,
                used: used.to_string(),
            }),
            // A compiler's default output, or the answer to a single generator's input.
            None if name == "a.out" || listing.files.contains(stem(name)) => None,
            None => Some(FolderWarning::AnswerWithoutInput { file }),
        }
    };
    let answers = listing.files.iter().filter(|name| is_answer(name));
    answers.filter_map(warning).collect()
}
