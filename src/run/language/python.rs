//! Python and PyPy, whose build is a check of the syntax and the imports.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::job::{BuildJob, Compiled};
use super::{Description, HashSeed, Language, Microseconds};
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{Artifact, Built};
use crate::run::includes::Reference;
use crate::run::judge::OnlineJudge;
use crate::run::launch::{Launch, MEGABYTE, args};
use crate::run::source::{Quote, Source, Syntax, pattern};
use crate::run::stub::{self, Stub};
use crate::run::toolchain::{Tool, Toolchain, ask, first_path};

pub(super) static PYTHON: Description = Description {
    min_megabytes: 32,
    hash_seed: Some(HashSeed {
        variable: "PYTHONHASHSEED",
        is_visible_to: uses_sets,
    }),
    faster_runtime: Some(Language::Pypy),
    ..common("python", &["py", "py3"], &PYTHON_TOOL)
};

/// Its sets keep the order of insertion.
pub(super) static PYPY: Description = Description {
    min_megabytes: 128,
    ..common("pypy", &["pypy", "pypy3"], &PYPY_TOOL)
};

const fn common(
    id: &'static str,
    extensions: &'static [&'static str],
    tool: &'static Tool,
) -> Description {
    Description {
        syntax: Syntax {
            line_comment: "#",
            has_block_comments: false,
            quotes: &[
                Quote::Raw("\"\"\""),
                Quote::Raw("'''"),
                Quote::Line("\""),
                Quote::Line("'"),
            ],
            ..Syntax::C
        },
        microseconds: Microseconds {
            fresh: 20_000,
            forked: 3_000,
            resident: 50,
            per_kilobyte: 500,
        },
        references,
        include_variables: &["PYTHONPATH"],
        include_prefix: "include/",
        add_runtime,
        stub,
        out_of_memory: &["\nMemoryError"],
        missing_at_run_time,
        ..Description::new(id, extensions, tool, build)
    }
}

static PYTHON_TOOL: Tool = Tool {
    variable: "BANRYE_PYTHON",
    programs: &["python3", "python"],
    companions: &[],
    install: "apt install python3",
    host: None,
    probe,
};

static PYPY_TOOL: Tool = Tool {
    variable: "BANRYE_PYPY",
    programs: &["pypy3", "pypy"],
    install: "apt install pypy3",
    ..PYTHON_TOOL
};

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let answer = ask(
        found,
        &["-E", "-c", include_str!("../support/describe_python.py")],
    )?;
    let mut lines = answer.lines().skip(1).map(str::to_owned);
    let mut toolchain = Toolchain::new(first_path(&answer)?, lines.next().unwrap_or_default());
    toolchain
        .environment
        .extend(lines.next().map(|folder| ("PYTHONUSERBASE".into(), folder)));
    toolchain
        .readable
        .extend(lines.map(PathBuf::from).filter(|path| path.is_absolute()));
    Ok(toolchain)
}

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    declare_utf8(&mut job.source);
    let mut compiled = check(job)?;
    if compiled.is_err()
        && let Some(newer) = newer_interpreter(job)
    {
        let [major, minor] = newer.version_numbers();
        job.toolchain = newer;
        job.warn(BuildWarning::NewerPython {
            version: format!("{major}.{minor}"),
        });
        compiled = check(job)?;
    }
    let needed = compiled
        .as_ref()
        .err()
        .and_then(|message| needed(&job.source.text, message));
    match needed.filter(|&minor| [3, minor] > job.toolchain.version_numbers()) {
        Some(minor) => Err(job.too_old_for(&format!("Python 3.{minor}"))),
        None => Ok(compiled),
    }
}

/// The text is UTF-8 by now, whatever it says of itself.
fn declare_utf8(source: &mut Source) {
    let declaration =
        pattern!(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").captures(&source.text);
    if let Some(name) = declaration.and_then(|found| found.get(1)) {
        source.edit(&[(name.range(), "utf-8")]);
    }
}

fn check(job: &mut BuildJob<'_>) -> Result<Compiled> {
    const FILE: &str = "solution.py";
    const CHECK: &str = include_str!("../support/check_python.py");
    /// How `check_python.py` says that a module is missing.
    const MISSING_MODULE: i32 = 3;

    let entry = job.cached(FILE, &[], CHECK, |job, directory| {
        let python = &job.toolchain.runtime;
        match directory.run(&args![python, "-B", "-Wignore", "-c", CHECK, FILE])? {
            Ok(()) => Ok(Ok(0)),
            Err(error) if error.status == MISSING_MODULE => {
                let (module, python) = (
                    error.message.lines().last().unwrap_or_default(),
                    python.display(),
                );
                let advice = tr!(
                    "If it is a package that the judge has: {python} -m pip install {module}",
                    "채점기에 있는 패키지라면: {python} -m pip install {module}"
                );
                Err(job.lacks_file(module, &format!("{module}.py"), &advice))
            }
            Err(error) => Ok(Err(error.message)),
        }
    })?;
    job.script(entry, "PYTHONPATH")
}

/// The newest interpreter on the `PATH`, if it is newer than the job's and the user chose none.
fn newer_interpreter(job: &BuildJob<'_>) -> Option<Arc<Toolchain>> {
    let tool = job.language.description().tool;
    if std::env::var_os(tool.variable).is_some_and(|chosen| !chosen.is_empty()) {
        return None;
    }
    let (name, current) = (tool.programs[0], job.toolchain.version_numbers());
    let versioned = (current[1] + 1..current[1] + 12).map(|minor| format!("{name}.{minor}"));
    let programs = versioned
        .chain([name.to_owned()])
        .filter_map(|name| which::which_all(name).ok())
        .flatten();
    programs
        .filter(|program| program.is_absolute())
        .filter_map(|program| job.context.toolchain_at(tool, &program).ok())
        .filter(|toolchain| toolchain.version_numbers() > current)
        .max_by_key(|toolchain| toolchain.version_numbers())
}

fn references(text: &str, file: &Path) -> Vec<Reference> {
    let folder = file.parent().unwrap_or(file);
    let import = pattern!(
        r"(?m)(?:^|;)[ \t]*(?:from[ \t]+(\.*)([^\s]*)[ \t]+)?import[ \t]+(\([^)]*|[^\n;#]*)"
    );
    let mut references = Vec::new();
    for found in import.captures_iter(text) {
        let part = |group| found.get(group).map_or("", |part| part.as_str());
        let base = match part(1).len() {
            0 => Path::new(""),
            dots => folder.ancestors().nth(dots - 1).unwrap_or(folder),
        };
        let names = part(3).trim_start_matches('(').split(',');
        for name in names.filter_map(|name| name.split_whitespace().next()) {
            let mut path = base.to_owned();
            for module in part(2)
                .split('.')
                .chain(name.split('.'))
                .filter(|module| !module.is_empty())
            {
                path.push(module);
                references.extend(
                    [path.with_extension("py"), path.join("__init__.py")].map(Reference::anywhere),
                );
            }
        }
    }
    references
}

/// Any braces without a colon may be a set.
fn uses_sets(code: &str) -> bool {
    pattern!(r"\b(?:set|frozenset|hash)\b|\{[^{}:]*[^{}:\s][^{}:]*\}|\.keys\(\)\s*[-&|^]")
        .is_match(code)
}

fn add_runtime(launch: &mut Launch, toolchain: &Toolchain, judge: OnlineJudge) {
    let megabytes = launch.limits.memory_bytes / MEGABYTE;
    launch.push(args![&toolchain.runtime, "-B"]);
    launch.set("PYTHONUTF8", "1");
    if !judge.rules().limits_python_digits {
        launch.set("PYTHONINTMAXSTRDIGITS", "0");
    }
    // A fresh process gets a seed of its own, which replaces this one.
    launch.set("PYTHONHASHSEED", "0");
    // PyPy sizes these by the machine's cache and memory.
    launch.set("PYPY_GC_NURSERY", "4MB");
    launch.set("PYPY_GC_MAX_DELTA", format!("{}MB", (megabytes / 8).max(8)));
}

fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/python");

    let Artifact::Script {
        source,
        module_path,
    } = &built.artifact
    else {
        return None;
    };
    let mode = match kind {
        // The user's modules would keep their state from one run to the next.
        RunnerKind::Resident if module_path.is_some() => return None,
        RunnerKind::Resident => "resident",
        _ => "fork-server",
    };
    // Compiled ahead, since the stub starts again after every hang.
    let compile = "-m compileall -q --invalidation-mode unchecked-hash .".split(' ');
    let folder = stub::compile(
        built,
        &SOURCES,
        &[args![&built.toolchain.runtime, ..compile]],
    )?;
    let arguments = args![
        folder.path().join("start.py"),
        mode,
        source,
        ..&built.local_files.inputs
    ];
    Some(Stub::new(kind, folder, arguments))
}

fn missing_at_run_time(stderr: &str) -> Option<&str> {
    let module = pattern!(r"(?m)^ModuleNotFoundError: No module named '([^']+)'").captures(stderr);
    module
        .and_then(|found| found.get(1))
        .map(|name| name.as_str())
        .or_else(|| missing_function(stderr))
}

/// The minor version of Python 3 that introduced the syntax on the line that `message` rejects.
fn needed(text: &str, message: &str) -> Option<u32> {
    let number: usize = pattern!(r#"", line (\d+)"#).captures(message)?[1]
        .parse()
        .ok()?;
    let line = text.lines().nth(number.checked_sub(1)?)?;
    let features = [
        (14, pattern!(r#"(?:^|[\s(=,])t["']"#)),
        // An f-string's own quote, or a backslash, within its braces.
        (
            12,
            pattern!(r#"(?i)\br?fr?"(?:[^"{]|\{[^{}"]*\})*\{[^{}"]*(?:"[^"]*"|\\)[^{}]*\}"#),
        ),
        (
            12,
            pattern!(r#"(?i)\br?fr?'(?:[^'{]|\{[^{}']*\})*\{[^{}']*(?:'[^']*'|\\)[^{}]*\}"#),
        ),
        (
            12,
            pattern!(r"^\s*(?:type\s+\w+.*=|(?:def|class)\s+\w+\[.*\]\s*[(:])"),
        ),
        (11, pattern!(r"^\s*except\s*\*")),
        (10, pattern!(r"^\s*match\b.+:\s*(?:#.*)?$")),
        (8, pattern!(r"\w\s*:=")),
    ];
    let used = features.iter().find(|(_, feature)| feature.is_match(line));
    used.map(|&(minor, _)| minor)
}

/// A function of a recent standard library that a traceback says is not there.
fn missing_function(stderr: &str) -> Option<&str> {
    let error = pattern!(concat!(
        r"(?m)^(?:ImportError: cannot import name|AttributeError: (?:module '(?:math|itertools|functools|heapq|sys)'|'int' object) has no attribute) ",
        r"'(lcm|cache|pairwise|bit_count|cbrt|exp2|batched|sumprod|fma|heap\w+_max|set_int_max_str_digits)'",
    ));
    Some(error.captures(stderr)?.get(1)?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_syntax_has_a_version_and_a_slip_has_none() {
        for (line, minor) in [
            (r#"print(f"{n} {d["k"]}")"#, Some(12)),
            (r#"print(f'{' '.join(a)}')"#, Some(12)),
            (r#"print(f"{'\n'.join(a)}")"#, Some(12)),
            ("def first[T](a: list[T]) -> T:", Some(12)),
            ("type Grid = list[str]", Some(12)),
            ("match command:", Some(10)),
            (r#"print(f"{n")"#, None),
            (r#"print(f"{n}", "a" "b", {1}"#, None),
            ("print 1", None),
        ] {
            assert_eq!(
                needed(&format!("\n{line}"), "File \"a.py\", line 2"),
                minor,
                "{line}"
            );
        }
    }

    #[test]
    fn only_a_known_newer_function_is_the_interpreters_lack() {
        let error = |name| format!("AttributeError: module 'itertools' has no attribute '{name}'");
        assert_eq!(missing_function(&error("batched")), Some("batched"));
        assert_eq!(missing_function(&error("permutation")), None);
    }
}
