//! Compiling a source with the crates that it names.

use std::collections::BTreeSet;
use std::ffi::OsString;

use super::dependencies::{self, Dependencies};
use super::{LINK_COMMAND, Project};
use crate::error::{IoContext, Result};
use crate::findings::build_warning::BuildWarning;
use crate::run::build::CacheEntry;
use crate::run::judge::starting_with;
use crate::run::language::c;
use crate::run::language::job::{BuildJob, Compiled};
use crate::run::launch::args;
use crate::run::source::pattern;
use crate::run::toolchain::children_of;

const FILE: &str = "solution.rs";
const EDITIONS: [&str; 4] = ["2021", "2018", "2024", "2015"];
/// From here on `rustc` can write the linker's command line to a file.
const FIRST_WITH_LINK_ARGS: [u32; 2] = [1, 73];

pub(super) fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let named = crates_named(&job.source.outline.code);
    let editions = starting_with(job.judge.rules().rust_edition, &EDITIONS);
    let entry = match job.project {
        Some(project) => in_project(job, project, named)?,
        None => alone(job, &editions, &named)?,
    };
    match &entry.result {
        Ok(0) => {}
        Ok(attempt) => {
            let [usual, needed] = [0, *attempt].map(|index| format!("Rust {}", editions[index]));
            job.warn(BuildWarning::OtherStandard { usual, needed });
        }
        Err(message) => check_dependencies(job, message)?,
    }
    Ok(BuildJob::native(entry, None))
}

/// Only the dependencies that the source names are built, of the dozens in a judge's template.
fn in_project(
    job: &mut BuildJob<'_>,
    project: &Project,
    mut named: BTreeSet<String>,
) -> Result<CacheEntry> {
    let mut needs_crates = named.iter().any(|name| project.may_provide(name));
    loop {
        let dependencies = match needs_crates {
            true => dependencies::build(job, project, &named)?,
            false => Dependencies::default(),
        };
        let entry = compile(job, &[&project.edition], dependencies)?;
        // A macro or a module can name a crate that the source itself does not.
        let unknown = Vec::from_iter(unknown_crates(&entry));
        let is_new = |name: &String| !needs_crates || !named.contains(name);
        if !project.has_dependencies() || !unknown.iter().any(is_new) {
            return Ok(entry);
        }
        named.extend(unknown);
        needs_crates = true;
    }
}

/// A file that does not compile by itself gets the crates of each judge in turn.
fn alone(
    job: &mut BuildJob<'_>,
    editions: &[&str],
    named: &BTreeSet<String>,
) -> Result<CacheEntry> {
    let plain = compile(job, editions, Dependencies::default())?;
    if !unknown_crates(&plain).any(|name| super::is_offered(&name)) {
        return Ok(plain);
    }
    let mut first_failure = None;
    for project in super::projects(named) {
        let dependencies = dependencies::build(job, &project, named)?;
        let entry = compile(job, editions, dependencies)?;
        if entry.result.is_ok() {
            return Ok(entry);
        }
        first_failure.get_or_insert(entry);
    }
    Ok(first_failure.unwrap_or(plain))
}

/// The first words of its paths, apart from its own modules.
fn crates_named(code: &str) -> BTreeSet<String> {
    let names = |pattern: &regex_lite::Regex| -> BTreeSet<String> {
        let words = (pattern.captures_iter(code)).filter_map(|found| found.iter().flatten().last());
        words.map(|word| word.as_str().to_owned()).collect()
    };
    let roots = names(pattern!(
        r"\b(?:use|extern\s+crate)\s+(\w+)|(?:^|[^:\w])(?:::)?([a-z]\w*)::"
    ));
    &roots - &names(pattern!(r"\bmod\s+(\w+)"))
}

fn compile(
    job: &mut BuildJob<'_>,
    editions: &[&str],
    dependencies: Dependencies,
) -> Result<CacheEntry> {
    let linker = job.context.toolchain(&c::CC)?;
    let mut link_with = OsString::from("-Clinker=");
    link_with.push(&linker.compiler);
    let is_linked_again = !job.sanitize && job.toolchain.version_numbers() >= FIRST_WITH_LINK_ARGS;
    let keep_objects = [
        "-Csave-temps".into(),
        format!("--print=link-args={LINK_COMMAND}"),
    ];
    let flags = args![
        "-Copt-level=3",
        "-Awarnings",
        "-Cstrip=symbols",
        "--color=never",
        link_with,
        ..job.sanitize.then_some("-Coverflow-checks=on"),
        ..keep_objects.into_iter().filter(|_| is_linked_again),
        ..&dependencies.flags,
        ..job.flags
    ];
    job.libraries = dependencies.builds;
    let builds = Vec::from_iter(job.libraries.iter().map(|build| &build.checksum));
    let variant = format!("{} {editions:?} {flags:?} {builds:?}", linker.id);
    job.cached(FILE, &[], &variant, |job, directory| {
        directory.may_read(&linker.readable);
        (job.libraries.iter()).for_each(|build| directory.may_read_entry(build));
        let attempt = |edition: Option<&&str>| {
            let edition = edition.map(|edition| format!("--edition={edition}"));
            let compiler = &job.toolchain.compiler;
            vec![args![compiler, ..edition, ..&flags, FILE, "-o", "solution"]]
        };
        let result = if job.flags.iter().any(|flag| flag.starts_with("--edition")) {
            directory.first_to_succeed([attempt(None)])?
        } else {
            directory.first_to_succeed(editions.iter().map(Some).map(attempt))?
        };
        for bitcode in children_of(directory.folder(), |name| name.ends_with(".bc")) {
            std::fs::remove_file(&bitcode).at(&bitcode)?;
        }
        Ok(result)
    })
}

/// Those that a failed build's errors name.
fn unknown_crates(entry: &CacheEntry) -> impl Iterator<Item = String> {
    let message = entry.result.as_ref().err();
    message.into_iter().flat_map(|message| unknown_in(message))
}

fn unknown_in(message: &str) -> impl Iterator<Item = String> {
    let unknown = pattern!(
        r"(?:can't find crate for|undeclared crate or module|unlinked crate|missing crate|no external crate) `(\w+)`"
    );
    (unknown.captures_iter(message)).map(|found| found[1].to_owned())
}

/// Fails if the compiler's `message` is about a crate or a module's file that is not here.
fn check_dependencies(job: &BuildJob<'_>, message: &str) -> Result<()> {
    if let Some(found) = pattern!(r"file not found for module `(\w+)`").captures(message) {
        return Err(job.lacks_file(&found[1], &format!("{}.rs", &found[1]), ""));
    }
    if let Some(found) = pattern!(r"couldn't read `?([^`:\n]+)").captures(message) {
        return Err(job.lacks_file(&found[1], &found[1], ""));
    }
    // A typo, or a module of `std` without its `use`, is an ordinary compile error.
    let has_remedy = pattern!(r"consider importing|similar (?:name|path)|builtin type");
    let errors = message.split("\nerror");
    let mut errors = errors.filter(|error| !has_remedy.is_match(error));
    let Some(name) = errors.find_map(|error| unknown_in(error).next()) else {
        return Ok(());
    };
    Err(job.lacks(
        &tr!("the crate {name}", "{name} 크레이트"),
        &tr!(
            "Name it in the Cargo.toml of a project that has this file under src/, or run a build of your own with --cmd",
            "이 파일이 src/ 아래에 있는 프로젝트의 Cargo.toml에 그 크레이트를 적거나, 직접 빌드해 --cmd로 실행하세요"
        ),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_word_of_a_path_can_be_a_crate() {
        let code = "use proconio; extern crate rand; mod heap {} #[memoise::memoise] fn f() {
            std::num::Wrapping(heap::top(::itertools::max(Vec::new()))) }";
        let named = Vec::from_iter(crates_named(code));
        assert_eq!(named, ["itertools", "memoise", "proconio", "rand", "std"]);
    }
}
