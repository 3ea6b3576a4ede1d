//! An input as the values of its variables, and the way to its rows, test cases and indices.
//!
//! Each scope numbers its turns from 0 through the whole input, so the cells of all rows of all test
//! cases are one column. The root scope has the single turn 0.

use std::ops::Range;

use super::evaluate::{At, Evaluator, Slot};
use super::int::Int;
use super::schema::Schema;
use super::tree::{ChoiceId, End, Expr, Repeat, ScopeId, VariableId};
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

    /// The values in these turns, if they are all small integers.
    pub(crate) fn integers(&self, variable: VariableId, turns: Range<usize>) -> Option<&[i64]> {
        match &self.columns[variable.0].0 {
            Storage::Integers(all) => all.get(turns).filter(|all| !all.contains(&NO_INTEGER)),
            _ => None,
        }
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
        assert!(ends.len() <= parent_turn + 1);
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
        match (&mut self.0, &value) {
            (_, &Value::Integer(Int::Small(one))) => self.set_integer(turn, one),
            (Storage::Characters(all), &Value::Character(one)) if one != NO_CHARACTER => {
                put(all, turn, one, NO_CHARACTER)
            }
            _ => self.set_other(turn, value),
        }
    }

    #[inline]
    pub(crate) fn set_integer(&mut self, turn: usize, integer: i64) {
        match &mut self.0 {
            Storage::Integers(all) if integer != NO_INTEGER => put(all, turn, integer, NO_INTEGER),
            _ => self.set_other(turn, integer.into()),
        }
    }

    fn set_other(&mut self, turn: usize, value: Value) {
        match (&mut self.0, value) {
            (Storage::Values(values), value) => put(values, turn, value, Value::Absent),

            (Storage::Integers(all), Value::Absent) => put(all, turn, NO_INTEGER, NO_INTEGER),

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
        return;
    }
    if position > all.len() || all.is_empty() {
        // Most lists are short, and should not move as they grow.
        all.reserve(16);
        all.resize(position, filler);
    }
    all.push(one);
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
