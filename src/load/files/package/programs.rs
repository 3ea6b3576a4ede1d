//! A package's programs. Each is one file, or a folder with one main file.

use std::path::{Path, PathBuf};

use super::is_package;
use crate::error::{Error, Result};
use crate::files::{self, Contained};
use crate::findings::{Trust, Verdict};
use crate::load::files::folder::sort_fastest_first;
use crate::load::{ProgramFile, Protocol};
use crate::run::{Language, read_source};

/// Validators in these languages need an interpreter that banrye does not have.
const DECLARATIVE_EXTENSIONS: [&str; 2] = ["ctd", "viva"];
/// What editors and compilers leave behind, and what is no program of its own.
const STRAY_EXTENSIONS: [&str; 8] = ["h", "hpp", "bak", "bin", "exe", "out", "md", "txt"];

/// The folder of `submissions/` that a submission lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    Rejected,
    BruteForce,
}

impl Category {
    fn of(folder: &str) -> Option<Self> {
        Some(match folder {
            "accepted" => Self::Accepted,
            "wrong_answer" => Self::WrongAnswer,
            "time_limit_exceeded" => Self::TimeLimitExceeded,
            "run_time_error" => Self::RunTimeError,
            "rejected" => Self::Rejected,
            "brute_force" => Self::BruteForce,
            _ => return None,
        })
    }

    /// It has to get one of these on some test. The first is the usual one.
    pub(crate) fn verdicts(self) -> &'static [Verdict] {
        use Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
        match self {
            Self::Accepted => &[],
            Self::WrongAnswer => &[WrongAnswer, OutputLimit],
            Self::TimeLimitExceeded => &[TimeLimit],
            Self::RunTimeError => &[RuntimeError, MemoryLimit],
            Self::Rejected => &[
                WrongAnswer,
                OutputLimit,
                RuntimeError,
                MemoryLimit,
                TimeLimit,
            ],
            Self::BruteForce => &[TimeLimit, RuntimeError, MemoryLimit],
        }
    }
}

/// The main file of one of a package's own solutions.
pub(crate) struct Submission {
    pub category: Category,
    /// It has a folder of its own, whose other files it may use.
    pub has_siblings: bool,
    pub language: Option<Language>,
}

impl Submission {
    pub(crate) fn at(file: &Path) -> Option<Self> {
        let package = package_of(file)?;
        let file = files::located(file);
        let inside = file.strip_prefix(package.join("submissions")).ok()?;
        let category = Category::of(inside.iter().next()?.to_str()?)?;
        let has_siblings = inside.iter().count() > 2;
        let is_main =
            !has_siblings || main_file(&Contained::named(file.parent()?)).as_deref() == Some(&file);
        is_main.then(|| Self {
            category,
            has_siblings,
            language: submission_language(&file),
        })
    }
}

/// The package that holds a file.
pub(crate) fn package_of(file: &Path) -> Option<PathBuf> {
    let file = files::located(file);
    let mut above = file.ancestors().skip(1).take(4);
    above.find(|folder| is_package(folder)).map(Path::to_owned)
}

/// Contests run Python under PyPy, and set their limits by it.
fn submission_language(file: &Path) -> Option<Language> {
    let is_python = Language::of(file) == Some(Language::Python);
    (is_python && which::which("pypy3").is_ok()).then_some(Language::Pypy)
}

/// `None` if banrye cannot run the program.
fn main_file(program: &Contained) -> Option<Contained> {
    if !program.is_dir() {
        return Language::of(program).map(|_| program.clone());
    }
    let listing = program.list().ok()?;
    if listing.files.contains("build") || listing.files.contains("run") {
        return None;
    }
    let paths = listing
        .files
        .iter()
        .filter_map(|name| program.join(name).ok());
    let mut sources: Vec<Contained> = paths.filter(|it| Language::of(it).is_some()).collect();
    if sources.len() > 1 {
        let is_named_main = |it: &Path| {
            it.file_stem()
                .is_some_and(|it| it.eq_ignore_ascii_case("main"))
        };
        let has_main = |it: &Path| read_source(it).is_ok_and(|text| text.contains(" main("));
        match sources.iter().any(|it| is_named_main(it)) {
            true => sources.retain(|it| is_named_main(it)),
            false => sources.retain(|it| has_main(it)),
        }
    }
    sources.pop().filter(|_| sources.is_empty())
}

/// The files and folders in `folder`, if there is one.
fn entries(folder: &Contained) -> Result<Vec<Contained>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = folder.list()?;
    let names = listing.files.iter().chain(&listing.subfolders);
    let is_stray = |name: &&String| {
        name.starts_with("__") || has_extension(Path::new(name), &STRAY_EXTENSIONS)
    };
    names
        .filter(|name| !is_stray(name))
        .map(|name| folder.join(name))
        .collect()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|&it| own == it))
}

fn program(path: Contained) -> ProgramFile {
    ProgramFile {
        protocol: Protocol::Package,
        ..ProgramFile::new(path, Trust::Jury)
    }
}

pub(super) fn accepted(package: &Contained) -> Result<Vec<ProgramFile>> {
    let entries = entries(&package.join("submissions/accepted")?)?;
    let files = entries.iter().filter_map(main_file);
    let submission = |path: Contained| ProgramFile {
        language: submission_language(&path),
        ..program(path)
    };
    let mut programs: Vec<ProgramFile> = files.map(submission).collect();
    sort_fastest_first(&mut programs);
    Ok(programs)
}

/// The inner error is one that banrye cannot run. The others alone do not show an input legal.
pub(super) fn input_validators(package: &Contained) -> Result<Result<Vec<ProgramFile>, PathBuf>> {
    let mut all = entries(&package.join("input_validators")?)?;
    all.extend(entries(&package.join("input_format_validators")?)?);
    // A validator is switched off by a further extension, as in `validate.ctd.slow`.
    let is_off = |entry: &Contained| {
        let before = Path::new(entry.file_stem().unwrap_or_default());
        Language::of(entry).is_none()
            && (Language::of(before).is_some() || has_extension(before, &DECLARATIVE_EXTENSIONS))
    };
    all.retain(|entry| !is_off(entry));
    let runnable = |entry: Contained| main_file(&entry).map(program).ok_or(entry.to_path_buf());
    Ok(all.into_iter().map(runnable).collect())
}

/// `is_custom` is what the package says, where its format has it say.
pub(super) fn output_validator(
    package: &Contained,
    is_custom: Option<bool>,
) -> Result<Option<ProgramFile>> {
    let mut all = entries(&package.join("output_validators")?)?;
    all.extend(Some(package.join("output_validator")?).filter(|folder| folder.is_dir()));
    if !is_custom.unwrap_or(!all.is_empty()) {
        return Ok(None);
    }
    match all.first().filter(|_| all.len() == 1).and_then(main_file) {
        Some(main) => Ok(Some(program(main))),
        None => {
            let package = package.display();
            Err(Error::Usage(tr!(
                "{package} needs its own output validation, and banrye can run only one validator that is one source file with its headers",
                "{package}에는 전용 출력 검증기가 필요합니다. banrye는 소스 파일 하나(와 헤더)로 된 검증기 하나만 실행할 수 있습니다"
            )))
        }
    }
}
