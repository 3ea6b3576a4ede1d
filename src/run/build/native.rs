//! Rust and Go.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::cache::{Key, Verdict, list_files};
use super::workshop::Workshop;
use super::{Entry, Job, Made, words};
use crate::error::{IoContext, Result};
use crate::run::program::Artifact;
use crate::run::source::pattern;
use crate::run::toolchain::Toolchain;
use crate::run::{Language, scratch};

const EDITIONS: [&str; 4] = ["2021", "2018", "2024", "2015"];
const GO_FILE: &str = "solution.go";
const GO_CACHE: &str = "go-cache";

pub(super) fn rust(job: &mut Job<'_>) -> Result<Made> {
    const FILE: &str = "solution.rs";

    let (toolchain, linker) = (job.toolchain()?, job.site.toolchain(Language::C)?);
    let entry = job.cached(FILE, &[], &linker.id, |workshop| {
        workshop.may_read(&linker.readable);
        let mut link_with = OsString::from("-Clinker=");
        link_with.push(&linker.compiler);
        let flags = ["-O", "-Awarnings", "-Cstrip=symbols", "--color=never"];
        let attempt = |edition| {
            vec![words![
                &toolchain.compiler,
                "--edition",
                edition,
                ..flags,
                &link_with,
                FILE,
                "-o",
                "solution"
            ]]
        };
        workshop.first_to_succeed(EDITIONS.map(attempt))
    })?;
    if let Ok(attempt @ 1..) = entry.verdict {
        let (usual, needed) = (EDITIONS[0], EDITIONS[attempt]);
        job.source.warnings.push(tr!(
            "it does not compile as Rust {usual} and was built as Rust {needed}; choose that on the judge",
            "Rust {usual}(으)로는 컴파일되지 않아 Rust {needed}(으)로 빌드했습니다. 채점기에서도 그 언어를 고르세요"
        ));
    }
    Ok(executable(entry))
}

pub(super) fn go(job: &mut Job<'_>) -> Result<Made> {
    let package = pattern!(r"(?m)^\s*package\s+([^\s;]+)")
        .captures(&job.source.outline.code)
        .and_then(|found| found.get(1));
    if let Some(package) = package.filter(|package| package.as_str() != "main") {
        let (name, range) = (package.as_str(), package.range());
        job.source.warnings.push(tr!(
            "`package {name}` was built as `package main`, which the judge needs",
            "`package {name}`을(를) `package main`으로 빌드했습니다. 채점기에는 `package main`으로 제출하세요"
        ));
        job.source.edit(&[(range, "main")]);
    }
    let (site, toolchain) = (job.site, job.toolchain()?);
    let entry = job.cached(GO_FILE, &[], "", |workshop| {
        // Go compiles its standard library on first use. Each build starts from a copy of that
        // work, so that none can leave anything for another.
        let warm_up = [(GO_FILE, include_bytes!("../support/warm.go").as_slice())];
        let warm = site.cached(Key::new(), &toolchain, &warm_up, |workshop| {
            go_build(workshop, &toolchain)
        })?;
        let cache = workshop.folder().join(GO_CACHE);
        copy_tree(&warm.path().join(GO_CACHE), &cache).at(&cache)?;
        let verdict = go_build(workshop, &toolchain)?;
        scratch::remove(&cache).at(&cache)?;
        Ok(verdict.map_err(|words| words.replace("# command-line-arguments\n", "")))
    })?;
    Ok(executable(entry))
}

fn go_build(workshop: &mut Workshop, toolchain: &Toolchain) -> Result<Verdict> {
    workshop.set("GOCACHE", workshop.folder().join(GO_CACHE));
    for (name, value) in [
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOMAXPROCS", "4"),
    ] {
        workshop.set(name, value);
    }
    workshop.first_to_succeed([vec![words![
        &toolchain.compiler,
        "build",
        "-o",
        "solution",
        GO_FILE
    ]]])
}

fn copy_tree(from: &Path, to: &Path) -> std::io::Result<()> {
    let mut files = Vec::new();
    list_files(from, Path::new(""), &mut files)?;
    files.iter().try_for_each(|(name, _)| {
        let copy = to.join(name);
        copy.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(from.join(name), copy).map(drop)
    })
}

fn executable(entry: Entry) -> Made {
    let executable = entry.path().join("solution");
    entry.verdict.clone().map(|_| {
        (
            entry,
            Artifact::Native {
                executable,
                object: None,
            },
        )
    })
}
