//! C and C++: compiled once to an object, under the first standard that takes it, and then linked.

use std::fs;

use super::{Entry, Job, Made, Site, words};
use crate::error::{IoContext, Result};
use crate::run::Language;
use crate::run::program::Artifact;
use crate::run::source::{Source, pattern, uses_msvc_library};
use crate::run::toolchain::Toolchain;

const C_STANDARDS: &[&str] = &["gnu11", "gnu2x"];
const CPP_STANDARDS: &[&str] = &["gnu++17", "gnu++20", "gnu++2b", "gnu++14", "gnu++11"];

const COMMON: &[&str] = &[
    "-pipe",
    "-DONLINE_JUDGE",
    "-DBOJ",
    "-Wno-unused-result",
    "-fdiagnostics-color=never",
];
const OPTIMIZED: &[&str] = &["-O2"];
const SANITIZED: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=undefined",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Errors since GCC 14, but warnings on the judge.
const OLD_C: &[&str] = &[
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
];

pub(super) fn build(job: &mut Job<'_>) -> Result<Made> {
    let made = build_as_named(job)?;
    if job.language == Language::Cpp || made.is_ok() || job.site.toolchain(Language::Cpp).is_err() {
        return Ok(made);
    }
    let c_file_name = job.file_name.clone();
    job.language = Language::Cpp;
    let as_cpp = build_as_named(job)?;
    if as_cpp.is_ok() || pattern!(r"\bnamespace\b|\bstd::").is_match(&job.source.outline.code) {
        job.source.warnings.push(tr!(
            "this is C++ in a C file; it was built as C++, so submit it as that",
            "C 파일에 C++ 코드가 들어 있어 C++로 빌드했습니다. C++로 제출하세요"
        ));
        return Ok(as_cpp);
    }
    job.file_name = c_file_name;
    Ok(made)
}

fn build_as_named(job: &mut Job<'_>) -> Result<Made> {
    let (site, toolchain, sanitize) = (job.site, job.toolchain()?, job.options.sanitize);
    let is_cpp = job.language == Language::Cpp;
    let (file_name, standards) = if is_cpp {
        ("solution.cpp", CPP_STANDARDS)
    } else {
        ("solution.c", C_STANDARDS)
    };
    let mode = if sanitize { SANITIZED } else { OPTIMIZED };
    let mut flags = words![
        ..COMMON,
        ..mode,
        "-Iinclude",
        "-idirafter",
        "fallback",
        ..if is_cpp { &[] } else { OLD_C }
    ];

    let mut headers = Vec::new();
    for path in &job.options.headers {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if job.source.text.contains(&*name) {
            headers.push((format!("include/{name}"), fs::read(path).at(path)?));
        }
    }
    let mut files: Vec<(&str, &[u8])> = headers
        .iter()
        .map(|(name, text)| (&**name, &**text))
        .collect();
    if !headers.is_empty() && is_gcc(&toolchain) {
        // Drops the unused nine tenths of a library like testlib before optimizing.
        flags.extend(words!["-fwhole-program"]);
    }
    let first_include = first_include(&job.source).map(str::to_owned);
    if is_cpp && job.source.text.contains("bits/stdc++.h") {
        files.push((
            "fallback/bits/stdc++.h",
            include_bytes!("../support/stdc++.h"),
        ));
    }
    let needs_msvc = uses_msvc_library(&job.source).is_some();
    if needs_msvc {
        files.push(("msvc.h", include_bytes!("../support/msvc.h")));
        flags.extend(words!["-include", "msvc.h"]);
    }
    let may_precompile = is_cpp && !sanitize && !needs_msvc && is_gcc(&toolchain);

    let entry = job.cached(file_name, &files, &format!("{flags:?}"), |workshop| {
        let first_include = first_include.filter(|_| may_precompile);
        let header = first_include.and_then(|name| precompile(site, &toolchain, &name, &files));
        header
            .iter()
            .for_each(|header| workshop.may_read_entry(header));
        let attempt = |standard: &&str| {
            let header = header.as_ref().filter(|_| *standard == standards[0]);
            let search = header
                .map(|header| words!["-I", header.path()])
                .unwrap_or_default();
            let compiler = &toolchain.compiler;
            vec![
                words![
                    compiler,
                    format!("-std={standard}"),
                    ..search,
                    ..&flags,
                    "-c",
                    file_name,
                    "-o",
                    "solution.o"
                ],
                words![
                    compiler,
                    ..mode,
                    "solution.o",
                    "-o",
                    "solution",
                    "-lm",
                    "-pthread"
                ],
            ]
        };
        workshop.first_to_succeed(standards.iter().map(attempt))
    })?;
    Ok(entry.verdict.clone().map(|attempt| {
        if attempt > 0 {
            let (usual, needed) = (standard_name(standards[0]), standard_name(standards[attempt]));
            job.source.warnings.push(tr!(
                "it does not compile as {usual} and was built as {needed}; choose that on the judge",
                "{usual}(으)로는 컴파일되지 않아 {needed}(으)로 빌드했습니다. 채점기에서도 그 언어를 고르세요"
            ));
        }
        let (executable, object) = (entry.path().join("solution"), entry.path().join("solution.o"));
        (entry, Artifact::Native { executable, object: Some(object) })
    }))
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

/// The header that the source starts with, if nothing before it could change what it means.
fn first_include(source: &Source) -> Option<&str> {
    let harmless = pattern!(r"^\s*(?:$|#\s*define\s+_CRT_\w+|#\s*pragma\s+(?:once|warning))");
    let mut lines = source.text.lines().zip(source.outline.code.lines());
    let (text, _) = lines.find(|(_, code)| !harmless.is_match(code))?;
    let name = pattern!(r#"^\s*#\s*include\s*[<"]([^>"]+)"#)
        .captures(text)?
        .get(1)?;
    Some(name.as_str())
}

/// A folder in which GCC finds `name` precompiled, if that is the whole standard library or one of
/// `files`. Without it a build is only slower.
fn precompile(
    site: &Site,
    toolchain: &Toolchain,
    name: &str,
    files: &[(&str, &[u8])],
) -> Option<Entry> {
    let text: &[u8] = match name {
        "bits/stdc++.h" => b"#include_next <bits/stdc++.h>\n",
        _ => {
            files
                .iter()
                .find(|(file, _)| file.strip_prefix("include/") == Some(name))?
                .1
        }
    };
    let (standard, output) = (format!("-std={}", CPP_STANDARDS[0]), format!("{name}.gch"));
    let command = words![
        &toolchain.compiler,
        standard,
        ..COMMON,
        ..OPTIMIZED,
        "-xc++-header",
        name,
        "-o",
        output
    ];
    // The text stays beside it, for when GCC turns the precompiled one down or meets it again.
    site.derive(toolchain, &[], &[(name, text)], &[command])
        .ok()?
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_precompiled_header_is_used_only_where_it_means_the_same() {
        let is_used = |before: &str| {
            let source =
                Source::repaired(format!("{before}#include <bits/stdc++.h>\n"), Language::Cpp);
            first_include(&source) == Some("bits/stdc++.h")
        };
        assert!(is_used(""));
        assert!(is_used("/* 4179\n */\n#define _CRT_SECURE_NO_WARNINGS\n"));
        assert!(!is_used("#define _GLIBCXX_DEBUG\n"));
        assert!(!is_used("#pragma GCC optimize(\"O3\")\n"));
        assert!(!is_used("// "));
    }
}
