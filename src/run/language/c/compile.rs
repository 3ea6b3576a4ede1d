//! Compiling to an object, under the first standard that takes the source, and linking it.

use std::ffi::OsString;

use rustix::process::{Resource, getrlimit};

use super::{CXX, windows};
use crate::error::Result;
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{BuildDirectory, BuildResult, CacheEntry};
use crate::run::judge::starting_with;
use crate::run::language::Language;
use crate::run::language::job::{BuildJob, Compiled};
use crate::run::launch::args;
use crate::run::source::pattern;
use crate::run::toolchain::Toolchain;

const C_STANDARDS: &[&str] = &["gnu11", "gnu2x"];
const CPP_STANDARDS: &[&str] = &["gnu++17", "gnu++20", "gnu++2b", "gnu++14", "gnu++11"];

const COMMON: &[&str] = &[
    "-pipe",
    // As on the judges' x86-64, and unlike ARM.
    "-fsigned-char",
    "-Wno-unused-result",
    "-fdiagnostics-color=never",
];
const SANITIZED: &[&str] = &[
    "-O1",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=undefined",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Errors in recent compilers, but warnings on the judge.
const OLD_C: &[&str] = &[
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
];

pub(super) fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    if has_address_limit() {
        job.warn(BuildWarning::NoAddressSanitizer);
    }
    if job.judge.rules().is_windows {
        // Here that is no repair, but the judge's own rule.
        windows::use_standard_formats(&mut job.source);
        job.source
            .warnings
            .retain(|it| !matches!(it, BuildWarning::WindowsFormat { .. }));
        let mut narrowed = job.source.clone();
        if windows::narrow_long(&mut narrowed) {
            let original = std::mem::replace(&mut job.source, narrowed);
            // Overloads for both `int` and `long` no longer compile.
            if let Ok(compiled) = build_as_c_or_cpp(job)? {
                return Ok(Ok(compiled));
            }
            job.source = original;
        }
    }
    let compiled = build_as_c_or_cpp(job)?;
    let needed = (compiled.as_ref().err()).and_then(|message| gcc_needed_for(message));
    // Clang has each of those features about five versions later.
    let lag = if is_gcc(&job.toolchain) { 0 } else { 5 };
    let is_too_old = |&gcc: &u32| job.toolchain.version_numbers()[0] < gcc + lag;
    match needed.filter(is_too_old) {
        Some(gcc) => Err(job.too_old_for(&format!("GCC {gcc}"))),
        None => Ok(compiled),
    }
}

/// The first GCC with the newest well-known feature that a compiler's `message` quotes.
fn gcc_needed_for(message: &str) -> Option<u32> {
    let features = [
        (
            15,
            pattern!(
                r"\b(?:(?:append|assign|insert|prepend|push)_range|from_range|flat_(?:multi)?(?:map|set))\b"
            ),
        ),
        (
            14,
            pattern!(
                r#"\(\s*this\s+(?:const\s+)?[\w:]+[\s&]|\branges::to\b|<(?:print|generator)>|\bstd::print|\bprint(?:ln)?\(\s*"[^"\n]*\{"#
            ),
        ),
        (
            13,
            pattern!(concat!(
                r"\bviews::(?:zip|enumerate|chunk|slide|pairwise|adjacent|cartesian_product|stride|repeat|join_with)",
                r#"|\branges::(?:fold_|contains|iota\b|find_last)|<format>|\bformat\(\s*"|\bstatic\s+\w+\s+operator\s*\(\)"#,
            )),
        ),
        (12, pattern!(r"\bbyteswap\b|\bif\s+consteval\b|<expected>")),
        (10, pattern!(r"\b(?:ranges|views)::|<=>|\bconcept\b")),
    ];
    let used = features
        .iter()
        .find(|(_, feature)| feature.is_match(message));
    used.map(|&(gcc, _)| gcc)
}

fn build_as_c_or_cpp(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let as_named = build_with_any_target(job);
    // A header without an extension is one of C++, which a C compiler reports as missing.
    let signs = pattern!(r"\bnamespace\b|\bstd::|#\s*include\s*<(?:\w+|bits/stdc\+\+\.h)>");
    let looks_like_cpp = signs.is_match(&job.source.outline.code);
    let may_be_cpp = as_named.as_ref().map_or(looks_like_cpp, Result::is_err);
    if job.language == Language::Cpp || !may_be_cpp {
        return as_named;
    }
    let Ok(cpp) = job.context.toolchain(&CXX) else {
        return as_named;
    };
    let c_file_name = job.file_name.clone();
    (job.language, job.toolchain) = (Language::Cpp, cpp);
    let as_cpp = build_with_any_target(job);
    if matches!(as_cpp, Ok(Ok(_))) || looks_like_cpp {
        job.warn(BuildWarning::CppInCFile);
        return as_cpp;
    }
    job.file_name = c_file_name;
    as_named
}

/// GCC 13 and later refuse `#pragma GCC target` above the standard headers, and an ARM compiler
/// knows none of the judge's targets. Flags that apply to the whole file replace it.
fn build_with_any_target(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let compiled = compile(job, &[])?;
    let is_about_target = pattern!(
        r"error: .*(?:target specific option|target\b.*(?:not valid|unknown)|pragma.*target)"
    );
    if !compiled
        .as_ref()
        .is_err_and(|message| is_about_target.is_match(message))
    {
        return Ok(compiled);
    }
    let pragmas = pattern!(r"(?m)^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target\b(.*)");
    let (mut edits, mut flags) = (Vec::new(), Vec::new());
    for found in pragmas.captures_iter(&job.source.text) {
        edits.extend(found.get(0).map(|line| (line.range(), "")));
        let lists = found[1].split('"').skip(1).step_by(2);
        let flags_here = lists
            .flat_map(|list| list.split(','))
            .map(|target| format!("-m{}", target.trim()));
        flags.extend(
            flags_here.filter(|flag| cfg!(target_arch = "x86_64") && super::is_safe_flag(flag)),
        );
    }
    if edits.is_empty() {
        return Ok(compiled);
    }
    job.source.edit(&edits);
    job.warn(BuildWarning::TargetPragma);
    compile(job, &flags)
}

fn compile(job: &mut BuildJob<'_>, target_flags: &[String]) -> Result<Compiled> {
    let is_cpp = job.language == Language::Cpp;
    let (file_name, mut standards) = if is_cpp {
        (
            "solution.cpp",
            starting_with(job.judge.rules().cpp_standard, CPP_STANDARDS),
        )
    } else {
        ("solution.c", C_STANDARDS.to_vec())
    };
    if job.flags.iter().any(|flag| flag.starts_with("-std=")) {
        standards.truncate(1);
    }
    let mut flags = args![
        ..common_flags(job),
        ..target_flags,
        "-Iinclude",
        "-idirafter",
        "fallback"
    ];
    let mut files: Vec<(&str, &[u8])> = Vec::new();
    if !is_cpp {
        flags.extend(args![..OLD_C]);
        if is_gcc(&job.toolchain) && job.toolchain.version_numbers()[0] >= 14 {
            flags.extend(args!["-fpermissive"]);
        }
    } else {
        files.push((
            "fallback/bits/stdc++.h",
            include_bytes!("../../support/stdc++.h"),
        ));
    }
    let compiled = Vec::from_iter(job.included.iter().map(|file| file.is_compiled));
    if is_gcc(&job.toolchain) && uses_given_header(job) && !compiled.contains(&true) {
        // Drops the unused nine tenths of a library like testlib before optimizing.
        flags.extend(args!["-fwhole-program"]);
    }
    let needs_msvc = windows::uses_msvc_library(&job.source).is_some();
    if needs_msvc {
        files.push(("msvc.h", include_bytes!("../../support/msvc.h")));
        flags.extend(args!["-include", "msvc.h"]);
    }
    let has_usual_flags = !needs_msvc && job.flags.is_empty() && target_flags.is_empty();
    let entry = job.cached(
        file_name,
        &files,
        &format!("{standards:?} {flags:?} {compiled:?}"),
        |job, directory| {
            let header = (is_cpp && has_usual_flags)
                .then(|| precompiled_header(job))
                .flatten();
            try_standards(job, directory, &standards, &flags, header.as_ref())
        },
    )?;
    if let Ok(attempt @ 1..) = entry.result {
        let [usual, needed] = [0, attempt].map(|index| standard_name(standards[index]));
        job.warn(BuildWarning::OtherStandard { usual, needed });
    }
    Ok(BuildJob::native(entry, Some("solution.o")))
}

fn mode_flags(job: &BuildJob<'_>) -> Vec<&'static str> {
    if job.sanitize {
        let without = has_address_limit().then_some("-fno-sanitize=address");
        SANITIZED.iter().copied().chain(without).collect()
    } else if uses_given_header(job) {
        // A generator, validator or checker, whose build takes longer than all its runs.
        vec!["-Og"]
    } else {
        vec!["-O2"]
    }
}

/// AddressSanitizer reserves terabytes, so it cannot start under `ulimit -v`.
fn has_address_limit() -> bool {
    getrlimit(Resource::As).maximum.is_some()
}

fn uses_given_header(job: &BuildJob<'_>) -> bool {
    job.included.iter().any(|file| file.is_given_header)
}

fn common_flags(job: &BuildJob<'_>) -> Vec<OsString> {
    let rules = job.judge.rules();
    let macros = rules.macros.iter().map(|name| format!("-D{name}"));
    let first_version = if is_gcc(&job.toolchain) { 12 } else { 16 };
    let zeroes = rules.zeroes_locals && job.toolchain.version_numbers()[0] >= first_version;
    let zero = zeroes.then_some("-ftrivial-auto-var-init=zero");
    args![..COMMON, ..macros, ..zero, ..mode_flags(job)]
}

fn try_standards(
    job: &BuildJob<'_>,
    directory: &mut BuildDirectory,
    standards: &[&str],
    flags: &[OsString],
    header: Option<&CacheEntry>,
) -> Result<BuildResult> {
    header
        .iter()
        .for_each(|header| directory.may_read_entry(header));
    let libraries = job.flags.iter().filter_map(|flag| flag.strip_prefix("-L"));
    directory.may_read(&libraries.map(Into::into).collect::<Vec<_>>());
    let compiler = &job.toolchain.compiler;
    // Several sources are linked into one object.
    let others = job.included.iter().filter(|file| file.is_compiled);
    let sources = match args![..others.map(|file| format!("include/{}", file.path))] {
        others if others.is_empty() => args!["-c", &job.file_name],
        others => args!["-r", "-nostdlib", &job.file_name, ..others],
    };
    let attempt = |standard: &&str| {
        let header = header.filter(|_| *standard == standards[0]);
        let search = header
            .map(|header| args!["-I", header.path()])
            .unwrap_or_default();
        let standard = format!("-std={standard}");
        vec![
            args![
                compiler,
                standard,
                ..search,
                ..flags,
                ..job.flags,
                ..&sources,
                "-o",
                "solution.o"
            ],
            args![
                compiler,
                ..mode_flags(job),
                "solution.o",
                ..job.flags,
                "-o",
                "solution",
                "-lm",
                "-pthread"
            ],
        ]
    };
    let result = directory.first_to_succeed(standards.iter().map(attempt))?;
    // An error is not cached, so the header may be installed before the next build.
    match result
        .as_ref()
        .err()
        .and_then(|message| missing_header(message))
        .filter(|name| gcc_needed_for(&format!("<{name}>")).is_none())
    {
        Some(name) => Err(job.lacks_file(
            name,
            name,
            &tr!(
                "If it belongs to a library, install that, or name its folder in CPATH",
                "라이브러리의 헤더라면 설치하거나 CPATH에 폴더를 지정하세요"
            ),
        )),
        None => Ok(result),
    }
}

fn missing_header(message: &str) -> Option<&str> {
    let error =
        pattern!(r"fatal error: '?([^\n']+?)(?:: No such file or directory|' file not found)");
    Some(error.captures(message)?.get(1)?.as_str())
}

fn standard_name(standard: &str) -> String {
    standard
        .replace("gnu", "C")
        .replace("2b", "23")
        .replace("2x", "23")
}

fn is_gcc(toolchain: &Toolchain) -> bool {
    toolchain.version.contains("Free Software Foundation")
}

/// A folder in which GCC finds the source's first header precompiled, if that is the whole standard
/// library or a given header. Without it a build is only slower.
fn precompiled_header(job: &BuildJob<'_>) -> Option<CacheEntry> {
    const LIBRARY: &str = "bits/stdc++.h";

    let mut names = super::first_includes(&job.source);
    let name = names.next().filter(|_| is_gcc(&job.toolchain))?;
    let text = match job.included.iter().find(|file| file.path == name) {
        // GCC takes one precompiled header, so the library goes into it too if it comes next.
        Some(file) if file.is_given_header && names.next() == Some(LIBRARY) => [
            &file.contents[..],
            format!("\n#include <{LIBRARY}>\n").as_bytes(),
        ]
        .concat(),
        Some(file) if file.is_given_header => file.contents.clone(),
        None if name == LIBRARY => format!("#include_next <{LIBRARY}>\n").into_bytes(),
        _ => return None,
    };
    let (standard, output) = (
        format!("-std={}", job.judge.rules().cpp_standard),
        format!("{name}.gch"),
    );
    let command = args![
        &job.toolchain.compiler,
        standard,
        ..common_flags(job),
        "-xc++-header",
        name,
        "-o",
        output
    ];
    // The text stays beside it, for when GCC turns the precompiled one down or meets it again.
    job.context
        .derive(&job.toolchain, &[], &[(name, &text)], &[command])
}

#[cfg(test)]
mod tests {
    #[test]
    fn new_features_have_a_version_and_a_slip_has_none() {
        for (line, gcc) in [
            ("auto f = [](this auto self, int n) {", Some(14)),
            (r#"println("{}", n);"#, Some(14)),
            ("for (auto [i, x] : views::enumerate(a))", Some(13)),
            ("ranges::sort(a)", Some(10)),
            (r#"print("yes"); f(this, 1); g(this->a)"#, None),
        ] {
            assert_eq!(super::gcc_needed_for(line), gcc, "{line}");
        }
    }
}
