//! C and C++.

mod compile;
mod preprocessor;
mod stubs;
mod windows;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) use self::stubs::{Linking, fork_server, resident};
use super::description::Description;
use super::job::BuildJob;
use crate::run::source::{Syntax, pattern};
use crate::run::toolchain::probe::ask;
use crate::run::toolchain::{Tool, Toolchain};

pub(super) static C: Description = Description {
    repair: windows::repair_c,
    include_variables: &["CPATH", "C_INCLUDE_PATH"],
    flag_variables: &["CPPFLAGS", "CFLAGS"],
    ..common("c", &["c"], &CC)
};

pub(super) static CPP: Description = Description {
    syntax: Syntax {
        raw_string,
        ..Syntax::C
    },
    include_variables: &["CPATH", "CPLUS_INCLUDE_PATH"],
    flag_variables: &["CPPFLAGS", "CXXFLAGS"],
    out_of_memory: &["std::bad_alloc"],
    ..common("cpp", &["cpp", "cc", "cxx", "c++", "C"], &CXX)
};

const fn common(
    id: &'static str,
    extensions: &'static [&'static str],
    tool: &'static Tool,
) -> Description {
    Description {
        repair: windows::repair,
        unused_code,
        references: preprocessor::references,
        include_prefix: "include/",
        take_include_flags,
        is_safe_flag,
        has_sanitizers: true,
        stub: stubs::stub,
        missing_at_run_time: missing_library,
        ..Description::new(id, extensions, tool, compile::build)
    }
}

pub(super) static CC: Tool = Tool {
    variable: "BANRYE_CC",
    programs: &["gcc", "clang", "cc"],
    companions: &[],
    install: "apt install gcc",
    host: None,
    probe,
};

static CXX: Tool = Tool {
    variable: "BANRYE_CXX",
    programs: &["g++", "clang++", "c++"],
    install: "apt install g++",
    ..CC
};

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    // The name stays, since `clang++` is a link to `clang` that acts by its name.
    Ok(Toolchain::new(
        found.to_owned(),
        ask(found, &["--version"])?,
    ))
}

fn raw_string(before: &str, rest: &str) -> Option<(usize, String)> {
    let line = before.ends_with('R').then(|| rest.lines().next())??;
    let open = line.find('(')?;
    Some((open + 1, format!("){}\"", &rest[1..open])))
}

fn unused_code(job: &BuildJob<'_>) -> Vec<Range<usize>> {
    let by_flags = job
        .flags
        .iter()
        .filter_map(|flag| flag.strip_prefix("-D")?.split('=').next());
    let defined = job.judge.rules().macros.iter().copied().chain(by_flags);
    preprocessor::unused_branches(
        &job.source.outline.code,
        defined.map(str::to_owned).collect(),
    )
}

fn take_include_flags(flags: &mut Vec<String>) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut given = std::mem::take(flags).into_iter();
    while let Some(flag) = given.next() {
        let options = ["-I", "-isystem", "-iquote", "-idirafter"];
        match options.iter().find_map(|option| flag.strip_prefix(option)) {
            Some("") => folders.extend(given.next().map(PathBuf::from)),
            Some(folder) => folders.push(folder.into()),
            None => flags.push(flag),
        }
    }
    folders
}

fn is_safe_flag(flag: &str) -> bool {
    pattern!(concat!(
        r"^-(?:std=[\w+]+|O(?:[0-3sgz]|fast)?|g[0-3]?|[DU]\w+(?:=[\w+-]*)?|w|W[\w+=-]+|pedantic",
        r"|lm|pthread|static|m(?:no-)?(?:(?:avx|sse|bmi)[\w.]*|fma|popcnt|lzcnt)|m(?:arch|tune)=[\w-]+",
        r"|f(?:no-)?(?:wrapv|trapv|permissive|exceptions|rtti|unroll-loops|fast-math|strict-aliasing",
        r"|(?:un)?signed-char|stack-protector[a-z-]*|(?:constexpr|template)-[a-z-]+=\d+|sanitize=[a-z,-]+))$",
    ))
    .is_match(flag)
}

fn missing_library(stderr: &str) -> Option<&str> {
    let loader =
        pattern!(r"error while loading shared libraries: ([^:]+)|version `(\w+_[\d.]+)' not found");
    let found = loader.captures(stderr)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}
