//! Python and JavaScript, whose build is a check of the syntax.

use super::{Job, Made, words};
use crate::error::{Error, Result};
use crate::run::program::Artifact;
use crate::run::source::pattern;

/// How `check_python.py` says that a module is missing.
const MISSING_MODULE: i32 = 3;

pub(super) fn python(job: &mut Job<'_>) -> Result<Made> {
    const FILE: &str = "solution.py";
    const CHECK: &str = include_str!("../support/check_python.py");

    let (toolchain, path) = (job.toolchain()?, job.path.display());
    let entry = job.cached(FILE, &[], CHECK, |workshop| {
        match workshop.run(&words![&toolchain.runtime, "-B", "-Wignore", "-c", CHECK, FILE])? {
            Ok(()) => Ok(Ok(0)),
            Err(refusal) if refusal.status == MISSING_MODULE => {
                let (module, python) = (refusal.words.lines().last().unwrap_or_default(), toolchain.runtime.display());
                Err(Error::Unavailable(tr!(
                    "{path} imports {module}, which is not installed. If the judge has it: {python} -m pip install {module}",
                    "{path}에서 가져오는 {module} 모듈이 설치되어 있지 않습니다. 채점기에 있는 모듈이라면: {python} -m pip install {module}"
                )))
            }
            Err(refusal) => Ok(Err(refusal.words)),
        }
    })?;
    let source = entry.path().join(FILE);
    Ok(entry
        .verdict
        .clone()
        .map(|_| (entry, Artifact::Script { source })))
}

pub(super) fn javascript(job: &mut Job<'_>) -> Result<Made> {
    let code = &job.source.outline.code;
    let is_named_module = job
        .path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("mjs"));
    let is_module = is_named_module
        || pattern!(r#"(?m)^\s*(?:import\b\s*[\w{*"']|export\s)|\bimport\.meta\b"#).is_match(code);
    let may_await_at_top_level = !is_module && code.contains("await");
    let mut made = check_javascript(job, is_module)?;
    if made.is_err() && may_await_at_top_level {
        let script_name = job.file_name.clone();
        match check_javascript(job, true)? {
            Ok(module) => made = Ok(module),
            Err(_) => job.file_name = script_name,
        }
    }
    if job.file_name.ends_with(".mjs") && !is_named_module {
        job.source.warnings.push(tr!(
            "it was run as an ES module; a judge that runs CommonJS needs `require` in place of `import`",
            "ES 모듈로 실행했습니다. CommonJS로 실행하는 채점기에서는 `import` 대신 `require`를 써야 합니다"
        ));
    }
    Ok(made)
}

fn check_javascript(job: &mut Job<'_>, is_module: bool) -> Result<Made> {
    // The extension settles the kind, whatever `package.json` lies above the cache.
    let file_name = if is_module {
        "solution.mjs"
    } else {
        "solution.cjs"
    };
    let toolchain = job.toolchain()?;
    let entry = job.cached(file_name, &[], "", |workshop| {
        let verdict = workshop.first_to_succeed([vec![words![
            &toolchain.runtime,
            "--no-warnings",
            "--check",
            file_name
        ]]])?;
        // The trace that follows is node's own.
        Ok(verdict.map_err(|words| {
            words
                .split("\n    at ")
                .next()
                .unwrap_or_default()
                .to_owned()
        }))
    })?;
    let source = entry.path().join(file_name);
    Ok(entry
        .verdict
        .clone()
        .map(|_| (entry, Artifact::Script { source })))
}
