//! Making a comparison true, by moving one side towards the other.

use std::ops::ControlFlow;

use crate::format::{
    Aggregate, At, Evaluator, Expr, Int, Operator, Parsed, Relation, Schema, Slot, Value,
    VariableId,
};
use crate::shrink::repair::Direction;
use crate::shrink::symbols::Symbols;

/// Each repair of an aggregate may read the whole input.
const MAX_AGGREGATE_REPAIRS: usize = 64;

/// `None` if the comparison cannot be made true this way.
pub(super) fn repair(
    schema: &Schema,
    input: &mut Parsed,
    sides: [&Expr; 2],
    relation: Relation,
    direction: Direction,
) -> Option<()> {
    let [left, right] = sides;
    let is_aggregate = |part: &&Expr| matches!(part, Expr::Aggregate(..) | Expr::Total(_));
    let has_aggregate = sides
        .iter()
        .any(|side| side.parts().iter().any(is_aggregate));
    // In `X_i < X_{i+1}`, one repair can break the comparison at the next index.
    let can_spread = !has_aggregate
        && left
            .variables()
            .any(|one| right.variables().any(|other| other == one));
    let (mut cases, mut indices) = (Vec::new(), Vec::new());
    let evaluator = Evaluator::new(schema, input);
    let flow = evaluator.for_each_index(&sides, &mut |at| {
        if can_spread || !evaluator.holds(left, relation, right, at) {
            cases.push(at.case);
            indices.extend_from_slice(at.indices);
        }
        match cases.len() {
            count if has_aggregate && count > MAX_AGGREGATE_REPAIRS => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    });
    flow.continue_value()?;
    let width = indices.len().checked_div(cases.len())?;
    for step in 0..cases.len() {
        let is_backwards = direction == Direction::Down && relation != Relation::NotEqual;
        let number = if is_backwards {
            cases.len() - 1 - step
        } else {
            step
        };
        let at = At {
            case: cases[number],
            indices: &indices[number * width..][..width],
        };
        Solver {
            schema,
            input,
            at,
            direction,
        }
        .solve(sides, relation)?;
    }
    Some(())
}

/// Changes values so that a comparison holds at one place.
struct Solver<'a> {
    schema: &'a Schema,
    input: &'a mut Parsed,
    at: At<'a>,
    direction: Direction,
}

impl Solver<'_> {
    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.schema, self.input)
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        self.evaluator().value(expr, self.at).ok()
    }

    fn solve(&mut self, [left, right]: [&Expr; 2], relation: Relation) -> Option<()> {
        let holds = |solver: &Self| solver.evaluator().holds(left, relation, right, solver.at);
        if holds(self) {
            return Some(());
        }
        let left_is_higher = !Relation::Less.holds(&self.value(left)?, &self.value(right)?);
        let (high, low) = if left_is_higher {
            (left, right)
        } else {
            (right, left)
        };
        // Which side moves, to what other side, and how many steps past it.
        let moves = match (relation, self.direction) {
            (Relation::NotEqual, Direction::Down) => vec![
                (right, left, -1),
                (right, left, 1),
                (left, right, -1),
                (left, right, 1),
            ],
            (Relation::NotEqual, Direction::Up) => vec![
                (left, right, -1),
                (left, right, 1),
                (right, left, 1),
                (right, left, -1),
            ],
            (_, direction) => {
                let step = i64::from(relation == Relation::Less);
                let mut moves = vec![(high, low, -step), (low, high, step)];
                moves.rotate_left(usize::from(direction == Direction::Up));
                moves
            }
        };
        moves.into_iter().find_map(|(moved, fixed, step)| {
            let target = self.step_from(self.value(fixed)?, step, moved)?;
            self.assign(moved, target);
            holds(self).then_some(())
        })
    }

    /// The next number or character, in the units of the side that is to take it.
    fn step_from(&self, value: Value, step: i64, moved: &Expr) -> Option<Value> {
        let schema = self.schema;
        let variable = moved.variables().next()?;
        let character = match &value {
            _ if step == 0 => return Some(value),
            Value::Character(character) => Some(*character),
            Value::Text(text) => Some(text.as_str().parse().ok()?),
            _ => None,
        };
        if let Some(character) = character {
            let mut others = schema.facts(variable).alphabet.iter().flatten();
            let next = if step > 0 {
                others.find(|&&c| c > character)
            } else {
                others.rfind(|&&c| c < character)
            };
            return next.copied().map(Value::Character);
        }
        let unit = Value::number(step.into(), schema.kind(variable).max_places());
        Operator::Add.apply(&value, &unit)
    }

    /// Brings an expression as near to a value as the constant bounds allow.
    fn assign(&mut self, expr: &Expr, target: Value) -> Option<()> {
        match expr {
            Expr::Element(variable, subscripts) => {
                let slot = self.evaluator().slot(*variable, subscripts, self.at).ok()?;
                self.store(slot, target)
            }
            Expr::Magnitude(inner) => match self.value(inner)? {
                Value::Text(text) => {
                    let length = usize::try_from(target.to_i64()?).ok()?;
                    let shorter: String = text.as_str().chars().take(length).collect();
                    self.assign(inner, Value::text(shorter))
                }
                old if Relation::Less.holds(&old, &0.into()) => {
                    self.assign(inner, Operator::Subtract.apply(&0.into(), &target)?)
                }
                _ => self.assign(inner, target),
            },
            Expr::Binary(operator, left, right) => {
                self.assign_binary(*operator, left, right, &target)
            }
            Expr::Aggregate(aggregate, variable, subscripts) => {
                let turns = self
                    .evaluator()
                    .aggregated_turns(*variable, subscripts, self.at)
                    .ok()?;
                let missing = Operator::Subtract.apply(&target, &self.value(expr)?)?;
                match aggregate {
                    Aggregate::Sum => self.add_to_sum(*variable, turns, &missing),
                    Aggregate::Count(word) => {
                        let mut symbols =
                            Symbols::of_turns(self.schema, self.input, *variable, turns)?;
                        symbols.change_count(
                            self.schema,
                            word,
                            missing.to_i64()?,
                            self.direction,
                        )?;
                        symbols.store(self.input);
                        Some(())
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn assign_binary(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        target: &Value,
    ) -> Option<()> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        let (a, b) = (self.value(left)?, self.value(right)?);
        let wanted_left = match operator {
            Add => Subtract.apply(target, &b)?,
            Subtract => Add.apply(target, &b)?,
            Multiply => Divide.apply(target, &b)?,
            Remainder => {
                let up = Remainder.apply(&Subtract.apply(target, &a)?, &b)?;
                let above = Add.apply(&a, &up)?;
                if self.direction == Direction::Down {
                    Subtract.apply(&above, &b)?
                } else {
                    above
                }
            }
            _ => return None,
        };
        self.assign(left, wanted_left);
        let a = self.value(left)?;
        let wanted_right = match operator {
            Add => Subtract.apply(target, &a)?,
            Subtract => Subtract.apply(&a, target)?,
            Multiply if Relation::Less.holds(target, &Multiply.apply(&a, &b)?) => {
                Divide.apply(target, &a)?
            }
            _ => return Some(()),
        };
        self.assign(right, wanted_right)
    }

    fn store(&mut self, slot: Slot, target: Value) -> Option<()> {
        let (schema, variable) = (self.schema, slot.variable);
        let old = self.input.get(variable, slot.turn);
        let new = match (&old, slot.character) {
            (Value::Text(text), Some(position)) => {
                let mut characters: Vec<char> = text.as_str().chars().collect();
                *characters.get_mut(position)? = target.to_string().parse().ok()?;
                Value::text(String::from_iter(characters))
            }
            (Value::Integer(_) | Value::Decimal(..), _) => {
                let new = schema.number(variable, schema.scaled(variable, &target)?);
                // A longer list is no step towards a smaller input.
                Some(new)
                    .filter(|new| !schema.is_length(variable) || Relation::Less.holds(new, &old))?
            }
            _ => schema.value_of_word(variable, &target.to_string()),
        };
        self.input.set(variable, slot.turn, new);
        Some(())
    }

    /// Changes the last numbers first, each as far as its bounds allow.
    fn add_to_sum(
        &mut self,
        variable: VariableId,
        turns: std::ops::Range<usize>,
        amount: &Value,
    ) -> Option<()> {
        let schema = self.schema;
        let mut rest = schema
            .scaled(variable, amount)
            .filter(|_| schema.is_number(variable))?;
        if schema.is_length(variable) && !rest.is_negative() {
            return None;
        }
        for turn in turns.rev() {
            if rest == Int::ZERO {
                break;
            }
            if let Some(old) = schema.scaled(variable, &self.input.get(variable, turn)) {
                let wanted = &old + &rest;
                let new = schema.range(variable).clamp(wanted.clone());
                rest = &wanted - &new;
                self.input.set(variable, turn, schema.number(variable, new));
            }
        }
        Some(())
    }
}
