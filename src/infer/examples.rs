//! Examples read by a layout, and the ways to look at their values.

use std::collections::BTreeSet;

use super::build::{at_most, element, integer, magnitude, with_rules};
use crate::format::{Format, Item, Kind, Parsed, Repeat, Rule, Schema, ScopeId, Value, VariableId};

/// How many empty lists may end an input whose last line breaks were trimmed.
const MAX_TRIMMED_LINES: usize = 3;

pub(crate) struct Examples {
    /// Only its layout counts.
    pub schema: Schema,
    pub inputs: Vec<Parsed>,
}

impl Examples {
    /// `None` if the layout does not read all of the normalized `texts`.
    pub(crate) fn read(layout: &Format, texts: &[String]) -> Option<Self> {
        let schema = admitting_free_text(layout, texts);
        let inputs = texts
            .iter()
            .map(|text| Some(read_trimmed(&schema, text)?.1));
        let inputs = inputs.collect::<Option<_>>()?;
        Some(Self { schema, inputs })
    }

    pub(super) fn none(layout: &Format) -> Self {
        Self {
            schema: Schema::new(layout.clone()),
            inputs: Vec::new(),
        }
    }

    /// Whether no example breaks any of these rules.
    pub(crate) fn satisfy(&self, rules: &[Rule]) -> bool {
        let schema = Schema::new(with_rules(&self.schema.format, rules.iter().cloned()));
        self.inputs.iter().all(|input| schema.check(input).is_ok())
    }

    pub(crate) fn values(&self, variable: VariableId) -> impl Iterator<Item = Value> {
        let all = self
            .inputs
            .iter()
            .flat_map(move |input| self.schema.all_values(input, variable));
        all.map(|(_, value)| value)
    }

    /// The values of a variable in each test case of each example.
    pub(super) fn by_case(
        &self,
        variable: VariableId,
    ) -> impl Iterator<Item = impl Iterator<Item = Value>> {
        let scope = self.schema.facts(variable).scope;
        self.inputs.iter().flat_map(move |input| {
            let cases = self.schema.turns_by_case(input, scope);
            cases.map(move |turns| input.values(variable, turns))
        })
    }

    /// The variables that have one value whenever this one has: those before it in its own repeat,
    /// and those outside its repeat.
    pub(super) fn known_at(&self, variable: VariableId) -> impl Iterator<Item = VariableId> {
        let path = self.schema.path(variable);
        let earlier = (0..variable.0).map(VariableId);
        earlier.filter(move |&other| path.starts_with(self.schema.path(other)))
    }

    /// Each value of `inner` with the value that `outer`, which is known there, has.
    pub(super) fn pairs(
        &self,
        inner: VariableId,
        outer: VariableId,
    ) -> impl Iterator<Item = (Value, Value)> {
        let schema = &self.schema;
        let [inner_scope, outer_scope] = [inner, outer].map(|it| schema.facts(it).scope);
        self.inputs.iter().flat_map(move |input| {
            schema
                .all_values(input, outer)
                .flat_map(move |(turn, outer)| {
                    let turns = schema.turns_inside(input, (outer_scope, turn), inner_scope);
                    input
                        .values(inner, turns.unwrap_or_default())
                        .map(move |inner| (inner, outer.clone()))
                })
        })
    }

    /// How many turns a repeat has, each time that it is read.
    pub(crate) fn lengths(&self, scope: ScopeId) -> impl Iterator<Item = usize> {
        let inputs = self.inputs.iter();
        inputs.flat_map(move |input| self.schema.rows(input, scope).map(|turns| turns.len()))
    }
}

/// A string that has a line to itself may have blanks or be empty, which takes rules to say.
fn admitting_free_text(layout: &Format, texts: &[String]) -> Schema {
    let schema = Schema::new(with_rules(layout, []));
    let mut whole_lines = whole_lines(&layout.layout);
    whole_lines.retain(|&variable| schema.kind(variable) == Kind::String);
    if whole_lines.is_empty() {
        return schema;
    }
    let mut characters = BTreeSet::from_iter(' '..='~');
    let unusual = texts.iter().flat_map(|text| text.chars());
    characters.extend(unusual.filter(|character| !matches!(character, ' '..='~' | '\n')));
    let rules = whole_lines.into_iter().flat_map(|variable| {
        [
            Rule::Alphabet(variable, characters.iter().copied().collect()),
            at_most(integer(0), magnitude(element(&schema, variable))),
        ]
    });
    Schema::new(with_rules(layout, rules))
}

/// The variables that have a line to themselves. The items start a line.
fn whole_lines(items: &[Item]) -> Vec<VariableId> {
    let is_break =
        |item: Option<&Item>| matches!(item, Some(Item::Literal(text)) if text.contains('\n'));
    let (mut variables, mut starts_line) = (Vec::new(), true);
    for (position, item) in items.iter().enumerate() {
        match item {
            Item::Value(variable) if starts_line && is_break(items.get(position + 1)) => {
                variables.push(*variable)
            }
            Item::Repeat(Repeat { body, .. }) | Item::UnlessZero(_, body) if starts_line => {
                variables.extend(whole_lines(body))
            }
            _ => {}
        }
        starts_line = !matches!(item, Item::Value(_)) && (starts_line || is_break(Some(item)));
    }
    variables
}

/// Reads a normalized input, and gives back the line breaks of any empty lists at its end.
pub(crate) fn read_trimmed(schema: &Schema, text: &str) -> Option<(String, Parsed)> {
    (0..=MAX_TRIMMED_LINES).find_map(|empty_lines| {
        let text = text.to_owned() + &"\n".repeat(empty_lines);
        let input = schema.read(&text).ok()?;
        Some((text, input))
    })
}
