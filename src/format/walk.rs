//! Finding the way in a parsed input: its rows, its test cases, and the indices of a turn.

use std::ops::Range;

use super::evaluate::{At, Evaluator, Slot};
use super::parsed::Parsed;
use super::schema::Schema;
use super::tree::{End, Expr, Repeat, ScopeId, VariableId};
use super::value::Value;

/// A test case and the index in each enclosing repeat, kept while walking through a layout.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    case: usize,
    indices: Vec<i64>,
}

impl Position {
    pub(crate) fn at(&self) -> At<'_> {
        At {
            case: self.case,
            indices: &self.indices,
        }
    }

    /// `offset` counts the turns of the repeat from 0.
    pub(crate) fn enter(&mut self, repeat: &Repeat, offset: usize) {
        match repeat.is_cases {
            true => self.case = offset,
            false => self
                .indices
                .push(repeat.first.saturating_add(offset as i64)),
        }
    }

    pub(crate) fn leave(&mut self, repeat: &Repeat) {
        self.indices.pop_if(|_| !repeat.is_cases);
    }

    /// The value here of an expression of the layout.
    pub(crate) fn evaluate(&self, schema: &Schema, input: &Parsed, expr: &Expr) -> Option<i64> {
        Evaluator::new(schema, input).integer(expr, self.at()).ok()
    }

    /// How many turns a repeat has here, if `last` is the index of its last one.
    pub(crate) fn count(
        &self,
        schema: &Schema,
        input: &Parsed,
        first: i64,
        last: &Expr,
    ) -> Option<usize> {
        let last = self.evaluate(schema, input, last)?;
        usize::try_from(last.checked_sub(first)?.checked_add(1)?).ok()
    }
}

impl Schema {
    pub(crate) fn all_turns(&self, input: &Parsed, variable: VariableId) -> Range<usize> {
        0..input.turn_count(self.facts(variable).scope)
    }

    /// Each value of a variable with its turn.
    pub(crate) fn all_values<'a>(
        &self,
        input: &'a Parsed,
        variable: VariableId,
    ) -> impl Iterator<Item = (usize, Value)> + use<'a> {
        input.present(variable, self.all_turns(input, variable))
    }

    /// The turns of a repeat, each time that it occurs.
    pub(crate) fn rows<'a>(
        &self,
        input: &'a Parsed,
        scope: ScopeId,
    ) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let parent_turns = 0..input.turn_count(self.scope(scope).parent);
        parent_turns.map(move |turn| input.turns(scope, turn))
    }

    /// The turns of `inner` within one turn of `outer`, if it lies inside that.
    pub(crate) fn turns_inside(
        &self,
        input: &Parsed,
        (outer, turn): (ScopeId, usize),
        inner: ScopeId,
    ) -> Option<Range<usize>> {
        let below = self
            .scope(inner)
            .path
            .strip_prefix(&self.scope(outer).path[..])?;
        let descend = |turns, &scope| input.turns_within(scope, turns);
        Some(below.iter().fold(turn..turn + 1, descend))
    }

    /// The turns of a repeat in each test case.
    pub(crate) fn turns_by_case(
        &self,
        input: &Parsed,
        scope: ScopeId,
    ) -> impl Iterator<Item = Range<usize>> {
        let outermost = self.scope(scope).path.first().copied();
        let cases = outermost
            .filter(|&it| self.scope(it).is_cases)
            .unwrap_or(ScopeId::ROOT);
        (0..input.turn_count(cases))
            .filter_map(move |case| self.turns_inside(input, (cases, case), scope))
    }

    /// Where `distinct` holds: in each row if rows have their own lengths, else in each test case.
    /// A variable with one value in each case differs between them.
    pub(crate) fn distinct_groups(
        &self,
        input: &Parsed,
        variable: VariableId,
    ) -> Vec<Range<usize>> {
        let scope = self.facts(variable).scope;
        let has_own_length = match &self.scope(scope).end {
            End::Last(last) => last.has_index(),
            End::Sentinel(_) | End::Open => true,
        };
        if has_own_length || self.scope(scope).is_cases {
            self.rows(input, scope).collect()
        } else {
            self.turns_by_case(input, scope).collect()
        }
    }

    pub(crate) fn position(&self, input: &Parsed, scope: ScopeId, mut turn: usize) -> Position {
        let mut position = Position::default();
        for &id in self.scope(scope).path.iter().rev() {
            let (scope, parent_turn) = (self.scope(id), input.parent_turn(id, turn));
            let offset = turn - input.turns(id, parent_turn).start;
            match scope.is_cases {
                true => position.case = offset,
                false => position
                    .indices
                    .insert(0, scope.first.saturating_add(offset as i64)),
            }
            turn = parent_turn;
        }
        position
    }

    /// The turn of `variable` that `expr` reads, where it is evaluated in this turn of `scope`.
    pub(crate) fn turn_read_by(
        &self,
        input: &Parsed,
        expr: &Expr,
        variable: VariableId,
        (scope, turn): (ScopeId, usize),
    ) -> Option<usize> {
        let subscripts = expr.parts().into_iter().find_map(|part| match part {
            Expr::Element(own, subscripts) if *own == variable => Some(subscripts),
            _ => None,
        })?;
        let position = self.position(input, scope, turn);
        let slot = Evaluator::new(self, input).slot(variable, subscripts, position.at());
        Some(slot.ok()?.turn)
    }

    /// The length of the longest list or string, or `usize::MAX` if the text does not fit the layout.
    pub(crate) fn side(&self, text: &str) -> usize {
        let Ok(input) = &self.read(text) else {
            return usize::MAX;
        };
        let lists = (1..self.scopes.len()).flat_map(|scope| self.rows(input, ScopeId(scope)));
        let spelled = self
            .variables()
            .filter(|&variable| self.is_spelled(variable));
        let strings = spelled.flat_map(|one| self.all_values(input, one));
        let lengths = strings.filter_map(|(_, value)| Some(value.as_text()?.length()));
        lists
            .map(|list| list.len())
            .chain(lengths)
            .max()
            .unwrap_or(0)
    }

    /// `N`, `A_3` or `A_{2,5}`.
    pub(crate) fn element_name(&self, input: &Parsed, slot: Slot) -> String {
        let name = &self.format.variables[slot.variable.0].name;
        let Position { mut indices, .. } =
            self.position(input, self.facts(slot.variable).scope, slot.turn);
        indices.extend(slot.character.map(|position| position as i64 + 1));
        let indices: Vec<String> = indices.iter().map(i64::to_string).collect();
        match &indices[..] {
            [] => name.clone(),
            [only] => format!("{name}_{only}"),
            all => format!("{name}_{{{}}}", all.join(",")),
        }
    }
}
