//! Rust, without Cargo.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::c;
use super::description::{Bonus, Description};
use super::job::{BuildJob, Compiled};
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::findings::build_warning::BuildWarning;
use crate::run::build::Built;
use crate::run::includes::Reference;
use crate::run::launch::args;
use crate::run::source::{Quote, Syntax, pattern};
use crate::run::stub::Stub;
use crate::run::toolchain::probe::{ask, first_path};
use crate::run::toolchain::{Tool, Toolchain};

pub(super) static RUST: Description = Description {
    syntax: Syntax {
        quotes: &[Quote::Multiline("\"")],
        raw_string,
        ..Syntax::C
    },
    baekjoon_bonus: Bonus {
        megabytes: 16,
        ..Bonus::NONE
    },
    references,
    is_safe_flag,
    has_sanitizers: true,
    stub,
    out_of_memory: &["memory allocation of "],
    ..Description::new("rust", &["rs"], &RUSTC, build)
};

static RUSTC: Tool = Tool {
    variable: "BANRYE_RUSTC",
    programs: &["rustc"],
    companions: &[],
    install: "rustup toolchain install stable",
    host: None,
    probe,
};

const EDITIONS: [&str; 4] = ["2021", "2018", "2024", "2015"];

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let root = first_path(&ask(found, &["--print", "sysroot"])?)?;
    let rustc = Some(root.join("bin/rustc"))
        .filter(|rustc| rustc.exists())
        .unwrap_or(found.to_owned());
    let version = ask(&rustc, &["--version"])?;
    Ok(Toolchain::new(rustc, version))
}

fn raw_string(before: &str, _: &str) -> Option<(usize, String)> {
    let prefix = before.trim_end_matches('#');
    prefix
        .ends_with('r')
        .then(|| (1, format!("\"{}", &before[prefix.len()..])))
}

fn is_safe_flag(flag: &str) -> bool {
    pattern!(r"^(?:--edition=\d+|--cfg=\w+|-C(?:opt-level|overflow-checks|debug-assertions|target-cpu)(?:=[\w-]+)?)$").is_match(flag)
}

fn references(text: &str, folder: &Path) -> Vec<Reference> {
    let mut paths = Vec::new();
    for found in pattern!(r"\bmod\s+(\w+)\s*;").captures_iter(text) {
        paths.extend([format!("{}.rs", &found[1]), format!("{}/mod.rs", &found[1])]);
    }
    let named = pattern!(r#"(?:\binclude\w*!\s*\(|#\[path\s*=)\s*"([^"]+)""#).captures_iter(text);
    paths.extend(named.map(|found| found[1].to_owned()));
    paths
        .iter()
        .map(|path| Reference::anywhere(folder.join(path)))
        .collect()
}

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    const FILE: &str = "solution.rs";

    let linker = job.context.toolchain(&c::CC)?;
    let checks = job.sanitize.then_some("-Coverflow-checks=on");
    let variant = format!("{} {checks:?}", linker.id);
    let entry = job.cached(FILE, &[], &variant, |job, directory| {
        directory.may_read(&linker.readable);
        let mut link_with = OsString::from("-Clinker=");
        link_with.push(&linker.compiler);
        let flags = args![
            "-Copt-level=3",
            "-Awarnings",
            "-Cstrip=symbols",
            "--color=never",
            link_with,
            ..checks,
            ..job.flags
        ];
        let attempt = |edition: Option<&str>| {
            let edition = edition.map(|edition| format!("--edition={edition}"));
            vec![args![
                &job.toolchain.compiler,
                ..edition,
                ..&flags,
                FILE,
                "-o",
                "solution"
            ]]
        };
        if job.flags.iter().any(|flag| flag.starts_with("--edition")) {
            return directory.first_to_succeed([attempt(None)]);
        }
        directory.first_to_succeed(EDITIONS.map(Some).map(attempt))
    })?;
    match &entry.result {
        Ok(0) => {}
        Ok(attempt) => {
            let [usual, needed] = [0, *attempt].map(|index| format!("Rust {}", EDITIONS[index]));
            job.warn(BuildWarning::OtherStandard { usual, needed });
        }
        Err(message) => check_dependencies(job, message)?,
    }
    Ok(BuildJob::native(entry, None))
}

/// Fails if the compiler's `message` is about a crate or a module's file that is not here.
fn check_dependencies(job: &BuildJob<'_>, message: &str) -> Result<()> {
    if let Some(found) = pattern!(r"file not found for module `(\w+)`").captures(message) {
        return Err(job.lacks_file(&found[1], &format!("{}.rs", &found[1]), ""));
    }
    let unknown = pattern!(
        r"(?:can't find crate for|undeclared crate or module|unlinked crate|missing crate) `(\w+)`"
    );
    // The compiler knows better what was meant by a slip, or by a module of `std` without its `use`.
    let has_remedy = pattern!(r"consider importing|similar (?:name|path)|builtin type");
    let mut errors = message
        .split("\nerror")
        .filter(|error| !has_remedy.is_match(error));
    let Some(found) = errors.find_map(|error| unknown.captures(error)) else {
        return Ok(());
    };
    let name = &found[1];
    Err(job.lacks(&tr!("the crate {name}", "{name} 크레이트"), &tr!(
        "banrye builds one file, without Cargo. Run `cargo build --release`, and then use --cmd target/release/NAME",
        "banrye는 Cargo 없이 파일 하나만 빌드합니다. `cargo build --release`로 빌드한 뒤 --cmd target/release/NAME으로 실행하세요"
    )))
}

fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    let compiler = which::which("cc")
        .ok()
        .filter(|_| kind == RunnerKind::ForkServer)?;
    c::fork_server(built, &compiler)
}
