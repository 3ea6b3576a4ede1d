//! What can be told of the preprocessor's work without running it.

use std::ops::Range;
use std::path::Path;

use crate::run::includes::Reference;
use crate::run::source::{Source, pattern};

/// The files that `text` may include, in any branch. A macro's value may name one too.
pub(super) fn references(text: &str, file: &Path) -> Vec<Reference> {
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
pub(super) fn first_includes(source: &Source) -> impl Iterator<Item = &str> {
    let harmless = pattern!(r"^\s*(?:$|#\s*define\s+_CRT_\w+|#\s*pragma\s+(?:once|warning))");
    let include = pattern!(r#"^\s*#\s*include\s*[<"]([^>"]+)"#);
    (source.text.lines().zip(source.outline.code.lines()))
        .filter(|(_, code)| !harmless.is_match(code))
        .map_while(|(text, _)| Some(include.captures(text)?.get(1)?.as_str()))
}

/// The branches of simple preprocessor conditions that the judge does not compile.
pub(super) fn unused_branches(code: &str, mut defined: Vec<String>) -> Vec<Range<usize>> {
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
