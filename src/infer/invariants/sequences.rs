//! Invariants of symbols in a row: their order, their ends, and their balance.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::format::{ChoiceId, Parsed, Schema, Value, VariableId};
use crate::infer::bounds::MIN_WITNESSES;
use crate::infer::examples::Examples;
use crate::infer::profile::{Profiles, Role};

/// Only among so few symbols do some open what others close.
const FEW_SYMBOLS: usize = 6;

type Symbols<'a> = Box<dyn Iterator<Item = Value> + 'a>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Sequence {
    /// The values of a variable in one list.
    List(VariableId),
    /// The values of a matrix, row after row.
    Matrix(VariableId),
    /// The characters of one string.
    String(VariableId),
    /// The characters of all strings of a variable in one test case.
    Strings(VariableId),
    /// Which kind each line is of.
    Kinds(ChoiceId),
}

#[derive(Clone, Debug)]
pub(super) enum SequenceProperty {
    /// No symbol compares so with the next.
    NoStep(Ordering),
    Distinct,
    StartsWith(Value),
    EndsWith(Value),
    NoLeadingZero,
    /// The first symbol has at no point occurred more often than the second, as with `pop` and `push`.
    NeverAhead(Value, Value),
    EquallyOften(Value, Value),
}

impl Sequence {
    pub(super) fn read<'a>(
        self,
        schema: &'a Schema,
        input: &'a Parsed,
    ) -> Box<dyn Iterator<Item = Symbols<'a>> + 'a> {
        let scope = match self {
            Self::List(v) | Self::Matrix(v) | Self::String(v) | Self::Strings(v) => {
                schema.facts(v).scope
            }
            Self::Kinds(choice) => schema.choices[choice.0],
        };
        let symbols = move |turns: std::ops::Range<usize>| -> Symbols<'a> {
            match self {
                Self::List(v) | Self::Matrix(v) => Box::new(input.values(v, turns)),
                Self::String(v) | Self::Strings(v) => {
                    Box::new(input.values(v, turns).flat_map(characters))
                }
                Self::Kinds(choice) => {
                    Box::new(turns.map(move |turn| Value::from(input.kind(choice, turn) as i64)))
                }
            }
        };
        match self {
            Self::List(_) | Self::Kinds(_) => Box::new(schema.rows(input, scope).map(symbols)),
            Self::Matrix(_) | Self::Strings(_) => {
                Box::new(schema.turns_by_case(input, scope).map(symbols))
            }
            Self::String(_) => {
                Box::new((0..input.turn_count(scope)).map(move |turn| symbols(turn..turn + 1)))
            }
        }
    }
}

pub(super) fn characters(string: Value) -> impl Iterator<Item = Value> {
    (0..).map_while(move |position| string.as_text()?.get(position).map(Value::Character))
}

impl SequenceProperty {
    pub(super) fn holds(&self, mut symbols: Symbols) -> bool {
        let lead_of =
            |symbol: Value, a: &Value, b: &Value| i64::from(symbol == *a) - i64::from(symbol == *b);
        match self {
            Self::NoStep(ordering) => {
                let mut last = Value::Absent;
                symbols.all(|symbol| {
                    let before = std::mem::replace(&mut last, symbol);
                    before.compare(&last) != Some(*ordering)
                })
            }
            Self::Distinct => {
                let mut seen = HashSet::new();
                symbols.all(|symbol| seen.insert(symbol))
            }
            Self::StartsWith(first) => symbols.next().is_none_or(|symbol| symbol == *first),
            Self::EndsWith(last) => symbols.last().is_none_or(|symbol| symbol == *last),
            Self::NoLeadingZero => symbols.next() != Some(Value::Character('0')),
            Self::NeverAhead(a, b) => {
                let mut lead = 0;
                symbols.all(|symbol| {
                    lead += lead_of(symbol, a, b);
                    lead <= 0
                })
            }
            Self::EquallyOften(a, b) => {
                symbols.map(|symbol| lead_of(symbol, a, b)).sum::<i64>() == 0
            }
        }
    }
}

pub(super) fn candidates(
    examples: &Examples,
    profiles: &Profiles,
) -> Vec<(Sequence, SequenceProperty)> {
    let schema = &examples.schema;
    let mut sequences: Vec<(Sequence, Vec<Value>)> = Vec::new();
    for variable in schema.variables() {
        let (profile, dimensions) = (&profiles[variable], schema.dimensions(variable).len());
        if let Role::String { .. } = profile.role {
            let alphabet = profile.characters.keys().copied().map(Value::Character);
            sequences.push((Sequence::String(variable), alphabet.collect()));
            sequences.extend((dimensions > 0).then(|| (Sequence::Strings(variable), Vec::new())));
        }
        let vocabulary = profile.vocabulary(4).unwrap_or_default().to_vec();
        sequences.extend((dimensions > 0).then_some((Sequence::List(variable), vocabulary)));
        sequences.extend((dimensions > 1).then(|| (Sequence::Matrix(variable), Vec::new())));
    }
    for choice in (0..schema.choices.len()).map(ChoiceId) {
        let sequence = Sequence::Kinds(choice);
        let lines = examples
            .inputs
            .iter()
            .flat_map(|input| sequence.read(schema, input));
        let last_kind = lines.flatten().filter_map(|kind| kind.to_i64()).max();
        sequences.push((
            sequence,
            (0..=last_kind.unwrap_or(0)).map(Value::from).collect(),
        ));
    }
    let mut candidates = Vec::new();
    for (sequence, symbols) in sequences {
        let orderings = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let mut properties = Vec::from(orderings.map(SequenceProperty::NoStep));
        properties.push(SequenceProperty::Distinct);
        if let Sequence::String(_) = sequence {
            properties.push(SequenceProperty::NoLeadingZero);
        }
        if let Some(input) = examples.inputs.get(MIN_WITNESSES - 1) {
            let some = || sequence.read(schema, input).flatten();
            let last = sequence.read(schema, input).find_map(Iterator::last);
            // The last of a sorted list of indices is its length, which only the generator keeps.
            let is_index = matches!(sequence, Sequence::List(v) if matches!(profiles[v].role, Role::Index { .. }));
            properties.extend(some().next().map(SequenceProperty::StartsWith));
            properties.extend(last.filter(|_| !is_index).map(SequenceProperty::EndsWith));
        }
        for (position, a) in symbols
            .iter()
            .enumerate()
            .filter(|_| symbols.len() <= FEW_SYMBOLS)
        {
            for b in &symbols[..position] {
                properties.extend([
                    SequenceProperty::NeverAhead(a.clone(), b.clone()),
                    SequenceProperty::NeverAhead(b.clone(), a.clone()),
                    SequenceProperty::EquallyOften(a.clone(), b.clone()),
                ]);
            }
        }
        candidates.extend(properties.into_iter().map(|property| (sequence, property)));
    }
    candidates
}
