//! An input as the values of its variables.
//!
//! Each scope numbers its turns from 0 through the whole input, so the cells of all rows of all test
//! cases are one column. The root scope has the single turn 0.

use std::ops::Range;

use super::column::Column;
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
