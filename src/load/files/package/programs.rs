//! A package's programs. Each is one file, or a folder with one main file.

use std::path::Path;

use super::config::Config;
use crate::error::{Error, Result};
use crate::files::Contained;
use crate::findings::Trust;
use crate::load::files::strict::unsupported;
use crate::load::{ProgramFile, Protocol};
use crate::run::{Language, PackageProgram, read_source};

/// Validators in these languages need an interpreter that banrye does not have.
const DECLARATIVE_EXTENSIONS: [&str; 2] = ["ctd", "viva"];
/// What editors and compilers leave behind, and what is no program of its own.
const STRAY_EXTENSIONS: &str = "h hpp bak bin exe out o class pyc md txt json yaml disabled";

/// The files and folders in `folder`, if there is one, that are meant as programs.
pub(super) fn entries(folder: &Contained) -> Result<Vec<Contained>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = folder.list()?;
    let files = listing.files.iter().filter(|name| name.contains('.'));
    let names = files.chain(&listing.subfolders);
    let names = names.filter(|name| is_program(Path::new(name)));
    names.map(|name| folder.join(name)).collect()
}

/// A further extension switches a program off, as in `validate.ctd.slow`.
fn is_program(name: &Path) -> bool {
    let before = Path::new(name.file_stem().unwrap_or_default());
    let was_program =
        Language::of(before).is_some() || has_extension(before, DECLARATIVE_EXTENSIONS);
    let is_off = was_program && Language::of(name).is_none();
    !is_off && name != "__pycache__" && !has_extension(name, STRAY_EXTENSIONS.split(' '))
}

fn has_extension<'a>(path: &Path, extensions: impl IntoIterator<Item = &'a str>) -> bool {
    (path.extension()).is_some_and(|own| extensions.into_iter().any(|it| own == it))
}

/// The source files of a program, in whatever language.
pub(super) fn sources(entry: &Contained) -> Result<Vec<Contained>> {
    if !entry.is_dir() {
        return Ok(vec![entry.clone()]);
    }
    let (folders, mut files): (Vec<_>, _) = entries(entry)?.into_iter().partition(|it| it.is_dir());
    for folder in folders {
        files.extend(sources(&folder)?);
    }
    Ok(files)
}

/// The source at which a program starts, if that can be told.
pub(super) fn main_file(entry: &Contained, entry_point: Option<&str>) -> Result<Option<Contained>> {
    let mut sources = sources(entry)?;
    sources.retain(|source| Language::of(source).is_some());
    let is_named = |source: &Path, name: &str| {
        let names = [source.file_name(), source.file_stem()];
        (names.into_iter().flatten()).any(|own| own.eq_ignore_ascii_case(name))
    };
    let mut names = entry_point.into_iter().chain(["__main__", "main"]);
    let named = names.find_map(|name| sources.iter().find(|source| is_named(source, name)));
    if let Some(named) = named {
        return Ok(Some(named.clone()));
    }
    if sources.len() > 1 {
        sources.retain(|it| read_source(it).is_ok_and(|text| text.contains(" main(")));
    }
    Ok(sources.pop().filter(|_| sources.is_empty()))
}

/// Fails, with the cause, if banrye cannot run the program at `entry`.
pub(super) fn program(
    package: &Contained,
    config: &Config,
    entry: &Contained,
    entry_point: Option<&str>,
) -> Result<ProgramFile> {
    let mut build = PackageProgram {
        package: package.to_path_buf(),
        has_folder: entry.is_dir(),
        constants: config.constants(),
        ..PackageProgram::default()
    };
    let file = |path, build| ProgramFile {
        protocol: Protocol::Package,
        in_package: Some(build),
        ..ProgramFile::new(path, Trust::Jury)
    };
    if let Some(script) = script(entry) {
        let listing = entry.list()?;
        if let Some(folder) = listing.subfolders.first() {
            return Err(unsupported(entry, &format!("{script} + {folder}/")));
        }
        for name in &listing.files {
            // It must not be a link that leads out of the package.
            entry.join(name)?;
            build.scripted_files.push(name.clone());
        }
        return Ok(file(entry.join(script)?, build));
    }
    let name = entry.display();
    let Some(main) = main_file(entry, entry_point)? else {
        return Err(Error::Usage(tr!(
            "{name} is in a language that banrye does not run, or has no main file",
            "{name}: banrye가 실행할 수 없는 언어이거나, 시작할 파일을 알 수 없습니다"
        )));
    };
    let text = read_source(&main)?;
    if (text.lines().next()).is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    {
        return Err(Error::Usage(tr!(
            "{name} is in Python 2, which banrye does not run",
            "{name}: banrye는 Python 2를 실행하지 않습니다"
        )));
    }
    let is_compiled_too = |source: &&Contained| {
        let language = Language::of(source);
        matches!(language, Some(Language::C | Language::Cpp | Language::Java))
            && language == Language::of(&main)
            && **source != main
    };
    let sources = sources(entry)?;
    let others = sources.iter().filter(is_compiled_too);
    let others = others.filter_map(|source| source.strip_prefix(main.parent()?).ok());
    build.other_sources = others.map(Path::to_owned).collect();
    Ok(file(main, build))
}

/// One of the scripts by which a program may be built and run.
pub(super) fn script(entry: &Path) -> Option<&'static str> {
    ["run", "build"]
        .into_iter()
        .find(|name| entry.join(name).is_file())
}

pub(super) fn input_validators(package: &Contained) -> Result<Vec<Contained>> {
    let mut all = entries(&package.join("input_validators")?)?;
    all.extend(entries(&package.join("input_format_validators")?)?);
    Ok(all)
}

/// `None` for the default one.
pub(super) fn output_validator(package: &Contained, config: &Config) -> Result<Option<Contained>> {
    let mut all = entries(&package.join("output_validators")?)?;
    all.extend(Some(package.join("output_validator")?).filter(|folder| folder.is_dir()));
    match (config.has_custom_validation(), all.len()) {
        (Some(false), _) | (None, 0) => Ok(None),
        (_, 1) => Ok(all.pop()),
        (_, count) => {
            let package = package.display();
            Err(Error::Usage(tr!(
                "{package} needs its own output validation and has {count} output validators; banrye runs exactly one",
                "{package}에는 전용 출력 검증기가 필요한데 {count}개가 있습니다. banrye는 정확히 하나만 실행합니다"
            )))
        }
    }
}
