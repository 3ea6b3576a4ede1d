//! Code written for Windows, which a compiler for Unix refuses or runs differently.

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
    if let Some(line) = use_standard_formats(source) {
        source.warnings.push(BuildWarning::WindowsFormat { line });
    }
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

/// Rewrites formats such as `%I64d`, which the C library here would take for a width of 64. Gives the
/// line of the first.
pub(super) fn use_standard_formats(source: &mut Source) -> Option<usize> {
    let edits = edits_in_strings(source, pattern!(r"%[-+ #*\d.]*(I64)[diuxXo]"), "ll");
    let line = source.line_at(edits.first()?.0.start);
    source.edit(&edits);
    Some(line)
}

/// Gives `long`, with its literals, limits and formats, 32 bits. False if the source has no such
/// type, or gives the word a meaning of its own.
pub(super) fn narrow_long(source: &mut Source) -> bool {
    let code = &source.outline.code;
    // After `#define L long`, `L L` and `long int` have 64 bits.
    if pattern!(r"(?m)#\s*define\s+(?:long\b|\w+\s+long\s*$)").is_match(code) {
        return false;
    }
    let mut edits = Vec::new();
    let types = pattern!(r"\b(?:(?:(?:un)?signed|long|int|double|const)\b\s*)+");
    for found in types.find_iter(code) {
        let words = Vec::from_iter(found.as_str().split_whitespace());
        let count = |wanted: &[&str]| words.iter().filter(|word| wanted.contains(word)).count();
        if let (1, Some(at)) = (count(&["long", "double"]), found.as_str().find("long")) {
            // Not `int`, which is often a macro.
            let is_alone = count(&["signed", "unsigned", "int"]) == 0;
            let start = found.start() + at;
            edits.push((start..start + 4, if is_alone { "signed" } else { "" }));
        }
    }
    let Some((first, _)) = edits.first() else {
        return false;
    };
    let line = source.line_at(first.start);
    let others =
        pattern!(r"(?:^|[^\w.])(?:\d+|0[xX][\da-fA-F]+)[uU]?([lL])[uU]?\b|\bU?(LONG)_M(?:AX|IN)\b");
    for found in others.captures_iter(code) {
        edits.extend(found.get(1).map(|suffix| (suffix.range(), "")));
        edits.extend(found.get(2).map(|name| (name.range(), "INT")));
    }
    edits.extend(edits_in_strings(
        source,
        pattern!(r"%[-+ #*\d.]*(l)[diuxXo]"),
        "",
    ));
    edits.sort_by_key(|(range, _)| range.start);
    source.edit(&edits);
    source.warnings.push(BuildWarning::NarrowLong { line });
    true
}

/// Edits that replace the first group of each match within a string literal.
fn edits_in_strings(
    source: &Source,
    pattern: &regex_lite::Regex,
    replacement: &'static str,
) -> Vec<(Range<usize>, &'static str)> {
    let groups = (pattern.captures_iter(&source.text)).filter_map(|found| found.get(1));
    let strings = &source.outline.strings;
    groups
        .filter(|group| strings.iter().any(|string| string.contains(&group.start())))
        .map(|group| (group.range(), replacement))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::source::Syntax;

    #[test]
    fn only_a_single_long_is_narrowed() {
        let narrowed = |text: &str| {
            let mut source = Source::new(text.to_owned(), &Syntax::C);
            narrow_long(&mut source).then_some(source.text)
        };
        assert_eq!(
            narrowed(r#"long a = LONG_MAX + 1L + 2LL + 1.5L; unsigned long b; f("%ld %lld %lf long", a %ld);"#).unwrap(),
            r#"signed a = INT_MAX + 1 + 2LL + 1.5L; unsigned  b; f("%d %lld %lf long", a %ld);"#
        );
        assert_eq!(
            narrowed("long long int a; long double b; long\nlong c; int along;"),
            None
        );
        assert_eq!(narrowed("#define long int64_t\nlong a;"), None);
    }
}
