//! A format that reads any text, as lines of numbers and words.

use crate::format::{End, Format, Item, Kind, Repeat, Schema, ScopeId, Variable, VariableId};

pub(super) const INTEGER: VariableId = VariableId(0);
pub(super) const LINES: ScopeId = ScopeId(1);
pub(super) const WORDS: ScopeId = ScopeId(2);

pub(super) fn schema() -> Schema {
    let decimal = Kind::Decimal {
        min_places: 1,
        max_places: 18,
    };
    let variables = [
        ("integer", Kind::Integer),
        ("decimal", decimal),
        ("word", Kind::String),
    ];
    let variables = variables.map(|(name, kind)| Variable {
        name: name.to_owned(),
        kind,
        line: 0,
    });
    let repeat = |separator, body| Item::Repeat(Repeat::new(End::Open, separator, body));
    let kinds = (0..variables.len()).map(|id| vec![Item::Value(VariableId(id))]);
    let words = repeat(" ", vec![Item::choice(kinds)]);
    Schema::new(Format {
        variables: variables.to_vec(),
        layout: vec![repeat("", vec![words, Item::Literal("\n".to_owned())])],
        ..Format::default()
    })
}

/// One blank between words, and a line break after each line.
pub(super) fn with_plain_spacing(text: &str) -> String {
    let line = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(line).collect()
}
