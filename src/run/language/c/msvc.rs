//! Code written for Visual Studio, which GCC refuses or runs differently.

use std::ops::Range;

use crate::findings::build_warning::BuildWarning;
use crate::run::source::{Source, pattern};

/// The first name in `source` that only Microsoft's library declares.
pub(super) fn uses_msvc_library(source: &Source) -> Option<&str> {
    let code = &source.outline.code;
    let name = pattern!(r"\b(?:f?scanf_s|printf_s|freopen_s|fopen_s|__int64)\b")
        .find(code)?
        .as_str();
    let defines_it = pattern!(r"#\s*define\s+(\w+)")
        .captures_iter(code)
        .any(|found| &found[1] == name);
    (!defines_it).then_some(name)
}

pub(super) fn repair(source: &mut Source) {
    drop_windows_headers(source);
    return_int_from_main(source);
    if let Some(name) = uses_msvc_library(source) {
        let name = name.to_owned();
        source
            .warnings
            .push(BuildWarning::VisualStudioName { name });
    }
}

fn drop_windows_headers(source: &mut Source) {
    let include = pattern!(
        r#"(?mi)^[ \t]*#[ \t]*include[ \t]*["<]((?:stdafx|pch|conio|windows|tchar)\.h)[">]"#
    );
    let mut edits = Vec::new();
    for found in include.captures_iter(&source.text) {
        let (line, header) = (found.get(0).map_or(0..0, |line| line.range()), &found[1]);
        if source.outline.code[line.clone()].contains('#') {
            let header = header.to_owned();
            source.warnings.push(BuildWarning::WindowsHeader { header });
            edits.push((line, ""));
        }
    }
    source.edit(&edits);
}

fn return_int_from_main(source: &mut Source) {
    let main = pattern!(r"\b(void)\s+main\s*\([^)]*\)\s*\{").captures(&source.outline.code);
    if let Some(void) = main.and_then(|found| found.get(1)).map(|void| void.range()) {
        let mut edits = vec![(void.clone(), "int ")];
        edits.extend(zero_for_bare_returns(source, void.end));
        source.edit(&edits);
        source.warnings.push(BuildWarning::VoidMain);
    }
}

/// C takes a bare `return;` in `int main`, and exits with whatever a register held.
pub(super) fn repair_c(source: &mut Source) {
    repair(source);
    let main = pattern!(r"\bmain\s*\([^)]*\)\s*\{").find(&source.outline.code);
    let edits = main
        .map(|main| zero_for_bare_returns(source, main.start()))
        .unwrap_or_default();
    if !edits.is_empty() {
        source.edit(&edits);
        source.warnings.push(BuildWarning::BareReturn);
    }
}

/// Edits for the function whose body is the first block after `from`.
fn zero_for_bare_returns(source: &Source, from: usize) -> Vec<(Range<usize>, &'static str)> {
    let body = &source.outline.code[from..source.outline.end_of_block(from)];
    let lambdas: Vec<_> = (pattern!(r"\[[&=]?\]\s*\(").find_iter(body))
        .map(|lambda| from + lambda.start())
        .map(|start| start..source.outline.end_of_block(start))
        .collect();
    (pattern!(r"\breturn\s*;").find_iter(body))
        .map(|found| from + found.start() + "return".len())
        .filter(|at| !lambdas.iter().any(|lambda| lambda.contains(at)))
        .map(|at| (at..at, " 0"))
        .collect()
}
