//! Problem folders, laid out as in the testcase-ac collection.

use std::path::Path;
use std::time::Duration;

use super::listing::Listing;
use super::metadata::{self, Metadata};
use super::parts::{ProblemFiles, ProgramFile, SingleGenerator};
use super::role::Role;
use super::test_files::{self, ANSWER_EXTENSIONS};
use super::{collection, package, unused};
use crate::error::{Error, IoContext, Result};
use crate::files::MEGABYTE;
use crate::findings::folder_warning::FolderWarning;
use crate::run::Language;

pub(super) fn read(folder: &Path) -> Result<ProblemFiles> {
    if package::is_package(folder) {
        return package::read(folder);
    }
    let listing = Listing::of(folder)?;
    let resolved = folder.canonicalize().at(folder)?;
    let (metadata, metadata_file, mut warnings) = read_metadata(&listing)?;
    refuse_unsupported_kind(&listing, &metadata)?;

    let programs = |role| programs(&listing, &metadata, role);
    let mut right_programs = programs(Role::Correct)?;
    sort_fastest_first(&mut right_programs);
    let single_generators = (programs(Role::SingleGenerator)?.into_iter())
        .map(|program| single_generator(&listing, program))
        .collect::<Result<_>>()?;
    let validator = only_one(programs(Role::Validator)?, Role::Validator, &mut warnings);
    let checker = only_one(programs(Role::Checker)?, Role::Checker, &mut warnings);

    let in_collection = collection::holds(&resolved) || metadata.links_to_baekjoon();
    let stated = |value: u32| (value > 0).then_some(u64::from(value));
    let has_spec = listing.files.contains(unused::SPEC_NAME);
    let spec = has_spec.then(|| listing.path(unused::SPEC_NAME));
    let mut problem = ProblemFiles {
        title: metadata.title(),
        link: metadata.link().map(str::to_owned),
        time_limit: stated(metadata.time_limit_ms).map(Duration::from_millis),
        memory_limit_bytes: stated(metadata.memory_limit_mb).map(|limit| limit * MEGABYTE),
        in_collection,
        special_judge: metadata.is_special_judge.or(in_collection.then_some(false)),
        right_programs,
        generators: programs(Role::Generator)?,
        single_generators,
        validators: Vec::from_iter(validator),
        checker,
        spec: spec.transpose()?,
        tests: test_files::tests_in(&listing)?,
        metadata: metadata_file.map(|name| folder.join(name)),
        warnings,
        ..ProblemFiles::default()
    };
    if let Some(name) = resolved.file_name() {
        problem.name = name.to_string_lossy().into_owned();
    }
    problem.warnings.extend(unused::warnings(&listing));
    Ok(problem)
}

/// The first right program answers every input of the search, so it should be a fast one.
pub(super) fn sort_fastest_first(programs: &mut [ProgramFile]) {
    programs.sort_by_key(|program| {
        !matches!(
            Language::of(&program.path),
            Some(Language::C | Language::Cpp)
        )
    });
}

/// Whether a folder was evidently made to define a problem.
pub(crate) fn is_problem_folder(folder: &Path) -> bool {
    let is_evidence = |name: &String| {
        Role::of(name) == Some(Role::Correct) || metadata::FILE_NAMES.contains(&name.as_str())
    };
    package::is_package(folder)
        || Listing::of(folder).is_ok_and(|listing| listing.files.iter().any(is_evidence))
}

fn read_metadata(
    listing: &Listing,
) -> Result<(Metadata, Option<&'static str>, Vec<FolderWarning>)> {
    let mut names = (metadata::FILE_NAMES.into_iter()).filter(|&name| listing.files.contains(name));
    let Some(name) = names.next() else {
        return Ok(Default::default());
    };
    let (metadata, mut warnings) = Metadata::read(&listing.folder.join(name))?;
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

fn refuse_unsupported_kind(listing: &Listing, metadata: &Metadata) -> Result<()> {
    let folder = listing.folder.display();
    if metadata.output_only {
        return Err(Error::Usage(tr!(
            "{folder} is an output-only problem, so there is no input to search for",
            "{folder}: 입력이 없는 문제라서 찾을 반례도 없습니다"
        )));
    }
    if (listing.files.iter()).any(|name| Role::of(name) == Some(Role::Interactor)) {
        return Err(super::interactive(listing.folder));
    }
    Ok(())
}

fn programs(listing: &Listing, metadata: &Metadata, role: Role) -> Result<Vec<ProgramFile>> {
    let has_role = |name: &&String| Role::of(name) == Some(role);
    let is_runnable = |name: &&String| Language::of(Path::new(name)).is_some();
    let program = |name: &String| {
        let wants_pypy = metadata.codes.get(name).is_some_and(|tag| tag == "pypy3");
        Ok(ProgramFile {
            path: listing.path(name)?,
            language: (wants_pypy && which::which("pypy3").is_ok()).then_some(Language::Pypy),
            in_folder: true,
            ..ProgramFile::default()
        })
    };
    let names = listing.files.iter().filter(has_role).filter(is_runnable);
    names.map(program).collect()
}

fn single_generator(listing: &Listing, program: ProgramFile) -> Result<SingleGenerator> {
    let answer = ANSWER_EXTENSIONS
        .map(|extension| format!("{}.{extension}", program.name()))
        .into_iter()
        .find(|answer| listing.files.contains(answer));
    Ok(SingleGenerator {
        program,
        answer: answer.map(|answer| listing.path(&answer)).transpose()?,
    })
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
