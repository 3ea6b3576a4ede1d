//! C and C++.

mod compile;
mod stubs;
mod windows;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Description;
use super::job::BuildJob;
use crate::run::includes::Reference;
use crate::run::source::{Source, Syntax, pattern};
use crate::run::toolchain::{Tool, Toolchain, ask};
pub(super) use stubs::{Linking, fork_server, resident};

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
        references,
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
    unused_branches(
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

/// The files that `text` may include, in any branch. A macro's value may name one too.
fn references(text: &str, file: &Path) -> Vec<Reference> {
    let folder = file.parent().unwrap_or(file);
    let directive =
        pattern!(r#"(?m)^[ \t]*#[ \t]*(?:include\w*|define[ \t]+\w+)[ \t]*([<"])([^>"\n]+)[>"]"#);
    let mut references = Vec::new();
    for found in directive.captures_iter(text) {
        if &found[1] == "<" {
            references.push(Reference::library(&found[2]));
        } else {
            references.extend([folder.join(&found[2]), found[2].into()].map(Reference::anywhere));
        }
    }
    references
}

/// The headers that the source starts with, before anything that could change what they mean.
fn first_includes(source: &Source) -> impl Iterator<Item = &str> {
    let harmless = pattern!(r"^\s*(?:$|#\s*define\s+_CRT_\w+|#\s*pragma\s+(?:once|warning))");
    let include = pattern!(r#"^\s*#\s*include\s*[<"]([^>"]+)"#);
    (source.text.lines().zip(source.outline.code.lines()))
        .filter(|(_, code)| !harmless.is_match(code))
        .map_while(|(text, _)| Some(include.captures(text)?.get(1)?.as_str()))
}

/// The branches of simple preprocessor conditions that the judge does not compile.
fn unused_branches(code: &str, mut defined: Vec<String>) -> Vec<Range<usize>> {
    defined.extend(["__linux__", "__GNUC__", "1"].map(str::to_owned));
    // For each open condition: whether it holds, if that is known, and where its branch began.
    let mut open: Vec<(Option<bool>, usize)> = Vec::new();
    let mut unused = Vec::new();
    for found in pattern!(r"(?m)^[ \t]*#[ \t]*(\w+)(.*)").captures_iter(code) {
        let (directive, at) = (&found[1], found.get(0).map_or(0, |line| line.start()));
        match directive {
            "define" if open.iter().all(|&(holds, _)| holds != Some(false)) => {
                defined.extend(found[2].split_whitespace().next().map(str::to_owned));
            }
            "if" | "ifdef" | "ifndef" => {
                let test = pattern!(r"^\s*(!?)\s*(?:defined)?\s*\(?\s*(\w+)\s*\)?\s*$")
                    .captures(&found[2]);
                let holds = test.map(|test| {
                    defined.iter().any(|name| *name == test[2])
                        == (test[1].is_empty() && directive != "ifndef")
                });
                open.push((holds, at));
            }
            "else" | "elif" | "endif" => {
                let Some((holds, start)) = open.pop() else {
                    continue;
                };
                if holds == Some(false) {
                    unused.push(start..at);
                }
                if directive != "endif" {
                    open.push((
                        holds
                            .filter(|&held| held || directive == "else")
                            .map(|held| !held),
                        at,
                    ));
                }
            }
            _ => {}
        }
    }
    unused
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::source::Syntax;

    #[test]
    fn a_precompiled_header_is_used_only_where_it_means_the_same() {
        let is_used = |before: &str| {
            let source = Source::new(format!("{before}#include <bits/stdc++.h>\n"), &Syntax::C);
            first_includes(&source).next() == Some("bits/stdc++.h")
        };
        assert!(is_used(""));
        assert!(is_used("/* 4179\n */\n#define _CRT_SECURE_NO_WARNINGS\n"));
        assert!(!is_used("#define _GLIBCXX_DEBUG\n"));
        assert!(!is_used("#pragma GCC optimize(\"O3\")\n"));
        assert!(!is_used("// "));
    }
}
