//! Habits from Visual Studio that GCC refuses.

use super::{Source, pattern};

/// The first name in `source` that only Microsoft's library declares.
pub(in crate::run) fn uses_msvc_library(source: &Source) -> Option<&str> {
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
        source.warnings.push(tr!(
            "{name} exists only in Visual Studio; it was supplied here, but the judge will not compile it",
            "{name}은(는) Visual Studio에만 있습니다. 여기서는 대신 제공했지만 채점기에서는 컴파일되지 않습니다"
        ));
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
            source.warnings.push(tr!(
                "{header} exists only on Windows; it was left out here, but the judge will not find it",
                "{header}은(는) Windows에만 있습니다. 여기서는 빼고 빌드했지만 채점기는 이 파일을 찾지 못합니다"
            ));
            edits.push((line, ""));
        }
    }
    source.edit(&edits);
}

fn return_int_from_main(source: &mut Source) {
    let code = &source.outline.code;
    let Some(void) = pattern!(r"\b(void)\s+main\s*\([^)]*\)\s*\{")
        .captures(code)
        .and_then(|found| found.get(1))
    else {
        return;
    };
    let body = void.end()..source.outline.end_of_block(void.end());
    let lambdas: Vec<_> = (pattern!(r"\[[&=]?\]\s*\(").find_iter(&code[body.clone()]))
        .map(|lambda| body.start + lambda.start())
        .map(|start| start..source.outline.end_of_block(start))
        .collect();
    let returns = (pattern!(r"\breturn\s*;").find_iter(&code[body.clone()]))
        .map(|found| body.start + found.start() + "return".len())
        .filter(|at| !lambdas.iter().any(|lambda| lambda.contains(at)));
    let edits: Vec<_> = [(void.range(), "int ")]
        .into_iter()
        .chain(returns.map(|at| (at..at, " 0")))
        .collect();
    source.edit(&edits);
    source.warnings.push(tr!(
        "`void main` was built as `int main`; on the judge it is a compile error or a runtime error",
        "`void main`을 `int main`으로 빌드했습니다. 채점기에서는 컴파일 에러나 런타임 에러가 납니다"
    ));
}
