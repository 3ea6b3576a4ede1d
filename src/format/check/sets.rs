//! Rules about which values occur, and how often.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Range;

use super::violation::{Fault, Flaw};
use crate::format::evaluate::{At, Evaluator};
use crate::format::tree::{End, Expr, ScopeId, VariableId};
use crate::format::value::Value;

impl Evaluator<'_> {
    /// The turns and values of a variable, without the absent ones.
    pub(crate) fn present(
        &self,
        variable: VariableId,
        turns: Range<usize>,
    ) -> impl Iterator<Item = (usize, Value)> {
        let values = turns.map(move |turn| (turn, self.input.get(variable, turn)));
        values.filter(|(_, value)| !matches!(value, Value::Absent))
    }

    pub(crate) fn all_turns(&self, variable: VariableId) -> Range<usize> {
        0..self.input.turn_count(self.schema.facts(variable).scope)
    }

    /// A variable's turns in each test case.
    pub(crate) fn turns_by_case(&self, variable: VariableId) -> impl Iterator<Item = Range<usize>> {
        let cases = self.schema.cases_of(variable);
        (0..cases.map_or(1, |cases| self.input.turn_count(cases))).map(move |case| {
            let turns = self.turns(variable, &[], At { case, indices: &[] });
            turns.unwrap_or_default()
        })
    }

    /// The turns of each list that a scope stands for.
    pub(crate) fn rows(&self, scope: ScopeId) -> impl Iterator<Item = Range<usize>> {
        let count = self.input.turn_count(self.schema.scope(scope).parent);
        (0..count).map(move |parent_turn| self.input.turns(scope, parent_turn))
    }

    /// Where `distinct` holds: in each row if rows have their own lengths, else in each test case.
    /// A variable with one value in each case differs between them.
    pub(crate) fn distinct_groups(&self, variable: VariableId) -> Vec<Range<usize>> {
        let scope = self.schema.facts(variable).scope;
        let has_own_length = match &self.schema.scope(scope).end {
            End::Last(last) => last
                .parts()
                .iter()
                .any(|part| matches!(part, Expr::Index(_))),
            End::Sentinel(_) | End::Open => true,
        };
        if has_own_length || self.schema.scope(scope).is_cases {
            self.rows(scope).collect()
        } else {
            self.turns_by_case(variable).collect()
        }
    }

    /// Where `permutation` holds: in each row, unless a value is too high for its row.
    pub(crate) fn permutation_groups(&self, variable: VariableId) -> Vec<Range<usize>> {
        let mut rows = self.rows(self.schema.facts(variable).scope);
        let is_by_row = rows.all(|row| {
            let length = row.len() as i64;
            self.present(variable, row)
                .all(|(_, value)| value.to_i64() <= Some(length))
        });
        if is_by_row {
            self.rows(self.schema.facts(variable).scope).collect()
        } else {
            self.turns_by_case(variable).collect()
        }
    }
}

pub(super) fn alphabet(
    evaluator: &Evaluator,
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
    for (turn, value) in evaluator.present(variable, evaluator.all_turns(variable)) {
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
    evaluator: &Evaluator,
    variable: VariableId,
    words: &[String],
) -> Result<(), Fault> {
    let value_of = |word: &String| evaluator.schema.value_of_word(variable, word).canonical();
    let allowed: HashSet<Value> = words.iter().map(value_of).collect();
    let mut values = evaluator.present(variable, evaluator.all_turns(variable));
    match values.find(|(_, value)| !allowed.contains(&value.canonical())) {
        Some((turn, _)) => Err(Fault::Value(variable, turn, Flaw::NotAllowed)),
        None => Ok(()),
    }
}

pub(super) fn distinct(evaluator: &Evaluator, variables: &[VariableId]) -> Result<(), Fault> {
    let Some((&first, others)) = variables.split_first() else {
        return Ok(());
    };
    let (schema, input) = (evaluator.schema, evaluator.input);
    if others.is_empty() && schema.is_spelled(first) && schema.dimensions(first).is_empty() {
        for (turn, value) in evaluator.present(first, evaluator.all_turns(first)) {
            if let Some((position, _)) = first_repeat(value.to_string().chars().enumerate()) {
                return Err(Fault::Value(first, turn, Flaw::Character(position)));
            }
        }
        return Ok(());
    }
    for group in evaluator.distinct_groups(first) {
        let tuples = evaluator.present(first, group).map(|(turn, value)| {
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
pub(super) fn first_repeat<K: Hash + Eq>(
    mut keys: impl Iterator<Item = (usize, K)>,
) -> Option<(usize, usize)> {
    let mut seen = HashMap::new();
    keys.find_map(|(position, key)| Some((position, seen.insert(key, position)?)))
}

pub(super) fn permutation(evaluator: &Evaluator, variable: VariableId) -> Result<(), Fault> {
    for group in evaluator.permutation_groups(variable) {
        let mut seen = vec![None; evaluator.present(variable, group.clone()).count()];
        for (turn, value) in evaluator.present(variable, group) {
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
