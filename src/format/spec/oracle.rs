//! What must hold for any text given as a spec. The fuzz target and the property test share it.

use super::{Cause, SpecError, parse};
use crate::format::tree::{Format, Rule};

/// Panics on a finding. Returns whether the bytes were a spec.
pub(crate) fn check_spec(bytes: &[u8]) -> bool {
    let text = crate::text::decode(bytes);
    let format = match parse(&text) {
        Ok(format) => format,
        Err(error) => {
            let line_count = text.matches(['\n', '\r']).count() + 1;
            assert!(error.line <= line_count, "{error}, in\n{text}");
            return false;
        }
    };
    check_printing(&text, &format);
    true
}

fn check_printing(text: &str, format: &Format) {
    let printed = format.to_string();
    match parse(&printed) {
        Ok(again) => assert!(
            means_the_same(format, &again),
            "\n{text}\nprints as\n{printed}\nwhich reads as\n{again}"
        ),
        // Printing spells out constants and lists, which can pass a limit.
        Err(SpecError {
            cause: Cause::TooLarge(_),
            ..
        }) => {}
        Err(error) => panic!("\n{text}\nprints as\n{printed}\nwhich is refused: {error}"),
    }
}

/// Equal but for names, line numbers and the order of rules.
pub(super) fn means_the_same(one: &Format, other: &Format) -> bool {
    let kinds = |format: &Format| {
        format
            .variables
            .iter()
            .map(|variable| variable.kind)
            .collect::<Vec<_>>()
    };
    let covers = |format: &Format, other: &Format| {
        let is_there = |rule: &Rule| format.constraints.iter().any(|own| own.rule == *rule);
        other
            .constraints
            .iter()
            .map(|constraint| &constraint.rule)
            .all(is_there)
    };
    one.layout == other.layout
        && kinds(one) == kinds(other)
        && covers(one, other)
        && covers(other, one)
        && (one.time_limit, one.memory_limit_bytes) == (other.time_limit, other.memory_limit_bytes)
}
