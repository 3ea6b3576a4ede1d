//! In these tests, ` / ` is a line break.

mod assumptions;
mod constraints;
mod errors;
mod layouts;
mod pasted;
mod properties;
mod rules;

use super::oracle::means_the_same;
use super::parse;
use crate::format::{Format, Schema};

fn unfold(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

/// Parses a spec, and checks that it prints and reads back.
#[track_caller]
fn spec(text: &str) -> Format {
    let format = parse(&unfold(text)).unwrap_or_else(|error| panic!("{text}: {error}"));
    let printed = format.to_string();
    let again = parse(&printed).unwrap_or_else(|error| panic!("{printed}: {error}"));
    assert!(
        means_the_same(&format, &again),
        "{text} prints as\n{printed}"
    );
    format
}

#[track_caller]
fn assert_judges(text: &str, legal: &str, illegal: &str) {
    let schema = Schema::new(spec(text));
    let judge = |input| schema.validate(unfold(input).as_bytes());
    assert_eq!(judge(legal), Ok(()), "{text} on {legal}");
    assert!(judge(illegal).is_err(), "{text} accepts {illegal}");
}

#[track_caller]
fn assert_same(text: &str, plain: &str) {
    let format = spec(text);
    assert!(
        means_the_same(&format, &spec(plain)),
        "{text} reads as\n{format}"
    );
}
