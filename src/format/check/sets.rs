//! Rules about which values occur, and how often.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fault, Flaw};
use crate::format::{Evaluator, Int, Parsed, Schema, Value, VariableId};

/// Where `permutation` holds: in each row, unless a value is too high for its row.
fn permutation_groups(schema: &Schema, input: &Parsed, variable: VariableId) -> Vec<Range<usize>> {
    let scope = schema.facts(variable).scope;
    let is_by_row = schema.rows(input, scope).all(|row| {
        let length = Some(row.len() as i64);
        input
            .values(variable, row)
            .all(|value| value.to_i64() <= length)
    });
    match is_by_row {
        true => schema.rows(input, scope).collect(),
        false => schema.turns_by_case(input, scope).collect(),
    }
}

pub(super) fn alphabet(
    schema: &Schema,
    input: &Parsed,
    variable: VariableId,
    alphabet: &[char],
) -> Result<(), Fault> {
    let mut ascii = [false; 128];
    for &character in alphabet.iter().filter(|character| character.is_ascii()) {
        ascii[character as usize] = true;
    }
    let is_foreign = |character: char| match ascii.get(character as usize) {
        Some(is_allowed) => !is_allowed,
        None => alphabet.binary_search(&character).is_err(),
    };
    for (turn, value) in schema.all_values(input, variable) {
        let flaw = match &value {
            Value::Character(character) => is_foreign(*character).then_some(Flaw::NotAllowed),
            Value::Text(text) => text
                .as_str()
                .chars()
                .position(is_foreign)
                .map(Flaw::Character),
            number => number
                .to_string()
                .contains(is_foreign)
                .then_some(Flaw::NotAllowed),
        };
        if let Some(flaw) = flaw {
            return Err(Fault::Value(variable, turn, flaw));
        }
    }
    Ok(())
}

pub(super) fn one_of(
    schema: &Schema,
    input: &Parsed,
    variable: VariableId,
    words: &[String],
) -> Result<(), Fault> {
    let value_of = |word: &String| schema.value_of_word(variable, word).canonical();
    let allowed: FxHashSet<Value> = words.iter().map(value_of).collect();
    each(schema, input, variable, |value| {
        allowed.contains(&value.canonical())
    })
}

pub(super) fn each(
    schema: &Schema,
    input: &Parsed,
    variable: VariableId,
    is_allowed: impl Fn(&Value) -> bool,
) -> Result<(), Fault> {
    match schema
        .all_values(input, variable)
        .find(|(_, value)| !is_allowed(value))
    {
        Some((turn, _)) => Err(Fault::Value(variable, turn, Flaw::NotAllowed)),
        None => Ok(()),
    }
}

pub(super) fn distinct(
    schema: &Schema,
    input: &Parsed,
    variables: &[VariableId],
) -> Result<(), Fault> {
    let Some((&first, others)) = variables.split_first() else {
        return Ok(());
    };
    if others.is_empty() && schema.is_spelled(first) && schema.dimensions(first).is_empty() {
        for (turn, value) in schema.all_values(input, first) {
            if let Some((position, _)) = first_repeat(value.to_string().chars().enumerate()) {
                return Err(Fault::Value(first, turn, Flaw::Character(position)));
            }
        }
        return Ok(());
    }
    distinct_within(schema.distinct_groups(input, first), input, first, others)
}

pub(super) fn distinct_in_rows(
    schema: &Schema,
    input: &Parsed,
    variable: VariableId,
) -> Result<(), Fault> {
    let rows = schema.rows(input, schema.facts(variable).scope);
    distinct_within(rows.collect(), input, variable, &[])
}

fn distinct_within(
    groups: Vec<Range<usize>>,
    input: &Parsed,
    first: VariableId,
    others: &[VariableId],
) -> Result<(), Fault> {
    for group in groups {
        let tuples = input.present(first, group).map(|(turn, value)| {
            let others = others
                .iter()
                .map(|&other| input.get(other, turn).canonical());
            (turn, (value.canonical(), others.collect::<Box<[Value]>>()))
        });
        if let Some((turn, earlier)) = first_repeat(tuples) {
            return Err(Fault::Value(first, turn, Flaw::Repeated(earlier)));
        }
    }
    Ok(())
}

/// The positions of the first key that comes again: the later one, then the earlier.
fn first_repeat<K: Hash + Eq>(
    mut keys: impl Iterator<Item = (usize, K)>,
) -> Option<(usize, usize)> {
    let mut seen = FxHashMap::default();
    keys.find_map(|(position, key)| Some((position, seen.insert(key, position)?)))
}

pub(super) fn permutation(
    schema: &Schema,
    input: &Parsed,
    variable: VariableId,
) -> Result<(), Fault> {
    let is_permutation = |row: &[i64]| {
        let mut unseen = vec![true; row.len()];
        row.iter().all(|&it| {
            unseen
                .get_mut((it as usize).wrapping_sub(1))
                .is_some_and(std::mem::take)
        })
    };
    let mut rows = schema.rows(input, schema.facts(variable).scope);
    if rows.all(|row| input.integers(variable, row).is_some_and(is_permutation)) {
        return Ok(());
    }
    for group in permutation_groups(schema, input, variable) {
        let mut seen = vec![None; input.present(variable, group.clone()).count()];
        for (turn, value) in input.present(variable, group) {
            let rank = value
                .to_i64()
                .and_then(|value| usize::try_from(value).ok()?.checked_sub(1));
            let flaw = match rank.and_then(|rank| seen.get_mut(rank)) {
                Some(seen) => seen.replace(turn).map(Flaw::Repeated),
                None => Some(Flaw::NotAllowed),
            };
            if let Some(flaw) = flaw {
                return Err(Fault::Value(variable, turn, flaw));
            }
        }
    }
    Ok(())
}

/// Other rules see to it that each value is allowed, so it is enough to count the different ones.
pub(super) fn covers(evaluator: &Evaluator, variable: VariableId) -> Result<(), Fault> {
    let (schema, input) = (evaluator.schema, evaluator.input);
    let facts = schema.facts(variable);
    let listed = facts
        .one_of
        .as_ref()
        .map(Vec::len)
        .or(facts.alphabet.as_ref().map(Vec::len));
    for (case, turns) in schema.turns_by_case(input, facts.scope).enumerate() {
        let mut seen = FxHashSet::default();
        for value in input.values(variable, turns.clone()) {
            match value.as_text().filter(|_| schema.is_spelled(variable)) {
                Some(text) => seen.extend(text.as_str().chars().map(Value::Character)),
                None => seen.extend([value.canonical()]),
            }
        }
        let allowed = listed
            .map(Int::from)
            .or_else(|| evaluator.span([variable; 2], case));
        if allowed.is_none_or(|allowed| allowed > seen.len().into()) {
            return Err(Fault::Value(variable, turns.start, Flaw::Missing));
        }
    }
    Ok(())
}
