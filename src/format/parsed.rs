//! An input as the values of its variables.
//!
//! Each scope numbers its turns from 0 through the whole input, so the cells of all rows of all test
//! cases are one column. The root scope has the single turn 0.

use std::ops::Range;

use super::int::Int;
use super::schema::Schema;
use super::tree::{ChoiceId, ScopeId, VariableId};
use super::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    /// By variable.
    pub columns: Vec<Column>,
    /// By choice, then by turn of its scope: the kind of line that stands there.
    pub(super) kinds: Vec<Vec<u32>>,
    /// By scope, then by turn of its parent: where its turns end. Empty ones at the end are left out.
    pub(super) ends: Vec<Vec<usize>>,
}

impl Parsed {
    /// No values, and no turn of any repeat.
    pub(crate) fn new(schema: &Schema) -> Self {
        let mut ends = vec![Vec::new(); schema.scopes.len()];
        ends[ScopeId::ROOT.0].push(1);
        Self {
            columns: vec![Column::default(); schema.format.variables.len()],
            kinds: vec![Vec::new(); schema.choices.len()],
            ends,
        }
    }

    #[inline]
    pub(crate) fn get(&self, variable: VariableId, turn: usize) -> Value {
        self.columns[variable.0].get(turn)
    }

    #[inline]
    pub(crate) fn set(&mut self, variable: VariableId, turn: usize, value: Value) {
        self.columns[variable.0].set(turn, value);
    }

    /// The turns and values of a variable, without the absent ones.
    pub(crate) fn present(
        &self,
        variable: VariableId,
        turns: Range<usize>,
    ) -> impl Iterator<Item = (usize, Value)> + Clone {
        let values = turns.map(move |turn| (turn, self.get(variable, turn)));
        values.filter(|(_, value)| !matches!(value, Value::Absent))
    }

    pub(crate) fn values(
        &self,
        variable: VariableId,
        turns: Range<usize>,
    ) -> impl Iterator<Item = Value> + Clone {
        self.present(variable, turns).map(|(_, value)| value)
    }

    pub(crate) fn kind(&self, choice: ChoiceId, turn: usize) -> usize {
        let kind = self.kinds[choice.0].get(turn);
        kind.map_or(0, |&kind| kind as usize)
    }

    pub(crate) fn set_kind(&mut self, choice: ChoiceId, turn: usize, kind: usize) {
        let kinds = &mut self.kinds[choice.0];
        kinds.resize(kinds.len().max(turn + 1), 0);
        kinds[turn] = kind as u32;
    }

    /// In the whole input.
    pub(crate) fn turn_count(&self, scope: ScopeId) -> usize {
        self.ends[scope.0].last().copied().unwrap_or(0)
    }

    /// The turns of a scope within one turn of its parent.
    #[inline]
    pub(crate) fn turns(&self, scope: ScopeId, parent_turn: usize) -> Range<usize> {
        self.turns_within(scope, parent_turn..parent_turn + 1)
    }

    #[inline]
    pub(crate) fn turns_within(&self, scope: ScopeId, parent_turns: Range<usize>) -> Range<usize> {
        let ends = &self.ends[scope.0];
        let start = |parent_turn: usize| match parent_turn.min(ends.len()) {
            0 => 0,
            after => ends[after - 1],
        };
        start(parent_turns.start)..start(parent_turns.end)
    }

    pub(crate) fn parent_turn(&self, scope: ScopeId, turn: usize) -> usize {
        self.ends[scope.0].partition_point(|&end| end <= turn)
    }

    /// Adds turns at the end of a scope and returns them. No later parent turn may have any yet.
    #[inline]
    pub(crate) fn push_turns(
        &mut self,
        scope: ScopeId,
        parent_turn: usize,
        count: usize,
    ) -> Range<usize> {
        let start = self.turn_count(scope);
        let ends = &mut self.ends[scope.0];
        debug_assert!(ends.len() <= parent_turn + 1);
        if ends.len() <= parent_turn {
            ends.resize(parent_turn + 1, start);
        }
        ends[parent_turn] += count;
        start..start + count
    }

    /// Removes the turns of a scope that lie in `parent_turn` or later, with all that they hold.
    pub(crate) fn truncate(&mut self, schema: &Schema, scope: ScopeId, parent_turn: usize) {
        self.ends[scope.0].truncate(parent_turn);
        let count = self.turn_count(scope);
        let scope = schema.scope(scope);
        for variable in &scope.variables {
            self.columns[variable.0].truncate(count);
        }
        for choice in &scope.choices {
            self.kinds[choice.0].truncate(count);
        }
        for &child in &scope.children {
            self.truncate(schema, child, count);
        }
    }
}

/// Marks [`Value::Absent`] in the compact forms. A real value like it forces the general form.
const NO_INTEGER: i64 = i64::MIN;
const NO_CHARACTER: char = char::MAX;

/// One value for each turn of the variable's scope. Turns that were never set are absent.
#[derive(Clone, Debug)]
pub(crate) struct Column(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Integers(Vec<i64>),
    Characters(Vec<char>),
    Values(Vec<Value>),
}

impl Default for Column {
    fn default() -> Self {
        Self(Storage::Integers(Vec::new()))
    }
}

impl Column {
    #[inline]
    pub(crate) fn get(&self, turn: usize) -> Value {
        match &self.0 {
            Storage::Integers(integers) => match integers.get(turn) {
                None | Some(&NO_INTEGER) => Value::Absent,
                Some(&integer) => integer.into(),
            },
            Storage::Characters(characters) => match characters.get(turn) {
                None | Some(&NO_CHARACTER) => Value::Absent,
                Some(&character) => Value::Character(character),
            },
            Storage::Values(values) => values.get(turn).cloned().unwrap_or_default(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, turn: usize, value: Value) {
        match (&mut self.0, value) {
            (Storage::Values(values), value) => put(values, turn, value, Value::Absent),
            (Storage::Integers(all), Value::Integer(Int::Small(one))) if one != NO_INTEGER => {
                put(all, turn, one, NO_INTEGER);
            }
            (Storage::Integers(all), Value::Absent) => put(all, turn, NO_INTEGER, NO_INTEGER),
            (Storage::Characters(all), Value::Character(one)) if one != NO_CHARACTER => {
                put(all, turn, one, NO_CHARACTER);
            }
            (Storage::Characters(all), Value::Absent) => put(all, turn, NO_CHARACTER, NO_CHARACTER),
            (Storage::Integers(all), value @ Value::Character(_)) if all.is_empty() => {
                self.0 = Storage::Characters(Vec::new());
                self.set(turn, value);
            }
            (_, value) => {
                self.0 = Storage::Values((0..self.stored()).map(|turn| self.get(turn)).collect());
                self.set(turn, value);
            }
        }
    }

    /// Makes all values from `turn` on absent.
    pub(crate) fn truncate(&mut self, turn: usize) {
        match &mut self.0 {
            Storage::Integers(integers) => integers.truncate(turn),
            Storage::Characters(characters) => characters.truncate(turn),
            Storage::Values(values) => values.truncate(turn),
        }
    }

    fn stored(&self) -> usize {
        match &self.0 {
            Storage::Integers(integers) => integers.len(),
            Storage::Characters(characters) => characters.len(),
            Storage::Values(values) => values.len(),
        }
    }
}

#[inline]
fn put<T: Clone>(all: &mut Vec<T>, position: usize, one: T, filler: T) {
    if position < all.len() {
        all[position] = one;
    } else {
        // Most lists are short, and should not move twice as they grow.
        all.reserve(if position == 1 { 32 } else { 0 });
        all.resize(position, filler);
        all.push(one);
    }
}

impl FromIterator<Value> for Column {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut column = Self::default();
        for (turn, value) in values.into_iter().enumerate() {
            if !matches!(value, Value::Absent) {
                column.set(turn, value);
            }
        }
        column
    }
}
