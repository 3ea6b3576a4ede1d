//! Which parts of a source may end up in a call that opens a file.

use std::collections::HashSet;
use std::ops::Range;

use crate::run::source::{Source, pattern};

/// Through how many variables and functions a path is followed.
const MAX_STEPS: usize = 3;
const MAX_ARGUMENT_BYTES: usize = 400;

/// The arguments of calls that open files, and the assignments and calls that feed them.
pub(super) struct OpenedCode(Vec<Range<usize>>);

/// A call or a function's definition.
struct Call<'a> {
    name: &'a str,
    arguments: Range<usize>,
    is_definition: bool,
}

impl OpenedCode {
    pub(super) fn of(source: &Source) -> Self {
        let code = &source.outline.code;
        let calls = calls(code);
        let opener = pattern!(r"(?i)open|file|stream|path|read|writer|loadtxt|create");
        let mut ranges: Vec<_> = (calls.iter())
            .filter(|call| !call.is_definition && opener.is_match(call.name))
            .map(|call| call.arguments.clone())
            .collect();
        for _ in 0..MAX_STEPS {
            // The text, not the code: a name may stand in a template string.
            let used: HashSet<_> = ranges
                .iter()
                .flat_map(|range| names(&source.text[range.clone()]))
                .collect();
            let passes_on = |call: &&Call<'_>| {
                call.is_definition
                    && names(&code[call.arguments.clone()]).any(|name| used.contains(name))
            };
            let functions: HashSet<_> = calls
                .iter()
                .filter(passes_on)
                .map(|call| call.name)
                .collect();
            let feeding = calls
                .iter()
                .filter(|call| !call.is_definition && functions.contains(call.name));
            ranges.extend(feeding.map(|call| call.arguments.clone()));
            let assigns_used = |statement: &Range<usize>| {
                assigned_name(&code[statement.clone()]).is_some_and(|name| used.contains(name))
            };
            ranges.extend(statements(code).filter(assigns_used));
        }
        Self(ranges)
    }

    /// Whether to take the literal at `offset` for a file that is opened. A name without a folder
    /// always counts, since supplying that file does not change the source.
    pub(super) fn may_open(&self, offset: usize, is_bare_name: bool) -> bool {
        let mut ranges = self.0.iter();
        ranges.any(|range| range.contains(&offset) || is_bare_name && !range.is_empty())
    }
}

pub(super) fn names(code: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let words = code.split(is_separator);
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

/// The variable or macro that a statement sets.
pub(super) fn assigned_name(statement: &str) -> Option<&str> {
    let assignment =
        pattern!(r"#\s*define\s+(\w+)|([^\s.*&(\[:=!<>]+)\s*(?:\[\w*\]|:[^=]+)?\s*[:+]?=[^=]");
    let found = assignment.captures(statement)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// Ends at a semicolon, or at a line break unless an operator carries it on.
fn statements(code: &str) -> impl Iterator<Item = Range<usize>> {
    let statement = pattern!(r"(?:[=?+(,]\s*\n|\n\s*[?:+.]|[^;\n])+");
    statement.find_iter(code).map(|found| found.range())
}

fn calls(code: &str) -> Vec<Call<'_>> {
    let head = pattern!(r"(?:\b(def|fun|func|fn|function)\s+)?(\w*fstream\s+\w+|\w+)\s*\(");
    let call = |found: regex_lite::Captures<'_>| {
        let (name, start) = (found.get(2)?.range(), found.get(0)?.end());
        let mut depth = 1;
        let length = code[start..]
            .bytes()
            .take(MAX_ARGUMENT_BYTES)
            .position(|byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                depth == 0
            })?;
        let after = code[start + length + 1..].trim_start();
        let has_body = after.starts_with('{') || after.starts_with("throws");
        Some(Call {
            name: &code[name.clone()],
            arguments: start..start + length,
            is_definition: found.get(1).is_some()
                || has_body && !["if", "for", "while", "switch", "catch"].contains(&&code[name]),
        })
    };
    head.captures_iter(code).filter_map(call).collect()
}
