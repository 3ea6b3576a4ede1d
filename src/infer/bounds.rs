//! The bounds and alphabets of inputs that are to be no larger than the examples.

use super::build::{at_most, between, constant, element, equal, integer, magnitude, plus};
use super::examples::Examples;
use super::profile::{Counted, Profile, Profiles, Role};
use super::strictness::Strictness;
use crate::format::{Aggregate, End, Expr, Kind, Rule, Schema, ScopeId, Value, VariableId};

/// A least length up to this is taken for the problem's own; above, for the generator's taste.
const TELLING_MIN: i64 = 4;
/// A length that never varies is taken for the problem's own up to this (a board, an alphabet).
const TELLING_CONSTANT: i64 = 26;
/// So many examples must agree on a constant or a minimum.
pub(super) const MIN_WITNESSES: usize = 6;

pub(super) fn rules(examples: &Examples, profiles: &Profiles, strictness: Strictness) -> Vec<Rule> {
    let schema = &examples.schema;
    let has_witnesses = examples.inputs.len() >= MIN_WITNESSES;
    let is_strict = strictness == Strictness::LikeExamples;
    let mut rules = Vec::new();
    for variable in schema.variables() {
        let (profile, value) = (&profiles[variable], element(schema, variable));
        rules.extend(structural(schema, variable, profile));
        let Some((min, max)) = &profile.range else {
            // No example has a value of it, so there is nothing to go by.
            rules.extend(is_strict.then(|| equal(value, integer(0))));
            continue;
        };
        let lengths = profile.integer_range().unwrap_or_default();
        match profile.role {
            Role::Word => rules.push(one_of(schema, variable, &profile.first_values)),
            Role::String { length } => {
                rules.push(Rule::Alphabet(
                    variable,
                    profile.characters.keys().copied().collect(),
                ));
                match length {
                    None if is_strict => {
                        rules.extend(unstated_length(magnitude(value), lengths, has_witnesses));
                    }
                    None => rules.push(at_most(integer(lengths.0.min(1)), magnitude(value))),
                    Some(_) => {}
                }
            }
            _ if !is_strict => {}
            Role::Number => rules.extend(number(schema, variable, profile)),
            Role::Index { base, .. } => {
                let lowest = lowest(lengths, base, has_witnesses);
                rules.extend((lowest > base).then(|| at_most(integer(lowest), value)));
            }
            Role::Count(counted) => {
                let lowest = match counted {
                    Counted::Cases => lengths.0.min(1),
                    // Statements allow one query, but often no fewer than two of their main things.
                    Counted::Main => lowest(lengths, 2, has_witnesses),
                    Counted::Other => lowest(lengths, 1, has_witnesses),
                };
                let lowest = min.to_i64().map_or(constant(min), |_| integer(lowest));
                rules.extend(between(lowest, value, constant(max)));
            }
        }
    }
    for (scope, length) in unstated_lengths(schema).filter(|_| is_strict) {
        let lengths = || examples.lengths(scope).map(|length| length as i64);
        let range = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let has_witnesses = has_witnesses && !schema.scope(scope).is_cases;
        rules.extend(unstated_length(length, range, has_witnesses));
    }
    rules
}

/// The rules that tie a variable to a count: an index's range, or a string's length.
pub(crate) fn structural(schema: &Schema, variable: VariableId, profile: &Profile) -> Vec<Rule> {
    let value = element(schema, variable);
    match profile.role {
        Role::Index { of, base } => {
            let lowest = profile
                .integer_range()
                .map_or(base, |range| range.0.min(base));
            between(integer(lowest), value, plus(element(schema, of), base - 1))
        }
        Role::String {
            length: Some(length),
        } => vec![equal(magnitude(value), element(schema, length))],
        _ => Vec::new(),
    }
}

/// The repeats whose length no value states, each with an expression for that length.
pub(crate) fn unstated_lengths(schema: &Schema) -> impl Iterator<Item = (ScopeId, Expr)> {
    let scopes = (1..schema.scopes.len()).map(ScopeId);
    scopes
        .filter(|&scope| !matches!(schema.scope(scope).end, End::Last(_)))
        .filter_map(|id| {
            let scope = schema.scope(id);
            let is_everywhere = scope.choices.is_empty();
            let &variable = scope.variables.first().filter(|_| is_everywhere)?;
            let dimensions = schema.dimensions(variable).len();
            // The length of a string in a test case would be its number of characters.
            (dimensions > 0 || schema.kind(variable) != Kind::String).then_some(())?;
            let outer = (0..dimensions.saturating_sub(1)).map(Expr::Index).collect();
            Some((id, Expr::Aggregate(Aggregate::Length, variable, outer)))
        })
}

pub(crate) fn one_of(schema: &Schema, variable: VariableId, values: &[Value]) -> Rule {
    let words = values.iter().map(Value::to_string);
    match schema.kind(variable) {
        Kind::Character => Rule::Alphabet(variable, words.collect::<String>().chars().collect()),
        _ => Rule::OneOf(variable, words.collect()),
    }
}

fn number(schema: &Schema, variable: VariableId, profile: &Profile) -> Vec<Rule> {
    let Some((min, max)) = &profile.range else {
        return Vec::new();
    };
    let mut rules = between(constant(min), element(schema, variable), constant(max));
    let is_whole_range = |values: &[Value]| {
        let range = profile.integer_range();
        range.is_some_and(|(min, max)| max.abs_diff(min) < values.len() as u64)
    };
    let values = profile
        .vocabulary(4)
        .filter(|values| !is_whole_range(values));
    rules.extend(values.map(|values| one_of(schema, variable, values)));
    rules
}

/// A count or an index goes down to `floor`, unless the examples stop near there.
fn lowest((min, max): (i64, i64), floor: i64, has_witnesses: bool) -> i64 {
    // A generator that always makes three queries says nothing against one.
    if has_witnesses && min <= TELLING_MIN && min != max {
        min
    } else {
        min.min(floor)
    }
}

fn unstated_length(length: Expr, (min, max): (i64, i64), has_witnesses: bool) -> Vec<Rule> {
    let is_own = min <= TELLING_MIN || (min == max && min <= TELLING_CONSTANT);
    let lowest = if has_witnesses && is_own {
        min
    } else {
        min.min(1)
    };
    between(integer(lowest), length, integer(max))
}
