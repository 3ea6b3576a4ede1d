//! Telling an interpreter that is too old from a mistake in the program.

use crate::run::source::pattern;

/// The minor version of Python 3 that introduced the syntax on the line that `message` rejects.
pub(super) fn needed(text: &str, message: &str) -> Option<u32> {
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
pub(super) fn missing_function(stderr: &str) -> Option<&str> {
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
