//! What must hold for any text given as a spec. The fuzz target and the property test share it.

use std::sync::Arc;

use super::{Cause, SpecError, parse};
use crate::format::{Format, Rule};
use crate::format::{Schema, size};
use crate::generate::{Generator, InputSpace, Scale};
use crate::random::random_at;
use crate::shrink::shrinker;

/// How many inputs are drawn, and how many of the shrinker's candidates are checked for each.
const INPUTS: u64 = 3;
const CANDIDATES: usize = 16;
const SMALL: Scale = Scale {
    max_side: 6,
    max_value: None,
};

/// Panics on a finding. Returns whether the bytes were a spec.
pub(crate) fn check_spec(bytes: &[u8]) -> bool {
    let Ok(text) = crate::text::decode(bytes) else {
        return false;
    };
    let format = match parse(&text) {
        Ok(format) => format,
        Err(error) => {
            let line_count = text.matches(['\n', '\r']).count() + 1;
            assert!(error.line <= line_count, "{error}, in\n{text}");
            return false;
        }
    };
    check_printing(&text, &format);
    check_inputs(&text, &Arc::new(Schema::new(format)));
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

fn check_inputs(text: &str, schema: &Arc<Schema>) {
    // A value may lack bounds, and constraints may contradict each other.
    let Ok(generator) = Generator::new(Arc::clone(schema)) else {
        return;
    };
    let assert_legal = |input: &str| {
        if let Err(error) = schema.validate(input.as_bytes()) {
            panic!("\n{text}\ngives\n{input}\nwhich is illegal: {error}");
        }
    };
    for mut best in
        (0..INPUTS).filter_map(|index| generator.random(&mut random_at(0, index), SMALL, &[]))
    {
        assert_legal(&best);
        let mut shrinker = shrinker(Arc::clone(schema), &best).expect("the input is legal");
        for step in 0..CANDIDATES {
            let Some(candidate) = shrinker.propose() else {
                break;
            };
            assert_legal(&candidate);
            assert!(
                size(&candidate) < size(&best),
                "\n{text}\nshrinks\n{best}\nto\n{candidate}"
            );
            // Taking only some candidates lets the later, finer passes run too.
            if step % 4 == 3 {
                shrinker.accept();
                best = candidate;
            }
        }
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
        && one.judging == other.judging
}
