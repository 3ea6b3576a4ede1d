//! The values of expressions on a parsed input, and which lists their indices run over.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::int::Int;
use super::parsed::Parsed;
use super::schema::Schema;
use super::tree::{Aggregate, Expr, Operator, ScopeId, VariableId};
use super::value::Value;

/// Where an expression is evaluated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct At<'a> {
    /// The test case, from 0. It is 0 if there are none.
    pub case: usize,
    /// The values of `Expr::Index`, as the statement counts them.
    pub indices: &'a [i64],
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    /// An element does not exist, so a constraint on it says nothing.
    Missing,
    /// A division by zero, arithmetic on a word, or a result too large to compute.
    Invalid,
}

/// Where an element's value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub variable: VariableId,
    pub turn: usize,
    /// A position in a string, from 0.
    pub character: Option<usize>,
}

impl Slot {
    pub(crate) fn whole(variable: VariableId, turn: usize) -> Self {
        Self {
            variable,
            turn,
            character: None,
        }
    }
}

/// Costs nothing to make. It remembers aggregates, so that a rule may use one at every index.
pub(crate) struct Evaluator<'a> {
    pub schema: &'a Schema,
    pub input: &'a Parsed,
    /// By the address of the expression and the turns that it covers.
    aggregates: RefCell<FxHashMap<(*const Expr, Range<usize>), Value>>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(schema: &'a Schema, input: &'a Parsed) -> Self {
        Self {
            schema,
            input,
            aggregates: RefCell::default(),
        }
    }

    pub(crate) fn value(&self, expr: &'a Expr, at: At) -> Result<Value, Undefined> {
        match expr {
            Expr::Integer(integer) => Ok(Value::Integer(integer.into())),
            Expr::Decimal { digits, places } => Ok(Value::number(digits.into(), *places)),
            Expr::Text(text) => Ok(Value::text(text.as_str())),
            Expr::Index(number) => {
                let index = at.indices.get(*number).ok_or(Undefined::Missing)?;
                Ok((*index).into())
            }
            &Expr::Element(variable, _) if self.schema.is_global_number(variable) => {
                self.at(Slot::whole(variable, 0))
            }
            Expr::Element(variable, subscripts) => self.at(self.slot(*variable, subscripts, at)?),
            Expr::Magnitude(inner) => match self.value(inner, at)? {
                Value::Text(text) => Ok(Value::Integer(text.length().into())),
                Value::Integer(integer) => Ok(Value::Integer(integer.abs())),
                Value::Decimal(digits, places) => Ok(Value::Decimal(digits.abs(), places)),
                Value::Character(_) | Value::Absent => Ok(1.into()),
            },
            Expr::Binary(operator, left, right) => operator
                .apply(&self.value(left, at)?, &self.value(right, at)?)
                .ok_or(Undefined::Invalid),
            Expr::Aggregate(aggregate, variable, subscripts) => {
                let turns = self.aggregated_turns(*variable, subscripts, at)?;
                self.remember(expr, turns.clone(), || {
                    self.aggregate(aggregate, *variable, turns)
                })
            }
            Expr::Total(inner) => self.remember(expr, 0..0, || self.total(inner)),
        }
    }

    pub(crate) fn integer(&self, expr: &'a Expr, at: At) -> Result<i64, Undefined> {
        match expr {
            Expr::Index(number) => at.indices.get(*number).copied().ok_or(Undefined::Missing),
            _ => self.value(expr, at)?.to_i64().ok_or(Undefined::Invalid),
        }
    }

    pub(crate) fn at(&self, slot: Slot) -> Result<Value, Undefined> {
        match (self.input.get(slot.variable, slot.turn), slot.character) {
            (Value::Absent, _) => Err(Undefined::Missing),
            (value, None) => Ok(value),
            (value, Some(position)) => {
                let character = value.as_text().and_then(|text| text.get(position));
                character.map(Value::Character).ok_or(Undefined::Missing)
            }
        }
    }

    pub(crate) fn slot(
        &self,
        variable: VariableId,
        subscripts: &'a [Expr],
        at: At,
    ) -> Result<Slot, Undefined> {
        let depth = self.schema.dimensions(variable).len();
        let (outer, rest) = subscripts
            .split_at_checked(depth)
            .ok_or(Undefined::Invalid)?;
        let character = rest.first().map(|index| self.offset(index, 1, at));
        Ok(Slot {
            variable,
            turn: self.descend(variable, outer, at)?,
            character: character.transpose()?,
        })
    }

    /// The turns of a variable's scope, within one test case, whose first subscripts are these.
    pub(crate) fn turns(
        &self,
        variable: VariableId,
        subscripts: &'a [Expr],
        at: At,
    ) -> Result<Range<usize>, Undefined> {
        let turn = self.descend(variable, subscripts, at)?;
        let deeper = self
            .schema
            .dimensions(variable)
            .iter()
            .skip(subscripts.len());
        Ok(deeper.fold(turn..turn + 1, |turns, &scope| {
            self.input.turns_within(scope, turns)
        }))
    }

    /// The turns of a variable's scope that an [`Expr::Aggregate`] covers.
    pub(crate) fn aggregated_turns(
        &self,
        variable: VariableId,
        subscripts: &'a [Expr],
        at: At,
    ) -> Result<Range<usize>, Undefined> {
        match self.schema.cases_of(variable) {
            Some(cases) if self.schema.aggregates_over_cases(variable) => {
                Ok(0..self.input.turn_count(cases))
            }
            _ => self.turns(variable, subscripts, at),
        }
    }

    /// The turn that the first subscripts lead to, in the scope that the last of them indexes.
    pub(super) fn descend(
        &self,
        variable: VariableId,
        subscripts: &'a [Expr],
        at: At,
    ) -> Result<usize, Undefined> {
        let step = |scope: ScopeId, parent_turn, offset| {
            let mut turns = self.input.turns(scope, parent_turn);
            turns.nth(offset).ok_or(Undefined::Missing)
        };
        let mut turn = match self.schema.cases_of(variable) {
            Some(cases) => step(cases, 0, at.case)?,
            None => 0,
        };
        for (&scope, index) in self.schema.dimensions(variable).iter().zip(subscripts) {
            let offset = self.offset(index, self.schema.scope(scope).first, at)?;
            turn = step(scope, turn, offset)?;
        }
        Ok(turn)
    }

    fn offset(&self, index: &'a Expr, first: i64, at: At) -> Result<usize, Undefined> {
        let offset = self.integer(index, at)?.checked_sub(first);
        offset
            .and_then(|offset| usize::try_from(offset).ok())
            .ok_or(Undefined::Missing)
    }

    fn remember(
        &self,
        expr: &'a Expr,
        turns: Range<usize>,
        compute: impl FnOnce() -> Result<Value, Undefined>,
    ) -> Result<Value, Undefined> {
        let key = (std::ptr::from_ref(expr), turns);
        if let Some(known) = self.aggregates.borrow().get(&key) {
            return Ok(known.clone());
        }
        let value = compute()?;
        self.aggregates.borrow_mut().insert(key, value.clone());
        Ok(value)
    }

    fn aggregate(
        &self,
        aggregate: &Aggregate,
        variable: VariableId,
        turns: Range<usize>,
    ) -> Result<Value, Undefined> {
        let mut values = self.input.values(variable, turns.clone());
        let is_spelled = self.schema.is_spelled(variable);
        let kinds = || {
            let choice = self
                .schema
                .facts(variable)
                .choice
                .ok_or(Undefined::Invalid)?;
            Ok(turns.clone().map(move |turn| self.input.kind(choice, turn)))
        };
        let count = match aggregate {
            Aggregate::Length => values.count(),
            Aggregate::Kind(kind) => kinds()?.filter(|own| own == kind).count(),
            Aggregate::Underflows([adds, takes]) => {
                let mut height = 0;
                kinds()?
                    .filter(|&kind| {
                        height += usize::from(kind == *adds);
                        let underflows = kind == *takes && height == 0;
                        height -= usize::from(kind == *takes && !underflows);
                        underflows
                    })
                    .count()
            }
            Aggregate::Gcd => {
                let gcd = values.try_fold(0.into(), |gcd, value| Operator::Gcd.apply(&gcd, &value));
                return gcd.ok_or(Undefined::Invalid);
            }
            Aggregate::Sum if let Some(all) = self.input.integers(variable, turns.clone()) => {
                return Ok(Value::Integer(
                    all.iter().fold(Int::ZERO, |sum, &it| &sum + &it.into()),
                ));
            }
            Aggregate::Sum => {
                return values.try_fold(Value::Integer(Int::ZERO), |sum, value| {
                    match value.as_text().filter(|_| is_spelled) {
                        Some(text) => (text.as_str().chars())
                            .try_fold(sum, |sum, digit| add(&sum, &Value::Character(digit))),
                        None => add(&sum, &value),
                    }
                });
            }
            Aggregate::Count(wanted) if is_spelled && wanted.chars().count() == 1 => values
                .filter_map(|value| Some(value.as_text()?.as_str().matches(wanted).count()))
                .sum(),
            Aggregate::Count(wanted) => {
                let wanted = self.schema.value_of_word(variable, wanted);
                let is_wanted = |value: &Value| value.compare(&wanted).is_some_and(|o| o.is_eq());
                values.filter(is_wanted).count()
            }
        };
        Ok(Value::Integer(count.into()))
    }

    fn total(&self, inner: &'a Expr) -> Result<Value, Undefined> {
        let mut sum = Value::Integer(Int::ZERO);
        let flow = self.for_each_index(&[inner], &mut |at| {
            match self.value(inner, at).and_then(|value| add(&sum, &value)) {
                Ok(more) => sum = more,
                Err(Undefined::Missing) => {}
                Err(invalid) => return ControlFlow::Break(invalid),
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(sum), Err)
    }
}

fn add(left: &Value, right: &Value) -> Result<Value, Undefined> {
    Operator::Add.apply(left, right).ok_or(Undefined::Invalid)
}

/// Nested loops that give each index of some expressions its values.
pub(super) struct IndexLoops<'a> {
    /// The test cases, if the expressions can differ between them.
    pub cases: Option<ScopeId>,
    pub loops: Vec<IndexLoop<'a>>,
}

/// `index + shift` runs over the dimension of `variable` that follows the subscripts `before`.
pub(super) struct IndexLoop<'a> {
    pub index: usize,
    pub variable: VariableId,
    pub before: &'a [Expr],
    pub shift: i64,
}

impl<'a> IndexLoops<'a> {
    pub(super) fn new(schema: &Schema, exprs: &[&'a Expr]) -> Self {
        let mut elements = Vec::new();
        for expr in exprs {
            collect_elements(schema, expr, &mut elements);
        }
        let mut loops: Vec<IndexLoop> = Vec::new();
        // A subscript such as `i + 1` gives the exact range. One such as `2*i` is the last resort.
        while let Some(next) =
            next_loop(&elements, &loops, true).or_else(|| next_loop(&elements, &loops, false))
        {
            loops.push(next);
        }
        let cases = elements
            .iter()
            .find_map(|(variable, _)| schema.cases_of(*variable));
        Self { cases, loops }
    }

    pub(super) fn index_count(&self) -> usize {
        self.loops
            .iter()
            .map(|one| one.index + 1)
            .max()
            .unwrap_or(0)
    }
}

impl<'a> Evaluator<'a> {
    /// Visits every test case and every value of the indices at which the elements of `exprs` may
    /// exist. Evaluating them there can still give [`Undefined::Missing`].
    pub(crate) fn for_each_index<B>(
        &self,
        exprs: &[&'a Expr],
        visit: &mut dyn FnMut(At) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let loops = IndexLoops::new(self.schema, exprs);
        let mut indices = vec![0; loops.index_count()];
        for case in 0..loops.cases.map_or(1, |cases| self.input.turn_count(cases)) {
            self.run_loops(&loops.loops, case, &mut indices, visit)?;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn run_loops<B>(
        &self,
        loops: &[IndexLoop<'a>],
        case: usize,
        indices: &mut [i64],
        visit: &mut dyn FnMut(At) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((outer, inner)) = loops.split_first() else {
            return visit(At { case, indices });
        };
        let Ok(turn) = self.descend(outer.variable, outer.before, At { case, indices }) else {
            return ControlFlow::Continue(());
        };
        let (first, count) = match self
            .schema
            .dimensions(outer.variable)
            .get(outer.before.len())
        {
            Some(&scope) => (
                self.schema.scope(scope).first,
                self.input.turns(scope, turn).len(),
            ),
            None => {
                let string = self.input.get(outer.variable, turn);
                (1, string.as_text().map_or(0, |text| text.length()))
            }
        };
        for offset in 0..count as i64 {
            indices[outer.index] = first.saturating_add(offset).saturating_sub(outer.shift);
            self.run_loops(inner, case, indices, visit)?;
        }
        ControlFlow::Continue(())
    }
}

type Element<'a> = (VariableId, &'a [Expr]);

fn collect_elements<'a>(schema: &Schema, expr: &'a Expr, elements: &mut Vec<Element<'a>>) {
    match expr {
        // These have one value for the whole input.
        Expr::Total(_) => return,
        Expr::Aggregate(_, variable, _) if schema.aggregates_over_cases(*variable) => return,
        Expr::Element(variable, subscripts) | Expr::Aggregate(_, variable, subscripts) => {
            elements.push((*variable, subscripts));
        }
        _ => {}
    }
    for child in expr.children() {
        collect_elements(schema, child, elements);
    }
}

fn next_loop<'a>(
    elements: &[Element<'a>],
    loops: &[IndexLoop],
    must_be_exact: bool,
) -> Option<IndexLoop<'a>> {
    let free_index = |expr: &Expr| {
        expr.parts().into_iter().find_map(|part| match part {
            Expr::Index(index) if loops.iter().all(|one| one.index != *index) => Some(*index),
            _ => None,
        })
    };
    elements.iter().find_map(|&(variable, subscripts)| {
        let mut positions = subscripts.iter().enumerate();
        let (position, index) = positions.find_map(|(at, one)| Some((at, free_index(one)?)))?;
        let shift = shift_of(&subscripts[position]);
        (shift.is_some() || !must_be_exact).then(|| IndexLoop {
            index,
            variable,
            before: &subscripts[..position],
            shift: shift.unwrap_or(0),
        })
    })
}

/// The constant in `i`, `i + 1` or `i - 1`.
pub(super) fn shift_of(subscript: &Expr) -> Option<i64> {
    match subscript {
        Expr::Index(_) => Some(0),
        Expr::Binary(operator, left, right) => match (operator, &**left, &**right) {
            (Operator::Add, Expr::Index(_), Expr::Integer(shift))
            | (Operator::Add, Expr::Integer(shift), Expr::Index(_)) => shift.to_i64(),
            (Operator::Subtract, Expr::Index(_), Expr::Integer(shift)) => (-shift).to_i64(),
            _ => None,
        },
        _ => None,
    }
}
